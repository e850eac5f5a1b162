"""Draws any number of sprites in one call."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin

import moderngl
from PIL.Image import Image

from minegl.colours import rgba
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.sprites.atlas import Atlas
from minegl.render.sprites.sprite import Sprite

LAYOUT = (
    ("in_position", "2f"),
    ("in_uv", "2f"),
    ("in_tint", "4f1"),
    ("in_lit", "f"),
    ("in_middle", "f"),
    ("in_window", "4f"),
)
SHARED = struct.Struct("4B6f")  # the part of a vertex that is the same at all four corners
QUAD = struct.Struct(f"4f{SHARED.size}s" * 4)
MOST_TEXELS = 1.5  # An image that would have more texels than this to a pixel is halved.

_known_tint = lru_cache(maxsize=1024)(rgba)


class Batch:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._atlas = Atlas(gpu)
        self._buffer = gpu.buffer()

    def draw(
        self,
        program: Program,
        sprites: Sequence[Sprite],
        origin: tuple[int, int],
        zoom: float,
        *,
        crisp: bool,
    ) -> None:
        """`origin` and `zoom` are the projection's. `crisp` enlarges without smoothing, for pixel art."""
        (left, top), scale = origin, zoom * MOST_TEXELS
        images = [sprite.image for sprite in sprites]
        if wrong := [image for image in images if not isinstance(image, Image)]:
            raise TypeError(f"a sprite needs a Pillow image, not {wrong[0]!r}; see minegl.kit.load_image")
        halvings = [
            int(
                min(image.width / (abs(w) * scale + 1e-3), image.height / (abs(h) * scale + 1e-3))
            ).bit_length()
            for image, _, _, w, h, _, _, _, _, _ in sprites
        ]
        quads = []
        for sprite, (u0, v0, u1, v1) in zip(sprites, self._atlas.windows(images, halvings), strict=True):
            _, x, y, width, height, angle, flip, tint, lit, _ = sprite
            x, y = x - left, y - top
            shared = SHARED.pack(
                *_known_tint(tint) if type(tint) is tuple else rgba(tint), lit, x, u0, v0, u1, v1
            )
            c, s = (cos(radians(angle)) / 2, sin(radians(angle)) / 2) if angle else (0.5, 0.0)
            ax, ay, bx, by = c * width, s * width, -s * height, c * height  # half of each side, turned
            if flip:
                u0, u1 = u1, u0
            quads.append(QUAD.pack(
                x - ax - bx, y - ay - by, u0, v0, shared, x + ax - bx, y + ay - by, u1, v0, shared,
                x - ax + bx, y - ay + by, u0, v1, shared, x + ax + bx, y + ay + by, u1, v1, shared,
            ))  # fmt: skip
        gpu, texture = self._gpu, self._atlas.texture
        if texture.filter != (wanted := (moderngl.LINEAR, moderngl.NEAREST if crisp else moderngl.LINEAR)):
            texture.filter = wanted
        gpu.bind(picture=texture)
        gpu.fill(self._buffer, b"".join(quads))
        gpu.gl.switch(BLEND, True)
        gpu.draw_quads(program, self._buffer, LAYOUT, len(quads))
