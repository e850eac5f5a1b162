"""A save that a program has open. It is locked, and it is written whole, at once or on a thread."""

import json
from concurrent import futures
from contextlib import ExitStack
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Any, Self

import numpy as np

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath, explaining, locked, replacing
from minegl.files.notices import notice
from minegl.files.saves.archive import Contents, encode_state, read_archive, write_archive
from minegl.files.saves.editor_view import EditorView
from minegl.files.saves.restore import restore
from minegl.files.saves.snapshot import take_snapshot
from minegl.theme.theme import AnyTheme
from minegl.threads import Pool
from minegl.world.origin import Origin
from minegl.world.sources import Generator
from minegl.world.world import World


class Default(Enum):
    KEEP_STATE = "keep the state that the save has"


KEEP_STATE = Default.KEEP_STATE
"""The default of `state=`. It cannot be None, which is itself a state."""

NO_STATE = encode_state(None)


class SaveOrigin(Origin):
    """The save that a world was loaded from."""

    def __init__(self, path: AnyPath, state: bytes) -> None:
        super().__init__(Path(path), [] if state == NO_STATE else ["state"])
        self.name = str(path)
        self.state = state
        """As JSON. It goes into copies of the save, until another state is given."""


def read_save(
    path: AnyPath, *, theme: AnyTheme = None, generator: str | Generator | None = None
) -> tuple[World, Any]:
    """A save's world and state. Readers need no lock, since a save is only ever replaced whole."""
    return _world_and_state(path, read_archive(path), theme, generator)


def read_state(path: AnyPath) -> Any:
    """Only the state, which needs no theme or generator."""
    return json.loads(read_archive(path).state)


class SaveFile:
    """Keeps other writers out of a save, which need not exist yet, until it is closed."""

    def __init__(self, path: AnyPath) -> None:
        self._held = ExitStack()
        self._held.enter_context(locked(Path(path)))
        self._thread = self._held.enter_context(Pool(1, "minegl-save"))
        self.path = Path(path).resolve()
        """The file that was opened, whatever the current folder is later."""
        self._named_path = _NamedPath(self.path, str(Path(path)))
        self._closed = False
        self._writes: list[futures.Future[None]] = []
        self._latest: Contents | None = None  # what the file holds once the waiting writes are done
        self._known_stamp: tuple[int, int] | None = None  # of the file as it was last read or written

    def read(self, *, theme: AnyTheme = None, generator: str | Generator | None = None) -> tuple[World, Any]:
        """The world, and the state that was written with it."""
        self._report(wait=True)
        saved = read_archive(self._named_path)
        self._latest, self._known_stamp = saved, self._stamp()
        return _world_and_state(self._named_path, saved, theme, generator)

    def write(self, world: World, state: object = KEEP_STATE) -> None:
        """Save, and wait for it. Success makes up for any earlier write that failed.

        With no `state`, a save of this world keeps its own. Any other gets the one that was loaded.
        """
        snapshot = self._snapshot(world, state)
        futures.wait([write for write in self._writes if not write.cancelled()])
        self._writes.clear()
        self._store(snapshot)

    def write_in_background(self, world: World, state: object = KEEP_STATE) -> None:
        """Save the world as it is now, without waiting. A later call, or `close`, raises any failure."""
        self._writes.append(self._thread.submit(self._store, self._snapshot(world, state)))
        self._report(wait=False)

    def close(self) -> None:
        """Finish writing, and release the lock."""
        self._closed = True
        with self._held:
            self._report(wait=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _snapshot(self, world: World, state: object) -> Contents:
        """What to write next."""
        if self._closed:
            raise BadValue(f"{self._named_path} has been closed; open a new SaveFile")
        if state is KEEP_STATE:
            snapshot = take_snapshot(world, NO_STATE)
            snapshot = replace(snapshot, state=self._state_to_keep(world, snapshot))
        else:
            snapshot = take_snapshot(world, encode_state(state))
            if isinstance(world.origin, SaveOrigin):
                world.origin.state = NO_STATE
        self._latest = snapshot = replace(snapshot, editor_view=EditorView.of(world, self.path))
        for write in self._writes:
            write.cancel()  # one that has not begun is now out of date
        return snapshot

    def _state_to_keep(self, world: World, snapshot: Contents) -> bytes:
        """The file's state if it is this world's, or else the loaded one. A notice tells of the other."""
        earlier = self._latest = self._latest or self._read_if_changed()
        origin, source, loaded = world.origin, self.path, NO_STATE
        if isinstance(origin, SaveOrigin) and origin.state != NO_STATE:
            source, loaded = origin.path, origin.state
        if earlier is None or earlier.state == loaded:
            return loaded
        if not _is_same_world(earlier, snapshot):
            if earlier.state != NO_STATE:
                notice(f"{self._named_path} held another world, whose state is dropped with it")
            return loaded
        if source != self.path:
            if earlier.state == NO_STATE:
                return loaded
            notice(
                f"{self._named_path} keeps its own state, not that of {source.name}; to choose, give state="
            )
        return earlier.state

    def _report(self, *, wait: bool) -> None:
        """Raise the error of any background write that failed."""
        while self._writes and (wait or self._writes[0].done()):
            write = self._writes.pop(0)
            if not write.cancelled():
                write.result()

    def _store(self, snapshot: Contents) -> None:
        self._read_if_changed()
        with explaining("write", self._named_path):
            with replacing(self._named_path) as file:
                write_archive(file, snapshot)
            self._known_stamp = self._stamp()

    def _read_if_changed(self) -> Contents | None:
        """This raises for a damaged or newer save, which may yet be rescued and so must stay."""
        with explaining("write", self._named_path):
            stamp = self._stamp()
        saved = read_archive(self._named_path) if stamp and stamp != self._known_stamp else None
        self._known_stamp = stamp
        return saved

    def _stamp(self) -> tuple[int, int] | None:
        """The file's size and time, or None if it is missing or empty."""
        status = self.path.stat() if self.path.is_file() else None
        return (status.st_size, status.st_mtime_ns) if status and status.st_size else None


def _world_and_state(
    path: AnyPath, saved: Contents, theme: AnyTheme, generator: str | Generator | None
) -> tuple[World, Any]:
    world = restore(path, saved, theme, generator)
    world.origin = SaveOrigin(path, saved.state)
    return world, json.loads(saved.state)


def _is_same_world(one: Contents, other: Contents) -> bool:
    """Whether two saves began alike: with one seed, size and generator, or from one grid of blocks."""
    first, second = one.header, other.header
    kind = first.generator["kind"]
    if (first.seed, first.bounds, kind) != (second.seed, second.bounds, second.generator["kind"]):
        return False
    if kind == "grid":
        (grid,), (other_grid,) = one.source, other.source
        return grid is other_grid or np.array_equal(grid.cells().blocks, other_grid.cells().blocks)
    return kind == "function" or first.generator == second.generator  # A function may be renamed.


@dataclass(frozen=True)
class _NamedPath:
    """An absolute path that messages show as the user wrote it."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name
