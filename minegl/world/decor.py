"""Where a theme's decor goes.

A piece follows from the seed and the cells near it, so nothing is stored, and the pieces of a rectangle
are the same as those that any larger one has there.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.generators.randomness import chance_at
from minegl.generators.seeds import seed_number, subseed
from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.decor import MAX_DECOR_SIZE, Place, Style
from minegl.world.world import World

REACH = MAX_DECOR_SIZE + 1
"""A piece depends on no cell further than this from its own, and shows in none."""

PIECE = np.dtype(
    [
        ("kind", "i4"),  # its index in theme.decor
        ("variant", "i4"),
        ("cell", "i4", 2),  # x and y
        ("box", "f4", 4),  # left, top, width and height, in blocks from its cell's corner
        ("crop", "f4", 4),  # the shares of its image at the box's left, top, right and bottom
        ("ends", "f4", 2),  # of trim: 0 where it goes on, STOPS or ROUNDS_CORNER
        ("block", "f4"),  # the one that a buried piece shows on
        ("fall", "f4"),  # blocks from a drip to the floor
        ("luck", "f4"),  # from 0 to 1, for whatever else should differ between pieces
    ]
)
Pieces: TypeAlias = NDArray[np.void]
STOPS, ROUNDS_CORNER = 1, 2

RULE = np.dtype(
    [
        *((name, "i8") for name in ("seed", "cluster_seed", "place", "style", "variants", "mirror")),
        *((name, "i8") for name in ("top", "bottom", "left", "right")),
        *((name, "f8") for name in ("width", "height", "density", "cover", "cluster", "sink", "vary")),
        ("blocks", "u1", 256),
        ("walls", "u1", 256),
    ]
)
FLOOR, CEILING, SIDE, PILLAR, WALL, BURIED, TOPSOIL = map(int, Place)
SPRITE, TRIM, DRIP, DRIFT = map(int, Style)
CROWDING = 0.75  # Sprites of one kind are at least this share of their size apart.
HALF_BASE = MAX_DECOR_SIZE // 2
LEAST_STRETCH = 0.6  # A pillar fits a gap from this share of its height up to all of it.


class Placement:
    """Finds the decor of one world, with the theme that it has now."""

    def __init__(self, world: World) -> None:
        self._world = world
        seed, ids, middle = seed_number(world.seed), np.arange(256), world.width // 2
        rules = [
            (
                subseed(seed, f"decor {kind.name}"), subseed(seed, f"clusters {kind.group}"),
                kind.place, kind.style, kind.texture.variant_count, kind.mirror,
                *(world.ground + row for row in kind.depth), *(middle + column for column in kind.columns),
                *kind.texture.span, kind.density, kind.cover, kind.cluster, kind.sink, kind.vary,
                np.isin(ids, list(kind.blocks)), np.isin(ids, list(kind.walls)),
            )
            for kind in world.theme.decor
        ]  # fmt: skip
        self._rules = np.array(rules, RULE)

    def pieces(self, area: Rect) -> Pieces:
        """Those whose own cell is in `area`."""
        cells = self._world.cells(area.grown(REACH))
        solid = self._world.theme.opaque[cells.blocks]
        pieces = np.zeros(area.area // 4 + 64, PIECE)
        while (count := _scatter(self._rules, cells.blocks, cells.walls, solid, *area, pieces)) >= len(
            pieces
        ):
            pieces = np.zeros(count + 1, PIECE)  # The last one is only for trying a piece out.
        return pieces[:count]


@kernel
def _scatter(
    rules: NDArray[Any], blocks: Grid, walls: Grid, solid: NDArray[np.bool_],
    left: int, top: int, width: int, height: int, pieces: NDArray[Any],
) -> int:  # fmt: skip
    """Fill in as many pieces as there is room for, and count them all. The grids have a margin of REACH."""
    count = 0
    # Floors and ceilings that an earlier kind's sprite has. Its own cell may be outside the rectangle.
    taken = np.zeros((2, height, width + 4 * HALF_BASE), np.bool_)
    for kind in range(len(rules)):
        rule = rules[kind]
        # (dx, dy) is the step from a piece's cell to the rock that holds it.
        dy = -1 if rule.place == CEILING else 0 if rule.place in (SIDE, WALL, BURIED) else 1
        exclusive = rule.style == SPRITE and rule.place in (FLOOR, CEILING, PILLAR)
        margin = HALF_BASE * exclusive
        for y in range(max(top, rule.top), min(top + height, rule.bottom + 1)):
            for x in range(max(left - margin, rule.left), min(left + width + margin, rule.right + 1)):
                i, j = y - top + REACH, x - left + REACH
                if solid[i, j] and rule.place != BURIED:
                    continue
                for dx in range(-1, 2, 2) if rule.place == SIDE else range(1):
                    if (dx or dy) and not solid[i + dy, j + dx]:
                        continue
                    if not _is_chosen(rule, blocks, walls, i, j, x, y, dx, dy):
                        continue
                    piece = pieces[min(count, len(pieces) - 1)]
                    piece.kind, piece.cell[0], piece.cell[1] = kind, x, y
                    base = _shape(piece, rule, blocks, walls, solid, i, j, dx, dy)
                    is_kept = base > 0 and left <= x < left + width
                    if exclusive:
                        surface, own = int(dy < 0), x - left + 2 * HALF_BASE
                        is_kept &= not taken[surface, y - top, own]
                        for column in range(own - (base - 1) // 2, own + base // 2 + (base > 0)):
                            taken[surface, y - top, column] = True
                    count += is_kept
    return count


@kernel
def _is_chosen(
    rule: Any, blocks: Grid, walls: Grid, i: int, j: int, x: int, y: int, dx: int, dy: int
) -> bool:
    """Whether chance, the clusters, the block and the wall allow a piece at (x, y), which is [i, j]."""
    roll = chance_at(rule.seed, x, y)
    if roll >= rule.density or not rule.walls[walls[i, j]]:
        return False
    if (dx or dy) and not rule.blocks[blocks[i + dy, j + dx]]:
        return False
    if not (rule.top <= y <= rule.bottom and rule.left <= x <= rule.right):
        return False

    # Clusters are the low parts of a smooth field, most of whose values lie between 0.15 and 0.85.
    u, v = x / rule.cluster, y / rule.cluster
    column, row, field = int(np.floor(u)), int(np.floor(v)), 0.0
    for corner in range(4):
        across, down = column + corner % 2, row + corner // 2
        field += chance_at(rule.cluster_seed, across, down) * (1 - abs(u - across)) * (1 - abs(v - down))
    if (rule.cover < 1 and (field - 0.15) / 0.7 >= rule.cover) or rule.cover == 0:
        return False

    # Of two large sprites that would overlap, only the one with the lower roll stays.
    if rule.style == SPRITE:
        apart_x = 0 if dx else int(rule.width * CROWDING - 0.25)
        apart_y = 0 if dy else int(rule.height * CROWDING - 0.25)
        for other_y in range(max(y - apart_y, rule.top), min(y + apart_y, rule.bottom) + 1):
            for other_x in range(max(x - apart_x, rule.left), min(x + apart_x, rule.right) + 1):
                if chance_at(rule.seed, other_x, other_y) < roll:
                    return False
    return True


@kernel
def _shape(
    piece: Any, rule: Any, blocks: Grid, walls: Grid, solid: NDArray[np.bool_],
    i: int, j: int, dx: int, dy: int
) -> int:  # fmt: skip
    """Give a piece its look and its box. Gives the cells that it rests on, or 0 if it does not fit."""
    x, y = int(piece.cell[0]), int(piece.cell[1])
    piece.variant = int(chance_at(rule.seed + 1, x, y) * rule.variants)
    piece.luck = chance_at(rule.seed + 2, x, y)
    size = 1 - rule.vary * chance_at(rule.seed + 3, x, y)
    mirrored = dx > 0 if dx else rule.mirror and chance_at(rule.seed + 4, x, y) < 0.5
    piece.ends[0] = piece.ends[1] = piece.block = piece.fall = 0

    # From here on, `length` runs along the rock's edge and `extent` away from it.
    along_x, along_y = (0, 1) if dx else (1, 0)
    length, extent = (rule.height, rule.width) if dx else (rule.width, rule.height)
    first, last, start = 0.0, 1.0, 0.0  # the part of the image along the edge, and where it starts
    base = room = 1
    while room < MAX_DECOR_SIZE and not solid[i - room * dy, j - room * dx]:
        room += 1

    if rule.style == TRIM:
        repeat, position = max(int(length + 0.5), 1), y if dx else x
        first, last, length = position % repeat / repeat, (position % repeat + 1) / repeat, 1.0
        piece.variant = int(chance_at(rule.seed + 1, position // repeat, 0) * rule.variants)
        mirrored = dx > 0
        for end in range(2):
            step_x, step_y = along_x * (2 * end - 1), along_y * (2 * end - 1)
            row, column = i + step_y, j + step_x
            if not solid[row + dy, column + dx]:
                piece.ends[end] = ROUNDS_CORNER
            elif solid[row, column] or not _is_chosen(
                rule, blocks, walls, row, column, x + step_x, y + step_y, dx, dy
            ):
                piece.ends[end] = STOPS
    else:
        length, extent = length * size, extent * size
        base = max(int(length + 0.2), 1)
        behind = (base - 1) // 2
        start = base / 2 - behind - length / 2 + 0.4 * (piece.luck - 0.5) * (rule.vary > 0)
        if rule.place == PILLAR:
            if not (solid[i - room, j] and LEAST_STRETCH * rule.height <= room <= rule.height):
                return 0
            extent = room + 2 * rule.sink
        elif (dx or dy) and rule.place != TOPSOIL:
            if extent - rule.sink > room + 0.25:
                return 0
            for step in range(-behind, base - behind):
                row, column = i + step * along_y, j + step * along_x
                if solid[row, column] or not solid[row + dy, column + dx]:
                    return 0
            # Beside a drop it moves away from the rounded corner, and between two it must be slim.
            before = solid[i - (behind + 1) * along_y + dy, j - (behind + 1) * along_x + dx]
            after = solid[i + (base - behind) * along_y + dy, j + (base - behind) * along_x + dx]
            if not (before or after) and length > base + 0.2:
                return 0
            if not (before and after):
                start = base / 2 - behind - length / 2 + 0.25 * (int(after) - int(before))
        piece.fall = room

    if rule.place == TOPSOIL:
        near, piece.block = 1.0, blocks[i + 1, j]
    elif dx or dy:
        near = -rule.sink if dx + dy < 0 else 1 + rule.sink - extent
    else:
        near = chance_at(rule.seed + 5, x, y) - extent / 2
    if rule.place == BURIED:
        # It shows on the first of its blocks that it touches, so digging takes away only what is dug.
        piece.block = 256
        for row in range(i + int(np.floor(near - 0.5)), i + int(near + extent + 0.5) + 1):
            for column in range(j + int(np.floor(start - 0.5)), j + int(start + length + 0.5) + 1):
                if rule.blocks[blocks[row, column]]:
                    piece.block = min(piece.block, blocks[row, column])

    box, crop = piece.box, piece.crop
    box[along_y], box[along_x], box[2 + along_y], box[2 + along_x] = start, near, length, extent
    crop[along_y], crop[along_x], crop[2 + along_y], crop[2 + along_x] = first, 0, last, 1
    if mirrored:
        crop[0], crop[2] = crop[2], crop[0]
    return base if piece.block < 256 else 0
