"""Liquids on a stage."""

import numpy as np
import pytest

from minegl import Liquid, World
from minegl.kit import Actor, Stage


def test_a_stage_runs_the_flow_near_its_camera_unless_it_is_paused():
    world = World.from_blocks(np.zeros((9, 400)))
    for x in (20, 300):
        world.pour(x, 0, 1, 1, "water")
    stage = Stage(world, Actor(10, 4))
    stage.pause()
    stage.tick()
    assert world.level(20, 0) == 255
    stage.start()
    for _ in range(40):
        stage.tick()
    assert world.levels(0, 8, 80, 1).sum() == 255 and world.level(300, 0) == 255


def test_an_actor_knows_how_deep_it_is_and_in_what():
    world = World.from_blocks(np.zeros((9, 3)))
    actor = Stage(world).add(Actor(1.5, 5))
    actor.height = 2
    assert actor.submerged() == 0
    world.pour(0, 6, 3, 3, "lava")
    world.pour(0, 5, 3, 1, "water", 51)
    assert actor.submerged() == pytest.approx(0.1) and actor.submerged("lava") == 0
    assert [actor.liquid_at(0, dy) for dy in (0.7, 0.9, 1.1)] == [0, Liquid.WATER, Liquid.LAVA]
    actor.y = 7.3
    assert actor.submerged("lava") == 1 and actor.submerged(Liquid.WATER) == 0
