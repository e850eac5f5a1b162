"""The edits that change a world's liquids. The flow itself is in flow.py, which loads only when needed."""

import numpy as np

from minegl.rect import Rect
from minegl.theme.theme import Theme
from minegl.world.cells import CAPACITIES, FLOOR_LEVELS, Cells, Changed
from minegl.world.channels import BLOCKS, LEVELS, LIQUIDS, SHAPES
from minegl.world.regions import Regions

FLOW_CHANNELS = BLOCKS, SHAPES, LIQUIDS, LEVELS
FLOW_CHANNEL_NAMES = [channel.name for channel in FLOW_CHANNELS]
REMEMBERED = 16  # areas at rest, as a split screen or a server has one for each player


def pour(regions: Regions, area: Rect, liquid: int, level: int, theme: Theme) -> None:
    """Fill every cell of a rectangle that has room with this liquid, up to this level."""
    if not (liquid and level):
        regions.write(area, {LIQUIDS: 0, LEVELS: 0})
        return
    by_shape = (level - FLOOR_LEVELS.astype(int)).clip(0, CAPACITIES).astype(np.uint8)
    levels = by_shape.take(regions.cells(area, [BLOCKS, SHAPES]).shapes_of(theme.solid))
    regions.write(area, {LIQUIDS: (levels > 0) * np.uint8(liquid), LEVELS: levels})


class Flow:
    """Runs steps of the flow. It remembers where recent ones moved nothing, to skip those until an edit."""

    def __init__(self, regions: Regions) -> None:
        self._regions = regions
        self._at_rest: dict[Rect, int] = {}  # the revision at which each area was last found at rest

    def step(self, area: Rect, theme: Theme) -> bool:
        """Returns whether anything moved."""
        since = self._at_rest.pop(area, None)
        edits = [area] if since is None else self._regions.changes(since, FLOW_CHANNEL_NAMES)
        if any((edit & area).area for edit in edits) and self._move(area, theme):
            return True
        self._at_rest[area] = self._regions.record.revision
        if len(self._at_rest) > REMEMBERED:
            del self._at_rest[next(iter(self._at_rest))]
        return False

    def _move(self, area: Rect, theme: Theme) -> bool:
        cells = self._regions.cells(area, FLOW_CHANNELS)
        if LEVELS.name not in cells.grids:
            return False
        from minegl.world.flow import step

        shapes = cells.shapes_of(theme.solid) if SHAPES.name in cells.grids else None
        blocks, liquids, levels = step(cells.blocks, cells.liquids, cells.levels, theme, shapes)
        moved = Rect.around((levels != cells.levels) | (liquids != cells.liquids)).moved(area.x, area.y)
        has_hardened = not np.array_equal(blocks, cells.blocks)

        def change(region: Cells, part: Rect) -> Changed:
            inside = part.within(area)
            changed = region.write(part, {LIQUIDS: liquids[inside], LEVELS: levels[inside]})
            if has_hardened:
                changed |= region.write_blocks(part, blocks[inside], theme)
            return changed

        self._regions.edit(moved, change, scattered=True)
        return moved.area > 0
