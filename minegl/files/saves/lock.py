"""The writer's lock on a save. The system lets go of it when its process ends, however that happens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from minegl.errors import MineglError
from minegl.files.atomic import beside, explaining, remove_drafts


@contextmanager
def locked(path: Path) -> Iterator[None]:
    target = path.resolve()
    marker = beside(target, "lock")
    lock = FileLock(marker, timeout=0, thread_local=False)
    with explaining("write", path):
        try:
            while not _acquire(lock, marker):
                lock.release()
        except Timeout:
            raise MineglError(
                f"{path} is locked, as another game or program has it open; close that first"
            ) from None
    try:
        remove_drafts(target)
        yield
    finally:
        with suppress(OSError):  # Windows removes no open file
            marker.unlink()
        lock.release()


def _acquire(lock: FileLock, marker: Path) -> bool:
    """False if the last holder removed the marker meanwhile, as a lock on that would keep nobody out."""
    with marker.open("ab") as opened:
        lock.acquire()
        with suppress(FileNotFoundError):
            return os.path.samestat(os.fstat(opened.fileno()), marker.stat())
    return False
