"""A kernel is compiled once, and again whenever anything that is built into it has changed."""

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
def named(): return [NAMED for _ in range(1)][0]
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


RACE = """
import pathlib, sys
from minegl.kernel import kernel

@kernel
def doubled(x): return 2 * x

indexes = lambda: list(pathlib.Path().rglob("*.nbi"))
if sys.argv[1] == "whole":
    doubled(1)
    indexes()[0].rename("first")
elif sys.argv[1] == "fraction":
    doubled(0.5)
    pathlib.Path("first").replace(indexes()[0])
else:
    print(repr(doubled(3)), len(doubled.stats.cache_hits))
"""


def test_two_processes_that_save_one_kernel_at_once_do_not_mix_up_its_types(python, tmp_path):
    """Neither sees the other's index, and the first one's is written last."""
    (tmp_path / "race.py").write_text(RACE)
    results = [python("race.py", turn, NUMBA_CACHE_DIR="cache") for turn in ("whole", "fraction", "later")]
    assert results[-1].stdout == "6 1\n", [one.stderr for one in results]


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
