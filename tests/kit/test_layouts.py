"""Keys and typed text in other layouts. X11 is real; Windows and macOS are given the systems' own codes."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from minegl.kit import Input, layouts
from minegl.kit.controls import Controls
from minegl.kit.layouts import Layout

TYPIST = """
import time
from minegl.kit import Window
with Window() as window:
    window.pyglet_window.push_handlers(on_key_press=lambda symbol, _: symbols.append(symbol))
    line, names, symbols = "", [], []
    while not window.closing:
        window.pyglet_window.dispatch_events()
        record = window._controls.take((0, 0), (0, 0))
        line, names = record.edited(line), names + sorted(record.fresh - {"shift", "backspace"})
        if "enter" in names and "enter" not in record.down:
            raw = "".join(chr(symbol) for symbol in symbols if symbol < 128)
            print(ascii((sorted(set(names) - {"enter"}), line, raw, sorted(record.down))))
            line, names, symbols = "", [], []
        time.sleep(0.005)
"""
# X11's codes for places on a US keyboard.
Q, W, A, S, D, Y, B, M, ONE, SIX, LEFT_BRACKET, COMMA = 24, 25, 38, 39, 40, 29, 56, 58, 10, 15, 34, 59
SHIFT, BACKSPACE, ENTER = 50, 22, 36


def test_keys_and_text_work_in_real_layouts(launch, program, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    program("setxkbmap")
    app = launch("-c", TYPIST).show(pattern="^Loading minegl")

    def choose(layout):
        subprocess.run(["setxkbmap", "-display", app.display, layout], check=True)

    def check(layout, actions, names, text, symbols):
        lines = app.output.count("\n")
        choose(layout)
        app.xdo(*actions, "key", ENTER)
        app.until(lambda: app.output.count("\n") > lines)
        assert app.output.splitlines()[-1] == ascii((sorted(names.split()), text, symbols, []))

    try:
        check("ru", ["key", W, A, S, D, COMMA, LEFT_BRACKET], "w a s d comma", "цфывбх", "wasd,[")
        check("fr", ["key", ONE, SIX, W, M, LEFT_BRACKET, Q], "1 6 z comma a", "&-z,â", "16z,[a")
        check("de", ["key", Y, A, BACKSPACE], "z a", "z", "za")
        check("il", ["key", Q, W], "q w", "/'", "qw")
        check("ara", ["key", B], "b", "لا", "b")
        # The 1 comes up as "!". It must not stay down, and its next press must count.
        check("us", ["keydown", ONE, "keydown", SHIFT, "keyup", ONE, "keyup", SHIFT], "1", "1", "1")
        check("us", ["key", ONE], "1", "1", "1")
    finally:
        choose("us")


def test_windows_keys_are_placed_by_their_scan_codes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    window = SimpleNamespace(
        _event_handlers={}, _event_key=lambda _, label, __: layout.symbol(label, pressed=True)
    )
    layout = Layout(window)

    def press(label, scan_code):
        return window._event_handlers[0x100](0x100, label, scan_code << 16 | 1)

    assert press(0xBC << 32, 0x33) == ord(",")  # Russian has a letter there, of which pyglet knows nothing.
    assert press(0xE5 << 32, 0x11) == ord("w")  # A Chinese input method has taken the key.
    assert press(ord("z"), 0x11) == ord("z")  # French.
    assert press(0xFFAF, 0x135) == 0xFFAF  # The keypad's slash.


def test_mac_keys_are_placed_by_their_key_codes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    view = SimpleNamespace(getSymbol=lambda event: event.label)
    monkeypatch.setattr(layouts, "import_module", lambda _: view)
    layout = Layout(None)

    def send(label, code, pressed=True):
        event = SimpleNamespace(label=label, keyCode=lambda: code)
        return chr(layout.symbol(view.getSymbol(event), pressed=pressed))

    assert [send(None, code) for code in (0x0D, 0x00, 0x01, 0x02, 0x2F)] == list("wasd.")  # Russian.
    assert [send(ord("&"), 0x12), send(None, 0x1D), send(ord("z"), 0x0D)] == list("10z")  # French.
    assert send(ord("-"), 0x2C) == send(ord("_"), 0x2C, pressed=False) == "-"  # German, let go under Shift.


@pytest.mark.parametrize(
    ("typing", "line"), [("\b\bxy\bz", "Axz"), ("\b" * 9, ""), ("\ud83d\ude00", "Ann\U0001f600")], ids=ascii
)
def test_typing_within_one_tick_acts_in_its_order(typing, line):
    controls = Controls()
    for character in typing:
        controls.erase() if character == "\b" else controls.write(character)
    assert controls.take((0, 0), (0, 0)).edited("Ann") == line
    assert controls.take((0, 0), (0, 0)) == Input()
