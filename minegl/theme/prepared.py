"""Keeps the built-in art on disk as it is sent to the GPU, since preparing it takes most of a start.

A file holds a digest of everything that it was made from, and is a ZIP with checksums. So one that is out
of date or damaged is only made again. Users' art is never kept, as its files may change at any time.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import PIL
from numpy.typing import NDArray
from platformdirs import user_cache_path

from minegl.assets import PACKAGE, TEXTURES
from minegl.theme.texture import Texture

Arrays: TypeAlias = list[NDArray[Any]]


def prepared(textures: Sequence[Texture], settings: object, prepare: Callable[[], Arrays]) -> Arrays:
    """What `prepare` gives. That must follow from the textures, and from what `repr(settings)` shows."""
    if not all(texture.is_built_in for texture in textures):
        return prepare()
    job = repr([textures, settings]).replace(TEXTURES.as_posix(), "").encode()
    path = user_cache_path("minegl", appauthor=False) / "art" / f"{hashlib.sha256(job).hexdigest()[:16]}.npz"
    try:
        recipe = _digest([file for texture in textures for file in texture.files()]) + _digest_of_code()
    except OSError:
        return prepare()  # This gives a proper message for the file that is missing.
    with suppress(Exception), path.open("rb") as file, np.load(file) as stored:
        if stored["recipe"] == recipe:
            return [stored[f"arr_{index}"] for index in range(int(stored["count"]))]
    arrays = prepare()
    with suppress(OSError):
        _write(path, recipe, arrays)
    return arrays


def _write(path: Path, recipe: str, arrays: Arrays) -> None:
    """Another process may be reading the old file, or writing its own."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}-{id(arrays)}.npz")
    try:
        np.savez(draft, *arrays, recipe=recipe, count=len(arrays))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _digest_of_code() -> str:
    """Of the code that prepares art. A frozen game has all of that inside its executable."""
    if getattr(sys, "frozen", False):
        return repr(Path(sys.executable).stat().st_mtime_ns)
    return PIL.__version__ + _digest([PACKAGE / "images.py", *sorted((PACKAGE / "theme").rglob("*.py"))])


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
