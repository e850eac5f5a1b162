"""Boxes on the grid: the cells that they cover, and how they move along one axis. These need no world."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple, TypeAlias, TypeVar

from minegl.errors import BadValue
from minegl.limits import check_numbers

Found = TypeVar("Found")
Cell: TypeAlias = tuple[int, int]

SKIN = 1e-5  # Blocks of overlap that only count as touching. At the deepest row, float64 steps by 1e-7.


class Box(NamedTuple):
    """A rectangle in blocks, with its centre at x and y."""

    x: float
    y: float
    width: float
    height: float


def cells(centre: float, size: float) -> range:
    """The cells that a box covers along one axis. Touching a cell is not covering it."""
    try:
        first, end = floor(centre - size / 2 + SKIN), ceil(centre + size / 2 - SKIN)
    except (ValueError, OverflowError):
        raise BadValue(f"a box's centre and size must be finite, not {centre} and {size}") from None
    return range(first, end if end > first else first + 1)


def sweep(
    centre: float,
    size: float,
    step: float,
    obstacle: Callable[[int], Found | None],
    *,
    within: tuple[int, int] | None = None,
) -> tuple[float, Found | None]:
    """Move along one axis until `obstacle` gives something for a cell ahead. Return the centre and that.

    A box that already reaches into an obstacle goes no deeper. With `within`, only the first cell ahead
    and the cells from `within[0]` to `within[1]` are asked about.
    """
    check_numbers("a sweep's centre, size and step", centre, size, step)
    half = max(size / 2, 2 * SKIN)
    if step > 0:
        ahead = range(ceil(centre), ceil(centre + half + step))
    elif step < 0:
        ahead = range(floor(centre) - 1, floor(centre - half + step) - 1, -1)
    else:
        return centre, None
    for cell in skipping_outside(ahead, *within) if ahead and within else ahead:
        if found := obstacle(cell):
            touching = cell - half if step > 0 else cell + 1 + half
            is_inside = (centre - touching) * ahead.step > SKIN
            return centre if is_inside else touching, found
    return centre + step, None


def skipping_outside(ahead: range, low: int, high: int) -> Iterator[int]:
    """The first of these cells, and then those from `low` to `high`."""
    yield ahead.start
    if ahead.step > 0:
        yield from range(max(ahead.start + 1, low), min(ahead.stop, high + 1))
    else:
        yield from range(min(ahead.start - 1, high), max(ahead.stop, low - 1), -1)


def middle_first(centre: float, size: float) -> Sequence[int]:
    """The covered cells from the middle outwards, so that a hit names the block that is met most squarely."""
    covered = cells(centre, size)
    return covered if len(covered) == 1 else sorted(covered, key=lambda cell: abs(cell + 0.5 - centre))
