"""The first solid block along a straight line."""

from math import floor, inf

from minegl.kit.boxes import SKIN
from minegl.kit.collision import Hit, is_solid
from minegl.limits import FARTHEST, check_numbers
from minegl.theme.shapes import CUTS, line_entry
from minegl.world.world import World


class RayHit(Hit):
    point: tuple[float, float] | None = None
    """Where the ray met the block."""


def raycast(world: World, x: float, y: float, dx: float, dy: float) -> RayHit:
    """Follow the line from (x, y) to (x + dx, y + dy). Outside the map there is nothing to hit.

    A ray that starts in rock hits it at once, on neither side. One that starts on a block's face
    hits that block only if it points into it. A hit on a slope's face has both an x and a y.
    """
    check_numbers("a ray's start", x, y, most=FARTHEST)
    check_numbers("a ray's length", dx, dy)
    # A place on the ray is a share of its length, from 0 to 1. Only the part over the map is walked.
    (enter_x, leave_x), (enter_y, leave_y) = _within(x, dx, world.width), _within(y, dy, world.bounds.height)
    share, last = max(enter_x, enter_y, 0.0), min(leave_x, leave_y, 1.0)
    if share > last:
        return RayHit()
    (column, row), side = _first_cell(world, x + dx * share, y + dy * share, dx, dy)
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    while share <= last:
        next_column = (column + (dx > 0) - x) / dx if dx else inf
        next_row = (row + (dy > 0) - y) / dy if dy else inf
        if is_solid(world, column, row, fenced=False):
            shape, u, v = world.shape(column, row), x + dx * share - column, y + dy * share - row
            if not _is_past_cut(shape, u, v):
                share, side = share + line_entry(shape, u, v, dx, dy), CUTS[shape][:2]
            if not shape or share <= min(next_column, next_row, last) + SKIN / (abs(dx) + abs(dy) + 1):
                hit = RayHit(*side, (column, row))
                hit.point = x + dx * share, y + dy * share
                return hit
        if next_column < next_row:
            share, column, side = next_column, column + step_x, (step_x, 0)
        else:
            share, row, side = next_row, row + step_y, (0, step_y)
    return RayHit()


def _is_past_cut(shape: int, u: float, v: float) -> bool:
    """Whether a point of a cell is in the solid part of a shape, and not just on the face of its cut."""
    a, b, c = CUTS[shape]
    return a * u + b * v + c > SKIN


def _first_cell(
    world: World, x: float, y: float, dx: float, dy: float
) -> tuple[tuple[int, int], tuple[int, int]]:
    """The cell that a ray sets out through, and the side of a hit there, which is (0, 0) inside rock."""

    def is_open(column: int, row: int) -> bool:
        has_block = is_solid(world, column, row, fenced=False)
        return not (has_block and _is_past_cut(world.shape(column, row), x - column, y - row))

    (columns, step_x), (rows, step_y) = _cells_ahead(x, dx), _cells_ahead(y, dy)
    choices = [(column, row) for row in rows for column in columns]
    column, row = next((cell for cell in choices if is_open(*cell)), choices[0])
    if step_y and is_open(column, row - step_y):
        return (column, row), (0, step_y)
    if step_x and is_open(column - step_x, row):
        return (column, row), (step_x, 0)
    return (column, row), (0, 0)


def _cells_ahead(start: float, step: float) -> tuple[list[int], int]:
    """Along one axis, the cells that a ray may set out through, and the way that it crosses a grid line.

    A ray that runs along a grid line may take either side of it.
    """
    line = round(start)
    if abs(start - line) > SKIN:
        return [floor(start)], 0
    if step > 0:
        return [line], 1
    if step < 0:
        return [line - 1], -1
    return [line, line - 1], 0


def _within(start: float, step: float, size: int) -> tuple[float, float]:
    """The shares of a step between which it is over the map, or within a block of it, along one axis."""
    low, high = -1 - start, size + 1 - start
    if not step:
        return (-inf, inf) if low <= 0 <= high else (inf, -inf)
    return min(low / step, high / step), max(low / step, high / step)
