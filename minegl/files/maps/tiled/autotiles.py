"""Finds the tiles of a map's tileset that a theme's tiled blocks are made of.

They are known by the name of their image and their place in it, since a theme usually has its own copy.
"""

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import NamedTuple

from minegl.files.maps.tiled.shapes import DIAGONAL, FLIP_SHIFT, HORIZONTAL, VERTICAL
from minegl.files.maps.tiled.tmx import Node
from minegl.theme.materials import BlockType
from minegl.theme.theme import Theme
from minegl.theme.tiles.matching import QUARTER_CORNERS
from minegl.theme.tiles.tileset import Tile

UNMIRRORED_TURNS = 0, DIAGONAL | HORIZONTAL, HORIZONTAL | VERTICAL, DIAGONAL | VERTICAL
MIRRORED_TURNS = HORIZONTAL, DIAGONAL | HORIZONTAL | VERTICAL, VERTICAL, DIAGONAL
"""Tiled's flips for a tile that is turned clockwise by 0 to 3 quarters."""


class Autotile(NamedTuple):
    gid: int
    block: BlockType
    tile: Tile

    @property
    def is_on_corner(self) -> bool:
        """Whether the tile lies between four cells. In a map, it stands for the top left one of these."""
        return bool(self.block.tiles and self.block.tiles.by_corners and not self.tile.form)

    def has_top_left(self, flips: int) -> bool:
        """Whether the tile has its block's terrain at the corner that these flips bring to the top left."""
        column, row = bool(flips & HORIZONTAL), bool(flips & VERTICAL)
        if flips & DIAGONAL:
            column, row = row, column
        mark = self.tile.marks[QUARTER_CORNERS[2 * row + column]]
        return bool(self.block.tiles and mark == self.block.tiles.terrain)


def find_autotiles(tileset: Node, tiles: list[Node], first_gid: int, theme: Theme) -> Iterator[Autotile]:
    """A tile that has several terrains comes once for each of their blocks."""
    images = {
        (_file_name(tile["image"]), int(tile.get("x", 0)), int(tile.get("y", 0))): int(tile["id"])
        for tile in tiles
        if "image" in tile
    }
    sheet = _file_name(tileset.get("image", ""))
    for block in theme.blocks.values():
        for tile in block.tiles.on_maps if block.tiles else ():
            crop = tile.picture
            name, (x, y) = _file_name(crop.path.name), crop.box[:2]
            number = _id_in_sheet(tileset, x, y, crop.size) if name == sheet else images.get((name, x, y))
            if number is not None:
                yield Autotile(first_gid + number, block, tile)


def flip_bits(tile: Tile) -> int:
    """The bits of a gid that make Tiled mirror and turn a picture as this tile does."""
    return (MIRRORED_TURNS if tile.mirrored else UNMIRRORED_TURNS)[tile.turns] << FLIP_SHIFT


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
