"""What can be painted: a theme's blocks, walls and liquids."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl import Theme
from minegl.editor.history import History
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.world.cells import Cells
from minegl.world.channels import BLOCKS, LEVELS, LIQUIDS, WALLS, Channel

Mask: TypeAlias = NDArray[np.bool_]

PAINTED = BLOCKS, WALLS, LIQUIDS
"""The channels that have swatches."""


@dataclass(frozen=True)
class Swatch:
    channel: Channel
    id: int

    @property
    def is_empty(self) -> bool:
        """Whether it takes things away, as air does."""
        return self.id == self.channel.empty

    @property
    def eraser(self) -> "Swatch":
        return Swatch(self.channel, self.channel.empty)

    def put(self, history: History, area: Rect, mask: Mask) -> None:
        """Set the chosen cells of an area."""
        part = Rect.around(mask).moved(area.x, area.y)
        if not part.area:
            return
        history.remember(part)
        world, mask = history.world, mask[part.within(area)]
        cells = world.cells(part)
        if self.channel is WALLS:
            cells.place_wall(mask, self.id)
        else:
            grid_of(cells, self.channel)[mask] = self.id
        if self.channel is LIQUIDS:
            grid_of(cells, LEVELS)[mask] = FULL
        cells.tidy_liquids(world.theme)
        world.set_cells(cells)


def grid_of(cells: Cells, channel: Channel) -> Grid:
    """A channel's grid, which is added to the cells if they lack it."""
    return cells.grids.setdefault(channel.name, channel.empty_grid(cells.area))


def swatches(theme: Theme, channel: Channel) -> dict[Swatch, str]:
    """A channel's swatches and their names, with the empty one last."""
    assert channel.ids
    names = {Swatch(channel, int(number)): name for name, number in channel.ids(theme).items()}
    empty = Swatch(channel, channel.empty)
    names.pop(empty, None)
    return names | {empty: "air" if channel is BLOCKS else "none"}
