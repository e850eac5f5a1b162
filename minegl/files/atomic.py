"""Files that are written whole or not at all."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from minegl.errors import MineglError

AnyPath: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once all of it is on the disk."""
    with explaining("write", path):
        target = Path(path).resolve()  # so that a link keeps pointing at the file
        if target.exists() and not target.is_file():
            raise MineglError(f"cannot write {path}: it is a folder or a device; give a file's name")
        if target.exists() and not os.access(target, os.W_OK):
            raise MineglError(f"cannot write {path}: it is read-only")
        draft = beside(target, f"{secrets.token_hex(4)}.draft")
        file = draft.open("xb")
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def explaining(verb: str, path: AnyPath) -> Iterator[None]:
    """Turn the system's errors into one line about the path that the user gave."""
    try:
        yield
    except OSError as error:
        folder = Path(path).parent
        cause = f"there is no folder {folder}" if not os.path.isdir(folder) else error.strerror or error  # noqa: PTH112
        raise MineglError(f"cannot {verb} {path}: {cause}") from error


def beside(target: Path, ending: str) -> Path:
    """A hidden file that belongs to `target`."""
    return target.with_name(f".{target.name}.{ending}")


def remove_drafts(target: Path) -> None:
    """Clear away what killed writers left. Only for one who holds the file's lock."""
    draft = re.compile(re.escape(beside(target, "").name) + r"[0-9a-f]{8}\.draft")
    with suppress(OSError):
        for other in target.parent.iterdir():
            if draft.fullmatch(other.name):
                other.unlink()
