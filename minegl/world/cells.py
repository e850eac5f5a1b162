"""A rectangle of cells in every channel, and how a caller's arrays become one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minegl.errors import BadValue
from minegl.limits import MAX_WALLS
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.liquids import FULL
from minegl.theme.shapes import BOTTOM, CLOSED_SIDES, EMPTY, MIRRORED, TOP, Shape
from minegl.theme.theme import Theme
from minegl.world import fine
from minegl.world.channels import (
    BARE,
    BLOCKS,
    BUILT_IN,
    FINE,
    GENERATED,
    LEVELS,
    LIQUIDS,
    SHAPES,
    WALLS,
    WEIGHTS,
    Channel,
    Channels,
    Value,
    Values,
    as_array,
    other_values,
)
from minegl.world.weights import (
    mixed_cells,
    read_weights,
    renumbered_weights,
    walls_in_use,
    with_wall_count,
    wrong_cells,
)

Mask: TypeAlias = NDArray[np.bool_]
Changed: TypeAlias = dict[Channel, Mask]
"""For each channel that a write changed, the cells in which it did."""

FLOOR_LEVELS = np.array([(FULL + 1) // 2 * (shape == Shape.BOTTOM) for shape in range(EMPTY + 1)], np.uint8)
"""For each shape, the level that its liquid stands on. A slope's liquid rises from the cell's bottom."""
CAPACITIES = (FULL - FLOOR_LEVELS) * (np.arange(EMPTY + 1) != Shape.FULL)
"""For each shape, the most liquid that its cell holds."""


@dataclass(slots=True, eq=False)
class Cells:
    """A rectangle of cells, as a grid for each of its channels."""

    area: Rect
    grids: dict[str, Values]
    """By the channel's name. An optional channel that is missing is empty."""
    channels: Channels = field(default_factory=lambda: BUILT_IN, repr=False)
    """What those names mean."""

    @classmethod
    def empty(cls, area: Rect, channels: Iterable[Channel] = (BLOCKS, WALLS)) -> Self:
        return cls(area, {one.name: one.empty_grid(area) for one in channels if not one.optional})

    def grid(self, channel: Channel) -> Values:
        """A channel's grid, or a new, empty one if these cells lack it."""
        return self.grids[channel.name] if channel.name in self.grids else channel.empty_grid(self.area)

    @property
    def blocks(self) -> Grid:
        return self.grids["blocks"]

    @property
    def walls(self) -> Grid:
        return self.grids["walls"]

    @property
    def liquids(self) -> Grid:
        return self.grid(LIQUIDS)

    @property
    def levels(self) -> Grid:
        return self.grid(LEVELS)

    @property
    def shapes(self) -> Grid:
        return self.grid(SHAPES)

    def shapes_of(self, chosen: NDArray[np.bool_]) -> Grid:
        """The shapes of the blocks that are true in a table, such as `theme.solid`, and EMPTY for others."""
        shapes: Grid = (~chosen * np.uint8(EMPTY)).take(self.blocks)
        return np.maximum(shapes, self.shapes) if SHAPES.name in self.grids else shapes

    def shown_walls(self) -> Grid:
        """The walls, but for those behind a cut that faces the sky, which would stick out of a hillside.

        The first and the last row can be wrong, as the cells past them are not known.
        """
        if SHAPES.name not in self.grids:
            return self.walls
        walls, is_sky, closed = self.walls.copy(), self.walls == NO_WALL, CLOSED_SIDES.take(self.shapes)
        walls[1:][is_sky[:-1] & (closed[1:] & TOP == 0)] = NO_WALL
        walls[:-1][is_sky[1:] & (closed[:-1] & BOTTOM == 0)] = NO_WALL
        return walls

    def surface_levels(self) -> Grid:
        """How high the liquid stands in each cell. That is its level, unless it lies on a half block."""
        if SHAPES.name not in self.grids:
            return self.levels
        floors = FLOOR_LEVELS.take(self.shapes) * (self.levels > 0)
        return np.asarray(floors + np.minimum(self.levels, FULL - floors))

    def weights(self, walls: range) -> Grid:
        """[y, x, wall] weights of these walls, for pure and mixed cells alike. No wall reads as wall 0."""
        return read_weights(self.walls, self.grids.get("weights"), walls)

    def mixed(self) -> NDArray[np.bool_]:
        """Which cells have more than one wall, or are painted finely."""
        stored = self.grids.get("weights")
        mixed = np.zeros(self.walls.shape, bool) if stored is None else mixed_cells(stored)
        return mixed | self.grids[FINE.name].astype(bool) if FINE.name in self.grids else mixed

    def place_wall(self, chosen: NDArray[np.bool_], wall: int) -> None:
        """Give the chosen cells one pure wall, or `NO_WALL`."""
        self.walls[chosen] = wall
        for name in self.grids.keys() & {WEIGHTS.name, FINE.name}:
            self.grids[name][chosen] = 0

    def by_channel(self) -> list[tuple[Channel, Values]]:
        """The channels that are present, each with its grid."""
        return [(self.channels[name], grid) for name, grid in self.grids.items() if name in self.channels]

    def cut(self, area: Rect) -> "Cells":
        """A copy of a part, without the optional channels that are empty there."""
        part, grids = area.within(self.area), {}
        for channel, grid in self.by_channel():
            if not (channel.optional and channel.is_empty(grid[part])):
                grids[channel.name] = grid[part].copy()
        return Cells(area, grids, self.channels)

    def flipped(self, axis: int) -> "Cells":
        """The mirror image: upside down if the axis is 0, and from left to right if it is 1."""
        grids = {channel.name: np.flip(grid, axis).copy() for channel, grid in self.by_channel()}
        if FINE.name in grids:
            grids[FINE.name] = fine.flipped(self.grids[FINE.name], axis)
        if SHAPES.name in grids:
            grids[SHAPES.name] = MIRRORED[axis].take(grids[SHAPES.name])
        return Cells(self.area, grids, self.channels)

    def paste(self, other: "Cells", channels: Iterable[Channel] | None = None) -> None:
        """Copy these channels, or all, from `other`, where the two overlap."""
        if channels is None:
            channels = self._channels_of_either(other)
        overlap = self.area & other.area
        here, there = overlap.within(self.area), overlap.within(other.area)
        for channel in channels:
            name = channel.name
            if not channel.optional:
                self.grids[name][here] = other.grids[name][there]
            elif name in other.grids:
                grid, values = self._fitted(channel, other.grids[name][there])
                grid[here] = values
            elif name in self.grids:
                self.grids[name][here] = channel.empty

    def write(
        self, area: Rect, values: Mapping[Channel, Values | Value], where: Mask | None = None
    ) -> Changed:
        """Set channels of a part, each to one value or to a grid. `where` chooses among the part's cells."""
        changed, part = {}, area.within(self.area)
        for channel, given in values.items():
            clears = channel.optional and channel.is_empty(given)
            if clears and channel.name not in self.grids:
                continue
            grid, new = self._fitted(channel, given)
            old = grid[part]
            differs = old != new
            if where is not None:
                differs &= where[..., None] if channel.shape else where
            if np.count_nonzero(differs):
                np.copyto(old, np.asarray(new, old.dtype), where=True if where is None else differs)
                changed[channel] = any_in_cell(differs)
            if clears and channel.is_empty(grid):
                del self.grids[channel.name]
        return changed

    def write_blocks(
        self, area: Rect, blocks: Grid | int, theme: Theme, where: Mask | None = None
    ) -> Changed:
        """As `write` for the blocks, with all that follows from a change of block."""
        old = self.blocks[area.within(self.area)].copy()
        changed = self.write(area, {BLOCKS: blocks}, where)
        if changed:
            for channel, value, applies in block_effects(self, old, blocks, theme):
                if applies is True:
                    changed |= self.write(area, {channel: value}, changed[BLOCKS])
                elif applies is not False and np.count_nonzero(chosen := changed[BLOCKS] & applies):
                    changed |= self.write(area, {channel: value}, chosen)
        return changed

    def write_shapes(
        self, area: Rect, shapes: Grid | int, theme: Theme, where: Mask | None = None
    ) -> Changed:
        """As `write` for the shapes, which only solid blocks take."""
        is_solid = theme.solid.take(self.blocks[area.within(self.area)])
        changed = self.write(area, {SHAPES: shapes}, is_solid if where is None else is_solid & where)
        return changed | self.displace_liquids(area, theme) if changed else changed

    def displace_liquids(self, area: Rect, theme: Theme) -> Changed:
        """Take away the liquid that the blocks in a part leave no room for."""
        if LIQUIDS.name not in self.grids:
            return {}
        part = area.within(self.area)
        levels = np.minimum(self.levels, CAPACITIES.take(self.shapes_of(theme.solid)))[part]
        return self.write(area, {LIQUIDS: self.liquids[part] * (levels > 0), LEVELS: levels})

    def set_cell(self, channel: Channel, cell: tuple[int, int], value: Value) -> bool:
        """Set one channel of the cell at this index in the grids. Returns whether that changed it."""
        grid = self.grids.get(channel.name)
        if grid is None:
            if value == channel.empty:
                return False
            grid, _ = self._fitted(channel, value)
        elif (grid[cell] == value).all() if channel.shape else grid.item(cell) == value:
            return False
        grid[cell] = value
        return True

    def _channels_of_either(self, other: "Cells") -> list[Channel]:
        """The channels for which these cells or the others have a grid."""
        names = self.grids.keys() | other.grids.keys()
        return [channel for name in names if (channel := self.channels.get(name) or other.channels.get(name))]

    def __eq__(self, other: object) -> bool:
        """Whether they are the same cells, even if only one has a grid for some empty channel."""
        if not isinstance(other, Cells) or self.area != other.area:
            return False
        mine, theirs = self.cut(self.area), other.cut(other.area)
        return mine.grids.keys() == theirs.grids.keys() and all(
            np.array_equal(*mine._fitted(channel, grid)) for channel, grid in theirs.by_channel()
        )

    def other_ids(self, channel: str, known: Collection[int]) -> set[int]:
        """The ids in a channel that are not among those known. Any weight counts as a use of its wall."""
        others = other_values(self.grids[channel], known) if channel in self.grids else set()
        if channel == WALLS.name and WEIGHTS.name in self.grids:
            others |= set(walls_in_use(self.grids[WEIGHTS.name])) - set(known)
        if channel == WALLS.name and FINE.name in self.grids:
            others |= fine.used_walls(self.grids[FINE.name]) - set(known)
        return others

    def check(self, theme: Theme) -> None:
        """Refuse a theme that lacks any id in these cells."""
        for channel, grid in self.by_channel():
            if channel.is_text:
                channel.check_stored(grid)
            elif channel is FINE:
                if lacked := fine.used_walls(grid) - set(range(len(theme.walls))):
                    raise BadValue(
                        f"cells near x={self.area.x}, y={self.area.y} are painted with wall {min(lacked)}, "
                        "which this theme lacks; paint over it, or add the wall to the theme"
                    )
            elif not channel.is_per_wall:
                channel.checked(grid, self.area, theme)
            elif (lacking := grid[..., len(theme.walls) :]).any():
                raise BadValue(
                    f"the cell at {_first(lacking, self.area)} is painted with a wall that this "
                    "theme lacks; paint over it, or add the wall to the theme"
                )

    def check_weights(self) -> None:
        """Refuse weights that do not agree with the walls."""
        stored = self.grids.get(WEIGHTS.name)
        if stored is not None and (wrong := wrong_cells(self.walls, stored)).any():
            raise BadValue(
                f"the weights at {_first(wrong, self.area)} must add to 255, with the cell's wall the "
                "heaviest, or else be all zero; change a wall with the cells' place_wall"
            )
        if (grid := self.grids.get(FINE.name)) is not None:
            wrong = fine.wrong_fine_cells(grid, self.weights(range(MAX_WALLS)), self.walls)
            if wrong.any():
                raise BadValue(
                    f"the fine weights at {_first(wrong, self.area)} do not agree with the cell's wall; "
                    "change a wall with the cells' place_wall"
                )

    def check_levels(self) -> None:
        """Refuse levels that do not agree with the liquids."""
        wet = LIQUIDS.name in self.grids or LEVELS.name in self.grids
        if wet and (wrong := (self.liquids > 0) != (self.levels > 0)).any():
            raise BadValue(
                f"the cell at {_first(wrong, self.area)} needs both a liquid and a level, or neither"
            )

    def tidy_liquids(self, theme: Theme) -> None:
        """Make a generator's liquids whole: cells are as full as they can be, unless it gave levels."""
        if LIQUIDS.name in self.grids:
            levels = self.grids.get(LEVELS.name, np.uint8(FULL))
            levels = np.minimum(levels, CAPACITIES.take(self.shapes_of(theme.solid)))
            wet = (self.liquids > 0) & (levels > 0)
            self.grids |= {LIQUIDS.name: self.liquids * wet, LEVELS.name: levels * wet}

    def renumbered(self, tables: Mapping[str, Grid]) -> "Cells":
        """The cells with other ids. `tables` has one from old ids to new for each channel that holds ids."""
        grids = {name: tables[name][grid] if name in tables else grid for name, grid in self.grids.items()}
        if WEIGHTS.name in grids:
            grids[WEIGHTS.name] = renumbered_weights(grids[WEIGHTS.name], tables[WALLS.name])
        if FINE.name in grids:
            grids[FINE.name] = fine.renumbered(grids[FINE.name], tables[WALLS.name])
        return Cells(self.area, grids, self.channels)

    def _fitted(self, channel: Channel, values: Any) -> tuple[Values, Any]:
        """This channel's grid, which is added if need be, and the values in a shape that fits it."""
        if channel.name not in self.channels:
            self.channels = {**self.channels, channel.name: channel}
        grid = self.grid(channel)
        if channel.is_per_wall and isinstance(values, np.ndarray):
            count = max(grid.shape[-1], values.shape[-1])
            grid, values = with_wall_count(grid, count), with_wall_count(values, count)
        self.grids[channel.name] = grid
        return grid, values


