import signal
import time
from random import Random

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Theme, TiltedCamera, WalkCamera, World, load, save, snapshot
from minegl.editor import Viewer
from minegl.editor.backup import Backup
from minegl.editor.walker import Walker
from minegl.kit import Input
from minegl.theme.shapes import EMPTY
from minegl.world.space import WalkSpace
from tests.kit.maps import drawn
from tests.shaped import shaped


def press(viewer, *keys):
    return viewer.replay(Input.of(press=key) for key in keys)


def drag(viewer, button, dx, dy):
    return viewer.replay([Input(frozenset({button}), cell=(9, 9), drag=(dx, dy)), Input(cell=(9, 9))])


@pytest.fixture
def viewer():
    viewer = Viewer(World.from_blocks(np.ones((64, 64))))
    viewer.camera = Camera(32, 1, 32)
    return viewer


@pytest.mark.parametrize("view", ["", "tab"])
def test_the_wheel_zooms_about_the_pointer_within_the_limits(viewer, view):
    point = press(viewer, view).camera.to_world((900, 200), (1280, 720))
    viewer.tick(Input(mouse=point, wheel=4))
    assert viewer.camera.zoom == pytest.approx(64)
    assert viewer.camera.to_screen(point, (1280, 720)) == pytest.approx((900, 200), abs=1)
    assert [viewer.replay([Input(mouse=point, wheel=turn)]).camera.zoom for turn in (99, -99)] == [256, 1]


def test_dragging_and_keys_pan_and_edit_nothing(viewer):
    drag(viewer, "mouse_left", 64, -32)
    assert (viewer.camera, viewer.world.revision) == (Camera(30, 2, 32), 0)
    viewer.replay([Input.of("d s")] * 10)
    assert viewer.camera.x - 30 == pytest.approx(viewer.camera.y - 2) != 0
    assert viewer.replay([Input.of("d shift")] * 200).camera.x == 64


def test_clicks_dig_and_place_the_chosen_block(viewer):
    assert drag(viewer, "mouse_left", 1, 1).world.block(9, 9) == Block.AIR
    assert drag(press(viewer, "e", "e"), "mouse_right", 0, 0).world.block(9, 9) == Block.GOLD
    revision = viewer.world.revision
    assert (
        viewer.replay([Input.of("mouse_left", mouse=(-3, -3)), Input(cell=(-3, -3))]).world.revision
        == revision
    )


def test_a_click_is_undone_and_redone(viewer):
    drag(viewer, "mouse_left", 0, 0)
    blocks = [viewer.replay([Input.of("ctrl", press=key)]).world.block(9, 9) for key in "zy"]
    assert blocks == [Block.EARTH, Block.AIR]


def test_a_held_undo_repeats_and_a_tap_does_not(viewer):
    for x in range(5):
        viewer.replay([Input(frozenset({"mouse_left"}), cell=(x, 9)), Input(cell=(x, 9))])
    undo, held = Input.of("ctrl", press="z"), Input.of("ctrl z")
    assert viewer.replay([undo, *[held] * 6, *[Input()] * 60]).world.blocks()[9, :5].tolist() == [0] * 4 + [1]
    assert viewer.replay([undo, *[held] * 60]).world.blocks().all()


def test_tab_goes_round_the_views_and_right_drag_orbits(viewer):
    drag(press(viewer, "tab"), "mouse_right", 50, 9000)
    assert viewer.camera == TiltedCamera(32, 1, 32, pitch=TiltedCamera.PITCH[1], yaw=10)
    assert press(viewer, "tab").walker
    assert viewer.captures_mouse
    assert (type(press(viewer, "tab").camera), viewer.walker, viewer.captures_mouse) == (Camera, None, False)


def test_each_switch_changes_the_picture_and_back():
    viewer = press(Viewer(drawn("##### #S..# #...# #S$X# " * 3, ground=0)), "h")
    viewer.camera = Camera(2.5, -8, 8)
    viewer.look_at(2.5, -8)
    viewer.pause()  # Some decor moves with time.

    def picture():
        return np.asarray(viewer.snapshot((480, 360)))[30:330]

    usual = picture()
    for key in "12345bg":
        press(viewer, key)
        assert (picture() != usual).any(), key
        press(viewer, key)
    assert (picture() == usual).all()


