"""Draw the built-in theme's textures: python -m tools.make_textures [NAME ...]"""

import sys
from collections.abc import Callable
from functools import partial

from PIL import Image

from minegl.assets import TEXTURES
from tools.terrain_art import overland, rocks, sky, things
from tools.terrain_art.brushes import Painting


def _painted(paint: Callable[[], Painting], side: int = 512) -> dict[str, Image.Image]:
    images = paint().images(side)
    # The lowest bit of a normal cannot be seen, and leaving it out makes the file a fifth smaller.
    return {**images, "_normal": images["_normal"].point(lambda level: level & ~1)}


ROCKS = "earth", "stone", "gold", "obsidian"
PICTURES: dict[str, Callable[[], dict[str, Image.Image]]] = {
    **{f"blocks/{name}": partial(_painted, getattr(rocks, name)) for name in ROCKS},
    **{f"walls/{name}": partial(_painted, getattr(rocks, f"{name}_wall")) for name in ROCKS},
    "blocks/mystery": partial(_painted, things.mystery, 256),
    "blocks/torch": lambda: {"": things.torch()},
    "sky": lambda: {"": sky.panorama()},
    "overland/cliff": lambda: {"": overland.cliff()},
    "overland/ground": lambda: {"": overland.ground()},
    "overland/ranges": lambda: {"": overland.ranges()},
}
"""By name: a function that gives its images, by the ending of each one's file name."""

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        for ending, image in PICTURES[name]().items():
            image.save(TEXTURES / f"{name}{ending}.png", optimize=True)
        print(name)
