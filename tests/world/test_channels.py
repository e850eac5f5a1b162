"""A game's own channels and `world.data`."""

import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minegl import MineglError, Rect, World, load, save
from minegl.world.packing import Packed
from minegl.world.sources import GridSource

EXTREMES = {
    "uint8": [0, 255],
    "uint16": [0, 65_535],
    "int32": [-(2**31), 2**31 - 1],
    "float32": [-0.5, 2.0**100],
}


@pytest.fixture
def world():
    return World.from_blocks(np.ones((100, 200)))


@pytest.mark.parametrize("dtype", EXTREMES)
def test_a_channel_is_read_listed_undone_and_saved(world, tmp_path, dtype):
    low, high = EXTREMES[dtype]
    world.add_channel("heat", dtype, default=7)
    before, since = world.cells(Rect(0, 0, 70, 70)), world.revision
    world.set_values("heat", 63, -1, [[1, 2], [low, high]])
    world.set_value("heat", 62, 0, 9)
    assert set(world.changes(since, "heat")) == {(63, 0, 2, 1), (62, 0, 1, 1)}
    assert world.changes(since, "blocks") == []
    world.set_block(199, 99, "gold")
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine")
    values = again.values("heat", 61, -1, 4, 2)
    assert values.dtype == dtype and values.tolist() == [[7] * 4, [7, 9, low, high]]
    assert (again.value("heat", 64, 0), again.value("heat", -1, 0)) == (high, 7)
    stores = {edit.area.x: "heat" in edit.cells().grids for edit in again.packed_edits()}
    assert stores == {0: True, 64: True, 192: False}
    again.set_cells(before)
    assert (again.values("heat") == 7).all()


def test_there_may_be_32_and_adding_one_again_changes_nothing(world, tmp_path):
    for number in range(32):
        world.add_channel(f"c{number}", np.uint16)
        world.set_value(f"c{number}", 1, 1, 1000 + number)
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine")
    assert again.another().own_channels == again.own_channels
    revision = again.revision
    again.add_channel("c3", "uint16")
    assert again.revision == revision
    assert [again.value(name, 1, 1) for name in again.own_channels] == list(range(1000, 1032))
    with pytest.raises(MineglError, match="can have 32"):
        again.add_channel("more")
    with pytest.raises(MineglError, match="'c3' is already uint16 with default=0"):
        again.add_channel("c3", "uint16", default=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.add_channel("blocks"), "built-in"),
        (lambda world: world.add_channel("a b"), "letters, digits"),
        (lambda world: world.add_channel("a", "float64"), "one of uint8"),
        (lambda world: world.add_channel("a", default=-1), "from 0 to 255"),
        (lambda world: world.value("sean", 0, 0), "did you mean 'seen'"),
        (lambda world: world.set_value("blocks", 0, 0, 99), "built-in"),
        (lambda world: world.set_value("seen", 0, 0, 256), "256 does not fit"),
        (lambda world: world.set_value("seen", 0, 0, 0.5), "whole numbers"),
        (lambda world: world.set_value("seen", 0, 0, "1"), "does not fit"),
        (lambda world: world.set_value("heat", 0, 0, np.nan), "finite"),
        (lambda world: world.set_values("seen", 3, 0, [[1, -1]]), "-1 at x=4, y=0"),
        (lambda world: world.set_values("heat", 0, 0, [[1, 1e300]]), "finite"),
        (lambda world: world.data.update({(0, 0): {1, 2}}), "fit for JSON"),
        (lambda world: world.data.update({(0, 0): "a" * 70_000}), "limited to 65,536"),
        (lambda world: world.data.update({(0, 0): json.loads("[" * 65 + "]" * 65)}), "64 levels"),
        (lambda world: world.data[0.5, 1], "whole x and y"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, call, message):
    world.add_channel("seen")
    world.add_channel("heat", "float32")
    revision = world.revision
    with pytest.raises(MineglError, match=message):
        call(world)
    assert world.revision == revision


