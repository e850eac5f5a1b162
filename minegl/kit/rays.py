"""The first solid block along a straight line."""

from math import floor, inf, isfinite

from minegl.errors import BadValue
from minegl.kit.collision import Hit, is_solid
from minegl.world.world import World


class RayHit(Hit):
    point: tuple[float, float] | None = None
    """Where the ray met the block."""


def raycast(world: World, x: float, y: float, dx: float, dy: float) -> RayHit:
    """Follow the line from (x, y) to (x + dx, y + dy). Outside the map there is nothing to hit.

    A ray that starts in rock hits it at once, on neither side.
    """
    if not isfinite(x + y + dx + dy):
        raise BadValue(f"a ray needs a finite start and length, not ({x}, {y}) and ({dx}, {dy})")
    # A place on the ray is a share of its length, from 0 to 1. Only the part over the map is walked.
    (enter_x, leave_x), (enter_y, leave_y) = _within(x, dx, world.width), _within(y, dy, world.bounds.height)
    share, last = max(enter_x, enter_y, 0.0), min(leave_x, leave_y, 1.0)
    if share > last:
        return RayHit()
    column, row = floor(x + dx * share), floor(y + dy * share)
    step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    side = 0, 0
    while share <= last:
        if is_solid(world, column, row, fenced=False):
            hit = RayHit(*side, (column, row))
            hit.point = x + dx * share, y + dy * share
            return hit
        next_column = (column + (dx > 0) - x) / dx if dx else inf
        next_row = (row + (dy > 0) - y) / dy if dy else inf
        if next_column < next_row:
            share, column, side = next_column, column + step_x, (step_x, 0)
        else:
            share, row, side = next_row, row + step_y, (0, step_y)
    return RayHit()


def _within(start: float, step: float, size: int) -> tuple[float, float]:
    """The shares of a step between which it is over the map, or within a block of it, along one axis."""
    low, high = -1 - start, size + 1 - start
    if not step:
        return (-inf, inf) if low <= 0 <= high else (inf, -inf)
    return min(low / step, high / step), max(low / step, high / step)
