"""Keeps a game for Linux small, and keeps it from breaking the player's drivers."""

import subprocess
from pathlib import Path

from PyInstaller.config import CONF
from PyInstaller.depend import dylib
from PyInstaller.utils.hooks import collect_dynamic_libs

# Graphics and sound drivers load these too, and fail if the game's copy is older than they need.
# Every desktop has them. PyInstaller itself leaves out OpenGL and most of the C library.
SYSTEM_LIBRARIES = r"lib(stdc\+\+|gcc_s|mvec|z|expat|tinfo|uuid|X11|X11-xcb|Xau|Xdmcp|Xext|bsd|md)\.so.*"

# The wheels of these carry tens of megabytes of symbols. Stripping everything would break NumPy's libraries.
WITH_SYMBOLS = {"llvmlite": "*.so", "pyglm": "*.so", "zstandard": "backend_c*.so"}


def leave_out_system_libraries() -> None:
    """PyInstaller gives a hook no way to leave a library out, so this adds to its own list."""
    dylib.exclude_list = dylib.MatchList({*dylib._excludes, SYSTEM_LIBRARIES})


def stripped_libraries() -> list[tuple[str, str, str]]:
    """Copies without symbols, as PyInstaller lists them: the path in the game, the file, and its kind."""
    copies = []
    for package, pattern in WITH_SYMBOLS.items():
        for original, folder in collect_dynamic_libs(package, search_patterns=[pattern]):
            in_game = Path(folder, Path(original).name)
            copy = Path(CONF["workpath"], "stripped", in_game)
            copy.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["strip", "-o", copy, original], check=True)
            copies.append((str(in_game), str(copy), "BINARY"))
    return copies
