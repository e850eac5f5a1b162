"""Loads a text map, an array or a picture, and saves a world either into that map or as a new one."""

import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np

from minegl.errors import BadValue, MineglError, MineglWarning
from minegl.files.atomic import replacing
from minegl.files.maps.contents import LIQUID, split_contents, whole_liquids
from minegl.files.maps.grid_map import GridMap
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.maps.saving import MapOrigin, Saved, present_bytes, refuse_to_lose, was_loaded
from minegl.theme.blocks import Block
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.cells import Cells
from minegl.world.world import World


def load_grid(kind: type[GridMap], path: Path, theme: AnyTheme, meanings: LegendLike | None) -> World:
    legend = Legend.parse(meanings, kind.usual_theme(path) if theme is None else Theme.of(theme))
    with path.open("rb") as file:
        blocks, liquids = split_contents(kind(path, file, legend).contents)
        world = World.from_blocks(blocks, liquids=liquids, theme=legend.theme)
        file.seek(0)
        world.origin = MapOrigin(path, [], file.read(), meanings)
    return world


def save_grid(kind: type[GridMap], path: Path, world: World, cells: Cells) -> Saved:
    present, origin, legend = present_bytes(path), world.origin, Legend(world.theme)
    if isinstance(origin, MapOrigin):
        if origin.recognises(present):
            return _save_in_place(kind, path, origin, origin.legend(world), cells)
        if was_loaded(path, world):
            legend = origin.legend(world)
    if present and (was_loaded(path, world) or kind.may_have_extras(present)):
        refuse_to_lose(path, world, _extras(kind, path, present, legend))
    with replacing(path) as file:
        kind.write(file, cells.blocks, world.theme)
    return Saved(liquids=np.zeros_like(cells.blocks), in_place=False)


def _extras(kind: type[GridMap], path: Path, data: bytes, legend: Legend) -> list[str]:
    try:
        return _read_quietly(kind, path, data, legend).extras
    except MineglError:
        return []  # It is no map, so it is replaced like any other file.


def _save_in_place(kind: type[GridMap], path: Path, origin: MapOrigin, legend: Legend, cells: Cells) -> Saved:
    """Only the cells that differ get other labels."""
    grid = _read_quietly(kind, path, origin.data, legend)
    spellings = grid.spellings()
    liquids = whole_liquids(cells)
    liquids *= (cells.blocks == Block.AIR) & np.isin(liquids, [content - LIQUID for content in spellings])
    wanted = np.where(liquids, liquids.astype(np.uint16) + LIQUID, cells.blocks)
    changed = wanted != grid.contents
    if unspelt := set(np.unique(wanted[changed]).tolist()) - spellings.keys():
        name = legend.name_of(min(unspelt))
        raise BadValue(
            f"{path} was left as it is, since none of its cells stands for {name}; "
            f"load it with a legend that gives {name} one, or save under another name"
        )
    data = origin.data
    if changed.any():
        data, read_back = grid.edited(changed, wanted, spellings), None
        # One cell can change how the others are read, as the last -1 in a map of tiles does.
        with suppress(MineglError):
            read_back = _read_quietly(kind, path, data, legend).contents
        if read_back is None or not np.array_equal(read_back, wanted):
            raise BadValue(
                f"{path} was left as it is, since with these edits it would be read as another map; "
                "save under another name"
            )
    origin.remember(data)
    with replacing(path) as file:
        file.write(data)
    return Saved(liquids, in_place=True)


def _read_quietly(kind: type[GridMap], path: Path, data: bytes, legend: Legend) -> GridMap:
    with warnings.catch_warnings(action="ignore", category=MineglWarning):
        return kind(path, BytesIO(data), legend)
