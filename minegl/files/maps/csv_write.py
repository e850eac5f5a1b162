"""Text maps as files that can be written: as new ones, or with new cells in the lines that were read."""

import re
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from minegl.files.grids import row_bands
from minegl.files.maps.contents import Contents
from minegl.files.maps.csv_lines import SPACES, Layout
from minegl.files.maps.csv_map import TextTable
from minegl.files.maps.legend import Label
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme


class TextMap(TextTable):
    def can_hold(self, label: Label) -> bool:
        return len(str(label)) <= 1 or not self.layout.is_typed

    def edited(self, where: NDArray[np.bool_], contents: Contents, spellings: Mapping[int, Label]) -> bytes:
        pieces = list(self.lines_and_ends)
        for y in np.flatnonzero(where.any(axis=1)):
            columns = np.flatnonzero(where[y]).tolist()
            labels = {self.margin + x: spellings[contents.item(y, x)] for x in columns}
            place = 2 * (self.line_numbers[y] - 1)
            pieces[place] = _edited_line(pieces[place], self.layout, labels)
        codec = self.encoding.codec_info.name
        mark = "\ufeff" if self.data.startswith("\ufeff".encode(codec)) else ""
        return (mark + "".join(pieces)).encode(codec, "surrogateescape")

    @staticmethod
    def write(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
        # Each id is looked up as four bytes of text, and the zeros that pad the short ones are then removed.
        inner, last = (np.array([f"{block}{end}" for block in range(256)], "S4") for end in ",\n")
        for rows in row_bands(blocks):
            band = blocks[rows]
            file.write(np.hstack([inner[band[:, :-1]], last[band[:, -1:]]]).tobytes().replace(b"\0", b""))

    @staticmethod
    def may_have_extras(data: bytes) -> bool:
        return bool(data.translate(None, b"0123456789,\r\n"))


def _edited_line(line: str, layout: Layout, labels: Mapping[int, Label]) -> str:
    """The line with new labels in some columns. Each cell keeps the spaces before it."""
    if layout.is_typed:
        cells = list(line.ljust(max(labels) + 1))
        for column, label in labels.items():
            cells[column] = str(label) or " "
        return "".join(cells)
    is_spaced = layout.separator == SPACES
    cells = re.findall(r"\s*\S+", line) if is_spaced else line.split(layout.separator)
    cells += [""] * (max(labels) + 1 - len(cells))
    for column, label in labels.items():
        cells[column] = cells[column].removesuffix(cells[column].lstrip()) + str(label)
    return ("" if is_spaced else layout.separator).join(cells)
