import numpy as np
import pytest
from PIL import Image

from minegl import Theme
from minegl.assets import TEXTURES
from tools import make_decor
from tools.make_textures import PICTURES

THEME = Theme.built_in()
TILED = [one.texture for one in (*THEME.blocks.values(), *THEME.walls) if one.texture.scale > 1]


@pytest.mark.parametrize(
    "texture", TILED, ids=lambda texture: f"{texture.path.parent.name}/{texture.path.stem}"
)
def test_textures_tile_without_a_join(texture):
    for image in (texture.image, texture.heights):
        for axis in (0, 1):
            pixels = np.moveaxis(np.asarray(image, float), axis, 0)
            steps = np.abs(pixels - np.roll(pixels, 1, 0)).reshape(len(pixels), -1).mean(axis=1)
            assert steps[0] <= 1.1 * steps[1:].max()


@pytest.mark.parametrize("name", ["walls/obsidian", "blocks/mystery"])
def test_the_script_draws_the_committed_textures(name):
    for suffix, image in PICTURES[name]().items():
        assert np.abs(np.asarray(image, int) - Image.open(TEXTURES / f"{name}{suffix}.png")).mean() < 0.05


def test_walls_are_darker_than_their_blocks():
    for wall in THEME.walls:
        block = THEME.blocks[THEME.block_id(wall.name)]
        assert np.mean(wall.texture.image.convert("L")) < 0.9 * np.mean(block.texture.image.convert("L"))


@pytest.mark.parametrize("name", ["bones", "cobwebs"])
def test_the_script_draws_the_committed_decor(name):
    for suffix, image in make_decor.PICTURES[name].images().items():
        assert (
            np.abs(np.asarray(image, int) - Image.open(TEXTURES / f"decor/{name}{suffix}.png")).mean() < 0.2
        )
