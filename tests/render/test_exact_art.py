"""With the light off, art that nothing alters is shown pixel for pixel."""

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, MineglError, Sprite, World
from minegl.kit import Animation

UNLIT = ["walls", "blocks", "liquids"]
THEME = """
walls.brick = { id = 0, texture = "brick.png", scale = 2, square = true }
walls.plaster = { id = 1, texture = "plaster.png" }
blocks.crate = { id = 16, texture = "crate.png", square = true, bevel = 0 }
blocks.rock = { id = 17, texture = "rock.png" }
liquids.water = { texture = "water.png", surface = "waves.png", frames = 2, fps = 1, gap = 3, opacity = 1 }
"""


def noise(width, height):
    return np.random.default_rng(width * height).integers(0, 256, (height, width, 3), np.uint8)


def enlarged(pixels, times):
    return pixels.repeat(times, axis=0).repeat(times, axis=1)


@pytest.mark.parametrize("pixel_art", ["false", "true"])
def test_blocks_walls_and_liquids_of_mixed_sizes(screen, draw, make_theme, pixel_art):
    art = {"brick": noise(40, 20), "plaster": noise(5, 5), "crate": noise(10, 10), "rock": noise(5, 5)}
    art |= {"water": noise(20, 20), "waves": noise(43, 20)}
    images = {name: Image.fromarray(pixels) for name, pixels in art.items()}
    blocks, walls = np.zeros((2, 4, 8), int)
    blocks[1, 1], walls[:, 2:] = 16, 1
    theme = make_theme(f"pixel_art = {pixel_art}" + THEME, **images)
    world = World.from_blocks(blocks, walls=walls, theme=theme, ground=0)
    world.pour(5, 1, 3, 3, "water")
    screen.resize(320, 160)
    picture = draw(world, Camera(4, 2, 40), layers=UNLIT, time=1.5)

    wanted = np.tile(enlarged(art["plaster"], 8), (4, 8, 1))
    wanted[:, :80] = np.tile(enlarged(art["brick"], 2), (4, 1, 1))
    wanted[40:80, 40:80] = enlarged(art["crate"], 4)
    wanted[40:80, 200:] = np.tile(enlarged(art["waves"][:, 23:], 2), (1, 3, 1))
    wanted[80:, 200:] = np.tile(enlarged(art["water"], 2), (2, 3, 1))
    # A wall that is not square fades out at the map's edge, and this water slopes at its open side.
    assert np.array_equal(picture[:, :80], wanted[:, :80])
    assert np.array_equal(picture[20:140, :160], wanted[20:140, :160])
    assert np.abs(picture - wanted)[42:140, 240:300].max() <= 1


def test_a_sprite_shows_through_the_alpha_of_a_liquids_texture(screen, draw, make_theme):
    text = """walls.brick = { id = 0, texture = "black.png" }
    blocks.rock = { id = 16, texture = "black.png" }
    liquids.water = { texture = "water.png", opacity = 1 }"""
    theme = make_theme(text, black="#000", water=Image.new("RGBA", (4, 4), "#0000ff30"))
    world = World.from_blocks(np.zeros((8, 8)), walls=np.zeros((8, 8)), theme=theme, ground=0)
    world.pour(0, 1, 8, 7, "water")
    screen.resize(64, 64)
    fish = Sprite(Image.new("RGBA", (4, 4), "red"), 4, 4, 2, 2)
    red, _, blue = draw(world, Camera(4, 4, 8), sprites=[fish], ambient=4)[32, 32].tolist()
    assert red > 3 * blue > 0


def test_a_wall_with_its_own_sharpness_is_crisp_in_a_soft_theme(draw, make_theme):
    text = """sharpness = 0
    walls.brick = { id = 0, texture = "red.png" }
    walls.moss = { id = 1, texture = "green.png", sharpness = 1 }
    walls.damp = { id = 2, texture = "blue.png" }
    blocks.rock = { id = 16, texture = "red.png" }"""
    weights = np.zeros((12, 20, 3))
    weights[..., 0], weights[:, :10, 1], weights[:, 10:, 2] = 1, 1, 1
    theme = make_theme(text, red="#f00", green="#0f0", blue="#00f")
    world = World.from_blocks(np.zeros((12, 20)), walls=weights, theme=theme, ground=0)
    reds = draw(world, Camera(10, 6, 20), layers=UNLIT)[..., 0]
    mossy, damp = reds[:, :140], reds[:, 180:]
    assert np.mean((mossy < 40) | (mossy > 215)) > 0.7 and 0.2 < np.mean(mossy > 128) < 0.8
    assert np.abs(damp - 127.5).max() < 2


def test_sheets_and_strips_take_a_margin_and_a_gap(make_theme):
    sheet = noise(2 + 4 + 3 + 4 + 2, 2 + 4 + 3 + 4 + 2)
    text = (
        'extends = "classic"\n[blocks.a]\nid = 16\ntexture = "a.png"\nframes = 2\nvariants = 2\nmargin = 2\n'
    )
    texture = make_theme(text + "gap = 3", a=Image.fromarray(sheet)).blocks[16].texture
    wanted = [sheet[y : y + 4, x : x + 4] for y in (2, 9) for x in (2, 9)]
    assert np.array_equal([np.asarray(one)[..., :3] for one in texture.frames(texture.image)], wanted)
    assert np.array_equal(
        Animation.from_strip(Image.fromarray(sheet[:8]), margin=2, gap=3).frames, wanted[:2]
    )
    with pytest.raises(MineglError, match=r"blocks\.a\.texture: .* 2 frames .* a margin of 2 and a gap of 2"):
        make_theme(text + "gap = 2")
