"""Draws any number of sprites in one call."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from math import cos, floor, radians, sin

import moderngl
from PIL.Image import Image

from minegl.colours import rgba
from minegl.rect import Rect
from minegl.render.frame import Scene, Stance
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu, Program
from minegl.render.sprites.atlas import Atlas
from minegl.render.sprites.sprite import Sprite

LAYOUT = ("in_position", "2f"), ("in_uv", "2f"), ("in_tint", "4f1"), ("in_lit", "f"), ("in_middle", "f")
QUAD = struct.Struct("4f12s" * 4)
PAINT = struct.Struct("4B2f")
MOST_TEXELS = 1.5  # a pixel, before a sprite's image is halved

_known_tint = lru_cache(maxsize=1024)(rgba)


class Batch:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._atlas = Atlas(gpu)
        self._buffer = gpu.buffer()

    def draw_in_world(
        self, scene: Scene, sprites: Sequence[Sprite], stance: Stance, depth: float, *, lit: bool
    ) -> None:
        program = scene.program("sprites/sprite", "sprites/sprite", *["LIGHT"] * lit, stance=stance).set(
            depth=depth
        )
        self._draw(program, sprites, stance, crisp=scene.world.theme.pixel_art)

    def draw_on_screen(self, sprites: Sequence[Sprite], size: tuple[int, int]) -> None:
        stance = flat_stance(Rect(0, 0, *size), 1.0)
        # On whole pixels, text stays sharp.
        snapped = [
            Sprite(image, floor(x - w / 2 + 0.5) + w / 2, floor(y - h / 2 + 0.5) + h / 2, w, h, *rest)  # type: ignore[arg-type]
            for image, x, y, w, h, *rest in sprites
        ]
        self._draw(
            self._gpu.program("sprites/sprite", "sprites/sprite").set(matrix=stance.matrix),
            snapped,
            stance,
            crisp=False,
        )

    def _draw(self, program: Program, sprites: Sequence[Sprite], stance: Stance, *, crisp: bool) -> None:
        (left, top), scale = stance.origin, stance.zoom * MOST_TEXELS
        images = [sprite.image for sprite in sprites]
        if wrong := [image for image in images if not isinstance(image, Image)]:
            raise TypeError(f"a sprite needs a Pillow image, not {wrong[0]!r}; see minegl.kit.load_image")
        levels = [
            int(
                min(image.width / (abs(w) * scale + 1e-3), image.height / (abs(h) * scale + 1e-3))
            ).bit_length()
            for image, _, _, w, h, _, _, _, _, _ in sprites
        ]
        quads = []
        for sprite, (u0, v0, u1, v1) in zip(sprites, self._atlas.windows(images, levels), strict=True):
            _, x, y, width, height, angle, flip, tint, lit, _ = sprite
            x, y = x - left, y - top
            paint = PAINT.pack(*_known_tint(tint) if type(tint) is tuple else rgba(tint), lit, x)
            c, s = (cos(radians(angle)) / 2, sin(radians(angle)) / 2) if angle else (0.5, 0.0)
            ax, ay, bx, by = c * width, s * width, -s * height, c * height  # half of each side
            if flip:
                u0, u1 = u1, u0
            quads.append(QUAD.pack(
                x - ax - bx, y - ay - by, u0, v0, paint, x + ax - bx, y + ay - by, u1, v0, paint,
                x - ax + bx, y - ay + by, u0, v1, paint, x + ax + bx, y + ay + by, u1, v1, paint,
            ))  # fmt: skip
        gpu, texture = self._gpu, self._atlas.texture
        if texture.filter != (wanted := (moderngl.LINEAR, moderngl.NEAREST if crisp else moderngl.LINEAR)):
            texture.filter = wanted
        gpu.bind(picture=texture)
        gpu.fill(self._buffer, b"".join(quads))
        gpu.gl.switch(BLEND, True)
        gpu.draw_quads(program, self._buffer, LAYOUT, len(quads))


def flat_stance(view: Rect, zoom: float) -> Stance:
    """How a flat view of these pixels sees the world."""
    x, y = view.x / zoom, view.y / zoom
    across, down = 2 * zoom / view.width, -2 * zoom / view.height
    matrix = across, 0, 0, 0, 0, down, 0, 0, 0, 0, 0, 0, -1 - x % 1 * across, 1 - y % 1 * down, 0, 1
    return Stance((floor(x), floor(y)), matrix, zoom)