def test_the_theme_is_reloaded_and_a_broken_one_is_not(cli, tmp_path):
    cli("theme", "mine")
    viewer = Viewer(World.from_blocks(np.ones((64, 64)), theme=Theme.load("mine")))
    toml, texture = tmp_path / "mine/theme.toml", viewer.world.theme.blocks[Block.EARTH].texture.path

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            viewer.replay([Input()] * 12)
            time.sleep(0.01)

    def colour():
        return np.argmax(viewer.snapshot((320, 180)).getpixel((200, 120)))

    good = viewer.world.theme
    texture.write_bytes(texture.read_bytes()[:100])
    until(lambda: texture.name in viewer.theme_watch.error)
    assert (viewer.world.theme, colour()) == (good, 0)
    Image.new("RGB", (8, 8), "lime").save(texture)
    until(lambda: not viewer.theme_watch.error)
    assert colour() == 1

    toml.write_text(toml.read_text().replace(f"blocks/{texture.name}", "later.png"))
    until(lambda: "later.png" in viewer.theme_watch.error)
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "mine/later.png")
    until(lambda: not viewer.theme_watch.error)
    assert colour() == 2


def walker_in(text, x, y, yaw=90):
    return Walker(drawn(text, ground=0), WalkCamera(x + 0.5, y + 0.25, 0.5, yaw))


def walk(walker, keys, ticks):
    for _ in range(ticks):
        walker.tick(Input.of(keys))
    return walker.camera()


def test_the_walker_falls_steps_up_one_block_and_needs_a_jump_for_two():
    walker = walker_in("######### ......... ......... ......### ......### ...###### #########", 0, 1)
    assert walk(walker, "", 60).y == pytest.approx(5.25)
    eye = walk(walker, "w", 200)
    assert (eye.x, eye.y) == pytest.approx((5.75, 4.25))
    walk(walker, "w space", 30)
    eye = walk(walker, "w", 120)
    assert (eye.x, eye.y) == pytest.approx((8.75, 2.25))


def test_the_walker_follows_slopes_and_half_blocks():
    world = shaped("########## .......... .......... ..J#L..... .J###L.__. ##########", ground=0)
    walker, heights = Walker(world, WalkCamera(0.5, 4.25, 0.5, 90)), {}
    for _ in range(130):
        eye = walk(walker, "w", 1)
        heights[round(eye.x, 1)] = eye.y
        assert walker.grounded or eye.x > 9
    assert [heights[x] for x in (1.5, 3.5, 5.5, 8.9)] == pytest.approx([3.5, 2.25, 3.5, 3.75], abs=0.06)


def test_the_walker_strafes_and_turns_all_the_way_round():
    walker = walker_in("####### ....... #######", 3, 1, yaw=0)
    assert walk(walker, "d", 15).x == pytest.approx(4.5)
    assert walk(walker, "right", 180).yaw > 360
    walker.tick(Input(drag=(-100, 9000)))
    assert (walker.yaw, walker.pitch) == (pytest.approx(376), 90)


@pytest.mark.parametrize("depth", [-1, 60])
def test_no_walk_passes_through_rock_or_off_the_world(depth):
    world, random = World.generate(4, 24, 128), Random(depth)
    walker, places = Walker(world, WalkCamera.standing(world, 12, depth)), []
    space = WalkSpace(world)
    for _ in range(150):
        keys = " ".join(["w", "shift", *random.sample(["a", "d", "left", "right", "space", "w"], 2)])
        for _ in range(20):
            eye = walk(walker, keys, 1)
            places.append((eye.x, eye.y, eye.z))
            assert space.shape_at(*np.floor(places[-1]).astype(int).tolist()) == EMPTY
    assert np.ptp(places, axis=0).max() > 2


def test_in_the_walk_a_click_digs_straight_ahead():
    viewer = Viewer(drawn("######## #....### ########", ground=0))
    viewer.walker = Walker(viewer.world, WalkCamera(2.5, 1.25, 0.5, 90))
    assert press(viewer, "mouse_left").world.blocks(0, 1, 8, 1).tolist() == [[1, 0, 0, 0, 0, 0, 1, 1]]
    viewer.walker.yaw = 0  # at the wall of the walker's own cell
    assert press(viewer, "mouse_right").world.block(2, 1) == Block.AIR