def block_effects(cells: Cells, old: Any, new: Any, theme: Theme) -> list[tuple[Channel, Value, Any]]:
    """What follows where a block is replaced by another: each channel, its value, and where that applies.

    `old` and `new` may each be one id or a grid, and so the third is a truth value or a mask.
    """
    is_grid = isinstance(new, np.ndarray)
    is_solid = theme.solid.take(new) if is_grid else theme.solid.item(new)
    # Putting a prop, such as a torch, into an empty cell is the only change that leaves its decor.
    is_bared = is_solid | (old != 0) if is_grid else is_solid or new == 0 or old != 0
    effects: list[tuple[Channel, Value, Any]] = [(BARE, 1, is_bared)]
    for name in cells.grids:
        channel = cells.channels[name]
        if channel.with_block:
            effects.append((channel, channel.empty, True))
        elif channel is LIQUIDS or channel is LEVELS:
            effects.append((channel, 0, is_solid))
    return effects


def any_in_cell(chosen: Mask) -> Mask:
    """[y, x]: whether any of a cell's numbers is chosen, in a channel that may have several to a cell."""
    return chosen if chosen.ndim == 2 else mixed_cells(chosen.reshape(*chosen.shape[:2], -1).view(np.uint8))


def given_channels() -> list[Channel]:
    """The channels of the grids that a generator returns, in order. Weights go in the place of the walls."""
    return [channel for channel in GENERATED if channel is not WEIGHTS]


