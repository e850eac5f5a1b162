"""Loads and saves a world in the format that a path's suffix names."""

from pathlib import Path
from typing import Any

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath, explaining
from minegl.files.export.manifest import is_manifest
from minegl.files.importer.blendmaps import load_export
from minegl.files.maps.csv_write import TextMap
from minegl.files.maps.grid_file import load_grid, save_grid
from minegl.files.maps.grid_map import GridMap
from minegl.files.maps.ldtk.read import load_ldtk
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.maps.losses import report_losses
from minegl.files.maps.npy_map import ArrayMap
from minegl.files.maps.png_map import PictureMap
from minegl.files.maps.tiled.file import load_tiled, save_tiled
from minegl.files.notices import listed, notice
from minegl.files.saves.save_file import KEEP_STATE, SaveFile, SaveOrigin, read_save
from minegl.limits import MAX_IMPORTED_CELLS
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.cells import Cells
from minegl.world.origin import Origin
from minegl.world.sources import Generator
from minegl.world.world import World

SAVE = ".mine"
EXPORT = "export"  # in place of a suffix, for a folder of blendmaps
TILED = (".tmx", ".tmj", ".json")
GRIDS: dict[str, type[GridMap]] = {".csv": TextMap, ".npy": ArrayMap, ".png": PictureMap}
WRITABLE = (SAVE, *GRIDS, *TILED)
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
    with explaining("read", path):
        if suffix in TILED:
            return load_tiled(path, theme, legend, map_layer), None
        if suffix != LDTK:
            return load_grid(GRIDS.get(suffix, TextMap), path, theme, legend), None
        world, extras = load_ldtk(path, Legend.parse(legend, Theme.of(theme)), map_layer, level)
    world.origin = Origin(path, extras)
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
    else:
        cells, is_tiled = _all_cells(world, path), suffix in TILED
        saved = save_tiled(path, world, cells) if is_tiled else save_grid(GRIDS[suffix], path, world, cells)
        report_losses(path, world, cells, saved.liquids, only_blocks=not is_tiled)
        if saved.in_place:
            return
    origin = world.origin
    # From one save to another, the state goes along.
    if origin and origin.extras and not (suffix == SAVE and isinstance(origin, SaveOrigin)):
        notice(f"{path} leaves out some of {origin.name}: its {listed(list(dict.fromkeys(origin.extras)))}")


def _all_cells(world: World, path: Path) -> Cells:
    """The cells for a map file. A map that would be too large to load again is refused."""
    if world.bounds.area > MAX_IMPORTED_CELLS:
        size = f"one of over {MAX_IMPORTED_CELLS:,} cells" if world.height else "an endless one"
        raise BadValue(f"{path} would hold every cell of the world, so not {size}; use a {SAVE} file")
    return world.cells(world.bounds)


def format_of(path: Path, known: tuple[str, ...] = WRITABLE) -> str:
    """The suffix in lower case, which must be one of those known."""
    if path.suffix.lower() == LDTK and LDTK not in known:
        raise BadValue(f"minegl reads LDtk projects but does not write them; save {path} as {SAVE} or .tmx")
    if path.suffix.lower() not in known:
        raise BadValue(f"{path} is no save or map by its name, which must end in one of {', '.join(known)}")
    return path.suffix.lower()
