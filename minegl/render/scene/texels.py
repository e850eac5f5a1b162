"""How each channel of the cells is packed into the textures that the shaders read, at a texel a cell.

Each function gets the cells with a margin of one all round, and gives the texels of those inside it.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from minegl.kernel import kernel
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.chunker import coverage, pack, plane_count


def block_texels(cells: Cells, theme: Theme) -> dict[str, Grid]:
    """`corners` and `mass`, as terrain/rock.glsl describes them."""
    height, width = cells.blocks.shape
    corners, mass = np.zeros((2, height - 2, width - 2, 4), np.uint8)
    _pack_blocks(np.ascontiguousarray(cells.blocks), theme.rock_ids, theme.still_prop_ids, corners, mass)
    if theme.prop_reach:
        mass[..., 3] = cells.grids["parts"][1:-1, 1:-1]
    return {"corners": corners, "mass": mass}


def wall_texels(cells: Cells, theme: Theme) -> dict[str, Grid]:
    """`blend`: the chunks' weights side by side, three walls to a plane, with coverage in alpha."""
    alpha = coverage(cells.walls)
    planes = [np.dstack([pack(cells, plane), alpha]) for plane in range(plane_count(len(theme.walls)))]
    return {"blend": np.stack([plane[1:-1, 1:-1] for plane in planes])}


Packer: TypeAlias = Callable[[Cells, Theme], dict[str, Grid]]
PACKERS: dict[Packer, list[str]] = {block_texels: ["blocks"], wall_texels: ["walls", "weights"]}
"""Each with the channels that it reads."""


def texture_slices(theme: Theme) -> dict[str, int | None]:
    """The textures that the packers fill, and the length of each that is an array."""
    return {"corners": None, "mass": None, "blend": plane_count(len(theme.walls))}


@kernel
def _pack_blocks(blocks: Grid, rock_ids: Grid, still_prop_ids: Grid, corners: Grid, mass: Grid) -> None:
    for y in range(corners.shape[0]):
        for x in range(corners.shape[1]):
            for down in range(3):
                for across in range(3):
                    rock = rock_ids[blocks[y + down, x + across]]
                    mass[y, x, 1] += 255 // 9 if rock else 0
                    if across < 2 and down < 2:
                        corners[y, x, 2 * down + across] = rock
            mass[y, x, 0] = 255 if corners[y, x, 3] else 0
            mass[y, x, 2] = still_prop_ids[blocks[y + 1, x + 1]]