def checked_cells(given: Sequence[ArrayLike | None], area: Rect, theme: Theme) -> Cells:
    """A copy of a caller's blocks, then walls or weights, and so on. Each value must be allowed."""
    grids: dict[str, Values] = {}
    for channel, values in zip(given_channels(), given, strict=False):
        if values is None and channel is not BLOCKS:  # It is left out, in order to give a later one.
            continue
        array = as_array(values, channel.name)
        if channel is WALLS and array.ndim == 3:
            grids |= weighted_cells(array, area, theme).grids
        else:
            grids[channel.name] = channel.checked(array, area, theme)
    if LIQUIDS.name not in grids:
        grids.pop(LEVELS.name, None)
    if SHAPES.name in grids:
        grids[SHAPES.name] *= theme.solid.take(grids[BLOCKS.name])
    cells = Cells(area, grids)
    cells.tidy_liquids(theme)
    return cells


def weighted_cells(shares: np.ndarray, area: Rect, theme: Theme) -> Cells:
    """Walls and weights from a caller's [y, x, wall] shares. A cell with no share of any gets no wall."""
    shape = area.height, area.width, len(theme.walls)
    if shares.ndim != 3 or shares.shape[:2] != shape[:2] or not 0 < shares.shape[2] <= shape[2]:
        raise BadValue(
            f"the weights must have the shape (height, width, walls) = {shape}, not {shares.shape}"
        )
    walls, weights = np.full(shape[:2], NO_WALL, np.uint8), np.zeros(shape, np.uint8)
    mix_walls(shares, area, walls, weights)
    return Cells(area, {WALLS.name: walls} | ({WEIGHTS.name: weights} if weights.any() else {}))


