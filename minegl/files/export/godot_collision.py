"""A Godot scene of what a body can stand on, bump into and climb."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from minegl.files.export.godot_text import node, scene, vectors
from minegl.rect import Rect
from minegl.world.world import World

PLATFORM_THICKNESS = 0.25  # blocks


def collision_scene(world: World, region: Rect) -> str:
    """The region is read a band at a time, so that a large one fits in memory."""
    resources: list[str] = []
    nodes = [
        node("Collision", "Node2D", None),
        node("Solid", "StaticBody2D", "."),
        node("Platforms", "StaticBody2D", "."),
        node("Ladders", "Area2D", "."),
    ]
    for band in region.bands():
        # Unlike filled polygons, bare edges can have holes, and have no seams for a body to catch on.
        if ends := _edge_ends(world, band, region):
            number = len(resources) + 1
            heading = f'[sub_resource type="ConcavePolygonShape2D" id={number}]'
            resources.append(f"{heading}\nsegments = {vectors(ends)}\n")
            nodes.append(
                node(f"Edges{number}", "CollisionShape2D", "Solid", shape=f"SubResource( {number} )")
            )
        nodes += _platforms_and_ladders(world, band, region)
    return scene(resources + nodes)


def _edge_ends(world: World, band: Rect, region: Rect) -> list[tuple[float, float]]:
    """Both ends of each edge of the outlines in a band, measured from the region's top left."""
    # The outlines close along the top and bottom of what is read. Where the ground goes on there, that is no
    # real edge. So one more row is read on each side, and the edges along its far side are left out.
    area = band.grown(1) & region
    cuts = {area.y, area.bottom} - {band.y, band.bottom}
    ends = []
    for ring in world.outlines(*area):
        for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1], strict=True):
            if y0 != y1 or y0 not in cuts:
                ends += [(x0 - region.x, y0 - region.y), (x1 - region.x, y1 - region.y)]
    return ends


def _platforms_and_ladders(world: World, band: Rect, region: Rect) -> Iterator[str]:
    """As in minegl's own collisions, the top of a ladder is a platform too."""
    theme, top = world.theme, band.y - region.y
    if not (theme.platforms | theme.ladders).any():
        return
    blocks = world.blocks(band.x, band.y - 1, band.width, band.height + 1)
    ladders = theme.ladders.take(blocks)
    platforms = theme.platforms.take(blocks[1:]) | (ladders[1:] & ~ladders[:-1])
    for y, left, right in _runs(platforms):
        box = _box(left, top + y, right, top + y + PLATFORM_THICKNESS)
        name = f"At{left}_{top + y}"
        yield node(name, "CollisionPolygon2D", "Platforms", polygon=box, one_way_collision="true")
    for x, upper, lower in _runs(ladders[1:].T):
        box = _box(x, top + upper, x + 1, top + lower)
        yield node(f"At{x}_{top + upper}", "CollisionPolygon2D", "Ladders", polygon=box)


def _runs(cells: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, the start and the end of each run of true cells."""
    rows, columns = np.nonzero(np.diff(cells, prepend=False, append=False))
    return zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)


def _box(left: float, top: float, right: float, bottom: float) -> str:
    return vectors([(left, top), (right, top), (right, bottom), (left, bottom)])
