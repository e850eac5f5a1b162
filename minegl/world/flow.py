"""One step of the flow of liquids, in whole units and with no state but the cells.

Liquid spreads to the side, falls, and then levels out within each connected body, which is what lifts it
up the far arm of a U-bend. Every move takes a unit to a lower place, so the flow always comes to rest.

Slopes and half blocks hold liquid too, and let none through their solid sides. `closed` has those sides as
bits for each cell, and `floors` has the level that a cell's liquid stands on, which is 0 but on a half block.
"""

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.theme.shapes import BOTTOM, EMPTY, LEFT, RIGHT, TOP, closed_sides, is_cut
from minegl.theme.theme import Theme
from minegl.world.cells import FLOOR_LEVELS

FILM = 24  # A puddle that is shallower than this does not spread over dry floor.
LEAST_TO_HARDEN = FULL // 2  # With less than this, liquid that would harden boils away and leaves no block.
PRESSURE_SHARE = 6  # A surface rises or sinks by at most its liquid's speed over this, in a step.
ROCK = 255  # Stands for a full, solid block among the liquids' ids, during a step.
IS_CUT = 16  # This bit of `closed` marks a solid block that has room for liquid.

Indices = NDArray[np.int32]


def step(
    blocks: Grid, liquids: Grid, levels: Grid, theme: Theme, shapes: Grid | None = None
) -> tuple[Grid, Grid, Grid]:
    """The blocks, liquids and levels one step later. Nothing crosses the edge of the grids.

    `shapes` are those of the solid blocks, unless all are full.
    """
    # A border of rock spares the kernels every check of bounds.
    height, width = blocks.shape
    kinds = np.full((height + 2, width + 2), ROCK, np.uint8)
    amounts, closed, floors = np.zeros((3, *kinds.shape), np.uint8)
    if shapes is not None:
        cut = is_cut(shapes)
        closed[1:-1, 1:-1] = closed_sides(np.where(cut, shapes, np.uint8(EMPTY))) | cut * np.uint8(IS_CUT)
        floors[1:-1, 1:-1] = FLOOR_LEVELS.take(shapes)
    blocks, liquids, levels = blocks.copy(), liquids.copy(), levels.copy()
    queue = np.empty(4 * FULL + 1, np.int32)  # Each cell that gives a unit or more adds its four neighbours.
    bordered = kinds, amounts, closed, floors
    _enter(blocks, liquids, levels, theme.solid, theme.liquids.products, *bordered, queue)
    speeds, grounded = theme.liquids.speeds, np.zeros(kinds.size, np.bool_)
    grids = kinds.ravel(), amounts.ravel(), closed.ravel(), floors.ravel()
    _spread_and_fall(*grids, width + 2, speeds, grounded, (amounts + floors).ravel())
    body, surfaces = np.empty(kinds.size, np.int32), np.empty((kinds.size, 4), np.int32)
    _level_bodies(*grids, width + 2, speeds, grounded, body, surfaces)
    is_open = kinds[1:-1, 1:-1] != ROCK
    np.copyto(liquids, kinds[1:-1, 1:-1], where=is_open)
    np.copyto(levels, amounts[1:-1, 1:-1], where=is_open)
    return blocks, liquids, levels


