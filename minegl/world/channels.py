"""What a cell holds. Storage, edits and saves all loop over `CHANNELS`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from minegl.errors import BadValue
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.theme.theme import Theme


@dataclass(frozen=True, eq=False)
class Channel:
    """One thing that a cell holds, in bytes."""

    name: str
    noun: str
    """What messages call one value."""
    empty: int = 0
    """The value outside the map, and in a region that does not store this channel."""
    ids: Callable[[Theme], Mapping[str, int]] | None = None
    """If the values are ids, their names in a theme. A save is matched to a theme by these names."""
    shape: tuple[int, ...] = ()
    """Of one cell's value, if that is more than one byte."""
    optional: bool = True
    """Whether a region stores it only once something is written there."""

    def empty_grid(self, area: Rect) -> Grid:
        shape = area.height, area.width, *self.shape
        # Zeros cost nothing until they are written over.
        return np.full(shape, self.empty, np.uint8) if self.empty else np.zeros(shape, np.uint8)

    def is_empty(self, values: Grid | int) -> bool:
        if isinstance(values, int):
            return values == self.empty
        return not np.count_nonzero(values != self.empty if self.empty else values)

    def checked(self, values: ArrayLike, area: Rect, theme: Theme) -> Grid:
        """A copy of a caller's values as bytes. Their shape must be right, and each must be allowed."""
        given = as_array(values, self.name)
        if given.shape != (shape := (area.height, area.width, *self.shape)):
            raise BadValue(
                f"the {self.name} must have the shape (height, width) = {shape}, not {given.shape}"
            )
        if given.dtype.kind not in "biuf":
            kinds = {"U": "text", "S": "text", "O": "None or other objects"}
            found = kinds.get(given.dtype.kind, given.dtype.name)
            raise BadValue(f"the {self.name} must be whole numbers, not {found}")
        with np.errstate(invalid="ignore"):
            grid = given.astype(np.uint8, order="C")
        allowed = sorted(self.ids(theme).values()) if self.ids else range(256)
        # Most grids have only the lowest ids, and their maximum shows that sooner than a search does.
        only_lowest = set(range(int(grid.max(initial=0)) + 1)).issubset(allowed)
        if (not only_lowest and other_values(grid, allowed)) or not np.array_equal(grid, given):
            place = np.unravel_index(np.isin(given, allowed).argmin(), shape)
            raise BadValue(
                f"{given[place]} at x={area.x + place[1]}, y={area.y + place[0]} is no {self.noun} of this "
                f"theme; use one of {', '.join(map(str, allowed))}, or add it to the theme"
            )
        return grid


BLOCKS = Channel("blocks", "block", Block.AIR, lambda theme: theme.block_ids, optional=False)
WALLS = Channel("walls", "wall", NO_WALL, lambda theme: theme.wall_ids, optional=False)
WEIGHTS = Channel("weights", "weight", shape=(0,))
"""The mix of walls in a painted cell. A grid grows to have a byte for each wall; see weights.py."""
LIQUIDS = Channel("liquids", "liquid", ids=lambda theme: theme.liquids.ids)
LEVELS = Channel("levels", "level")
"""How much liquid a cell holds. It is 0 exactly where the cell has no liquid."""

CHANNELS = [BLOCKS, WALLS, WEIGHTS, LIQUIDS, LEVELS]
"""Saves know a channel by its place in this list, so a new one goes at the end."""


def as_array(values: ArrayLike | None, name: str) -> np.ndarray:
    """A caller's grid as an array with rows and columns."""
    try:
        array = np.asarray(values)
    except ValueError:  # the rows differ in length
        array = np.empty(0)
    if array.ndim < 2:
        raise BadValue(
            f"the {name} must be a grid: a list of rows of equal length, or an array of (height, width)"
        )
    return array


def other_values(grid: Grid, known: Collection[int]) -> set[int]:
    """The values in a grid that are not among those known. Deleting bytes is quicker than `np.isin`."""
    return set(grid.tobytes().translate(None, bytes(known)))
