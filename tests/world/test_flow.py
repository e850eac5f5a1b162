"""Liquids in the world: pouring, the flow, generators, themes and files."""

import hashlib
import subprocess
import sys

import numpy as np
import pytest

from minegl import Block, Liquid, MineglError, MineglWarning, Rect, World, load, save

ONE_BLOCK = 'walls.a = { id = 0, texture = "art.png" }\nblocks.rock = { id = 16, texture = "art.png" }\n'


def drawn(*rows, theme=None):
    """A world from a picture, in which # is stone, ~ water and * lava."""
    picture = np.array([list(row) for row in rows])
    world = World.from_blocks(np.where(picture == "#", Block.STONE, 0), theme=theme)
    for mark, liquid in (("~", "water"), ("*", "lava")):
        for y, x in np.argwhere(picture == mark):
            world.pour(x, y, 1, 1, liquid)
    return world


def settle(world, most=5000):
    """The steps until nothing moves."""
    for steps in range(most):
        if not world.flow():
            return steps
    pytest.fail("the flow never came to rest")


def depths(world):
    return world.levels().sum(axis=0) / 255


def cave(seed, liquid):
    chance = np.random.default_rng(seed)
    world = World.from_blocks(np.where(chance.random((40, 90)) < 0.3, Block.STONE, 0))
    for _ in range(6):
        world.pour(*chance.integers(0, [80, 20]), *chance.integers(1, 14, 2), liquid, chance.integers(1, 256))
    return world


def test_pouring_fills_only_open_cells_and_none_drains():
    world = drawn("..#", "#..")
    world.set_block(0, 0, "torch")
    world.pour(-5, -5, 50, 50, "Water", level=90)
    assert world.levels().tolist() == [[90, 90, 0], [0, 90, 90]]
    world.pour(1, 0, 1, 2, Liquid.LAVA)
    world.pour(2, 1, 1, 1, None)
    assert world.liquids(-1, 0, 4, 2).tolist() == [[0, 1, 2, 0], [0, 0, 2, 0]]
    assert (world.liquid(1, 1), world.level(1, 1), world.level(-1, 0)) == (2, 255, 0)
    for wrong, message in (("watre",), "water"), ((7,), "no liquid"), (("water", 256), "0 to 255"):
        with pytest.raises(MineglError, match=message):
            world.pour(0, 0, 1, 1, *wrong)


@pytest.mark.parametrize("seed", range(6))
def test_every_unit_is_kept_and_the_flow_ends_level(seed):
    world = cave(seed, "lava" if seed % 3 == 0 else "water")
    total = world.levels().sum()
    for _ in range(20000):
        if not world.flow():
            break
        assert world.levels().sum() == total
    levels, solid = world.levels().astype(int), world.blocks() > 0
    assert not world.flow() and not levels[solid].any()
    assert np.array_equal(levels > 0, world.liquids() > 0)
    assert ((levels[:-1] == 0) | (levels[1:] == 255) | solid[1:]).all()  # Nothing hangs in the air.
    assert np.abs(np.diff(levels))[~solid[:, 1:] & ~solid[:, :-1]].max() <= 255 // 8


def test_the_flow_is_the_same_everywhere():
    world = cave(1, "water")
    world.pour(30, 0, 20, 4, "lava")
    for _ in range(150):
        world.flow()
    cells = world.blocks().tobytes() + world.liquids().tobytes() + world.levels().tobytes()
    assert hashlib.sha256(cells).hexdigest()[:16] == "1b5f3ba764a485d8"


def test_a_u_bend_levels_out():
    world = drawn(*["~#####."] * 20, "~~~~~~~")
    assert settle(world) < 150
    assert abs(depths(world)[0] - 11) < 1 / 8 and abs(depths(world)[6] - 11) < 1 / 8


def test_a_wide_lake_levels_out_when_its_dam_is_dug():
    world = drawn(*["~" * 50 + "#" + "." * 249] * 12)
    assert not world.flow()
    world.fill(50, 0, 1, 12, "air")
    assert settle(world) < 600
    assert np.abs(depths(world) - 2).max() < 1 / 8


def test_nothing_crosses_the_edge_of_the_rectangle():
    world = drawn("~~~~", "....", "....")
    while world.flow(1, -9, 2, 11):
        pass
    assert world.levels().tolist() == [[255, 0, 0, 255], [0, 255, 255, 0], [0, 0, 0, 0]]


def test_liquid_at_rest_is_not_even_read_until_an_edit_beside_it(monkeypatch):
    world = drawn("~~#.", "~~#.", "####")
    assert not world.flow(0, 0, 4, 2) and not world.flow(0, 0, 2, 2)
    world.set_block(0, 2, "gold")
    with monkeypatch.context() as patch:
        patch.setattr(world._regions, "cells", None)
        assert not world.flow(0, 0, 4, 2) and not world.flow(0, 0, 2, 2)
    world.set_block(2, 1, "air")
    assert world.flow(0, 0, 4, 2)


