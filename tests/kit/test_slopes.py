"""Boxes, actors and rays among slopes and half blocks, compared with plain geometry."""

import random
from itertools import product
from math import floor

import numpy as np
import pytest

from minegl import MineglError, World
from minegl.kit import Actor, Box, Stage, move_box, overlaps_rock, raycast
from tests.shaped import edges, is_inside, polygon, random_world, shaped


def depth_in_rock(world, box):
    """How far a box reaches into any polygon, by the separating axis theorem."""
    x, y, width, height = box
    corners = [(x + i * width / 2, y + j * height / 2) for i, j in product((-1, 1), repeat=2)]
    deepest = 0
    for cell in product(
        *(range(floor(low), floor(high) + 1) for low, high in zip(corners[0], corners[3], strict=True))
    ):
        if solid := polygon(world, *cell):
            overlaps = []
            for a, b in ((1, 0), (0, 1), (1, 1), (1, -1)):
                ours, theirs = ([a * u + b * v for u, v in points] for points in (corners, solid))
                overlaps.append(min(max(ours) - min(theirs), max(theirs) - min(ours)))
            deepest = max(deepest, min(overlaps))
    return deepest


@pytest.mark.parametrize("seed", range(30))
def test_no_move_ends_in_rock_and_only_rock_stops_one(seed):
    chance, world = random.Random(seed), random_world(seed, 14, 0.25)
    world.fill(6, 6, 3, 3, 0)
    box = Box(7.5, 7.5, *(chance.choice([0.01, 0.5, 1, chance.uniform(0.1, 2)]) for _ in range(2)))
    for _ in range(60):
        dx, dy = (
            chance.choice([0, 1e-5, 0.5, 1, chance.random(), 9]) * chance.choice([-1, 1]) for _ in range(2)
        )
        box, hit = move_box(world, box, dx, dy, step_height=chance.choice([0, 0, 0.5, 1]))
        assert depth_in_rock(world, box) < 5e-5
        if hit.y * dy > 0 and not hit.x and abs(dy) > 0.1 and world.bounds.holds((*hit.cell, 1, 1)):
            assert depth_in_rock(world, box._replace(y=box.y + hit.y / 100)) > 1e-6 or dx
        probe = Box(chance.uniform(1, 13), chance.uniform(1, 13), box.width, box.height)
        assert overlaps_rock(world, probe) == (depth_in_rock(world, probe) > 1e-5)


def hills(chance, step):
    """A world of slopes, flats and steps of this height, and the y of its ground at each column's sides."""
    ground, y = [], 20.0
    while len(ground) < 60:
        rise = chance.choice([-1, 0, 1]) if y % 1 == 0 and 3 < y < 37 else 0
        ground.append((y, y := y - rise))
        if not rise and step and chance.random() < 0.5:  # Flats on both sides keep two steps apart.
            ground += [(y, y)] * 2
            y += step if y < 20 else -step
            ground += [(y, y)] * 3
    signs = [
        "." * floor(min(left, right))
        + ("J" if left > right else "L" if left < right else "_" if left % 1 else "#")
        for left, right in ground
    ]
    return shaped(" ".join(map("".join, zip(*(one.ljust(40, "#") for one in signs), strict=True)))), ground


def highest_ground(ground, left, right):
    return min(
        np.interp(x - column, (0, 1), ground[column])
        for column in range(floor(left + 1e-6), floor(right - 1e-6) + 1)
        for x in (left, right)
    )


@pytest.mark.parametrize("seed", range(24))
def test_a_walker_keeps_exactly_to_the_ground_at_any_speed(seed):
    chance, step = random.Random(seed), [0, 0.5, 1][seed % 3]
    world, ground = hills(chance, step)
    width, height = chance.choice([0.3, 1, 1.7]), chance.choice([0.3, 1, 1.9])
    box, _ = move_box(world, Box(30.01, 0, width, height), 0, 99)
    for _ in range(40):
        stride = chance.choice([0, 0.003, 0.1, 0.5, 1, 7.7, 55]) * chance.choice([-1, 1])
        x = min(max(box.x + stride, 1), 59)
        box, hit = move_box(world, box, x - box.x, 0.008, step_height=step)
        feet = highest_ground(ground, x - width / 2, x + width / 2)
        assert (box.x, box.y + height / 2, hit.x, hit.y) == pytest.approx((x, feet, 0, 1))


def test_full_blocks_stop_a_box_alike_in_a_world_that_has_shapes():
    chance, blocks = random.Random(0), np.random.default_rng(0).random((16, 16)) < 0.2
    plain, other = World.from_blocks(blocks), World.from_blocks(blocks, shapes=np.zeros((16, 16)))
    assert other.has_shapes
    box = Box(8.5, -1, 0.7, 1.3)
    for _ in range(300):
        step, fenced = (chance.uniform(-4, 4), chance.uniform(-4, 4.5)), box.y < 15
        (moved, hit), (same, same_hit) = (move_box(one, box, *step, fenced=fenced) for one in (plain, other))
        assert (*same, same_hit) == (*map(pytest.approx, moved), hit)
        box = moved


