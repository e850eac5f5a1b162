"""Cells in compressed form, the same in memory and in a save."""

from math import prod

import numpy as np
import zstandard

from minegl.limits import MAX_WALLS
from minegl.rect import Rect
from minegl.world.cells import Cells
from minegl.world.channels import CHANNELS, WEIGHTS, Channel


class Packed:
    """Cells that will not change again. They are compressed once, by the first thread that needs that."""

    __slots__ = ("_content", "_names", "area")

    def __init__(self, area: Rect, content: Cells | bytes) -> None:
        """`content` is the cells, or what `compress` once gave for them."""
        self.area = area
        self._content = content
        self._names = tuple(content.grids) if isinstance(content, Cells) else ()  # once they are known

    def has(self, channel: Channel) -> bool:
        """Whether the cells have a grid for this channel."""
        return channel.name in (self._names or self.cells().grids)

    def compress(self) -> bytes:
        """A Zstandard frame. Its first byte has a bit for each channel present, and their grids follow.

        Before the weights comes a byte that counts their walls.
        """
        content = self._content
        if isinstance(content, Cells):
            present = sum(1 << bit for bit, channel in enumerate(CHANNELS) if channel.name in content.grids)
            parts: list[bytes | memoryview] = [bytes([present])]
            for channel, grid in content.by_channel():
                parts += [bytes(grid.shape[2:]), grid.data] if channel is WEIGHTS else [grid.data]
            frame = zstandard.compress(b"".join(parts))
            # zstandard leaves the frame in a buffer of the uncompressed size, so copy it out.
            self._content = content = bytes(memoryview(frame))
        return content

    def cells(self) -> Cells:
        """The cells, for reading only. Raises ValueError if they came from a damaged file."""
        content, area = self._content, self.area
        if isinstance(content, Cells):
            return content
        most = 2 + area.area * (MAX_WALLS + sum(prod(channel.shape) for channel in CHANNELS))
        try:
            if not 0 < zstandard.frame_content_size(content) <= most:
                raise ValueError("the cells do not fit their rectangle")
            data = zstandard.decompress(content)
        except zstandard.ZstdError as error:
            raise ValueError(error) from error
        grids, start = {}, 1
        for bit, channel in enumerate(CHANNELS):
            if data[0] & 1 << bit:
                shape = area.height, area.width, *channel.shape
                if channel is WEIGHTS:
                    if start == len(data) or not 0 < data[start] <= MAX_WALLS:
                        raise ValueError("the weights have no fit number of walls")
                    shape, start = (area.height, area.width, data[start]), start + 1
                grids[channel.name] = np.frombuffer(data, np.uint8, prod(shape), start).reshape(shape)
                start += prod(shape)
        if start != len(data):
            raise ValueError("the cells do not fit their rectangle")
        self._names = tuple(grids)
        return Cells(area, grids)
