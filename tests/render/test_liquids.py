"""How liquids look, and what they cost."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Sprite, Theme, TiltedCamera, WalkCamera, World
from minegl.render.frame import DEFAULT_LAYERS

DRY = [layer for layer in DEFAULT_LAYERS if layer != "liquids"]
CAMERA = Camera(20, 50, 8)


@pytest.fixture
def cave(screen):
    """A hall from (5, 40) to (35, 60). The camera shows the cell (x, y) at pixel (8 x, 8 (y - 35))."""
    screen.resize(320, 240)
    bare = replace(Theme.built_in(), decor=())  # Some decor comes and goes with water.
    world = World.from_blocks(np.full((90, 40), Block.STONE), theme=bare)
    world.fill(5, 40, 30, 20, Block.AIR)
    return world


def test_water_is_drawn_up_to_its_level_and_is_darker_deep_down(cave, draw):
    dry = draw(cave, CAMERA)
    cave.pour(5, 50, 30, 10, "water")
    cave.pour(5, 49, 30, 1, "water", 128)
    wet = draw(cave, CAMERA)
    rows = np.flatnonzero((wet != dry)[:, 160].any(axis=1))
    assert rows[0] == pytest.approx(14.5 * 8, abs=1) and rows[-1] == pytest.approx(25 * 8, abs=2)
    assert (wet[125:195, 50:270, 2] > wet[125:195, 50:270, 0] + 15).all()
    assert wet[125:135, 50:270].mean() > 1.2 * wet[185:195, 50:270].mean()
    assert np.array_equal(draw(cave, CAMERA, layers=DRY), dry)
    assert np.array_equal(draw(cave, CAMERA), wet)


def test_a_swimmer_is_seen_through_water(cave, draw):
    cave.pour(5, 50, 30, 10, "water")
    swimmer = Sprite(Image.new("RGB", (2, 2), "red"), 20, 50, 2, 10)
    column = draw(cave, CAMERA, sprites=[swimmer])[:, 160]
    assert column[90:115, 2].max() == 0
    assert column[123:158, 2].min() > 20 and column[123:158, 0].min() > draw(cave, CAMERA)[140, 160, 0] + 20


def test_only_the_surface_of_a_lake_moves_or_is_drawn_again(cave, draw):
    cave.pour(5, 50, 30, 10, "lava")
    layers = ["walls", "blocks", "liquids", "light"]
    first, before = draw(cave, CAMERA, layers=layers), replace(draw.renderer.counters)
    rows = np.flatnonzero((draw(cave, CAMERA, time=1, layers=layers) != first)[110:].any(axis=(1, 2)))
    assert len(rows) and rows[-1] + 110 < 17 * 8
    after = draw.renderer.counters
    assert (after.uploaded_bytes, after.relit_pixels) == (before.uploaded_bytes, before.relit_pixels)
    assert sum(squares.size for squares in draw.renderer._passes.liquids._squares) == 2 * 31


@pytest.mark.parametrize("camera", [CAMERA, TiltedCamera(20, 50, 8), WalkCamera(28.5, 58.5, yaw=-90)])
def test_flowing_water_is_drawn_with_no_painting_meshing_or_lighting(cave, draw, monkeypatch, camera):
    cave.set_block(20, 45, Block.TORCH)
    cave.pour(5, 45, 12, 15, "water")
    first, before = draw(cave, camera), replace(draw.renderer.counters)
    monkeypatch.setattr("minegl.render.scene.light.with_lamps", None)
    for _ in range(30):
        assert cave.flow()
    assert (draw(cave, camera) != first).any(axis=2).mean() > 0.02
    after = draw.renderer.counters
    assert (after.shaded_pixels, after.meshed_cells) == (before.shaded_pixels, before.meshed_cells)


def test_lava_lights_its_cave(cave, draw):
    dark, unlit = draw(cave, CAMERA), cave.light(20, 54, 1, 1)
    cave.pour(5, 56, 30, 4, "lava")
    assert draw(cave, CAMERA)[148:156, 156:164, 0].mean() > 1.4 * dark[148:156, 156:164, 0].mean()
    assert cave.light(20, 54, 1, 1)[0, 0, 0] > 1.4 * unlit[0, 0, 0]
    cave.pour(5, 56, 30, 4, None)
    assert np.array_equal(draw(cave, CAMERA), dark)


@pytest.mark.parametrize("liquid", ["water", "lava"])
def test_the_inside_of_a_wide_fall_matches_its_edge(cave, draw, liquid):
    cave.pour(20, 42, 1, 12, liquid, 200)
    camera, layers = Camera(21, 48, 32), ["liquids"]
    cave.fill(21, 42, 1, 12, Block.STONE)  # A fall clings to rock, so up to here it is as wide.
    edge = draw(cave, camera, layers=layers)[:, 145:150]
    cave.fill(21, 42, 1, 12, Block.AIR)
    cave.pour(21, 42, 1, 12, liquid, 200)
    assert edge.mean() > 50 and np.abs(draw(cave, camera, layers=layers)[:, 145:150] - edge).max() <= 2


def test_a_walker_under_water_sees_blue(cave, draw):
    cave.pour(5, 40, 30, 20, "water")
    picture = draw(cave, WalkCamera(20.5, 55.5, yaw=90))
    assert (picture[..., 2] > picture[..., 0] + 20).all()


def test_liquid_shows_against_the_sky(screen, draw):
    screen.resize(320, 240)
    world = World.from_blocks(np.pad(np.zeros((60, 40)), [(0, 5), (0, 0)], constant_values=Block.STONE))
    draw(world, CAMERA)
    world.pour(10, 45, 20, 15, "lava")
    assert draw(world, CAMERA)[100:190, 90:230, 2].mean() < 80
