"""Drives a real window in a process of its own, on the tests' X display."""

import ctypes
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab
from platformdirs import user_cache_path, user_data_path

PATIENCE = 60  # seconds; only a failing test waits this long


class App:
    def __init__(self, words, folder, display):
        self.display, self._log = display, folder / f"{time.monotonic_ns()}.log"
        self._environment = os.environ | {"DISPLAY": display, "PYTHONUNBUFFERED": "1"}
        with self._log.open("w") as log:
            command = [sys.executable, *map(str, words)]
            self.process = subprocess.Popen(
                command, cwd=folder, env=self._environment, stdout=log, stderr=log
            )

    @property
    def output(self):
        return self._log.read_text()

    def show(self, by="--name", pattern="^minegl"):
        """Wait for the first frame, and take the keyboard."""
        self.window = self.until(lambda: self.xdo("search", "--onlyvisible", by, pattern).split())[0]
        self.xdo("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.until(lambda: self.screen().std() > 10)
        return self

    def xdo(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._environment, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None or condition(), self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.03)
        return result

    def says(self, text):
        self.until(lambda: text in self.output)

    def click_close_button(self):
        """Send what a window manager would."""
        from pyglet.libs.x11 import xlib

        connection, event = xlib.XOpenDisplay(self.display.encode()), xlib.XEvent()
        event.xclient.type, event.xclient.window, event.xclient.format = (
            xlib.ClientMessage,
            int(self.window),
            32,
        )
        event.xclient.message_type = xlib.XInternAtom(connection, b"WM_PROTOCOLS", False)
        event.xclient.data.l[0] = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", False)
        xlib.XSendEvent(connection, int(self.window), False, 0, ctypes.byref(event))
        xlib.XCloseDisplay(connection)

    def ended(self):
        """The exit status, once there is one."""
        status = self.process.wait(PATIENCE)
        assert "Traceback" not in self.output
        return status


@pytest.fixture
def launch(display, tmp_path):
    """Start Python with these words, in tmp_path."""
    apps = []

    def start(*words):
        apps.append(App(words, tmp_path, display))
        return apps[-1]

    yield start
    for app in apps:
        app.process.kill()
        app.process.wait()
        app.xdo("keyup", "s", "keyup", "d", "keyup", "w", "mousemove", 1390, 890)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Every test has a user's data folder of its own. The prepared art stays where it is."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(user_cache_path()))
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    folder = user_data_path("minegl", appauthor=False)
    assert folder.is_relative_to(tmp_path)
    return folder
