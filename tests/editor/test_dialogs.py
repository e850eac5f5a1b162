"""New, Open, Save As, Resize and Export, and what a file remembers, with no window."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from minegl import Block, Camera, MineglError, MineglWarning, Rect, Theme, Wall, World, load, read_state, save
from minegl.editor import dialogs
from minegl.editor.explorer import BACKUP_TICKS
from minegl.editor.toolbox import Tool
from minegl.kit import Input
from tests.editor.test_editor import GOLD, earth, everything, stroke
from tests.editor.test_recovery import editing

A_SECOND = [Input()] * BACKUP_TICKS


def fill_in(editor, **texts):
    """Type into a form's fields and press Enter. Returns the problem, if the form is still there."""
    question = editor.question
    for field in question.fields:
        if (label := field.label.split()[0]) in texts:
            field.text = texts.pop(label)
    assert not texts
    editor.answer(next(iter(question.answers)))
    return question.problem if editor.question is question else None


def write_theme(folder):
    Path(folder).mkdir(parents=True)
    Path(folder, "theme.toml").write_text('extends = "classic"\n[blocks.gold]\nhardness = 9\n')


@pytest.mark.parametrize(
    ("dialog", "texts", "cause"),
    [
        (dialogs.new, {"File": "there.mine"}, "already there"),
        (dialogs.new, {"Width": "wide"}, "Width must be a whole number"),
        (dialogs.new, {"Height": "0"}, "height must be from 1"),
        (dialogs.new, {"File": "nowhere/new"}, "no folder"),
        (dialogs.new, {"Theme": "nowhere"}, "nowhere"),
        (dialogs.open_file, {"File": " "}, "File is empty"),
        (dialogs.open_file, {"File": "missing.mine"}, "cannot read"),
        (dialogs.open_file, {"File": "there.mine"}, "damaged"),
        (dialogs.open_file, {"File": "x" * 300}, "x" * 20),
        (dialogs.save_as, {"File": "level.ldtk"}, "does not write"),
        (dialogs.resize, {"Width": "-4"}, "width must be from 1"),
        (dialogs.import_mask, {"Image": "there.mine"}, "cannot be read as an image"),
        (dialogs.choose_brush, {"Image": "there.mine"}, "cannot be read as an image"),
        (dialogs.export, {"Folder": "there.mine"}, "there.mine"),
    ],
)
def test_a_form_that_fails_says_why_and_keeps_the_unsaved_work(edit, tmp_path, dialog, texts, cause):
    Path("there.mine").write_text("not a save")
    editor = edit(earth(8, 8))
    work = everything(stroke(editor, Tool.PENCIL, GOLD, (1, 1)))
    editor.document.recovery.keep(editor.world)
    files = sorted(tmp_path.rglob("*"))
    dialog(editor)
    if "Don't save" in editor.question.answers:
        editor.answer("Don't save")
    assert cause in fill_in(editor, **texts)
    editor.answer("Cancel")
    assert everything(editor.world) == work and editor.has_unsaved_edits
    assert sorted(tmp_path.rglob("*")) == files and Path("there.mine").read_text() == "not a save"


def test_new_and_open_go_from_file_to_file_and_let_go_of_each(edit, tmp_path):
    editor = edit(earth(8, 8))
    first = everything(stroke(editor, Tool.PENCIL, GOLD, (1, 1)))
    dialogs.new(editor)
    editor.answer("Save")
    assert fill_in(editor, File="level", Width="30", Height="20") is None
    assert (editor.document.path.name, editor.world.bounds) == ("level.mine", (0, 0, 30, 20))
    assert not (editor.world.blocks().any() or editor.history.done or editor.has_unsaved_edits)
    for _ in range(2):  # The second time, it is the file that is open already.
        stroke(editor, Tool.PENCIL, GOLD, (2, 2))
        editor.document.recovery.keep(editor.world)
        dialogs.open_file(editor)
        editor.answer("Don't save")
        assert fill_in(editor, File=f'"{tmp_path / "map.mine"}"') is None
        assert everything(editor.world) == first and not list(tmp_path.glob("recovery/*.mine"))
    other = edit(earth(8, 8), "level.mine", beside=True)
    dialogs.open_file(other)
    assert "open in another editor" in fill_in(other, File="map.mine")


def test_save_as_asks_before_it_replaces_or_loses_anything(edit):
    save(earth(3, 3), "taken.mine")
    editor = edit(earth(8, 8))
    work = everything(stroke(editor, Tool.OBJECTS, None, (1, 1)))
    for name, risk in (("plain.csv", "would lose its objects"), ("taken", "already there")):
        dialogs.save_as(editor)
        assert fill_in(editor, File=name) is None and risk in editor.question.text
    assert load("taken.mine").width == 3 and not Path("plain.csv").exists()
    editor.answer("Save anyway")
    assert (everything(load("taken.mine")), editor.document.path.name) == (work, "taken.mine")
    assert not (editor.has_unsaved_edits or Path("map.mine").exists())


