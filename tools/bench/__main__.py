"""Prints a Markdown table for each group of measurements. Run nothing else meanwhile."""

import argparse
import os
import platform
import secrets
import tempfile
from pathlib import Path

from minegl import Headless
from minegl.cli.options import numbers
from tools.bench import commands, editor, frames, game, lights, liquids, sprites, tiles, worlds
from tools.bench.report import HEADING, Setting

GROUPS = {
    "play": frames.play,
    "flat": frames.flat,
    "light": lights.rows,
    "liquids": liquids.rows,
    "tiles": tiles.rows,
    "sprites": sprites.rows,
    "solid": frames.solid,
    "game": game.rows,
    "editor": editor.rows,
    "worlds": worlds.rows,
    "files": worlds.files,
    "weights": worlds.weights,
    "start": commands.start,
    "commands": commands.rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one")
    parser.add_argument("--resolution", type=numbers(int, "1280x720"), default=(1280, 720))
    parser.add_argument(
        "--no-drawing", action="store_true", help="time only the processor's share of a frame (needs Mesa)"
    )
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")

    if options.no_drawing:
        os.environ["GALLIUM_NOOP"] = "1"  # Mesa then has a driver that draws nothing, also for the peers.
    with Headless(1, 1) as screen:
        driver = f"{screen.ctx.info['GL_RENDERER']}, {screen.ctx.info['GL_VERSION']}"
    width, height = options.resolution
    machine = f"{os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"Seed {options.seed}, {width}x{height}, {machine}, {driver}")
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(options.seed, options.resolution, Path(scratch))
        for name in options.groups or GROUPS:
            print(f"\n### {name}\n\n{HEADING}")
            for row in GROUPS[name](setting):
                print(row, flush=True)


main()
