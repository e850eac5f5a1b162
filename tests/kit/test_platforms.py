"""Platforms, ladders and glass, as actors meet them."""

import pytest

from minegl import World
from minegl.kit import Actor, Box, Stage, move_box

THEME = """extends = "classic"
blocks.plank = { id = 16, texture = "art.png", platform = true }
blocks.ladder = { id = 17, texture = "art.png", ladder = true }
blocks.glass = { id = 18, texture = "art.png", opaque = false }
"""
MAP = "...... ...... ...H.. .==H.G ...H.G .==H.G ...H.G ######"


@pytest.fixture
def world(make_theme):
    ids = {".": 0, "#": 2, "=": 16, "H": 17, "G": 18}
    return World.from_blocks(
        [[ids[sign] for sign in row] for row in MAP.split()], theme=make_theme(THEME, art=0)
    )


def actor_at(world, x, y):
    actor = Actor(x, y)
    actor.width = actor.height = 0.8
    Stage(world).add(actor)
    return actor


def fall(actor):
    for _ in range(90):
        actor.fly(gravity=30)
    return actor.y + actor.height / 2


@pytest.mark.parametrize("step", [0.3, 500])
def test_a_platform_stops_only_a_fall_from_above(world, step):
    def after(x, y, dx, dy, **options):
        box = Box(x, y, 0.8, 0.8)
        for _ in range(20):
            box, hit = move_box(world, box, dx * step, dy * step, **options)
        return round(box.x, 6), round(box.y, 6), hit.cell

    assert after(1.5, 1, 0, 1) == (1.5, 2.6, (1, 3))
    assert after(1.5, 2.7, 0, 1) == (1.5, 4.6, (1, 5)), "its feet were under the first one's top"
    assert after(1.5, 1, 0, 1, drop=True) == (1.5, 6.6, (1, 7))
    assert after(1.5, 6.5, 0, -1)[1] < 1
    assert after(0.5, 3.5, 1, 0) == (4.6, 3.5, (5, 3)), "only the glass is in the way"


def test_an_actor_stands_on_a_platform_and_drops_through_just_that_one(world):
    actor = actor_at(world, 1.5, 0)
    assert not (actor.on_platform or actor.blocked(0, 0.01))
    assert fall(actor) == pytest.approx(3)
    assert actor.on_platform and actor.blocked(0, 0.01) and not actor.blocked(0, -0.01)
    actor.fly(gravity=30, drop=True)
    assert not actor.blocked(0, 0.01)
    assert fall(actor) == pytest.approx(5)
    actor.fly(gravity=30, drop=True)
    assert fall(actor) == pytest.approx(7)
    assert not actor.on_platform


def test_an_actor_climbs_a_ladder_stands_on_its_top_and_climbs_down(world):
    actor = actor_at(world, 3.5, 2.5)
    assert fall(actor) == pytest.approx(7), "the lower rungs stop no fall"
    for speed, feet in ((-7, 2), (7, 7)):
        assert actor.on_ladder
        for _ in range(90):
            actor.climb(speed)
        assert actor.y + 0.4 == pytest.approx(feet)
        assert fall(actor) == pytest.approx(feet)
    actor.x = 2.9
    actor.climb(-7)
    assert not actor.on_ladder
    assert actor.y == pytest.approx(6.6)


@pytest.mark.parametrize(("width", "offset"), [(0.8, 0.15), (0.8, -0.15), (0.8, 0.49), (1, -0.3), (1.2, 0)])
@pytest.mark.parametrize(("start", "speed", "end"), [(3.6, -5, -0.4), (-0.4, 5, 3.6)])
def test_a_climber_is_eased_into_a_hole_that_it_fits(world, width, offset, start, speed, end):
    rows = [[2, 17, 2], [0, 17, 0], [2, 17, 2], [0, 17, 0], [2, 2, 2]]
    actor = actor_at(World.from_blocks(rows, theme=world.theme), 1.5 + offset, start)
    actor.width = width
    for _ in range(60):
        actor.climb(speed)
        assert not actor.blocked()
    if width <= 1:
        assert actor.y == pytest.approx(end)
    else:
        assert (actor.x, actor.y) == pytest.approx((1.5, start), abs=0.21)
