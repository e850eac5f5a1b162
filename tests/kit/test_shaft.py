from itertools import groupby

import numpy as np
import pytest

from minegl import Block, World, load, save


def shaft(seed, width=48):
    return World.generate(seed, width, None, generator="shaft")


@pytest.mark.parametrize("top", [0, 900_000_000])
@pytest.mark.parametrize(("width", "clear"), [(1, 1), (2, 1), (5, 2), (9, 3), (12, 3), (48, 3), (300, 3)])
def test_there_is_always_one_passage_and_room_to_pass(width, clear, top):
    for seed in range(6):
        air = shaft(seed, width).blocks(0, top, width, 800) == Block.AIR
        assert (np.diff(air, axis=1, prepend=False, append=False).sum(axis=1) == 2).all()
        assert (air[1:] & air[:-1]).sum(axis=1).min() >= clear


def test_the_sides_hold_a_direction_and_barriers_come_at_intervals():
    air = shaft(3).blocks(0, 0, 48, 4000) == Block.AIR
    barred = np.arange(4000) % 40 < 2
    barred[:2] = False
    assert air[barred].sum(axis=1).max() <= 8 <= air[~barred].sum(axis=1).min()
    left = air.argmax(axis=1)[~barred]
    steps = np.diff(left)
    runs = [len(list(run)) for _, run in groupby(np.sign(steps[steps != 0]))]
    assert np.ptp(left) > 20
    assert np.mean(runs) > 4  # a walk that forgot its direction would give 2
    assert not air[:, [0, -1]].any()


def test_any_part_reads_the_same_alone_and_after_saving(tmp_path):
    world = shaft("deep")
    whole = world.blocks(0, 999_999_000, 48, 1000)
    save(world, tmp_path / "shaft.mine")
    part = load(tmp_path / "shaft.mine").blocks(7, 999_999_301, 30, 411)
    assert (part == whole[301:712, 7:37]).all()
    assert (whole != shaft("other").blocks(0, 999_999_000, 48, 1000)).any()
