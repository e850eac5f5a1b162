import os
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from minegl import Block, MineglError, MineglWarning, SaveFile, World, load, read_state, save
from minegl.generators.registry import GENERATORS
from tests.files.saves import cells, rewrite

FIXTURE = Path(__file__).with_name("version1.mine")


def stripes(seed, x, y, width, height, block=2, below=0):
    ys, xs = np.mgrid[y : y + height, x : x + width]
    return np.where(((xs + ys + seed) % 3 == 0) & (ys >= below), block, 1)


@pytest.fixture
def saved(f_shape):
    world = World.from_blocks(f_shape)
    world.set_block(1, 1, Block.TORCH)
    save(world, "a.mine", state={"gold": 1})
    return world


def test_a_save_from_version_1_opens():
    world = load(FIXTURE)
    assert (world.seed, world.width, world.height) == ("première", 80, None)
    assert read_state(FIXTURE) == {"gold": 12, "at": [3.5, 5000]}
    assert world.blocks(10, 5000, 3, 2).tolist() == [[0, 6, 0], [0, 0, 0]]
    assert world.walls(10, 5000, 3, 2).tolist() == [[2, 2, 2], [2, 2, 255]]
    unedited = World.generate("première", 80, None, gold=2, borders=False)
    assert cells(world, 0, 0, 80, 200) == cells(unedited, 0, 0, 80, 200)


def test_any_edits_come_back():
    rectangles = st.tuples(st.integers(-5, 140), st.integers(-5, 140), st.integers(1, 70), st.integers(1, 70))

    @settings(max_examples=20, derandomize=True, deadline=None, database=None)
    @given(st.integers(-(2**63), 2**64 - 1) | st.text(), st.lists(st.tuples(rectangles, st.integers(0, 3))))
    def check(seed, edits):
        world = World.generate(seed, 131, 141, caves=2, ground=3)
        Path("a.mine").unlink(missing_ok=True)
        with SaveFile("a.mine") as file:
            for area, number in edits:
                (world.fill if area[0] % 2 else world.fill_walls)(*area, number)
                file.write_in_background(world)
            file.write_in_background(world, [seed])
        again = load("a.mine")
        assert (again.seed, again.ground, read_state("a.mine")) == (world.seed, 3, [seed])
        assert cells(again) == cells(world)
        assert np.array_equal(again.overland.cubes, world.overland.cubes)

    check()


def test_a_huge_read_has_the_edits_of_a_save_and_newer_ones():
    world = World.from_blocks(np.ones((1100, 1100)))
    world.set_block(1099, 1099, "gold")
    save(world, "a.mine")
    world = load("a.mine")
    world.set_block(0, 1, "gold")
    assert np.argwhere(world.blocks() == Block.GOLD).tolist() == [[1, 0], [1099, 1099]]


def test_an_imported_world_survives_two_rounds(saved):
    with SaveFile("a.mine") as file:
        world, state = file.read()
        world.set_wall(0, 0, "gold")
        file.write(world, state | {"depth": np.int64(4)})
    saved.set_wall(0, 0, "gold")
    assert cells(load("a.mine")) == cells(saved)
    assert np.array_equal(load("a.mine").overland.cubes, saved.overland.cubes)
    assert read_state("a.mine") == {"gold": 1, "depth": 4}


def test_size_follows_the_edits_not_the_world():
    world = World.generate(7, 65536, None)
    world.blocks(0, 0, 512, 512)
    world.set_block(60000, 900_000_000, Block.TORCH)
    save(world, "a.mine")
    assert Path("a.mine").stat().st_size < 3000
    assert load("a.mine").block(60000, 900_000_000) == Block.TORCH


