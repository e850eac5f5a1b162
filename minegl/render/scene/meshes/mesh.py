"""The exposed faces of a volume of cubes, as vertices with shading for the creases."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.theme.blocks import Grid

Vertices: TypeAlias = NDArray[np.void]

VERTEX = np.dtype([("corner", "i2", 4), ("face", "u1", 4)])
LAYOUT = ("in_corner", "4i2"), ("in_face", "4u1")
LOWERED = 4  # Added to a corner's last number, this moves it half a block down.
LEANS = 8  # Added to a face's side once, this turns it 45 degrees to the left, and twice to the right.

X, Y, Z = np.eye(3, dtype=int)
LEFT, RIGHT, TOP, BOTTOM, FRONT, BACK = np.ndindex(3, 2)  # an axis, and 1 to face along it
PLANES = ((Z, Y), (X, -Z), (X, Y))  # the u and v of a face on each axis, as face.vert has them


def exposed_faces(cubes: Grid, solid: NDArray[np.bool_], sides: Iterable[tuple[int, int]]) -> Vertices:
    """Four vertices for each face of `cubes` that looks one of these ways, and that nothing solid hides.

    Both grids are [z, y, x], with one cube all round that is only a neighbour. Positions leave that out.
    """
    inner = (slice(1, -1),) * 3
    strides = np.array([1, solid.shape[2], solid.shape[2] * solid.shape[1]])
    flat, drawn = solid.ravel(), cubes[inner] > 0
    meshes = []
    for axis, way in sides:
        normal, (u, v) = (X, Y, Z)[axis] * (2 * way - 1), PLANES[axis]
        beyond = tuple(
            slice(1 + step, size - 1 + step) for step, size in zip(normal[::-1], solid.shape, strict=True)
        )
        cells = np.stack(np.nonzero(drawn & ~solid[beyond])[::-1], axis=1)
        at = (cells + 1) @ strides
        before, across, down = at + normal @ strides, u @ strides, v @ strides
        vertices = np.zeros((len(at), 4), VERTEX)
        edges = sum((~flat[at + step]) << bit for bit, step in enumerate((-across, across, -down, down)))
        face = np.stack(np.broadcast_arrays(cubes.ravel()[at], 2 * axis + way, 0, edges), axis=1)
        vertices["face"] = face[:, None]
        corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
        if np.cross(u, v) @ normal < 0:  # keep the winding anticlockwise from outside
            corners[1:3] = corners[2], corners[1]
        for index, (i, j) in enumerate(corners):
            side, other = flat[before + i * across], flat[before + j * down]
            diagonal = flat[before + i * across + j * down] | (side & other)
            vertices["corner"][:, index, :3] = cells + (1 + normal + i * u + j * v) // 2
            vertices["face"][:, index, 2:] += np.array([i > 0, (j > 0) << 4], np.uint8)
            vertices["corner"][:, index, 3] = 3 - side - other - diagonal
        meshes.append(vertices.ravel())
    return np.concatenate(meshes)
