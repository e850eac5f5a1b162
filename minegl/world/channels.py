"""What a cell holds. Storage, edits, saves and packets all work from a world's table of channels."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from minegl.errors import BadValue
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.theme.shapes import SHAPE_IDS
from minegl.theme.theme import Theme
from minegl.world.json_values import check_cell_text

MAX_DECLARED = 32  # channels that a game may add to a world
_LARGEST_FLOAT = float(np.finfo(np.float32).max)
DECLARED_TYPES = {
    "uint8": (0, 255),
    "uint16": (0, 65_535),
    "int32": (-(2**31), 2**31 - 1),
    "float32": (-_LARGEST_FLOAT, _LARGEST_FLOAT),
}
"""The types that a game's channel may have, each with its least and greatest value."""

Values: TypeAlias = NDArray[Any]
"""A [y, x] grid of one channel, in the channel's own type."""
Value: TypeAlias = float | bytes
"""What one cell holds in one channel."""


@dataclass(frozen=True, eq=False)
class Channel:
    """One thing that a cell holds."""

    name: str
    noun: str = "value"
    """What messages call one value."""
    empty: float = 0
    """The value outside the map, and in a region that does not store this channel."""
    ids: Callable[[Theme], Mapping[str, int]] | None = None
    """If the values are ids, their names in a theme. A save is matched to a theme by these names."""
    dtype: str = "uint8"
    """One of DECLARED_TYPES, or "object" for bytes, with 0 in the cells that have none."""
    is_text: bool = False
    """Whether those bytes are JSON text."""
    shape: tuple[int, ...] = ()
    """Of one cell's value, if that is more than one number. A last axis of 0 grows to one for each wall."""
    optional: bool = True
    """Whether a region stores it only once something is written there."""
    with_block: bool = False
    """Whether a cell's value is emptied when its block changes."""
    part_of: str = ""
    """The channel that this one's values must agree with, so that the two are always sent together."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A built-in channel is known by identity, so a copy or a pickle of it gives the channel itself."""
        return (_built_in, (self.name,)) if self in CHANNELS else super().__reduce_ex__(protocol)

    @property
    def group(self) -> str:
        """The name that it shares with the channels that are sent together with it."""
        return self.part_of or self.name

    @property
    def is_per_wall(self) -> bool:
        return self.shape[-1:] == (0,)

    def empty_grid(self, area: Rect) -> Values:
        shape = area.height, area.width, *self.shape
        # Zeros cost nothing until they are written over.
        return np.full(shape, self.empty, self.dtype) if self.empty else np.zeros(shape, self.dtype)

    def is_empty(self, values: Values | Value) -> bool:
        if not isinstance(values, np.ndarray):
            return values == self.empty
        return not np.count_nonzero(values != self.empty if self.empty else values)

    def checked_value(self, value: Any) -> float:
        """A caller's number as a cell would hold it."""
        low, high = DECLARED_TYPES[self.dtype]
        if isinstance(value, Real | np.bool_) and low <= (number := _plain(value)) <= high:
            if self.dtype == "float32":
                return float(np.float32(number))
            if number == int(number):
                return int(number)
        raise BadValue(f"{value!r:.40} does not fit {self._describe()}")

    def checked(self, values: ArrayLike, area: Rect, theme: Theme) -> Values:
        """A copy of a caller's values in this channel's type. The shape and each value must be right."""
        given = as_array(values, self.name)
        if given.shape != (shape := (area.height, area.width, *self.shape)):
            raise BadValue(
                f"the {self.name} must have the shape (height, width) = {shape}, not {given.shape}"
            )
        if given.dtype.kind not in "biuf":
            kinds = {"U": "text", "S": "text", "O": "None or other objects"}
            found = kinds.get(given.dtype.kind, given.dtype.name)
            wanted = "numbers" if self.dtype == "float32" else "whole numbers"
            raise BadValue(f"the {self.name} must be {wanted}, not {found}")
        with np.errstate(invalid="ignore", over="ignore"):
            grid = given.astype(self.dtype, order="C")
        if self.ids:
            self._check_ids(given, grid, area, sorted(self.ids(theme).values()))
        elif not (fits := np.isfinite(grid) if self.dtype == "float32" else grid == given).all():
            raise BadValue(f"{_first_wrong(given, fits, area)} does not fit {self._describe()}")
        return grid

    def check_stored(self, grid: Values) -> None:
        """Refuse values that are of the right type and that no edit could have stored."""
        if self.is_text:
            for text in grid[grid != 0]:
                check_cell_text(text)
        elif self.dtype == "float32" and not np.isfinite(grid).all():
            raise BadValue(f"a value that is not finite does not fit {self._describe()}")

    def declaration(self) -> dict[str, Any]:
        """The arguments of `declare_channel` that give this channel. Saves and packets hold them."""
        return {"name": self.name, "dtype": self.dtype, "default": self.empty, "with_block": self.with_block}

    def _check_ids(self, given: np.ndarray, grid: Grid, area: Rect, allowed: list[int]) -> None:
        # Most grids have only the lowest ids, and their maximum shows that sooner than a search does.
        only_lowest = set(range(int(grid.max(initial=0)) + 1)).issubset(allowed)
        if (not only_lowest and other_values(grid, allowed)) or not np.array_equal(grid, given):
            raise BadValue(
                f"{_first_wrong(given, np.isin(given, allowed), area)} is no {self.noun} of this "
                f"theme; use one of {', '.join(map(str, allowed))}, or add it to the theme"
            )

    def _describe(self) -> str:
        low, high = DECLARED_TYPES[self.dtype]
        allowed = "finite numbers" if self.dtype == "float32" else f"whole numbers from {low:,} to {high:,}"
        return f"the {self.dtype} channel {self.name!r}, which holds {allowed}"


