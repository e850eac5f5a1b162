"""Slopes and half blocks in a mesh. Each is a cube whose corners are moved up or down to fit its shape."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from minegl.render.scene.meshes.mesh import LEANS, LOWERED, Vertices, exposed_faces
from minegl.theme import shapes as geometry
from minegl.theme.blocks import Grid
from minegl.theme.shapes import BOTTOMS, CLOSED_SIDES, CUTS, SIDE_HALVES, TOPS, is_cut

# These tables have the sides of a cube in the order of a vertex's numbers for them.
STEPS = np.array([(-1, 0), (1, 0), (0, -1), (0, 1), (0, 0), (0, 0)])
"""[side]: the way to the cell that can hide it."""
COVERS = np.zeros((len(CUTS), len(STEPS)), np.uint8)
"""[shape, side]: a bit for each half of the side that is solid."""
COVERS[:, :2] = SIDE_HALVES @ (1, 2)
COVERS[:, 2:4] = 3 * (CLOSED_SIDES[:, None] & (geometry.TOP, geometry.BOTTOM) > 0)
NEEDS_COVERING = np.hstack([COVERS[:, :2], np.where(COVERS[:, 2:], COVERS[:, 2:], 4)])
"""The same, but with a bit that nothing covers for a cut and for the front."""

HEIGHTS = np.array([TOPS, BOTTOMS])
"""[top or bottom, shape, left or right]: the y of a corner in its cell."""
FRONT_EDGES = np.array([1, 1, 8, 8, 0, 0], np.uint8)
"""[side]: the bit that marks a face's edge nearest to the viewer as worn."""


def shaped_faces(
    cubes: Grid, solid: NDArray[np.bool_], sides: Sequence[tuple[int, int]], shapes: Grid
) -> Vertices:
    """As `exposed_faces`, with the [y, x] shapes of all the cubes between the first layer and the last."""
    cut = is_cut(shapes)
    if not cut.any():
        return exposed_faces(cubes, solid, sides)
    full, only_ends = solid.copy(), solid.copy()
    full[1:-1] &= ~cut
    only_ends[1:-1] = False
    whole = _uncovered(exposed_faces(cubes * ~cut, full, sides), shapes)
    # Every layer has these cubes, so only the first has a front.
    wedges = _uncovered(exposed_faces(cubes * cut, only_ends, sides), shapes)
    wedges = wedges[(wedges["face"][:, 0, 1] < 4) | (wedges["corner"][:, 0, 2] == 0)]
    _keep_front_edges(wedges, is_open=~solid[0])
    _fit(wedges, shapes)
    return np.concatenate([whole, wedges]).ravel()


def _cells(quads: Vertices) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of each quad's cube, in the grids with their margin."""
    x, y = (quads["corner"][:, :, :2].min(axis=1) + 1 - STEPS[quads["face"][:, 0, 1]].clip(0)).T
    return x, y


def _uncovered(vertices: Vertices, shapes: Grid) -> Vertices:
    """As rows of four, the faces that the shape beside them leaves in sight."""
    quads = vertices.reshape(-1, 4)
    (x, y), sides = _cells(quads), quads["face"][:, 0, 1]
    dx, dy = STEPS[sides].T
    in_sight = NEEDS_COVERING[shapes[y, x], sides] & ~COVERS[shapes[y + dy, x + dx], sides ^ 1]
    return np.asarray(quads[in_sight > 0])


def _keep_front_edges(quads: Vertices, is_open: NDArray[np.bool_]) -> None:
    """A slope goes on from one cube to the next, so only an edge at its open front looks worn."""
    (x, y), faces, corners = _cells(quads), quads["face"], quads["corner"]
    at_front = (corners[:, :, 2].min(axis=1) == 0) & is_open[y, x]
    faces[..., 3] = faces[..., 3] & 0xF0 | (FRONT_EDGES[faces[:, 0, 1]] * at_front)[:, None]


def _fit(quads: Vertices, shapes: Grid) -> None:
    """Move the corners of these cubes' faces to their shapes, and make the cuts lean."""
    (x, y), corners, sides = _cells(quads), quads["corner"], quads["face"][..., 1]
    left, top, shape = x[:, None] - 1, y[:, None] - 1, shapes[y, x][:, None]
    heights = HEIGHTS[corners[..., 1] - top, shape, corners[..., 0] - left]
    corners[..., 1] = top + heights // 1
    corners[..., 3] += LOWERED * (heights % 1 > 0)
    is_slanted = (sides // 2 == 1) & (COVERS[shape, sides] == 0)
    inwards = np.array(CUTS)[shape, 0]
    sides += np.uint8(LEANS) * is_slanted * np.select([inwards > 0, inwards < 0], [1, 2]).astype(np.uint8)
