"""Rectangles of cells or pixels."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_new = tuple.__new__
_any = np.logical_or.reduce


class Rect(NamedTuple):
    """Covers [x, x + width) by [y, y + height).

    A frame makes hundreds of these, so the methods avoid the slower `Rect(...)`, `min`, `max` and properties.
    """

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> Self:
        return _new(
            cls, (left, top, right - left if right > left else 0, bottom - top if bottom > top else 0)
        )

    @classmethod
    def around(cls, mask: NDArray[Any]) -> Self:
        """The least rectangle that holds every true element of a grid, or of a grid of colours."""
        # As bytes, a row of truth values can be searched from both ends without another call to NumPy.
        rows = _any(mask.reshape(len(mask), -1), 1, np.bool_).tobytes()
        top, bottom = rows.find(1), rows.rfind(1) + 1
        if top < 0:
            return cls(0, 0, 0, 0)
        columns = _any(mask[top:bottom], 0, np.bool_)
        flags, per_column = columns.tobytes(), columns.size // len(columns)
        return cls.between(flags.find(1) // per_column, top, flags.rfind(1) // per_column + 1, bottom)

    @classmethod
    def holding(cls, rects: Iterable["Rect"]) -> "Rect":
        """The least rectangle that holds all of these."""
        return reduce(or_, rects, NOWHERE)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def __and__(self, other: tuple[int, int, int, int]) -> "Rect":
        x, y, width, height = self
        u, v, across, down = other
        right = x + width if x + width < u + across else u + across
        bottom = y + height if y + height < v + down else v + down
        x, y = x if x > u else u, y if y > v else v
        return _new(Rect, (x, y, right - x if right > x else 0, bottom - y if bottom > y else 0))

    def __or__(self, other: "Rect") -> "Rect":
        """The least rectangle that holds both."""
        x, y, width, height = self
        u, v, across, down = other
        if not (width and height):
            return other
        if not (across and down):
            return self
        right = x + width if x + width > u + across else u + across
        bottom = y + height if y + height > v + down else v + down
        return Rect.between(x if x < u else u, y if y < v else v, right, bottom)

    def holds(self, other: "Rect") -> bool:
        x, y, width, height = self
        u, v, across, down = other
        return x <= u and y <= v and u + across <= x + width and v + down <= y + height

    def without(self, other: "Rect") -> list["Rect"]:
        """What is left outside `other`, in up to four pieces."""
        if other.holds(self):
            return []
        x, y, width, height = self
        u, v, across, down = self & other
        if not (across and down):
            return [self] if width and height else []
        pieces = (
            (x, y, width, v - y),
            (x, v + down, width, y + height - v - down),
            (x, v, u - x, down),
            (u + across, v, x + width - u - across, down),
        )
        return [_new(Rect, piece) for piece in pieces if piece[2] and piece[3]]

    def grown(self, margin: int) -> "Rect":
        x, y, width, height = self
        across, down = width + 2 * margin, height + 2 * margin
        return _new(Rect, (x - margin, y - margin, across if across > 0 else 0, down if down > 0 else 0))

    def moved(self, dx: int, dy: int) -> "Rect":
        x, y, width, height = self
        return _new(Rect, (x + dx, y + dy, width, height))

    def scaled(self, factor: int) -> "Rect":
        x, y, width, height = self
        return _new(Rect, (x * factor, y * factor, width * factor, height * factor))

    def aligned(self, step: int, down: int = 0) -> "Rect":
        """Grown until every side is on a multiple of `step`, or the top and bottom on one of `down`."""
        x, y, width, height = self
        right, bottom, down = x + width, y + height, down or step
        return Rect.between(x - x % step, y - y % down, right + -right % step, bottom + -bottom % down)

    def tiles(self, width: int, height: int) -> Iterator["Rect"]:
        """Cut along the lines of a grid that starts at the origin, row by row."""
        left, top, across, down = self
        if across and down:
            if left % width + across <= width and top % height + down <= height:
                yield self
                return
            for y in range(top - top % height, top + down, height):
                for x in range(left - left % width, left + across, width):
                    yield self & (x, y, width, height)

    def bands(self, cells: int = 2**20) -> Iterator["Rect"]:
        """Whole rows from the top down, about `cells` at a time."""
        rows = max(cells // self.width, 1)
        return (self & (self.x, top, self.width, rows) for top in range(self.y, self.bottom, rows))

    def within(self, outer: "Rect") -> tuple[slice, slice]:
        """The index of this rectangle in a grid that covers `outer`."""
        x, y, width, height = self
        x, y = x - outer[0], y - outer[1]
        return slice(y, y + height), slice(x, x + width)


NOWHERE = Rect(0, 0, 0, 0)
MOST_APART = 32  # More rectangles than this are merged into one, which keeps `merged` linear.


def merged(rects: Iterable[Rect]) -> list[Rect]:
    """A few rectangles that cover all of these and do not overlap each other."""
    apart: list[Rect] = []
    for rect in rects:
        if rect.area:
            while touching := [other for other in apart if (other & rect).area]:
                for other in touching:
                    apart.remove(other)
                    rect |= other
            apart.append(rect)
            if len(apart) > MOST_APART:
                apart = [Rect.holding(apart)]
    return apart


def moved_grid(grid: NDArray[Any], old: Rect, new: Rect, axis: int = 0) -> NDArray[Any]:
    """A grid that covers `new`, with what it shares with one that covers `old`. Rows are on `axis`."""
    result = np.zeros((*grid.shape[:axis], new.height, new.width, *grid.shape[axis + 2 :]), grid.dtype)
    if (kept := old & new).area:
        leading = (slice(None),) * axis
        result[(*leading, *kept.within(new))] = grid[(*leading, *kept.within(old))]
    return result
