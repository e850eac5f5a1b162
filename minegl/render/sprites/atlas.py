"""Sprites' images, packed on shelves in one texture."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from PIL.Image import Image

from minegl.errors import MineglError
from minegl.render.gl.gpu import Gpu

Window: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, as texture coordinates."""


class Atlas:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.texture = gpu.texture(1024, 1024)
        # Holding each image keeps its id from passing to another.
        self._windows: dict[tuple[int, int], tuple[Window, Image]] = {}
        self._x = self._y = self._shelf = 0

    def windows(self, images: Sequence[Image], levels: Sequence[int]) -> list[Window]:
        """Where each image is, at 1 / 2**level of its size. Any earlier answer may be void."""
        emptied = False
        while True:
            known = self._windows
            found = [
                known.get((id(image), level)) or self._add(image, level)
                for image, level in zip(images, levels, strict=True)
            ]
            windows = [entry[0] for entry in found if entry]
            if len(windows) == len(found):
                return windows
            # Start again with only what is in use. Grow first, unless that was little.
            if emptied or self.texture.width < 2048:
                self._grow()
            self._windows, emptied = {}, True
            self._x = self._y = self._shelf = 0

    def _grow(self) -> None:
        side = 2 * self.texture.width
        if side > self._gpu.max_side:
            raise MineglError(
                "the sprites of one frame do not fit in one texture; use fewer or smaller images"
            )
        self._gpu.free(self.texture)
        self.texture = self._gpu.texture(side, side)

    def _add(self, image: Image, level: int) -> tuple[Window, Image] | None:
        side = self.texture.width
        width, height = max(image.width >> level, 1), max(image.height >> level, 1)
        if self._x + width + 2 > side:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        x, y = self._x, self._y
        if x + width + 2 > side or y + height + 2 > side:
            return None
        pixels = np.asarray(image.convert("RGBA").convert("RGBa").resize((width, height), reducing_gap=2))
        # A border of its own edge keeps the filter from reading a neighbour.
        self._gpu.write(self.texture, np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"), x, y)
        self._x, self._shelf = x + width + 2, max(self._shelf, height + 2)
        window = (x + 1) / side, (y + 1) / side, (x + 1 + width) / side, (y + 1 + height) / side
        self._windows[id(image), level] = window, image
        return window, image
