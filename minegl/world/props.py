"""Props of several cells. One cell, the anchor, holds the block, and its image covers the air round it."""

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid
from minegl.theme.materials import MAX_PROP_SIDE
from minegl.theme.theme import Theme

NUMBERED = np.arange(MAX_PROP_SIDE**2, dtype=np.uint8).reshape(MAX_PROP_SIDE, MAX_PROP_SIDE)


def spread_props(blocks: Grid, theme: Theme) -> tuple[Grid, Grid]:
    """The block that shows in each cell, and which part of its image: row * MAX_PROP_SIDE + column.

    `blocks` has a margin of `theme.prop_reach` all round, which the results leave out.
    Where props overlap, the one whose anchor comes later in reading order shows.
    """
    whole = Rect(0, 0, blocks.shape[1], blocks.shape[0])
    shown, parts, air = blocks.copy(), np.zeros(blocks.shape, np.uint8), blocks == Block.AIR.value
    rows, columns = theme.large_props.take(blocks).nonzero()
    for y, x in zip(rows.tolist(), columns.tolist(), strict=True):
        prop = theme.blocks[blocks.item(y, x)]
        column, row = prop.anchor
        image = Rect(x - column, y - row, *prop.size)
        covered = image & whole
        here = covered.within(whole)
        np.copyto(shown[here], np.uint8(prop.id), where=air[here])
        np.copyto(parts[here], NUMBERED[covered.within(image)], where=air[here])
        parts[y, x] = NUMBERED[row, column]
    inner = whole.grown(-theme.prop_reach).within(whole)
    return shown[inner], parts[inner]
