"""Reads a map's objects, each with what it inherits from its template, its tile and its class."""

from dataclasses import dataclass
from math import cos, radians, sin
from pathlib import Path
from typing import Any

from minegl.files.maps.legend import TILE_BITS
from minegl.files.maps.tiled.document import (
    SPARE_POINTS,
    SPARE_TEXT,
    is_true,
    parse_document,
    referred_file,
    tile_size,
)
from minegl.files.maps.tiled.layers import Layer, all_layers
from minegl.files.maps.tiled.project import Project
from minegl.files.maps.tiled.properties import property_nodes, read_types, read_value, text_of
from minegl.files.maps.tiled.tilesets import Tile, Tilesets
from minegl.files.maps.tiled.tmx import PLAIN_SHAPES, POINT_SHAPES, Node
from minegl.world.objects import MapObject

FONT_FLAGS = ("wrap", "bold", "italic", "underline", "strikeout", "kerning")
FONT_TEXTS = ("fontfamily", "color", "halign", "valign")
FONT_PIXELS = 16  # the height of a text that does not give one


@dataclass(frozen=True)
class Placed:
    """An object, and where in the map it came from."""

    object: MapObject
    node: Node
    layer: Layer
    tile: Tile | None


class ObjectReader:
    def __init__(
        self, path: Path, document: Node, tilesets: Tilesets, origin: tuple[int, int] = (0, 0)
    ) -> None:
        """`origin` is the map's cell that is the world's top left one."""
        self.path, self.document, self.tilesets, self.origin = path, document, tilesets, origin
        self.tile_size = tile_size(document)
        self._project = Project(path)
        self.missing_templates: list[str] = []
        self._templates: dict[str, tuple[Node, Tile | None]] = {}

    def read_all(self) -> list[Placed]:
        """From the bottom layer up. An object that has no id of its own gets one, as it would in Tiled."""
        layers = all_layers(self.document, "objectgroup")
        placed = [self.read(node, layer) for layer in layers for node in layer.node.get("objects", [])]
        number_objects([one.object for one in placed], self.next_id(placed))
        return placed

    def next_id(self, placed: list[Placed]) -> int:
        highest = max((one.object.id or 0 for one in placed), default=0)
        return max(int(self.document.get("nextobjectid", 1)), highest + 1)

    def read(self, node: Node, layer: Layer) -> Placed:
        template, tile = self._template(node["template"]) if "template" in node else ({}, None)
        if gid := int(node.get("gid", 0)):
            tile = self.tilesets.tile(gid)
        inherited = (tile.node if tile else {}, template, node)
        kinds = [text_of(owner, key) for owner in inherited for key in ("type", "class")]
        kind = next(filter(None, reversed(kinds)), "")
        properties = self._project.members(kind).copy()
        for owner in inherited:
            properties |= property_nodes(owner)
        keys = template | node

        angle = float(keys.get("rotation", 0))
        width, height = (float(keys.get(side, 0)) for side in ("width", "height"))
        x, y = float(node.get("x", 0)) + layer.offset[0], float(node.get("y", 0)) + layer.offset[1]
        across, down = self.tile_size
        if tile:
            width, height = width or tile.length("width") or across, height or tile.length("height") or down
            dx, dy = anchor_offset(tile, width, height, angle)
            x, y = x - dx, y - dy
        one = MapObject(
            text_of(node, "name") or text_of(template, "name"),
            kind,
            x / across - self.origin[0],
            y / down - self.origin[1],
            width / across,
            height / down,
            {name: self._project.with_defaults(read_value(one), one) for name, one in properties.items()},
            angle=angle,
            shape="tile" if tile else _shape(node) or _shape(template) or "rectangle",
            visible=is_true(keys.get("visible", True)),
            layer=layer.name,
            id=int(node.get("id", 0)),
        )
        if types := read_types(properties):
            one.details["types"] = types
        one.text = str(one.properties.pop(SPARE_TEXT, ""))
        one.points = [(x, y) for x, y in one.properties.pop(SPARE_POINTS, [])]
        if tile:
            # A template has tilesets of its own, so the number of its tile means nothing in the map.
            number = gid & TILE_BITS
            name = next(iter(tile.names), "")
            one.details["tile"] = {"name": name, "gid": number, "flips": tile.gid & ~TILE_BITS}
        elif one.shape in POINT_SHAPES:
            one.points = [(float(point["x"]) / across, float(point["y"]) / down) for point in keys[one.shape]]
        elif one.shape == "text":
            one.text, one.details["font"] = text_of(keys["text"], "text"), self._font(keys["text"])
        one.check()
        return Placed(one, node, layer, tile)

    def _font(self, text: Node) -> dict[str, Any]:
        """How a text is set, with its size in blocks."""
        flags = {key: is_true(text[key]) for key in FONT_FLAGS if key in text}
        texts = {key: text_of(text, key) for key in FONT_TEXTS if key in text}
        return {**flags, **texts, "size": int(text.get("pixelsize", FONT_PIXELS)) / self.tile_size[1]}

    def _template(self, source: str) -> tuple[Node, Tile | None]:
        if source not in self._templates:
            self._templates[source] = {}, None
            if (file := referred_file(self.path, source)).is_file():
                template = parse_document(file, file.read_bytes())
                # In XML these are lists of one.
                node = template["objects"][0] if "objects" in template else template["object"]
                entries = [template["tileset"]] if "tileset" in template else template.get("tilesets", [])
                gid = int(node.get("gid", 0))
                self._templates[source] = node, Tilesets(file, entries).tile(gid) if gid else None
            else:
                self.missing_templates.append(source)
        return self._templates[source]


def number_objects(objects: list[MapObject], next_id: int) -> int:
    """Give a new id to each object that has none, or that of an earlier one. Returns the next free id."""
    taken: set[int] = set()
    for one in objects:
        if one.id is None or one.id < 1 or one.id in taken:
            one.id, next_id = next_id, next_id + 1
        taken.add(one.id)
    return next_id


def anchor_offset(tile: Tile, width: float, height: float, angle: float) -> tuple[float, float]:
    """From a tile object's top left corner to the point by which Tiled places and turns it."""
    x, y = tile.anchor[0] * width, tile.anchor[1] * height
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    # It is rounded to a binary fraction, so that adding it and taking it away again loses nothing.
    dx, dy = (round(part * 2**16) / 2**16 for part in (x * cosine - y * sine, x * sine + y * cosine))
    return dx, dy


def _shape(node: Node) -> str | None:
    plain = (shape for shape in PLAIN_SHAPES if node.get(shape))
    other = (shape for shape in (*POINT_SHAPES, "text") if shape in node)
    return next(plain, None) or next(other, None)
