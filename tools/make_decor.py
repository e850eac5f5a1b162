"""Draw the built-in theme's decor: python -m tools.make_decor [NAME ...]"""

import sys
import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from minegl.assets import TEXTURES
from tools.decor_art import minerals, plants, workings
from tools.decor_art.sheet import Sheet


class Picture(NamedTuple):
    paint: Callable[[Sheet, int], None]
    """Takes a sheet, and the number of the variant to paint on it."""
    width: float
    """Of one variant, in blocks."""
    height: float
    variants: int = 1

    def images(self) -> dict[str, Image.Image]:
        """By the ending of each one's file name, with the variants one under another. None is all black."""
        painted = []
        for variant in range(self.variants):
            sheet = Sheet(self.width, self.height, zlib.crc32(self.paint.__name__.encode(), variant))
            self.paint(sheet, variant)
            painted.append(sheet.images())
        stacks = {ending: np.vstack([np.asarray(one[ending]) for one in painted]) for ending in painted[0]}
        return {ending: Image.fromarray(stack) for ending, stack in stacks.items() if stack.any()}


PICTURES = {
    picture.paint.__name__: picture
    for picture in (
        Picture(plants.turf, 6, 1),
        Picture(plants.tufts, 1.25, 1.25, 6),
        Picture(plants.shrubs, 2.25, 1.5, 2),
        Picture(plants.moss, 4, 0.75),
        Picture(plants.hanging_moss, 4, 1),
        Picture(plants.roots, 1.75, 2.5, 5),
        Picture(plants.vines, 1, 3, 3),
        Picture(plants.ivy, 3, 3, 3),
        Picture(plants.ferns, 1.5, 1.25, 3),
        Picture(plants.mushrooms, 1.25, 1.25, 4),
        Picture(plants.glowcaps, 1.75, 1.625, 4),
        Picture(plants.brackets, 0.875, 1, 2),
        Picture(minerals.stalactites, 1.75, 2.75, 5),
        Picture(minerals.spires, 1.75, 5.5, 3),
        Picture(minerals.stalagmites, 1.75, 2.125, 4),
        Picture(minerals.columns, 1.25, 5, 2),
        Picture(minerals.scree, 1.5, 0.875, 4),
        Picture(minerals.stones, 1.5, 1.125, 6),
        Picture(minerals.strata, 8, 1.375, 3),
        Picture(minerals.crystals, 1.75, 1.625, 4),
        Picture(minerals.bones, 1.5, 1, 2),
        Picture(minerals.relics, 1.375, 1.25, 3),
        Picture(minerals.fossils, 1.625, 1.375, 3),
        Picture(minerals.skeletons, 4.125, 1.875),
        Picture(minerals.drip, 0.125, 0.25),
        Picture(minerals.dust, 0.125, 0.125),
        Picture(workings.mine_head, 6.25, 6),
        Picture(workings.fences, 2.25, 1.625, 3),
        Picture(workings.pit_props, 1.5, 4.5, 3),
        Picture(workings.rails, 3, 1.625, 3),
        Picture(workings.stores, 1, 1.25, 3),
        Picture(workings.boards, 2, 1.5, 2),
        Picture(workings.cobwebs, 1.5, 1.125, 2),
    )
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        for ending, image in PICTURES[name].images().items():
            image.save(TEXTURES / "decor" / f"{name}{ending}.png", optimize=True)
        print(name)