DENSE = """
import sys, numpy, pyglet
pyglet.options.dpi_scaling, pyglet.options.shadow_window = "stretch", False
import pyglet.display.xlib
pyglet.display.xlib.XlibScreen.get_dpi = lambda screen: 96 * float(sys.argv[1])
from minegl import World
from minegl.kit import run
from minegl.editor import Viewer
Viewer.time = 0.0  # The clouds would drift.
run(Viewer(World.from_blocks(numpy.ones((64, 64)))), size=(640, 400))
"""


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_at_any_pixel_ratio_a_click_hits_its_block_and_the_screenshot_is_whole(launch, tmp_path, ratio):
    app, size, camera = (
        launch("-c", DENSE, ratio).show(),
        (int(640 * ratio), int(400 * ratio)),
        Camera(32, 1, 24),
    )
    for corner, cell in ((2, (40, 5)), (21, (38, 3))):
        x, y = (round(part) + corner for part in camera.to_screen(cell, size))
        middle = y - corner + 12, x - corner + 12
        before = app.screen()[middle]
        app.xdo("mousemove", x, y, "click", 1)
        app.until(lambda: (app.screen()[middle] != before).any())  # noqa: B023
    app.xdo("key", "F2", "key", "p")
    app.says("Wrote minegl-001.png")
    app.says("Wrote minegl-001.mine")
    world = load(tmp_path / "minegl-001.mine")
    assert np.argwhere(world.blocks() == Block.AIR).tolist() == [[3, 38], [5, 40]]
    shot, expected = Image.open(tmp_path / "minegl-001.png"), snapshot(world, camera, resolution=size)
    assert shot.size == size
    difference = np.abs(np.asarray(shot, int) - np.asarray(expected))
    assert difference[size[1] // 2 :].max() <= 1
    assert (difference > 2).mean() < 1e-4, (
        "a window is upside down to the rasteriser, which moves a few edges"
    )


def test_the_command_pans_by_dragging_and_shows_three_views(launch, tmp_path):
    app = launch("-m", "minegl", "view", "--seed", "7").show()
    assert app.xdo("getwindowname", app.window) == "minegl: seed 7\n"
    before = app.screen()[500:600, 600:800].astype(int)
    app.xdo("mousemove", 700, 500, "mousedown", 1, "mousemove", 760, 540, "mousemove", 796, 564, "mouseup", 1)
    app.until(lambda: np.abs(app.screen()[564:664, 696:896] - before).max() <= 2)
    shots = []
    for number, keys in enumerate((["key", "p"], ["key", "Tab", "key", "p"], ["key", "Tab", "key", "p"]), 1):
        app.xdo(*keys)
        app.says(f"Wrote minegl-00{number}.png")
        shots.append(np.asarray(Image.open(tmp_path / f"minegl-00{number}.png"), int))
    assert min(np.abs(np.diff(shots, axis=0)).mean(axis=(1, 2, 3))) > 5
    before = app.screen()[100:300, 700:1200].astype(int)
    app.xdo("mousemove_relative", 5, 0, "mousemove_relative", 300, 0)
    app.until(lambda: np.abs(app.screen()[100:300, 700:1200] - before).mean() > 8)
    app.click_close_button()
    assert app.ended() == 0
    assert "edits" not in app.output


def test_edits_are_backed_up_within_a_second_until_they_are_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    backup = Backup(lambda: tmp_path / "edits" / "kept.mine")
    viewer = drag(Viewer(World.from_blocks(np.ones((64, 64))), backup), "mouse_left", 0, 0)
    viewer.replay([Input()] * 60)
    assert "not backed up" in backup.error
    (tmp_path / "edits").mkdir()
    viewer.replay([Input()] * 60)
    assert (backup.error, load("edits/kept.mine").block(9, 9)) == ("", Block.AIR)
    press(viewer, "f2").replay([Input()] * 60)
    assert (load("minegl-001.mine").block(9, 9), list(tmp_path.glob("edits/*.mine"))) == (Block.AIR, [])


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_edits_outlive_the_window_and_the_map_is_left_alone(launch, tmp_path, data_folder, stop):
    save(World.from_blocks(np.ones((64, 64))), path := tmp_path / "map.mine")
    original, app = path.read_bytes(), launch("-m", "minegl", "view", path).show()
    before = app.screen()[420, 652]
    app.xdo("mousemove", 652, 420, "click", 1)
    app.until(lambda: (app.screen()[420, 652] != before).any())
    app.process.send_signal(getattr(signal, stop))
    assert app.ended() == 0
    (kept,) = data_folder.glob("edits/*.mine")
    assert (load(kept).block(32, 3), path.read_bytes(), str(kept) in app.output) == (
        Block.AIR,
        original,
        True,
    )
