"""A picture of the distance that repeats from side to side, such as the sky's image or one of its layers."""

from math import ceil, log2

import moderngl

from minegl.render.constants import TIME_SPAN
from minegl.render.gl.gpu import Gpu
from minegl.theme.scenery import halved
from minegl.theme.texture import Texture


class Panorama:
    def __init__(
        self, gpu: Gpu, image: Texture, height: float, *, mode: str = "RGBa", crisp: bool = False
    ) -> None:
        """The image is `height` blocks high. It is premultiplied unless `mode` is "RGBA"."""
        self._gpu, self._image, self._mode, self._is_crisp = gpu, image, mode, crisp
        self.width, self.height = height * image.frame_size[0] / image.frame_size[1], height
        self._textures: dict[int, moderngl.Texture] = {}  # by how often each is halved

    def texture(self, pixel: float) -> moderngl.Texture:
        """The mipmap for pixels of this many blocks. As a texture of its own, it is quicker to sample."""
        too_large = ceil(log2(max(self._image.frame_size) / self._gpu.max_side))
        halvings = max(round(log2(self._image.frame_size[1] / self.height * pixel)), too_large, 0)
        if halvings not in self._textures:
            pixels = halved(self._image, halvings, self._mode)
            texture = self._textures[halvings] = self._gpu.texture(pixels.shape[1], len(pixels), pixels.data)
            texture.filter = (moderngl.NEAREST if self._is_crisp else moderngl.LINEAR,) * 2
            texture.repeat_y = False
        return self._textures[halvings]


def wind_drift(wind: float, width: float, time: float) -> float:
    """Blocks that the wind has moved a panorama. It is back at its start when the time starts again."""
    laps = wind * TIME_SPAN / width
    laps = round(laps) or (laps > 0) - (laps < 0)
    return laps * time / TIME_SPAN % 1 * width
