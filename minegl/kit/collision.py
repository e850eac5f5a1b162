"""Boxes that move among blocks. These are plain functions, which need no stage."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.kit.boxes import SKIN, Box, cells, middle_first, sweep
from minegl.kit.slopes import LEDGE, ShapeAt, move_across, move_down, overlapped
from minegl.limits import LARGEST, check_numbers
from minegl.theme.shapes import EMPTY, Shape
from minegl.world.world import World

LIFT_BIAS = 4  # A box leaves rock upwards, unless another way out is this many times shorter.
SMALL_BOX_PUSH = 0.5  # Blocks that even the smallest box may be pushed to get it out of rock.
HIGHEST_STEP = 64  # Blocks.
MOST_CELLS = 2**20  # The most that one box may cover, since each is looked at in turn.


class Hit(NamedTuple):
    """What stopped a move. It is false if nothing did."""

    x: int = 0
    """-1 if stopped on the left, 1 on the right, else 0."""
    y: int = 0
    """-1 if stopped above, 1 below, else 0. A slope that turns a sideways move up or down counts too."""
    cell: tuple[int, int] | None = None
    """The block in the way. If both axes were stopped, it is the block at the side."""

    def __bool__(self) -> bool:
        return self.cell is not None


_NO_HIT = Hit()


def check_box(box: Box) -> None:
    """Refuse a box that is nowhere, or too large to be compared with the blocks."""
    x, y, width, height = box
    if not (abs(x) <= LARGEST and abs(y) <= LARGEST and (abs(width) + 1) * (abs(height) + 1) <= MOST_CELLS):
        raise BadValue(f"a box must be finite and cover at most {MOST_CELLS:,} cells, unlike {box}")


def is_solid(world: World, x: int, y: int, *, fenced: bool = True) -> bool:
    """Whether a cell has a solid block, of any shape, or is the fence beside and under the map."""
    return _first_solid(world, (x,), (y,), fenced) is not None


def overlaps_rock(world: World, box: Box, *, fenced: bool = True) -> bool:
    check_box(box)
    return _reaches_into_rock(world, box, fenced)


def _reaches_into_rock(world: World, box: Box, fenced: bool) -> bool:
    if _first_solid(world, cells(box.x, box.width), cells(box.y, box.height), fenced) is None:
        return False
    return not world.has_shapes or any(overlapped(_shapes_in(world, fenced), box))


def on_platform(world: World, box: Box) -> bool:
    """Whether a box stands on a platform or on the top of a ladder."""
    check_box(box)
    bottom = box.y + box.height / 2
    row = round(bottom)
    return abs(bottom - row) <= SKIN and any(_is_ledge(world, x, row) for x in cells(box.x, box.width))


def on_ladder(world: World, box: Box) -> bool:
    """Whether there is a ladder behind the middle of a box, at any height, or just under its feet."""
    return bool(_ladder_rows(world, box))


def lands_on_platform(world: World, box: Box, dy: float) -> bool:
    """Whether a box that fell this far would reach into a platform, or a ladder's top, that was under it."""
    rows = [y for y in cells(box.y + dy, box.height) if y >= box.y + box.height / 2 - SKIN]
    return any(_is_ledge(world, x, y) for y in rows for x in cells(box.x, box.width))


def climb_box(world: World, box: Box, dy: float, *, fenced: bool = True) -> tuple[Box, Hit]:
    """Move along the ladder that a box is on, if any, through platforms and no higher than its top.

    A box that catches the edge of a hole which the ladder passes through is moved aside into the hole.
    """
    check_numbers("a climb", dy)
    if not (rows := _ladder_rows(world, box)):
        return box, _NO_HIT
    if dy < 0:
        top, bottom = rows[0], box.y + box.height / 2
        while top > bottom + dy and world.theme.ladders.item(world.block(floor(box.x), top - 1)):
            top -= 1
        dy = max(dy, top - bottom)
    stopped, hit = move_box(world, box, 0, dy, fenced=fenced, drop=True)
    if hit.cell and hit.cell[0] != floor(box.x):
        edge = hit.cell[0]
        clear_x = edge + 1 + box.width / 2 if edge < box.x else edge - box.width / 2
        # This moves across before it moves down, so the rest of the climb starts clear of the edge.
        rest = box.y + dy - stopped.y
        eased, next_hit = move_box(world, stopped, clear_x - stopped.x, rest, fenced=fenced, drop=True)
        if floor(eased.x) == floor(box.x) and abs(eased.y - stopped.y) > SKIN:
            return eased, next_hit
    return stopped, hit