@given(st.integers(0, 2**32), st.sampled_from(["set_block", "fill", "set_blocks"]))
def test_every_way_to_change_a_block_has_the_same_effects(seed, method):
    old, new = np.random.default_rng(seed).choice([0, 1, 2, 6], (2, 3, 5))
    world = World.from_blocks(old, liquids=np.ones_like(old))
    for name, with_block in ("damage", True), ("seen", False):
        world.add_channel(name, default=3, with_block=with_block)
        world.set_values(name, 0, 0, np.full_like(old, 9))
    world.data.update(dict.fromkeys(np.ndindex(5, 3), "chest"))
    if method == "set_blocks":
        world.set_blocks(0, 0, new)
    else:
        for (y, x), block in np.ndenumerate(new):
            getattr(world, method)(x, y, *[1, 1] * (method == "fill"), block)
    was_solid, is_solid = np.isin([old, new], [1, 2])
    assert np.array_equal(world.values("damage"), np.where(old == new, 9, 3))
    assert (world.values("seen") == 9).all()
    assert set(world.data) == {(x, y) for y, x in np.argwhere(old == new)}
    assert np.array_equal(world.levels() > 0, ~was_solid & ~is_solid)
    bare = world.cells(world.bounds).grid(world.channel("bare"))
    assert np.array_equal(bare, (old != new) & ~((old == 0) & (new == 6)))


def test_lava_that_hardens_resets_its_cell():
    world = World.from_blocks([[0, 0]], liquids=[[2, 1]])
    world.data[0, 0] = world.data[1, 0] = "mark"
    world.flow()
    assert world.data == {(1, 0): "mark"}


def test_data_is_a_mapping_that_is_undone_copied_and_saved(world, tmp_path):
    before = world.cells(world.bounds)
    expected = {(3, 4): {"items": ["rope"], "note": "a\nb \ud800 é"}, (150, 90): None, (3, 5): 0}
    world.data.update(expected)
    assert world.changes(0, "data")[0] == (3, 5, 1, 1)
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine")
    assert again.data == expected and len(again.data) == 3 and again.data.get((-1, 0)) is None
    assert again.data.pop((3, 5)) == 0 and (3, 5) not in again.data
    with pytest.raises(IndexError):
        again.data[200, 0] = 1

    world.add_channel("seen", default=5)
    world.set_value("seen", 0, 0, 6)
    other = World.from_blocks(np.zeros((100, 200)))
    other.set_cells(world.cells(world.bounds))
    assert other.data == expected and other.values("seen", 0, 0, 2, 1).tolist() == [[6, 5]]
    world.set_cells(before)
    assert not world.data and world.value("seen", 0, 0) == 5


def test_a_change_inside_a_value_is_an_edit(world):
    world.data[1, 1] = {"items": ["rope"]}
    before, items = world.cells(Rect(1, 1, 1, 1)), world.data[1, 1]["items"]
    world.data[1, 1].setdefault("keys", []).append({"door": 1})
    world.data[1, 1]["keys"][0]["door"] += 1
    items += ["torch"]
    with pytest.raises(MineglError, match="fit for JSON"):
        items.append(object())
    expected = {"items": ["rope", "torch"], "keys": [{"door": 2}]}
    assert json.loads(world.cells(Rect(1, 1, 1, 1)).grids["data"].item()) == world.data[1, 1] == expected

    for duplicate in copy.deepcopy(world.data[1, 1]), pickle.loads(pickle.dumps(world.data[1, 1])):
        duplicate["items"].clear()
    type(items)(items).clear()
    assert world.data[1, 1] == expected
    world.set_cells(before)
    items.clear()  # The cell has another value now, so this one is only the caller's.
    assert world.data[1, 1] == {"items": ["rope"]}


def test_a_world_and_its_cells_can_be_copied_and_pickled(world):
    world.add_channel("seen")
    world.set_value("seen", 0, 0, 3)
    world.data[1, 1] = [1]
    cells = pickle.loads(pickle.dumps(world.cells(world.bounds)))
    for twin in copy.deepcopy(world), pickle.loads(pickle.dumps(world)):
        assert twin.cells(twin.bounds) == cells
        twin.data[1, 1].append(2)
        twin.paint(0, 0, 2, "gold", 0.5)
        twin.set_cells(cells)
        assert twin.cells(twin.bounds) == world.cells(world.bounds)


def test_the_grid_that_a_world_begins_with_may_hold_any_channel(world, tmp_path):
    world.add_channel("seen")
    world.data.update({(1, 1): "gone", (199, 99): "stays"})
    source = GridSource(Packed(world.bounds, world.cells(world.bounds)))
    host, guest = (World(source, 200, 100, 0, world.theme, 0, channels=world.channels) for _ in range(2))
    del host.data[1, 1]
    save(host, tmp_path / "a.mine")
    guest.apply((host := load(tmp_path / "a.mine")).diff(0))
    assert host.data == guest.data == {(199, 99): "stays"}
