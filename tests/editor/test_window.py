"""`minegl edit` in a real window."""

import sys

import numpy as np
import pytest

from minegl import Block, Camera, MapObject, Wall, World, load, save
from tests.kit.puppet import perform

CAMERA, SIZE = Camera(32, 1, 24), (1280, 720)
UNDO, REDO = (130, 20), (210, 20)
OBJECTS_TOOL, GOLD_SWATCH, NAME_FIELD = (213, 114), (160, 295), (100, 264)

pytest.importorskip("imgui_bundle")


@pytest.fixture
def path(tmp_path):
    save(World.from_blocks(np.ones((64, 64))), tmp_path / "map.mine")
    return tmp_path / "map.mine"


def drag(app, *cells, button=1):
    """All the events go at once, as in the fastest of strokes."""
    first, *rest = (["mousemove", *map(int, CAMERA.to_screen((x + 0.5, y + 0.5), SIZE))] for x, y in cells)
    app.xdo(*first, "mousedown", button, *(word for move in rest for word in move), "mouseup", button)


def click(app, pixel):
    """Click on a tool or a swatch, and wait until it is chosen."""
    app.xdo("mousemove", *pixel, "click", 1)
    app.until(lambda: is_lit(app, pixel))


def saved(app, path):
    app.until(lambda: app.xdo("getwindowname", app.window).endswith("*\n"))
    app.xdo("key", "ctrl+s")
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
    drag(app, (20, 5), (40, 5))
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
    app.xdo("key", "Return")
    assert (app.ended(), load(path).objects) == (0, [])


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


def name_an_object(puppet):
    from pyglet.window import key, mouse

    editor, height = puppet.stage, puppet.window.height

    def click(x, y):
        puppet.send("on_mouse_press", x, height - y, mouse.LEFT, 0)
        puppet.send("on_mouse_release", x, height - y, mouse.LEFT, 0)
        yield from [None] * 5  # ImGui takes one event a frame.

    puppet.send("on_key_press", key.O, 0)
    yield from click(700, 500)
    yield from click(*NAME_FIELD)
    for symbol, letter in ((key.B, "b"), (key.O, "ö"), (key.S, "%s##")):
        puppet.send("on_key_press", symbol, 0)
        puppet.send("on_text", letter)
        yield from [None] * 2
    puppet.send("on_key_press", key.RETURN, 0)
    yield from [None] * 3
    for button, name in ((UNDO, ""), (REDO, "bö%s##")):  # The typing is one step.
        yield from click(*button)
        assert editor.world.objects[0].name == name

    rock = puppet.frame()[500:600, 800:900].copy()
    puppet.send("on_key_press", key.X, 0)
    yield
    assert puppet.frame()[500:600, 800:900].mean() < 0.8 * rock.mean()
    assert puppet.ctx.error == "GL_NO_ERROR"
    puppet.send("on_key_press", key.S, key.MOD_ACCEL)
    puppet.send("on_close")


def test_typing_goes_to_the_field_and_not_to_the_tools_on_every_system(gl, python, desktop, path):
    assert perform(python, desktop, name_an_object, "edit", path).returncode == 0
    assert [thing.name for thing in load(path).objects] == ["bö%s##"]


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
