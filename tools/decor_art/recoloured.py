"""The decor of `depths` that is the built-in decor in other colours, and sometimes upside down."""

import numpy as np
from PIL import Image, ImageOps

from tools.decor_art.sheet import Palette
from tools.make_decor import PICTURES
from tools.terrain_art.brushes import ramp, to_image


def recoloured(name: str, palette: Palette, *, hanging: bool = False) -> dict[str, Image.Image]:
    """A picture's images, with its brightness put through a palette."""
    images = PICTURES[name].images()
    brightness, alpha = np.moveaxis(np.asarray(images[""].convert("LA")) / 255, 2, 0)
    images[""] = to_image(np.dstack([ramp(brightness, *palette), alpha]))
    if hanging:
        across, up, out = images["_normal"].split()
        images["_normal"] = Image.merge("RGB", (across, ImageOps.invert(up), out))
        images = {ending: ImageOps.flip(image) for ending, image in images.items()}
    return images
