"""`minegl edit` in a real window."""

import os
import subprocess
import sys

import numpy as np
import pytest

from minegl import Block, Camera, MapObject, Wall, World, load, save
from minegl.editor.palette import Swatch
from minegl.editor.toolbox import Tool
from minegl.kit.stage import FLOW_TICKS
from minegl.world.channels import BLOCKS
from tests.editor.test_editor import GOLD, STONE_WALL, WATER, stroke
from tests.kit.puppet import perform

CAMERA, SIZE = Camera(32, 1, 24), (1280, 720)
PRESS = 0.1  # Seconds for which a person's click holds the button down.
UNDO, REDO = (130, 20), (210, 20)
OBJECTS_TOOL, GOLD_SWATCH, NAME_FIELD = (213, 114), (160, 323), (1100, 86)
NEW_PROPERTY_FIELD, FIRST_ANSWER = (1100, 250), (535, 377)
SELECT_TOOL, BROWSE, FILE_FIELD = (48, 142), (868, 362), np.s_[355:370, 700:820]

pytest.importorskip("imgui_bundle")


@pytest.fixture
def path(tmp_path):
    save(World.from_blocks(np.ones((64, 64))), tmp_path / "map.mine")
    return tmp_path / "map.mine"


def drag(app, *cells, button=1, held=PRESS):
    """The movements go at once, as in the fastest of strokes."""
    first, *rest = (["mousemove", *map(int, CAMERA.to_screen((x + 0.5, y + 0.5), SIZE))] for x, y in cells)
    moves = (word for move in rest for word in move)
    app.xdo(*first, "mousedown", button, "sleep", held, *moves, "mouseup", button)


def click(app, pixel):
    """Click on a tool or a swatch, and wait until it is chosen."""
    app.xdo("mousemove", *pixel, "mousedown", 1, "sleep", PRESS, "mouseup", 1)
    app.until(lambda: is_lit(app, pixel))


def saved(app, path, keys="ctrl+s"):
    app.until(lambda: app.xdo("getwindowname", app.window).endswith("*\n"))
    app.xdo("key", keys)
    app.until(lambda: app.xdo("getwindowname", app.window) == f"minegl: {path.name}\n")
    return load(path)


def is_lit(app, pixel):
    """Whether the accent colour is near a pixel."""
    x, y = pixel
    return (
        np.abs(app.screen()[y - 8 : y + 24, x - 8 : x + 8] - np.array([237, 168, 61])).max(axis=2) < 3
    ).any()


def test_an_artist_draws_paints_places_undoes_and_saves(launch, path):
    app = launch("-m", "minegl", "edit", path).show()
    click(app, GOLD_SWATCH)
    drag(app, (20, 2), (50, 2), (50, 12))
    drag(app, (30, 2), (32, 2), button=3)
    drag(app, (20, 5), (40, 5), held=0)
    app.xdo("key", "ctrl+z", "key", "ctrl+z", "key", "ctrl+y", "key", "b")
    drag(app, (22, 8), (55, 8))
    world, expected = saved(app, path), np.ones((64, 64))
    expected[2, 20:51] = expected[2:13, 50] = Block.GOLD
    expected[2, 30:33] = Block.AIR
    assert (world.blocks() == expected).all()
    assert set(world.weights()[8, 22:56, Wall.STONE]) <= {178, 179}
    assert 0 < world.weights()[12, 40, Wall.STONE] < 178

    click(app, OBJECTS_TOOL)
    drag(app, (25, 3), (28, 4))
    drag(app, (26, 3), (36, 6))
    assert saved(app, path).objects == [MapObject(x=35, y=6, width=4, height=2)]
    app.xdo("key", "Delete")
    app.click_close_button()
    app.until(lambda: not is_lit(app, OBJECTS_TOOL))  # The question dims the panel.
    app.xdo("mousemove", *FIRST_ANSWER, "mousedown", 1, "sleep", PRESS, "mouseup", 1)
    assert (app.ended(), load(path).objects) == (0, [])
    assert (load(path).blocks() == expected).all()


