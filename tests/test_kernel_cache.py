"""A kernel is compiled once, and again whenever anything that is built into it has changed."""

import runpy
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from minegl.kernel import kernel

FILES = {
    "parts.py": """
from enum import IntEnum
import numpy as np
from minegl.kernel import kernel

NAMED = 1
DOTTED = 2
BEHIND = 3
TABLE = np.zeros(2000, np.int64)
TABLE[1000] = 4

class Kind(IntEnum):
    ROCK = 5

@kernel
def behind(): return BEHIND

@kernel
def literal(): return 6
""",
    "main.py": """
import parts
from minegl.kernel import kernel
from parts import NAMED, TABLE, Kind, behind, literal

@kernel
def named(): return (lambda: NAMED)()
@kernel
def dotted(): return parts.DOTTED
@kernel
def indirect(): return behind()
@kernel
def table(): return TABLE[1000]
@kernel
def member(): return Kind.ROCK.value
@kernel
def called(): return literal()

kernels = named, dotted, indirect, table, member, called
print(*[one() for one in kernels], "compiled", sum(len(one.stats.cache_misses) for one in kernels))
""",
}
FROZEN = """
import pathlib, sys, platformdirs
platformdirs.user_cache_path = lambda *_, **__: pathlib.Path(sys.argv[1])
sys.frozen, sys.executable = True, "game"
from parts import literal
literal()
print(len(literal.stats.cache_misses))
"""


def test_a_kernel_follows_changes_in_other_modules_and_is_otherwise_not_compiled_again(python, tmp_path):
    def run():
        result = python("-B", "main.py")
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    assert run() == "1 2 3 4 5 6 compiled 6"
    assert run() == "1 2 3 4 5 6 compiled 0"
    changed = FILES["parts.py"]
    for number in range(1, 7):
        changed = changed.replace(f" {number}\n", f" {number}0\n")
    (tmp_path / "parts.py").write_text(changed)
    assert run() == "10 20 30 40 50 60 compiled 6"


def doubler(folder):
    """A new kernel, as a new process would make it."""
    (folder / "doubling.py").write_text("def doubled(x): return 2 * x")
    scope = runpy.run_path(str(folder / "doubling.py"), run_name=__name__)
    return kernel(scope["doubled"])


def test_each_type_of_argument_has_its_own_code(tmp_path):
    assert (doubler(tmp_path)(1), doubler(tmp_path)(0.25)) == (2, 0.5)
    later = doubler(tmp_path)
    assert (repr(later(3)), repr(later(0.75)), len(later.stats.cache_hits)) == ("6", "1.5", 2)


DAMAGE = {
    "empty": lambda stored: b"",
    "cut short": lambda stored: stored[: len(stored) // 2],
    "one bit": lambda stored: stored[:500] + bytes([stored[500] ^ 1]) + stored[501:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(tmp_path, damage):
    doubler(tmp_path)(1)
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    for hits in 0, 1:
        doubled = doubler(tmp_path)
        assert (doubled(4), len(doubled.stats.cache_hits)) == (8, hits)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_kernel_runs_when_the_disk_is_full(tmp_path, monkeypatch):
    doubled, write_bytes = doubler(tmp_path), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda _, data: write_bytes(Path("/dev/full"), data))
    assert doubled(4) == 8 and not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize(
    "name",
    [
        "caching.FunctionCache",
        "compiler.CompileResult._rebuild",
        "compiler.CompileResult._reduce",
        "codegen.JITCPUCodegen.magic_tuple",
    ],
)
def test_only_the_cache_is_lost_if_numba_drops_a_name(tmp_path, monkeypatch, name):
    owner, _, attribute = f"numba.core.{name}".rpartition(".")
    monkeypatch.setattr(resolve_name(owner), attribute, None)
    for _ in range(2):
        doubled = doubler(tmp_path)
        assert (doubled(4), len(doubled.stats.cache_hits)) == (8, 0)


def test_only_the_cache_is_lost_if_its_module_cannot_be_imported(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "minegl.kernel_cache", None)
    assert doubler(tmp_path)(4) == 8


def test_a_frozen_game_shares_its_kernels_only_with_the_same_build(python, tmp_path):
    """PyInstaller marks a game with `sys.frozen`, and a file stands in for the executable."""

    def compiled(build, cache="cache"):
        (tmp_path / "game").write_text(build)
        result = python("-c", FROZEN, cache)
        assert result.returncode == 0, result.stderr
        return int(result.stdout)

    (tmp_path / "parts.py").write_text(FILES["parts.py"])
    assert [compiled("one"), compiled("one"), compiled("two")] == [1, 0, 1]
    assert compiled("one", cache="game") == 1  # No folder can be made there, and the game still runs.
