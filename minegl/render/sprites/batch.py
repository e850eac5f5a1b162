"""Draws any number of sprites in one call.

Each sprite is a record of two texels in a texture, from which the vertex shader makes its four corners.
Vertices would be four times as much to upload, and instances are very slow on a software rasteriser.
"""

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.render.cameras.projection import Projection
from minegl.render.constants import RECORDS_A_ROW
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.sprites.atlas import Atlas
from minegl.render.sprites.columns import Columns

RECORD = np.dtype(
    [
        *((name, np.float32) for name in ("x", "y", "width", "height")),
        ("window", np.uint64),  # four numbers of 16 bits
        ("tint", np.uint32),
        ("angle", np.uint16),  # in 65,536ths of a turn
        ("flags", np.uint16),  # from the lowest bit: flipped, lit, added, and with a normal map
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
        self._records = self._room_for(4)

    def draw(self, program: Program, sprites: Columns, projection: Projection) -> None:
        gpu, rows = self._gpu, -(-sprites.length // RECORDS_A_ROW)
        grid = np.empty((rows, min(sprites.length, RECORDS_A_ROW)), RECORD)
        self._pack(sprites, projection, grid.ravel()[: sprites.length])
        if rows > self._records.height:
            old, self._records = self._records, self._room_for(rows + rows // 2)
            gpu.free(old)
        gpu.write(self._records, grid.view(np.uint32).reshape(rows, -1, 4), 0, 0)

        if self._atlas.texture.filter != self._filter:
            self._atlas.texture.filter = self._filter
        gpu.bind(picture=self._atlas.texture, sprite_records=self._records)
        gpu.gl.switch(BLEND, True)
        gpu.draw_quads(program, None, (), sprites.length)

    def _room_for(self, rows: int) -> moderngl.Texture:
        empty = bytes(rows * RECORDS_A_ROW * RECORD.itemsize)
        texture = self._gpu.texture(2 * RECORDS_A_ROW, rows, empty, "u4")
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def _pack(self, sprites: Columns, projection: Projection, records: NDArray[np.void]) -> None:
        records["x"], records["y"] = sprites.x - projection.origin[0], sprites.y - projection.origin[1]
        records["width"], records["height"] = sprites.width, sprites.height
        records["window"] = self._windows(sprites, projection.zoom)
        records["tint"] = sprites.tint
        turns = sprites.angle / 360
        records["angle"] = ((turns - np.floor(turns)) * 2**16 + 0.5).astype(np.uint32)
        has_normal = np.array([picture.normal is not None for picture in sprites.pictures])
        records["flags"] = sprites.flip + 2 * sprites.lit + 4 * sprites.adds + 8 * has_normal[sprites.picture]

    def _windows(self, sprites: Columns, zoom: float) -> NDArray[np.uint64]:
        """Where the atlas has each sprite's image, at the size that suits that sprite."""
        sizes = np.array([picture.image.size for picture in sprites.pictures])
        across, down = sizes.T.take(sprites.picture, axis=1) / (zoom * MOST_TEXELS)
        excess = np.minimum(across / (np.abs(sprites.width) + 1e-9), down / (np.abs(sprites.height) + 1e-9))
        halvings = np.minimum(np.maximum(np.frexp(excess)[1], 0), SIZES - 1)
        # Many sprites share a picture and a size, and the atlas is asked only once for each such pair.
        pairs = sprites.picture * SIZES + halvings
        used = np.flatnonzero(np.bincount(pairs)).tolist()
        windows = np.empty((used[-1] + 1, 4), np.uint16)
        windows[used] = self._atlas.windows(
            [(sprites.pictures[pair // SIZES], pair % SIZES) for pair in used]
        )
        return np.asarray(windows.view(np.uint64).take(pairs))