def test_a_function_must_be_passed_again():
    world = World.generate(7, 300, None, generator=stripes)
    world.set_block(1, 1, Block.GOLD)
    save(world, "a.mine")
    renamed = lambda *arguments: stripes(*arguments)  # noqa: E731
    assert cells(load("a.mine", generator=renamed), 0, 0, 99, 99) == cells(world, 0, 0, 99, 99)
    for missing in (None, "mine"):
        with pytest.raises(MineglError, match=r"generator 'stripes'.*pass it again"):
            load("a.mine", generator=missing)


def test_other_saves_refuse_a_generator(saved):
    save(World.generate(1), "b.mine")
    assert load("b.mine", generator="mine").seed == 1
    for path, generator in (("a.mine", "mine"), ("a.mine", stripes), ("b.mine", stripes)):
        with pytest.raises(MineglError, match="leave the generator out"):
            load(path, generator=generator)


def test_blocks_and_walls_are_matched_by_name(make_theme):
    theme = make_theme({"earth": 1, "ice": 16, "unused": 17}, ["earth", "frost"])
    world = World.from_blocks([[1, 16]], walls=[[0, 1]], theme=theme)
    world.set_block(0, 0, "ice")
    save(world, "a.mine")
    renumbered = make_theme({"earth": 1, "lava": 16, "ice": 40}, ["frost", "earth"])
    assert cells(load("a.mine", theme=renumbered)) == ([[40, 40]], [[1, 0]])
    with pytest.raises(MineglError, match="no block 'ice', which"):
        load("a.mine", theme=make_theme({"earth": 1, "lava": 16}))
    with pytest.raises(MineglError, match="no wall 'frost'"):
        load("a.mine", theme=make_theme({"earth": 1, "ice": 16}))


def test_a_theme_must_have_what_the_generator_makes(make_theme):
    icy, theme = partial(stripes, block=16), make_theme({"earth": 1, "ice": 16})
    save(World.generate(1, generator=icy, theme=theme), "a.mine")
    for lacking in (None, make_theme({"earth": 1, "lava": 16})):
        with pytest.raises(MineglError, match="no block 'ice'"):
            load("a.mine", generator=icy, theme=lacking)
    save(World.generate(1), "b.mine")
    with pytest.raises(MineglError, match="no block 'stone'"):
        load("b.mine", theme=theme)


def test_no_damage_gives_another_world(saved):
    good, refused = Path("a.mine").read_bytes(), 0
    for at in range(len(good)):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :]):
            Path("a.mine").write_bytes(bad)
            try:
                assert (cells(load("a.mine")), read_state("a.mine")) == (cells(saved), {"gold": 1})
            except MineglError as error:
                assert "a.mine is damaged" in str(error)
                refused += 1
    assert refused > 1.5 * len(good)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-30]), "damaged"),
        (lambda path: rewrite(path, lambda header: header.update(edits=[[0, 0, 10**5, 10**5]])), "damaged"),
        (lambda path: rewrite(path, lambda header: header.update(version=4, edits=None)), "newer minegl"),
        (lambda path: rewrite(path, lambda header: header["generator"].update(version=99)), "newer minegl"),
        (lambda path: rewrite(path, lambda header: header["generator"].update(name="os")), "newer minegl"),
    ],
)
def test_a_damaged_or_newer_save_is_named_and_left_alone(spoil, message, contents):
    save(world := World.generate(1), "a.mine")
    spoil(Path("a.mine"))
    before = contents()
    for action in (load, partial(save, world)):
        with pytest.raises(MineglError, match=message):
            action("a.mine")
    assert contents() == before


def test_a_full_disk_leaves_the_old_save(saved, full_disk, contents):
    before = contents()
    with full_disk(100), pytest.raises(MineglError, match=r"cannot write a\.mine"):
        save(saved, "a.mine", state=2)
    assert contents() == before


def test_a_failed_rename_leaves_the_old_save(saved, monkeypatch, contents):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    before = contents()
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr("minegl.files.atomic.PATIENCE", 0.05)
    with pytest.raises(MineglError, match=r"cannot write a\.mine: Permission denied"):
        save(saved, "a.mine", state=2)
    assert contents() == before


