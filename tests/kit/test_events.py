"""Real windows on any system. What only macOS sends is dispatched here as pyglet would dispatch it there."""

import signal
import sys
from types import SimpleNamespace

import numpy as np

from minegl import Block, World, load, save
from minegl.kit import macos
from tests.kit.puppet import perform


def as_on_a_mac(puppet):
    from pyglet.window import key, mouse

    window, viewer = puppet.window, puppet.stage
    whole = puppet.frame()
    assert whole.std() > 10

    puppet.send("on_key_press", key.LOPTION, key.MOD_OPTION)
    yield from puppet.until(lambda: viewer.input.held("alt"))
    puppet.send("on_key_release", key.LCOMMAND, 0)  # No release comes for a key that is let go before this.
    yield from puppet.until(lambda: not viewer.input.down)

    # The window moves to a screen of half the density.
    size = width, height = whole.shape[1] // 2, whole.shape[0] // 2
    window.get_size = window.get_framebuffer_size = lambda: size
    puppet.send("_on_internal_scale", 0.5, 36)
    yield
    assert puppet.frame().shape == (height, width, 3)
    x, y = (round(part) + 2 for part in viewer.view(size).to_screen((35, 4), size))
    for event in ("on_mouse_press", "on_mouse_release"):
        puppet.send(event, x, height - 1 - y, mouse.LEFT, 0)
    yield from puppet.until(lambda: viewer.has_unsaved_edits)

    edited, viewer.world = viewer.world, World.from_blocks(np.full((64, 64), Block.GOLD))
    earlier = puppet.frame()
    yield
    assert np.abs(puppet.frame().astype(int) - earlier).mean() > 5
    viewer.world = edited
    puppet.send("on_key_press", key.Q, key.MOD_COMMAND)


def test_the_viewer_follows_a_change_of_scale_and_keeps_its_edits_on_command_q(python, desktop, tmp_path):
    save(World.from_blocks(np.ones((64, 64))), tmp_path / "map.mine")
    result = perform(python, desktop, as_on_a_mac, "view", "map.mine")
    kept = load(result.stderr.split("your edits are kept in ")[1].strip())
    assert (result.returncode, np.argwhere(kept.blocks() == Block.AIR).tolist()) == (0, [[4, 35]])


def resize_and_fill_the_screen(puppet):
    def size():
        return puppet.frame().shape[1::-1]

    puppet.window.set_size(400, 300)
    yield from puppet.until(lambda: size() == puppet.window.get_framebuffer_size() != (1280, 720))
    windowed = size()
    yield from puppet.press("F11")
    yield from puppet.until(lambda: size()[0] > windowed[0])
    yield from puppet.press("F11")
    yield from puppet.until(lambda: size() == windowed)
    assert puppet.frame().std() > 10
    puppet.send("on_close")


def test_frames_follow_a_resize_and_f11_gives_the_same_size_back(python, desktop):
    assert perform(python, desktop, resize_and_fill_the_screen, "view", "--seed", "7").returncode == 0


def test_quitting_on_a_mac_is_cancelled_and_closes_the_windows(monkeypatch):
    """AppKit is a stand-in here, so this shows our side only."""
    methods, events, delegates = {}, [], ["pyglet's"]
    application = SimpleNamespace(delegate=lambda: delegates[-1], setDelegate_=delegates.append)
    classes = {
        "NSApplication": SimpleNamespace(sharedApplication=lambda: application),
        "MineglDelegate": SimpleNamespace(alloc=lambda: SimpleNamespace(init=lambda: "ours")),
    }
    subclass = SimpleNamespace(method=lambda _: lambda method: methods.setdefault(method.__name__, method))
    cocoa = SimpleNamespace(ObjCClass=classes.get, ObjCSubclass=lambda *_: subclass)

    def import_module(name):
        if name != "pyglet.app":
            return cocoa
        if len(delegates) == 1:
            signal.signal(signal.SIGINT, lambda *_: sys.exit())  # The first import of pyglet.app does this.
        return SimpleNamespace(windows=[SimpleNamespace(dispatch_event=events.append)])

    monkeypatch.setattr(macos, "import_module", import_module)
    monkeypatch.setattr(macos, "_delegate", macos._delegate.__wrapped__)
    handler = signal.getsignal(signal.SIGINT)
    with macos.quit_closes_windows():
        assert (methods["applicationShouldTerminate_"]("ours", None), events) == (0, ["on_close"])
    assert (delegates, signal.getsignal(signal.SIGINT)) == (["pyglet's", "ours", "pyglet's"], handler)


SIGNALLED = """
import signal
from minegl import World
from minegl.kit import Stage, Window

class Signalled(Stage):
    def act(self):
        signal.raise_signal(number)
        if self.ticks == 30:
            self.stop()

for name in ("SIGHUP", "SIGQUIT", "SIGBREAK", "nohup"):
    if number := getattr(signal, name.replace("nohup", "SIGHUP"), None):
        signal.signal(number, signal.SIG_IGN if name == "nohup" else signal.SIG_DFL)
        with Window(size=(64, 64)) as window:
            window.play(Signalled(World.from_blocks([[1]])))
            print(name, window.closing)
"""


def test_every_signal_to_end_closes_the_window_except_a_hangup_under_nohup(python, desktop):
    result = python("-c", SIGNALLED, **desktop)
    expected = "SIGBREAK True" if sys.platform == "win32" else "SIGHUP True SIGQUIT True nohup False"
    assert (result.returncode, result.stdout.split()) == (0, expected.split()), result.stderr
