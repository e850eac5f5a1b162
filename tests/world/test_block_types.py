"""Sprite sheets, variants, glass, large props and users' own keys, without drawing."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Light, MineglError, Theme, Wall, World
from minegl.assets import TEXTURES
from minegl.rect import Rect

BLOCK = 'extends = "classic"\n[blocks.new]\nid = 16\ntexture = "art.png"\n'


def noise(seed, size):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), np.uint8))


def test_a_rect_of_a_sheet_is_like_an_image_of_its_own(make_theme):
    text = (
        BLOCK + 'height = "high.png"\nnormal = "normal.png"\nshine = "high.png"\nframes = 2\nvariants = 3\n'
    )
    sheets = {name: noise(seed, (40, 30)) for seed, name in enumerate(("art", "high", "normal"))}

    def frames(theme):
        texture = theme.blocks[16].texture
        images = texture.image, texture.heights, texture.relief_map
        return texture.span, [frame.tobytes() for image in images for frame in texture.frames(image)]

    cut = frames(make_theme(text + "rect = [5, 7, 8, 12]", **sheets))
    assert cut == frames(make_theme(text, **{name: one.crop((5, 7, 13, 19)) for name, one in sheets.items()}))
    assert cut[0] == (1, 1)
    assert cut[1][3] == sheets["art"].convert("RGBA").crop((9, 11, 13, 15)).tobytes()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("rect = [4, 4, 8, 8]", "texture: the rect .* reaches outside .* 8x8"),
        ("rect = [0, 0, 8]", r"rect: must be a list, \[x, y, width, height\]"),
        ("rect = [0, 0, 0, 8]", "rect.width: must be a whole number from 1"),
        ("variants = 3", "texture: .*3 variants"),
        ("size = [2, 17]", "size.height: must be a whole number from 1 to 16"),
        ("size = [2, 2]\nsolid = true", "size: is only for a block that is not solid"),
        ("size = [1, 2]\nladder = true", "size: a platform or a ladder has one cell"),
        ("size = [2, 2]\nscale = 3", "scale: "),
        ("platform = true\nsolid = true", "platform: is only for"),
        ("solid = false\nopaque = true", "opaque: is only for a solid block"),
        ("data = 3", "data: must be a table"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(make_theme, lines, message):
    with pytest.raises(MineglError, match=f"theme.toml: blocks.new.{message}"):
        make_theme(BLOCK + lines, art="red")


def test_a_users_own_keys_come_back(make_theme):
    theme = make_theme(
        'extends = "classic"\nblocks.gold.data = { Value = 5, drops = ["a"] }\nwalls.gold.data.x = 1'
    )
    assert theme.blocks[Block.GOLD].data == {"Value": 5, "drops": ["a"]}
    assert (theme.walls[Wall.GOLD].data, theme.blocks[Block.STONE].data) == ({"x": 1}, {})
    assert len(set(theme.blocks.values())) == 6


def test_glass_is_solid_but_lit_like_air(make_theme):
    theme = make_theme(BLOCK + "opaque = false", art="red")

    def world(pane):
        blocks = np.full((30, 30), Block.STONE)
        blocks[:2], blocks[2:20, 15], blocks[20, 5:25] = 0, 0, 0
        blocks[1, 14:17] = blocks[6, 15] = blocks[20, 12] = pane
        return World.from_blocks(blocks, theme=theme)

    glass, air, rock = (world(pane).light(lights=[Light(9.5, 20.5)]) for pane in (16, 0, Block.STONE))
    assert np.array_equal(glass, air)
    assert not np.array_equal(glass, rock)
    assert theme.solid[16]
    assert world(16).wall(15, 1) == Wall.NONE


def test_glass_holds_a_liquid(make_theme):
    world = World.from_blocks(
        [[16, 0, 16], [16, 16, 16], [0, 0, 0]], theme=make_theme(BLOCK + "opaque = false", art=0)
    )
    world.pour(0, 0, 3, 2, "water")
    world.flow(0, 0, 3, 3)
    assert world.levels().sum() == world.levels()[0, 1] == 255


def test_a_large_prop_covers_the_air_round_its_anchor(make_theme):
    world = World.from_blocks(np.zeros((8, 8)), theme=make_theme(BLOCK + "size = [4, 3]", art="red"))
    world.set_block(3, 5, "new")
    world.set_block(5, 3, "stone")
    covered = {(x, y) for x in range(2, 6) for y in range(3, 6)} - {(5, 3)}
    for x, y in np.ndindex(8, 8):
        assert world.anchor(x, y) == ((3, 5) if (x, y) in covered else (x, y))
    world.set_block(*world.anchor(2, 3), "air")
    assert np.count_nonzero(world.drawn_cells(Rect(0, 0, 8, 8)).blocks) == 1


def test_a_theme_that_the_first_release_copied_still_loads(tmp_path):
    shutil.copytree(TEXTURES, tmp_path, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("theme_0.1.toml"), tmp_path / "theme.toml")
    for theme in (Theme.load(tmp_path), Theme.built_in("classic")):
        assert [wall.name for wall in theme.walls] == ["earth", "stone", "gold", "obsidian"]
        assert list(theme.blocks) == [1, 2, 3, 4, 5, 6]
        assert theme.solid[:7].tolist() == theme.opaque[:7].tolist() == [False, *[True] * 5, False]
        assert theme.blocks[Block.TORCH].texture.frame_count == 8