@pytest.mark.parametrize("state", [{1, 2}, float("nan")])
def test_a_state_unfit_for_json_changes_nothing(saved, state, contents):
    before = contents()
    with pytest.raises(MineglError, match="JSON"):
        save(saved, "a.mine", state=state)
    assert contents() == before


GAME = """
import itertools, minegl
with minegl.SaveFile("a.mine") as file:
    world, _ = file.read()
    for turn in itertools.count():
        world.fill(0, 0, 5, 3, turn % 5)
        file.write(world, turn % 5)
        if not turn:
            print(flush=True)
"""


@pytest.mark.parametrize("delay", [0, 0.003, 0.011, 0.029])
def test_a_running_game_locks_its_save_and_a_kill_leaves_it_whole(saved, delay, contents):
    with subprocess.Popen([sys.executable, "-c", GAME], stdout=subprocess.PIPE) as game:
        try:
            game.stdout.readline()
            with pytest.raises(MineglError, match="locked"):
                save(saved, "a.mine")
            assert read_state("a.mine") in range(5)
            time.sleep(delay)
        finally:
            game.kill()
    assert (load("a.mine").blocks() == read_state("a.mine")).all()
    save(saved, "a.mine")
    assert list(contents()) == ["a.mine"]


@pytest.mark.parametrize("other", ["link.mine", "folder/../a.mine"])
def test_the_lock_holds_under_another_name_until_closed(saved, other, make_link):
    Path("folder").mkdir()
    if other == "link.mine":
        make_link(other, "a.mine")
    with SaveFile("a.mine") as file, pytest.raises(MineglError, match="locked"):
        SaveFile(other)
    with pytest.raises(MineglError, match="closed"):
        file.write(saved)
    save(saved, other, state=5)
    assert read_state("a.mine") == 5


def test_a_program_can_save_as_it_exits(python):
    python("-c", "import atexit, minegl as m; atexit.register(m.save, m.World.from_blocks([[3]]), 'a.mine')")
    assert load("a.mine").block(0, 0) == 3


def test_a_background_write_holds_the_moment_of_the_call(monkeypatch):
    threads, go, fsync = set(), threading.Event(), os.fsync

    def watched(*arguments):
        threads.add(threading.current_thread())
        return stripes(*arguments)

    monkeypatch.setattr(os, "fsync", lambda file: go.wait(10) and fsync(file))
    world, state = World.generate(0, generator=watched), {"gold": 1}
    with SaveFile("a.mine") as file:
        file.write_in_background(world)
        world.set_block(0, 0, Block.GOLD)
        file.write_in_background(world, state)
        world.set_block(0, 0, Block.AIR)
        state["gold"] = 2
        assert not Path("a.mine").exists()
        go.set()
    assert (load("a.mine", generator=stripes).block(0, 0), read_state("a.mine")) == (Block.GOLD, {"gold": 1})
    assert threads == {threading.current_thread()}


def test_a_background_failure_is_raised_later(saved, full_disk):
    with full_disk(100):
        file = SaveFile("a.mine")
        with pytest.raises(MineglError, match="cannot write"):
            for _ in range(2000):
                file.write_in_background(saved)
                time.sleep(0.005)
        with pytest.raises(MineglError, match="cannot write"):
            try:
                file.write_in_background(saved)
            finally:
                file.close()
    with SaveFile("a.mine") as file:
        assert file.read()[1] == {"gold": 1}


def test_a_save_keeps_the_version_of_its_generator(monkeypatch):
    save(first := World.generate(7, 40, 40), "first.mine")
    monkeypatch.setitem(GENERATORS, ("mine", 2), GENERATORS["shaft", 1])
    save(second := World.generate(7, 40, 40, generator="mine@2"), "second.mine")
    assert cells(load("first.mine")) == cells(World.generate(7, 40, 40)) == cells(first)
    assert cells(load("second.mine", generator="mine@2")) == cells(second) != cells(first)
    assert load("second.mine").another().source.version == 2
    monkeypatch.delitem(GENERATORS, ("mine", 2))
    with pytest.raises(MineglError, match="newer minegl"):
        load("second.mine")


