"""Work that was never saved, and each way of opening its file again. None of this needs a window."""

import subprocess
import sys
import time
from argparse import ArgumentParser
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from minegl import Block, MineglError, Wall, World, load, save
from minegl.cli import edit
from minegl.editor.explorer import BACKUP_TICKS
from minegl.editor.toolbox import Tool
from minegl.kit import Input
from tests.editor.test_editor import GOLD, earth, everything, stroke

pytestmark = pytest.mark.filterwarnings("ignore::minegl.MineglWarning")
A_SECOND = [Input()] * BACKUP_TICKS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4), "red").save("splat.png")


def editing(command):
    edit.configure(parser := ArgumentParser())
    return edit.editing(parser.parse_args(command.split()))


def leave_work(command):
    """Draw, and end without an answer about saving."""
    with editing(command) as editor:
        stroke(editor, Tool.PENCIL, GOLD, (1, 1))
        return everything(stroke(editor, Tool.OBJECTS, None, (2, 2)))


def recovered(command):
    with editing(command) as editor:
        editor.answer("Recover")
        assert editor.question is None and editor.has_unsaved_edits
        return editor.world


def test_work_is_untouched_until_the_answer_and_offered_until_it_is_given_up():
    save(earth(4, 4), "cave.mine")
    work = leave_work(command := "cave.mine --blendmap splat.png")
    for leave in (lambda editor: editor.answer("Quit"), lambda editor: editor.close(), lambda editor: None):
        with editing(command) as editor:
            leave(editor.replay(A_SECOND))
            assert not editor.question or "Recover" in editor.question.answers
    with editing("cave.mine") as editor:
        editor.answer("Recover")
        assert (everything(editor.world), editor.world.wall(0, 0)) == (work, Wall.STONE)
        editor.close()
        editor.answer("Don't save")
    leave_work("cave.mine")
    with editing("cave.mine") as editor:
        editor.answer("Delete them")
    with editing("cave.mine") as editor:
        assert editor.question is None


@pytest.mark.parametrize("name", ["cave.tmx", "cave.mine", "cave.csv"])
def test_recovered_work_never_goes_over_a_newer_file_unasked(name):
    save(earth(4, 4), name)
    work, newer = leave_work(name), load(name)
    newer.set_block(3, 3, "stone")
    save(newer, name)
    recovered(name)  # A second crash must not make the file count as unchanged.
    with editing(name) as editor:
        assert "has itself changed" in editor.question.text
        editor.answer("Recover")
        editor.save()
        assert "Another program" in editor.question.text
        editor.answer(next(iter(editor.question.answers)))
    assert (load(name).block(3, 3), everything(load(editor.document.path))) == (Block.STONE, work)


def test_recovered_work_goes_into_a_tiled_map_with_what_else_it_holds():
    save(earth(4, 4), path := Path("map.tmx"))
    path.write_text(path.read_text().replace("</map>", '<imagelayer id="9" name="mist"/></map>'))
    leave_work("map.tmx")
    with editing("map.tmx") as editor:
        editor.answer("Recover")
        editor.save()
    assert (editor.question, load(path).block(1, 1), len(load(path).objects)) == (None, Block.GOLD, 1)
    assert "mist" in path.read_text()


def test_work_on_one_layer_never_goes_into_another_unasked():
    save(earth(4, 4), "map.tmx")
    leave_work("map.tmx --map-layer blocks")
    recovered("map.tmx")  # A second crash must not make the options count as the same.
    with editing("map.tmx") as editor:
        editor.answer("Recover")
        editor.save()
        assert "another --legend, --map-layer" in editor.question.text
    with editing("map.tmx --map-layer blocks") as editor:
        editor.answer("Recover")
        editor.save()
    assert (editor.question, load("map.tmx").block(1, 1)) == (None, Block.GOLD)


def test_work_that_version_0_2_left_is_recovered(data_folder):
    save(earth(4, 4), "cave.mine")
    (data_folder / "recovery").mkdir(parents=True)
    key = sha256(bytes(Path("cave.mine").resolve())).hexdigest()[:12]
    save(earth(5, 5), data_folder / f"recovery/{key}.mine")
    assert [recovered("cave.mine").width for _ in range(2)] == [5, 5]


def test_work_that_was_undone_is_not_offered():
    save(earth(4, 4), "cave.mine")
    with editing("cave.mine") as editor:
        stroke(editor, Tool.PENCIL, GOLD, (1, 1))
        editor.replay(A_SECOND).undo()
    with editing("cave.mine") as editor:
        assert editor.question is None


