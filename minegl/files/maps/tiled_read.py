"""A world from a Tiled map. A gid is Tiled's word for a tile's number in the map, and 0 is no tile."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError, suggest
from minegl.files.grids import TooLarge, check_map_size
from minegl.files.maps.legend import TILE_BITS, Label, Legend, encode
from minegl.files.maps.tiled_document import (
    BLOCK_LAYER,
    GROUND,
    SEED,
    WALL_CLASS,
    WALL_LAYER,
    Node,
    properties,
    read_document,
    read_map,
    tiles_of,
    unpack,
)
from minegl.files.maps.tiled_extras import unread_extras
from minegl.limits import MAX_IMPORTED_CELLS
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.world.world import World

Gids: TypeAlias = NDArray[np.uint32]

MAX_LAYER_CELLS = 4 * MAX_IMPORTED_CELLS  # in all the layers that are read
NOTHING_VISIBLE = "has no visible tile layer with blocks; show one in Tiled, or pick one with --map-layer"


@dataclass(frozen=True, eq=False)
class _Layer:
    name: str
    """In lower case."""
    visible: bool
    node: Node
    offset: tuple[float, float]
    """In tiles."""

    def pieces(self, infinite: bool) -> Iterator[tuple[Rect, Node]]:
        """The layer itself, or its chunks, and where they lie."""
        for piece in self.node.get("chunks", [] if infinite else [self.node]):
            area = Rect(*(int(piece.get(key, 0)) for key in Rect._fields))
            yield area.moved(*map(round, self.offset)), piece


def read_tiled(path: Path, legend: Legend, map_layer: str | None) -> tuple[World, list[str]]:
    """The world, and the names of what else the map holds."""
    document = read_map(path)
    if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
        raise MineglError(f"{path} is {orientation}, and only orthogonal maps are grids of blocks")
    try:
        return _read_world(path, document, legend, map_layer)
    except BadValue as error:
        raise BadValue(f"{path}: {error}") from error
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise MineglError(f"{path} is damaged: {cause}; save it again from Tiled") from error


def _read_world(path: Path, document: Node, legend: Legend, map_layer: str | None) -> tuple[World, list[str]]:
    names, missing_tilesets = _tile_names(path, document)
    wall_tiles = {
        gid: name.removeprefix(WALL_CLASS)
        for gid in names
        for name in names[gid]
        if name.startswith(WALL_CLASS)
    }
    layers = list(_tile_layers(document, document, True, (0, 0)))
    if not layers:
        raise MineglError(f"{path} has no tile layer; add one in Tiled")
    own = _own_layers(layers) if wall_tiles else []
    wall_layers = [layer for layer in own if layer.name == WALL_LAYER]
    if map_layer is None:
        chosen = [layer for layer in layers if layer.visible or layer in own]
        hidden = [f"hidden layer {layer.node.get('name', '')!r}" for layer in layers if layer not in chosen]
    else:
        chosen, hidden = [_layer_named(path, layers, map_layer)], []
    if not chosen:
        raise MineglError(f"{path} {NOTHING_VISIBLE}")
    area, pieces = _unpack_layers(path, document, list(dict.fromkeys(wall_layers + chosen)))

    block_gids, wall_gids = np.zeros((2, area.height, area.width), np.uint32)
    for layer, part, gids in pieces:
        is_wall = (gids > 0) if layer in wall_layers else np.isin(gids, list(wall_tiles))
        np.copyto(wall_gids[part.within(area)], gids, where=is_wall)
        np.copyto(block_gids[part.within(area)], gids, where=(gids > 0) & ~is_wall)
    if hidden and not block_gids.any():
        raise MineglError(f"{path} {NOTHING_VISIBLE}")

    theme, unnamed = legend.theme, list[Label]()

    def block_of(gid: int) -> int:
        if (block := legend.find(gid, *names.get(gid, ()))) is not None:
            return block
        if not gid:
            return Block.AIR
        if legend.rest is not None:
            return legend.rest
        unnamed.append(gid)
        return legend.filler

    def wall_of(gid: int) -> int:
        if gid in wall_tiles:
            return theme.wall_id(wall_tiles[gid])
        return int(theme.wall_behind[block_of(gid)]) if gid else NO_WALL

    blocks = _translate(path, block_gids, block_of)
    walls = _translate(path, wall_gids, wall_of) if wall_layers or wall_gids.any() else None
    cause = f", as {missing_tilesets[0]} is missing" if missing_tilesets else ""
    legend.report_unnamed(path, unnamed, 0, cause)
    stated = _lower_case_properties(document)
    ground = int(stated[GROUND]) - area.y if GROUND in stated else -1
    world = World.from_blocks(
        blocks,
        walls=walls,
        ground=ground if 0 <= ground < area.height else None,
        theme=theme,
        seed=unquote(str(stated.get(SEED, 0)), errors="surrogatepass"),
    )
    return world, unread_extras(document) + hidden


def _translate(path: Path, gids: Gids, meaning: Callable[[int], int]) -> Grid:
    codes, distinct = encode(gids, path)
    return np.array([meaning(gid) for gid in distinct], np.uint8)[codes]


def _lower_case_properties(owner: Node) -> dict[str, Any]:
    return {name.lower(): value for name, value in properties(owner).items()}


def _tile_names(path: Path, document: Node) -> tuple[dict[int, list[str]], list[str]]:
    """Each tile's class and name by its gid, and the tileset files that are not there."""
    names: dict[int, list[str]] = {}
    missing = []
    for entry in document.get("tilesets", []):
        tileset = entry
        if "source" in entry:
            file = path.parent / entry["source"].replace("\\", "/")
            if not file.is_file():
                missing.append(entry["source"])
                continue
            tileset = read_document(file)
        for tile in tiles_of(tileset):
            stated = _lower_case_properties(tile)
            given = tile.get("class"), tile.get("type"), tile.get("name"), stated.get("name")
            gid = int(entry.get("firstgid", 1)) + int(tile["id"])
            names.setdefault(gid, []).extend(str(name).strip().lower() for name in given if name)
    return names, missing