def mix_walls(shares: np.ndarray, area: Rect, walls: Grid, weights: Grid, *, keep_pure: bool = False) -> None:
    """Write a caller's [y, x, wall] shares into two grids, wherever a cell has any. `area` is for messages.

    A pure cell's weights are stored as zeros, unless `keep_pure` is given.
    """
    from minegl.world.mixing import normalise

    if shares.dtype.kind not in "biuf":
        raise BadValue(f"the weights must be numbers, not {shares.dtype.name}")
    for band in area.bands() if area.area else ():
        rows, _ = band.within(area)
        part = shares[rows] if shares.dtype == np.uint8 else _checked_floats(shares[rows], band)
        # The kernel is compiled only for contiguous, writable arrays, so any others are copied.
        new_walls, new_weights = np.ascontiguousarray(walls[rows]), np.ascontiguousarray(weights[rows])
        normalise(np.require(part, requirements=["C", "W"]), new_walls, new_weights, keep_pure)
        walls[rows], weights[rows] = new_walls, new_weights


def _checked_floats(shares: np.ndarray, area: Rect) -> NDArray[np.float64]:
    floats = shares.astype(np.float64)
    largest = floats.max()
    if not (floats.min() >= 0 and largest < np.inf):
        wrong = ~((floats >= 0) & (floats < np.inf))
        raise BadValue(f"{shares[wrong][0]} at {_first(wrong, area)} is no weight; use numbers from 0 up")
    # The sum of a cell's shares must not overflow.
    return floats / floats.shape[2] if largest > 1e300 else floats


def _first(chosen: np.ndarray, area: Rect) -> str:
    """For a message: where the first cell with a value other than zero is."""
    y, x, *_ = np.unravel_index((chosen != 0).argmax(), chosen.shape)
    return f"x={area.x + int(x)}, y={area.y + int(y)}"
