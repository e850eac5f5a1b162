import hashlib

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from minegl import Block, World

seeds = st.integers(-(2**63), 2**63 - 1)
widths = st.integers(1, 400)


def heights(seed, width):
    return World.generate(seed, width, 8).overland.heights.astype(int)


@given(seeds, widths)
def test_the_front_row_is_the_top_layer_as_first_made(seed, width):
    world = World.generate(seed, width, 8)
    top = world.blocks()[0]
    world.fill(0, 0, width, 1, Block.AIR)
    assert np.array_equal(world.overland.cubes[0, 0], top)
    assert world.overland.heights.shape == (16, width) and not world.overland.heights[0].any()


@given(seeds, widths)
def test_it_stays_level_or_rises_to_the_back(seed, width):
    rows = heights(seed, width)
    assert (np.diff(rows, axis=0) >= 0).all() and rows[-1].any()


@given(seeds)
def test_each_row_walks_in_steps_of_one(seed):
    assert set(np.unique(np.diff(heights(seed, 2500)))) == {-1, 0, 1}


@pytest.mark.parametrize("slope", [1, 0, -1], ids=["up", "level", "down"])
@given(seed=seeds, width=st.integers(1000, 2500))
@example(seed=90417, width=1003)
def test_each_slope_is_likelier_kept_than_changed(slope, seed, width):
    steps = np.diff(heights(seed, width)[1:])
    met = (steps[:, :-1] == slope).sum(axis=1)
    kept = ((steps[:, :-1] == slope) & (steps[:, 1:] == slope)).sum(axis=1)
    assert kept.sum() > 0.6 * met.sum()
    assert met[2:].all(), "only the two rows behind the front one may have no hill"
    assert (kept > 0.55 * met)[met > 0].all()


@given(seeds)
def test_a_walker_can_step_or_jump_up_nearly_every_rise(seed):
    rises = np.diff(heights(seed, 2500), axis=0)
    assert (rises[rises > 0] <= 2).mean() > 0.85


@given(seeds)
def test_low_cubes_tend_to_be_stone_and_high_ones_earth(seed):
    cubes = World.generate(seed, 400, 8).overland.cubes[1:]
    low, high = cubes[:, :2], cubes[:, 3:]
    assert (low[low > 0] == Block.STONE).mean() > 0.7 and (high[high > 0] == Block.EARTH).mean() > 0.7


@given(seeds, widths)
def test_cubes_fill_up_to_the_heights(seed, width):
    overland = World.generate(seed, width, 8).overland
    levels = np.arange(overland.cubes.shape[1])[:, None]
    assert np.array_equal(overland.cubes != Block.AIR, levels <= overland.heights[:, None])
    assert np.array_equal(overland.columns(width // 2, width), overland.cubes[:, :, width // 2 :])


def test_a_part_of_a_wide_overland_equals_the_whole():
    part = World.generate(1, 65_536, 8).overland.columns(40_900, 41_000)
    assert np.array_equal(part, World.generate(1, 65_536, 8).overland.cubes[:, :, 40_900:41_000])


@pytest.mark.parametrize(
    ("seed", "pinned"),
    [
        (0, "89114877ecca67a5"),
        (-1, "854573f6f044cf60"),
        (2**31, "67e1b875f2cc7dc5"),
        (2**63 - 1, "d4fec24a83b6947a"),
        ("Grüße, mine", "f0191117ef57720a"),
    ],
)
def test_a_seed_gives_the_same_overland_on_every_machine(seed, pinned):
    cubes = World.generate(seed, 2100, 1).overland.cubes
    assert hashlib.sha256(cubes.tobytes()).hexdigest()[:16] == pinned
