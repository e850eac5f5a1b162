"""Boxes that move among blocks. These are plain functions, which need no stage."""

from collections.abc import Callable
from math import ceil, floor
from typing import NamedTuple, TypeVar

from minegl.world.world import World

Found = TypeVar("Found")

SKIN = 1e-5  # blocks of overlap that count as touching; float64 steps by 1e-7 at the deepest row


class Box(NamedTuple):
    """x and y are its centre."""

    x: float
    y: float
    width: float
    height: float


class Hit(NamedTuple):
    """What stopped a move. It is false if nothing did."""

    x: int = 0
    """-1 if stopped on the left, 1 on the right, else 0."""
    y: int = 0
    """-1 if stopped above, 1 below, else 0."""
    cell: tuple[int, int] | None = None
    """The block in the way; after two stops, the one at the side."""

    def __bool__(self) -> bool:
        return self.cell is not None


_FREE = Hit()


def is_solid(world: World, x: int, y: int, *, fenced: bool = True) -> bool:
    """Whether a cell stops a box. The fence runs down both sides of the map and under it."""
    if fenced and not (0 <= x < world.width and y < world.bounds.height):
        return True
    solid: bool = world.theme.solid.item(world.block(x, y))
    return solid


def overlaps_rock(world: World, box: Box, *, fenced: bool = True) -> bool:
    rows, columns = cells(box.y, box.height), cells(box.x, box.width)
    return any(is_solid(world, x, y, fenced=fenced) for y in rows for x in columns)


def move_box(world: World, box: Box, dx: float, dy: float, *, fenced: bool = True) -> tuple[Box, Hit]:
    """Move across and then down, as far as the blocks allow. No step is too long to be stopped."""
    x, y, width, height = box

    def beside(column: int) -> tuple[int, int] | None:
        for row in _middle_first(y, height):
            if is_solid(world, column, row, fenced=fenced):
                return column, row
        return None

    def beyond(row: int) -> tuple[int, int] | None:
        for column in _middle_first(x, width):
            if is_solid(world, column, row, fenced=fenced):
                return column, row
        return None

    x, side = sweep(x, width, dx, beside)
    y, end = sweep(y, height, dy, beyond)
    if not (side or end):
        return Box(x, y, width, height), _FREE
    hit = Hit(0 if not side else 1 if dx > 0 else -1, 0 if not end else 1 if dy > 0 else -1, side or end)
    return Box(x, y, width, height), hit


def cells(centre: float, size: float) -> range:
    """The cells that a box covers along one axis. Touching a cell is not covering it."""
    first = floor(centre - size / 2 + SKIN)
    return range(first, max(ceil(centre + size / 2 - SKIN), first + 1))


def sweep(
    centre: float, size: float, step: float, obstacle: Callable[[int], Found | None]
) -> tuple[float, Found | None]:
    """Move along one axis, asking `obstacle` about each cell entered. Gives the centre and what it met."""
    half = max(size / 2, 2 * SKIN)
    if step > 0:
        for cell in range(ceil(centre + half - SKIN), ceil(centre + half + step)):
            if found := obstacle(cell):
                return cell - half, found
    elif step < 0:
        for cell in range(floor(centre - half + SKIN) - 1, floor(centre - half + step) - 1, -1):
            if found := obstacle(cell):
                return cell + 1 + half, found
    return centre + step, None


def _middle_first(centre: float, size: float) -> list[int]:
    """So that a hit names the block that the box meets most squarely."""
    return sorted(cells(centre, size), key=lambda cell: abs(cell + 0.5 - centre))
