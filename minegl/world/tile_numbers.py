"""The tiles that a rectangle of a world shows."""

from collections.abc import Callable

import numpy as np

from minegl.rect import Rect
from minegl.theme.tiles.choosing import Numbers, TileChooser
from minegl.world.cells import Cells

BAND = 2**17  # cells for which tiles are chosen at once


def tile_numbers(chooser: TileChooser, read: Callable[[Rect], Cells], bounds: Rect, area: Rect) -> Numbers:
    """As `TileChooser.choose` gives them. `read` gives the cells of a world that has these bounds."""
    numbers = np.zeros((2 * area.height, 2 * area.width, 2), np.uint16)
    # Corner tiles may overhang the top of the map.
    inside = area & Rect.between(0, -1, bounds.right, bounds.bottom)
    for band in inside.bands(BAND) if inside.area else ():
        cells = read(around := band.grown(1))
        blocks, shapes = cells.blocks, cells.shapes
        if not bounds.holds(around):  # The ground runs on past the map's sides and floor, with no border.
            rows = np.arange(around.y, around.bottom).clip(max=bounds.bottom - 1) - around.y
            columns = np.arange(around.x, around.right).clip(0, bounds.right - 1) - around.x
            blocks, shapes = blocks[rows][:, columns], shapes[rows][:, columns]
        numbers[band.scaled(2).within(area.scaled(2))] = chooser.choose(blocks, shapes, band.x, band.y)
    return numbers
