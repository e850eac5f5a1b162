"""The pictures of the sky and the overland, as shaders read them."""

import numpy as np
from numpy.typing import NDArray

from minegl.assets import TEXTURES
from minegl.colours import Colour
from minegl.theme.prepared import Arrays, prepared
from minegl.theme.slices import mipmaps
from minegl.theme.texture import Texture

RANGES = TEXTURES / "overland/ranges.png"
NO_PICTURE = Texture(TEXTURES / "clear.png")  # one transparent pixel
DETAIL_MIPMAPS = 7  # as often as the sides of the overland's pictures can be halved


def halved(texture: Texture, halvings: int, mode: str) -> NDArray[np.uint8]:
    """[y, x, 4]: its image in a mode of Pillow's, at half the size so many times."""

    def prepare() -> Arrays:
        return [np.asarray(texture.image.convert(mode).reduce(2**halvings))]

    return prepared([texture], (halvings, mode), prepare)[0]


def detail_mipmaps(name: str) -> Arrays:
    """Those of the overland's "cliff" or "ground"."""
    texture = Texture(TEXTURES / f"overland/{name}.png")
    return prepared([texture], "detail", lambda: mipmaps(np.asarray(texture.image), DETAIL_MIPMAPS))


def average_colour(texture: Texture, *, opaque: bool) -> Colour:
    """As the texture's own method, but without decoding built-in art at every start."""
    (colour,) = prepared([texture], opaque, lambda: [np.array(texture.average_colour(opaque=opaque))])
    red, green, blue = colour.tolist()
    return red, green, blue
