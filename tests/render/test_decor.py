"""How decor is drawn."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, TiltedCamera, WalkCamera, World

THEME = """
walls.back = { id = 0, texture = "blue.png" }
blocks.rock = { id = 16, texture = "red.png" }
blocks.ore = { id = 17, texture = "red.png" }
[decor.thing]
texture = "green.png"
density = 1
"""
UNLIT = ["walls", "blocks", "decor"]
FLAT = Camera(10.5, 8.5, 32)


@pytest.fixture
def cave(make_theme):
    """Red rock round a blue tunnel in rows 6 to 8, with green decor in column 10."""

    def make(keys=""):
        blocks = np.full((16, 20), 16)
        blocks[6:9] = 0
        theme = make_theme(THEME + "columns = [0, 0]\n" + keys, red="red", green="lime", blue="blue")
        return World.from_blocks(blocks, theme=theme)

    return make


def green(picture):
    return picture[..., 1] > np.maximum(picture[..., 0], picture[..., 2]) + 20


@pytest.mark.parametrize("camera", [FLAT, TiltedCamera(10.5, 8.5, 32), WalkCamera(6.5, 8.2, yaw=90)])
def test_it_shows_in_every_view_and_goes_with_its_support_or_its_layer(draw, cave, camera):
    world = cave()
    assert green(draw(world, camera, layers=UNLIT)).sum() > 200
    for layers in ["walls", "blocks"], ["walls", "decor"]:
        assert not green(draw(world, camera, layers=layers)).any()
    draw(world, camera, layers=UNLIT)
    world.fill(10, 9, 1, 7, "air")
    assert not green(draw(world, camera, layers=UNLIT)).any()


@pytest.mark.parametrize("camera", [FLAT, TiltedCamera(10.5, 8.5, 32), WalkCamera(6.5, 8.2, yaw=90)])
@pytest.mark.parametrize("dry", [True, False])
def test_dry_decor_is_left_out_while_it_is_flooded(draw, cave, camera, dry):
    world = cave("dry = true" if dry else "")
    for level, shows in (0, True), (255, not dry), (40, True):
        world.pour(0, 8, 20, 1, "water", level)
        assert green(draw(world, camera, layers=UNLIT)).any() == shows


def test_a_sprite_meets_the_rough_rim_and_hides_no_rock(draw, cave):
    world = cave()
    bare, picture = (draw(world, FLAT, layers=layers) for layers in (UNLIT[:2], UNLIT))
    assert (picture == bare)[bare[..., 2] == 0].all()
    for column in np.flatnonzero(green(picture).any(axis=0))[1:-1]:
        lowest = np.flatnonzero(green(picture)[:, column])[-1]
        assert picture[lowest + 2, column, 2] == 0  # No wall shows under it.


def test_what_is_buried_shows_only_on_its_own_block(draw, cave):
    world = cave('place = "buried"\nblocks = ["rock"]\ndepth = [11, 11]\nscale = 3')
    camera = Camera(10.5, 11.5, 20)
    before = green(draw(world, camera, layers=UNLIT))
    world.set_block(10, 11, "ore")
    after = green(draw(world, camera, layers=UNLIT))
    middle = len(after) // 2, after.shape[1] // 2
    assert before[middle] and not after[middle] and after.sum() > before.sum() / 2


def test_it_is_lit_and_only_emission_shows_in_the_dark(draw, cave):
    assert green(draw(cave(), FLAT)).any()
    assert not green(draw(cave(), FLAT, ambient=0, hour=0)).any()
    assert green(draw(cave("emission = 0.8"), FLAT, ambient=0, hour=0)).any()


def test_tall_decor_shows_against_the_sky_and_follows_the_hour(draw, make_theme):
    keys = "sky = true\ncolumns = [0, 0]\nscale = 4"
    theme = make_theme(THEME + keys, red="red", green="lime", blue="blue")
    world, camera = World.from_blocks(np.full((8, 20), 16), theme=theme), Camera(10, -2, 16)
    noon, night = (draw(world, camera, hour=hour) for hour in (12, 0))
    assert green(noon).sum() == pytest.approx(4 * 3.75 * 16**2, rel=0.06)
    assert night[green(noon)][:, 1].max() < 150


def test_still_decor_costs_a_still_frame_nothing(draw, cave):
    world, costs = cave("emission = 0.5"), []
    for layers in UNLIT[:2], UNLIT:
        draw(world, FLAT, layers=[*layers, "light"])
        before = replace(draw.renderer.counters)
        draw(world, FLAT, layers=[*layers, "light"], time=1)
        costs.append(
            {name: value - vars(before)[name] for name, value in vars(draw.renderer.counters).items()}
        )
    assert costs[0] == costs[1]


def test_a_drip_falls_from_the_ceiling_and_stops_at_the_floor(draw, cave):
    world, camera, heights = cave('style = "drip"\nscale = 0.25\nsink = 0'), Camera(10.5, 7.5, 16), []
    for time in np.arange(0.05, 6, 0.05):
        drop = green(draw(world, camera, layers=UNLIT, time=time))
        heights += (7.5 + (np.flatnonzero(drop.any(axis=1)) - len(drop) / 2) / 16).tolist()
    assert 5.8 < min(heights) < 6.1 and 8.4 < max(heights) <= 9


def test_a_large_image_is_reduced(draw, make_theme):
    theme = make_theme(THEME, red="red", green=Image.new("RGB", (3000, 100), "lime"), blue="blue")
    world = World.from_blocks(
        [[16], [0], [16]], theme=replace(theme, decor=(replace(theme.decor[0], sink=-0.5),))
    )
    assert green(draw(world, Camera(0.5, 1.5, 64), layers=UNLIT)).any()


@pytest.mark.parametrize("camera", [FLAT, TiltedCamera(10.5, 8.5, 32)])
def test_it_goes_under_lava_and_comes_back_but_stays_under_water(draw, cave, camera):
    world = cave()
    for liquid, shows in (None, True), ("lava", False), ("water", True), ("lava", False), (None, True):
        world.pour(10, 8, 1, 1, liquid)
        assert green(draw(world, camera, layers=UNLIT)).any() == shows


def test_pillars_stand_at_both_of_a_walkers_walls_and_leave_the_path_clear(draw, make_theme):
    keys = 'columns = [0, 0]\nplace = "pillar"\nscale = 0.5'
    theme = make_theme(THEME + keys, red="red", green=Image.new("RGB", (2, 14), "lime"), blue="blue")
    world = World.from_blocks(np.full((16, 20), 16), theme=theme)
    world.fill(0, 6, 20, 3, "air")
    world.decorate()
    left, path, right = np.split(
        green(draw(world, WalkCamera(7.5, 8.2, yaw=90), layers=UNLIT)), [120, 200], axis=1
    )
    assert left.any() and right.any() and not path.any()
