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

LISTS = {"layer": "layers", "group": "layers", "tileset": "tilesets", "tile": "tiles", "chunk": "chunks"}


def read_document(path: Path) -> Any:
    """A map or a tileset. From XML, numbers are still text."""
    data = path.read_bytes()
    try:
        return json.loads(data) if path.suffix.lower() in (".json", ".tmj", ".tsj") else _Xml().parse(data)
    except (ValueError, LookupError, RecursionError, expat.ExpatError) as error:
        raise MineglError(f"{path} is damaged, or is not from Tiled: {error}") from error


def properties(owner: Node) -> dict[str, Any]:
    listed = owner.get("properties") or {}  # a dictionary before Tiled 1.2
    pairs = (
        listed.items() if isinstance(listed, dict) else ((one["name"], one.get("value")) for one in listed)
    )
    return {name.lower(): value for name, value in pairs}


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
    return numbers.astype(np.uint32)


def _decompress(packed: bytes, method: str, limit: int) -> bytes:
    try:
        if method in ("zlib", "gzip"):
            return zlib.decompressobj(wbits=47).decompress(packed, limit)  # 47 takes either header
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
        elif tag in LISTS:
            parent.setdefault(LISTS[tag], []).append(node)
        elif tag == "properties":
            parent["properties"] = node["list"] = []
        elif tag == "property" and "list" in parent:
            parent["list"].append(node)
        elif tag == "data":
            parent.update(node)
            node = parent
        if tag in ("layer", "group"):
            node["type"] = "tilelayer" if tag == "layer" else tag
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
        """Old maps have a `<tile gid>` for every cell, so these get handlers that do as little as can be."""
        gids = array("q", [int(first.get("gid", 0))])

        def start(_: str, tile: Node) -> None:
            gids.append(int(tile.get("gid", 0)))

        def end(tag: str) -> None:
            if tag != "tile":
                self._open.pop()["data"] = gids
                self._listen(self._start, self._end, self._text.append)

        self._listen(start, end, None)