def _tile_layers(document: Node, group: Node, visible: bool, offset: tuple[float, float]) -> Iterator[_Layer]:
    """The tile layers from the bottom up, each with the visibility and offset that its groups give it."""
    for node in group.get("layers", []):
        shown = visible and node.get("visible", True) not in (False, "0", "false")
        moved = (
            offset[0] + float(node.get("offsetx", 0)) / float(document.get("tilewidth", 1)),
            offset[1] + float(node.get("offsety", 0)) / float(document.get("tileheight", 1)),
        )
        if node.get("type") == "group":
            yield from _tile_layers(document, node, shown, moved)
        elif node.get("type", "tilelayer") == "tilelayer":
            size = {key: document[key] for key in ("width", "height") if key in document}
            yield _Layer(str(node.get("name", "")).strip().lower(), shown, size | node, moved)


def _own_layers(layers: list[_Layer]) -> list[_Layer]:
    """The walls and blocks of a map from minegl. People hide one to see the other, so both always count."""
    if sorted(str(layer.node.get("id")) for layer in layers) == ["1", "2"]:
        return layers  # They are still the two that were written, though perhaps renamed.
    shown = {layer.name for layer in layers if layer.visible}
    return [
        layer
        for layer in layers
        if layer.name in (WALL_LAYER, BLOCK_LAYER) and (layer.visible or layer.name not in shown)
    ]


def _layer_named(path: Path, layers: list[_Layer], name: str) -> _Layer:
    found = [layer for layer in layers if layer.name == name.strip().lower()]
    if not found:
        names = [layer.name for layer in layers]
        raise MineglError(f"{path} has no tile layer {name!r}; {suggest(name, names)}")
    if len(found) > 1:
        raise MineglError(f"{path} has {len(found)} layers named {name!r}; rename one in Tiled")
    return found[0]


def _unpack_layers(
    path: Path, document: Node, layers: list[_Layer]
) -> tuple[Rect, list[tuple[_Layer, Rect, Gids]]]:
    """The area of the map, and the filled part of each layer or chunk."""
    infinite = document.get("infinite") in (True, "1", "true")
    area = NOWHERE if infinite else Rect(0, 0, int(document["width"]), int(document["height"]))
    packed = [(layer, *piece) for layer in layers for piece in layer.pieces(infinite)]
    parts = [part for _, part, _ in packed]
    for part in parts if infinite else [*parts, area]:
        check_map_size(path, part.width, part.height)
    if sum(part.area for part in parts) > MAX_LAYER_CELLS:
        raise TooLarge(path, "too large in all its layers together (--map-layer reads one)")
    pieces = []
    for layer, part, node in packed:
        try:
            gids = unpack(layer.node, node["data"], part.area).reshape(part.height, part.width)
        except ValueError as error:
            raise ValueError(f"in layer {layer.name!r}, {error}") from error
        gids &= TILE_BITS
        if (filled := Rect.around(gids)).area:
            pieces.append((layer, filled.moved(part.x, part.y), gids[filled.within(NOWHERE)]))
    area = reduce(or_, (part for _, part, _ in pieces), area)
    check_map_size(path, area.width, area.height)
    return area, pieces
