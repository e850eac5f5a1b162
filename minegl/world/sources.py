"""Where a world's unedited cells come from: a built-in generator, a user's function, or a given grid."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minegl.errors import BadValue
from minegl.generators.registry import make_generator
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells, checked_cells, given_channels
from minegl.world.channels import BLOCKS, GENERATED, WALLS
from minegl.world.packing import Packed
from minegl.world.record import SIDE
from minegl.world.skyline import SKY_DEPTH, default_walls, find_ground, find_skyline, has_valley, open_air

Generator: TypeAlias = Callable[[int, int, int, int, int], ArrayLike | tuple[ArrayLike | None, ...]]
"""A user's function of (seed, x, y, width, height) that returns blocks, or a tuple of grids.

The tuple has blocks, walls or weights, liquids, levels and shapes. It may stop after any of them, or have
None in place of any but the blocks.
"""

GENERATED_NAMES = frozenset(channel.name for channel in GENERATED)
GROUND_COLUMNS = 256  # the first columns of a function's world, which decide its ground
WIDEST_ISLAND = 2 * SIDE  # In a function's world, wider rock may count as mainland and have walls under it.


class BuiltInSource:
    """A built-in generator always gives the same cells, so none need be stored."""

    def __init__(self, name: str, version: int, settings: Mapping[str, Any], seed: int, bounds: Rect) -> None:
        self.name, self.version = name, version
        self.generator = make_generator(name, version, settings)
        self.used = set(self.generator.ids)
        self.channel_names = GENERATED_NAMES
        self.identity = name, version, asdict(self.generator)
        self._seed, self._bounds = seed, bounds

    def cells(self, area: Rect, theme: Theme) -> Cells:
        grids = self.generator.carve(self._seed, area, self._bounds)
        return Cells(area, {channel.name: grid for channel, grid in zip(GENERATED, grids, strict=False)})

    def stored(self) -> list[Packed]:
        return []

    def check(self, theme: Theme) -> None:
        """Refuse a theme that lacks any id that the generator makes."""
        for channel in GENERATED:
            present = channel.ids(theme).values() if channel.ids else ()
            needed = self.generator.ids.get(channel.name, {})
            if missing := [name for name, number in needed.items() if number not in present]:
                raise BadValue(
                    f"the {self.name} generator needs a theme with the {channel.name} {', '.join(missing)}; "
                    "add them, or pass a generator"
                )


class FunctionSource:
    """A user's function is called once for each region, and its answer is kept and saved.

    So what has been seen never changes, even if the function is not pure or is rewritten later.
    """

    def __init__(self, function: Generator, seed: int, bounds: Rect, kept: Iterable[Packed] = ()) -> None:
        self.function = function
        self.channel_names = GENERATED_NAMES
        self.identity = "function"  # It may be renamed or rewritten.
        self.ground_was_given = True
        """False if the world's ground came from `find_ground`, so that another seed needs another search."""
        self.open_under_islands = True
        """Whether the default walls leave the air under an island open. Saves of formats 1 and 2 do not."""
        self.on_new_region: Callable[[Rect], None] = lambda region: None
        """Told of each region that the function is asked for."""
        self._seed, self._bounds = seed, bounds
        self._kept = {region.area: region for region in kept}
        self.used = {name for region in self._kept.values() for name in region.names}
        # These two are by the left column of a region, and hold for one theme.
        self._skylines: dict[int, NDArray[np.int64]] = {}
        self._open_air: dict[int, Grid] = {}  # [y, x] from row 0, packed as bits
        self._skylines_theme: Theme | None = None

    def cells(self, area: Rect, theme: Theme) -> Cells:
        cells = Cells.empty(area)
        for region in self._regions(area, theme):
            if WALLS.name not in region.grids:
                region = Cells(region.area, region.grids | {WALLS.name: self._default_walls(region, theme)})
            cells.paste(region)
        return cells

    def stored(self) -> list[Packed]:
        return list(self._kept.values())

    def check(self, theme: Theme) -> None:
        for region in self._kept.values():
            region.cells().check(theme)

    def call(self, area: Rect, theme: Theme) -> Cells:
        """What the function gives now, in the channels that it gives. This is checked, but not kept."""
        answer: Any = self.function(self._seed, *area)
        # A tuple may also be one grid's rows.
        if not (isinstance(answer, tuple) and answer and np.ndim(answer[0]) == 2):
            return checked_cells([answer], area, theme)
        if len(answer) > len(given_channels()):
            raise BadValue(
                f"the generator returns {len(answer)} grids; "
                "at most blocks, walls, liquids, levels and shapes"
            )
        cells = checked_cells(answer, area, theme)
        self.used.update(cells.grids)
        return cells

    def find_ground(self, theme: Theme) -> int:
        """The row where most of the first columns turn solid."""
        searched = self._bounds & Rect(0, 0, GROUND_COLUMNS, SKY_DEPTH)
        return find_ground(lambda band: self._blocks(band, theme), searched, theme)

    def _blocks(self, area: Rect, theme: Theme) -> Grid:
        cells = Cells.empty(area, [BLOCKS])
        for region in self._regions(area, theme):
            cells.paste(region, [BLOCKS])
        return cells.blocks

    def _regions(self, area: Rect, theme: Theme) -> Iterable[Cells]:
        """The function's answer for each region that `area` touches. It is asked only for new ones."""
        for region in (area.aligned(SIDE) & self._bounds).tiles(SIDE, SIDE):
            if region in self._kept:
                yield self._kept[region].cells()
            else:
                cells = self.call(region, theme)
                self._kept[region] = Packed(region, cells)
                self._kept[region].compress()  # now, so that it takes little memory
                self.on_new_region(region)
                yield cells

    def _default_walls(self, region: Cells, theme: Theme) -> Grid:
        left, top, width, height = region.area
        if top >= SKY_DEPTH:  # The skyline is somewhere above, and need not be found.
            return theme.wall_behind[region.blocks]
        if theme is not self._skylines_theme:  # Another theme may have other opaque blocks.
            self._skylines, self._open_air, self._skylines_theme = {}, {}, theme
        skyline = self._skyline(left, theme) - top
        walls = default_walls(region.blocks, skyline, theme)
        has_covered_air = (~theme.opaque[region.blocks] & (np.arange(height)[:, None] > skyline)).any()
        if self.open_under_islands and has_covered_air:
            is_open = np.unpackbits(self._open_air_of(left, theme)[top : top + height], axis=1, count=width)
            walls[: len(is_open)][is_open > 0] = NO_WALL
        return walls

    def _skyline(self, left: int, theme: Theme) -> NDArray[np.int64]:
        """The first opaque row in each column of the regions that start at this one."""
        if left not in self._skylines:
            columns = Rect(left, 0, SIDE, SKY_DEPTH) & self._bounds
            self._skylines[left] = find_skyline(lambda band: self._blocks(band, theme), columns, theme)
        return self._skylines[left]

    def _open_air_of(self, left: int, theme: Theme) -> Grid:
        """The sky in those columns. Finding where an island ends takes a look to either side of them."""
        if left not in self._open_air:
            around = Rect(left, 0, SIDE, 1).grown(WIDEST_ISLAND) & self._bounds
            skyline = np.concatenate([self._skyline(x, theme) for x in range(around.x, around.right, SIDE)])
            is_open = np.zeros((0, around.width), np.bool_)
            if has_valley(skyline):
                blocks = self._blocks(around._replace(height=int(skyline.max())), theme)
                is_open = open_air(theme.opaque[blocks])
            self._open_air[left] = np.packbits(is_open[:, left - around.x :][:, :SIDE], axis=1)
        return self._open_air[left]


class GridSource:
    """A grid that was given or imported. It is stored whole, and never changed."""

    def __init__(self, grid: Packed) -> None:
        self._packed, self._grid = grid, grid.cells()
        self.used = set(grid.names)
        self.channel_names = frozenset(self._grid.grids)

    @cached_property
    def identity(self) -> int:
        return zlib.crc32(self._grid.walls.tobytes(), zlib.crc32(self._grid.blocks.tobytes()))

    def cells(self, area: Rect, theme: Theme) -> Cells:
        return self._grid.cut(area)

    def stored(self) -> list[Packed]:
        return [self._packed]

    def check(self, theme: Theme) -> None:
        self._grid.check(theme)


Source: TypeAlias = BuiltInSource | FunctionSource | GridSource
"""Each gives the `cells` of a rectangle and what a save must have `stored`, and can `check` a theme.

Its cells are empty in all channels but its `channel_names`, and `used` names those that it has given so far.
Two that have the same `identity`, which is fit for JSON, give the same world for a seed and a size.
"""
