"""A fast stroke in the editor's real window, with its panels and its backups."""

import sys
import time
from collections.abc import Iterator
from itertools import product
from math import cos, sin
from pathlib import Path
from statistics import fmean

from minegl import Camera, World
from minegl.editor.document import Document
from minegl.editor.editor import Editor
from minegl.editor.palette import Swatch
from minegl.editor.toolbox import Tool
from minegl.kit import Window
from minegl.world.channels import WALLS
from tools.bench.game import with_display
from tools.bench.report import Row, Setting
from tools.bench.timing import WARM_UP, output, slowest

BRUSHES = (64, 1), (16, 4)  # blocks wide, and the world's blend_scale
FRAMES, STROKE_FRAMES = 360, 30
EVENTS = 16  # a frame, as from a mouse that reports 1,000 times a second
SPEED = 0.1  # radians a frame round an oval that fills the window, which is about 2,500 pixels a second


def stroke_times(
    seed: int, size: tuple[int, int], zoom: float, brush: int, scale: int, folder: Path
) -> list[float]:
    """Milliseconds for each frame. Each stroke has another wall, so that all under the brush changes."""
    editor = Editor(World.generate(seed, 512, 512), Document(folder / f"{zoom}-{scale}.mine", folder))
    editor.world.blend_scale = scale
    editor.camera = Camera(256, 256, zoom)
    editor.toolbox.choose_tool(Tool.BRUSH)
    editor.toolbox.size = brush
    moments: list[float] = []
    with Window(size=size, fps=None) as window:
        from pyglet.window.mouse import LEFT

        from minegl.editor.gui import Gui

        gui, send = Gui(window, editor), window.pyglet_window.dispatch_event

        def pixel(frame: float) -> tuple[float, float]:
            return size[0] * (0.6 + 0.35 * cos(frame * SPEED)), size[1] * (0.5 + 0.4 * sin(frame * SPEED))

        def draw_and_move(resolution: tuple[int, int]) -> None:
            gui.draw(resolution)
            frame = len(moments)
            moments.append(time.perf_counter())
            if frame % STROKE_FRAMES == 0:
                send("on_mouse_release", *pixel(frame), LEFT, 0)
                editor.toolbox.choose(Swatch(WALLS, frame // STROKE_FRAMES % 4))
                send("on_mouse_press", *pixel(frame), LEFT, 0)
            for event in range(1, EVENTS + 1):
                send("on_mouse_drag", *pixel(frame + event / EVENTS), 0, 0, LEFT, 0)

        editor.draw_gui = draw_and_move
        window.play(editor, frames=WARM_UP + FRAMES)
    editor.document.close()
    assert len(editor.history.done) >= FRAMES // STROKE_FRAMES
    return [
        1000 * (end - start) for start, end in zip(moments[WARM_UP:], moments[WARM_UP + 1 :], strict=False)
    ]


def rows(setting: Setting) -> Iterator[Row]:
    for (brush, scale), zoom in product(BRUSHES, (4, 8, 24)):
        words = setting.seed, *setting.resolution, zoom, brush, scale, setting.scratch
        times = [
            float(one) for one in output(*with_display(), sys.executable, "-m", __name__, *words).split()
        ]
        name = f"a frame of a fast stroke, {brush} blocks wide, at blend scale {scale} and zoom {zoom}"
        yield Row(name, fmean(times), slowest=slowest(times))


if __name__ == "__main__":
    seed, width, height, zoom, brush, scale = map(int, sys.argv[1:7])
    print(*stroke_times(seed, (width, height), zoom, brush, scale, Path(sys.argv[7])))
