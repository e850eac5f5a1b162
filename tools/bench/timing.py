"""How everything is timed. The peers import this too, so it needs only the standard library."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

ROOT = Path(__file__).resolve().parents[2]
MAP = 512  # blocks a side, for scrolling
START = 180, 130  # blocks: underground, and far enough from the sides for every view
STEP = 4, 2  # pixels a frame
FRAMES = 600
WARM_UP = 20  # frames that are not counted, in which shaders compile
ROUNDS = 3


def scrolled(frame: int, zoom: float) -> tuple[float, float]:
    """The middle of the view, in blocks. It goes back and forth when a block is small."""
    span = min(int(150 * zoom / STEP[0]), 10_000)
    along = span - abs(frame % (2 * span) - span)
    return START[0] + along * STEP[0] / zoom, START[1] + along * STEP[1] / zoom


def frame_times(frame: Callable[[int], object], count: int = FRAMES, first: int = 0) -> list[float]:
    """Milliseconds for each call of `frame`, which must wait until its picture is finished."""
    times = []
    for index in range(first, first + WARM_UP + count):
        start = time.perf_counter()
        frame(index)
        times.append(1000 * (time.perf_counter() - start))
    return times[WARM_UP:]


def frame_time(frame: Callable[[int], object], count: int = FRAMES) -> float:
    """The mean, in the middle one of several rounds that follow on from each other."""
    return median(fmean(frame_times(frame, count, index * (WARM_UP + count))) for index in range(ROUNDS))


def call_time(call: Callable[[], object], rounds: int = ROUNDS) -> float:
    """The median, in milliseconds."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def process(*words: object, **environment: str) -> tuple[float, float]:
    """Run Python to its end. Gives milliseconds, and its peak memory in MB."""
    # A child starts with its parent's peak, so a small process stands between.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    seconds, peak = output(sys.executable, "-c", watcher, sys.executable, *words, **environment).split()
    return 1000 * float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def output(*words: object, **environment: str) -> str:
    merged = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = subprocess.run(
        list(map(str, words)), cwd=ROOT, env=merged | environment, capture_output=True, text=True
    )
    if run.returncode:
        raise RuntimeError(f"{words} failed:\n{run.stderr}")
    return run.stdout
