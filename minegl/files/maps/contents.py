"""What a cell of a map stands for: a block or a liquid, as one number."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.theme.theme import Theme
from minegl.world.cells import Cells

Contents: TypeAlias = NDArray[np.uint16]
"""For each cell, a block's id, or `LIQUID` plus a liquid's id."""

LIQUID = 256


def contents_by_name(theme: Theme) -> dict[str, int]:
    """If a block has a liquid's name, the name means the block."""
    liquids = {liquid.name: LIQUID + liquid.id for liquid in theme.liquids.values()}
    return liquids | dict(theme.block_ids)


def split_contents(contents: Contents) -> tuple[Grid, Grid | None]:
    """The blocks, and the liquids if there are any."""
    ids, is_liquid = contents.astype(np.uint8), contents > LIQUID
    return (ids * ~is_liquid, ids * is_liquid) if is_liquid.any() else (ids, None)


def whole_liquids(cells: Cells) -> Grid:
    """A map's cell is full of liquid or has none, so each level is rounded."""
    liquids: Grid = cells.liquids * (cells.surface_levels() > FULL // 2)
    return liquids