def test_the_state_stays_unless_another_is_given(saved):
    save(load("a.mine"), "a.mine")
    with SaveFile("a.mine") as file:
        file.write(file.read()[0])
        file.write_in_background(saved)
    assert read_state("a.mine") == {"gold": 1}
    save(saved, "a.mine", state=None)
    assert read_state("a.mine") is None


def test_a_copy_has_the_state_that_was_loaded_until_another_is_given(saved):
    save(world := load("a.mine"), "b.mine")
    assert read_state("b.mine") == {"gold": 1}
    save(world, "b.mine", state="b")
    save(world, "b.mine")
    save(world, "a.mine")
    assert (read_state("a.mine"), read_state("b.mine")) == ({"gold": 1}, "b")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (World.generate(1), World.generate(9)),
        (World.generate(1), World.generate(1, generator="shaft")),
        (World.from_blocks([[1, 1]]), World.from_blocks([[2, 3]])),
    ],
)
def test_a_world_that_replaces_another_does_not_inherit_its_state(first, second):
    save(first, "a.mine", state=1)
    with pytest.warns(MineglWarning, match="another world, whose state is dropped"):
        save(second, "a.mine")
    assert read_state("a.mine") is None


@pytest.mark.parametrize("newer", [{"a": 2}, None])
def test_a_world_that_was_loaded_earlier_does_not_roll_the_state_back(newer):
    save(World.from_blocks([[1, 1]]), "a.mine", state={"a": 1})
    earlier = load("a.mine")
    save(load("a.mine"), "a.mine", state=newer)
    earlier.set_block(0, 0, "gold")
    save(earlier, "a.mine")
    assert read_state("a.mine") == newer


def test_a_loaded_state_that_gives_way_to_a_copys_own_is_told(saved):
    save(saved, "b.mine", state="b")
    with pytest.warns(MineglWarning, match=r"b\.mine keeps its own state, not that of a\.mine"):
        save(load("a.mine"), "b.mine")
    assert read_state("b.mine") == "b"


def test_a_state_that_was_waiting_to_be_written_stays(saved, monkeypatch):
    go, fsync = threading.Event(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: go.wait(10) and fsync(file))
    with SaveFile("a.mine") as file:
        file.write_in_background(saved, "being written")
        file.write_in_background(saved, "waiting")
        file.write_in_background(saved)
        go.set()
    assert read_state("a.mine") == "waiting"


def test_a_save_file_keeps_to_the_path_that_was_opened(saved, tmp_path):
    Path("other").mkdir()
    save(World.generate(9), "other/a.mine", state="other")
    with SaveFile("a.mine") as file:
        os.chdir("other")
        assert file.read()[1] == {"gold": 1}
        file.write(saved, "now")
        file.write_in_background(saved, "later")
    assert (read_state("a.mine"), read_state("../a.mine")) == ("other", "later")
    assert file.path.samefile(tmp_path / "a.mine")


def test_only_what_changed_is_compressed_again(monkeypatch):
    world = World.generate(0, 640, 640, generator=stripes)
    world.fill(0, 0, 640, 640, "gold")
    save(world, "a.mine")
    compressed, compress = [], zstandard.compress
    monkeypatch.setattr(zstandard, "compress", lambda data: compressed.append(data) or compress(data))
    world.set_block(0, 0, "air")
    save(world, "a.mine")
    assert len(compressed) == 1
    with SaveFile("a.mine") as file:
        world, _ = file.read(generator=stripes)
        world.set_block(100, 100, "air")
        file.write_in_background(world)
    assert len(compressed) == 2
    assert cells(load("a.mine", generator=stripes)) == cells(world)
