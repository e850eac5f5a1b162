"""How everything is timed. The peers import this too, so it needs only the standard library."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median

ROOT = Path(__file__).resolve().parents[2]
MAP = 512  # blocks a side, for scrolling
START = 180, 130  # blocks: underground, and far enough from the sides for every view
STEP = 4, 2  # pixels a frame
WARM_UP = 20  # frames that are not counted, in which shaders compile
ROUNDS = 6
LIGHT_RADIUS = 6  # blocks
PILLARS = [(6 * i - 16 + j % 2 * 2, 5 * j - 8) for i in range(6) for j in range(4)]  # from the view's middle


def scrolled(frame: int, zoom: float) -> tuple[float, float]:
    """The middle of the view, in blocks. It goes back and forth when a block is small."""
    span = min(int(150 * zoom / STEP[0]), 10_000)
    along = span - abs(frame % (2 * span) - span)
    return START[0] + along * STEP[0] / zoom, START[1] + along * STEP[1] / zoom


def light_places(frame: int, count: int) -> list[tuple[float, float]]:
    """From the middle of the view, in blocks. They circle it, spread evenly over an oval that fills it."""
    turns = [(math.sqrt((light + 0.5) / count), frame / 30 + 2.4 * light) for light in range(count)]
    return [(18 * out * math.cos(angle), 10 * out * math.sin(angle)) for out, angle in turns]


def rounds(frame: Callable[[int], object], frames: int) -> Iterator[list[float]]:
    """Endless rounds, each the milliseconds of so many calls of `frame`, which waits for its picture."""
    indices = count()
    for index in islice(indices, WARM_UP):
        frame(index)
    while True:
        times = []
        for index in islice(indices, frames):
            start = time.perf_counter()
            frame(index)
            times.append(1000 * (time.perf_counter() - start))
        yield times


def in_turns(*contestants: Iterator[list[float]]) -> list[list[float]]:
    """All frame times of each. They take turns, as a shared machine's speed drifts."""
    results = list(islice(zip(*contestants, strict=False), ROUNDS))
    return [[one for turn in results for one in turn[i]] for i in range(len(contestants))]


def slowest(times: list[float]) -> float:
    """The mean of the slowest 1% of frames."""
    return fmean(sorted(times)[-math.ceil(len(times) / 100) :])


def serve(**kinds: Iterator[list[float]]) -> None:
    """For a peer's process: run a round of the kind that each line of input names, and print it."""
    for line in sys.stdin:
        print(*next(kinds[line.strip()]), flush=True)


def call_time(call: Callable[[], object], calls: int = 3) -> float:
    """The median, in milliseconds."""
    times = []
    for _ in range(calls):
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
