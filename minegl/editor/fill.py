"""The Fill tool."""

from minegl import MineglError, Shape
from minegl.editor.history import History
from minegl.editor.palette import Swatch
from minegl.editor.shapes import cell_at
from minegl.render.cameras.flat import Point
from minegl.world.channels import BLOCKS, LIQUIDS, SHAPES
from minegl.world.flood import flood

FLOOD_REACH = 1024  # A fill goes at most this many blocks each way, since a world may be endless.


def fill(history: History, point: Point, swatch: Swatch) -> None:
    """Put a swatch in the cells that are joined to the one at a point, and are like it."""
    world, cell = history.world, cell_at(point)
    if not world.bounds.holds(cell):
        return
    area = cell.grown(FLOOD_REACH + 1) & world.bounds
    cells, x, y = world.cells(area), cell.x - area.x, cell.y - area.y
    ids = cells.grid(BLOCKS if swatch.channel is SHAPES else swatch.channel)
    alike = ids == ids[y, x]
    if swatch.channel is LIQUIDS:
        alike &= cells.shapes_of(world.theme.solid) != Shape.FULL
        if not swatch.is_empty:  # It fills a hollow up to the click, as a lake would.
            alike[:y] = False
        if not alike[y, x]:
            return
    reached = flood(alike, x, y)
    allowed = cell.grown(FLOOD_REACH) & area
    swatch.put(history, allowed, reached[allowed.within(area)])
    if reached.sum() > reached[allowed.within(area)].sum():
        raise MineglError(f"The fill stopped {FLOOD_REACH:,} blocks from the click; click there to go on")
