"""The renderer's one reader of a world's edits."""

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE, Rect, merged
from minegl.world.cells import Cells
from minegl.world.channels import BLOCKS, WALLS, Channel
from minegl.world.light.fixed import span_of
from minegl.world.props import spread_props
from minegl.world.world import World

Table: TypeAlias = NDArray[Any]
"""Indexed by a channel's value."""
Watcher: TypeAlias = tuple[Callable[[Rect], None], Table | None]

STRIDE = 8  # The copy moves by multiples of this many cells.
SLACK = 4  # An area shrinks again when it is this many times as large as it needs to be.


class Follower:
    """Keeps a copy of the cells near the view, and tells its watchers which of them have changed.

    It offers `theme`, `bounds`, `ground` and `cells` as a world does, so that it can be read in place of one.
    """

    def __init__(self, world: World) -> None:
        self._world, self._revision = world, world.revision
        self.theme, self.bounds, self.ground = world.theme, world.bounds, world.ground
        self._watchers: dict[Channel, list[Watcher]] = {BLOCKS: [], WALLS: []}
        self._copy = Cells.empty(NOWHERE)  # It has only the channels that are watched.

    def watch(self, name: str, on_edit: Callable[[Rect], None], table: Table | None = None) -> None:
        """Have `on_edit` called with a rectangle round the cells in which a channel has changed.

        With a table, a change counts only if the old and the new value have different entries in it.
        """
        channel = self._world.channel(name)
        if channel not in self._watchers:
            self._watchers[channel], self._copy = [], Cells.empty(NOWHERE)
        self._watchers[channel].append((on_edit, table))

    def update(self, seen: Rect) -> None:
        """Report the edits since the last call. Then move the copy, if it must, to suit these cells."""
        world, area = self._world, self._copy.area
        if self._revision != world.revision:
            edits, self._revision = world.changes(self._revision), world.revision
            for inside in merged(edit & area for edit in edits):
                self._compare(world.cells(inside))
            # There is nothing to compare the other cells with, so any of their channels may have changed.
            for outside in merged([part for edit in edits for part in edit.without(area)]):
                for on_edit, _ in chain.from_iterable(self._watchers.values()):
                    on_edit(outside)

        needed = _with_margin(seen)
        if not suits(area, needed, STRIDE):
            old, self._copy = self._copy, Cells.empty(needed.aligned(STRIDE))
            for cells in (old, *map(world.cells, self._copy.area.without(area))):
                self._copy.paste(cells, self._watchers)

    def cells(self, area: Rect) -> Cells:
        """The caller must neither change nor keep them. Only those far from the view come from the world."""
        copy = self._copy
        if not copy.area.holds(area):
            return self._world.cells(area)
        part = area.within(copy.area)
        return Cells(area, {name: grid[part] for name, grid in copy.grids.items()}, copy.channels)

    def drawn_cells(self, area: Rect) -> Cells:
        """As `World.drawn_cells`, but it has "parts" only if a large prop is near."""
        cells = self.cells(area)
        if reach := self.theme.prop_reach:
            around = self.cells(area.grown(reach)).blocks
            if np.count_nonzero(self.theme.large_props.take(around)):
                cells.grids[BLOCKS.name], cells.grids["parts"] = spread_props(around, self.theme)
        return cells

    def _compare(self, new: Cells) -> None:
        """Put these cells into the copy, and tell the watchers what that changes."""
        area, old = new.area, self.cells(new.area)
        # Most channels are as they were, which their bytes show more quickly than a write does.
        was, now = ({name: grid.tobytes() for name, grid in cells.grids.items()} for cells in (old, new))
        differing = [one for one in self._watchers if was.get(one.name) != now.get(one.name)]
        olds = {one: old.grid(one).copy() for one in differing}
        values = {one: new.grids.get(one.name, one.empty) for one in differing}
        for channel, changed in self._copy.write(area, values).items():
            before, after, all_changed = olds[channel], new.grid(channel), _around(changed, area)
            for on_edit, table in self._watchers[channel]:
                if table is None:
                    on_edit(all_changed)
                elif np.count_nonzero(counts := table.take(before) != table.take(after)):
                    on_edit(_around(counts, area))


def _around(chosen: NDArray[np.bool_], area: Rect) -> Rect:
    """The least rectangle round the chosen cells of an area, of which there must be one or more."""
    return area if chosen.size == 1 else Rect.around(chosen).moved(area.x, area.y)


def suits(area: Rect, needed: Rect, stride: int) -> bool:
    """Whether an area holds the cells that are needed, and is not far too large for them."""
    return area.holds(needed) and area.area <= SLACK * needed.area + (4 * stride) ** 2


def _with_margin(seen: Rect) -> Rect:
    """Of all that reads the copy, light looks furthest. Its own area moves by the same stride."""
    return span_of(seen.grown(1).aligned(STRIDE))
