"""A map's layers, and the gids in its tile layers."""

import base64
import gzip
import zlib
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import zstandard
from numpy.typing import NDArray

from minegl.files.maps.legend import TILE_BITS
from minegl.files.maps.tiled.document import is_true, tile_size
from minegl.files.maps.tiled.properties import text_of
from minegl.files.maps.tiled.tmx import LAYER_TAGS, Node
from minegl.rect import Rect

Gids: TypeAlias = NDArray[np.uint32]

CHUNK_SIDE = 16  # Tiled's default, for the layers of an infinite map


@dataclass(frozen=True, eq=False)
class Layer:
    document: Node
    node: Node
    visible: bool
    """False also if a group that holds it is hidden."""
    offset: tuple[float, float]
    """In pixels, with the offsets of its groups."""

    @property
    def type(self) -> str:
        return str(self.node.get("type", "tilelayer"))

    @property
    def name(self) -> str:
        return text_of(self.node, "name")

    @property
    def key(self) -> str:
        """The name as it is compared."""
        return self.name.strip().lower()

    @property
    def shift(self) -> tuple[int, int]:
        """The offset in whole tiles."""
        width, height = tile_size(self.document)
        return round(self.offset[0] / width), round(self.offset[1] / height)

    def pieces(self) -> Iterator[tuple[Rect, Node]]:
        """A tile layer itself, or its chunks, and where in the map they lie."""
        size = {key: self.document[key] for key in ("width", "height") if key in self.document}
        for piece in self.node.get("chunks", [] if is_infinite(self.document) else [size | self.node]):
            yield Rect(*(int(piece.get(key, 0)) for key in Rect._fields)).moved(*self.shift), piece

    def unpack(self, area: Rect, piece: Node) -> Gids:
        """A piece's gids, with their flips. Nothing beyond its area is unpacked."""
        try:
            return _unpack(self.node, piece["data"], area.area).reshape(area.height, area.width)
        except ValueError as error:
            raise ValueError(f"in layer {self.key!r}, {error}") from error

    def store(self, area: Rect, gids: Gids, *, xml: bool) -> None:
        """Replace a tile layer's contents, in the encoding that it has. Outside `area` it becomes empty."""

        def packed(part: Rect) -> Any:
            grid, shared = np.zeros((part.height, part.width), "<u4"), part & area
            grid[shared.within(part)] = gids[shared.within(area)]
            return _pack(self.node, grid, xml)

        old = [part for part, _ in self.pieces()]
        if not is_infinite(self.document) and "chunks" not in self.node:
            self.node["data"] = packed(old[0])
            return
        dx, dy = self.shift
        width, height = (old[0].width, old[0].height) if old else (CHUNK_SIDE, CHUNK_SIDE)
        chunks = [
            Rect(part.x - part.x % width, part.y - part.y % height, width, height)
            for part in area.moved(-dx, -dy).tiles(width, height)
            if gids[part.moved(dx, dy).within(area)].any()
        ]
        self.node["chunks"] = [part._asdict() | {"data": packed(part.moved(dx, dy))} for part in chunks]
        if not xml:
            whole = Rect.holding(chunks)
            self.node.update(startx=whole.x, starty=whole.y, width=whole.width, height=whole.height)


def without_flips(gids: Gids) -> Gids:
    return gids & np.uint32(TILE_BITS)


def is_infinite(document: Node) -> bool:
    return is_true(document.get("infinite"))


def all_layers(document: Node, layer_type: str | None = None) -> list[Layer]:
    """From the bottom up, with those in groups."""

    def inside(group: Layer) -> Iterator[Layer]:
        for node in group.node.get("layers", []):
            visible = group.visible and is_true(node.get("visible", True))
            x, y = (float(node.get(key, 0)) for key in ("offsetx", "offsety"))
            layer = Layer(document, node, visible, (group.offset[0] + x, group.offset[1] + y))
            if layer.type not in LAYER_TAGS:
                raise ValueError(f"layer {layer.name!r} is of the unknown type {layer.type!r}")
            yield layer
            yield from inside(layer)

    return [
        layer for layer in inside(Layer(document, document, True, (0, 0))) if layer_type in (None, layer.type)
    ]


def add_layers(document: Node, names: list[str], keys: Node, *, on_top: bool = True) -> list[Layer]:
    """A new layer for each name, with a copy of these keys."""
    used = [int(layer.node.get("id", 0)) for layer in all_layers(document)]
    first = max(int(document.get("nextlayerid", 1)), max(used, default=0) + 1)
    usual = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    nodes = [
        {"id": number, "name": name} | usual | deepcopy(keys) for number, name in enumerate(names, first)
    ]
    if nodes:
        document["nextlayerid"], others = first + len(nodes), document.get("layers", [])
        document["layers"] = others + nodes if on_top else nodes + others
    return [Layer(document, node, bool(node["visible"]), (0, 0)) for node in nodes]


def add_tile_layer(document: Node, name: str, *, on_top: bool = True, visible: bool = True) -> Layer:
    """The caller must then `store` its tiles."""
    size = {key: int(document.get(key, 0)) for key in ("width", "height")}
    keys = {"type": "tilelayer", **size, "visible": visible, "encoding": "base64", "compression": "zlib"}
    return add_layers(document, [name], keys, on_top=on_top)[0]


def _unpack(layer: Node, data: Any, count: int) -> Gids:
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


def _pack(layer: Node, gids: Gids, xml: bool) -> Any:
    if layer.get("encoding") == "base64":
        return base64.b64encode(_compress(gids.tobytes(), layer.get("compression"))).decode()
    if xml:
        return "\n" + ",\n".join(",".join(map(str, row.tolist())) for row in gids) + "\n"
    return gids.ravel().tolist()


def _compress(data: bytes, method: str | None) -> bytes:
    if method == "zlib":
        return zlib.compress(data, 3)
    if method == "gzip":
        return gzip.compress(data, 3, mtime=0)
    return zstandard.compress(data) if method == "zstd" else data
