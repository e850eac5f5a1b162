"""Gamepads and loading, in a real window. pyglet's own Controller turns raw values into its events."""

import pytest

PADS = """
import pyglet
pyglet.options["shadow_window"] = False
from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device
from pyglet.input.controller import _parse_mapping
from pytest import approx
from minegl import World
from minegl.kit import Stage, Window, pads

class Pad(Device):
    def get_controls(self):
        return [zl] if self.name == "Pro" else [a, x, y, trigger, hat_x, hat_y]

class Watcher(ControllerManager):
    def get_controllers(self):
        return []

a, trigger = Button("a"), AbsoluteAxis("z", 0, 100)
x, y, hat_x, hat_y = (AbsoluteAxis(name, -100, 100) for name in ("x", "y", "hat_x", "hat_y"))
mapping = _parse_mapping("0,Pad,a:b0,leftx:a0,lefty:a1,righttrigger:a2,dpleft:h0.8,dpright:h0.2,")
pad = Controller(Pad(None, "Pad"), mapping)
pads._watcher = lambda watcher=Watcher(): watcher

zl = Button("zl")
second = Controller(Pad(None, "Pro"), _parse_mapping("0,Pro,lefttrigger:b0,"))

def script(stage):
    pads._watcher().dispatch_event("on_connect", pad)
    x.value = 15
    yield
    assert (stage.input.left_stick, stage.input.device) == ((0, 0), "keys")
    x.value, y.value, trigger.value, a.value, hat_x.value = 0, 60, 100, True, -100
    yield
    assert stage.input.fresh == {"pad_a", "pad_rt", "stick_down", "pad_left"}
    assert (*stage.input.left_stick, stage.input.right_trigger) == approx((0, 0.5, 1))
    assert stage.input.prompt("space pad_a") == "[A]"
    y.value, y.value, a.value = 52, 60, False
    yield
    assert (stage.input.down, stage.input.fresh) == ({"pad_rt", "stick_down", "pad_left"}, set())
    pads._watcher().dispatch_event("on_connect", second)
    zl.value = True
    yield
    one, two = stage.input.pads
    assert (one.down, one.left_trigger) == ({"pad_rt", "stick_down", "pad_left"}, 0)
    assert (two.fresh, two.left_trigger, two.left_stick) == ({"pad_lt"}, 1, (0, 0))
    assert (stage.input.left_trigger, stage.input.keyboard.down) == (1, set())
    pads._watcher().dispatch_event("on_disconnect", pad)
    yield
    assert stage.input.pads[0] is None and stage.input.pad(1).down == {"pad_lt"}
    zl.value = False
    yield
    assert stage.input.pad(1).left_trigger == 0
    assert (stage.input.down, stage.input.left_stick, stage.input.right_trigger) == (set(), (0, 0), 0)
    assert stage.input.prompt("space pad_a") == "[Space]"
    assert stage.input.hud_size == approx((1440, 720))
    pads._watcher().dispatch_event("on_connect", pad)
    a.value = True
    yield
    assert [one.down for one in stage.input.pads] == [{"pad_a"}, set()]
    print("done")

stage = Stage(World.from_blocks([[1]]))
steps = script(stage)
stage.act = lambda: stage.ticks > 30 and next(steps, "end") and stage.stop()
with Window(size=(200, 100)) as window:
    window.play(stage, record=(records := []))
assert any(record.pressed("pad_a") for record in records)
"""

COMPILER = """
from minegl.kernel import kernel
from minegl.kit import Window
with Window(size=(1280, 720)):
    print("compiling;", flush=True)
    import pyglet
    (native,) = pyglet.app.windows
    while native.visible:
        kernel(lambda x: x + 1)(1)
"""


def test_a_pad_is_plugged_in_played_and_pulled_out(python, desktop):
    result = python("-c", PADS, **desktop)
    if "function ordinal 108 not found" in result.stderr:
        pytest.skip("pyglet's controllers cannot be imported under this Wine")
    assert (result.returncode, result.stdout) == (0, "done\n"), result.stderr


def test_a_window_shows_its_loading_picture_and_closes_while_numba_compiles(launch):
    app = launch("-c", COMPILER).show(pattern="^Loading minegl")
    app.says("compiling;")
    first = app.screen()
    app.until(lambda: (app.screen() != first).any())
    app.click_close_button()
    assert app.ended() == 0
