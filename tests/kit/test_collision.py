import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minegl import Block, MineglError, World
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


def fall(world, box, dx=0.0):
    for _ in range(30):
        box, hit = move_box(world, box, dx, 0.1)
    return box, hit


@pytest.mark.parametrize("size", [0.01, 0.6, 1, 2.5])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_box_that_starts_in_a_thin_floor_stands_and_walks_on_it(size, share):
    world = drawn("......... " * 4 + "######### " + "......... " * 4)
    box, hit = fall(world, Box(2.5, 4 - size / 2 + share * min(size, 1), size, size), dx=0.1)
    assert (box[:2], hit[:2]) == (pytest.approx((5.5, 4 - size / 2)), (0, 1))


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)])
def test_a_box_that_starts_in_a_wall_or_a_ceiling_does_not_pass_through(dx, dy):
    world = drawn("....... .#####. .#...#. .#...#. .#...#. .#####. .......")
    box, hit = move_box(world, Box(3.5 + 1.02 * dx, 3.5 + 1.02 * dy, 1, 1), 0.9 * dx, 0.9 * dy)
    assert (box[:2], hit[:2]) == (pytest.approx((3.5 + dx, 3.5 + dy)), (dx, dy))


def test_a_box_that_has_grown_keeps_its_footing():
    on_a_ledge, _ = fall(drawn(".... .... .... ##.. ...."), Box(1.95, 2.5, 0.6, 2))
    assert on_a_ledge[:2] == pytest.approx((1.95, 2))
    too_tall_for_its_tunnel, hit = fall(drawn("#### .... #### ...."), Box(1.5, 1.5, 0.6, 1.5))
    assert (too_tall_for_its_tunnel.y, hit.cell) == (1.5, (1, 2))


def test_a_buried_box_stays_buried_and_meets_the_next_block():
    box, hit = move_box(drawn("... ### ###"), Box(1.5, 1.5, 0.8, 0.8), 0.5, 0)
    assert (box[:2], hit.cell) == (pytest.approx((1.6, 1.5)), (2, 1))


@pytest.mark.parametrize(
    ("start", "step", "fenced", "end"),
    [
        ((1.5, 0.5), (0, -1e9), True, (1.5, 0.5 - 1e9)),
        ((1.5, -1e9), (0, 2e9), True, (1.5, 0.5)),
        ((1.5, -1e9), (1e9, 0), True, (2.5, -1e9)),
        ((1.5, 0.5), (-1e9, 1e9), False, (1.5 - 1e9, 0.5 + 1e9)),
        ((1e9, 1.5), (-2e9, 0), False, (3.5, 1.5)),
        ((1.5, 1e9), (0, -2e9), False, (1.5, 2.5)),
    ],
)
def test_a_very_long_step_looks_only_at_the_map(start, step, fenced, end):
    world, looks = drawn("... ###"), iter(range(20))
    block = world.block
    world.block = lambda x, y: (next(looks), block(x, y))[1]
    assert move_box(world, Box(*start, 1, 1), *step, fenced=fenced)[0][:2] == end


def test_a_very_long_step_beside_an_endless_map_ends_at_once():
    world = World.generate(0, 8, None, generator="shaft")
    assert move_box(world, Box(-5, 0, 1, 1), 0, 1e9, fenced=False)[0].y == 1e9


@pytest.mark.parametrize("step", [float("nan"), float("-inf")])
def test_a_step_that_is_no_number_is_refused(step):
    with pytest.raises(MineglError, match="finite"):
        move_box(drawn("."), Box(0.5, 0.5, 1, 1), 0, step)
