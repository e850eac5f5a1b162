"""Packs sprites into vertices, and draws any number of them in one call."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.render.cameras.projection import Projection
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.sprites.atlas import Atlas
from minegl.render.sprites.columns import Columns

# A sprite's four vertices are all the same record. The shader tells them apart by their index.
LAYOUT = ("in_box", "4f"), ("in_window", "4u2"), ("in_angle", "f"), ("in_tint", "4f1"), ("in_style", "4u1")
RECORD = np.dtype(
    [
        *((name, np.float32) for name in ("x", "y", "width", "height")),
        ("window", np.uint64),
        ("angle", np.float32),
        ("tint", np.uint32),
        *((name, np.bool_) for name in ("flip", "lit", "adds", "has_normal")),
    ]
)
MOST_TEXELS = 1.5  # An image that would have more texels than this to a pixel is halved.
SIZES = 16  # An image is kept at up to this many sizes, each half of the one before.


class Batch:
    def __init__(self, gpu: Gpu, *, crisp: bool) -> None:
        """`crisp` enlarges without smoothing, for pixel art."""
        self._gpu = gpu
        self._filter = moderngl.LINEAR, moderngl.NEAREST if crisp else moderngl.LINEAR
        self._atlas = Atlas(gpu)
        self._buffer = gpu.buffer()

    def draw(self, program: Program, sprites: Columns, projection: Projection) -> None:
        records = np.empty(sprites.length, RECORD)
        records["x"], records["y"] = sprites.x - projection.origin[0], sprites.y - projection.origin[1]
        records["width"], records["height"] = sprites.width, sprites.height
        records["window"] = self._windows(sprites, projection.zoom)
        records["angle"] = sprites.angle - 360 * np.floor(sprites.angle / 360)  # This is quicker than `%`.
        records["tint"] = sprites.tint
        records["flip"], records["lit"], records["adds"] = sprites.flip, sprites.lit, sprites.adds
        has_normal = np.array([picture.normal is not None for picture in sprites.pictures])
        records["has_normal"] = has_normal[sprites.picture]

        gpu, texture = self._gpu, self._atlas.texture
        if texture.filter != self._filter:
            texture.filter = self._filter
        gpu.bind(picture=texture)
        gpu.fill(self._buffer, records.repeat(4))
        gpu.gl.switch(BLEND, True)
        gpu.draw_quads(program, self._buffer, LAYOUT, sprites.length)

    def _windows(self, sprites: Columns, zoom: float) -> NDArray[np.uint64]:
        """Where the atlas has each sprite's image, at the size that suits that sprite."""
        sizes = np.array([picture.image.size for picture in sprites.pictures])
        across, down = sizes.T.take(sprites.picture, axis=1) / (zoom * MOST_TEXELS)
        excess = np.minimum(across / (np.abs(sprites.width) + 1e-9), down / (np.abs(sprites.height) + 1e-9))
        halvings = np.frexp(excess)[1].clip(0, SIZES - 1)
        # Many sprites share a picture and a size, and the atlas is asked only once for each such pair.
        pairs = sprites.picture * SIZES + halvings
        used = np.flatnonzero(np.bincount(pairs)).tolist()
        windows = np.empty((used[-1] + 1, 4), np.uint16)
        windows[used] = self._atlas.windows(
            [(sprites.pictures[pair // SIZES], pair % SIZES) for pair in used]
        )
        return np.asarray(windows.view(np.uint64).take(pairs))
