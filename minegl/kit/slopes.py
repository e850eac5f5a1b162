"""The geometry of a box among slopes and half blocks. collision.py uses it where those, or steps, can occur.

Seen from a box, the solid part of a cell is an obstacle that reaches from a top to a bottom: the highest and
the lowest of its points within the box's width. As the box moves sideways, those two change evenly until one
of the box's sides meets a grid line. So a move of any length is followed exactly, from one line to the next.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product
from math import ceil, floor, inf
from typing import NamedTuple, TypeAlias

from minegl.kit.boxes import SKIN, Box, Cell, cells, middle_first, skipping_outside
from minegl.theme.shapes import BOTTOMS, EMPTY, TOPS

ShapeAt: TypeAlias = Callable[[int, int], int]
"""Gives a cell's shape, which is EMPTY if nothing there stops a box, or LEDGE."""
LEDGE = -1
"""Stands for a cell that stops a box only from above, such as a platform."""

TOUCH = 3 * SKIN  # A box that is this near to a top or a bottom is touching it.


class _Obstacle(NamedTuple):
    """Its top and bottom at the start of a stretch of the move, and at the end."""

    top: float
    bottom: float
    end_top: float
    end_bottom: float
    cell: Cell


class Slide(NamedTuple):
    """The result of a sideways move."""

    box: Box
    wall: Cell | None
    """The cell that stopped it."""
    slope: Cell | None
    """The last slope that pushed it up or down."""
    push: float
    """How far down the slopes pushed it in all, which is negative for up."""


def extent(shape: int, cell: Cell, left: float, right: float) -> tuple[float, float]:
    """The y of the highest and the lowest point of a cell's shape between two values of x."""
    column, row = cell
    if not shape:
        return row, row + 1
    first, last = min(max(left - column, 0), 1), min(max(right - column, 0), 1)
    (top_left, top_right), (bottom_left, bottom_right) = TOPS[shape], BOTTOMS[shape]
    top = top_left + (top_right - top_left) * (last if top_right < top_left else first)
    bottom = bottom_left + (bottom_right - bottom_left) * (last if bottom_right > bottom_left else first)
    return row + top, row + bottom


def overlapped(shape_at: ShapeAt, box: Box) -> Iterator[tuple[float, float]]:
    """The top and the bottom of each obstacle that a box reaches into."""
    x, y, width, height = box
    for cell in product(cells(x, width), cells(y, height)):
        if (shape := shape_at(*cell)) not in (EMPTY, LEDGE):
            top, bottom = extent(shape, cell, x - width / 2, x + width / 2)
            if not shape or (top < y + height / 2 - SKIN and bottom > y - height / 2 + SKIN):
                yield top, bottom


def move_down(
    shape_at: ShapeAt, box: Box, dy: float, rows: tuple[int, int] | None = None
) -> tuple[Box, Cell | None]:
    """Move down, or up, as far as is clear. Gives the box, and the cell that stopped it.

    With `rows`, only those from the first to the second are looked at, and those that the box starts beside.
    """
    x, y, width, height = box
    if not dy:
        return box, None
    way, half = 1 if dy > 0 else -1, _half(height)
    edge = y + way * half
    first = floor(edge - way * TOUCH)
    ahead = range(first + way, floor(edge + dy) + way, way)
    for row in chain([first], skipping_outside(ahead, *rows) if ahead and rows else ahead):
        room, stopper = abs(dy), None
        for column in middle_first(x, width):
            shape = shape_at(column, row)
            if shape == EMPTY or (shape == LEDGE and way < 0):
                continue
            top, bottom = extent(max(shape, 0), (column, row), x - width / 2, x + width / 2)
            if -TOUCH <= (gap := top - edge if way > 0 else edge - bottom) < room:
                room, stopper = gap, (column, row)
        if stopper:
            return box._replace(y=y + way * room), stopper
    return box._replace(y=y + dy), None


