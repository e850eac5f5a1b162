import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensimplex import OpenSimplex

from minegl import Block, MineglError, Wall, World, load
from minegl.generators import randomness
from minegl.generators.seeds import subseed

seeds = st.integers(-(2**63), 2**63 - 1) | st.text(max_size=8)


def fingerprint(seed):
    world = World.generate(seed, 100, None)
    grids = [read(0, y, 100, 200) for y in (0, 900_000_000) for read in (world.blocks, world.walls)]
    return hashlib.sha256(b"".join(grid.tobytes() for grid in grids)).hexdigest()[:16]


@pytest.mark.parametrize(
    ("seed", "pinned"),
    [
        (0, "c7486ea8f4226cf7"),
        (-1, "1dbfbc2ce112b3fd"),
        (2**31, "dbe3546573652cdb"),
        (2**63 - 1, "91e4a0891bc59895"),
        ("Grüße, mine", "50a284417ae61195"),
    ],
)
def test_a_seed_gives_the_same_world_for_ever(seed, pinned):
    """Saves hold only edits. If this fails, the generator needs a new version beside the old one."""
    assert fingerprint(seed) == pinned


@pytest.mark.parametrize(
    ("open_world", "pinned"),
    [
        (lambda: World.generate(7, 96, None, generator="shaft"), ["0ad0944b3b12f1e3", "8e0965aa710974c0"]),
        (
            lambda: load(Path(__file__).parents[1] / "files/version1.mine"),
            ["73da45771e4e6259", "ae0ed8fb9c17ccd7"],
        ),
    ],
    ids=["the shaft", "a save with settings"],
)
def test_other_worlds_are_fixed_too(open_world, pinned):
    world = open_world()
    grids = [
        world.blocks(0, y, 96, 600).tobytes() + world.walls(0, y, 96, 600).tobytes() for y in (0, 900_000_000)
    ]
    assert [hashlib.sha256(cells).hexdigest()[:16] for cells in grids] == pinned


def test_a_number_as_text_is_that_number():
    assert World.generate(" 7").seed == World.generate(np.int64(7)).seed == 7
    assert fingerprint("7") == fingerprint(7) != fingerprint("seven")


def test_a_random_seed_is_kept():
    world = World.generate()
    assert (world.width, world.height) == (128, 512)
    assert np.array_equal(world.blocks(), World.generate(world.seed).blocks())
    assert len({World.generate().seed for _ in range(5)}) > 1


@given(seeds, st.lists(st.tuples(st.integers(0, 149), st.integers(0, 199), st.integers(1, 70)), max_size=5))
def test_any_order_of_visits_gives_the_same_cells(seed, visits):
    whole, world = World.generate(seed, 150, 200).blocks(), World.generate(seed, 150, 200)
    for x, y, side in visits:
        part = whole[y : y + side, x : x + side]
        assert world.block(x, y) == whole[y, x]
        assert np.array_equal(world.blocks(x, y, part.shape[1], part.shape[0]), part)


def test_a_bulk_read_equals_small_ones():
    world = World.generate(3, 1500, 1500)
    world.set_block(701, 1403, Block.TORCH)
    assert np.array_equal(
        world.blocks(3, 5, 1490, 1490)[1300:1450, 650:750], world.blocks(653, 1305, 100, 150)
    )


@given(seeds, st.sampled_from([(64, 128), (128, 512), (300, 200)]))
def test_it_is_a_mine_worth_digging(seed, size):
    blocks = World.generate(seed, *size).blocks()
    inside, third = blocks[:-1, 1:-1], len(blocks) // 3
    assert set(np.unique(blocks)) == {0, 1, 2, 3, 4, 5}
    assert (blocks[0] != Block.AIR).all()
    assert (blocks[:, [0, -1]] == Block.OBSIDIAN).all() and (blocks[-1] == Block.OBSIDIAN).all()
    assert 0.09 < (inside == Block.AIR).mean() < 0.26
    assert 0.02 < (inside == Block.GOLD).mean() < 0.06
    assert (inside == Block.MYSTERY).mean() < 0.005
    assert (inside[:12] == Block.EARTH).mean() > 0.5
    assert (inside[-third:] == Block.STONE).mean() > (inside[:third] == Block.STONE).mean()
    assert not (inside[:30] == Block.OBSIDIAN).any()
    assert (inside[:, 1:] == inside[:, :-1]).mean() > 0.8, "bodies, not salt and pepper"


