"""Finds the tiles of a map's tileset that a theme's tiled blocks are made of.

They are known by the name of their image and their place in it, since a theme usually has its own copy.
"""

from pathlib import PureWindowsPath

from minegl.files.maps.tiled.tmx import Node
from minegl.theme.theme import Theme


def block_names(tileset: Node, tiles: list[Node], theme: Theme) -> dict[int, str]:
    """The name of the block that each such tile stands for, by the tile's id. It may be "air"."""
    names: dict[int, str] = {}
    images = {
        (_file_name(tile["image"]), int(tile.get("x", 0)), int(tile.get("y", 0))): int(tile["id"])
        for tile in tiles
        if "image" in tile
    }
    sheet = _file_name(tileset.get("image", ""))
    for block in theme.blocks.values():
        for crop, is_block in block.tiles.on_maps.items() if block.tiles else ():
            name, (x, y) = _file_name(crop.path.name), crop.box[:2]
            number = _id_in_sheet(tileset, x, y, crop.size) if name == sheet else images.get((name, x, y))
            if number is not None and names.get(number, "air") == "air":
                names[number] = block.name if is_block else "air"
    return names


def _id_in_sheet(tileset: Node, x: int, y: int, size: tuple[int, int]) -> int | None:
    width, height, margin, gap = (
        int(tileset.get(key, 0)) for key in ("tilewidth", "tileheight", "margin", "spacing")
    )
    if size != (width, height) or (x - margin) % (width + gap) or (y - margin) % (height + gap):
        return None
    columns = int(tileset.get("columns", 0)) or (int(tileset["imagewidth"]) - margin + gap) // (width + gap)
    return (y - margin) // (height + gap) * columns + (x - margin) // (width + gap)


def _file_name(path: str) -> str:
    """It takes either kind of slash, and any letter case."""
    return PureWindowsPath(path).name.lower()
