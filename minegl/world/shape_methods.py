"""The methods of `World` for slopes and half blocks."""

import numpy as np
from numpy.typing import ArrayLike

from minegl.errors import BadValue, whole_number
from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid
from minegl.theme.shapes import Shape, shape_id
from minegl.theme.theme import Theme
from minegl.world.base import BaseWorld
from minegl.world.cells import Cells, Changed
from minegl.world.channels import BLOCKS, LEVELS, LIQUIDS, SHAPES
from minegl.world.outlines import Ring, outlines

STEPS = {
    Shape.BOTTOM_LEFT: (1, -1),
    Shape.BOTTOM_RIGHT: (-1, -1),
    Shape.TOP_LEFT: (1, 1),
    Shape.TOP_RIGHT: (-1, 1),
}
"""For each slope, the way from its cell to the open side of the step that it replaces."""


class ShapeMethods(BaseWorld):
    @property
    def has_shapes(self) -> bool:
        """False until the world is given any block that is not full, by its generator or by an edit."""
        return self._has(SHAPES)

    def shape(self, x: int, y: int) -> int:
        """The shape of one cell's block. It is `Shape.FULL` if the block is not solid."""
        x, y = whole_number(x), whole_number(y)
        shape: int = self._regions.value(SHAPES, x, y)
        # A block keeps its stored shape when a new theme makes it open.
        return shape if shape and self._theme.solid.item(self._regions.value(BLOCKS, x, y)) else 0

    def set_shape(self, x: int, y: int, shape: int | str) -> None:
        """Give a solid block a shape, by id or name. It keeps that until it is replaced by another block."""
        x, y, number = whole_number(x), whole_number(y), shape_id(shape)
        is_solid = self._theme.solid.item(self._regions.value(BLOCKS, x, y))
        if number and not is_solid and self.bounds.holds(Rect(x, y, 1, 1)):
            raise BadValue(f"only a solid block has a shape, and ({x}, {y}) has none; place the block first")
        if is_solid and self._regions.value(LEVELS, x, y):
            self.set_shapes(x, y, [[number]])  # The new shape may have less room for the liquid.
        else:
            self._regions.set_cell(x, y, {SHAPES: number})

    def shapes(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] ids of shapes."""
        cells = self._regions.cells(self._area(x, y, width, height), [BLOCKS, SHAPES])
        return np.asarray(cells.shapes * self._theme.solid.take(cells.blocks))

    def set_shapes(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of shapes, as ids or names, clipped to the map. Only solid blocks take them."""
        area, shapes = self._placed(SHAPES, x, y, grid, shape_id)
        self._regions.edit(
            area, lambda region, part: region.write_shapes(part, shapes[part.within(area)], self._theme)
        )

    def smooth(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> None:
        """Turn the single steps of floors and ceilings in a rectangle into slopes."""
        area = self._area(x, y, width, height) & self.bounds
        around = self._regions.cells(area.grown(1), [BLOCKS, SHAPES, LIQUIDS, LEVELS])

        def change(region: Cells, part: Rect) -> Changed:
            return smooth_steps(region, part, around, self._theme)

        self._regions.edit(area, change, scattered=True)

    def outlines(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None
    ) -> list[Ring]:
        """The polygons round what is solid in a rectangle, each as a list of its corners.

        The last corner joins the first. On the screen, a ring runs clockwise round solid ground and
        anticlockwise round a hole in it.
        """
        area = self._area(x, y, width, height)
        return outlines(self._regions.cells(area, [BLOCKS, SHAPES]).shapes_of(self._theme.solid), area)


def smooth_steps(cells: Cells, area: Rect, around: Cells, theme: Theme) -> Changed:
    """Cut the corners off the single steps in a part of `cells`. `around` reaches a cell past that part.

    Whether a block is a step depends only on which blocks are solid, so a second call changes nothing.
    """
    near = around.cut(area.grown(1))
    solid = theme.solid.take(near.blocks)

    def beside(grid: np.ndarray, dx: int, dy: int) -> np.ndarray:
        return grid[area.moved(dx, dy).within(near.area)]

    is_full = beside(solid, 0, 0) & (beside(near.shapes, 0, 0) == Shape.FULL)
    shapes, liquids, levels = np.zeros((3, area.height, area.width), np.uint8)
    for shape, (dx, dy) in STEPS.items():
        is_held = beside(solid, -dx, 0) & beside(solid, 0, -dy) & beside(solid, dx, -dy)
        # A block that a prop stands on or hangs from stays whole.
        is_open = ~beside(solid, dx, 0) & ~beside(solid, dx, dy) & (beside(near.blocks, 0, dy) == Block.AIR)
        is_step = is_full & is_held & is_open
        shapes[is_step] = shape
        # The room that is made takes the liquid beside it, so that a lake stays as it is.
        np.copyto(liquids, beside(near.liquids, dx, 0), where=is_step)
        np.copyto(levels, beside(near.levels, dx, 0), where=is_step)
    return cells.write(area, {SHAPES: shapes, LIQUIDS: liquids, LEVELS: levels}, shapes > 0)
