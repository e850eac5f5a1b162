"""Where the map covers what lies behind it, and where it has nothing to show."""

import numpy as np

from minegl.rect import NOWHERE, Rect
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import Part
from minegl.theme.blocks import NO_WALL

VALUES = np.arange(256)


class Coverage(Part):
    def __init__(self, follower: Follower) -> None:
        super().__init__(follower, margin=follower.theme.prop_reach + 2, stride=16)
        self.filled = NOWHERE
        """Outside these cells there is no wall, block or liquid."""
        self.walled = NOWHERE
        """Every one of these cells has a wall."""
        self.watch("walls", table=VALUES == NO_WALL)
        follower.watch("shapes", self._note_shapes)
        follower.watch("blocks", self._note_filling, VALUES > 0)
        follower.watch("liquids", self._note_filling, VALUES > 0)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        self.filled = self.walled = inside = self.area & self._follower.bounds
        around = self._follower.cells(inside.grown(1))
        is_open = around.shown_walls()[1:-1, 1:-1] == NO_WALL
        if is_open.any():
            is_filled = ~is_open | ((around.blocks > 0) | (around.liquids > 0))[1:-1, 1:-1]
            self.filled = Rect.around(is_filled).moved(inside.x, inside.y)
            top = inside.y + Rect.around(is_open).bottom
            self.walled = Rect.between(inside.x, top, inside.right, inside.bottom)

    def _note_shapes(self, edit: Rect) -> None:
        """A shape can hide its wall only if a cell with none is next to it."""
        if not self.walled.holds(edit.grown(1)):
            self.mark_stale(edit)

    def _note_filling(self, edit: Rect) -> None:
        if not self.filled.holds(edit):
            self.mark_stale(edit)
