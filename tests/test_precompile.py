"""Every kernel is compiled before play, on every core, and the user can give up at any moment."""

import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest
from numba.extending import is_jitted

from minegl.precompile import KERNEL_LIST, kernel_groups, line_for, parse

RENEW = "run `pytest tests/test_precompile.py --renew-kernels`"


def test_the_list_has_the_kernels_and_types_that_are_really_used(gl, python, tmp_path, request):
    result = python(Path(__file__).with_name("rehearsal.py"), "kernels.txt")
    assert result.returncode == 0, result.stderr
    if request.config.getoption("--renew-kernels"):
        KERNEL_LIST.write_bytes((tmp_path / "kernels.txt").read_bytes())
    used, listed = (path.read_text("utf-8").splitlines() for path in (tmp_path / "kernels.txt", KERNEL_LIST))
    assert set(used) == set(listed), RENEW
    lines = [line for line in used if line.startswith("minegl")]
    assert lines and [line_for(*parse(line)) for line in lines] == lines


def test_every_kernel_is_on_the_list_or_is_called_by_one_that_is():
    kernels, package = {}, KERNEL_LIST.parent
    for path in package.rglob("*.py"):
        if "@kernel" in path.read_text("utf-8"):
            module = import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
            for one in filter(is_jitted, vars(module).values()):
                if one.__module__ == module.__name__:
                    kernels[f"{one.__module__}:{one.__name__}"] = one.py_func
    reached = [line.split()[0] for group in kernel_groups() for line in group]
    for caller in reached:
        called = kernels[caller].__code__.co_names
        reached += [name for name, one in kernels.items() if one.__name__ in called and name not in reached]
    assert not kernels.keys() - reached, f"use these in tests/rehearsal.py, and then {RENEW}"


PLAY = """
from minegl import Block, World
from minegl.kit import Stage, Window

stage = Stage(World.from_blocks([[Block.AIR] * 4, [Block.STONE] * 4]))
with Window(size=(160, 100)) as window:
    window.play(stage, frames=1)
    from minegl.world import flow, mixing
    from minegl.world.light import lamplight
    print(*[len(one.signatures) for one in (flow._enter, mixing.dab, lamplight._add_each_lamp)])
"""


def test_a_window_has_every_kernel_ready_by_its_first_frame(python, desktop):
    result = python("-c", PLAY, **desktop)
    assert result.stdout == "1 1 2\n", result.stderr  # Lamps are added with and without sprites' shadows.


# A worker reads the list again, so `sitecustomize` gives every process a short one.
SHORT_LIST = """
import pathlib, minegl.precompile
minegl.precompile.KERNEL_LIST = pathlib.Path("list.txt")
"""
PAIR = """
from minegl.kernel import kernel

@kernel
def first(x): return x + 1
@kernel
def second(x): return x + 2
"""
FIRST_START = """
import pathlib, time
from pair import first, second
first(1)
while not list(pathlib.Path().rglob("second*.lock")) + list(pathlib.Path().rglob("second*.nbc")):
    time.sleep(0.01)
print(second(1), len(second.stats.cache_hits))
"""


def test_a_missing_kernel_starts_a_worker_whose_work_is_not_done_twice(python, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SHORT_LIST)
    (tmp_path / "list.txt").write_text("#\n\npair:first (int64,)\npair:second (int64,)\n")
    (tmp_path / "pair.py").write_text(PAIR)
    result = python("-c", FIRST_START, PYTHONPATH=".", NUMBA_NUM_THREADS="2", NUMBA_CACHE_DIR="cache")
    assert result.stdout == "3 1\n", result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_a_first_render_without_compiling_the_rest(gl, tmp_path):
    """The picture is drawn on a thread, which Python would otherwise wait for."""
    (tmp_path / "map.csv").write_text("air,air\nstone,stone\n")
    environment = os.environ | {"NUMBA_CACHE_DIR": "cache", "NUMBA_NUM_THREADS": "1"}
    code = "import signal as s, minegl.cli as c; s.signal(s.SIGINT, s.default_int_handler); exit(c.main())"
    command = [sys.executable, "-c", code, "render", "map.csv", "-o", "map.png"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not list(tmp_path.glob("cache/**/*.nbc")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert len(list(tmp_path.rglob("*.nbc"))) <= 3 and not (tmp_path / "map.png").exists()
