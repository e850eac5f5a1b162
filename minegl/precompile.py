"""Compiles kernels before they are called, on every core.

numba learns a kernel's argument types from its first call. To compile earlier, we read those types from
`kernels.txt`, which `tests/test_precompile.py` writes and checks.

numba compiles on one thread at a time, so the other cores run worker processes. They share their results
through the cache on disk, and a lock for each kernel keeps two processes from doing the same work.
"""

import atexit
import gc
import itertools
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

KERNEL_LIST = Path(__file__).with_name("kernels.txt")
MOST_WORKERS = 5  # Each takes about 200 MB, and with more the slowest kernel sets the time anyway.


def compile_kernels() -> None:
    """Compile or load all of minegl's kernels now, so that none is compiled in the middle of play.

    `kit.Window` calls this behind its loading picture. In a loop of your own, call it before the first frame.
    """
    lines = list(itertools.chain(*kernel_groups()))
    _compile(lines, skip_claimed=True)
    _compile(lines, skip_claimed=False)


@cache
def kernel_groups() -> list[list[str]]:
    """The lines of the list. A group holds what one task adds, in the order in which that task needs it."""
    groups = KERNEL_LIST.read_text("utf-8").split("\n\n")
    return [group.splitlines() for group in groups[1:]]  # The first is the file's comment.


def line_for(kernel: Any, signature: tuple[Any, ...]) -> str:
    return f"{kernel.py_func.__module__}:{kernel.py_func.__name__} {signature!r}"


def parse(line: str) -> tuple[Any, tuple[Any, ...]]:
    """The kernel and the signature that `line_for` was given."""
    from numba import types

    name, _, signature = line.partition(" ")
    return resolve_name(name), eval(signature, vars(types) | {"bool": types.boolean})


def on_missing(kernel: Any, signature: tuple[Any, ...]) -> None:
    """If the cache lacks one kernel of the list, it probably lacks the others too."""
    if any(line_for(kernel, signature) in group for group in kernel_groups()):
        _start_workers()


@cache
def _start_workers() -> None:
    from numba import config

    if sys.stderr and sys.stderr.isatty():
        print("minegl: compiling for this computer; later starts will be quicker", file=sys.stderr)
    # In a frozen game, or a program that embeds Python, `sys.executable` would start that program again.
    if getattr(sys, "frozen", False) or not Path(sys.executable or "").name.lower().startswith("python"):
        return
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "NUMBA_NUM_THREADS": "1"}
    command, nowhere = [sys.executable, "-P", "-c", f"import {__name__} as m; m.work()"], subprocess.DEVNULL
    for _ in range(min(config.NUMBA_NUM_THREADS - 1, MOST_WORKERS)):  # That is the number of usable cores.
        with suppress(OSError):
            worker = subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            atexit.register(worker.wait)
            atexit.register(worker.kill)  # The last to be registered runs first.


def work() -> None:
    """A worker takes each group from its end, so the main process seldom has to wait until the two meet."""
    from numba.core.bytecode import FunctionIdentity

    gc.set_threshold(50_000)  # At the usual 700, collections take a tenth of the time.
    # numba tells functions of one name apart by a serial number, which must not repeat between processes.
    FunctionIdentity._unique_ids = itertools.count(os.getpid() * 1_000_000)
    _compile((line for group in kernel_groups() for line in reversed(group)), skip_claimed=True)


def _compile(lines: Iterable[str], *, skip_claimed: bool) -> None:
    """With `skip_claimed`, leave out the kernels that another process is compiling, and do not wait."""
    for line in lines:
        # Another numba may spell a type differently, and a kernel that has no cache has no `is_claimed`.
        # Nothing is lost, since a kernel that is skipped is compiled at its first call.
        with suppress(Exception):
            kernel, signature = parse(line)
            if not (skip_claimed and kernel.is_claimed(signature)):
                kernel.compile(signature)
