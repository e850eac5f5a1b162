"""A lock between processes. The system releases it when its process ends, however that happens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def holding(marker: Path, *, wait: bool = False) -> Iterator[None]:
    """Lock the file `marker`, which exists only meanwhile. Unless `wait`, a taken lock is a TimeoutError."""
    lock = FileLock(marker, timeout=-1 if wait else 0, thread_local=False)
    while not _acquire(lock, marker):
        lock.release()
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes no open file, so there `release` removes it.
            marker.unlink()
        lock.release()


def _acquire(lock: FileLock, marker: Path) -> bool:
    """False if the last holder removed the marker meanwhile, as a lock on that would keep nobody out."""
    with marker.open("ab") as opened:
        lock.acquire()
        with suppress(FileNotFoundError):
            return os.path.samestat(os.fstat(opened.fileno()), marker.stat())
    return False
