"""Reads a map for what a game needs: where to start, and how much gold to ask for."""

import math

import numpy as np

from minegl import Block, Rect, World

TARGET = 3500  # This much gold takes about ten minutes to dig.
SHARE_NEEDED = 0.4  # On a poorer map, the target is this share of the gold near the start.
SURFACE_VALUE, ROWS_A_COIN = 10, 4
SURVEYED = 256, 512  # The size in blocks of the area that is read, round the middle of the ground.


def gold_value(depth: int) -> int:
    return SURFACE_VALUE + max(depth, 0) // ROWS_A_COIN


def gold_target(world: World) -> int:
    area = _surveyed(world)
    veins = (world.blocks(*area) == Block.GOLD).sum(axis=1)
    worth = sum(int(count) * gold_value(area.y + row - world.ground) for row, count in enumerate(veins))
    return min(TARGET, math.ceil(worth * SHARE_NEEDED / 10) * 10)


def starting_cell(world: World) -> tuple[int, int]:
    """An open cell over rock, near the middle and the top. If possible, that rock can be dug."""
    area = _surveyed(world)
    blocks = world.blocks(area.x, area.y - 1, area.width, area.height + 1)
    solid = world.theme.solid[blocks]
    standing = ~solid[:-1] & solid[1:]
    unbreakable = [kind.id for kind in world.theme.blocks.values() if math.isinf(kind.hardness)]
    for places in (standing & ~np.isin(blocks[1:], unbreakable), standing):
        if (columns := np.flatnonzero(places.any(axis=0))).size:
            xs, ys = area.x + columns, area.y - 1 + places.argmax(axis=0)[columns]
            best = np.argmin(abs(xs - world.width // 2) + 4 * np.maximum(ys - world.ground + 1, 0))
            return int(xs[best]), int(ys[best])
    return world.width // 2, -1 if solid.any() else area.bottom - 1  # The map is all rock, or all air.


def _surveyed(world: World) -> Rect:
    across, down = SURVEYED
    return Rect((world.width - across) // 2, max(world.ground - down // 8, 0), across, down) & world.bounds
