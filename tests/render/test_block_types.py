"""Variants, glass and large props, as they are drawn."""

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, TiltedCamera, WalkCamera, World

THEME = """
walls.blue = { id = 0, texture = "blue.png" }
blocks.rock = { id = 16, texture = "blue.png" }
blocks.tile = { id = 17, texture = "quarters.png", rect = [0, 0, 8, 16], variants = 2 }
blocks.glass = { id = 18, texture = "red.png", tint = "#ffffff80", opaque = false }
blocks.tree = { id = 19, texture = "quarters.png", size = [4, 4] }
blocks.bush = { id = 20, texture = "lime.png", solid = false }
"""
UNLIT = {"layers": ["walls", "blocks"]}
QUARTERS = np.array([[(255, 0, 0), (255, 255, 0)], [(0, 255, 0), (255, 0, 255)]], np.uint8)


@pytest.fixture
def filled(make_theme):
    quarters = Image.fromarray(QUARTERS.repeat(8, 0).repeat(8, 1))
    theme = make_theme(THEME, blue="blue", red="red", lime="lime", quarters=quarters)
    return lambda block: World.from_blocks(np.full((40, 40), block), walls=np.zeros((40, 40)), theme=theme)


def middle(picture):
    return picture[len(picture) // 2, picture.shape[1] // 2]


def test_each_cell_has_one_variant_in_every_view(draw, filled):
    world, seen = filled(17), []
    for x in range(10, 26):
        world.fill(0, 20, 40, 1, "tile")
        cameras = Camera(x + 0.5, 20.5, 16), Camera(x + 0.5, 20.5, 6), TiltedCamera(x + 0.5, 20.5, 16)
        colours = [middle(draw(world, camera, **UNLIT)) for camera in cameras]
        world.set_block(x - 1, 20, "air")
        colours.append(middle(draw(world, WalkCamera(x - 0.5, 20.5, yaw=90), **UNLIT)))
        (variant,) = {int(colour.argmax()) for colour in colours}
        seen.append(variant)
    assert 4 <= sum(seen) <= 12


@pytest.mark.parametrize(
    "camera", [Camera(20.5, 20.5), TiltedCamera(20.5, 20.5), WalkCamera(18.5, 20.5, yaw=90)]
)
def test_glass_tints_what_is_behind_it(draw, filled, camera):
    world = filled(16)
    world.fill(17, 18, 6, 5, "air")
    world.fill(20, 19, 1, 3, "glass")
    red, green, blue = middle(draw(world, camera, **UNLIT))
    assert red > 60 and blue > 40 and green < 20


def test_a_walker_sees_a_prop_tinted_only_behind_glass(draw, filled):
    world = filled(0)
    world.set_block(20, 20, "glass")
    world.set_block(21, 20, "bush")
    red, green, _ = middle(draw(world, WalkCamera(18.5, 20.5, z=0.5, yaw=90), **UNLIT))
    assert red > 60 and 60 < green < 140
    red, green, _ = middle(draw(world, WalkCamera(23.5, 20.5, z=0.5, yaw=-90), **UNLIT))
    assert red < 10 and green > 200


@pytest.mark.parametrize(
    ("drawn", "turns"), [(np.s_[6:], False), (np.s_[:, 3:5], True)], ids=["rail", "post"]
)
def test_a_prop_turns_to_face_a_walker_unless_it_joins_its_neighbours(draw, make_theme, drawn, turns):
    pixels = np.zeros((8, 8, 4), np.uint8)
    pixels[drawn] = 0, 255, 0, 255
    text = """
    walls.blue = { id = 0, texture = "blue.png" }
    blocks.rock = { id = 17, texture = "blue.png" }
    blocks.prop = { id = 16, texture = "prop.png", solid = false }
    """
    theme = make_theme(text, blue="blue", prop=Image.fromarray(pixels))
    world = World.from_blocks(np.zeros((40, 40), int), walls=np.zeros((40, 40)), theme=theme)
    world.set_block(20, 20, "prop")
    from_the_side = draw(world, WalkCamera(20.5, 20.5, z=-1.5, yaw=0), **UNLIT)
    end_on = draw(world, WalkCamera(18.5, 20.5, z=0.5, yaw=90), **UNLIT)
    assert (from_the_side[..., 1] > 200).any()
    assert (end_on[..., 1] > 200).any() == turns


def test_rock_has_the_same_rim_beside_glass_as_beside_air(draw, filled):
    world, pictures = filled(16), []
    for block in ("rock", "air", "glass"):
        world.fill(20, 0, 20, 40, block)
        picture = draw(world, Camera(20, 20, 32), **UNLIT)
        pictures.append(picture[:, : picture.shape[1] // 2])
    assert np.array_equal(pictures[1], pictures[2])
    assert not np.array_equal(pictures[0], pictures[2])


@pytest.mark.parametrize("view", [Camera, TiltedCamera])
def test_a_large_prop_shows_each_part_though_its_anchor_is_out_of_view(screen, draw, filled, view):
    screen.resize(32, 32)
    world = filled(0)
    world.set_block(16, 32, "tree")
    for row, column in np.ndindex(2, 2):
        picture = draw(world, view(16 + 2 * column, 30 + 2 * row, 64), **UNLIT)
        assert np.abs(middle(picture) - QUARTERS[row, column]).max() < 24


def test_an_edit_repaints_only_its_own_surroundings_in_a_theme_with_large_props(draw):
    world = World.generate(7, generator="depths")
    draw(world, Camera(64, 160, 8))
    before = draw.renderer.counters.shaded_pixels
    world.set_block(64, 160, "air" if world.block(64, 160) else "stone")
    draw(world, Camera(64, 160, 8))
    assert 0 < draw.renderer.counters.shaded_pixels - before < (8 * 8) ** 2


def test_still_glass_and_large_props_cost_nothing_a_frame(draw, filled):
    def calls_and_pixels(world):
        draw(world, Camera(20, 20, 16))
        counters = draw.renderer.counters
        calls, pixels = counters.draw_calls, counters.shaded_pixels
        draw(world, Camera(20, 20, 16))
        return counters.draw_calls - calls, counters.shaded_pixels - pixels

    world = filled(18)
    world.fill(18, 18, 5, 5, "air")
    world.set_block(20, 22, "tree")
    assert calls_and_pixels(world) == calls_and_pixels(filled(16))