def test_gold_is_richer_with_depth():
    gold = World.generate(1, 1000, 400).blocks() == Block.GOLD
    assert gold[300:].mean() > 1.3 * gold[:40].mean()


@given(seeds, st.sampled_from([3, 4, 9, 30, 64]), st.sampled_from([0, 10**6]))
def test_obsidian_never_seals_the_way_down(seed, width, top):
    diggable = World.generate(seed, width, None).blocks(0, top, width, 300) != Block.OBSIDIAN
    todo = [(0, x) for x in np.flatnonzero(diggable[0])]
    reached = set(todo)
    while todo:
        y, x = todo.pop()
        for cell in ((y + 1, x), (y, x - 1), (y, x + 1)):
            if cell[0] < 300 and diggable[cell] and cell not in reached:
                reached.add(cell)
                todo.append(cell)
    assert max(reached)[0] == 299


def test_walls_match_blocks_and_caves_keep_their_rock():
    world, uncarved = World.generate(5), World.generate(5, caves=0)
    blocks, walls = world.blocks(), world.walls()
    for block, wall in (
        (1, Wall.EARTH),
        (2, Wall.STONE),
        (3, Wall.GOLD),
        (4, Wall.OBSIDIAN),
        (5, Wall.EARTH),
    ):
        assert (walls[blocks == block] == wall).all()
    caves = (blocks == Block.AIR) & (uncarved.blocks() != Block.MYSTERY)
    assert np.array_equal(walls[caves], uncarved.walls()[caves])


def test_settings():
    def share(block, **settings):
        return (World.generate(2, **settings).blocks() == block).mean()

    assert 0 == share(Block.GOLD, gold=0) < share(Block.GOLD) < share(Block.GOLD, gold=2)
    assert 0 == share(Block.AIR, caves=0) < share(Block.AIR) < share(Block.AIR, caves=2)
    assert (World.generate(2, borders=False).blocks()[:, 0] != Block.OBSIDIAN).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"width": 0}, "width"),
        ({"width": 65_537}, "65,536"),
        ({"height": 10**9 + 1}, "height"),
        ({"seed": 2**64}, "64 bits"),
        ({"gold": -1}, "gold"),
        ({"caves": float("nan")}, "caves"),
        ({"golds": 1}, "did you mean 'gold'"),
        ({"generator": "mien"}, "did you mean 'mine'"),
        ({"ground": 512}, "ground"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(MineglError, match=message):
        World.generate(**arguments)


def test_worlds_share_nothing_even_across_threads():
    worlds = [World.generate(1, 200, 200) for _ in range(4)]
    worlds[0].set_block(5, 0, Block.AIR)
    with ThreadPoolExecutor(4) as pool:
        edited, *others = pool.map(World.blocks, worlds)
    assert [np.argwhere(edited != other).tolist() for other in others] == [[[0, 5]]] * 3


def test_the_fields_are_opensimplex_to_the_bit():
    xs, ys = np.arange(40) / 7, np.arange(30) / 3
    simplex, (_, shift) = OpenSimplex(subseed(5, "veins")), randomness.simplex(5, "veins")
    assert np.array_equal(
        randomness.field(5, "veins", xs, ys), simplex.noise2array(xs + shift, ys + shift / 3)
    )


FORKING = """
import multiprocessing, minegl
def gold(seed):
    return int((minegl.World.generate(seed, 900, 900).blocks() == 3).sum())
first = gold(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map_async(gold, [0, 1]).get(60)[0] == first
"""


@pytest.mark.skipif("sys.platform != 'linux'")
def test_worlds_can_be_made_in_forked_processes(python):
    assert python("-c", FORKING).returncode == 0
