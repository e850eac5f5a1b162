"""Saves of formats 1 and 2. The expected values are those that the release which wrote each one gave."""

import shutil
import zlib
from pathlib import Path

import pytest

from minegl import MapObject, MineglError, MineglWarning, Rect, load, read_state, save
from minegl.files import read_save
from minegl.game import Game, Progress
from tests.files.saves import FORMAT_1, FORMAT_2, terraces

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")


@pytest.mark.parametrize(
    ("kind", "facts", "checksum"),
    [
        ("mine", (7, 70, 100, 0), 3196764954),
        ("shaft", ("deep", 70, None, 4), 1541962709),
        ("grid", (5, 70, 90, 0), 2709275381),
        ("function", (3, 200, None, 13), 2786790442),
    ],
)
def test_each_kind_of_world_opens_whole_and_can_be_saved_again(kind, facts, checksum):
    shutil.copyfile(FORMAT_1 / f"{kind}.mine", "a.mine")
    for _ in range(2):
        world = load("a.mine", generator=terraces if kind == "function" else None)
        grids = world.blocks(0, 0, 200, 200), world.walls(0, 0, 200, 200)
        assert zlib.crc32(b"".join(grid.tobytes() for grid in grids)) == checksum
        assert (world.seed, world.width, world.height, world.ground) == facts
        assert read_state("a.mine") == {"kind": kind}
        save(world, "a.mine")
    assert Path("a.mine").read_bytes() != (FORMAT_1 / f"{kind}.mine").read_bytes()


@pytest.mark.parametrize(
    ("kind", "facts", "checksum"),
    [
        ("mine", (7, 70, 100, 0), 1621221361),
        ("depths", ("deep", 70, None, 12), 2208527035),
        ("grid", (5, 70, 90, 15), 2768948001),
        ("function", (3, 200, None, 13), 1415158995),
        ("game", (4, 96, 512, 12), 3305647669),
    ],
)
def test_format_2_opens_whole_with_its_decor_and_can_be_saved_again(kind, facts, checksum):
    shutil.copyfile(FORMAT_2 / f"{kind}.mine", "a.mine")
    for _ in range(2):
        world, state = read_save("a.mine", generator=terraces if kind == "function" else None)
        area = Rect(0, 0, 200, 200)
        reads = world.blocks, world.walls, world.weights, world.liquids, world.levels
        assert zlib.crc32(b"".join(read(*area).tobytes() for read in reads)) == checksum
        assert (world.seed, world.width, world.height, world.ground) == facts
        assert "bare" not in world.cells(area).grids
        if kind == "game":
            assert Game(world, Progress.from_state(state, "a.mine")).progress.gold == 83
        else:
            assert state == {"kind": kind}
            assert world.objects == [MapObject("Old chest", "chest", 44, 30, 1, 1, {"gold": 25})]
        save(world, "a.mine")


def test_a_game_in_progress_goes_on():
    world, state = read_save(FORMAT_1 / "game.mine")
    grids = world.blocks(0, 0, 200, 200), world.walls(0, 0, 200, 200)
    assert zlib.crc32(b"".join(grid.tobytes() for grid in grids)) == 2454433636
    game = Game(world, Progress.from_state(state, "game.mine"))
    assert (game.miner.cell, game.progress.gold, game.progress.target) == ((48, 19), 66, 1940)


def test_a_changed_generator_is_a_notice_and_the_edits_stay():
    def differs_far_down(seed, x, y, width, height):
        return terraces(seed, x, y, width, height) * (y < 10**6)

    with pytest.warns(MineglWarning, match=r"different generator.*y=999999936"):
        world = load(FORMAT_1 / "function.mine", generator=differs_far_down)
    assert world.blocks(60, 20, 9, 1).tolist() == [[6] * 9]


def test_a_generator_is_known_again_under_other_ids(make_theme):
    def renumbered(*arguments):
        return terraces(*arguments) * 16

    theme = make_theme({"earth": 16, "stone": 32, "torch": 6})
    assert load(FORMAT_1 / "function.mine", generator=renumbered, theme=theme).block(1, 301) == 32
    with pytest.raises(MineglError, match="no block 'gold'"):
        load(FORMAT_1 / "function.mine", generator=terraces, theme=theme)


def test_the_next_world_finds_its_own_ground():
    world = load(FORMAT_1 / "function.mine", generator=terraces)
    for another in (world.another() for _ in range(3)):
        assert another.ground == 10 + another.seed % 50
