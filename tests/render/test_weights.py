"""Painted weights reach the screen, in every view."""

from dataclasses import replace

import numpy as np
import pytest

from minegl import Camera, TiltedCamera, WalkCamera, World

CAMERAS = [Camera(20, 20, 32), TiltedCamera(20, 20, 32), WalkCamera(20, 20, -1)]


@pytest.mark.parametrize("camera", CAMERAS, ids=["flat", "tilted", "walk"])
def test_a_weak_dab_shows_at_once_and_undo_removes_it(draw, flat_theme, camera):
    theme = replace(flat_theme(earth_wall="red", gold_wall="lime"), sharpness=0)
    world = World.from_blocks(np.zeros((40, 40)), walls=np.zeros((40, 40)), theme=theme)
    first, before = draw(world, camera, layers=["walls"]), world.cells(world.bounds)
    world.paint(20, 20, 15, "gold", 0.4)
    red, green, _ = draw(world, camera, layers=["walls"])[100, 160]
    assert not world.walls().any() and green / (red + green) == pytest.approx(0.4, abs=0.03)
    world.set_cells(before)
    assert np.array_equal(draw(world, camera, layers=["walls"]), first)


@pytest.mark.parametrize("layers", [["walls"], ["walls", "blocks", "light"], ["blendmap"]])
def test_a_painted_frame_equals_a_new_renderers(draw, layers):
    world, camera = World.generate(7, 128, 128), Camera(64, 64, 20)
    world.fill(58, 60, 9, 6, "air")
    draw(world, camera, layers=layers)
    world.paint(63, 63, 3, "obsidian", 0.8, 1)
    world.set_weights(60, 66, np.ones((2, 3, 4)))
    edited = draw(world, camera, layers=layers)
    draw(World.from_blocks([[0]]), camera)
    assert np.array_equal(edited, draw(world, camera, layers=layers))