def move_box(
    world: World,
    box: Box,
    dx: float,
    dy: float,
    *,
    fenced: bool = True,
    drop: bool = False,
    step_height: float = 0.0,
) -> tuple[Box, Hit]:
    """Move across and then down, as far as the blocks allow. No step is too long to be stopped.

    A box that starts partly in rock is first pushed out of it, if there is room.
    Platforms and the tops of ladders stop it only as it falls onto them, and with `drop` not even then.

    Slopes lift or lower it as it moves across, and it keeps to the ground on them while `dy` is positive.
    A box on the ground also walks up and down steps that are no higher than `step_height`.
    """
    check_box(box)
    x, y, width, height = box
    can_land = dy > 0 and not drop
    if abs(dx) + abs(dy) < 1:  # Most moves are short and touch nothing, which one look can tell.
        columns = cells(x + dx / 2, width + abs(dx) + 2 * SKIN)
        rows = cells(y + dy / 2, height + abs(dy) + 2 * SKIN)
        obstacles = world.theme.footholds if can_land else world.theme.solid
        if not _first_of(obstacles, world, columns, rows, fenced):
            return Box(x + dx, y + dy, width, height), _NO_HIT
    check_numbers("a move", dx, dy)
    if not 0 <= step_height <= HIGHEST_STEP:
        raise BadValue(f"a step's height must be from 0 to {HIGHEST_STEP} blocks, not {step_height}")
    is_buried = False
    if _reaches_into_rock(world, box, fenced):
        pushed = _pushed_out(world, box, fenced)
        box, is_buried = pushed or box, not pushed
    if (step_height or world.has_shapes) and not is_buried:
        return _slide_box(world, box, dx, dy, _shapes_in(world, fenced, ledges=not drop), step_height)
    return _sweep_box(world, box, dx, dy, fenced, can_land)


def _slide_box(
    world: World, box: Box, dx: float, dy: float, shape_at: ShapeAt, step_height: float
) -> tuple[Box, Hit]:
    box, side, slope, push = move_across(
        shape_at, box, dx, presses_down=dy > 0, step_height=step_height, columns=world.width
    )
    box, end = move_down(shape_at, box, dy, _rows_to_search(world, box.x, box.width))
    way = _sign(dy) if end else 0
    # A slope was in the way unless the box was leaving it anyway, as it does in a jump.
    if slope and not end and abs(push) > dy * _sign(push):
        way, end = -_sign(push), slope
    return box, Hit(_sign(dx) if side else 0, way, side or end) if side or end else _NO_HIT


def _sweep_box(world: World, box: Box, dx: float, dy: float, fenced: bool, can_land: bool) -> tuple[Box, Hit]:
    """The quicker way to move, for which every solid block is full."""
    x, y, width, height = box

    def rock_in_column(column: int) -> tuple[int, int] | None:
        return _first_solid(world, (column,), middle_first(y, height), fenced)

    def obstacle_in_row(row: int) -> tuple[int, int] | None:
        columns = middle_first(x, width)
        if rock := _first_solid(world, columns, (row,), fenced):
            return rock
        if can_land and row >= y + height / 2 - SKIN:
            return next(((column, row) for column in columns if _is_ledge(world, column, row)), None)
        return None

    x, side = sweep(x, width, dx, rock_in_column, within=(-1, world.width))
    y, end = sweep(y, height, dy, obstacle_in_row, within=_rows_to_search(world, x, width))
    moved = Box(x, y, width, height)
    if not (side or end):
        return moved, _NO_HIT
    return moved, Hit(_sign(dx) if side else 0, _sign(dy) if end else 0, side or end)


