"""Tiled's files as plain dictionaries in the shape of its JSON, and their layers' tile numbers.

pytiled-parser is not used: it fails on `<tile gid>` layers and on older editors' files, and it unpacks
layers before their size can be checked.
"""

import base64
import json
import zlib
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias
from xml.parsers import expat

import numpy as np
import zstandard
from numpy.typing import NDArray

from minegl.errors import MineglError

Node: TypeAlias = dict[str, Any]

# The names in a map that minegl writes.
WALL_LAYER, BLOCK_LAYER = "walls", "blocks"
WALL_CLASS = "wall:"  # The class of a wall's tile is this and the wall's name.
SEED, GROUND = "minegl_seed", "minegl_ground"  # These are properties of the map.
TILESET_PICTURE = "minegl-tiles-"  # Its file's name begins with this.

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
"""For each XML tag of a layer, its "type" in JSON."""
LISTS = dict.fromkeys(LAYER_TYPES, "layers") | {
    tag: f"{tag}s" for tag in ("tileset", "tile", "chunk", "object")
}
"""For each XML tag that may repeat, the key of its list in JSON."""


def read_map(path: Path) -> Node:
    """Refuses other programs' files. Those may have layers too, so it takes one of Tiled's own keys."""
    document = read_document(path)
    if isinstance(document, dict):
        has_tiled_keys = document.keys() & {"tilesets", "tilewidth", "orientation"}
        if document.get("type") == "map" or (document.keys() >= {"layers", "width"} and has_tiled_keys):
            return document
    raise MineglError(f"{path} is not a Tiled map; give one that Tiled saved, or export the level as CSV")


def read_document(path: Path) -> Any:
    """A map or a tileset. From XML, numbers are still text."""
    data = path.read_bytes()
    try:
        return json.loads(data) if path.suffix.lower() in (".json", ".tmj", ".tsj") else _Xml().parse(data)
    except (ValueError, LookupError, RecursionError, expat.ExpatError) as error:
        raise MineglError(f"{path} is damaged, or is not from Tiled: {error}") from error


def properties(owner: Node) -> dict[str, Any]:
    """The custom properties of a map, layer or tile, by their names as written."""
    given = owner.get("properties") or {}
    if isinstance(given, dict):  # Tiled wrote them so before version 1.2.
        return given
    return {one["name"]: one.get("value") for one in given}


def tiles_of(tileset: Node) -> list[Node]:
    """The tiles that have a class, properties or the like. Before Tiled 1.2, they were in dictionaries."""
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, dict):
        tiles = [tile | {"id": number} for number, tile in tiles.items()]
    old = tileset.get("tileproperties", {})
    return [*tiles, *({"id": number, "properties": own} for number, own in old.items())]


def unpack(layer: Node, data: Any, count: int) -> NDArray[np.uint32]:
    """The `count` tile numbers of a layer or chunk. Nothing beyond them is unpacked."""
    if not isinstance(data, str):
        numbers = np.asarray(data, np.int64)
    elif layer.get("encoding") == "base64":
        packed = base64.b64decode(data)
        numbers = np.frombuffer(_decompress(packed, layer.get("compression") or "", 4 * count + 4), "<u4")
    else:
        numbers = np.fromstring(data.strip().rstrip(","), np.int64, sep=",")
    if numbers.size != count:
        raise ValueError(
            f"it has {'more' if numbers.size > count else 'fewer'} tiles than its {count:,} cells"
        )
    if numbers.dtype == np.int64 and (too_long := (numbers >= 2**32) | (numbers < -(2**31))).any():
        raise ValueError(f"{numbers[too_long][0]} is no tile's number")
    return numbers.astype(np.uint32)


def _decompress(packed: bytes, method: str, limit: int) -> bytes:
    try:
        if method in ("zlib", "gzip"):
            return zlib.decompressobj(wbits=47).decompress(packed, limit)  # 47 takes either header.
        if method == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(limit)
    except (zlib.error, zstandard.ZstdError) as error:
        raise ValueError(f"its {method} data cannot be unpacked") from error
    if method:
        raise ValueError(f"its compression {method!r} is unknown")
    return packed


class _Xml:
    """Reads XML straight into the shape of the JSON, with no tree in between."""

    def __init__(self) -> None:
        self._open: list[Node] = [{}]
        self._text: list[str] = []
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._listen(self._start, self._end, self._text.append)

    def parse(self, data: bytes) -> Node:
        self._parser.Parse(data.lstrip(), True)
        root: Node = self._open[0]["root"]
        return root

    def _listen(self, start: Callable[[str, Node], None], end: Callable[[str], None], text: Any) -> None:
        parser = self._parser
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text

    def _start(self, tag: str, node: Node) -> None:
        parent = self._open[-1]
        if tag == "tile" and "data" in parent:
            self._collect_gids(node)
            return
        if len(self._open) == 1:
            parent["root"] = node
            node["type"] = tag
        elif tag in LISTS:
            parent.setdefault(LISTS[tag], []).append(node)
        elif tag == "properties":
            parent["properties"] = node["list"] = []
        elif tag == "property" and "list" in parent:
            parent["list"].append(node)
        elif tag == "data":
            parent.update(node)
            node = parent
        elif tag == "image":
            parent["image"] = node.get("source", "")
        else:
            parent.setdefault(tag, node)
        if tag in LAYER_TYPES:
            node["type"] = LAYER_TYPES[tag]
        elif tag in ("data", "chunk"):
            node["data"] = None
        self._text.clear()
        self._open.append(node)

    def _end(self, tag: str) -> None:
        node = self._open.pop()
        if tag in ("data", "chunk"):
            node["data"] = "".join(self._text)
        elif tag == "property":
            node.setdefault("value", "".join(self._text))

    def _collect_gids(self, first: Node) -> None:
        """Old maps have a `<tile gid>` for every cell, so the handlers for these do very little."""
        gids = array("q", [int(first.get("gid", 0))])

        def start(_: str, tile: Node) -> None:
            gids.append(int(tile.get("gid", 0)))

        def end(tag: str) -> None:
            if tag != "tile":
                self._open.pop()["data"] = gids
                self._listen(self._start, self._end, self._text.append)

        self._listen(start, end, None)
