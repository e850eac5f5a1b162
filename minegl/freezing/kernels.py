"""Compiles the kernels while a game is built, so that its players never wait for the compiler."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.config import CONF


def compile_for_players() -> list[Path]:
    """The files of machine code. They use only instructions that every player's processor has."""
    folder = Path(CONF["workpath"], "kernels")
    shutil.rmtree(folder, ignore_errors=True)
    settings = {"NUMBA_CACHE_DIR": str(folder), "NUMBA_CPU_NAME": "generic"}
    if platform.machine().lower() in ("x86_64", "amd64"):
        # Processors have had these since about 2009, and NumPy 2.4 needs them too.
        settings["NUMBA_CPU_FEATURES"] = "+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt"
    command = [sys.executable, "-c", "import minegl; minegl.compile_kernels()"]
    subprocess.run(command, env=os.environ | settings, check=True)
    return sorted(folder.rglob("*.nbc"))
