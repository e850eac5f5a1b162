"""Sprites' images, packed on shelves in one texture."""

import weakref
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL.Image import Image

from minegl.errors import MineglError
from minegl.images import to_rgba
from minegl.render.gl.gpu import Gpu

Window: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, as texture coordinates."""

FIRST_SIDE = 1024
ROOMY_SIDE = 2048  # From this size on, the atlas grows only if one frame's sprites do not fit.


class _Entry(NamedTuple):
    window: Window
    image: "weakref.ref[Image]"
    """Weak, so that an image that the caller drops is freed. Another image may then get its id."""


class Atlas:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.texture = gpu.texture(FIRST_SIDE, FIRST_SIDE)
        self._entries: dict[tuple[int, int], _Entry] = {}
        self._x = self._y = self._shelf_height = 0

    def windows(self, images: Sequence[Image], halvings: Sequence[int]) -> list[Window]:
        """Where each image is, once it is halved so many times. Any earlier answer may no longer hold."""
        emptied = False
        while True:
            windows = []
            for image, halved in zip(images, halvings, strict=True):
                entry = self._entries.get((id(image), halved))
                if entry is None or entry.image() is not image:
                    entry = self._add(image, halved)
                if entry is None:
                    break
                windows.append(entry.window)
            else:
                return windows
            # It is full, so start again with only what is in use.
            if emptied or self.texture.width < ROOMY_SIDE:
                self._grow()
            self._entries, emptied = {}, True
            self._x = self._y = self._shelf_height = 0

    def _grow(self) -> None:
        side = 2 * self.texture.width
        if side > self._gpu.max_side:
            raise MineglError(
                "the sprites of one frame do not fit in one texture; use fewer or smaller images"
            )
        self._gpu.free(self.texture)
        self.texture = self._gpu.texture(side, side)

    def _add(self, image: Image, halvings: int) -> _Entry | None:
        side = self.texture.width
        width, height = max(image.width >> halvings, 1), max(image.height >> halvings, 1)
        if self._x + width + 2 > side:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        x, y = self._x, self._y
        if x + width + 2 > side or y + height + 2 > side:
            return None
        pixels = np.asarray(to_rgba(image).convert("RGBa").resize((width, height), reducing_gap=2))
        # A border of its own edge keeps the filter from reading a neighbour.
        self._gpu.write(self.texture, np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"), x, y)
        self._x, self._shelf_height = x + width + 2, max(self._shelf_height, height + 2)
        window = (x + 1) / side, (y + 1) / side, (x + 1 + width) / side, (y + 1 + height) / side
        entry = self._entries[id(image), halvings] = _Entry(window, weakref.ref(image))
        return entry
