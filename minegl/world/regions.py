"""A world's cells in memory, in square regions."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells, Changed, Mask, block_effects
from minegl.world.channels import (
    BLOCKS,
    Channel,
    Channels,
    Value,
    Values,
    declared,
    with_channels,
)
from minegl.world.packing import Packed
from minegl.world.record import SIDE, Edit, Key, Record, key_of

CACHED = 2048  # unedited regions that stay in memory, at 8 KB each unless they have weights
BULK = 256  # a read of more regions than this does not go through the cache
BAND = 2**21  # cells that such a read generates at once
PIECE = 64 * SIDE, 4 * SIDE  # the width and height of the parts of a large write, which fit in the cache
BOX_HEIGHT = 16  # Scattered changes are recorded as a rectangle for each band of this many rows in a region.


class Regions:
    """Edited regions stay for good. The others are cached for a while, and made again on demand."""

    def __init__(
        self,
        bounds: Rect,
        make: Callable[[Rect], Cells],
        record: Record,
        edits: Iterable[Packed],
        channels: Channels,
    ) -> None:
        """`make` gives the unedited cells of any rectangle in `bounds`. `edits` are regions from a save."""
        self.bounds, self._make, self.record = bounds, make, record
        self.channels = channels
        self.declared_at = {channel.name: 1 for channel in declared(channels)}
        """The revision in which each of the game's own channels was added."""
        self._cached: OrderedDict[Key, Cells] = OrderedDict()
        self._edited: dict[Key, Cells] = {}
        # The edited regions as they were at `_packed_revision`. Those from a save are unpacked on first use.
        self._packed = {key_of(edit.area): edit for edit in edits}
        record.note_saved(self._packed)
        self._packed_revision = record.revision
        self.used = {name for edit in self._packed.values() for name in edit.names}
        """The names of the channels that edits have written to."""

    def add_channels(self, channels: Collection[Channel]) -> bool:
        """Add these channels, as a part of the next edit. Returns whether any is new."""
        known, self.channels = self.channels, with_channels(self.channels, channels)
        self.declared_at |= {name: self.record.revision + 1 for name in self.channels if name not in known}
        return len(self.channels) > len(known)

    def region(self, key: Key) -> Cells:
        """The region itself, not a copy."""
        return self._edited.get(key) or self._cached.get(key) or self._load([key])[key]

    def area(self, key: Key) -> Rect:
        return self.bounds & (key[0] * SIDE, key[1] * SIDE, SIDE, SIDE)

    def value(self, channel: Channel, x: int, y: int) -> Any:
        """One channel of one cell. Outside the map it is empty."""
        _, _, width, height = self.bounds
        if not (0 <= x < width and 0 <= y < height):
            return channel.empty
        grid = self.region((x // SIDE, y // SIDE)).grids.get(channel.name)
        return channel.empty if grid is None else grid.item(y % SIDE, x % SIDE)

    def cells(self, area: Rect, channels: Sequence[Channel] | None = None) -> Cells:
        """A copy of these channels, or of all. Outside the map they are empty."""
        cells = Cells.empty(area) if channels is None else Cells.empty(area, channels)
        cells.channels = self.channels
        inside = area & self.bounds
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

    def grids(self, channel: Channel, *, everywhere: bool) -> Iterator[tuple[Rect, Values]]:
        """The area and the grid of each edited region that stores this channel, or else of every region."""
        saved = [key for key, region in self._packed.items() if region.has(channel)]
        edited = [key for key, region in self._edited.items() if channel.name in region.grids]
        for key in _keys(self.bounds) if everywhere else sorted({*saved, *edited}):
            region = self.region(key)
            yield region.area, region.grid(channel)

    def set_cell(self, x: int, y: int, values: Mapping[Channel, Value]) -> None:
        """As one edit, set these channels of one cell."""
        self._set_cell(self._region_at(x, y), x, y, values)

    def set_block(self, x: int, y: int, block: int, theme: Theme) -> None:
        """As `write_blocks` for one cell, but many times quicker."""
        region = self._region_at(x, y)
        old = region.blocks.item(y % SIDE, x % SIDE)
        if old != block:
            values: dict[Channel, Value] = {BLOCKS: block}
            for channel, value, applies in block_effects(region, old, block, theme):
                if applies:
                    values[channel] = value
            self._set_cell(region, x, y, values)

    def write(self, area: Rect, values: Mapping[Channel, Values | Value]) -> None:
        """As one edit, set these channels of a rectangle, each to one value or to a grid that covers it."""

        def change(region: Cells, part: Rect) -> Changed:
            return region.write(part, {channel: _cut(new, part, area) for channel, new in values.items()})

        self.edit(area, change)

    def write_blocks(self, area: Rect, blocks: Grid | int, theme: Theme) -> None:
        """As `write` for the blocks, with all that follows from a change of block."""
        self.edit(area, lambda region, part: region.write_blocks(part, _cut(blocks, part, area), theme))

    def edit(self, area: Rect, change: Callable[[Cells, Rect], Changed], *, scattered: bool = False) -> None:
        """As one edit, let `change` write to each region's part of a rectangle, which is clipped to the map.

        The edit is recorded as that rectangle or, if it is `scattered`, as small ones round what changed.
        """
        inside, edit = area & self.bounds, None
        for piece in inside.tiles(*PIECE):
            for region in self._load(_keys(piece)).values():
                part = region.area & piece
                if changed := change(region, part):
                    edit = edit or self.record.begin_edit()
                    self.note_changed(edit, region, part, changed, None if scattered else inside)
                    self.note_cells(region, part, changed)

    def note_changed(
        self, edit: Edit, region: Cells, part: Rect, changed: Changed, area: Rect | None = None
    ) -> None:
        """Keep a region that has changed, and add `area`, or else rectangles round the cells, to an edit."""
        self._keep(key_of(region.area), region)
        self.used.update(channel.name for channel in changed)
        if area is not None:
            edit.update((channel.name, [area]) for channel in changed)
            return
        boxes = {group: _boxes(mask, part) for group, mask in _by_group(changed).items()}
        for channel in changed:
            edit.setdefault(channel.name, []).extend(boxes[channel.group])

    def note_cells(self, region: Cells, part: Rect, changed: Changed) -> None:
        """Record that the latest edit wrote to these cells."""
        key = key_of(region.area)
        for group, mask in _by_group(changed).items():
            in_region = mask
            if mask.shape != (SIDE, SIDE):
                in_region = np.zeros((SIDE, SIDE), np.bool_)
                in_region[part.within(region.area)] = mask
            self.record.note(key, group, in_region)

    def changes(self, since: int, channels: Collection[str]) -> list[Rect]:
        """The rectangles of the edits after that revision, or else the regions that hold them."""
        areas = self.record.rectangles(since, channels)
        return [self.area(key) for key in self.record.regions_after(since)] if areas is None else areas

    def packed_edits(self) -> list[Packed]:
        """Every edited region as it is now. Only those that changed since the last call are copied."""
        for key in self.record.regions_after(self._packed_revision):
            if region := self._edited.get(key):  # A packet may have written only what was there already.
                self._packed[key] = Packed(region.area, region.cut(region.area))
        self._packed_revision = self.record.revision
        return list(self._packed.values())

    def clear_cache(self) -> None:
        self._cached.clear()

    def _region_at(self, x: int, y: int) -> Cells:
        _, _, width, height = self.bounds
        if not (0 <= x < width and 0 <= y < height):
            raise IndexError(f"({x}, {y}) is outside this {width}x{height} world")
        return self.region((x // SIDE, y // SIDE))

    def _set_cell(self, region: Cells, x: int, y: int, values: Mapping[Channel, Value]) -> None:
        key, cell, edit = (x // SIDE, y // SIDE), (y % SIDE, x % SIDE), None
        for channel, value in values.items():
            if region.set_cell(channel, cell, value):
                if edit is None:
                    edit = self.record.begin_edit()
                    self._keep(key, region)
                self.used.add(channel.name)
                edit[channel.name] = [(x, y, 1, 1)]
                self.record.note(key, channel.group, cell[0] * SIDE + cell[1])

    def _keep(self, key: Key, region: Cells) -> None:
        if key not in self._edited:
            self._edited[key] = region
            self._cached.pop(key, None)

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
            made = self._make(self.area((min(columns), min(rows))) | self.area((max(columns), max(rows))))
            for key in missing:
                self._cached[key] = made.cut(self.area(key))
        regions = {key: self._edited.get(key) or self._cached[key] for key in keys}
        while len(self._cached) > CACHED:
            self._cached.popitem(last=False)
        return regions


def _cut(values: Any, part: Rect, area: Rect) -> Any:
    """A part of a grid that covers `area`. One value stands for all its cells, and so for any part."""
    # A write reads the part several times, which is slow while its rows lie far apart in a wide grid.
    return np.ascontiguousarray(values[part.within(area)]) if isinstance(values, np.ndarray) else values


def _keys(area: Rect) -> list[Key]:
    """The regions that a rectangle touches."""
    if not area.area:
        return []
    columns = range(area.x // SIDE, (area.right - 1) // SIDE + 1)
    rows = range(area.y // SIDE, (area.bottom - 1) // SIDE + 1)
    return [(column, row) for row in rows for column in columns]


def _by_group(changed: Changed) -> dict[str, Mask]:
    """The cells that changed in any channel of each group."""
    masks: dict[str, Mask] = {}
    for channel, mask in changed.items():
        masks[channel.group] = masks[channel.group] | mask if channel.group in masks else mask
    return masks


def _boxes(mask: Mask, area: Rect) -> list[tuple[int, int, int, int]]:
    """The least rectangle round the chosen cells in each band of BOX_HEIGHT rows that has any."""
    boxes: list[tuple[int, int, int, int]] = []
    for top in range(0, area.height, BOX_HEIGHT):
        rows, columns = mask[top : top + BOX_HEIGHT].nonzero()
        if len(rows):
            left, first = int(columns.min()), int(rows[0])
            width, height = int(columns.max()) - left + 1, int(rows[-1]) - first + 1
            boxes.append((area.x + left, area.y + top + first, width, height))
    return boxes