def move_across(
    shape_at: ShapeAt,
    box: Box,
    dx: float,
    *,
    presses_down: bool,
    step_height: float = 0,
    columns: float = inf,
) -> Slide:
    """Move sideways, over the slopes of floors and under those of ceilings.

    A box on the ground steps onto what is no higher than `step_height`. If it `presses_down`, it also follows
    the ground down slopes and such steps. `columns` is the width of the map, past which it can hurry.
    """
    x, y, width, height = box
    way, half, goal = 1 if dx > 0 else -1, _half(height), x + dx
    slope, push, on_ground = None, 0.0, False
    while (goal - x) * way > 0:
        covered, end = _stretch(x, width, way, goal)
        if covered.stop < 0 or covered.start > columns:  # It is well clear of the map, and can skip ahead.
            edge = -width / 2 if way > 0 else columns + width / 2
            end = edge if 0 < (edge - x) * way < (goal - x) * way else goal
        rows = range(floor(y - half - step_height - 1), floor(y + half + step_height + 1) + 1)
        near = list(_obstacles(shape_at, covered, rows, x, end, width, y + half))

        if walls := [one for one in near if _is_beside(one, y, half)]:
            stepped = _stepped_up(shape_at, Box(x, y, width, height), near, step_height)
            if stepped is None:
                wall = min(walls, key=lambda one: abs(one.cell[1] + 0.5 - y))
                return Slide(Box(x, y, width, height), wall.cell, slope, push)
            y = stepped
        floors = [one for one in near if one.top >= y + half - TOUCH]
        ceilings = [one for one in near if one.bottom <= y - half + TOUCH]
        drop = min((one.top for one in floors), default=inf) - (y + half)
        on_ground = presses_down and drop <= TOUCH + (step_height if on_ground else 0)

        # Where a floor and a ceiling close in on it, the box goes only as far as it fits.
        share, wedge = _first_wedge(floors, ceilings, 2 * half)
        tops = [(_part_way(one.top, one.end_top, share), one.cell) for one in floors]
        bottoms = [(_part_way(one.bottom, one.end_bottom, share), one.cell) for one in ceilings]
        lowest, ground = min(tops, default=(inf, None))
        highest, roof = max(bottoms, default=(-inf, None))
        fitted = min(max(y, highest + half), lowest - half)
        if abs(fitted - y) > TOUCH:
            slope, push = ground if fitted < y else roof, push + fitted - y
        x, y = _part_way(x, end, share), lowest - half if on_ground else fitted
        if wedge:
            return Slide(Box(x, y, width, height), wedge, slope, push)
    box = Box(x, y, width, height)
    if on_ground and step_height:  # It may have left a step at the very end of the move.
        lower, ground = move_down(shape_at, box, step_height + TOUCH)
        box = lower if ground else box
    return Slide(box, None, slope, push)


def _half(height: float) -> float:
    """Even a box of no height must be too thick to slip between two blocks."""
    return max(height / 2, 2 * TOUCH)


def _part_way(start: float, end: float, share: float) -> float:
    return end if share == 1 else start + (end - start) * share


def _stretch(x: float, width: float, way: int, goal: float) -> tuple[range, float]:
    """The columns that a box covers as it sets out, and its x when it next enters or leaves one."""
    left, right = x - width / 2, x + width / 2
    if way > 0:
        covered = range(floor(left + SKIN), floor(right + SKIN) + 1)
        return covered, min(goal, covered.start + 1 + width / 2, covered.stop - width / 2)
    covered = range(ceil(left - SKIN) - 1, ceil(right - SKIN))
    return covered, max(goal, covered.start + width / 2, covered.stop - 1 - width / 2)


def _obstacles(
    shape_at: ShapeAt, columns: range, rows: range, x: float, end: float, width: float, feet: float
) -> Iterator[_Obstacle]:
    """Those in these cells, for a box that moves from `x` to `end`. A ledge counts if it is under `feet`."""
    for cell in product(columns, rows):
        shape = shape_at(*cell)
        if shape == EMPTY or (shape == LEDGE and cell[1] < feet - TOUCH):
            continue
        shape = max(shape, 0)
        before = extent(shape, cell, x - width / 2, x + width / 2)
        yield _Obstacle(*before, *extent(shape, cell, end - width / 2, end + width / 2), cell)


def _is_beside(obstacle: _Obstacle, y: float, half: float) -> bool:
    return obstacle.top < y + half - TOUCH and obstacle.bottom > y - half + TOUCH


def _stepped_up(shape_at: ShapeAt, box: Box, near: list[_Obstacle], step_height: float) -> float | None:
    """The y at which a box clears what is beside it, if it is on the ground and can step up that far."""
    if not step_height:
        return None
    y, half = box.y, _half(box.height)
    while tops := [one.top for one in near if _is_beside(one, y, half)]:
        y = min(tops) - half
    if box.y - y > step_height + TOUCH or not move_down(shape_at, box, TOUCH)[1]:
        return None
    raised, _ = move_down(shape_at, box, y - box.y)
    return y if raised.y <= y + SKIN / 2 else None


def _first_wedge(
    floors: Iterable[_Obstacle], ceilings: Iterable[_Obstacle], height: float
) -> tuple[float, Cell | None]:
    """The share of a stretch that a box of this height has room for, and the slope that then stops it."""
    share, slope = 1.0, None
    for under, over in product(floors, ceilings):
        room, end_room = under.top - over.bottom - height, under.end_top - over.end_bottom - height
        if end_room < min(-SKIN / 2, room) and (fits := max(room, 0) / (room - end_room)) < share:
            share, slope = fits, under.cell if under.end_top < under.top else over.cell
    return share, slope
