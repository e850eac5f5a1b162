"""Loads and saves a world in the format that a path's suffix names."""

from pathlib import Path
from typing import Any

import numpy as np

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath, explaining, replacing
from minegl.files.export.manifest import is_manifest
from minegl.files.importer.blendmaps import load_export
from minegl.files.maps.csv_map import read_csv, write_csv
from minegl.files.maps.ldtk.read import load_ldtk
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.maps.npy_map import read_npy, write_npy
from minegl.files.maps.png_map import read_picture, write_picture
from minegl.files.maps.tiled.file import load_tiled, save_tiled
from minegl.files.notices import listed, notice
from minegl.files.saves.save_file import KEEP_STATE, SaveFile, SaveOrigin, read_save
from minegl.limits import MAX_CELLS, MAX_IMPORTED_CELLS
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.cells import Cells
from minegl.world.origin import Origin
from minegl.world.skyline import default_walls, find_skyline
from minegl.world.sources import Generator
from minegl.world.world import World

SAVE = ".mine"
EXPORT = "export"  # in place of a suffix, for a folder of blendmaps
TILED = (".tmx", ".tmj", ".json")
BLOCKS_ONLY = {
    ".csv": (read_csv, write_csv),
    ".npy": (read_npy, write_npy),
    ".png": (read_picture, write_picture),
}
WRITABLE = (SAVE, *BLOCKS_ONLY, *TILED)
LDTK = ".ldtk"
READ_AS_CSV = (".txt", ".tsv")
READABLE = (*WRITABLE, LDTK, *READ_AS_CSV)


def load(
    path: AnyPath,
    *,
    theme: AnyTheme = None,
    generator: str | Generator | None = None,
    legend: LegendLike | None = None,
    map_layer: str | None = None,
    level: str | None = None,
) -> World:
    """Read a save, a map, or a blendmap export by its folder or manifest.

    `generator` is the function that a save was made with. `legend` says what a map's cells mean, as
    "0=air,7=stone,*=earth" or as a dictionary. `map_layer` picks one layer of a Tiled or LDtk map, and
    `level` one level of an LDtk project.
    """
    return load_with_state(Path(path), theme, generator, legend, map_layer, level)[0]


def load_with_state(
    path: Path,
    theme: AnyTheme,
    generator: str | Generator | None,
    legend: LegendLike | None,
    map_layer: str | None,
    level: str | None,
) -> tuple[World, Any]:
    """As `load`, with a save's state as well. A map's is None."""
    is_export = is_manifest(path) or path.is_dir() or not (path.suffix or path.exists())
    suffix = EXPORT if is_export else format_of(path, READABLE)
    for option, given, applies in (
        ("a generator is for saves", generator, suffix == SAVE),
        ("a legend is for maps", legend, suffix not in (SAVE, EXPORT)),
        ("a map layer is for Tiled maps and LDtk projects", map_layer, suffix in (*TILED, LDTK)),
        ("a level is for LDtk projects", level, suffix == LDTK),
    ):
        if given is not None and not applies:
            raise BadValue(f"{option}, not for {path}; leave it out")
    if suffix == SAVE:
        return read_save(path, theme=theme, generator=generator)
    if suffix == EXPORT:
        return load_export(path, theme), None
    if suffix in TILED:
        with explaining("read", path):
            return load_tiled(path, theme, legend, map_layer), None
    theme = Theme.of(theme)
    meanings = Legend.parse(legend, theme)
    with explaining("read", path):
        if suffix == LDTK:
            world, extras = load_ldtk(path, meanings, map_layer, level)
            world.origin = Origin(path, extras)
        else:
            read, _ = BLOCKS_ONLY[".csv" if suffix in READ_AS_CSV else suffix]
            world = World.from_blocks(read(path, meanings), theme=theme)
    return world, None


def save(world: World, path: AnyPath, *, state: object = KEEP_STATE) -> None:
    """Write a save or a map, replacing the file. A save can also hold `state`: anything fit for JSON."""
    path = Path(path)
    suffix = format_of(path)
    if suffix == SAVE:
        with SaveFile(path) as save_file:
            save_file.write(world, state)
    elif state is not None and state is not KEEP_STATE:
        raise BadValue(f"{path} cannot hold a state; use a {SAVE} file")
    elif suffix not in TILED:
        _save_blocks(world, path, suffix)
    elif save_tiled(path, world, _all_cells(world, path)):
        return  # It is the map that the world came from, and has kept all that it had.
    origin = world.origin
    # From one save to another, the state goes along.
    if origin and origin.extras and not (suffix == SAVE and isinstance(origin, SaveOrigin)):
        notice(f"{path} leaves out some of {origin.name}: its {listed(list(dict.fromkeys(origin.extras)))}")


def _all_cells(world: World, path: Path) -> Cells:
    """The cells for a map file, which has no room for an endless world, for weights or for liquids."""
    if world.bounds.area > MAX_CELLS:
        size = f"one of over {MAX_CELLS:,} cells" if world.height else "an endless one"
        raise BadValue(f"{path} would hold every cell of the world, so not {size}; use a {SAVE} file")
    if world.bounds.area > MAX_IMPORTED_CELLS:
        notice(f"{path} has over {MAX_IMPORTED_CELLS:,} cells, too many to load again; {SAVE} has no limit")
    cells = world.cells(world.bounds)
    if wet := np.count_nonzero(cells.levels):
        notice(f"{path} holds no liquids, so it leaves out those of {wet:,} cells; {SAVE} keeps them")
    if mixed := np.count_nonzero(cells.mixed()):
        notice(
            f"{path} holds no weights, so the mix of walls in {mixed:,} cells is lost; "
            f"{SAVE} and blendmap exports keep it"
        )
    return cells


def _save_blocks(world: World, path: Path, suffix: str) -> None:
    cells = _all_cells(world, path)
    blocks, walls = cells.blocks, cells.walls
    _, write = BLOCKS_ONLY[suffix]
    with replacing(path) as file:
        write(file, blocks, world.theme)
    skyline = find_skyline(lambda band: blocks[band.within(world.bounds)], world.bounds, world.theme)
    if lost := np.count_nonzero(walls != default_walls(blocks, skyline, world.theme)):
        notice(
            f"{path} holds only blocks, so the walls of {lost:,} cells are lost; {SAVE} and .tmx keep them"
        )
    if count := len(world.objects):
        notice(f"{path} holds no objects, so it leaves out the world's {count:,}; {SAVE} and .tmx keep them")


def format_of(path: Path, known: tuple[str, ...] = WRITABLE) -> str:
    """The suffix in lower case, which must be one of those known."""
    if path.suffix.lower() == LDTK and LDTK not in known:
        raise BadValue(f"minegl reads LDtk projects but does not write them; save {path} as {SAVE} or .tmx")
    if path.suffix.lower() not in known:
        raise BadValue(f"{path} is no save or map by its name, which must end in one of {', '.join(known)}")
    return path.suffix.lower()
