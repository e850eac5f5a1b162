"""The methods of `World` that read, place and mix walls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from minegl.errors import BadValue, whole_number
from minegl.limits import check_area, checked_blend_scale
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.base import BaseWorld
from minegl.world.brush import AnyImage, Brush, brush_mask, check_share
from minegl.world.cells import Cells
from minegl.world.channels import FINE, WALLS, WEIGHTS, Channel, as_array
from minegl.world.chunker import CHUNK, Chunk, pack, plane_count
from minegl.world.fine import needed_scale
from minegl.world.patch import Patch, pieces

WALL_CHANNELS = WALLS, WEIGHTS, FINE
UNMIXED: dict[Channel, Any] = {WEIGHTS: 0, FINE: 0}


class WallMethods(BaseWorld):
    @property
    def blend_scale(self) -> int:
        """The texels of weights along a block's side at which it is painted: 1, 2, 4 or 8."""
        return self._blend_scale

    @blend_scale.setter
    def blend_scale(self, scale: int) -> None:
        scale = checked_blend_scale(scale)
        if scale < self._blend_scale:
            for area, grid in self._regions.grids(FINE, everywhere=FINE.name in self.source.channel_names):
                if needed_scale(grid, scale) > scale:
                    y, x = next(
                        (area.y + row, area.x + column)
                        for row, column in np.argwhere(grid).tolist()
                        if needed_scale(grid[row : row + 1, column : column + 1], scale) > scale
                    )
                    raise BadValue(
                        f"a blend_scale of {scale} would lose the detail that is painted at x={x}, y={y}; "
                        "first replace those walls, with fill_walls or with set_weights at the lower scale"
                    )
        if scale != self._blend_scale:
            self._blend_scale = scale
            self._regions.record.begin_edit()

    def wall(self, x: int, y: int) -> int:
        """The wall of one cell, or the heaviest if it has a mix. Outside the map it is `Wall.NONE`."""
        wall: int = self._regions.value(WALLS, whole_number(x), whole_number(y))
        return wall

    def walls(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] wall ids."""
        return self._regions.cells(self._area(x, y, width, height), [WALLS]).walls

    def weights(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None, *, scale: int = 1
    ) -> Grid:
        """[y, x, wall] weights, which add to 255, at `scale` texels a block. No wall reads as wall 0.

        At scale 1 a finely painted cell gives its average. Above it, other cells are filtered as when drawn.
        """
        area, scale = self._area(x, y, width, height), checked_blend_scale(scale, "scale")
        check_area(area.width * scale, area.height * scale, "texels")
        return self._patch(area, scale).read(area, scale)

    def blendmap(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None, *, plane: int = 0
    ) -> Grid:
        """[y, x, 3] wall weights. Plane 0 is R stone, G gold, B obsidian; each further one has three more."""
        planes = plane_count(len(self._theme.walls))
        if not 0 <= whole_number(plane) < planes:
            raise BadValue(f"plane must be from 0 to {planes - 1} with this theme's walls, not {plane}")
        return pack(self._regions.cells(self._area(x, y, width, height), [WALLS, WEIGHTS]), plane)

    def chunk(self, cx: int, cy: int) -> Chunk:
        return Chunk(
            cx,
            cy,
            self._regions.cells(Rect(whole_number(cx) * CHUNK, whole_number(cy) * CHUNK, CHUNK, CHUNK)),
        )

    def set_wall(self, x: int, y: int, wall: int | str | None) -> None:
        """Place a pure wall, by id or name, or take it away with None."""
        self._regions.set_cell(whole_number(x), whole_number(y), {WALLS: self._theme.wall_id(wall)} | UNMIXED)

    def fill_walls(self, x: int, y: int, width: int, height: int, wall: int | str | None) -> None:
        """Set the walls of a rectangle, clipped to the map."""
        self._regions.write(self._clipped(x, y, width, height), {WALLS: self._theme.wall_id(wall)} | UNMIXED)

    def set_walls(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of wall ids, names or None with its top left at (x, y), clipped to the map."""
        area, walls = self._placed(WALLS, x, y, grid, self._theme.wall_id)
        self._regions.write(area, {WALLS: walls} | UNMIXED)

    def set_weights(self, x: int, y: int, weights: ArrayLike, *, scale: int = 1) -> None:
        """Mix walls by a [y, x, wall] grid with its top left cell at (x, y), clipped to the map.

        The grid has `scale` texels a block. Its numbers may be any from 0 up, and are scaled to add to 255.
        All zero leaves a texel as it is.
        """
        shares, count = as_array(weights, WEIGHTS.name), len(self._theme.walls)
        if (scale := checked_blend_scale(scale, "scale")) > self._blend_scale:
            raise BadValue(
                f"this world's blend_scale is {self._blend_scale}; set it to {scale} for these weights"
            )
        if shares.shape[2:] != (count,):
            raise BadValue(
                f"the weights must have the shape (height, width, {count}), with a number for each wall of "
                f"the theme, not {shares.shape}"
            )
        height, width, _ = shares.shape
        if height % scale or width % scale:
            raise BadValue(
                f"at scale {scale}, the weights' height and width must be multiples of {scale}, "
                f"not {height} and {width}"
            )
        check_area(width, height, "cells" if scale == 1 else "texels")
        whole = Rect(whole_number(x), whole_number(y), width // scale, height // scale)
        with self.editing_walls(whole) as patch:
            for piece in pieces(whole & self.bounds, scale):
                patch.write(piece, shares[piece.scaled(scale).within(whole.scaled(scale))], scale)

    def paint(
        self,
        x: float,
        y: float,
        radius: float,
        wall: int | str,
        strength: float = 1,
        hardness: float = 0.5,
        *,
        brush: AnyImage | None = None,
        angle: float = 0,
        scatter: float = 0,
    ) -> None:
        """One dab of a brush about the point (x, y), at the world's `blend_scale`. The sky stays open.

        `strength` is the share of the way to the pure wall that weights go. A round brush gives all of that
        out to `hardness` times the radius, and from there it fades to nothing.

        `brush` is an image to print instead, turned clockwise by `angle` degrees. `scatter`, from 0 to 1,
        moves the dab by up to that share of its width, and turns it by up to that share of a half turn.
        """
        from minegl.world.mixing import dab

        wall_id, scale = self._theme.wall_id(wall), self._blend_scale
        if wall_id == NO_WALL:
            raise BadValue("a brush mixes walls and cannot remove them; use set_wall or fill_walls with None")
        check_share("strength", strength)
        tip = Brush(radius, hardness, None if brush is None else brush_mask(brush), angle, scatter)
        area = self._clipped(*tip.area([(x, y)], scale))
        if not (area.area and strength):
            return
        check_area(area.width * scale, area.height * scale, "texels")
        with self.editing_walls(area) as patch:
            for piece in pieces(area, scale):
                weights = patch.read(piece, scale)
                cover = tip.cover([(x, y)], piece, scale) * patch.has_wall(piece, scale)
                dab(weights, cover, int(wall_id), float(strength))
                patch.write(piece, weights, scale)

    @contextmanager
    def editing_walls(self, area: Rect) -> Iterator[Patch]:
        """A copy of an area's walls to work on. It is put back as one edit, unless there is an error."""
        area &= self.bounds
        patch = self._patch(area, self._blend_scale)
        yield patch
        part = area.within(patch.cells.area)
        self._write_cells(
            Cells(area, {name: grid[part] for name, grid in patch.cells.grids.items()}), WALL_CHANNELS
        )

    def _patch(self, area: Rect, scale: int) -> Patch:
        """Enough cells to read this area at this scale."""
        return Patch(self._regions.cells(area.grown(scale > 1), WALL_CHANNELS), self._theme)
