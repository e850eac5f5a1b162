import io
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from minegl import Block, MineglError, Rect, Wall, World
from minegl.world import regions

HILL = [[0, 0, 0, 0], [0, 2, 0, 0], [1, 0, 3, 5], [1, 4, 0, 1]]


def test_from_blocks_gives_default_walls_and_ground():
    world = World.from_blocks(HILL)
    assert world.walls().tolist() == [[255] * 4, [255, 1, 255, 255], [0, 0, 2, 0], [0, 3, 0, 0]]
    assert (world.ground, world.seed, world.width, world.height) == (2, 0, 4, 4)


def test_grids_are_copies_both_ways():
    grid = np.array(HILL, np.uint8)
    world = World.from_blocks(grid)
    grid[:] = 1
    world.blocks()[:] = 2
    assert world.blocks().tolist() == HILL


@pytest.mark.parametrize(
    ("blocks", "message"),
    [
        ([[1, 9]], "9 at x=1, y=0"),
        ([[1], [257]], "257 at x=0, y=1"),
        ([[-1]], "-1 at"),
        ([[1.5]], "1.5 at"),
        ([[np.nan]], "nan at"),
        ([[1, 2], [1]], "equal length"),
        ([1, 2], "grid"),
        ([[]], "width"),
        ([["a"]], "no block 'a'"),
        ([[None]], "whole numbers or names"),
    ],
)
def test_bad_grids(blocks, message):
    with pytest.raises(MineglError, match=message):
        World.from_blocks(blocks)


def test_outside_the_map():
    world = World.from_blocks([[2]])
    assert (world.block(-1, 0), world.wall(0, 1)) == (Block.AIR, Wall.NONE)
    assert world.blocks(-1, -1, 3, 2).tolist() == [[0, 0, 0], [0, 2, 0]]
    for x, y in ((-1, 0), (0, -1), (1, 0), (0, 1)):
        with pytest.raises(IndexError):
            world.set_block(x, y, Block.AIR)
    world.fill(-(10**12), -5, 10**13, 10**13, "Gold")
    assert world.blocks().tolist() == [[3]]


