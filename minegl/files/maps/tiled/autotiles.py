"""Finds the tiles of a map's tileset that a theme's tiled blocks are made of.

They are known by the name of their image and their place in it, since a theme usually has its own copy.
"""

from pathlib import PureWindowsPath
from typing import NamedTuple

from minegl.files.maps.tiled.tmx import Node
from minegl.theme.shapes import Shape
from minegl.theme.theme import Theme


class Meaning(NamedTuple):
    block: str
    shape: Shape = Shape.FULL


AIR = Meaning("air")


def meanings(tileset: Node, tiles: list[Node], theme: Theme) -> dict[int, Meaning]:
    """What each such tile stands for, by its id."""
    found: dict[int, Meaning] = {}
    images = {
        (_file_name(tile["image"]), int(tile.get("x", 0)), int(tile.get("y", 0))): int(tile["id"])
        for tile in tiles
        if "image" in tile
    }
    sheet = _file_name(tileset.get("image", ""))
    for block in theme.blocks.values():
        for crop, shape in block.tiles.on_maps.items() if block.tiles else ():
            name, (x, y) = _file_name(crop.path.name), crop.box[:2]
            number = _id_in_sheet(tileset, x, y, crop.size) if name == sheet else images.get((name, x, y))
            if number is not None and found.get(number, AIR) == AIR:
                found[number] = AIR if shape is None else Meaning(block.name, shape)
    return found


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
