"""Packs sprites into vertices, and draws any number of them in one call."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from minegl.colours import rgba
from minegl.errors import BadValue
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.sprites.atlas import Atlas
from minegl.render.sprites.sprite import Sprite, Sprites

# A sprite's four vertices are all the same record. The shader tells them apart by their index.
LAYOUT = ("in_box", "4f"), ("in_style", "3f"), ("in_window", "4f"), ("in_tint", "4f1")
RECORD = struct.Struct("11f4B")
MOST_TEXELS = 1.5  # An image that would have more texels than this to a pixel is halved.

_known_tint = lru_cache(maxsize=1024)(rgba)


class Batch:
    """`origin` and `zoom` are always the projection's."""

    def __init__(self, gpu: Gpu, *, crisp: bool) -> None:
        """`crisp` enlarges without smoothing, for pixel art."""
        self._gpu = gpu
        self._filter = moderngl.LINEAR, moderngl.NEAREST if crisp else moderngl.LINEAR
        self._atlas = Atlas(gpu)
        self._buffer = gpu.buffer()

    def pack_each(
        self, sprites: Sequence[Sprite], origin: tuple[int, int], zoom: float
    ) -> NDArray[np.float32]:
        """A row of RECORD for each. They must be drawn before anything else is packed."""
        left, top = origin
        halvings = [_halvings(one.image, one.width, one.height, zoom) for one in sprites]
        windows = self._atlas.windows([one.image for one in sprites], halvings)
        records = [
            RECORD.pack(
                x - left, y - top, width, height, angle % 360, bool(flip), bool(lit), *window,
                *_known_tint(tint) if type(tint) is tuple else rgba(tint),
            )
            for (_, x, y, width, height, angle, flip, tint, lit, _), window
            in zip(sprites, windows, strict=True)
        ]  # fmt: skip
        return np.frombuffer(b"".join(records), np.float32).reshape(len(records), -1)

    def pack_many(self, sprites: Sprites, origin: tuple[int, int], zoom: float) -> NDArray[np.float32]:
        """As `pack_each`."""
        *numbers, tints = _columns(sprites)
        x, y, width, height, *style = numbers
        records = np.empty((len(x), RECORD.size // 4), np.float32)
        if len(x):
            for column, values in enumerate((x - origin[0], y - origin[1], width, height, *style)):
                records[:, column] = values
            halvings = _halvings(sprites.image, np.abs(width).max(), np.abs(height).max(), zoom)
            records[:, 7:11] = self._atlas.windows([sprites.image], [halvings])[0]
            records.view(np.uint32)[:, 11] = tints
        return records

    def draw(self, program: Program, records: NDArray[np.float32]) -> None:
        gpu, texture = self._gpu, self._atlas.texture
        if texture.filter != self._filter:
            texture.filter = self._filter
        gpu.bind(picture=texture)
        gpu.fill(self._buffer, records.repeat(4, axis=0))
        gpu.gl.switch(BLEND, True)
        gpu.draw_quads(program, self._buffer, LAYOUT, len(records))


def _halvings(image: Image, width: float, height: float, zoom: float) -> int:
    if not isinstance(image, Image):
        raise TypeError(f"a sprite needs a Pillow image, not {image!r}; see minegl.kit.load_image")
    texels, (across, down) = zoom * MOST_TEXELS, image.size
    return int(min(across / (abs(width) * texels + 1e-3), down / (abs(height) * texels + 1e-3))).bit_length()


def _columns(sprites: Sprites) -> tuple[NDArray[Any], ...]:
    """x, y, width, height, angle, flip, lit, and the tint as four bytes in one number: all of one length."""
    given = {name: getattr(sprites, name) for name in ("x", "y", "width", "height", "angle", "flip", "lit")}
    columns: dict[str, NDArray[Any]] = {
        name: np.atleast_1d(np.asarray(values, np.float64)) for name, values in given.items()
    }
    columns["tint"] = _tints(sprites.tint)
    if len({one.shape for one in columns.values()} - {(1,)}) > 1 or any(
        one.ndim > 1 for one in columns.values()
    ):
        shapes = ", ".join(f"{name} {one.shape}" for name, one in columns.items() if one.shape != (1,))
        raise BadValue(f"the fields of Sprites must be numbers, or rows of one length; they are {shapes}")
    if not np.isfinite(columns["width"]).all() or not np.isfinite(columns["height"]).all():
        raise BadValue("the widths and heights of Sprites must be finite numbers")
    return np.broadcast_arrays(*columns.values())


def _tints(tint: Any) -> NDArray[np.uint32]:
    colours = np.array([rgba(tint)]) if np.ndim(tint) < 2 else np.asarray(tint)
    if (
        colours.shape[1:] not in ((3,), (4,))
        or not 0 <= colours.min(initial=0) <= colours.max(initial=0) <= 255
    ):
        raise BadValue(
            "the tint of Sprites must be a colour, or [count, 3] or [count, 4] numbers from 0 to 255"
        )
    tints = np.full((len(colours), 4), 255, np.uint8)
    tints[:, : colours.shape[1]] = colours
    return tints.view(np.uint32)[:, 0]
