"""The record of a world's edits: rectangles for `changes`, and the single cells for `diff`."""

import secrets
import time
from collections import OrderedDict, deque
from collections.abc import Collection, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect

SIDE = 64  # cells along each side of a region
RECORDED = 1024  # the latest edits, whose own rectangles are remembered

Key: TypeAlias = tuple[int, int]
"""A region's column and row."""
Edit: TypeAlias = dict[str, list[tuple[int, int, int, int]]]
"""For each channel that an edit changed, rectangles that hold the changed cells."""
Stamps: TypeAlias = NDArray[np.int64]
"""A stamp ranks a write to a cell. Of two worlds' writes to one cell, both keep that with the higher stamp.

An edit's stamp is positive, and grows with the time. The cells of a region that came whole from a save or
from a user's generator have a negative one. A cell that follows from the seed alone has NEVER.
"""
NEVER = -(2**63)
WORLD_BITS = 11  # The low bits of a stamp tell apart the worlds that write in the same microsecond.


def microseconds() -> int:
    return time.time_ns() // 1000


class Clock:
    """Gives stamps. It follows the time of day, but never falls behind a stamp that it has seen."""

    def __init__(self) -> None:
        self._time, self._world = 0, secrets.randbits(WORLD_BITS)

    def stamp(self) -> int:
        self._time = max(microseconds(), self._time + 1)
        return self._time << WORLD_BITS | self._world

    def witness(self, stamp: int) -> None:
        self._time = max(self._time, stamp >> WORLD_BITS)

    def whole_stamp(self, *, is_saved: bool) -> int:
        """For a whole region. A saved one outranks a generated one, and an older one outranks a newer."""
        age = -(self.stamp() >> 2)
        return age if is_saved else age - 2**61


class CellHistory:
    """The revision and the stamp of the last write to each cell, in one region and one group of channels.

    A few writes take little memory as a list of notes. Many are folded into a grid.
    """

    __slots__ = ("_folded", "_notes", "revision")
    MOST_NOTES = 64
    MOST_NOTES_WHEN_READ = 8  # A history that is read is likely to be read again soon.

    def __init__(self) -> None:
        self.revision = 0
        """Of the last write to any of its cells."""
        self._notes: list[tuple[int, int | Stamps, int | bytes]] = []
        self._folded: NDArray[np.int64] | None = None

    def note(self, revision: int, stamp: int | Stamps, cells: int | NDArray[np.bool_]) -> None:
        """`cells` is one cell's number, y * SIDE + x, or a mask of SIDE * SIDE."""
        self.revision = revision
        self._notes.append(
            (revision, stamp, cells if isinstance(cells, int) else np.packbits(cells).tobytes())
        )
        if len(self._notes) > self.MOST_NOTES:
            self.read()

    def read(self) -> NDArray[np.int64]:
        """Two rows, for reading only: the cells' revisions and their stamps."""
        table = self._folded
        if table is None:
            table = np.array([[0], [NEVER]], np.int64).repeat(SIDE * SIDE, axis=1)
        revisions, stamps = table
        for revision, stamp, cells in self._notes:
            chosen = cells if isinstance(cells, int) else np.unpackbits(np.frombuffer(cells, np.uint8)) > 0
            revisions[chosen], stamps[chosen] = revision, stamp
        if self._folded is not None or len(self._notes) > self.MOST_NOTES_WHEN_READ:
            self._folded, self._notes = table, []
        return table


class Record:
    def __init__(self) -> None:
        self.revision = 0
        self.clock = Clock()
        self.stamp = 0
        """Of the latest edit."""
        self.histories: dict[Key, dict[str, CellHistory]] = {}
        """For each region that has been written to, by the name of a group of channels."""
        self.whole: dict[Key, tuple[int, int]] = {}
        """A revision and a stamp for each region that another world cannot make, oldest first."""
        self._latest_edits: deque[Edit] = deque(maxlen=RECORDED)
        self._revisions: OrderedDict[Key, int] = OrderedDict()  # of each region's last edit, oldest first

    def begin_edit(self) -> Edit:
        """Start a new revision. The caller fills in its rectangles."""
        self.revision += 1
        self.stamp = self.clock.stamp()
        edit: Edit = {}
        self._latest_edits.append(edit)
        return edit

    def note(
        self, key: Key, group: str, cells: int | NDArray[np.bool_], stamp: int | Stamps | None = None
    ) -> None:
        """Note that the latest edit wrote to these cells. By default they get that edit's own stamp."""
        histories = self.histories.setdefault(key, {})
        if group not in histories:
            histories[group] = CellHistory()
        histories[group].note(self.revision, self.stamp if stamp is None else stamp, cells)
        self._revisions[key] = self.revision
        self._revisions.move_to_end(key)

    def note_saved(self, keys: Collection[Key]) -> None:
        """A save's edited regions count as the first edit, so that all edits come after revision 0."""
        if keys:
            self.revision = 1
            self._revisions.update(dict.fromkeys(keys, 1))
            self.whole.update(dict.fromkeys(keys, (1, self.clock.whole_stamp(is_saved=True))))

    def note_generated(self, region: Rect) -> None:
        """Making a region is no edit, so it is counted with the next one."""
        stamp = self.clock.whole_stamp(is_saved=False)
        self.whole.setdefault(key_of(region), (self.revision + 1, stamp))

    def last_writes(self, key: Key, group: str) -> tuple[NDArray[np.int64], Stamps]:
        """The revision and the stamp of each cell of a region, by the cell's number."""
        revisions, stamps = (self.histories.get(key, {}).get(group) or CellHistory()).read()
        _, least = self.whole.get(key, (0, NEVER))
        return revisions, np.maximum(stamps, least)

    def rectangles(self, since: int, channels: Collection[str]) -> list[Rect] | None:
        """Those of the edits after that revision, or None if some have been forgotten."""
        count = max(self.revision - since, 0)
        if count > len(self._latest_edits):
            return None
        edits = islice(reversed(self._latest_edits), count)
        areas = [area for edit in edits for name in edit if name in channels for area in edit[name]]
        return [Rect(*area) for area in dict.fromkeys(areas)]

    def regions_after(self, since: int) -> Iterator[Key]:
        """The regions that have been written to after that revision."""
        for key, revision in reversed(self._revisions.items()):
            if revision <= since:
                return
            yield key


def key_of(region: Rect) -> Key:
    return region.x // SIDE, region.y // SIDE
