"""Cells as bytes, the same in saves and in packets, and compressed, the same in memory and in a save."""

import json
import struct
from math import prod

import numpy as np
import zstandard

from minegl.limits import MAX_CELLS, MAX_WALLS
from minegl.rect import Rect
from minegl.world import fine
from minegl.world.cells import Cells
from minegl.world.channels import BUILT_IN, FINE, Channel, Channels, Values
from minegl.world.json_values import MAX_CELL_TEXT

LENGTH = struct.Struct("<I")
MAX_RATIO = 2**15  # Zstandard's best, with a block of 128 KiB in four bytes
MAX_INDEX = 4096  # bytes of the JSON that names the grids


class Reader:
    """Takes bytes apart from the start. Every method raises ValueError if they end too soon."""

    def __init__(self, data: bytes) -> None:
        self._rest = memoryview(data)

    @property
    def left(self) -> int:
        """How many bytes have not been taken."""
        return len(self._rest)

    def take(self, length: int) -> memoryview:
        if length > len(self._rest):
            raise ValueError("the bytes end too soon")
        taken, self._rest = self._rest[:length], self._rest[length:]
        return taken

    def numbers(self, layout: struct.Struct) -> tuple[int, ...]:
        return layout.unpack(self.take(layout.size))

    def array(self, dtype: str, shape: tuple[int, ...]) -> Values:
        """Little-endian numbers, for reading only."""
        stored = np.dtype(dtype).newbyteorder("<")
        return np.frombuffer(self.take(prod(shape) * stored.itemsize), stored).reshape(shape)

    def text(self, limit: int) -> bytes:
        """What `with_length` was given."""
        (length,) = self.numbers(LENGTH)
        if length > limit:
            raise ValueError("a text is too long")
        return bytes(self.take(length))


def with_length(text: bytes) -> bytes:
    return LENGTH.pack(len(text)) + text


def array_bytes(array: Values) -> bytes:
    return array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()


def encode_cells(cells: Cells) -> bytes:
    """A JSON index, which gives the shape of one cell's value for each grid by name, and then the grids."""
    present = sorted(cells.by_channel(), key=lambda pair: pair[0].name)
    index = {channel.name: grid.shape[2:] for channel, grid in present}
    parts = [with_length(json.dumps(index, separators=(",", ":")).encode())]
    for channel, grid in present:
        if channel.is_text:
            parts.append(with_length(b"\n".join([text or b"" for text in grid.flat])))
        elif channel is FINE:
            is_fine = grid.astype(np.bool_)
            rows = fine.to_rows(grid[is_fine])
            parts += is_fine.tobytes(), LENGTH.pack(rows.shape[1]), rows.tobytes()
        else:
            parts.append(array_bytes(grid))
    return b"".join(parts)


def decode_cells(reader: Reader, area: Rect, channels: Channels) -> Cells:
    """The cells that `encode_cells` was given, for reading only. Raises ValueError for any other bytes."""
    index = json.loads(reader.text(MAX_INDEX))
    if not isinstance(index, dict) or not index.keys() <= channels.keys():
        raise ValueError("the cells have an unknown channel")
    grids = {}
    for name, given in index.items():
        channel = channels[name]
        shapes = _cell_shapes(channel)
        shape = area.height, area.width, *shapes[shapes.index(given)]
        if channel.is_text:
            grids[name] = _read_texts(reader, area)
        elif channel is FINE:
            grids[name] = _read_fine_cells(reader, area)
        else:
            grids[name] = reader.array(channel.dtype, shape)
    return Cells(area, grids, channels)


def _cell_shapes(channel: Channel) -> list[list[int]]:
    """The shapes that one cell's value may have in a grid of this channel, the largest last."""
    if channel.is_per_wall:
        return [[*channel.shape[:-1], walls] for walls in range(1, MAX_WALLS + 1)]
    return [list(channel.shape)]


def _read_texts(reader: Reader, area: Rect) -> Values:
    text = reader.text(_most_text(area))
    if text.count(b"\n") != area.area - 1:
        raise ValueError("the texts do not fit their rectangle")
    return np.array([line or 0 for line in text.split(b"\n")], object).reshape(area.height, area.width)


def _read_fine_cells(reader: Reader, area: Rect) -> Values:
    is_fine = reader.array("uint8", (area.height, area.width)) > 0
    (length,) = reader.numbers(LENGTH)
    if not 0 < length <= fine.MAX_LENGTH:
        raise ValueError("the fine weights have a wrong length")
    grid = FINE.empty_grid(area)
    grid[is_fine] = fine.from_rows(reader.array("uint8", (int(np.count_nonzero(is_fine)), length)))
    return grid


def _most_text(area: Rect) -> int:
    return min(area.area * (MAX_CELL_TEXT + 1), 2 * MAX_CELLS)


def _most_bytes(area: Rect, channel: Channel) -> int:
    if channel.is_text:
        return LENGTH.size + _most_text(area)
    if channel is FINE:
        return LENGTH.size + area.area * (1 + fine.MAX_LENGTH)
    return area.area * prod(_cell_shapes(channel)[-1]) * np.dtype(channel.dtype).itemsize


def decompress(frame: bytes, limit: int) -> bytes:
    """The content of one Zstandard frame. Raises ValueError if it is damaged or larger than the limit."""
    try:
        if not 0 < zstandard.frame_content_size(frame) <= min(limit, MAX_RATIO * len(frame)):
            raise ValueError("the content is too large")
        return zstandard.ZstdDecompressor().decompress(frame, allow_extra_data=False)
    except zstandard.ZstdError as error:
        raise ValueError(error) from error


class Packed:
    """Cells that will not change again. They are compressed once, by the first thread that needs that."""

    __slots__ = ("_channels", "_content", "_names", "area")

    def __init__(self, area: Rect, content: Cells | bytes, channels: Channels = BUILT_IN) -> None:
        """`content` is the cells, or what `compress` once gave for them, which needs their `channels`."""
        self.area = area
        self._content = content
        self._channels = content.channels if isinstance(content, Cells) else channels
        self._names = tuple(content.grids) if isinstance(content, Cells) else ()  # once they are known

    @property
    def names(self) -> tuple[str, ...]:
        """Those of the channels that the cells have a grid for."""
        return self._names or tuple(self.cells().grids)

    def has(self, channel: Channel) -> bool:
        return channel.name in self.names

    def compress(self) -> bytes:
        content = self._content
        if isinstance(content, Cells):
            frame = zstandard.compress(encode_cells(content))
            # zstandard leaves the frame in a buffer of the uncompressed size, so copy it out.
            self._content = content = bytes(memoryview(frame))
        return content

    def cells(self) -> Cells:
        """The cells, for reading only. Raises ValueError if they came from a damaged file."""
        content, area = self._content, self.area
        if isinstance(content, Cells):
            return content
        limit = MAX_INDEX + sum(_most_bytes(area, channel) for channel in self._channels.values())
        reader = Reader(decompress(content, limit))
        cells = decode_cells(reader, area, self._channels)
        if reader.left:
            raise ValueError("the cells do not fit their rectangle")
        self._names = tuple(cells.grids)
        return cells