@pytest.mark.parametrize(
    ("drawing", "step_height", "x"),
    [
        ("..... ..... .._.. #####", 0, 1.6),
        ("..... ..... .._.. #####", 0.5, 4.6),
        ("..... ..... ..#.. #####", 0.9, 1.6),
        ("..... .#... ..#.. #####", 1, 1.6),  # There is no room to rise.
        ("..... ..#.. .J#.. #####", 0, 1.6),
        ("..... ##### ..J.. #####", 0, 1.8),
        ("..... ..... ..7.. #####", 0, 1.8),
        ("..... ..... ..F.. #####", 0, 1.6),
    ],
)
def test_what_stops_a_walker(drawing, step_height, x):
    box, hit = move_box(shaped(drawing), Box(0.5, 2.6, 0.8, 0.8), 9, 0.01, step_height=step_height)
    assert (box.x, hit.x) == (pytest.approx(x), 1)


def test_a_slope_far_down_is_walked_as_one_near_the_top():
    world, top = World.generate(0, 64, None, generator="empty"), 900_000_000
    for x in range(1, 41):
        world.fill(x, top + 40 - x, 1, x + 1, "stone")
    world.fill(0, top + 40, 64, 1, "stone")
    world.smooth(0, top - 1, 64, 50)
    box = Box(1.5, top + 38.75, 0.6, 0.9)
    for stride in [0.0137] * 2000 + [-0.0137] * 2000:
        box, hit = move_box(world, box, stride, 0.008)
        assert hit[:2] == (0, 1) and box.y == pytest.approx(top + 40.25 - box.x, abs=1e-5, rel=0)


def test_a_slope_leads_up_through_a_platform_and_down_onto_it():
    world = shaped("..... ...J# ..J## .J### #####", theme="depths")
    world.fill(0, 2, 2, 1, "platform")
    box, _ = move_box(world, Box(0.3, 3.75, 0.5, 0.5), 4, 0.01)
    assert box[:2] == pytest.approx((4.3, 0.75))
    world.set_block(2, 2, "platform")
    assert move_box(world, box, -4, 0.01)[0][:2] == pytest.approx((0.3, 1.75))


def test_a_box_in_the_air_takes_no_step_and_a_wild_step_is_refused():
    world = shaped("... ... .#. ###")
    assert move_box(world, Box(0.5, 1.7, 0.8, 0.8), 1, 0.01, step_height=1)[1].x == 1
    with pytest.raises(MineglError, match="step's height"):
        move_box(world, Box(0.5, 1.7, 0.8, 0.8), 1, 0, step_height=float("nan"))


def test_a_box_that_starts_in_a_slope_is_lifted_onto_it():
    box, hit = move_box(shaped("... .J# ###"), Box(1.5, 1.2, 0.4, 0.4), 0, 0.01)
    assert (*box[:2], hit.y) == pytest.approx((1.5, 1.1, 1))


def test_a_very_long_step_skips_what_is_beside_the_map():
    box, hit = move_box(shaped(".J#"), Box(-1e9, 0.5, 1, 1), 2e9, 0, fenced=False)
    assert (box[:2], hit) == ((1e9, -0.5), (0, 1, (1, 0)))


def on_stage(drawing, x, y, **attributes):
    actor = Actor(x, y)
    for name, value in {"width": 0.5, "height": 0.5, **attributes}.items():
        setattr(actor, name, value)
    Stage(shaped(drawing)).add(actor)
    return actor


def test_an_actor_stands_still_on_a_slope_and_jumps_while_it_runs_up():
    actor = on_stage("...J ..J# .J## ####", 1.5, 0)
    for _ in range(60):
        actor.fly(gravity=30)
    assert (actor.x, actor.y, actor.vy) == pytest.approx((1.5, 2, 0)) and actor.blocked(0, 0.01)
    assert [actor.block_at(0, dy) > 0 for dy in (0.4, 0.6)] == [False, True]
    actor.vx, actor.vy = 20, -10
    actor.fly(gravity=30)
    assert actor.vy < -9 and not actor.blocked(0, 0.01)


def test_a_ball_bounces_off_a_slope_sideways():
    ball = on_stage("... ... .J# ###", 1.5, 0, vy=10)
    while not ball.fly(bounce=1):
        pass
    assert (ball.vx, ball.vy) == (-10, 0)


def test_liquid_on_a_half_block_wets_an_actor():
    actor = on_stage("_", 0.5, 0.25)
    actor.stage.world.pour(0, 0, 1, 1, "water", 191)
    assert actor.submerged() == pytest.approx(0.5, abs=0.01)
    assert [actor.liquid_at(0, dy) > 0 for dy in (-0.1, 0.1, 0.4)] == [False, True, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_ray_stops_at_the_first_edge_that_it_crosses(seed):
    chance, world = random.Random(seed), random_world(seed, 8, 0.3)
    sides = [side for cell in product(range(8), repeat=2) for side in edges(polygon(world, *cell))]
    for _ in range(100):
        x, y, dx, dy = (
            chance.uniform(-1, 9),
            chance.uniform(-1, 9),
            chance.uniform(-9, 9),
            chance.uniform(-9, 9),
        )
        crossings = [(0, 0, 0)] if is_inside(world, x, y) else []
        for (a, b), (c, d) in sides:
            cross = dx * (d - b) - dy * (c - a)
            share, along = (
                ((a - x) * (d - b) - (b - y) * (c - a)) / cross,
                ((a - x) * dy - (b - y) * dx) / cross,
            )
            if cross < 0 and 0 <= share <= 1 and 0 <= along <= 1:
                crossings.append((share, np.sign(b - d), np.sign(c - a)))
        hit = raycast(world, x, y, dx, dy)
        assert bool(hit) == bool(crossings)
        if hit:
            share, *inward = min(crossings)
            assert (*hit.point, hit.x, hit.y) == pytest.approx((x + dx * share, y + dy * share, *inward))
