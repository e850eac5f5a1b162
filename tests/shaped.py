"""Worlds with shapes, and their geometry, written out without the package's tables."""

from math import floor

import numpy as np

from minegl import Block, Shape, World

SIGNS = {
    "#": Shape.FULL,
    "_": Shape.BOTTOM,
    "L": Shape.BOTTOM_LEFT,
    "J": Shape.BOTTOM_RIGHT,
    "F": Shape.TOP_LEFT,
    "7": Shape.TOP_RIGHT,
}
"""Each sign has its corner where the shape has its own."""

POLYGONS = {
    Shape.FULL: [(0, 0), (1, 0), (1, 1), (0, 1)],
    Shape.BOTTOM: [(0, 0.5), (1, 0.5), (1, 1), (0, 1)],
    Shape.BOTTOM_LEFT: [(0, 0), (1, 1), (0, 1)],
    Shape.BOTTOM_RIGHT: [(1, 0), (1, 1), (0, 1)],
    Shape.TOP_LEFT: [(0, 0), (1, 0), (0, 1)],
    Shape.TOP_RIGHT: [(0, 0), (1, 0), (1, 1)],
}


def shaped(text, block=Block.STONE, **options):
    """A world drawn as text, in which a dot is air."""
    rows = text.split()
    blocks = [[block * (sign != ".") for sign in row] for row in rows]
    shapes = np.array([[SIGNS.get(sign, 0) for sign in row] for row in rows])
    return World.from_blocks(blocks, shapes=shapes if shapes.any() else None, **options)


def random_world(seed, side, solid_share, **options):
    chance = np.random.default_rng(seed)
    blocks = (chance.random((side, side)) < solid_share) * Block.STONE
    return World.from_blocks(blocks, shapes=chance.integers(0, 8, (side, side)) % 6, **options)


def polygon(world, x, y):
    """The corners of a cell's solid part, clockwise."""
    return (
        [(x + u, y + v) for u, v in POLYGONS[world.shape(x, y)]]
        if world.theme.solid[world.block(x, y)]
        else []
    )


def edges(corners):
    return zip(corners, corners[1:] + corners[:1], strict=True)


def is_inside(world, x, y):
    corners = polygon(world, floor(x), floor(y))
    return bool(corners) and all((c - a) * (y - b) >= (d - b) * (x - a) for (a, b), (c, d) in edges(corners))