def test_a_dry_world_loads_no_flow_and_makes_no_cells():
    code = """if True:
        import sys, numpy, minegl
        calls = []
        def rock(seed, x, y, width, height):
            calls.append(x)
            return numpy.ones((height, width))
        world = minegl.World.generate(0, 999, 999, ground=0, generator=rock)
        assert not world.flow() and len(calls) == 1 and "minegl.world.flow" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_solid_block_takes_the_place_of_liquid_and_a_torch_does_not():
    world = drawn("~~~~~~")
    before = world.cells(world.bounds)
    world.set_block(0, 0, "earth")
    world.set_block(1, 0, "torch")
    world.fill(2, 0, 1, 1, "gold")
    world.set_blocks(3, 0, [[Block.STONE, Block.AIR]])
    assert world.levels().tolist() == [[0, 255, 0, 0, 255, 255]]
    assert world.liquids().tolist() == [[0, 1, 0, 0, 1, 1]]
    world.set_cells(before)
    assert world.levels().min() == 255


def test_lava_is_slower_than_water():
    def steps_to_cross(mark):
        world, steps = drawn(*[mark * 4 + "." * 20] * 4), 0
        while not world.level(23, 3):
            steps += world.flow() or 1000
        return steps

    assert 3 * steps_to_cross("~") < steps_to_cross("*") < 1000


def test_lava_hardens_where_it_meets_water():
    world = drawn("**~~")
    assert world.flow()
    assert world.blocks().tolist() == [[0, Block.OBSIDIAN, 0, 0]]
    assert world.liquids().tolist() == [[2, 0, 1, 1]]
    assert world.changes(world.revision - 1, "blocks") == [(1, 0, 1, 1)]


def test_without_obsidian_they_lie_side_by_side(make_theme):
    world = World.from_blocks(np.zeros((3, 6)), theme=make_theme(ONE_BLOCK, art="red"))
    world.pour(0, 0, 2, 2, "lava")
    world.pour(4, 0, 2, 2, "water")
    settle(world)
    assert [world.levels()[world.liquids() == liquid].sum() for liquid in (1, 2)] == [1020, 1020]
    assert not world.blocks().any()


def test_a_save_in_mid_flow_goes_on_the_same(tmp_path):
    world = cave(2, "lava")
    for _ in range(7):
        world.flow()
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine")
    for _ in range(30):
        assert world.flow() and again.flow()
    assert again.cells(again.bounds) == world.cells(world.bounds)


@pytest.mark.parametrize("suffix", [".csv", ".npy", ".png"])
def test_a_map_says_that_it_holds_no_liquids(tmp_path, suffix):
    with pytest.warns(MineglWarning, match="holds no liquids.* 2 cells"):
        save(drawn("~~#"), tmp_path / f"a{suffix}")


def test_a_generator_gives_lakes_at_rest(tmp_path):
    def flooded(seed, x, y, width, height):
        rows, columns = np.mgrid[y : y + height, x : x + width]
        return (rows + columns % 7 > 20) * Block.STONE, None, (rows >= 10) * Liquid.WATER

    world = World.generate(0, 100, 30, generator=flooded)
    assert world.levels(0, 9, 1, 13).ravel().tolist() == [0, *[255] * 11, 0]
    assert not world.flow() and world.revision == 0
    save(world, tmp_path / "a.mine")
    again = load(tmp_path / "a.mine", generator=flooded)
    again.set_block(0, 21, "air")
    assert again.flow()


def test_a_theme_changes_and_adds_liquids(make_theme, tmp_path):
    text = '[liquids.lava]\nspeed = 9\n[liquids.acid]\nid = 3\nmeets = "lava"\nbecomes = "rock"'
    world = World.from_blocks([[0, 0]], theme=make_theme(ONE_BLOCK + text, art="red"))
    assert world.theme.liquids[Liquid.LAVA].speed == 9 and world.theme.liquids[Liquid.LAVA].molten
    world.pour(0, 0, 2, 1, "acid")
    save(world, tmp_path / "a.mine")
    world.pour(1, 0, 1, 1, "lava")
    assert world.flow() and world.blocks().tolist() == [[16, 0]]
    renumbered = make_theme(ONE_BLOCK + "liquids.acid.id = 9", art="red")
    assert load(tmp_path / "a.mine", theme=renumbered).cells(Rect(0, 0, 2, 1)).liquids.tolist() == [[9, 9]]
    with pytest.raises(MineglError, match="no liquid 'acid'"):
        load(tmp_path / "a.mine", theme=make_theme(ONE_BLOCK, art="red"))


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("acid.colour = 'green'", "acid.id"),
        ("acid.id = 2", "acid.id"),
        ("water.id = 5", "water.id"),
        ("water.speed = 0", "water.speed"),
        ("water.color = 'red'", "water.color"),
        ("water.meets = 'lava'", "water.becomes"),
        ("water.becomes = 'rock'", "water.meets"),
        ("lava.becomes = 'air'", "lava.becomes"),
    ],
)
def test_a_mistake_names_its_file_and_key(make_theme, line, key):
    with pytest.raises(MineglError, match=rf"theme.toml: liquids.{key}: "):
        make_theme(f"{ONE_BLOCK}liquids.{line}", art="red")


@pytest.mark.parametrize("whole_grid", [False, True])
def test_a_block_takes_the_place_of_the_first_liquid_that_a_generator_gives(whole_grid):
    def deep_lake(seed, x, y, width, height):
        air = np.zeros((height, width), int)
        return (air, air, air + 1) if y else (air, air)

    world = World.generate(1, 8, 128, generator=deep_lake, ground=0)
    if whole_grid:
        world.set_blocks(3, 100, [[2]])
    else:
        world.set_block(3, 100, "stone")
    assert world.levels(3, 100, 2, 1).tolist() == [[0, 255]]


@pytest.mark.parametrize("blocks", [1, 3])
@pytest.mark.parametrize("height", [0, 4, 20])
def test_lava_on_a_lake_gives_about_as_much_obsidian_as_there_was_lava(blocks, height):
    world = drawn(*["." * 20 + "*" + "." * 20] * blocks, *["." * 41] * height, *["~" * 41] * 4)
    settle(world)
    left = world.levels()[world.liquids() == Liquid.LAVA].sum() / 255
    obsidian = np.count_nonzero(world.blocks() == Block.OBSIDIAN)
    assert obsidian >= 1 and abs(obsidian + left - blocks) <= 1
    assert world.levels()[world.liquids() == Liquid.WATER].sum() == 41 * 4 * 255
