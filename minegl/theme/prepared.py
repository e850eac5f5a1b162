"""Keeps the built-in art on disk as it is sent to the GPU, since preparing it takes most of a start.

A file holds a digest of everything that it was made from, and a checksum. So one that is out of date or
damaged is only made again. Users' art is never kept, as its files may change at any time.
"""

import hashlib
import os
import sys
import zlib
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
    """What `prepare` gives, which must follow from the textures and from what `repr(settings)` shows.

    The arrays may be read-only.
    """
    if not all(texture.is_built_in for texture in textures):
        return prepare()
    job = repr([textures, settings]).replace(TEXTURES.as_posix(), "").encode()
    path = user_cache_path("minegl", appauthor=False) / "art" / f"{hashlib.sha256(job).hexdigest()[:16]}.npy"
    try:
        recipe = _digest([file for texture in textures for file in texture.files()]) + _digest_of_code()
    except OSError:
        return prepare()  # This gives a proper message for the file that is missing.
    with suppress(Exception):
        stored = np.load(path, mmap_mode="r")  # One record, whose fields are the seal and the arrays.
        seal, *arrays = (np.asarray(stored[name]) for name in stored.dtype.names)
        if seal == _seal(recipe, arrays):
            return arrays
        del stored, seal, arrays  # Windows replaces no file that is still mapped.
    arrays = prepare()
    with suppress(OSError):
        _write(path, [np.array(_seal(recipe, arrays)), *arrays])
    return arrays


def _seal(recipe: str, arrays: Arrays) -> str:
    """The recipe, with the form and the checksum of each array."""
    return repr([recipe, *((one.dtype.str, one.shape, zlib.crc32(one.ravel().data)) for one in arrays)])


def _write(path: Path, arrays: Arrays) -> None:
    """Another process may be reading the old file, or writing its own."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}-{id(arrays)}.npy")
    try:
        np.save(draft, np.array(tuple(arrays), [("", one.dtype, one.shape) for one in arrays]))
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
