"""A theme's decor on the GPU: one texture for its colours, and one for its relief."""

import numpy as np
from numpy.typing import NDArray

from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.theme.decor_sheet import decor_sheet
from minegl.theme.theme import Theme
from minegl.world.decor import Pieces


class DecorAtlas:
    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._first_tiles = np.cumsum([0, *(kind.texture.variant_count for kind in theme.decor)])
        windows, *mipmaps = decor_sheet(theme)
        self._corners, self._sizes = np.tile(windows[:, :2], 2), np.tile(windows[:, 2:], 2)
        self.textures: dict[str, AnyTexture] = {}
        for index, name in enumerate(("picture", "picture_relief")):
            self.textures[name] = gpu.mipmapped(mipmaps[0].shape[1:3], len(mipmaps), crisp=theme.pixel_art)
            gpu.write_mipmaps(self.textures[name], [level[index] for level in mipmaps])

    def windows(self, pieces: Pieces) -> NDArray[np.float32]:
        """The texels at the left, top, right and bottom of each piece's box."""
        tiles = self._first_tiles.take(pieces["kind"]) + pieces["variant"]
        return np.asarray(
            self._corners.take(tiles, axis=0) + self._sizes.take(tiles, axis=0) * pieces["crop"]
        )
