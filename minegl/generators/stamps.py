"""Things that are larger than a cell: where they go, and how a picture of one is drawn into a rectangle.

Saves of `depths` depend on every number here.
"""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import dedent
from typing import Any, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.generators.seeds import subseed
from minegl.limits import MAX_HEIGHT, MAX_WIDTH
from minegl.rect import Rect

Index: TypeAlias = tuple[slice, slice]


class Sized(Protocol):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...


Thing = TypeVar("Thing", bound=Sized)


class Picture:
    """Cells that are drawn as text, a character for each. A space leaves its cell as it is.

    The legend gives each character an id, or a tuple with an id for each grid, such as (block, wall).
    None in a tuple leaves that grid as it is.
    """

    def __init__(self, text: str, legend: Mapping[str, int | tuple[int | None, ...]]) -> None:
        lines = [line.rstrip() for line in dedent("\n".join(text.splitlines())).strip("\n").split("\n")]
        self.width, self.height = max(map(len, lines)), len(lines)
        meanings = {key: given if isinstance(given, tuple) else (given,) for key, given in legend.items()}
        shape = max(map(len, meanings.values()), default=1), self.height, self.width
        ids, drawn = np.zeros(shape, np.uint8), np.zeros(shape, bool)
        for y, line in enumerate(lines):
            for x, character in enumerate(line):
                if character != " " and character not in meanings:
                    raise BadValue(
                        f"the picture has {character!r} in row {y + 1}, column {x + 1}; add it to the legend"
                    )
                for grid, number in enumerate(meanings.get(character, ())):
                    if number is None:
                        continue
                    if number not in range(256):
                        raise BadValue(f"the legend gives {character!r} {number!r}; use an id from 0 to 255")
                    ids[grid, y, x], drawn[grid, y, x] = number, True
        self.layers = [(grid, ids[grid], drawn[grid]) for grid in range(len(ids)) if drawn[grid].any()]
        """For each grid that it changes: that grid's number, the ids, and which cells get theirs."""


def stamp(
    grids: NDArray[Any] | Sequence[NDArray[Any]], x: int, y: int, picture: Picture, left: int, top: int
) -> None:
    """Draw a picture with its corner at (left, top), into grids whose own corner is at (x, y).

    What falls outside the grids is left out. In a grid of weights, a wall's id makes the cell pure.
    """
    grids = [grids] if isinstance(grids, np.ndarray) else grids
    if picture.layers and picture.layers[-1][0] >= len(grids):
        raise BadValue(f"the picture's legend has ids for {picture.layers[-1][0] + 1} grids; pass them all")
    here, there = overlap(grids[0], x, y, picture, left, top)
    for number, all_ids, all_drawn in picture.layers:
        grid, ids, drawn = grids[number], all_ids[there], all_drawn[there]
        if grid.ndim == 3:
            ids, drawn = ids[..., None] == np.arange(grid.shape[2]), drawn[..., None]
        np.copyto(grid[here], ids, where=drawn)


def overlap(grid: NDArray[Any], x: int, y: int, thing: Sized, left: int, top: int) -> tuple[Index, Index]:
    """The cells that a grid at (x, y) shares with a thing at (left, top), as an index into each."""
    dx, dy = left - x, top - y
    shared = Rect(0, 0, grid.shape[1], grid.shape[0]) & (dx, dy, thing.width, thing.height)
    x, y, width, height = shared
    return np.s_[y : y + height, x : x + width], np.s_[y - dy : y - dy + height, x - dx : x - dx + width]


def scatter(
    seed: int | str, x: int, y: int, width: int, height: int, things: Sequence[Thing | None],
    spacing: tuple[int, int] = (48, 32), within: tuple[int, int, int, int] = (0, 0, MAX_WIDTH, MAX_HEIGHT),
    *, name: str = "",
) -> Iterator[tuple[Thing, int, int]]:  # fmt: skip
    """Each thing that touches the rectangle, with its left and its top. Things never overlap.

    `within` is divided evenly into plots of at least `spacing`, across and down. The things are dealt out
    to the plots like cards, so all are equally common, and None leaves a plot empty. So does a thing that
    is too large for `within`.
    """
    if not things or min(spacing) < 1:
        raise BadValue("scatter needs at least one thing, and a spacing of at least (1, 1)")
    if any(thing and (thing.width > spacing[0] or thing.height > spacing[1]) for thing in things):
        raise BadValue(f"a thing is larger than the spacing {spacing}; make the spacing larger")
    region = Rect(*within)
    area = region & (x, y, width, height)
    if not area.area:
        return
    in_a_row, right, bottom = max(region.width // spacing[0], 1), x + width, y + height
    columns = _plots(region.x, region.width, spacing[0], area.x, area.right)
    deals: dict[int, int] = {}  # the number from which each deal's choices follow
    for row, top, down in _plots(region.y, region.height, spacing[1], area.y, area.bottom):
        for column, left, across in columns:
            deal, card = divmod(row * in_a_row + column, len(things))
            if deal not in deals:
                deals[deal] = subseed(seed, f"deal {deal} {name}")
            thing = things[(card + deals[deal]) % len(things)]
            if thing is None or thing.width > across or thing.height > down:
                continue
            rest, dx = divmod(subseed(deals[deal], str(card)), across - thing.width + 1)
            dy = rest % (down - thing.height + 1)
            if x - thing.width < left + dx < right and y - thing.height < top + dy < bottom:
                yield thing, left + dx, top + dy


def _plots(start: int, length: int, spacing: int, low: int, high: int) -> list[tuple[int, int, int]]:
    """Along one axis: the number, start and length of each plot that reaches between `low` and `high`."""
    count = max(length // spacing, 1)
    size = length // count
    numbers = range((low - start) // size, min((high - 1 - start) // size + 1, count))
    return [(number, start + number * size, size) for number in numbers]
