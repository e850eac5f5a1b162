"""Reads a map for what a game needs: where to start, and what to look for."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from minegl import Block, Rect, World

TARGET = 3500  # This much gold takes about ten minutes to dig.
SHARE_NEEDED = 0.4  # On a poorer map, the target is this share of the gold near the start.
SURFACE_VALUE, ROWS_A_COIN = 10, 4
SURVEYED = 256, 512  # The size in blocks of the area that is read, round the middle of the ground.
RUNES, ROWS_A_RUNE = 5, 20  # A shallow map has fewer runes, so that each has this many rows.
RUNE_OFFSETS = 30, 50  # The least and the most columns between a rune and the middle of the map.
START_OFFSET = -7  # Where a mine head stands in the middle, he starts this many columns from it.


def gold_value(depth: int) -> int:
    return SURFACE_VALUE + max(depth, 0) // ROWS_A_COIN


def gold_target(world: World) -> int:
    area = _surveyed(world)
    veins = (world.blocks(*area) == Block.GOLD).sum(axis=1)
    worth = sum(int(count) * gold_value(area.y + row - world.ground) for row, count in enumerate(veins))
    return min(TARGET, math.ceil(worth * SHARE_NEEDED / 10) * 10)


def find_relic(world: World) -> list[int]:
    """The cell of a block named "relic" near the bottom of the map's middle, or an empty list."""
    if world.height is None or "relic" not in world.theme.block_ids:
        return []
    across, down = SURVEYED
    area = Rect((world.width - across) // 2, world.height - down, across, down) & world.bounds
    rows, columns = np.nonzero(world.blocks(*area) == world.theme.block_id("relic"))
    return [area.x + int(columns[-1]), area.y + int(rows[-1])] if rows.size else []


def hide_runes(world: World, bottom: int, room: Rect) -> list[list[int]]:
    """A cave floor in each fifth of the way down to this row, to the left and to the right in turn.

    `room` is the cells that will be built on, counted from the rune.
    """
    chance, rows = Random(ascii(world.seed)), bottom - world.ground
    count, side = min(RUNES, rows // ROWS_A_RUNE), chance.choice((-1, 1))
    runes = []
    for index in range(count):
        side, band = -side, rows // count
        x = world.width // 2 + side * chance.randint(*RUNE_OFFSETS)
        y = world.ground + index * band + band * 3 // 5
        reach = min(band // 4, 32)
        xs, ys = dry_floors(world, Rect(x - 64, y - reach, 128, 2 * reach), room=2)
        if floors := [[int(column), int(row)] for column, row in zip(xs, ys, strict=True)]:
            costs = [math.dist(cell, (x, y)) + _spoilt(world, room.moved(*cell).grown(1)) for cell in floors]
            runes.append(floors[np.argmin(costs)])
    return runes


def _spoilt(world: World, area: Rect) -> float:
    """How much a room here would spoil, as a count of the cells of lakes and landmarks that it meets."""
    if not world.bounds.holds(area):
        return math.inf
    blocks = world.blocks(*area)
    built = [kind.id for kind in world.theme.blocks.values() if kind.square or not kind.solid]
    return float((np.isin(blocks, built) | (world.liquids(*area) > 0)).sum())


def dry_floors(world: World, area: Rect, room: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns and rows of places to stand that are level, dry, three cells wide and `room` high."""
    area &= world.bounds
    if area.width < 3 or area.height <= room:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    blocks = world.blocks(*area)
    empty = (blocks == Block.AIR) & (world.liquids(*area) == 0)
    standing = world.theme.solid[blocks[room:]]
    for row in range(room):
        standing &= empty[row : row - room]
    rows, columns = np.nonzero(standing[:, :-2] & standing[:, 1:-1] & standing[:, 2:])
    return area.x + columns + 1, area.y + rows + room - 1


def starting_cell(world: World, offset: int = 0) -> tuple[int, int]:
    """An open cell over rock, near the middle and the top. If possible, that rock can be dug."""
    wanted = world.width // 2 + offset + (START_OFFSET if world.zone(0) else 0)
    area = _surveyed(world)
    blocks = world.blocks(area.x, area.y - 1, area.width, area.height + 1)
    solid = world.theme.solid[blocks]
    standing = ~solid[:-1] & solid[1:]
    unbreakable = [kind.id for kind in world.theme.blocks.values() if math.isinf(kind.hardness)]
    for places in (standing & ~np.isin(blocks[1:], unbreakable), standing):
        if (columns := np.flatnonzero(places.any(axis=0))).size:
            xs, ys = area.x + columns, area.y - 1 + places.argmax(axis=0)[columns]
            best = np.argmin(abs(xs - wanted) + 4 * np.maximum(ys - world.ground + 1, 0))
            return int(xs[best]), int(ys[best])
    return world.width // 2, -1 if solid.any() else area.bottom - 1  # The map is all rock, or all air.


def _surveyed(world: World) -> Rect:
    across, down = SURVEYED
    return Rect((world.width - across) // 2, max(world.ground - down // 8, 0), across, down) & world.bounds