BLOCKS = Channel("blocks", "block", Block.AIR, lambda theme: theme.block_ids, optional=False)
WALLS = Channel("walls", "wall", NO_WALL, lambda theme: theme.wall_ids, optional=False)
WEIGHTS = Channel("weights", "weight", shape=(0,), part_of=WALLS.name)
"""The mix of walls in a painted cell. A grid grows to have a byte for each wall; see weights.py."""
FINE = Channel("fine_weights", dtype="object", part_of=WALLS.name)
"""The texels of a cell that is painted more finely than a block; see fine.py."""
LIQUIDS = Channel("liquids", "liquid", ids=lambda theme: theme.liquids.ids)
LEVELS = Channel("levels", "level", part_of=LIQUIDS.name)
"""How much liquid a cell holds. It is 0 exactly where the cell has no liquid."""
SHAPES = Channel("shapes", "shape", ids=lambda theme: SHAPE_IDS, with_block=True, part_of=BLOCKS.name)
"""The part of its cell that a solid block fills."""
BARE = Channel("bare")
"""1 where a cell has been dug, filled or cleared of decor, so that no decor grows there."""
DATA = Channel("data", dtype="object", is_text=True, with_block=True)
"""The JSON text of `world.data`."""

CHANNELS = BLOCKS, WALLS, WEIGHTS, FINE, LIQUIDS, LEVELS, SHAPES, BARE, DATA
"""The channels that every world has."""
GENERATED = BLOCKS, WALLS, WEIGHTS, LIQUIDS, LEVELS, SHAPES
"""The channels that a generator can give, in the order of its grids."""

Channels: TypeAlias = Mapping[str, Channel]
"""Channels by name. Such a table is never changed, so worlds, cells and saves can share one."""
BUILT_IN: Channels = {channel.name: channel for channel in CHANNELS}
RESERVED = {*BUILT_IN, "parts"}  # `World.drawn_cells` adds a grid of parts.


def declare_channel(name: str, dtype: DTypeLike, default: float, with_block: bool) -> Channel:
    """A game's own channel. Its name also goes into the name of a GLSL function."""
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,63}", name):
        raise BadValue(
            f"a channel's name is a letter and up to 63 letters, digits or underscores, not {name!r:.80}"
        )
    if name in RESERVED:
        raise BadValue(f"{name!r} is a built-in channel; choose another name")
    type_name = dtype.name if isinstance(dtype, np.dtype) else getattr(dtype, "__name__", dtype)
    if not isinstance(type_name, str) or type_name not in DECLARED_TYPES:
        raise BadValue(f"a channel's type must be one of {', '.join(DECLARED_TYPES)}, not {dtype!r:.40}")
    empty = Channel(name, dtype=type_name).checked_value(default)
    return Channel(name, empty=empty, dtype=type_name, with_block=bool(with_block))


def declared(channels: Channels) -> list[Channel]:
    """The channels that a game has added."""
    return [channel for name, channel in channels.items() if name not in BUILT_IN]


def with_channels(channels: Channels, added: Collection[Channel]) -> Channels:
    """A table that also has these channels. One that is there already must have been declared alike."""
    table = dict(channels)
    for channel in added:
        if (known := table.setdefault(channel.name, channel)).declaration() != channel.declaration():
            raise BadValue(
                f"the channel {known.name!r} is already {known.dtype} with default={known.empty} and "
                f"with_block={known.with_block}; declare it in the same way, or choose another name"
            )
    if len(declared(table)) > MAX_DECLARED:
        raise BadValue(f"a world can have {MAX_DECLARED} channels of your own; put the rest in world.data")
    return table


def read_declarations(declarations: Any) -> Channels:
    """The built-in channels and those of a list from JSON. Raises ValueError or TypeError if it is wrong."""
    table = with_channels(BUILT_IN, [declare_channel(**keys) for keys in declarations])
    if [channel.declaration() for channel in declared(table)] != declarations:
        raise ValueError("the channels are not declared as minegl declares them")
    return table


def members(channels: Channels, group: str) -> list[Channel]:
    """The channels of a group."""
    return [channel for channel in channels.values() if channel.group == group]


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


def with_ids(grid: ArrayLike, channel: Channel, id_of: Callable[[Any], int]) -> np.ndarray:
    """A caller's grid as an array, in which each name is replaced by its id."""
    values = as_array(grid, channel.name)
    if values.dtype.kind not in "UO":
        return values
    given = np.asarray(grid, object)  # As objects, the numbers among the names stay numbers.
    if not all(isinstance(one, str | Integral) or (one is None and channel is WALLS) for one in given.flat):
        raise BadValue(f"the {channel.name} must be whole numbers or names")
    return np.asarray(np.vectorize(id_of, [np.uint8])(given))


def other_values(grid: Grid, known: Collection[int]) -> set[int]:
    """The values in a grid that are not among those known. Deleting bytes is quicker than `np.isin`."""
    return set(grid.tobytes().translate(None, bytes(known)))


def _built_in(name: str) -> Channel:
    return BUILT_IN[name]


def _plain(number: Any) -> Any:
    """NumPy would compare one of its own numbers with a limit in the number's narrow type."""
    return number.item() if isinstance(number, np.generic) else number


def _first_wrong(given: np.ndarray, is_right: NDArray[np.bool_], area: Rect) -> str:
    """For a message: the first wrong value, and where it is."""
    place = np.unravel_index(is_right.argmin(), given.shape)
    return f"{given[place]} at x={area.x + place[1]}, y={area.y + place[0]}"
