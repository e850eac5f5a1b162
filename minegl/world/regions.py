"""A world's cells in memory: edited regions are kept for good, and the rest are made again on demand."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid

SIDE = 64  # cells
CACHED = 2048  # unedited regions, of 8 KB each
BULK = 256 * SIDE * SIDE  # a read of more cells than this goes past the cache
BAND = 2**21  # cells that are generated at once
RECORDED = 1024  # edits whose own rectangles are remembered


@dataclass(slots=True)
class Region:
    area: Rect
    blocks: Grid
    walls: Grid
    revision: int = 0
    """The world's revision at the last edit here."""


class Regions:
    def __init__(self, bounds: Rect, make: Callable[[Rect], tuple[Grid, Grid]]) -> None:
        self.bounds = bounds
        self.revision = 0
        self._make = make
        self._record: deque[tuple[str | None, tuple[int, int, int, int]]] = deque(maxlen=RECORDED)
        self._edited: dict[tuple[int, int], Region] = {}  # in order of revision
        self._cached: OrderedDict[tuple[int, int], Region] = OrderedDict()

    def at(self, x: int, y: int) -> Region:
        """The region of a cell inside the map."""
        key = x // SIDE, y // SIDE
        region = self._edited.get(key) or self._cached.get(key)
        if region is None:
            self._load(Rect(x, y, 1, 1))
            return self._cached[key]
        return region

    def read(self, area: Rect) -> tuple[Grid, Grid]:
        """New grids of blocks and walls, with air and no wall outside the map."""
        blocks = np.zeros((area.height, area.width), np.uint8)
        walls = np.full_like(blocks, NO_WALL)
        inside = area & self.bounds
        if inside.aligned(SIDE).area > BULK:
            for band in inside.bands(BAND):
                blocks[band.within(area)], walls[band.within(area)] = self._make(band)
            regions = self._edited_in(inside)
        else:
            regions = self._load(inside)
        for region in regions:
            part = region.area & inside
            source, target = part.within(region.area), part.within(area)
            blocks[target], walls[target] = region.blocks[source], region.walls[source]
        return blocks, walls

    def write(self, area: Rect, channel: str, value: int) -> None:
        """Set one channel of a rectangle inside the map."""
        changed = []
        for piece in area.tiles(64 * SIDE, 4 * SIDE):
            for region in self._load(piece):
                part = getattr(region, channel)[(region.area & piece).within(region.area)]
                if (part != value).any():
                    part[:] = value
                    changed.append(region)
        if changed:
            self.keep(changed, channel, area)

    def keep(self, regions: list[Region], channel: str | None, area: tuple[int, int, int, int]) -> None:
        """Note one edit, which changed these regions."""
        self.revision += 1
        self._record.append((channel, area))
        for region in regions:
            key = region.area.x // SIDE, region.area.y // SIDE
            region.revision = self.revision
            self._cached.pop(key, None)
            self._edited.pop(key, None)
            self._edited[key] = region

    def changes(self, since: int, channel: str | None) -> list[Rect]:
        count = max(self.revision - since, 0)
        if count > len(self._record):
            return [region.area for region in self.edited(since)]
        edits = islice(reversed(self._record), count)
        areas = dict.fromkeys(area for edited, area in edits if channel is None or edited in (None, channel))
        return [Rect(*area) for area in areas]

    def edited(self, since: int = 0) -> Iterator[Region]:
        """The regions that changed after revision `since`, newest first."""
        for region in reversed(self._edited.values()):
            if region.revision <= since:
                return
            yield region

    def forget(self) -> None:
        """Drop what can be made again."""
        self._cached.clear()

    def _edited_in(self, area: Rect) -> list[Region]:
        if len(self._edited) < area.area // SIDE**2:
            return [region for region in self._edited.values() if (region.area & area).area]
        return [self._edited[key] for key in _keys(area) if key in self._edited]

    def _load(self, area: Rect) -> list[Region]:
        """Every region that `area` touches. The missing ones are made in one call."""
        keys = _keys(area)
        found = {key: self._edited.get(key) or self._cached.pop(key, None) for key in keys}
        missing = [key for key in keys if found[key] is None]
        if missing:
            columns, rows = zip(*missing, strict=True)
            span = _area(min(columns), min(rows)) | _area(max(columns), max(rows))
            span &= self.bounds
            blocks, walls = self._make(span)
            for key in missing:
                part = _area(*key) & self.bounds
                found[key] = Region(part, blocks[part.within(span)].copy(), walls[part.within(span)].copy())
        regions = {key: region for key, region in found.items() if region}
        self._cached.update((key, region) for key, region in regions.items() if not region.revision)
        while len(self._cached) > CACHED:
            self._cached.popitem(last=False)
        return list(regions.values())


def _keys(area: Rect) -> list[tuple[int, int]]:
    if not area.area:
        return []
    columns = range(area.x // SIDE, (area.right - 1) // SIDE + 1)
    return [
        (column, row) for row in range(area.y // SIDE, (area.bottom - 1) // SIDE + 1) for column in columns
    ]


def _area(column: int, row: int) -> Rect:
    return Rect(column * SIDE, row * SIDE, SIDE, SIDE)
