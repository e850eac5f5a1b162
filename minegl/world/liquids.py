"""The edits that change a world's liquids. The flow itself is in flow.py, which loads only when needed."""

import numpy as np

from minegl.rect import NOWHERE, Rect
from minegl.theme.theme import Theme
from minegl.world.cells import Cells, Changed
from minegl.world.channels import BLOCKS, LEVELS, LIQUIDS
from minegl.world.regions import Regions

FLOW_CHANNELS = BLOCKS, LIQUIDS, LEVELS
FLOW_CHANNEL_NAMES = [channel.name for channel in FLOW_CHANNELS]


def pour(regions: Regions, area: Rect, liquid: int, level: int, theme: Theme) -> None:
    """Give every open cell of a rectangle this liquid and level."""
    if not (liquid and level):
        regions.write(area, {LIQUIDS: 0, LEVELS: 0})
        return
    is_open = (~theme.solid).view(np.uint8).take(regions.cells(area, [BLOCKS]).blocks)
    regions.write(area, {LIQUIDS: is_open * np.uint8(liquid), LEVELS: is_open * np.uint8(level)})


class Flow:
    """Runs steps of the flow. It remembers where the last one moved nothing, to skip that until an edit."""

    def __init__(self, regions: Regions) -> None:
        self._regions = regions
        self._at_rest, self._revision = NOWHERE, 0

    def step(self, area: Rect, theme: Theme) -> bool:
        """Returns whether anything moved."""
        regions, since = self._regions, self._revision
        self._revision = regions.record.revision
        edits = regions.changes(since, FLOW_CHANNEL_NAMES) if area == self._at_rest else [area]
        if not any((edit & area).area for edit in edits):
            return False
        moved = self._move(area, theme)
        self._at_rest = NOWHERE if moved else area
        return moved

    def _move(self, area: Rect, theme: Theme) -> bool:
        cells = self._regions.cells(area, FLOW_CHANNELS)
        if LEVELS.name not in cells.grids:
            return False
        from minegl.world.flow import step

        blocks, liquids, levels = step(cells.blocks, cells.liquids, cells.levels, theme)
        moved = Rect.around((levels != cells.levels) | (liquids != cells.liquids)).moved(area.x, area.y)

        def change(region: Cells, part: Rect) -> Changed:
            inside = part.within(area)
            changed = region.write(part, {LIQUIDS: liquids[inside], LEVELS: levels[inside]})
            return changed | region.write_blocks(part, blocks[inside], theme)

        self._regions.edit(moved, change, scattered=True)
        return moved.area > 0
