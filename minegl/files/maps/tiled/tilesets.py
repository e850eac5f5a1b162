"""What a map's tilesets say about each tile. Their images are not needed."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from minegl.files.maps.legend import TILE_BITS, fold_case
from minegl.files.maps.tiled.autotiles import Autotile, find_autotiles
from minegl.files.maps.tiled.document import (
    SHAPE_CLASS,
    TILESET_PICTURE,
    WALL_CLASS,
    parse_document,
    referred_file,
)
from minegl.files.maps.tiled.properties import lower_case_properties
from minegl.files.maps.tiled.shapes import FLIP_SHIFT, tile_shape
from minegl.files.maps.tiled.tmx import Node
from minegl.theme.shapes import SHAPE_IDS
from minegl.theme.theme import Theme

MARKER_CLASSES = {SHAPE_CLASS + name: shape for name, shape in SHAPE_IDS.items()}

ANCHORS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}
"""For each alignment, the point by which a tile object is placed, as parts of its width and height."""


@dataclass(frozen=True)
class Tile:
    gid: int
    """With its flips."""
    node: Node
    tileset: Node

    @property
    def names(self) -> list[str]:
        """Its class and its name, as labels."""
        node = self.node
        given = node.get("class"), node.get("type"), node.get("name"), lower_case_properties(node).get("name")
        return [fold_case(str(name)) for name in given if name]

    @property
    def is_from_minegl(self) -> bool:
        return Path(self.tileset.get("image", "")).name.startswith(TILESET_PICTURE)

    @property
    def anchor(self) -> tuple[float, float]:
        return ANCHORS.get(self.tileset.get("objectalignment", ""), ANCHORS["bottomleft"])

    def length(self, side: str) -> float:
        """Its "width" or "height" in pixels, or 0 if that is not known."""
        return float(self.node.get(f"image{side}") or self.tileset.get(f"tile{side}", 0))


class Tilesets:
    """The tilesets of a map or of a template, with those that are in files of their own."""

    def __init__(self, path: Path, entries: list[Node]) -> None:
        self.names: dict[int, list[str]] = {}
        """The names of each tile that has any, by its gid."""
        self.wall_names: dict[int, str] = {}
        """The wall that each wall tile stands for."""
        self.shapes: dict[int, int] = {}
        """The shape of each marker, and of each other tile that is not full."""
        self.markers: list[int] = []
        """The tiles that only give a shape to the block in their cell."""
        self.autotiles: list[Autotile] = []
        """The tiles that the theme's tiled blocks are made of."""
        self.corner_gids: list[int] = []
        """Each gid of a corner tile, with each of its flips. A flip changes the block that it stands for."""
        self.missing: list[str] = []
        """The files that are not there."""
        self.last_gid = 0
        """The highest gid that a tileset is known to have."""
        self._path = path
        self._first_gids: list[int] = []
        self._tilesets: list[Node] = []
        self._tiles: dict[int, Node] = {}
        for entry in sorted(entries, key=lambda entry: int(entry.get("firstgid", 1))):
            self.add(entry)

    def add(self, entry: Node) -> None:
        """Take in a tileset whose first gid is above those of all the others."""
        first, tileset = int(entry.get("firstgid", 1)), entry
        if "source" in entry:
            if (file := referred_file(self._path, entry["source"])).is_file():
                tileset = parse_document(file, file.read_bytes())
            else:
                self.missing.append(entry["source"])
        self._first_gids.append(first)
        self._tilesets.append(tileset)
        self.last_gid = max(self.last_gid, first, first + int(tileset.get("tilecount", 0)) - 1)
        for node in tiles_of(tileset):
            gid = first + int(node["id"])
            self._tiles[gid] = self._tiles.get(gid, {}) | node
            tile = self.tile(gid)
            self.names[gid] = tile.names
            if shape := tile_shape(tile.node, tile.length("width"), tile.length("height")):
                self.shapes[gid] = shape
            for name in self.names[gid]:
                if name.startswith(WALL_CLASS):
                    self.wall_names[gid] = name.removeprefix(WALL_CLASS)
                elif name in MARKER_CLASSES:
                    self.shapes[gid] = MARKER_CLASSES[name]
                    self.markers.append(gid)
            self.last_gid = max(self.last_gid, gid)

    def name_autotiles(self, theme: Theme) -> None:
        """Give each tile that a tiled block is made of that block's name and shape, after any of its own."""
        for first, tileset in zip(self._first_gids, self._tilesets, strict=True):
            self.autotiles += find_autotiles(tileset, tiles_of(tileset), first, theme)
        corners: dict[int, list[str]] = {}
        for one in self.autotiles:
            if one.is_on_corner:
                self.shapes.pop(one.gid, None)  # Its collision shape covers parts of four cells, and not one.
                for flips in range(8):
                    blocks = corners.setdefault(one.gid | flips << FLIP_SHIFT, [])
                    if one.has_top_left(flips):
                        blocks.append(one.block.name)
            else:
                self.names.setdefault(one.gid, []).append(one.block.name)
                if one.tile.shape:
                    self.shapes.setdefault(one.gid, one.tile.shape)
        self.names |= {gid: [*self.tile(gid).names, *blocks, "air"] for gid, blocks in corners.items()}
        self.corner_gids = list(corners)

    def tile(self, gid: int) -> Tile:
        number = gid & TILE_BITS
        place = bisect_right(self._first_gids, number)
        return Tile(gid, self._tiles.get(number, {}), self._tilesets[place - 1] if place else {})


def tiles_of(tileset: Node) -> list[Node]:
    """The tiles that have a class, properties or the like. Before Tiled 1.2, they were in dictionaries."""
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, dict):
        tiles = [tile | {"id": number} for number, tile in tiles.items()]
    old = tileset.get("tileproperties", {})
    return [*tiles, *({"id": number, "properties": own} for number, own in old.items())]
