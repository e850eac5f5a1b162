"""Things that are larger than a cell: where they go, and how a picture of one is drawn into a rectangle.

Saves of `depths` depend on every number here.
"""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import dedent
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.generators.seeds import subseed
from minegl.limits import MAX_HEIGHT, MAX_WIDTH
from minegl.rect import Rect


class Picture:
    """Cells that are drawn as text, a character for each. A space leaves its cell as it is.

    The legend gives each character an id, or a tuple with an id for each grid, such as (block, wall).
    None in a tuple leaves that grid as it is.
    """

    def __init__(self, text: str, legend: Mapping[str, int | tuple[int | None, ...]]) -> None:
        lines = [line.rstrip() for line in dedent("\n".join(text.splitlines())).strip("\n").split("\n")]
        self.width, self.height = max(map(len, lines)), len(lines)
        meanings = {key: ids if isinstance(ids, tuple) else (ids,) for key, ids in legend.items()}
        shape = max(map(len, meanings.values()), default=1), self.height, self.width
        self.ids, self.drawn = np.zeros(shape, np.uint8), np.zeros(shape, bool)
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
                    self.ids[grid, y, x], self.drawn[grid, y, x] = number, True


def stamp(
    grids: NDArray[Any] | Sequence[NDArray[Any]], x: int, y: int, picture: Picture, left: int, top: int
) -> None:
    """Draw a picture with its corner at (left, top), into grids whose own corner is at (x, y).

    What falls outside the grids is left out. In a grid of weights, a wall's id makes the cell pure.
    """
    grids = [grids] if isinstance(grids, np.ndarray) else grids
    area = Rect(x, y, grids[0].shape[1], grids[0].shape[0])
    place = Rect(left, top, picture.width, picture.height)
    overlap = area & place
    if not overlap.area:
        return
    here, there = overlap.within(area), overlap.within(place)
    for layer, grid in enumerate(grids[: len(picture.ids)]):
        ids, drawn = picture.ids[layer][there], picture.drawn[layer][there]
        if grid.ndim == 3:
            ids, drawn = ids[..., None] == np.arange(grid.shape[2]), drawn[..., None]
        np.copyto(grid[here], ids, where=drawn)


class Sized(Protocol):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...


Thing = TypeVar("Thing", bound=Sized)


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
    columns = _plots(region.x, region.width, spacing[0], area.x, area.right)
    for row, top, down in _plots(region.y, region.height, spacing[1], area.y, area.bottom):
        for column, left, across in columns:
            deal, card = divmod(row * max(region.width // spacing[0], 1) + column, len(things))
            thing = things[(card + subseed(seed, f"deal {deal} {name}")) % len(things)]
            if thing is None or thing.width > across or thing.height > down:
                continue
            rest, dx = divmod(subseed(seed, f"plot {column} {row} {name}"), across - thing.width + 1)
            dy = rest % (down - thing.height + 1)
            if (area & (left + dx, top + dy, thing.width, thing.height)).area:
                yield thing, left + dx, top + dy


def _plots(start: int, length: int, spacing: int, low: int, high: int) -> list[tuple[int, int, int]]:
    """Along one axis: the number, start and length of each plot that reaches between `low` and `high`."""
    count = max(length // spacing, 1)
    size = length // count
    numbers = range((low - start) // size, min((high - 1 - start) // size + 1, count))
    return [(number, start + number * size, size) for number in numbers]
