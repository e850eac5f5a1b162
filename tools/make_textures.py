"""Draw the built-in theme's textures: python -m tools.make_textures [NAME ...]"""

import sys
from collections.abc import Callable
from functools import partial

from PIL import Image

from minegl.assets import TEXTURES
from tools.terrain_art import rocks, sky, things
from tools.terrain_art.brushes import Painting


def _with_heights(paint: Callable[[], Painting], side: int = 512) -> tuple[Image.Image, ...]:
    return paint().images(side)


ROCKS = "earth", "stone", "gold", "obsidian"
PICTURES: dict[str, Callable[[], tuple[Image.Image, ...]]] = {
    **{f"blocks/{name}": partial(_with_heights, getattr(rocks, name)) for name in ROCKS},
    **{f"walls/{name}": partial(_with_heights, getattr(rocks, f"{name}_wall")) for name in ROCKS},
    "blocks/mystery": partial(_with_heights, things.mystery, 256),
    "blocks/torch": lambda: (things.torch(),),
    "sky": lambda: (sky.panorama(),),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        for image, suffix in zip(PICTURES[name](), ("", "_height"), strict=False):
            image.save(TEXTURES / f"{name}{suffix}.png", optimize=True)
        print(name)
