"""Sprites' images, packed on shelves in one texture. A normal map lies to the right of its image."""

import weakref
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.errors import MineglError
from minegl.images import to_rgba
from minegl.render.gl.gpu import Gpu
from minegl.render.sprites.columns import Picture

Window: TypeAlias = tuple[int, int, int, int]
"""The left, top, width and height of an image, in texels."""

FIRST_SIDE = 1024
ROOMY_SIDE = 2048  # From this size on, the atlas grows only if one frame's sprites do not fit.
FLAT_NORMAL = 128, 128, 255, 255


class _Entry(NamedTuple):
    window: Window
    sources: "list[weakref.ref[Image.Image]]"
    """The image and any normal map. If the caller drops one, it is freed, and another may get its id."""


class Atlas:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.texture = gpu.texture(FIRST_SIDE, FIRST_SIDE)
        self._entries: dict[tuple[int, int, int], _Entry] = {}
        self._x = self._y = self._shelf_height = 0

    def windows(self, wanted: Sequence[tuple[Picture, int]]) -> list[Window]:
        """Where each picture is, once it is halved so many times. Any earlier answer may no longer hold."""
        emptied = False
        while True:
            windows = []
            for picture, halvings in wanted:
                entry = self._entries.get((id(picture.image), id(picture.normal), halvings))
                if entry is None or entry.sources[0]() is None or entry.sources[-1]() is None:
                    entry = self._add(picture, halvings)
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

    def _add(self, picture: Picture, halvings: int) -> _Entry | None:
        (image, normal), side = picture, self.texture.width
        sources = [image] if normal is None else [image, normal]
        width, height = max(image.width >> halvings, 1), max(image.height >> halvings, 1)
        across = len(sources) * (width + 2)
        if self._x + across > side:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        x, y = self._x, self._y
        if x + across > side or y + height + 2 > side:
            return None
        colours = to_rgba(image)
        self._gpu.write(self.texture, _texels(colours.convert("RGBa"), width, height), x, y)
        if normal is not None:
            self._gpu.write(self.texture, _texels(_normals(normal, colours), width, height), x + width + 2, y)
        self._x, self._shelf_height = x + across, max(self._shelf_height, height + 2)
        entry = _Entry((x + 1, y + 1, width, height), [weakref.ref(source) for source in sources])
        self._entries[id(image), id(normal), halvings] = entry
        return entry


def _texels(image: Image.Image, width: int, height: int) -> NDArray[np.uint8]:
    """The image at this size. A border of its own edge keeps the filter from reading a neighbour."""
    pixels = np.asarray(image.resize((width, height), reducing_gap=2))
    return np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge")


def _normals(normal: Image.Image, colours: Image.Image) -> Image.Image:
    """A normal map at its image's size. It is flat outside the sprite, whatever the artist left there."""
    normals = to_rgba(normal).convert("RGB").resize(colours.size).convert("RGBA")
    outside = Image.fromarray(np.asarray(colours.getchannel("A")) == 0)
    normals.paste(FLAT_NORMAL, mask=outside)
    return normals
