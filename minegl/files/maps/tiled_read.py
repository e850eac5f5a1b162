"""A world from a Tiled map."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError, suggest
from minegl.files.grids import TooLarge, check_map_size
from minegl.files.maps.legend import TILE_BITS, Label, Legend, encode
from minegl.files.maps.tiled_document import Node, properties, read_document, unpack
from minegl.limits import MAX_IMPORTED_CELLS
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.world.world import World

WALL_LAYER, WALL_CLASS = "walls", "wall:"
SEED, GROUND = "minegl_seed", "minegl_ground"  # properties of the map
MAX_LAYER_CELLS = 4 * MAX_IMPORTED_CELLS  # in all the layers that are read


@dataclass(frozen=True, eq=False)
class _Layer:
    name: str
    visible: bool
    node: Node
    shift: tuple[float, float]
    """In tiles."""

    def pieces(self, infinite: bool) -> Iterator[tuple[Rect, Node]]:
        """The layer itself, or its chunks, and where they lie."""
        for piece in self.node.get("chunks", [] if infinite else [self.node]):
            area = Rect(*(int(piece.get(key, 0)) for key in Rect._fields))
            yield area.moved(*map(round, self.shift)), piece


def read_tiled(path: Path, legend: Legend, map_layer: str | None) -> World:
    document = read_document(path)
    if not isinstance(document, dict) or "layers" not in document:
        raise MineglError(f"{path} is no Tiled map, or has no tile layer; save a map from Tiled")
    if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
        raise MineglError(f"{path} is {orientation}, and only orthogonal maps are grids of blocks")
    try:
        return _read_map(path, document, legend, map_layer)
    except BadValue as error:
        raise BadValue(f"{path}: {error}") from error
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise MineglError(f"{path} is damaged: {cause}; save it again from Tiled") from error


def _read_map(path: Path, document: Node, legend: Legend, map_layer: str | None) -> World:
    names, missing = _tile_names(path, document)
    wall_tiles = {
        gid: name.removeprefix(WALL_CLASS)
        for gid in names
        for name in names[gid]
        if name.startswith(WALL_CLASS)
    }
    every = list(_layers(document, document, True, (0, 0)))
    # A map of ours keeps its walls even if their layer was hidden, as it will be to see the blocks better.
    behind = [layer for layer in every if wall_tiles and layer.name == WALL_LAYER]
    chosen = [layer for layer in _choose(path, every, map_layer) if layer not in behind]
    area, pieces = _unpack_layers(path, document, behind + chosen)

    front, back = np.zeros((2, area.height, area.width), np.uint32)
    for layer, part, gids in pieces:
        at = part.within(area)
        is_wall = (gids > 0) if layer in behind else np.isin(gids, list(wall_tiles))
        np.copyto(back[at], gids, where=is_wall)
        np.copyto(front[at], gids, where=(gids > 0) & ~is_wall)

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

    blocks = _translate(path, front, block_of)
    walls = _translate(path, back, wall_of) if behind or back.any() else None
    legend.report(path, unnamed, 0, f", as {missing[0]} is missing" if missing else "")
    stated = properties(document)
    ground = int(stated[GROUND]) - area.y if GROUND in stated else -1
    return World.from_blocks(
        blocks,
        walls=walls,
        ground=ground if 0 <= ground < area.height else None,
        theme=theme,
        seed=unquote(str(stated.get(SEED, 0)), errors="surrogatepass"),
    )


def _translate(path: Path, gids: NDArray[np.uint32], meaning: Callable[[int], int]) -> Grid:
    codes, distinct = encode(gids, path)
    return np.array([meaning(gid) for gid in distinct], np.uint8)[codes]


def _tile_names(path: Path, document: Node) -> tuple[dict[int, list[str]], list[str]]:
    """Each tile's class and name, by its number in the map; and the tileset files that are not there."""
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
        tiles = tileset.get("tiles", [])
        if isinstance(tiles, dict):  # before Tiled 1.2
            tiles = [tile | {"id": number} for number, tile in tiles.items()]
        tiles += [
            {"id": number, "properties": own} for number, own in tileset.get("tileproperties", {}).items()
        ]
        for tile in tiles:
            given = tile.get("class"), tile.get("type"), tile.get("name"), properties(tile).get("name")
            gid = int(entry.get("firstgid", 1)) + int(tile["id"])
            names.setdefault(gid, []).extend(str(name).strip().lower() for name in given if name)
    return names, missing


def _layers(document: Node, group: Node, visible: bool, shift: tuple[float, float]) -> Iterator[_Layer]:
    """The tile layers from the bottom up, each with what its groups pass on to it."""
    for node in group.get("layers", []):
        shown = visible and node.get("visible", True) not in (False, "0", "false")
        moved = (
            shift[0] + float(node.get("offsetx", 0)) / float(document.get("tilewidth", 1)),
            shift[1] + float(node.get("offsety", 0)) / float(document.get("tileheight", 1)),
        )
        if node.get("type") == "group":
            yield from _layers(document, node, shown, moved)
        elif node.get("type", "tilelayer") == "tilelayer":
            size = {key: document[key] for key in ("width", "height") if key in document}
            yield _Layer(str(node.get("name", "")).strip().lower(), shown, size | node, moved)


def _choose(path: Path, layers: list[_Layer], name: str | None) -> list[_Layer]:
    names = [layer.name for layer in layers]
    if name is None:
        chosen = [layer for layer in layers if layer.visible]
        problem = "has no visible tile layer; show one in Tiled, or pick one with --map-layer"
    else:
        chosen = [layer for layer in layers if layer.name == name.strip().lower()]
        problem = f"has no tile layer {name!r}; {suggest(name, names)}"
        if len(chosen) > 1:
            raise MineglError(f"{path} has {len(chosen)} layers named {name!r}; rename one in Tiled")
    if not chosen:
        raise MineglError(f"{path} {problem if layers else 'has no tile layer; add one in Tiled'}")
    return chosen


def _unpack_layers(
    path: Path, document: Node, layers: list[_Layer]
) -> tuple[Rect, list[tuple[_Layer, Rect, NDArray[np.uint32]]]]:
    """The area of the map, and the filled part of each layer or chunk."""
    infinite = document.get("infinite") in (True, "1", "true")
    area = NOWHERE if infinite else Rect(0, 0, int(document["width"]), int(document["height"]))
    packed = [(layer, *piece) for layer in layers for piece in layer.pieces(infinite)]
    for part in [part for _, part, _ in packed] + ([] if infinite else [area]):
        check_map_size(path, part.width, part.height)
    if sum(part.area for _, part, _ in packed) > MAX_LAYER_CELLS:
        raise TooLarge(path, "too large in all its layers together (--map-layer reads one)")
    pieces = []
    for layer, part, node in packed:
        try:
            gids = unpack(layer.node, node["data"], part.area).reshape(part.height, part.width)
        except ValueError as error:
            raise ValueError(f"in layer {layer.name!r}, {error}") from error
        gids &= TILE_BITS
        if (filled := Rect.around(gids)).area:
            pieces.append((layer, filled.moved(part.x, part.y), gids[filled.within(Rect(0, 0, 0, 0))]))
    area = reduce(or_, (part for _, part, _ in pieces), area)
    check_map_size(path, area.width, area.height)
    return area, pieces
