"""A world's cells in memory, in square regions, and the record of changes to them."""

from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.world.cells import Cells
from minegl.world.channels import CHANNELS, LIQUIDS, WALLS, WEIGHTS, Channel
from minegl.world.packing import Packed

SIDE = 64  # cells along each side of a region
CACHED = 2048  # unedited regions that stay in memory, at 8 KB each unless they have weights
BULK = 256  # a read of more regions than this does not go through the cache
BAND = 2**21  # cells that such a read generates at once
PIECE = 64 * SIDE, 4 * SIDE  # the width and height of the parts of a large write, which fit in the cache
RECORDED = 1024  # the latest edits, whose own rectangles are remembered

Key: TypeAlias = tuple[int, int]
"""A region's column and row."""
Edit: TypeAlias = tuple[Collection[str], tuple[int, int, int, int]]
"""The names of the channels that an edit changed, and its rectangle."""


class Regions:
    """Edited regions stay for good. The others are cached for a while, and made again on demand."""

    def __init__(self, bounds: Rect, make: Callable[[Rect], Cells], edits: Iterable[Packed]) -> None:
        """`make` gives the unedited cells of any rectangle in `bounds`. `edits` are regions from a save."""
        self.revision = 0
        self._bounds, self._make = bounds, make
        self._cached: OrderedDict[Key, Cells] = OrderedDict()
        self._edited: dict[Key, Cells] = {}
        # The edited regions as they were at `_packed_revision`. Those from a save are unpacked on first use.
        self._packed = {_keys(edit.area)[0]: edit for edit in edits}
        self._packed_revision = 0
        self.has_liquid = any(edit.has(LIQUIDS) for edit in self._packed.values())
        """Whether any edited region has had liquid in it."""
        # The record of changes: the latest edits one by one, and the revision of each region's last edit.
        self._latest_edits: deque[Edit] = deque(maxlen=RECORDED)
        self._revisions: OrderedDict[Key, int] = OrderedDict()

    def value(self, channel: str, x: int, y: int) -> int:
        """One channel of one cell inside the map."""
        key = x // SIDE, y // SIDE
        region = self._edited.get(key) or self._cached.get(key) or self._load([key])[key]
        grid = region.grids.get(channel)
        return 0 if grid is None else grid.item(y % SIDE, x % SIDE)

    def set_value(self, channel: str, x: int, y: int, value: int) -> None:
        """Set the block or wall of one cell inside the map. A cell that is given a wall becomes pure."""
        key = x // SIDE, y // SIDE
        region = self._edited.get(key) or self._cached.get(key) or self._load([key])[key]
        grid, cell = region.grids[channel], (y % SIDE, x % SIDE)
        if channel == "walls" and "weights" in region.grids:
            self.write(Rect(x, y, 1, 1), {WALLS: value, WEIGHTS: 0})
        elif grid.item(cell) != value:
            grid[cell] = value
            self._note_edit((channel,), (x, y, 1, 1))
            self._mark_edited(key, region)

    def cells(self, area: Rect, channels: Sequence[Channel] = CHANNELS) -> Cells:
        """A copy of these channels. Outside the map they are empty."""
        cells = Cells.empty(area, channels)
        inside = area & self._bounds
        keys = _keys(inside)
        if len(keys) > BULK:
            # Generate straight into the result, and lay only the edited regions over it.
            edited = [key for key in keys if key in self._edited or key in self._packed]
            if len(edited) < len(keys):
                for band in inside.bands(BAND):
                    cells.paste(self._make(band), channels)
            keys = edited
        for region in self._load(keys).values():
            cells.paste(region, channels)
        return cells

    def write(self, area: Rect, values: Mapping[Channel, Grid | int]) -> None:
        """As one edit, set these channels of a rectangle, each to one value or to a grid that covers it.

        The rectangle is clipped to the map.
        """
        inside = area & self._bounds
        changed: set[str] = set()
        for piece in inside.tiles(*PIECE):
            for key, region in self._load(_keys(piece)).items():
                overlap = region.area & piece
                for channel, new in values.items():
                    part = new if isinstance(new, int) else new[overlap.within(area)]
                    if region.write(channel, overlap, part):
                        if not changed:
                            self._note_edit(changed, inside)  # The record keeps this set, which may yet grow.
                        changed.add(channel.name)
                        self._mark_edited(key, region)
        self.has_liquid |= LIQUIDS.name in changed

    def changes(self, since: int, channels: Collection[str]) -> list[Rect]:
        """The rectangles of the edits after that revision, or else the regions that hold them."""
        count = max(self.revision - since, 0)
        if count > len(self._latest_edits):
            return [self._edited[key].area for key in self._edited_after(since)]
        edits = islice(reversed(self._latest_edits), count)
        areas = dict.fromkeys(area for names, area in edits if any(name in channels for name in names))
        return [Rect(*area) for area in areas]

    def packed_edits(self) -> list[Packed]:
        """Every edited region as it is now. Only those that changed since the last call are copied."""
        for key in self._edited_after(self._packed_revision):
            region = self._edited[key]
            self._packed[key] = Packed(region.area, region.cut(region.area))
        self._packed_revision = self.revision
        return list(self._packed.values())

    def clear_cache(self) -> None:
        self._cached.clear()

    def _note_edit(self, channels: Collection[str], area: tuple[int, int, int, int]) -> None:
        self.revision += 1
        self._latest_edits.append((channels, area))

    def _mark_edited(self, key: Key, region: Cells) -> None:
        if key not in self._edited:
            self._edited[key] = region
            self._cached.pop(key, None)
        self._revisions[key] = self.revision
        self._revisions.move_to_end(key)

    def _edited_after(self, revision: int) -> Iterator[Key]:
        for key, last_edit in reversed(self._revisions.items()):
            if last_edit <= revision:
                return
            yield key

    def _load(self, keys: list[Key]) -> dict[Key, Cells]:
        """These regions. Any that are neither in memory nor from a save are made, all in one call."""
        missing = []
        for key in keys:
            if key in self._cached:
                self._cached.move_to_end(key)
            elif key in self._edited:
                continue
            elif saved := self._packed.get(key):
                self._edited[key] = saved.cells().cut(saved.area)
            else:
                missing.append(key)
        if missing:
            columns, rows = zip(*missing, strict=True)
            made = self._make(self._area(min(columns), min(rows)) | self._area(max(columns), max(rows)))
            for key in missing:
                self._cached[key] = made.cut(self._area(*key))
        regions = {key: self._edited.get(key) or self._cached[key] for key in keys}
        while len(self._cached) > CACHED:
            self._cached.popitem(last=False)
        return regions

    def _area(self, column: int, row: int) -> Rect:
        return self._bounds & (column * SIDE, row * SIDE, SIDE, SIDE)


def _keys(area: Rect) -> list[Key]:
    """The regions that a rectangle touches."""
    if not area.area:
        return []
    columns = range(area.x // SIDE, (area.right - 1) // SIDE + 1)
    rows = range(area.y // SIDE, (area.bottom - 1) // SIDE + 1)
    return [(column, row) for row in rows for column in columns]
