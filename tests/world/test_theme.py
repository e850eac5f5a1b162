from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, Theme, World

SMALL = """
[walls.mud]
id = 0
texture = "mud.png"

[blocks.Ice]
id = 16
texture = "ice.png"
"""


def test_only_ids_and_textures_are_needed(make_theme):
    ice = make_theme(SMALL, mud="brown", ice=(10, 200, 250)).blocks[16]
    assert (ice.name, ice.solid, ice.wall, ice.colour) == ("ice", True, 0, (10, 200, 250))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hardnes = 1", r"blocks.Ice.hardnes: unknown key; did you mean 'hardness'"),
        ('wall = "mudd"', r"blocks.Ice.wall: .*did you mean 'mud'"),
        ('height = "ics.png"', r"blocks.Ice.height: .*did you mean 'ice.png'"),
        ('solid = "yes"', "blocks.Ice.solid: must be true or false"),
        ('glow = "#12"', "blocks.Ice.glow: '#12' is no colour"),
        ("scale = 0", "blocks.Ice.scale: must be a number from"),
        ("frames = 3", "blocks.Ice.texture: .*3 frames"),
        ("solid = false", "at least one solid block"),
        ('[blocks.snow]\nid = 16\ntexture = "ice.png"', "blocks.snow.id: 16 is taken by ice"),
        ('[blocks.snow]\nid = 9\ntexture = "ice.png"', "reserved"),
        ("[blocks.snow]\nid = 17", "blocks.snow.texture: is missing"),
        ('[walls.far]\nid = 16\ntexture = "ice.png"', "walls.far.id: .* 0 to 15"),
        ('[walls.far]\nid = 2\ntexture = "ice.png"', "no wall with id 1"),
        ('[walls."../up"]\nid = 1\ntexture = "ice.png"', "a name has only"),
        ("shine = 2", "blocks.Ice.shine: must be a number from 0 to 1"),
        ('emission = "x.png"', "blocks.Ice.emission: there is no file"),
        ("[[day]]\nhour = 1\n[[day]]\nhour = 25", r"day\[2\].hour: must be a number from 0 to 24"),
        ("[day]\nhour = 1", r"day: must be tables, each headed"),
        ("[skye]", "did you mean 'sky'"),
        ("id = ", "line 9"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(make_theme, line, message):
    with pytest.raises(MineglError, match=f"theme.toml: .*{message}") as caught:
        make_theme(f"{SMALL}{line}\n", mud="brown", ice="white")
    assert "\n" not in str(caught.value)


def test_a_half_written_image_is_named(make_theme, tmp_path):
    make_theme(SMALL, mud="brown", ice=Image.effect_noise((64, 64), 50))
    (tmp_path / "ice.png").write_bytes((tmp_path / "ice.png").read_bytes()[:900])
    with pytest.raises(MineglError, match=r"blocks.Ice.texture: .*ice.png"):
        Theme.load(tmp_path)


def test_a_file_from_windows_reads_the_same(make_theme):
    text = "\ufeff" + SMALL.replace("\n", "\r\n").replace('"ice.png"', "'.\\ice.png'")
    assert make_theme(text, mud="brown", ice="white").blocks[16].colour == (255, 255, 255)


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_images_of_any_mode(make_theme, mode):
    grey = (
        Image.new("I;16", (3, 5), 102 * 257) if mode == "I;16" else Image.new("L", (3, 5), 102).convert(mode)
    )
    assert make_theme(SMALL, mud="brown", ice=grey).blocks[16].colour == (102, 102, 102)


def test_a_theme_must_have_what_the_world_uses(make_theme):
    theme = make_theme(SMALL, mud="brown", ice="white")
    with pytest.raises(MineglError, match="earth, stone"):
        World.generate(1, theme=theme)
    world = World.from_blocks([[16]], theme=theme)
    with pytest.raises(MineglError, match="lacks ice: 16 at x=0, y=0"):
        world.theme = Theme.built_in()
    assert world.theme is theme


def test_further_walls_take_further_planes(make_theme):
    walls = "".join(f'[walls.w{i}]\nid = {i}\ntexture = "mud.png"\n' for i in range(1, 16))
    world = World.from_blocks(
        np.zeros((1, 16)), walls=[range(16)], theme=make_theme(SMALL + walls, mud=0, ice=0)
    )
    planes = np.hstack([world.blendmap(plane=plane)[0] for plane in range(5)])
    assert np.array_equal(planes, 255 * np.eye(16)[:, 1:])
    with pytest.raises(MineglError, match="plane"):
        world.blendmap(plane=5)


def test_a_folder_serves_as_a_theme(make_theme, tmp_path):
    make_theme(SMALL, mud="brown", ice="white")
    assert World.from_blocks([[16]], theme=str(tmp_path)).theme.block_id("ice") == 16


@pytest.mark.parametrize("orange", ["#ff8040", [255, 128, 64], np.array([255.0, 128, 64]), (255, 128, 64, 9)])
def test_replace_takes_any_colour(orange):
    theme = Theme.built_in()
    block, sky = replace(theme.blocks[1], glow=orange, colour=orange), replace(theme.sky, deep=orange)
    theme = replace(theme, daylight=orange, ambient=orange, sky=sky)
    assert {theme.daylight, *theme.ambient, theme.sky.deep, block.glow, block.colour} == {(255, 128, 64)}
    assert np.abs(World.generate(1, theme=theme).light(9, -5, 1, 1) - np.array([255, 128, 64])).max() <= 2
    with pytest.raises(MineglError, match="no colour"):
        replace(theme, ambient=["red", "rde"])


def test_keyframes_shape_the_day_round_the_themes_noon(make_theme):
    day = "[[day]]\nhour = 24\ndaylight = [0, 0, 100]\n[[day]]\nhour = 18\nstars = 0.5"
    theme, usual = make_theme(SMALL + day, mud="brown", ice="white"), make_theme(SMALL)
    assert [theme.at_hour(hour).daylight for hour in (0, 6, 12)] == [
        (0, 0, 100),
        (128, 128, 178),
        (255, 255, 255),
    ]
    assert theme.at_hour(18) == replace(usual.at_hour(18), stars=0.5)