@given(
    st.lists(
        st.tuples(*[st.integers(-20, 150)] * 2, *[st.integers(0, 90)] * 2, st.integers(0, 6)), max_size=8
    )
)
def test_edits_match_a_plain_array_and_leave_the_walls(fills):
    world = World.generate(1, 131, 140)
    expected, walls = world.blocks(), world.walls()
    for x, y, width, height, block in fills:
        world.fill(x, y, width, height, block)
        expected[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = block
        world.set_block(width, height, block)
        expected[height, width] = block
    assert np.array_equal(world.blocks(), expected) and np.array_equal(world.walls(), walls)


def test_walls_can_be_set():
    world = World.from_blocks(np.ones((1, 4)))
    world.fill_walls(1, 0, 9, 9, "obsidian")
    world.set_wall(2, 0, None)
    assert world.walls().tolist() == [[0, 3, 255, 3]] and (world.blocks() == 1).all()
    with pytest.raises(ValueError, match="no wall"):
        world.set_wall(0, 0, 4)
    with pytest.raises(MineglError, match="did you mean 'stone'"):
        world.set_block(0, 0, "stoen")


def test_blendmap_and_chunks():
    world = World.generate(4, 13, 99)
    walls = world.walls()
    expected = np.dstack([walls == Wall.STONE, walls == Wall.GOLD, walls == Wall.OBSIDIAN]) * 255
    assert world.blendmap().dtype == np.uint8 and np.array_equal(world.blendmap(), expected)
    overhanging = world.chunk(1, 9).blend
    assert overhanging.shape == (8, 8, 3) and not overhanging[:, 5:].any()
    assert np.array_equal(overhanging[:, :5], expected[72:80, 8:])


def test_limits():
    world = World.generate(1, 65_536, None)
    assert world.block(9, 10**9 - 1) == Block.OBSIDIAN and world.block(9, 10**9) == Block.AIR
    for request in (
        world.blocks,
        lambda: world.blocks(0, 0, 65_536, 4097),
        lambda: world.fill(0, 0, 10**5, 10**5, 0),
    ):
        with pytest.raises(MineglError, match="region"):
            request()


def test_a_long_journey_keeps_only_edits(monkeypatch):
    monkeypatch.setattr(regions, "CACHED", 16)
    world = World.generate(1, 64, None)
    world.set_block(9, 9, Block.TORCH)
    tracemalloc.start()
    for y in range(0, 64 * 400, 64):
        world.blocks(0, y, 64, 64)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 400 * 8192 / 8
    assert world.block(9, 9) == Block.TORCH


def hills(seed, x, y, width, height):
    ys, xs = np.mgrid[y : y + height, x : x + width]
    return np.where((ys >= 70 + (xs + seed) % 9) & (ys % 100 != 90), Block.STONE, Block.AIR)


def test_a_callers_generator_has_hills_under_open_sky():
    world = World.generate(3, 150, None, generator=hills)
    assert 70 <= world.ground < 79
    assert world.wall(140, 190) == Wall.EARTH, "a cave, read before anything above it"
    whole = World.from_blocks(hills(3, 0, 0, 150, 200))
    assert np.array_equal(world.blocks(0, 0, 150, 200), whole.blocks())
    assert np.array_equal(world.walls(0, 0, 150, 200), whole.walls())


def test_a_callers_generator_may_give_walls():
    world = World.generate(0, 3, 2, generator=lambda seed, x, y, w, h: (np.zeros((h, w)), np.full((h, w), 2)))
    assert (world.walls() == Wall.GOLD).all()


def test_a_wrong_generator_is_refused_at_once():
    with pytest.raises(MineglError, match=r"\(height, width\)"):
        World.generate(0, 3, 2, generator=lambda seed, x, y, w, h: np.zeros((w, h)))


def test_a_notebook_shows_map_colours():
    picture = Image.open(io.BytesIO(World.from_blocks(HILL)._repr_png_()))
    assert picture.getpixel((24, 24)) == (*World.generate().theme.blocks[2].colour, 255)
    assert picture.getpixel((0, 0))[3] == 0
    assert Image.open(io.BytesIO(World.generate(1, 65_536, None)._repr_png_())).size == (512, 512)


def test_each_edit_gives_its_own_rectangle():
    world = World.from_blocks(np.ones((200, 200)))
    world.set_block(3, 4, "gold")
    after_first = world.revision
    world.fill_walls(-5, 60, 100, 10, "gold")
    world.fill(0, 100, 50, 50, "earth")  # changes nothing
    assert set(world.changes(0)) == {(3, 4, 1, 1), (0, 60, 95, 10)}
    assert world.changes(after_first) == world.changes(0, "walls") == [(0, 60, 95, 10)]
    assert world.changes(0, "blocks") == [(3, 4, 1, 1)]
    assert world.changes(world.revision) == []


def test_a_reader_that_has_fallen_behind_gets_whole_regions():
    world = World.from_blocks(np.ones((200, 200)))
    world.set_block(0, 0, "gold")
    since = world.revision
    world.set_block(199, 199, "gold")
    for turn in range(5000):
        world.set_block(70, 3, 2 + turn % 2)
    assert set(world.changes(since)) == {(192, 192, 8, 8), (64, 0, 64, 64)}


@given(*[st.integers(-80, 150)] * 2, *[st.integers(0, 150)] * 2, st.sampled_from([np.uint8, np.int64, float]))
def test_whole_arrays_are_placed_like_slices(x, y, width, height, dtype):
    world = World.generate(1, 131, 140)
    around, area = Rect(-80, -80, 380, 380), Rect(x, y, width, height)
    expected = world.cells(around)
    blocks, walls = (
        np.random.default_rng(width).integers(0, 4, (2, width, height)).astype(dtype).transpose(0, 2, 1)
    )
    world.set_blocks(x, y, blocks)
    world.set_walls(x, y, walls)
    inside = area & world.bounds
    if inside.area:
        expected.blocks[inside.within(around)] = blocks[inside.within(area)]
        expected.walls[inside.within(around)] = walls[inside.within(area)]
    blocks[:] = 5
    got = world.cells(around)
    assert np.array_equal(got.blocks, expected.blocks) and np.array_equal(got.walls, expected.walls)
    assert set(world.changes(0)) <= {inside}


@pytest.mark.parametrize(
    ("method", "grid", "message"),
    [
        ("set_blocks", [[2, 2], [2, 9]], "9 at x=2, y=1 is no block"),
        ("set_blocks", [[2, 258]], "258 at x=2, y=0"),
        ("set_blocks", [[2, 2], [2]], "equal length"),
        ("set_blocks", 2, "must be a grid"),
        ("set_blocks", np.ones((2, 2, 3)), r"not \(2, 2, 3\)"),
        ("set_blocks", np.broadcast_to(1, (10**6, 10**6)), "limit"),
        ("set_walls", [[255, 4]], "4 at x=2, y=0 is no wall"),
        ("set_blocks", [[1, None]], "whole numbers or names"),
        ("set_blocks", [["stone", "stnoe"]], "did you mean 'stone'"),
    ],
)
def test_a_bad_array_changes_nothing(method, grid, message):
    world = World.from_blocks(HILL)
    with pytest.raises(MineglError, match=message):
        getattr(world, method)(1, 0, grid)
    assert (world.revision, world.blocks().tolist()) == (0, HILL)


def test_a_misspelt_channel_or_generator_is_named():
    with pytest.raises(MineglError, match="did you mean 'walls'"):
        World.from_blocks(HILL).changes(0, "wall")
    with pytest.raises(MineglError, match="no generator 'mine@9'; did you mean 'mine'"):
        World.generate(generator="mine@9")


def test_from_blocks_takes_names_in_every_grid():
    world = World.from_blocks(
        [["air", "stone", 3]],
        walls=[[None, "gold", 1]],
        liquids=[["lava", 0, 0]],
        shapes=[["full", "bottom", 0]],
    )
    assert world.blocks().tolist() == [[0, 2, 3]] and world.walls().tolist() == [[255, 2, 1]]
    assert world.liquids().tolist() == [[2, 0, 0]] and world.shapes().tolist() == [[0, 1, 0]]


def test_grids_take_names_and_none_as_single_cells_do():
    world = World.from_blocks([[1, 1, 1]])
    world.set_blocks(0, 0, [["Stone", 3, "air"]])
    world.set_walls(0, 0, [[None, "gold", 0]])
    assert world.blocks().tolist() == [[2, 3, 0]]
    assert world.walls().tolist() == [[world.theme.wall_id(None), world.theme.wall_id("gold"), 0]]


def islands(seed, x, y, width, height):
    """Ground from row 50, with a cave in it, under two layers of islands over 60% of the columns."""
    ys, xs = np.mgrid[y : y + height, x : x + width]
    floating = ((xs % 20 < 12) & (ys >= 20) & (ys < 23 + xs % 3)) | ((xs % 20 > 7) & (ys == 35))
    return floating | ((ys >= 50 + (xs % 30 > 22)) & (ys != 60))


def test_the_ground_is_under_any_islands():
    assert World.generate(0, 100, None, generator=islands).ground == 50
    blocks = islands(0, 0, 0, 100, 80)
    assert World.from_blocks(blocks).ground == 50
    assert World.from_blocks(blocks[:30]).ground == 20, "with nothing under them, they are the ground"
    blocks[:60, 40:43] = 0
    assert World.from_blocks(blocks[40:]).ground == 10, "a shaft down to a cave makes no island"


def test_a_theme_that_deals_the_ids_out_anew_is_refused(make_theme):
    def theme(blocks="moss brick sand", walls="a b", liquids="acid oil"):
        tables = ("blocks", blocks, 16), ("walls", walls, 0), ("liquids", liquids, 3)
        text = ""
        for table, names, first in tables:
            for number, name in enumerate(names.split(), first):
                text += f"[{table}.{name}]\nid = {number}\n" + 'texture = "art.png"\n' * (table != "liquids")
        return make_theme(text, art="red")

    world = World.from_blocks([[16, 0]], walls=[[0, 0]], theme=theme())
    world.pour(1, 0, 1, 1, "oil")
    for other, name in (
        (theme("brick moss sand"), "moss"),
        (theme("brick sand ice"), "moss"),
        (theme(walls="b a"), "a"),
        (theme(liquids="oil acid"), "oil"),
    ):
        with pytest.raises(MineglError, match=f"'{name}' its id"):
            world.theme = other
    world.theme = theme("moss sand brick")  # Neither of these two is in use.
    world.theme = theme("lichen sand brick")
    assert world.theme.blocks[world.block(0, 0)].name == "lichen"


@pytest.mark.parametrize("number", [np.nan, np.inf])
def test_a_number_that_is_not_finite_is_named(number):
    world = World.generate(1, 16, 16, generator="depths")
    for call, *arguments in (
        (world.zone, number),
        (World.generate, number),
        (World.generate, 1, number),
        (world.block, number, 0),
        (world.fill, 0, 0, number, 1, "air"),
        (world.pour, 0, 0, 1, 1, "water", number),
        (world.cells, Rect(number, 0, 1, 1)),
        (world.changes, number),
        (world.diff, number),
        (lambda: world.blendmap(plane=number),),
    ):
        with pytest.raises(MineglError, match=f"not {number}"):
            call(*arguments)
