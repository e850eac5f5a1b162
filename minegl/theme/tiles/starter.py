"""A new theme that has a block for each terrain of a Tiled tileset."""

import json
import os
import re
from pathlib import Path

from minegl.errors import MineglError
from minegl.theme.blocks import FIRST_USER_BLOCK
from minegl.theme.lookup import DEFAULT_THEME, FILE_NAME
from minegl.theme.theme import Theme
from minegl.theme.tiles.keys import terrain_name
from minegl.theme.tiles.matching import nearest_tile
from minegl.theme.tiles.tiled_file import TiledTileset

LARGEST_PIXEL_ART = 32  # Tiles of up to this many pixels a side are taken to be pixel art.
WALL_NAME, WALL_TINT = "backdrop", "#686878"


def starter_files(tileset_path: Path, folder: Path) -> dict[Path, bytes]:
    """The contents of each file: first theme.toml, and then copies of the tileset and its images."""
    tiled = TiledTileset(tileset_path.resolve())
    if len(tiled.terrains) > 256 - FIRST_USER_BLOCK:
        raise MineglError(
            f"{tileset_path} has {len(tiled.terrains)} terrains, which is more than a theme has blocks"
        )
    places = _places([tiled.path, *tiled.images()], folder.resolve())
    base = Theme.built_in()
    inside = nearest_tile(tiled.tileset(tiled.terrains[0]), 255).picture
    text = f"""extends = "{DEFAULT_THEME}"  # for its sky, its torch, and the blocks that the generators need
pixel_art = {str(max(inside.size) <= LARGEST_PIXEL_ART).lower()}

[walls.{WALL_NAME}]
id = {len(base.walls)}
texture = {_quoted(places[inside.path].as_posix())}
rect = {[*inside.box[:2], *inside.size]}
tint = "{WALL_TINT}"
"""
    taken = {*base.block_ids, *base.liquids.ids}
    for number, terrain in enumerate(tiled.terrains, FIRST_USER_BLOCK):
        tiled.tileset(terrain)  # A mistake is reported now, before anything is written.
        name = _free_name(terrain.name or terrain.set_name, taken)
        taken.add(name)
        text += f"""
[blocks.{name if name.isascii() else _quoted(name)}]
id = {number}
tileset = {_quoted(places[tiled.path].as_posix())}
terrain = {_quoted(terrain_name(terrain, tiled.terrains))}
wall = "{WALL_NAME}"
"""
    copies = {folder / place: path.read_bytes() for path, place in places.items()}
    return {folder / FILE_NAME: text.encode(), **copies}


def _places(files: list[Path], folder: Path) -> dict[Path, Path]:
    """Where each goes in the folder. They keep their relative places, so the tileset needs no change."""
    whole = [Path(os.path.normpath(file)) for file in files]
    on_one_drive = [file for file in whole if file.anchor == whole[0].anchor]
    root = Path(os.path.commonpath([file.parent for file in on_one_drive]))
    root = folder if root.is_relative_to(folder) else root
    return {
        file: path.relative_to(root) if path in on_one_drive else path
        for file, path in zip(files, whole, strict=True)
    }


def _free_name(given: str, taken: set[str]) -> str:
    """A block's name for a terrain's."""
    name = re.sub(r"\W+", "_", given.lower()).strip("_")
    if not name.isidentifier():
        name = f"terrain_{name}".rstrip("_") if f"_{name}".isidentifier() else "terrain"
    choices = (name, f"{name}_tiles", *(f"{name}_{count}" for count in range(2, len(taken) + 3)))
    return next(choice for choice in choices if choice not in taken)


def _quoted(text: str) -> str:
    """JSON's escapes are also TOML's, which has one more."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
