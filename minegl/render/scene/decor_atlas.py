"""A theme's decor on the GPU: one texture for its colours, and one for its relief."""

import numpy as np
from numpy.typing import NDArray

from minegl.render.gl.gpu import Gpu
from minegl.theme.decor_sheet import decor_sheet
from minegl.theme.theme import Theme
from minegl.world.decor import Pieces


class DecorAtlas:
    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._first_tiles = np.cumsum([0, *(kind.texture.variant_count for kind in theme.decor)])
        windows, *mipmaps = decor_sheet(theme)
        self._corners, self._sizes = np.tile(windows[:, :2], 2), np.tile(windows[:, 2:], 2)
        self.textures = {
            name: gpu.texture_of([level[index] for level in mipmaps], crisp=theme.pixel_art)
            for index, name in enumerate(("picture", "picture_relief"))
        }

    def windows(self, pieces: Pieces) -> NDArray[np.float32]:
        """The texels at the left, top, right and bottom of each piece's box."""
        tiles = self._first_tiles.take(pieces["kind"]) + pieces["variant"]
        return np.asarray(
            self._corners.take(tiles, axis=0) + self._sizes.take(tiles, axis=0) * pieces["crop"]
        )
