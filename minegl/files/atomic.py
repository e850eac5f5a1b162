"""Files that are written whole or not at all: first as a hidden draft, which is then renamed."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from minegl.errors import MineglError
from minegl.files.lock import holding

AnyPath: TypeAlias = str | os.PathLike[str]

DRAFT_OR_ITS_LOCK = re.compile(r"\..+\.[0-9a-f]{8}\.draft(-lock)?")
PATIENCE = 2.0  # seconds to wait for another program to close a file


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once all of it is on the disk."""
    with explaining("write", path):
        target = Path(path).resolve()  # A link must keep pointing at the file.
        if target.exists() and not target.is_file():
            raise MineglError(f"cannot write {path}: it is a folder or a device; give a file's name")
        if target.exists() and not os.access(target, os.W_OK):
            raise MineglError(f"cannot write {path}: it is read-only")
        remove_abandoned_drafts(target.parent)
        # The name is cut so that the draft's is not too long for the system.
        draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.draft")
        with _owning(draft, wait=True):
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            patiently(draft.replace, target)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove what killed writers left in a folder. A living writer holds its draft's lock."""
    with suppress(OSError):
        for name in filter(DRAFT_OR_ITS_LOCK.fullmatch, os.listdir(folder)):  # noqa: PTH208
            with suppress(OSError), _owning((folder / name).with_suffix(".draft"), wait=False):
                pass


@contextmanager
def _owning(draft: Path, *, wait: bool) -> Iterator[None]:
    """Hold a draft's lock, and at the end remove the draft if it is still there."""
    with holding(draft.with_suffix(".draft-lock"), wait=wait):
        try:
            yield
        finally:
            draft.unlink(missing_ok=True)


def patiently(change: Callable[..., object], *arguments: Path) -> None:
    """Rename or remove a file. Windows refuses while any program has it open, so keep trying for a moment."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            change(*arguments)
            return
        except PermissionError as error:
            if time.monotonic() > deadline:
                cause = f"{error.strerror}; close any program that has it open, and try again"
                raise PermissionError(error.errno, cause) from error
        time.sleep(0.01)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other writers away from a file, which need not exist yet."""
    with ExitStack() as stack:
        with explaining("write", path):
            try:
                stack.enter_context(holding(beside(path.resolve(), "lock")))
            except TimeoutError:
                raise MineglError(
                    f"{path} is locked, as another game or program has it open; close that first"
                ) from None
        remove_abandoned_drafts(path.resolve().parent)
        yield


@contextmanager
def explaining(verb: str, path: AnyPath) -> Iterator[None]:
    """Turn the system's errors into one line about the path that the user gave."""
    try:
        yield
    except OSError as error:
        folder = Path(path).parent
        cause = f"there is no folder {folder}" if not os.path.isdir(folder) else error.strerror or error  # noqa: PTH112
        raise MineglError(f"cannot {verb} {path}: {cause}") from error


def stamp(path: Path) -> tuple[int, int] | None:
    """A file's size and time, which tell when it has been written. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def beside(target: Path, ending: str) -> Path:
    """A hidden file that belongs to `target`."""
    return target.with_name(f".{target.name}.{ending}")
