"""Notices of what a world has that a map file has no room for."""

from pathlib import Path

import numpy as np

from minegl.files.notices import listed, notice
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.world.cells import Cells
from minegl.world.skyline import default_map_walls, find_skyline
from minegl.world.world import World


def report_losses(path: Path, world: World, cells: Cells, liquids: Grid, *, only_blocks: bool) -> None:
    """`liquids` are those that the file holds. `only_blocks` says that it has no walls, shapes or objects."""
    if wet := np.count_nonzero((cells.levels > 0) & ((liquids == 0) | (cells.surface_levels() < FULL))):
        if only_blocks and not liquids.any():
            notice(f"{path} holds no liquids, so it leaves out those of {wet:,} cells; .mine keeps them")
        else:
            notice(
                f"{path} holds only whole cells of liquid, so {wet:,} cells are filled or emptied; "
                ".mine keeps their levels"
            )
    if mixed := np.count_nonzero(cells.mixed()):
        notice(
            f"{path} holds no weights, so the mix of walls in {mixed:,} cells is lost; "
            ".mine and blendmap exports keep it"
        )
    if names := [repr(name) for name in world.own_channels]:
        notice(f"{path} holds no channels of your own, so it leaves out {listed(names)}; .mine keeps them")
    if count := len(world.data):
        notice(f"{path} holds no data, so it leaves out that of {count:,} cells; .mine keeps it")
    if not only_blocks:
        return
    if cut := np.count_nonzero(cells.shapes):
        notice(
            f"{path} holds no shapes, so {cut:,} slopes and half blocks are full; .mine and .tmx keep them"
        )
    blocks = cells.blocks
    skyline = find_skyline(lambda band: blocks[band.within(world.bounds)], world.bounds, world.theme)
    if lost := np.count_nonzero(cells.walls != default_map_walls(blocks, skyline, world.theme)):
        notice(f"{path} holds only blocks, so the walls of {lost:,} cells are lost; .mine and .tmx keep them")
    if count := len(world.objects):
        notice(f"{path} holds no objects, so it leaves out the world's {count:,}; .mine and .tmx keep them")
