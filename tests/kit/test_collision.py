import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minegl import Block, World
from minegl.kit import Box, move_box, overlaps_rock
from tests.kit.maps import drawn


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_500_blocks_a_second_stops_at_a_one_block_wall(dx, dy):
    world = World.from_blocks(np.zeros((101, 101)))
    wall = 50 + 20 * dx, 50 + 20 * dy
    world.set_block(*wall, Block.STONE)
    box = Box(50.5, 50.5, 0.6, 0.6)
    for _ in range(10):
        box, hit = move_box(world, box, dx * 500 / 60, dy * 500 / 60)
    assert hit == (dx, dy, wall)
    assert box[:2] == pytest.approx((50.5 + 19.2 * dx, 50.5 + 19.2 * dy))


@pytest.mark.parametrize("floor", [3, 900_000_000])
def test_a_floor_has_no_joins_to_snag_on(floor):
    world = World.generate(0, 210, None, generator=lambda seed, x, y, w, h: np.ones((h, w)))
    world.fill(0, floor - 2, 210, 2, Block.AIR)
    box = Box(1.5, floor - 0.43, 0.6, 0.86)
    for _ in range(2000):
        box, hit = move_box(world, box, 0.1, 0.3)
        assert hit[:2] == (0, 1)
    assert box[:2] == pytest.approx((201.5, floor - 0.43), abs=1e-6, rel=0)


def test_a_box_as_wide_as_a_shaft_fits_it():
    box, _ = move_box(drawn("... #.# #.# ###"), Box(1.5, 0.5, 1, 1), 0, 9)
    assert box.y == 2.5


def test_the_fence_is_optional_and_torches_do_not_stop_a_box():
    world = drawn("... ...")
    world.set_block(2, 0, Block.TORCH)
    assert move_box(world, Box(0.5, 0.5, 1, 1), 9, 9)[0][:2] == (2.5, 1.5)
    box, hit = move_box(world, Box(0.5, 0.5, 1, 1), 9, 9, fenced=False)
    assert (box[:2], bool(hit)) == ((9.5, 9.5), False)


steps = st.floats(-12, 12) | st.sampled_from([0.0, 1.0, -0.5, 1e-5, -1e-5, 1e-9])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(0, 99),
    st.floats(0.05, 2.9),
    st.floats(0.05, 2.9),
    st.lists(st.tuples(steps, steps), max_size=25),
)
def test_no_moves_end_inside_rock(seed, width, height, moves):
    world = World.from_blocks(np.random.default_rng(seed).random((20, 20)) < 0.2)
    world.fill(9, 9, 3, 3, Block.AIR)
    box = Box(10.5, 10.5, width, height)
    for dx, dy in moves:
        box, _ = move_box(world, box, dx, dy)
        assert not overlaps_rock(world, box)
