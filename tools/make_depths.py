"""Draw the textures of the `depths` theme: python -m tools.make_depths [NAME ...]"""

import sys
from collections.abc import Callable
from functools import partial

from PIL import Image

from minegl.assets import TEXTURES
from tools.decor_art import timbering, workings
from tools.decor_art.recoloured import recoloured
from tools.decor_art.sheet import Sheet
from tools.make_decor import Picture
from tools.sprites.fittings import FITTINGS
from tools.terrain_art import zones
from tools.terrain_art.brushes import Painting

FOLDER = TEXTURES / "depths"
ROCKS = "clay", "shale", "limestone", "mossrock", "gneiss", "crystal", "basalt", "magma", "brick", "timber"
WALLS = "flowstone", "crystal", "basalt", "scorch", "moss", "damp", "soot", "brick", "plank"
TIMBERING = "post", "ladder", "platform", "rail"
QUARTZ = "#0c2850", "#1c78b8", "#58d0e8", "#b8f8f8", "#ffffff"
SHADES = {"": 96, "_normal": 48, "_height": 16, "_emission": 16}
"""The colours in each image's palette. A palette makes a file a third of the size, and quicker to read."""


def _painted(paint: Callable[[], Painting]) -> dict[str, Image.Image]:
    return {ending: image.quantize(SHADES[ending], kmeans=4000) for ending, image in paint().images().items()}


def _headframe() -> Image.Image:
    """It has the size of the theme's largest textures, so that loading does not resample it again."""
    return Picture(workings.headframe, 9, 9).images()[""].resize((512, 512), Image.Resampling.LANCZOS)


def _timbering(paint: Callable[[Sheet, int], None], across: int = 1, down: int = 1) -> dict[str, Image.Image]:
    return {"": Picture(paint, across * timbering.CELL, down * timbering.CELL).images()[""]}


def _drawn(draw: Callable[[], Image.Image]) -> dict[str, Image.Image]:
    return {"": draw()}


PICTURES: dict[str, Callable[[], dict[str, Image.Image]]] = {
    **{f"blocks/{name}": partial(_painted, getattr(zones, name)) for name in ROCKS},
    **{f"walls/{name}": partial(_painted, getattr(zones, f"{name}_wall")) for name in WALLS},
    **{f"props/{name}": partial(_drawn, draw) for name, draw in FITTINGS.items()},
    **{f"props/{name}": partial(_timbering, getattr(timbering, name)) for name in TIMBERING},
    "props/cart": partial(_timbering, timbering.cart, 3, 2),
    "props/headframe": partial(_drawn, _headframe),
    "decor/quartz": partial(recoloured, "crystals", QUARTZ),
    "decor/hanging_quartz": partial(recoloured, "crystals", QUARTZ, hanging=True),
    "decor/hanging_crystals": partial(recoloured, "crystals", zones.AMETHYST, hanging=True),
    "decor/fire_opals": partial(recoloured, "crystals", zones.FIRE),
    "decor/fangs": partial(recoloured, "stalactites", zones.BASALT),
    "decor/spikes": partial(recoloured, "stalagmites", zones.BASALT),
    "decor/mote": lambda: {"": recoloured("dust", ("white", "white"))[""]},
}
"""By name: a function that gives its images, by the ending of each one's file name."""

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        for ending, image in PICTURES[name]().items():
            image.save(FOLDER / f"{name}{ending}.png", optimize=True)
        print(name)
