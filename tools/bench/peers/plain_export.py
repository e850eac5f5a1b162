"""A blendmap as one would make it with no library: three noise fields, masks, and Pillow's default save."""

import sys

import numpy as np
from opensimplex import OpenSimplex
from PIL import Image

if __name__ == "__main__":
    xs, ys = (np.arange(int(side)) / 24 for side in sys.argv[1:3])
    stone, gold, obsidian = (OpenSimplex(seed).noise2array(xs, ys) for seed in range(3))
    is_obsidian = obsidian > 0.6
    is_gold = (np.abs(gold) < 0.03) & ~is_obsidian
    is_stone = (stone > -0.1) & ~is_gold & ~is_obsidian
    Image.fromarray(np.dstack([is_stone, is_gold, is_obsidian]) * np.uint8(255)).save(sys.argv[3])