@kernel
def _enter(
    blocks: Grid, liquids: Grid, levels: Grid, solid: NDArray[np.bool_], products: Grid,
    kinds: Grid, amounts: Grid, closed: Grid, floors: Grid, queue: Indices,
) -> None:  # fmt: skip
    """Fill the bordered grids, and harden each cell of liquid that touches the one that it `meets`."""
    height, width = blocks.shape
    for y in range(height):
        for x in range(width):
            is_rock = solid[blocks[y, x]] and not closed[y + 1, x + 1] & IS_CUT
            kinds[y + 1, x + 1] = ROCK if is_rock else liquids[y, x]
            amounts[y + 1, x + 1] = 0 if is_rock else min(levels[y, x], FULL - floors[y + 1, x + 1])
    all_kinds, all_amounts = kinds.reshape(kinds.size), amounts.reshape(kinds.size)
    all_closed, stride = closed.reshape(kinds.size), width + 2
    for y in range(height):
        for x in range(width):
            if amounts[y + 1, x + 1]:
                cell, block = (y + 1) * stride + x + 1, np.uint8(0)
                for side, other in _neighbours(cell, stride):
                    block |= products[liquids[y, x], ROCK if all_closed[cell] & side else all_kinds[other]]
                if block and all_closed[cell] & IS_CUT:  # This cell has a block already, so it boils away.
                    all_kinds[cell] = all_amounts[cell] = 0
                elif (
                    block
                    and _use_up(all_kinds, all_amounts, all_closed, queue, stride, cell) >= LEAST_TO_HARDEN
                ):
                    blocks[y, x], liquids[y, x], levels[y, x] = block, 0, 0
                    kinds[y + 1, x + 1] = ROCK


@kernel
def _neighbours(cell: int, width: int) -> tuple[tuple[int, int], ...]:
    """Each side of a cell, with the cell that lies past it."""
    return (TOP, cell - width), (LEFT, cell - 1), (RIGHT, cell + 1), (BOTTOM, cell + width)


@kernel
def _use_up(kinds: Grid, levels: Grid, closed: Grid, queue: Indices, width: int, first: int) -> int:
    """Take a block's worth of liquid from a cell and the nearest that join it. Gives how much there was."""
    kind, queue[0], size, visited, total = kinds[first], first, 1, 0, 0
    while visited < size and total < FULL:
        cell = queue[visited]
        visited += 1
        if kinds[cell] == kind:
            amount = min(int(levels[cell]), FULL - total)
            total += amount
            levels[cell] -= amount
            kinds[cell] = kind if levels[cell] else 0
            for side, other in _neighbours(cell, width):
                if not closed[cell] & side:
                    queue[size] = other
                    size += 1
    return total


@kernel
def _spread_and_fall(
    kinds: Grid, levels: Grid, closed: Grid, floors: Grid, width: int, speeds: Grid,
    grounded: NDArray[np.bool_], before: Grid,
) -> None:  # fmt: skip
    """Marks as `grounded` the liquid that ends the step with no room anywhere under it.

    Amounts follow from the surfaces `before` the step, so that left and right are alike.
    """
    last = len(kinds) - width - 1
    _find_grounded(kinds, levels, closed, floors, width, grounded)
    for cell in range(width, last):
        if grounded[cell]:
            kind = kinds[cell]
            for side, beside in ((LEFT, cell - 1), (RIGHT, cell + 1)):
                excess = np.int64(before[cell]) - np.int64(before[beside])
                if excess >= 3 and (kinds[beside] == kind or kinds[beside] == 0) and not closed[cell] & side:
                    has_floor = kinds[beside + width] == ROCK or closed[beside] & BOTTOM != 0
                    on_dry_floor = has_floor and before[beside] == floors[beside]
                    if levels[cell] and (excess >= FILM or not on_dry_floor):
                        amount = min(max(excess * speeds[kind] // (3 * FULL), 1), np.int64(levels[cell]))
                        levels[cell] -= amount
                        levels[beside] += amount
                        kinds[beside], kinds[cell] = kind, kind if levels[cell] else 0

    for cell in range(last, width, -1):
        kind, below = kinds[cell], cell + width
        if levels[cell] and (kinds[below] == kind or kinds[below] == 0) and not closed[cell] & BOTTOM:
            room = FULL - np.int64(floors[below]) - np.int64(levels[below])
            amount = min(np.int64(min(levels[cell], speeds[kind])), room)
            levels[cell] -= amount
            levels[below] += amount
            kinds[below], kinds[cell] = kind, kind if levels[cell] else 0
    _find_grounded(kinds, levels, closed, floors, width, grounded)


@kernel
def _find_grounded(
    kinds: Grid, levels: Grid, closed: Grid, floors: Grid, width: int, grounded: NDArray[np.bool_]
) -> None:
    for cell in range(len(kinds) - width - 1, width, -1):
        below = cell + width
        if not levels[cell]:
            grounded[cell] = False
        elif closed[cell] & BOTTOM:
            grounded[cell] = True
        elif kinds[below] == kinds[cell]:
            grounded[cell] = grounded[below] and levels[below] + floors[below] == FULL
        else:
            grounded[cell] = kinds[below] != 0


@kernel
def _level_bodies(
    kinds: Grid, levels: Grid, closed: Grid, floors: Grid, width: int, speeds: Grid,
    unvisited: NDArray[np.bool_], body: Indices, surfaces: Indices,
) -> None:  # fmt: skip
    """Find each connected body of grounded liquid, and move units from its high surfaces to its low ones.

    The last two are room to work in. For each surface: its cell, its height in units, and how much it can
    give and take.
    """
    for first in range(width, len(kinds) - width):
        if not unvisited[first]:
            continue
        kind, most = kinds[first], max(speeds[kinds[first]] // PRESSURE_SHARE, 1)
        body[0], unvisited[first] = first, False
        size, visited, count = 1, 0, 0
        while visited < size:
            cell = body[visited]
            visited += 1
            for side, other in _neighbours(cell, width):
                if unvisited[other] and kinds[other] == kind and not closed[cell] & side:
                    body[size], unvisited[other] = other, False
                    size += 1
            level = np.int64(levels[cell]) + np.int64(floors[cell])
            above = ROCK if closed[cell] & TOP else kinds[cell - width]
            # A full cell under a roof gives only from the body's top row, or bubbles would open in a lake.
            if level < FULL or above == 0 or (above != kind and cell // width == first // width):
                surfaces[count, 0], surfaces[count, 1] = cell, level - cell // width * FULL
                surfaces[count, 2] = min(np.int64(levels[cell]), most)
                surfaces[count, 3] = most if above == 0 else min(FULL - level, most)
                count += 1
        if count > 1:
            _level_surfaces(surfaces[:count], kinds, levels, floors, width, kind)


@kernel
def _level_surfaces(
    surfaces: Indices, kinds: Grid, levels: Grid, floors: Grid, width: int, kind: int
) -> None:
    """Move every surface towards the height at which those above give just what those below take."""
    low, high = -len(kinds) // width * FULL, FULL
    while high - low > 1:
        middle = (low + high) // 2
        if _surplus(surfaces, middle) >= 0:
            low = middle
        else:
            high = middle
    # That height lies between `low` and `high`, so some surfaces end one unit higher than the others.
    spare = _surplus(surfaces, low)
    for index in range(len(surfaces)):
        height, gives, takes = surfaces[index, 1], surfaces[index, 2], surfaces[index, 3]
        change = min(max(low - height, -gives), takes)
        if spare and change < 0 and height + change == low:
            change, spare = change + 1, spare - 1
        surfaces[index, 1] = height + change
        surfaces[index, 2], surfaces[index, 3] = change, takes - change
    for index in range(len(surfaces)):
        cell, change = surfaces[index, 0], surfaces[index, 2]
        if spare and surfaces[index, 1] == low and surfaces[index, 3] > 0:
            change, spare = change + 1, spare - 1
        level, capacity = np.int64(levels[cell]) + change, FULL - np.int64(floors[cell])
        levels[cell], kinds[cell] = min(level, capacity), kind if level else 0
        if level > capacity:
            levels[cell - width], kinds[cell - width] = level - capacity, kind


@kernel
def _surplus(surfaces: Indices, height: int) -> int:
    """The units left over if every surface moved as near to this height as it can."""
    total = 0
    for index in range(len(surfaces)):
        total += min(max(surfaces[index, 1] - height, -surfaces[index, 3]), surfaces[index, 2])
    return total
