"""A new channel needs only an entry in `CHANNELS` to be stored, edited, recorded and saved."""

import numpy as np
import pytest

from minegl import Rect, World, load, save
from minegl.world.channels import CHANNELS, Channel

HEAT = Channel("heat", "heat", shape=(3,))


@pytest.fixture(autouse=True)
def with_another_channel():
    CHANNELS.append(HEAT)
    yield
    CHANNELS.remove(HEAT)


def test_it_is_stored_and_saved_only_where_it_is_written(tmp_path):
    world = World.from_blocks(np.ones((100, 200)))
    world.set_block(199, 99, "gold")
    heat = np.arange(1, 25).reshape(2, 4, 3)
    world._set_grid(HEAT, 62, 0, heat, int)
    assert world.changes(0, "heat") == [(62, 0, 4, 2)]
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine")
    expected = np.pad(heat, [(1, 1), (1, 1), (0, 0)])
    assert np.array_equal(again.cells(Rect(61, -1, 6, 4)).grids["heat"], expected)
    stores = {edit.area.x: "heat" in edit.cells().grids for edit in again.packed_edits()}
    assert stores == {0: True, 64: True, 192: False}


def test_a_generator_may_give_it(tmp_path):
    def warm(seed, x, y, width, height):
        return *[np.ones((height, width))] * 4, np.full((height, width, 3), x)

    save(World.generate(0, 100, 1, generator=warm), tmp_path / "a.mine")
    cells = load(tmp_path / "a.mine", generator=warm).cells(Rect(63, 0, 2, 1))
    assert cells.grids["heat"].tolist() == [[[0] * 3, [64] * 3]]
