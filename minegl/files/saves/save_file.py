"""A save that a program has open: locked, and written whole, now or on a thread."""

from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, Self

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath, explaining, locked, replacing
from minegl.files.saves.archive import read_archive
from minegl.files.saves.snapshot import Recorder, check_generator_version, restore
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.terrain import Generator
from minegl.world.world import World


def read_save(
    path: AnyPath, *, theme: AnyTheme = None, generator: str | Generator | None = None
) -> tuple[World, Any]:
    """A save's world and state. Readers need no lock, since a save is only ever replaced whole."""
    saved = read_archive(Path(path))
    return restore(Path(path), saved, Theme.of(theme), generator), saved.state


def read_state(path: AnyPath) -> Any:
    """Only the state, which needs no theme or generator."""
    return read_archive(Path(path)).state


class SaveFile:
    """Keeps other writers out of a save, which need not exist yet, until it is closed."""

    def __init__(self, path: AnyPath) -> None:
        self.path = Path(path)
        self._held = ExitStack()
        self._held.enter_context(locked(self.path))
        self._thread = self._held.enter_context(futures.ThreadPoolExecutor(1, "minegl-save"))
        self._closed = False
        self._writes: list[futures.Future[None]] = []
        self._recorder: Recorder | None = None
        self._known_good: tuple[int, int] | None = None

    def read(self, *, theme: AnyTheme = None, generator: str | Generator | None = None) -> tuple[World, Any]:
        """The world, and the state that was written with it."""
        self._report(wait=True)
        world, state = read_save(self.path, theme=theme, generator=generator)
        self._recorder = Recorder(world)  # now, so that the first autosave is as quick as the rest
        return world, state

    def write(self, world: World, state: object = None) -> None:
        """Save, and wait for it. Success makes up for any earlier write that failed."""
        snapshot = self._snapshot(world, state)
        futures.wait([write for write in self._writes if not write.cancelled()])
        self._writes.clear()
        self._store(snapshot)

    def write_in_background(self, world: World, state: object = None) -> None:
        """Save the world as it is now, without waiting. A later call, or `close`, raises any failure."""
        self._writes.append(self._thread.submit(self._store, self._snapshot(world, state)))
        self._report(wait=False)

    def close(self) -> None:
        """Finish writing, and let go of the lock."""
        self._closed = True
        with self._held:
            self._report(wait=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _snapshot(self, world: World, state: object) -> Callable[[BinaryIO], None]:
        if self._closed:
            raise BadValue(f"{self.path} has been closed; open a new SaveFile")
        if self._recorder is None or self._recorder.world is not world:
            self._recorder = Recorder(world)
        snapshot = self._recorder.snapshot(state)
        for write in self._writes:
            write.cancel()  # one that has not begun is out of date
        return snapshot

    def _report(self, *, wait: bool) -> None:
        while self._writes and (wait or self._writes[0].done()):
            write = self._writes.pop(0)
            if not write.cancelled():
                write.result()

    def _store(self, snapshot: Callable[[BinaryIO], None]) -> None:
        # A damaged or newer save may still be rescued, so it is never written over. An empty file cannot be.
        with explaining("write", self.path):
            if self.path.is_file() and self.path.stat().st_size and self._stamp() != self._known_good:
                check_generator_version(self.path, read_archive(self.path).header)
            with replacing(self.path) as file:
                snapshot(file)
            self._known_good = self._stamp()

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns
