"""Where a theme's decor goes.

A piece follows from the seed and the cells near it, so no piece is stored, and the pieces of a rectangle
are the same as those that any larger one has there. A cell that is marked as bare has none and holds none.
"""

from math import floor
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.generators.randomness import chance_at
from minegl.generators.seeds import seed_number, subseed
from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid
from minegl.theme.decor import MAX_DECOR_SIZE, DecorType, Place, Style
from minegl.theme.shapes import BOTTOMS, CLOSED_SIDES, LEFT, RIGHT, TOPS
from minegl.world.base import BaseWorld
from minegl.world.cells import Cells
from minegl.world.channels import BARE

REACH = MAX_DECOR_SIZE + 1
"""A piece depends on no cell further than this from its own, and shows in none."""
DECOR_CHANNELS = "blocks", "shapes", "walls", BARE.name
"""The channels that the pieces depend on."""

PIECE = np.dtype(
    [
        ("kind", "i4"),  # its index in theme.decor
        ("variant", "i4"),
        ("cell", "i4", 2),  # x and y
        ("box", "f4", 4),  # left, top, width and height, in blocks from its cell's corner
        ("crop", "f4", 4),  # the shares of its image at the box's left, top, right and bottom
        ("ends", "f4", 2),  # of trim: 0 where it goes on, STOPS or ROUNDS_CORNER
        ("drop", "f4", 2),  # blocks by which it is moved down at its cell's left and right, to meet a shape
        ("block", "f4"),  # the one that a buried piece shows on
        ("fall", "f4"),  # blocks from a drip to the floor
        ("luck", "f4"),  # from 0 to 1, for whatever else should differ between pieces
    ]
)
Pieces: TypeAlias = NDArray[np.void]
STOPS, ROUNDS_CORNER = 1, 2

# A kind of decor as the kernels read it. `_rule` fills it in.
RULE = np.dtype(
    [
        *((name, "i8") for name in ("seed", "cluster_seed", "place", "style", "variants", "mirror", "dy")),
        *((name, "i8") for name in ("top", "bottom", "left", "right", "apart_x", "apart_y")),
        *((name, "f8") for name in ("width", "height", "sink", "vary")),
        *((name, "f8") for name in ("density", "cluster", "cluster_level")),
        ("blocks", "u1", 256),
        ("walls", "u1", 256),
    ]
)
FLOOR, CEILING, SIDE, PILLAR, WALL, BURIED, TOPSOIL = map(int, Place)
SPRITE, TRIM = int(Style.SPRITE), int(Style.TRIM)
BLOCKS, WALLS, SPACES, IS_BARE, SHAPES = range(5)
FREE, ROCK, FURNISHED = range(3)  # A furnished cell has glass or a still prop, which decor must not hide.

HALF_BASE = MAX_DECOR_SIZE // 2
CROWDING = 0.75  # Sprites of one kind are about this share of their size apart, or more.
LEAST_STRETCH = 0.6  # A pillar fits a gap from this share of its height up to all of it.
OVERHANG = 0.2  # blocks by which a sprite may be larger than its place
JITTER = 0.4  # blocks over which sprites that vary are spread along their cell
CORNER_SHIFT = 0.25  # blocks
SLOPE_SINK = 0.35  # A sprite sinks into a slope by this share of its width, so that its lower end has a hold.

GAPS = np.array([1 - np.array(BOTTOMS), TOPS])
"""[ceiling or floor, shape, left or right]: blocks from the side of a block's cell to its surface."""


def _rule(kind: DecorType, world: BaseWorld) -> NDArray[np.void]:
    rule, seed = np.zeros(1, RULE), seed_number(world.seed)
    rule["seed"] = subseed(seed, f"decor {kind.name}")
    rule["cluster_seed"] = subseed(seed, f"clusters {kind.group}")
    for name in ("place", "style", "mirror", "density", "cluster", "sink", "vary"):
        rule[name] = getattr(kind, name)
    rule["variants"] = kind.texture.variant_count
    rule["width"], rule["height"] = width, height = kind.texture.span
    rule["top"], rule["bottom"] = (world.ground + row for row in kind.depth)
    rule["left"], rule["right"] = (world.width // 2 + column for column in kind.columns)
    rule["blocks"][0, list(kind.blocks)] = rule["walls"][0, list(kind.walls)] = True
    rule["dy"] = dy = {CEILING: -1, FLOOR: 1, PILLAR: 1, TOPSOIL: 1}.get(kind.place, 0)
    # The clusters' field runs from 0 to 1, but most of it lies between 0.15 and 0.85.
    rule["cluster_level"] = kind.cover if kind.cover in (0, 1) else 0.15 + 0.7 * kind.cover
    if kind.style == Style.SPRITE:
        rule["apart_x"] = 0 if kind.place == Place.SIDE else int(width * CROWDING - 0.25)
        rule["apart_y"] = 0 if dy else int(height * CROWDING - 0.25)
    return rule


class Placement:
    """Finds the decor of one world, with the theme that it has now."""

    def __init__(self, world: BaseWorld) -> None:
        self._world = world
        self.theme = theme = world.theme
        self._rules = np.array([_rule(kind, world)[0] for kind in theme.decor], RULE)
        # An animated prop, such as a torch, is drawn over the decor.
        free = (np.arange(256) == Block.AIR) | (theme.animated & ~theme.solid)
        self._spaces = np.select([theme.opaque, free], [ROCK, FREE], FURNISHED).astype(np.uint8)

    def pieces(self, area: Rect) -> Pieces:
        """Those whose own cell is in `area`."""
        return self.pieces_among(self._world.cells(area.grown(REACH)))

    def pieces_among(self, cells: Cells) -> Pieces:
        """The same, from cells that reach `REACH` past the area on every side."""
        area, blocks = cells.area.grown(-REACH), cells.blocks
        grids = np.array([blocks, cells.walls, self._spaces.take(blocks), cells.grid(BARE), cells.shapes])
        room = area.area // 4 + 64
        while True:
            pieces, taken = np.zeros(room, PIECE), np.zeros((2, *blocks.shape), np.bool_)
            count = _scatter(self._rules, grids, taken, np.zeros(256, np.uint8), *area, pieces)
            if count < room:  # The last place is only for trying a piece out.
                return pieces[:count]
            room = count + 1


# In the kernels, `grids` holds the BLOCKS, WALLS, SPACES, IS_BARE and SHAPES of the cells. The cell (x, y)
# is [i, j] in them, and (dx, dy) is the step from there to the rock that holds the piece, or (0, 0) if none
# does.


@kernel
def _scatter(
    rules: NDArray[Any], grids: Grid, taken: NDArray[np.bool_], has_wall: Grid,
    left: int, top: int, width: int, height: int, pieces: NDArray[Any],
) -> int:  # fmt: skip
    """Fill in as many pieces as there is room for, and count them all.

    `taken` marks the floors, and then the ceilings, that a sprite has. `has_wall` marks the ids of the walls
    that are here, so that the kinds which grow on none of them can be skipped.
    """
    count = 0
    for i in range(REACH, REACH + height):
        for j in range(REACH - HALF_BASE, REACH + width + HALF_BASE):
            has_wall[grids[WALLS, i, j]] = True
    for kind in range(len(rules)):
        rule, may_grow = rules[kind], 0
        for wall in range(256):
            may_grow |= has_wall[wall] & rule.walls[wall]
        if not may_grow:
            continue
        dy, sideways = rule.dy, int(rule.place == SIDE)
        exclusive = rule.style == SPRITE and dy != 0 and rule.place != TOPSOIL
        margin = HALF_BASE * exclusive  # A sprite beside the rectangle can take a floor inside it.
        for y in range(max(top, rule.top), min(top + height, rule.bottom + 1)):
            for x in range(max(left - margin, rule.left), min(left + width + margin, rule.right + 1)):
                i, j = y - top + REACH, x - left + REACH
                # Most cells fail one of these two tests, which are far quicker than the rest.
                has_room = (grids[SPACES, i, j] != ROCK) | (rule.place == BURIED)
                has_hold = (grids[SPACES, i + dy, j] == ROCK) | (dy == 0)
                if not (has_room & has_hold) or chance_at(rule.seed, x, y) >= rule.density:
                    continue
                for dx in range(-sideways, 2, 2):
                    if dx and grids[SPACES, i, j + dx] != ROCK:
                        continue
                    if not _is_chosen(rule, grids, i, j, x, y, dx, dy):
                        continue
                    piece = pieces[min(count, len(pieces) - 1)]
                    piece.kind, piece.cell[0], piece.cell[1] = kind, x, y
                    base = _fit(piece, rule, grids, i, j, x, y, dx, dy)
                    is_kept = base > 0 and left <= x < left + width
                    if exclusive:
                        is_kept &= not taken[int(dy < 0), i, j]
                        for step in range(base):
                            taken[int(dy < 0), i, j + step - (base - 1) // 2] = True
                    count += is_kept
    return count


@kernel
def _is_chosen(rule: Any, grids: Grid, i: int, j: int, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether chance, the block, the wall, the depth and the clusters allow a piece here."""
    roll = chance_at(rule.seed, x, y)
    if roll >= rule.density or not rule.walls[grids[WALLS, i, j]]:
        return False
    if dx + dy and not rule.blocks[grids[BLOCKS, i + dy, j + dx]]:
        return False
    if dx and not CLOSED_SIDES[grids[SHAPES, i, j + dx]] & (LEFT if dx > 0 else RIGHT):
        return False
    if rule.place != BURIED and (grids[IS_BARE, i, j] or grids[IS_BARE, i + dy, j + dx]):
        return False
    if not (rule.top <= y <= rule.bottom and rule.left <= x <= rule.right):
        return False

    # Clusters are the low parts of a smooth field.
    u, v = x / rule.cluster, y / rule.cluster
    column, row, field = floor(u), floor(v), 0.0
    for corner in range(4):
        across, down = column + corner % 2, row + corner // 2
        field += chance_at(rule.cluster_seed, across, down) * (1 - abs(u - across)) * (1 - abs(v - down))
    if field >= rule.cluster_level:
        return False

    # Of two large sprites that would overlap, only the one with the lower roll stays.
    for other_y in range(max(y - rule.apart_y, rule.top), min(y + rule.apart_y, rule.bottom) + 1):
        for other_x in range(max(x - rule.apart_x, rule.left), min(x + rule.apart_x, rule.right) + 1):
            if chance_at(rule.seed, other_x, other_y) < roll:
                return False
    return True


@kernel
def _next_surface(grids: Grid, i: int, j: int, dy: int, side: int, gap: float) -> int:
    """The rows from [i, j] to the open cell whose floor or ceiling has this gap at that side, or else 0.

    The gap counts from the rock that would hold a piece at [i, j].
    """
    for rows in (-1, 1):
        row = i + rows * dy
        is_surface = grids[SPACES, row, j] != ROCK and grids[SPACES, row + dy, j] == ROCK
        if is_surface and rows + GAPS[int(dy > 0), grids[SHAPES, row + dy, j], side] == gap:
            return rows * dy
    return 0


@kernel
def _fit(piece: Any, rule: Any, grids: Grid, i: int, j: int, x: int, y: int, dx: int, dy: int) -> int:
    """Give a piece its look and its box. Gives how many cells it rests on, or 0 if it does not fit."""
    spaces, bare, shapes = grids[SPACES], grids[IS_BARE], grids[SHAPES]
    shape = shapes[i + dy, j + dx]
    gaps = GAPS[int(dy > 0), shape if dy else 0]
    piece.drop[0], piece.drop[1] = gaps[0] * dy, gaps[1] * dy
    piece.variant = int(chance_at(rule.seed + 1, x, y) * rule.variants)
    piece.luck = chance_at(rule.seed + 2, x, y)
    piece.ends[0] = piece.ends[1] = piece.block = piece.fall = 0
    mirrored = dx > 0 if dx else rule.mirror and chance_at(rule.seed + 3, x, y) < 0.5

    # `start` and `length` run along the rock's edge, and `near` and `extent` across it.
    along_x, along_y = int(dx == 0), int(dx != 0)
    length, extent = (rule.height, rule.width) if dx else (rule.width, rule.height)
    start, crop_start, crop_stop, base = 0.0, 0.0, 1.0, 1

    if rule.style == TRIM:
        # Each cell shows one block's length of the image.
        repeat, position = max(int(length + 0.5), 1), y if dx else x
        crop_start, crop_stop = position % repeat / repeat, (position % repeat + 1) / repeat
        piece.variant = int(chance_at(rule.seed + 1, position // repeat, rule.dy) * rule.variants)
        length, mirrored = 1.0, dx > 0
        for end in range(2):
            step_x, step_y = along_x * (2 * end - 1), along_y * (2 * end - 1)
            if dy:
                step_y = _next_surface(grids, i, j + step_x, dy, 1 - end, gaps[end])
            row, column = i + step_y, j + step_x
            goes_on = spaces[row, column] != ROCK and _is_chosen(
                rule, grids, row, column, x + step_x, y + step_y, dx, dy
            )
            meets = not dy or step_y * dy + GAPS[int(dy > 0), shapes[row + dy, column], 1 - end] == gaps[end]
            piece.ends[end] = (
                ROUNDS_CORNER if spaces[row + dy, column + dx] != ROCK else 0 if goes_on and meets else STOPS
            )
    else:
        size = 1 - rule.vary * chance_at(rule.seed + 4, x, y)
        length, extent = length * size, extent * size
        base = max(int(length + OVERHANG), 1)
        first = -((base - 1) // 2)  # The cells of its base count from its own.
        shift = (piece.luck - 0.5) * JITTER * (rule.vary > 0)
        if gaps[0] != gaps[1]:  # Only trim bends to a slope. The rest stands upright in its middle.
            sunk = SLOPE_SINK * length * (rule.place != TOPSOIL)
            if rule.place != TOPSOIL and (length > 1 + OVERHANG or extent - rule.sink < 2 * sunk):
                return 0
            piece.drop[0] = piece.drop[1] = (0.5 + sunk + shift * (gaps[1] - gaps[0])) * dy
        if dx + dy and rule.place != TOPSOIL:
            # Digging makes no room for a piece that did not fit before, but a drip falls through what is dug.
            room = fall = 0
            while fall < MAX_DECOR_SIZE and spaces[i - fall * dy, j - fall * dx] == FREE:
                room += room == fall and not bare[i - fall * dy, j - fall * dx]
                fall += 1
            if rule.place == PILLAR:
                has_ceiling = spaces[i - room, j] == ROCK and not bare[i - room, j]
                has_ceiling &= not (shape or shapes[i - room, j])
                if not (has_ceiling and LEAST_STRETCH * rule.height <= room <= rule.height):
                    return 0
                extent = room + 2 * rule.sink
            elif extent - rule.sink > room + OVERHANG:
                return 0
            for step in range(first, first + base):
                row, column = i + step * along_y, j + step * along_x
                if spaces[row, column] != FREE or spaces[row + dy, column + dx] != ROCK:
                    return 0
                if bare[row, column] or bare[row + dy, column + dx] or shapes[row + dy, column + dx] != shape:
                    return 0
            # Beside a drop it moves away from the rounded corner, and between two it must be slim.
            before = int(spaces[i + (first - 1) * along_y + dy, j + (first - 1) * along_x + dx] == ROCK)
            after = int(spaces[i + (first + base) * along_y + dy, j + (first + base) * along_x + dx] == ROCK)
            if before + after == 0 and length > base + OVERHANG:
                return 0
            if before + after < 2 and gaps[0] == gaps[1]:
                shift = CORNER_SHIFT * (after - before)
            far_gaps = GAPS[int(dy < 0), shapes[i - fall * dy, j]]
            piece.fall = fall + (far_gaps[0] + far_gaps[1]) / 2 - piece.drop[0]
        start = first + (base - length) / 2 + shift

    if rule.place == TOPSOIL:
        near, piece.block = 1.0, grids[BLOCKS, i + 1, j]
    elif dx + dy:
        near = -rule.sink if dx + dy < 0 else 1 + rule.sink - extent
    else:
        near = chance_at(rule.seed + 5, x, y) - extent / 2
        # What is buried shows on one of the blocks that it touches, so digging takes away only what is dug.
        for row in range(i + floor(near), i + floor(near + extent) + 1):
            for column in range(j + floor(start), j + floor(start + length) + 1):
                block = grids[BLOCKS, row, column]
                if rule.place == WALL and spaces[row, column] == FURNISHED:
                    return 0
                can_show = rule.place == BURIED and rule.blocks[block] and not bare[row, column]
                if can_show and not 0 < piece.block < block:
                    piece.block = block
        if rule.place == BURIED and not piece.block:
            return 0

    box, crop = piece.box, piece.crop
    box[along_y], box[along_x], box[2 + along_y], box[2 + along_x] = start, near, length, extent
    crop[along_y], crop[along_x], crop[2 + along_y], crop[2 + along_x] = crop_start, 0, crop_stop, 1
    if mirrored:
        crop[0], crop[2] = crop[2], crop[0]
    return base
