"""Runs the command in a real window on any system, and works it by dispatching pyglet's own events.

A script is a generator function that takes a `Puppet`. It runs between frames, in the window's process.
"""

import sys
import time
from importlib import import_module
from itertools import chain
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # Seconds. Only a failing test waits this long.


def perform(python, desktop, script, *words):
    """Run `minegl` with these words in a process of its own, until the script has made it end."""
    module = Path(script.__code__.co_filename).relative_to(ROOT).with_suffix("")
    words = ".".join(module.parts), script.__name__, *words
    result = python("-m", "tests.kit.puppet", *words, PYTHONPATH=str(ROOT), **desktop)
    assert "the script has ended" in result.stdout, result.stderr
    assert "Traceback" not in result.stderr
    return result


class Puppet:
    def __init__(self):
        self.window = self.stage = self.ctx = None

    def send(self, event, *arguments):
        self.window.dispatch_event(event, *arguments)

    def press(self, *names, modifiers=0):
        """Tap each of these keys in turn, by pyglet's name, and wait for the tick that takes it."""
        from pyglet.window import key

        for name in names:
            stage, earlier = self.stage, self.stage.input
            self.send("on_key_press", getattr(key, name), modifiers)
            self.send("on_key_release", getattr(key, name), modifiers)
            yield from self.until(lambda: stage.input is not earlier)  # noqa: B023

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            yield

    def frame(self):
        """The frame that has just been drawn, as OpenGL has it."""
        from minegl.render.gl.headless import read_image

        return np.asarray(read_image(self.ctx))


def main(module, name, *words):
    import pyglet

    pyglet.options["shadow_window"] = False
    from moderngl_window.context.pyglet.window import Window as Native

    from minegl import cli
    from minegl.kit import Window

    puppet, play, swap_buffers = Puppet(), Window.play, Native.swap_buffers
    # The script waits for a few frames, since the focus changes as a window opens, which lets go of keys.
    steps = chain([None] * 3, getattr(import_module(module), name)(puppet))

    def watched_play(window, stage):
        puppet.stage, puppet.ctx, (puppet.window,) = stage, window.ctx, pyglet.app.windows
        play(window, stage)

    def scripted_swap(native):
        if next(steps, "ended") == "ended":
            print("the script has ended", flush=True)
        swap_buffers(native)

    Window.play, Native.swap_buffers = watched_play, scripted_swap
    return cli.main(words)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
