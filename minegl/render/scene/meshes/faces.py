"""The faces of one section of the world, for each thing that is made of cubes."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from minegl.rect import Rect
from minegl.render.scene.meshes import mesh
from minegl.render.scene.meshes.wedges import shaped_faces
from minegl.theme.blocks import NO_WALL
from minegl.theme.shapes import Shape
from minegl.world.space import WALK_FRONT, WALL_DEPTH
from minegl.world.world import World


def wall_faces(world: World, section: Rect, *, mixed: bool, hidden: bool) -> mesh.Vertices:
    """A walker's two walls: the cells that have more than one wall in or beside them, or the others.

    A face's material is its wall plus 1. If `hidden`, there is none behind rock.
    """
    cells = world.cells(section.grown(1))
    walls = cells.shown_walls()
    neighbours = sliding_window_view(cells.walls, (3, 3))
    has_mix = neighbours.min(axis=(2, 3)) != neighbours.max(axis=(2, 3))
    if (is_mixed := cells.mixed()).any():
        has_mix |= sliding_window_view(is_mixed, (3, 3)).any(axis=(2, 3))
    chosen = np.pad(has_mix == mixed, 1)
    cubes = np.zeros((WALL_DEPTH - WALK_FRONT + 4, *walls.shape), np.uint8)
    cubes[[1, -2]] = (walls + 1) * (chosen & (walls != NO_WALL))
    solid = np.ones_like(cubes, bool)
    solid[2:-2] = (cells.shapes_of(world.theme.opaque) == Shape.FULL) & hidden
    vertices = mesh.exposed_faces(cubes, solid, (mesh.FRONT, mesh.BACK))
    vertices["corner"][:, 2] += WALK_FRONT - 1
    return vertices


def map_faces(world: World, section: Rect, *, front: int) -> mesh.Vertices:
    """The floors, ceilings and sides that the map's blocks turn to the air, from the depth `front`."""
    cells = world.cells(section.grown(1))
    blocks, walls = cells.blocks, cells.shown_walls()
    cubes = np.zeros((WALL_DEPTH - front + 2, *blocks.shape), np.uint8)
    cubes[1:-1] = blocks * world.theme.opaque[blocks]
    solid = cubes > 0
    solid[-1] = walls != NO_WALL
    solid[0] = solid[-1] & (front < 0)
    sides = mesh.TOP, mesh.LEFT, mesh.RIGHT, mesh.BOTTOM
    vertices = shaped_faces(cubes, solid, sides, cells.shapes_of(world.theme.opaque))
    vertices["corner"][:, 2] += front
    return vertices


def glass_faces(world: World, section: Rect, *, front: int) -> mesh.Vertices:
    """The faces that see-through solids turn to the air, from the depth `front`."""
    cells, theme = world.cells(section.grown(1)), world.theme
    blocks = cells.blocks
    cubes = np.zeros((WALL_DEPTH - front + 2, *blocks.shape), np.uint8)
    solid = np.zeros_like(cubes, bool)
    solid[1:-1] = theme.solid[blocks]
    cubes[1:-1] = blocks * (solid[1] & ~theme.opaque[blocks])
    sides = mesh.TOP, mesh.LEFT, mesh.RIGHT, mesh.BOTTOM, mesh.FRONT
    vertices = shaped_faces(cubes, solid, sides, cells.shapes_of(theme.solid))
    vertices["corner"][:, 2] += front
    return vertices