def test_recovered_work_goes_into_a_csv_with_its_own_numbers():
    (path := Path("map.csv")).write_text("7,7,9\n7,7,9\n")
    with editing(command := "map.csv --legend 7=stone,9=gold") as editor:
        stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    with editing(command) as editor:
        editor.answer("Recover")
        editor.save()
        editor.answer("Save anyway")  # A CSV holds no walls.
    assert (editor.question, path.read_text().split()) == (None, ["7,7,9", "7,9,9"])


def test_a_world_that_was_never_saved_comes_back_with_its_own_theme():
    work = leave_work("cave.mine --generator depths --size 16x64")
    world = recovered("cave.mine")
    assert (everything(world), "clay" in world.theme.block_ids) == (work, True)


def test_work_that_cannot_be_recovered_as_the_file_was_opened_stays_for_another_try():
    Path("flat.py").write_text("def flat(seed, x, y, w, h): return [[1] * w] * h")
    work = leave_work(command := "cave.mine --generator flat.py:flat --size 8x8")
    with editing("cave.mine") as editor:
        editor.answer("Recover")
        assert "--generator FILE.py:flat" in editor.replay(A_SECOND).question.problem
    Path("cave.mine").write_text("damaged")
    with pytest.raises(MineglError, match="unsaved edits are kept in"), editing("cave.mine"):
        pass
    Path("cave.mine").unlink()
    assert everything(recovered(command)) == work


def test_saving_under_another_name_leaves_that_names_unsaved_work_alone():
    work = leave_work("cave.mine --size 8x8")
    save(earth(4, 4), "cave.csv")
    with editing("cave.csv") as editor:
        stroke(editor, Tool.OBJECTS, None, (2, 2))
        editor.save()
        editor.answer("Save as cave-2.mine")
        editor.replay(A_SECOND)
        with editing("cave.csv") as other:  # The first editor has let go of it.
            assert other.question is None
    assert everything(recovered("cave.mine")) == work


def test_the_command_that_started_a_world_opens_it_again():
    save(World.generate(7, 8, None), "cave.mine")
    with editing("cave.mine --seed 7 --size 8xinf") as editor:
        assert editor.world.seed == 7
    for option, cause in (("--seed 8", "has the seed 7"), ("--size 8x8", "is 8xinf")):
        with pytest.raises(MineglError, match=cause), editing(f"cave.mine {option}"):
            pass


def draw_until_killed(command, seed):
    """Each stroke adds one block of gold, and each save that has ended is reported with their number."""
    random = Random(seed)
    with editing(command) as editor:
        for strokes in count(1):
            stroke(editor, Tool.PENCIL, GOLD, divmod(strokes - 1, 64))
            editor.replay(A_SECOND)
            if random.random() < 0.2:
                editor.save()
                if editor.question:
                    editor.answer("Save anyway")
                print(strokes, flush=True)
            elif random.random() < 0.3:
                editor.document.recovery.keep(editor.world)
                print(-strokes, flush=True)


def strokes_in(world):
    return np.count_nonzero(world.blocks() == Block.GOLD)


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_at_any_moment_loses_nothing_however_the_file_is_opened_next(cli, data_folder, seed):
    random, name = Random(seed), ("cave.mine", "cave.tmx", "cave.npy")[seed % 3]
    save(earth(64, 64), name)
    command = f"{name} --blendmap splat.png"
    code = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}); import {__name__} as test"
    words = sys.executable, "-c", f"{code}; test.draw_until_killed({command!r}, {seed})"
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        reports = [child.stdout.readline() for _ in range(random.randint(1, 4))]
        time.sleep(random.uniform(0, 0.05))
        child.kill()
        reports = [int(line) for line in (*reports, *child.stdout)]
    saved, kept = max(0, *reports), max(map(abs, reports))

    def files():
        return {path: path.read_bytes() for path in (Path(name), *data_folder.glob("recovery/*.mine"))}

    left = files()
    assert strokes_in(load(name)) >= saved
    assert cli("info", name)[0] == cli("convert", name, "-o", "copy.mine")[0] == 0
    for again in (command, name) if len(left) > 1 else ():
        with editing(again) as editor:
            editor.replay(A_SECOND).close()
    assert files() == left
    with editing(name) as editor:
        if editor.question:
            editor.answer("Recover")
        assert strokes_in(editor.world) >= kept
        editor.save()
        if strokes_in(editor.world) < strokes_in(load(name)):  # It was killed between a save and tidying up.
            assert "Another program" in editor.question.text
