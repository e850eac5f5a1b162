"""Shortens a first start: a second process compiles some kernels into the cache, beside this one.

numba compiles on one thread at a time, so a thread would not help. Nothing waits for that process. A kernel
that it has not finished by the time that it is needed is compiled here, as it would be anyway.
"""

import subprocess
import sys
from contextlib import suppress

from minegl.theme.blocks import Block
from minegl.world.world import World


class Precompiler:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._may_start = not getattr(sys, "frozen", False)  # A frozen game cannot run a module.

    def start(self) -> None:
        """Only the first call does anything."""
        if self._may_start:
            self._may_start, nowhere = False, subprocess.DEVNULL
            command = sys.executable, "-P", "-m", __name__
            with suppress(OSError):  # A program that embeds Python may have no interpreter to start.
                self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()


def compile_light() -> None:
    World.from_blocks([[Block.TORCH], [Block.STONE]]).light()


def compile_flow() -> None:
    world = World.from_blocks([[Block.AIR], [Block.AIR]])
    world.pour(0, 0, 1, 1, "water")
    world.flow()


if __name__ == "__main__":
    # These are the slowest to compile, and the last that a game needs.
    compile_light()
    compile_flow()
