"""Whole processes: the commands, starting up, and a long descent."""

import sys
from collections.abc import Iterator
from itertools import count
from statistics import median

from tools.bench.game import with_display
from tools.bench.report import Row, Setting
from tools.bench.timing import output, process
from tools.bench.worlds import LARGE

CACHES = "NUMBA_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME"  # Each variable names a folder.

# The real command, in a real window. It says when its first frame is up, and leaves.
FIRST_FRAME = """
import os, sys, time
from minegl.cli import main
from minegl.kit import Window
play = Window.play
def once(window, stage):
    play(window, stage, frames=1)
    print(time.time(), flush=True)
    os._exit(0)
Window.play = once
main(sys.argv[1:])
"""
STOPWATCH = """
import subprocess, sys, time
start = time.time()
print(1000 * (float(subprocess.run(sys.argv[1:], stdout=subprocess.PIPE).stdout) - start))
"""
DESCENT = """
import sys
from minegl import Camera, Headless, Renderer, World
seed, frames, width, height = map(int, sys.argv[1:])
with Headless(width, height) as screen, Renderer(screen.ctx, World.generate(seed, 65536, None)) as renderer:
    for frame in range(frames):
        renderer.draw(Camera(30000 + frame / 8, frame / 2))
        screen.ctx.finish()
"""


def typical(*words: object) -> tuple[float, float]:
    """Milliseconds and megabytes, once caches are warm."""
    times, peaks = zip(*[process(*words) for _ in range(4)][1:], strict=True)
    return median(times), max(peaks)


def start(setting: Setting) -> Iterator[Row]:
    """To a first picture, with caches that are warm and with none."""
    folder, fresh = setting.scratch, count()
    render = "-m", "minegl", "render", "--seed", setting.seed, "-o", folder / "view.png"
    play = sys.executable, "-c", FIRST_FRAME, "play", folder / "new.mine", "--seed", setting.seed

    def no_caches() -> dict[str, str]:
        return {name: str(folder / f"cache{next(fresh)}") for name in CACHES}

    def first_frame(**environment: str) -> float:
        return float(output(*with_display(), sys.executable, "-c", STOPWATCH, *play, **environment))

    arcade = "arcade", typical("-m", "tools.bench.peers.arcade_picture", 1280, 720, folder / "arcade.png")[0]
    yield Row("`minegl --help`", typical("-m", "minegl", "--help")[0])
    yield Row("`minegl render`", typical(*render)[0], peer=arcade)
    yield Row("the same, with nothing cached", process(*render, **no_caches())[0], peer=arcade)
    time, memory = typical(*render, "--generator", "depths")
    yield Row("`minegl render --generator depths`", time, peer=arcade)
    yield Row("its peak of memory", memory, "MB")
    yield Row("`minegl`, to the game's first frame", median(first_frame() for _ in range(3)))
    yield Row("the same, with nothing cached", first_frame(**no_caches()))


def rows(setting: Setting) -> Iterator[Row]:
    folder, size = setting.scratch, "x".join(map(str, LARGE))

    def minegl(command: str, *words: object) -> tuple[float, float]:
        return typical("-m", "minegl", command, "--seed", setting.seed, *words)

    yield Row(
        "`minegl render --whole`, 1024x4096 pixels", minegl("render", "--whole", "-o", folder / "all.png")[0]
    )
    tiled, save = folder / "map.tmx", folder / "map.mine"
    yield Row(
        "`minegl convert`, 1000x1000 to .tmx",
        minegl("convert", "--size", "1000x1000", "--force", "-o", tiled)[0],
    )
    yield Row("and from that to .mine", typical("-m", "minegl", "convert", tiled, "--force", "-o", save)[0])
    yield Row("`minegl export`, 128x512", minegl("export", "-o", folder / "small")[0])
    ours = minegl("export", "--size", size, "-o", folder / "large")
    theirs = typical("-m", "tools.bench.peers.plain_export", *LARGE, folder / "plain.png")
    yield Row(f"`minegl export`, {size}", ours[0], peer=("a plain script", theirs[0]))
    yield Row("its memory", ours[1], "MB", peer=("a plain script", theirs[1]))
    half, whole = (process("-c", DESCENT, setting.seed, n, *setting.resolution)[1] for n in (20_000, 40_000))
    yield Row("memory in 20,000 frames of descent", half, "MB", larger=("40,000 frames", whole))
