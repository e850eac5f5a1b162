"""Props of several cells. One cell, the anchor, holds the block, and its image covers the air round it."""

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid
from minegl.theme.materials import MAX_PROP_SIDE
from minegl.theme.theme import Theme


def spread_props(blocks: Grid, theme: Theme) -> tuple[Grid, Grid]:
    """The block that shows in each cell, and which part of its image: row * MAX_PROP_SIDE + column.

    `blocks` has a margin of `theme.prop_reach` all round, which the results leave out.
    Where props overlap, the one whose anchor comes later in reading order shows.
    """
    whole = Rect(0, 0, blocks.shape[1], blocks.shape[0])
    numbered = np.arange(MAX_PROP_SIDE**2, dtype=np.uint8).reshape(MAX_PROP_SIDE, MAX_PROP_SIDE)
    shown, parts, air = blocks.copy(), np.zeros_like(blocks), blocks == Block.AIR
    for y, x in np.argwhere(theme.large_props.take(blocks)).tolist():
        prop = theme.blocks[blocks.item(y, x)]
        column, row = prop.anchor
        image = Rect(x - column, y - row, *prop.size)
        covered = image & whole
        here = covered.within(whole)
        np.copyto(shown[here], np.uint8(prop.id), where=air[here])
        np.copyto(parts[here], numbered[covered.within(image)], where=air[here])
        parts[y, x] = numbered[row, column]
    inner = whole.grown(-theme.prop_reach).within(whole)
    return shown[inner], parts[inner]