def _rows_to_search(world: World, x: float, width: float) -> tuple[int, int]:
    """Beyond the map there is only air or fence, so a long step needs to look no further than these rows."""
    columns, floor_row = cells(x, width), world.bounds.height
    beside_map = columns.stop <= 0 or columns.start >= world.width
    return floor_row if beside_map else -1, floor_row


def _shapes_in(world: World, fenced: bool, *, ledges: bool = False) -> ShapeAt:
    solid, footholds, width, floor_row = (
        world.theme.solid,
        world.theme.footholds,
        world.width,
        world.bounds.height,
    )

    def shape_at(x: int, y: int) -> int:
        if fenced and not (0 <= x < width and y < floor_row):
            return Shape.FULL
        if solid.item(block := world.block(x, y)):
            return world.shape(x, y)
        return LEDGE if ledges and footholds.item(block) and _is_ledge(world, x, y) else EMPTY

    return shape_at


def _pushed_out(world: World, box: Box, fenced: bool) -> Box | None:
    """The box at the nearest place that is clear of rock, or None if it is buried or wedged."""

    def effort(push: tuple[float, float]) -> float:
        dx, dy = push
        return abs(dx) + (dy if dy > 0 else -dy / LIFT_BIAS)

    columns = [(float(x), x + 1.0) for x in cells(box.x, box.width)]
    rows = [(float(y), y + 1.0) for y in cells(box.y, box.height)]
    rows += overlapped(_shapes_in(world, fenced), box) if world.has_shapes else ()
    pushes = product(_pushes(box.x, box.width, columns), _pushes(box.y, box.height, dict.fromkeys(rows)))
    for dx, dy in sorted(pushes, key=effort):
        pushed = box._replace(x=box.x + dx, y=box.y + dy)
        if not overlaps_rock(world, pushed, fenced=fenced):
            return pushed
    return None


def _pushes(centre: float, size: float, obstacles: Iterable[tuple[float, float]]) -> list[float]:
    """No push, and the short pushes along one axis that take a box just clear of one of these spans."""
    pushes = [0.0]
    for start, end in obstacles:
        pushes += [start - size / 2 - centre, end + size / 2 - centre]
    return [push for push in pushes if abs(push) < max(size, SMALL_BOX_PUSH) - SKIN]


def _first_solid(
    world: World, columns: Sequence[int], rows: Sequence[int], fenced: bool
) -> tuple[int, int] | None:
    return _first_of(world.theme.solid, world, columns, rows, fenced)


def _first_of(
    obstacles: NDArray[np.bool_], world: World, columns: Sequence[int], rows: Sequence[int], fenced: bool
) -> tuple[int, int] | None:
    """The first of these cells that is fence, or whose block is true in the table `obstacles`."""
    for y in rows:
        for x in columns:
            inside_fence = 0 <= x < world.width and y < world.bounds.height
            if (fenced and not inside_fence) or obstacles.item(world.block(x, y)):
                return x, y
    return None


def _is_ledge(world: World, x: int, y: int) -> bool:
    """Whether a cell is a platform or the top of a ladder."""
    theme, block = world.theme, world.block(x, y)
    is_top_rung = theme.ladders.item(block) and not theme.ladders.item(world.block(x, y - 1))
    return bool(is_top_rung or theme.platforms.item(block))


def _ladder_rows(world: World, box: Box) -> list[int]:
    """The rows, from the top down, in which a box is on a ladder."""
    check_box(box)
    rows = cells(box.y + SKIN, box.height + 2 * SKIN)
    return [y for y in rows if world.theme.ladders.item(world.block(floor(box.x), y))]


def _sign(number: float) -> int:
    return 1 if number > 0 else -1