def test_save_as_leaves_another_files_unsaved_work_alone(edit):
    crashed = edit(earth(3, 3), "crashed.mine")
    crashed.document.recovery.keep(crashed.world)
    dialogs.save_as(editor := edit())
    fill_in(editor, File="crashed.mine")
    assert "unsaved work" in editor.question.text and not Path("crashed.mine").exists()
    assert "Recover" in edit(name="crashed.mine").question.answers


@pytest.mark.filterwarnings("ignore::minegl.MineglWarning")
@pytest.mark.parametrize("crashes", [False, True])
def test_a_resized_map_is_saved_over_its_file_only_after_a_question(tmp_path, monkeypatch, crashes):
    monkeypatch.chdir(tmp_path)
    Path("map.csv").write_text(text := "1,1\n1,2\n")
    if crashes:
        with editing("map.csv") as editor:
            editor.resize(Rect(0, 0, 3, 2))
    with editing("map.csv") as editor:
        editor.answer("Recover") if crashes else editor.resize(Rect(0, 0, 3, 2))
        editor.save()
        assert "resized" in editor.question.text and Path("map.csv").read_text() == text
        editor.answer("Save anyway")
    assert load("map.csv").blocks().tolist() == [[1, 1, 0], [1, 2, 0]]


def test_a_resized_game_keeps_its_state_and_a_selection_is_exported(edit):
    save(World.generate(1, 16, None), "map.mine", state={"gold": 3})
    dialogs.resize(editor := edit(load("map.mine")))
    assert fill_in(editor, Height="20") is None
    editor.save()
    assert (load("map.mine").height, read_state("map.mine")) == (20, {"gold": 3})
    editor.toolbox.selection.select(Rect(2, 3, 8, 4))
    dialogs.export(editor)
    assert fill_in(editor) is None and "Wrote" in editor.notice
    with pytest.warns(MineglWarning):
        assert (load("map-export").weights() == editor.world.weights(2, 3, 8, 4)).all()


def test_a_mask_is_laid_over_the_selection_as_one_step_and_detail_is_another(edit):
    mask, editor = Image.new("L", (16, 8)), edit(earth(12, 8))
    mask.paste(255, (5, 0, 6, 8))
    mask.save("line.png")
    editor.world.fill_walls(0, 0, 12, 8, "gold")
    editor.history.mark_saved()
    before = everything(editor.world)
    editor.perform(lambda: editor.set_blend_scale(4))
    assert editor.has_unsaved_edits
    editor.toolbox.selection.select(Rect(3, 2, 4, 2))
    dialogs.import_mask(editor)
    assert fill_in(editor, Image="line.png", Wall="obsidian") is None
    weights = editor.world.weights(scale=4)
    assert (weights[8:16, 17, Wall.OBSIDIAN] == 255).all() and (weights[..., Wall.GOLD] < 255).sum() == 8
    editor.perform(lambda: editor.set_blend_scale(1))
    assert "would lose the detail" in editor.notice
    editor.undo()
    assert (everything(editor.world), editor.world.blend_scale) == (before, 4)
    editor.undo()
    assert (editor.world.blend_scale, editor.has_unsaved_edits) == (1, False)


def test_a_save_remembers_its_theme_and_camera_even_in_a_project_that_has_moved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_theme("project/art")
    Path("project/levels").mkdir()
    with editing("project/levels/one.mine --theme project/art --generator empty --size 40x30") as editor:
        editor.camera = Camera(11.5, 7, 40)
        editor.save()
    shutil.move("project", "moved")
    with editing("moved/levels/one.mine") as editor:
        assert editor.replay(A_SECOND).camera == Camera(11.5, 7, 40)
        assert editor.world.theme.blocks[Block.GOLD].hardness == 9
    save(load("moved/levels/one.mine"), "copy.mine")
    assert load("copy.mine").theme.blocks[Block.GOLD].hardness == 9
    assert load("copy.mine", theme="classic").theme is Theme.built_in("classic")
    shutil.rmtree("moved")
    with pytest.warns(MineglWarning, match="moved/art/theme.toml"):
        assert load("copy.mine").theme.path == Theme.built_in().path


@pytest.mark.parametrize("view", [[], {"theme": 3, "camera": [0, 0, 9]}, {"theme": "", "camera": [0, 0, 0]}])
def test_a_save_with_a_wrong_view_is_damaged(tmp_path, view):
    save(earth(3, 3), tmp_path / "map.mine")
    with ZipFile(tmp_path / "map.mine", "a") as archive:
        archive.writestr("editor.json", json.dumps(view))
    with pytest.raises(MineglError, match="damaged"):
        load(tmp_path / "map.mine")