def test_a_room_is_copied_flipped_and_saved_under_a_name_from_the_systems_dialog(
    launch, path, tmp_path, monkeypatch
):
    (zenity := tmp_path / "zenity").write_text(f"#!/bin/sh\necho {tmp_path}/browsed.mine\n")
    zenity.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    app = launch("-m", "minegl", "edit", path).show()
    drag(app, (20, 2), (23, 2), (23, 3), button=3)
    app.xdo("key", "v")
    drag(app, (20, 2), (23, 3))
    app.xdo("key", "ctrl+c", "ctrl+v", "shift+h")  # The copy's middle is at the pointer.
    drag(app, (23, 3), (33, 8))
    app.xdo("key", "ctrl+shift+s", "type", "typed")
    app.xdo("key", "Return")
    app.until(lambda: app.xdo("getwindowname", app.window) == "minegl: typed.mine\n")
    dug = np.argwhere(load(tmp_path / "typed.mine").blocks() == Block.AIR).tolist()
    assert dug[:5] == [[2, 20], [2, 21], [2, 22], [2, 23], [3, 23]]
    assert dug[5:] == [[8, 32], [8, 33], [8, 34], [8, 35], [9, 32]]
    assert load(path).blocks().all()

    app.xdo("key", "ctrl+shift+s", "mousemove", *BROWSE)
    app.until(lambda: not is_lit(app, SELECT_TOOL))
    before = app.screen()[FILE_FIELD].copy()
    app.xdo("click", 1)
    app.until(lambda: (app.screen()[FILE_FIELD] != before).any())
    app.xdo("key", "Return")
    app.until(lambda: (tmp_path / "browsed.mine").exists())


def test_the_keys_work_in_russian_and_french_layouts(launch, program, path):
    app = launch("-m", "minegl", "edit", path).show()
    # These are X11's codes for places on a US keyboard. French has its Z in the place of W.
    control, r, p, s, z, w, left_bracket, right_bracket = 37, 27, 33, 39, 52, 25, 34, 35

    def choose(layout):
        subprocess.run([program("setxkbmap"), "-display", app.display, layout], check=True)

    try:
        for layout, undo, y in (("ru", z, 2), ("fr", w, 9)):
            choose(layout)
            app.xdo("key", r)
            drag(app, (20, y), (23, y + 1), button=3)
            app.xdo("key", p, right_bracket, right_bracket, right_bracket, left_bracket)
            drag(app, (30, y), button=3)
            app.xdo("key", left_bracket, left_bracket)
            drag(app, (40, y), button=3)
            app.xdo("key", f"{control}+{undo}")
            blocks = saved(app, path, f"{control}+{s}").blocks()[y - 2 : y + 3]
            assert (blocks[2:4, 20:24] == Block.AIR).all() and blocks[2, 40] != Block.AIR
            assert np.count_nonzero(blocks[2, 25:35] == Block.AIR) == 3
    finally:
        choose("us")


def test_a_new_world_is_recovered_after_a_crash(launch, tmp_path, data_folder):
    words = "-m", "minegl", "edit", "new.mine", "--size", "64x64"
    app = launch(*words).show()
    drag(app, (30, 4), (40, 4), button=3)
    app.until(lambda: [kept for kept in data_folder.glob("recovery/*.mine") if not load(kept).block(40, 4)])
    app.process.kill()
    app.process.wait()
    seed = int(app.output.split()[1])
    app = launch(*words).show()
    app.xdo("key", "Return")
    world = saved(app, tmp_path / "new.mine")
    assert (world.seed, world.blocks(30, 4, 11, 1).any()) == (seed, False)
    app.click_close_button()
    assert (app.ended(), list(data_folder.glob("recovery/*.mine"))) == (0, [])


def compiled_kernels():
    from numba.extending import is_jitted

    modules = [module for name, module in sys.modules.items() if name.startswith("minegl.")]
    kernels = {kernel for module in modules for kernel in filter(is_jitted, vars(module).values())}
    return {(kernel.__name__, hash(types)) for kernel in kernels for types in kernel.signatures}


