"""Tiled's files as plain dictionaries in the shape of its JSON.

pytiled-parser is not used: it fails on `<tile gid>` layers and on older editors' files, it unpacks layers
before their size can be checked, and it cannot write.
"""

import json
import re
from pathlib import Path
from typing import Any
from xml.parsers import expat

from minegl.errors import MineglError
from minegl.files.maps.tiled.tmx import Node, from_xml, to_xml

# The names in a map that minegl writes.
WALL_LAYER, BLOCK_LAYER, LIQUID_LAYER, SHAPE_LAYER = "walls", "blocks", "liquids", "shapes"
WALL_CLASS = "wall:"  # The class of a wall's tile is this and the wall's name.
SHAPE_CLASS = "shape:"  # Likewise for a marker, which is a tile that gives a shape to the block in its cell.
TILESET_PICTURE = "minegl-tiles-"  # Its file's name begins with this.
# The names of what minegl adds to a user's map, where an edit needs it.
ADDED_WALL_LAYER, ADDED_LIQUID_LAYER, ADDED_TILESET = "minegl walls", "minegl liquids", "minegl extra"
ADDED_SHAPE_LAYER = "minegl shapes"
# The map's properties that are minegl's.
SEED, GROUND, AREA, OBJECTS_CHECKSUM = OWN_PROPERTIES = (
    "minegl_seed",
    "minegl_ground",
    "minegl_area",
    "minegl_objects",
)
# An object's properties that are minegl's. They hold the fields that its shape has no place for in Tiled.
SPARE_TEXT, SPARE_POINTS = "minegl_text", "minegl_points"

PROJECT_SUFFIX = ".tiled-project"
JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj", PROJECT_SUFFIX)


def parse_map(path: Path, data: bytes) -> Node:
    """Refuses other programs' files. Those may have layers too, so it takes one of Tiled's own keys."""
    document = parse_document(path, data)
    if isinstance(document, dict):
        has_tiled_keys = document.keys() & {"tilesets", "tilewidth", "orientation"}
        if document.get("type") == "map" or (document.keys() >= {"layers", "width"} and has_tiled_keys):
            return document
        if document.keys() >= {"defs", "levels"}:
            raise MineglError(f"{path} is not a Tiled map, but an LDtk project; rename it to end in .ldtk")
    raise MineglError(f"{path} is not a Tiled map; give one that Tiled saved, or export the level as CSV")


def parse_document(path: Path, data: bytes) -> Any:
    """A map, a tileset or a template."""
    try:
        return json.loads(data) if path.suffix.lower() in JSON_SUFFIXES else from_xml(data)
    except (ValueError, LookupError, AttributeError, RecursionError, expat.ExpatError) as error:
        raise MineglError(f"{path} is damaged, or is not from Tiled: {error}") from error


def referred_file(path: Path, source: str) -> Path:
    """Where a tileset or a template is, given the path of the file that names it."""
    return path.parent / source.replace("\\", "/")


def is_xml(path: Path) -> bool:
    return path.suffix.lower() not in JSON_SUFFIXES


def encode_map(path: Path, document: Node) -> bytes:
    if is_xml(path):
        return to_xml(document)
    # As in Tiled's own files, a list of numbers goes on one line.
    return re.sub(r"\n +(?=\d)", "", json.dumps(document, indent=1)).encode() + b"\n"


def is_true(value: object) -> bool:
    """For a flag from JSON or XML."""
    return value in (True, "1", "true")


def tile_size(document: Node) -> tuple[float, float]:
    """In pixels."""
    width, height = (float(document.get(key, 1)) for key in ("tilewidth", "tileheight"))
    if not (0 < width < 2**31 and 0 < height < 2**31):
        raise ValueError(f"its tiles cannot be {width:g}x{height:g} pixels")
    return width, height
