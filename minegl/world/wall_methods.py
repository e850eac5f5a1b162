"""The methods of `World` that read, place and mix walls."""

import numpy as np
from numpy.typing import ArrayLike

from minegl.errors import BadValue, whole_number
from minegl.limits import check_area
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.base import BaseWorld
from minegl.world.brush import Brush
from minegl.world.cells import weighted_cells
from minegl.world.channels import WALLS, WEIGHTS, as_array
from minegl.world.chunker import CHUNK, Chunk, pack, plane_count
from minegl.world.weights import with_wall_count

WALL_CHANNELS = WALLS, WEIGHTS


class WallMethods(BaseWorld):
    def wall(self, x: int, y: int) -> int:
        """The wall of one cell, or the heaviest if it has a mix. Outside the map it is `Wall.NONE`."""
        wall: int = self._regions.value(WALLS, whole_number(x), whole_number(y))
        return wall

    def walls(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] wall ids."""
        return self._regions.cells(self._area(x, y, width, height), [WALLS]).walls

    def weights(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x, wall] weights, which add to 255. A cell with no wall reads as wall 0."""
        cells = self._regions.cells(self._area(x, y, width, height), WALL_CHANNELS)
        return cells.weights(range(len(self._theme.walls)))

    def blendmap(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None, *, plane: int = 0
    ) -> Grid:
        """[y, x, 3] wall weights. Plane 0 is R stone, G gold, B obsidian; each further one has three more."""
        planes = plane_count(len(self._theme.walls))
        if not 0 <= whole_number(plane) < planes:
            raise BadValue(f"plane must be from 0 to {planes - 1} with this theme's walls, not {plane}")
        return pack(self._regions.cells(self._area(x, y, width, height), WALL_CHANNELS), plane)

    def chunk(self, cx: int, cy: int) -> Chunk:
        return Chunk(
            cx,
            cy,
            self._regions.cells(Rect(whole_number(cx) * CHUNK, whole_number(cy) * CHUNK, CHUNK, CHUNK)),
        )

    def set_wall(self, x: int, y: int, wall: int | str | None) -> None:
        """Place a pure wall, by id or name, or take it away with None."""
        self._regions.set_cell(
            whole_number(x), whole_number(y), {WALLS: self._theme.wall_id(wall), WEIGHTS: 0}
        )

    def fill_walls(self, x: int, y: int, width: int, height: int, wall: int | str | None) -> None:
        """Set the walls of a rectangle, clipped to the map."""
        self._regions.write(
            self._clipped(x, y, width, height), {WALLS: self._theme.wall_id(wall), WEIGHTS: 0}
        )

    def set_walls(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of wall ids, names or None with its top left at (x, y), clipped to the map."""
        area, walls = self._placed(WALLS, x, y, grid, self._theme.wall_id)
        self._regions.write(area, {WALLS: walls, WEIGHTS: 0})

    def set_weights(self, x: int, y: int, weights: ArrayLike) -> None:
        """Mix walls by a [y, x, wall] grid with its top left cell at (x, y), clipped to the map.

        The numbers may be any from 0 up, and are scaled to add to 255. All zero leaves a cell as it is.
        """
        shares, count = as_array(weights, WEIGHTS.name), len(self._theme.walls)
        if shares.shape[2:] != (count,):
            raise BadValue(
                f"the weights must have the shape (height, width, {count}), with a number for each wall of "
                f"the theme, not {shares.shape}"
            )
        area = Rect(whole_number(x), whole_number(y), shares.shape[1], shares.shape[0])
        check_area(area.width, area.height)
        cells = weighted_cells(shares, area, self._theme)
        if (left_alone := cells.walls == NO_WALL).any():
            old = self._regions.cells(area, WALL_CHANNELS)
            np.copyto(cells.walls, old.walls, where=left_alone)
            if WEIGHTS.name in old.grids:
                kept = with_wall_count(old.grids[WEIGHTS.name], count) * left_alone[..., None]
                cells.grids[WEIGHTS.name] = kept | cells.grids.get(WEIGHTS.name, np.uint8(0))
        self._write_cells(cells, WALL_CHANNELS)

    def paint(
        self, x: float, y: float, radius: float, wall: int | str, strength: float = 1, hardness: float = 0.5
    ) -> None:
        """One dab of a round brush about the point (x, y). Cells that have no wall stay open.

        `strength` is the share of the way to the pure wall that cells go. They get all of that out to
        `hardness` times the radius, and from there it fades to nothing.
        """
        brush = Brush(x, y, radius, self._theme.wall_id(wall), strength, hardness)
        area = self._clipped(*brush.area)
        if area.area:
            cells = self._regions.cells(area, WALL_CHANNELS)
            brush.paint(cells, len(self._theme.walls))
            self._write_cells(cells, WALL_CHANNELS)
