"""`depths` as a world uses it. A large area is shared between threads."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from minegl.generators.depths.materials import Block, Wall
from minegl.generators.depths.recipe import make_cells
from minegl.generators.depths.walls import WEIGHTS
from minegl.generators.depths.zones import ZONES, Layout
from minegl.generators.registry import BuiltInGenerator
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.liquids import Liquid
from minegl.threads import Pool

TILE = 512, 128  # the cells that one thread makes at a time


@dataclass(frozen=True)
class Depths(BuiltInGenerator):
    """Five zones, from soil to magma, with lakes and landmarks, and a chamber at the bottom."""

    ids: ClassVar[Mapping[str, Mapping[str, int]]] = {
        channel: {member.name.lower(): member.value for member in members}
        for channel, members in (("blocks", Block), ("walls", Wall), ("liquids", Liquid))
    }

    def ground(self, bounds: Rect) -> int:
        return Layout(0, bounds).ground

    def zone(self, seed: int, y: int, bounds: Rect) -> str:
        layout = Layout(seed, bounds)
        return ZONES[layout.zone(layout.storey(y))].name

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, ...]:
        layout = Layout(seed, bounds)
        if area.area <= TILE[0] * TILE[1]:
            return make_cells(seed, area, layout)
        shape = area.height, area.width
        grids = [
            np.empty(size, np.uint8) for size in (shape, shape, (*shape, WEIGHTS.shape[1]), shape, shape)
        ]

        def carve_tile(tile: Rect) -> None:
            for grid, part in zip(grids, make_cells(seed, tile, layout), strict=True):
                grid[tile.within(area)] = part

        with Pool() as pool:
            list(pool.map(carve_tile, area.tiles(*TILE)))
        return tuple(grids)
