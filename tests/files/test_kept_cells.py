"""A user's generator is called once for a region, and what it gave is kept and saved."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from minegl import Block, MineglError, MineglWarning, Rect, Wall, World, load, save
from minegl.files.saves import archive
from minegl.world import regions
from tests.files.saves import FORMAT_2, cells, terraces

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")


def dice():
    """A generator that gives other cells at every call."""
    stream = np.random.default_rng(0)
    return lambda seed, x, y, width, height: stream.choice([0, 0, 0, 1, 2], (height, width))


def watched(asked):
    def generator(seed, x, y, width, height):
        asked.append(Rect(x, y, width, height))
        return terraces(seed, x, y, width, height)

    return generator


def test_each_region_is_asked_for_once_and_only_if_it_is_read(monkeypatch):
    monkeypatch.setattr(regions, "CACHED", 2)
    monkeypatch.setattr(regions, "BULK", 4)
    world = World.generate(3, 200, None, generator=watched(asked := []))
    for _ in range(2):
        assert np.array_equal(world.blocks(0, 0, 200, 250), terraces(3, 0, 0, 200, 250))
        world.walls(70, 100_000, 10, 10)
        world.skyline(0, 200)
        world.overland.columns(0, 200)
        world.theme = replace(world.theme, sharpness=0)
        save(world, "a.mine")
    assert sorted(asked) == sorted([*Rect(0, 0, 200, 256).tiles(64, 64), Rect(64, 99_968, 64, 64)])


def test_a_generator_that_draws_on_a_stream_from_its_seed_opens_as_it_was():
    def generator(seed, x, y, width, height):
        return np.random.default_rng(seed).integers(0, 3, (height, width))

    world = World.generate(3, 300, 300, generator=generator)
    seen = cells(world, 37, 90, 200, 100)
    save(world, "a.mine")
    assert cells(load("a.mine", generator=generator), 37, 90, 200, 100) == seen


def test_what_was_seen_stays_even_if_the_generator_is_not_pure():
    generator = dice()
    world = World.generate(3, 150, 150, generator=generator)
    world.fill(0, world.ground, 20, 1, "gold")
    seen, front = cells(world), world.overland.cubes[0, 0].tolist()
    for _ in range(2):
        save(world, "a.mine")
        with pytest.warns(MineglWarning, match="different generator"):
            world = load("a.mine", generator=generator)
        assert (cells(world), world.overland.cubes[0, 0].tolist()) == (seen, front)
        assert Block.GOLD not in front


def test_only_new_ground_comes_from_a_patched_generator():
    def patched(seed, x, y, width, height):
        return terraces(seed, x, y, width, height) if y < 5000 else np.full((height, width), Block.GOLD)

    world = World.generate(3, 1000, None, generator=terraces)
    seen = cells(world, 640, 6400, 64, 64)
    save(world, "a.mine")
    with pytest.warns(MineglWarning, match="other cells near x=640, y=6400; what has been seen stays"):
        world = load("a.mine", generator=patched)
    assert cells(world, 640, 6400, 64, 64) == seen
    assert (world.blocks(704, 6400, 64, 64) == Block.GOLD).all()


def test_kept_regions_do_not_count_as_edits(monkeypatch):
    monkeypatch.setattr(archive, "MAX_CELLS", 2 * 64 * 64)
    world = World.generate(3, 256, 256, generator=terraces)
    world.fill(0, 0, 128, 1, "gold")
    seen = cells(world)
    save(world, "a.mine")
    assert cells(load("a.mine", generator=terraces)) == seen
    world.set_block(200, 200, "gold")
    with pytest.raises(MineglError, match="too much is edited"):
        save(world, "a.mine")


def test_kept_regions_are_small_in_memory(monkeypatch):
    monkeypatch.setattr(regions, "CACHED", 4)
    world = World.generate(3, 64, None, generator=terraces)
    tracemalloc.start()
    for y in range(0, 64 * 200, 64):
        world.blocks(0, y, 64, 64)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 200 * 8192 / 8


def test_kept_cells_are_matched_to_a_theme_by_name(make_theme):
    def frozen(ice, frost):
        return lambda seed, x, y, width, height: (
            np.full((height, width), ice),
            np.full((height, width), frost),
        )

    theme = make_theme({"earth": 1, "ice": 16}, ["earth", "frost"])
    world = World.generate(0, 2, 1, generator=frozen(16, 1), theme=theme)
    save(world, "a.mine")
    renumbered = make_theme({"earth": 1, "lava": 16, "ice": 40}, ["frost", "earth"])
    assert cells(load("a.mine", generator=frozen(40, 0), theme=renumbered)) == ([[40, 40]], [[0, 0]])
    with pytest.warns(MineglWarning):
        assert cells(load("a.mine", generator=frozen(16, 1), theme=renumbered)) == ([[40, 40]], [[0, 0]])


def test_a_new_theme_must_have_the_blocks_of_every_kept_region(make_theme):
    def icy_below(seed, x, y, width, height):
        return np.full((height, width), 16 if y > 5000 else 1)

    world = World.generate(0, 9, None, generator=icy_below, theme=make_theme({"earth": 1, "ice": 16}))
    world.block(0, 6400)
    with pytest.raises(MineglError, match="lacks ice: 16 at x=0, y=6400"):
        world.theme = make_theme({"earth": 1})


def test_default_walls_follow_the_theme():
    world = World.generate(0, 9, 99, generator=terraces)
    assert world.wall(1, 10) == Wall.EARTH
    blocks = world.theme.blocks
    world.theme = replace(world.theme, blocks={**blocks, 1: replace(blocks[1], solid=False)})
    assert world.wall(1, 10) == Wall.NONE


@pytest.mark.parametrize("given", [None, 13])
def test_the_next_world_has_its_own_ground_unless_one_was_given(given):
    world = World.generate(3, 100, 100, generator=terraces, ground=given)
    save(world, "a.mine")
    for last in (world, load("a.mine", generator=terraces)):
        for another in (last.another() for _ in range(3)):
            assert (last.ground, another.ground) == (13, given or 10 + another.seed % 50)


def islands(seed, x, y, width, height):
    """Uneven ground with a cave, under two islands. One is hollow, and covers a whole region's columns."""
    ys, xs = np.mgrid[y : y + height, x : x + width]
    rock = (ys >= 90 + xs // 40) & ~((abs(ys - 120) < 4) & (xs > 20))
    rock |= (abs(xs - 225) < 60) & (abs(ys - 30) < 6) & ~((abs(xs - 192) < 5) & (ys == 30))
    rock |= (abs(xs - 64) < 9) & (abs(ys - 64) < 3)
    return rock * np.uint8(Block.STONE)


def test_a_generators_islands_float_in_open_sky_as_those_of_a_grid_do(tmp_path):
    world = World.generate(1, 500, 140, generator=islands)
    wanted = World.from_blocks(islands(1, 0, 0, 500, 140)).walls()
    assert world.wall(230, 70) == world.wall(64, 80) == 255 != world.wall(192, 30) == world.wall(200, 120)
    save(world, tmp_path / "islands.mine")
    assert np.array_equal(world.walls(), wanted)
    assert np.array_equal(load(tmp_path / "islands.mine", generator=islands).walls(), wanted)


def test_a_save_of_format_2_keeps_its_walls_under_islands(tmp_path):
    path = tmp_path / "islands.mine"
    for source in (FORMAT_2 / "islands.mine", path):
        world = load(source, generator=islands)
        under_rock = np.logical_or.accumulate(world.blocks() > 0)
        assert np.array_equal(world.walls() != 255, under_rock)
        save(world, path)