def work_in_a_stall(puppet):
    """No frame is drawn between one `yield` and the next, so that is one stall."""
    from pyglet.window import key, mouse

    editor, height = puppet.stage, puppet.window.height
    world, shown, kernels = editor.world, set(editor.shown), compiled_kernels()

    def click(x, y):
        puppet.send("on_mouse_motion", x, height - y, 0, 0)
        puppet.send("on_mouse_press", x, height - y, mouse.LEFT, 0)
        puppet.send("on_mouse_release", x, height - y, mouse.LEFT, 0)

    def tap(symbol, text="", modifiers=0):
        puppet.send("on_key_press", symbol, modifiers)
        if text:
            puppet.send("on_text", text)
        puppet.send("on_key_release", symbol, modifiers)

    click(*GOLD_SWATCH)
    click(700, 500)
    puppet.send("on_mouse_scroll", 700, height - 500, 0, 4)  # This doubles the zoom.
    click(700 + 4 * 48, 500)
    tap(key._3)
    tap(key._3)
    yield
    assert (np.argwhere(world.blocks() == Block.GOLD).tolist(), editor.shown) == ([[6, 34], [6, 38]], shown)

    tap(key.O, "o")
    click(700, 500)
    click(*NAME_FIELD)
    tap(key.Q, "@", key.MOD_CTRL | key.MOD_ALT)  # This is AltGr-Q on Windows, in German.
    for symbol, letter in ((key.B, "b"), (key.O, "ö"), (key.X, "x"), (key.BACKSPACE, ""), (key.S, "%s##")):
        tap(symbol, letter)
    tap(key.RETURN)
    click(*UNDO)
    yield
    assert world.objects[0].name == ""  # The typing is one step.
    click(*REDO)
    click(*NEW_PROPERTY_FIELD)
    for symbol, letter in ((key.G, "g"), (key.RETURN, "\r"), (key._2, "2"), (key._5, "5"), (key._0, "0")):
        tap(symbol, letter)
    tap(key.RETURN, "\r")
    yield from [None] * 2
    assert (world.objects[0].name, world.objects[0].properties, editor.shown) == (
        "@bö%s##",
        {"g": 250},
        shown,
    ), world.objects

    steps = len(editor.history.done)
    tap(key.Z, modifiers=key.MOD_CTRL)
    yield from puppet.until(lambda end=editor.ticks + 30: editor.ticks > end)
    assert len(editor.history.done) == steps - 1
    for symbol, count in ((key.Z, 0), (key.Y, steps)):
        puppet.send("on_key_press", symbol, key.MOD_CTRL)
        yield from puppet.until(lambda count=count: len(editor.history.done) == count)
        puppet.send("on_key_release", symbol, key.MOD_CTRL)

    rock = puppet.frame()[550:650, 800:900].copy()
    puppet.send("on_key_press", key.X, 0)
    yield
    assert puppet.frame()[550:650, 800:900].mean() < 0.8 * rock.mean()

    for swatch in (STONE_WALL, WATER, GOLD):
        for tool in (Tool.RECTANGLE, Tool.BRUSH, Tool.SMOOTH, Tool.ERASE, Tool.FILL):
            stroke(editor, tool, swatch, (30, 3), (36, 9))
        yield
    stroke(editor, Tool.RECTANGLE, Swatch(BLOCKS, Block.AIR), (30, 3), (36, 9))
    stroke(editor, Tool.PENCIL, WATER, (33, 4))
    stroke(editor, Tool.PENCIL, Swatch(BLOCKS, Block.TORCH), (31, 5))
    for symbol in (key.T, key._5, key.TAB, key.TAB, key.TAB, key._5, key.T):
        tap(symbol)
        yield from puppet.until(lambda end=editor.ticks + FLOW_TICKS: editor.ticks > end)
    assert compiled_kernels() == kernels, compiled_kernels() - kernels

    assert puppet.ctx.error == "GL_NO_ERROR"
    puppet.send("on_key_press", key.S, key.MOD_ACCEL)
    puppet.send("on_close")


def test_input_acts_in_order_and_typing_goes_to_its_field_on_every_system(gl, python, desktop, path):
    assert perform(python, desktop, work_in_a_stall, "edit", path).returncode == 0
    assert [(thing.name, thing.properties) for thing in load(path).objects] == [("@bö%s##", {"g": 250})]


@pytest.mark.parametrize(
    ("words", "message"),
    [((), "name the file"), (("new.xyz",), ".mine"), (("nowhere/new.mine",), "no folder nowhere")],
)
def test_a_file_that_could_never_be_saved_is_refused_at_once(cli, words, message):
    status, _, error = cli("edit", *words)
    assert (status, message in error, error.count("\n")) == (1, True, 1)


def test_without_imgui_the_cure_is_named_and_nothing_else_needs_it(cli, monkeypatch, python):
    monkeypatch.setitem(sys.modules, "imgui_bundle", None)
    assert "extra `editor`" in cli("edit", "new.mine")[2]
    code = "import sys, minegl.game, minegl.editor, minegl.cli.view; print('imgui_bundle' in sys.modules)"
    assert python("-c", code).stdout == "False\n"
