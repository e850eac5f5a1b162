"""Writes a PNG a band of rows at a time, which Pillow cannot. It has no gamma or colour profile."""

import struct
import zlib
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from minegl.theme.blocks import Grid

COLOUR_TYPES = {1: 0, 3: 2, 4: 6}  # by channels: grey, RGB, RGBA
TEXT_KEY = "minegl"
FILTER_UP = 2  # Each row is stored as its difference from the row above.


class PngWriter:
    """Takes bands of [rows, width] or [rows, width, 3 or 4] bytes from the top, until the picture is full."""

    def __init__(
        self,
        file: BinaryIO,
        width: int,
        height: int,
        *,
        flat: bool = False,
        mark: bytes = b"",
        text: str = "",
    ) -> None:
        """`flat` compresses only runs, which is quicker and smaller for large areas of one colour.

        `mark` is the name of an empty chunk to put after the header. `text` goes there too, under the keyword
        `TEXT_KEY`, and must be ASCII.
        """
        self._file, self._width, self._rows_left, self._mark = file, width, height, mark
        self._text = text
        self._deflate = zlib.compressobj(2, strategy=zlib.Z_RLE if flat else zlib.Z_DEFAULT_STRATEGY)
        self._above: Grid | None = None

    def write(self, band: Grid) -> None:
        if band.shape[1] != self._width or not 0 < len(band) <= self._rows_left:
            raise ValueError(f"a band of {band.shape} does not fit the {self._rows_left} rows that are left")
        rows = band.reshape(len(band), -1)
        if self._above is None:
            colour_type = COLOUR_TYPES[rows.shape[1] // self._width]
            self._file.write(b"\x89PNG\r\n\x1a\n")
            self._chunk(b"IHDR", struct.pack(">IIBBxxx", self._width, self._rows_left, 8, colour_type))
            if self._mark:
                self._chunk(self._mark, b"")
            if self._text:
                self._chunk(b"tEXt", f"{TEXT_KEY}\0{self._text}".encode("ascii"))
            self._above = np.zeros_like(rows[0])
        lines = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
        lines[:, 0] = FILTER_UP
        np.subtract(rows[0], self._above, out=lines[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
        self._above = rows[-1].copy()
        self._rows_left -= len(rows)
        packed = self._deflate.compress(lines.data)
        if not self._rows_left:
            self._chunk(b"IDAT", packed + self._deflate.flush())
            self._chunk(b"IEND", b"")
        elif packed:
            self._chunk(b"IDAT", packed)

    def _chunk(self, kind: bytes, data: bytes) -> None:
        self._file.write(struct.pack(">I", len(data)) + kind + data)
        self._file.write(struct.pack(">I", zlib.crc32(data, zlib.crc32(kind))))


def write_png(file: BinaryIO, width: int, height: int, bands: Iterable[Grid], text: str = "") -> None:
    writer, rows = PngWriter(file, width, height, text=text), 0
    for band in bands:
        writer.write(band)
        rows += len(band)
    if rows != height:
        raise ValueError(f"the bands have {rows} rows, not {height}")
