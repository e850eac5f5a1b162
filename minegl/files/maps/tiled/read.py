"""A world from a Tiled map."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError, suggest
from minegl.files.grids import check_layer_sizes, check_map_size
from minegl.files.maps.contents import LIQUID
from minegl.files.maps.damage import printable
from minegl.files.maps.legend import TILE_BITS, Legend, encode
from minegl.files.maps.tiled.document import (
    ADDED_SHAPE_LAYER,
    ADDED_TILESET,
    ADDED_WALL_LAYER,
    AREA,
    BLOCK_LAYER,
    GROUND,
    LIQUID_LAYER,
    SEED,
    SHAPE_LAYER,
    WALL_LAYER,
)
from minegl.files.maps.tiled.layers import Gids, Layer, all_layers, is_infinite, without_flips
from minegl.files.maps.tiled.objects import ObjectReader
from minegl.files.maps.tiled.properties import lower_case_properties
from minegl.files.maps.tiled.shapes import FLIP_SHIFT, FLIPPED
from minegl.files.maps.tiled.tilesets import Tilesets
from minegl.files.maps.tiled.tmx import Node
from minegl.files.notices import listed, notice, wrong_theme
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.world.world import World

NOTHING_VISIBLE = "has no visible tile layer with blocks; show one in Tiled, or pick one with --map-layer"


class Role(Enum):
    """What a tile stands for. A cell takes the top tile of each role, so water over a ladder keeps both."""

    BLOCK = auto()
    WALL = auto()
    LIQUID = auto()
    MARKER = auto()


class Piece(NamedTuple):
    """The filled part of a layer or of a chunk."""

    layer: Layer
    area: Rect
    gids: Gids
    """With their flips."""


class TiledMap:
    """A map's tile layers, unpacked, and what their tiles stand for."""

    def __init__(self, path: Path, document: Node, legend: Legend, map_layer: str | None) -> None:
        if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
            raise MineglError(f"{path} is {orientation}, and only orthogonal maps are grids of blocks")
        self.path, self.document, self.legend = path, document, legend
        self.tilesets = Tilesets(path, document.get("tilesets", []))
        self.tilesets.name_autotiles(legend.theme)
        layers = all_layers(document, "tilelayer")
        has_objects = any(layer.node.get("objects") for layer in all_layers(document, "objectgroup"))
        if not (layers or has_objects):
            raise MineglError(f"{path} has no tile layer and no objects; add some in Tiled")
        own = self._own_layers(layers)
        self.wall_layers = [layer for layer in own if layer.key in (WALL_LAYER, ADDED_WALL_LAYER)]
        """Any tile in these is a wall. In other layers, only wall tiles are."""
        if map_layer is None:
            chosen = [layer for layer in layers if layer.visible or layer in own]
        else:
            chosen = [_layer_named(path, layers, map_layer)]
        if layers and not chosen:
            raise MineglError(f"{path} {NOTHING_VISIBLE}")
        self.hidden = [layer for layer in layers if map_layer is None and not (layer.visible or layer in own)]
        marker_layers = [layer for layer in own if layer.key in (SHAPE_LAYER, ADDED_SHAPE_LAYER)]
        self.layers = list(dict.fromkeys(self.wall_layers + chosen + marker_layers))
        """The layers that are read. A later one covers an earlier one."""
        self.least_area = self._least_area()
        self.pieces = self._unpack()
        self.area = Rect.holding([self.least_area, *(piece.area for piece in self.pieces)])
        """The cells of the map that are the world."""
        if has_objects and not self.area.area:
            self.area = self._area_of_objects()
        check_map_size(path, self.area.width, self.area.height)
        self.objects = ObjectReader(path, document, self.tilesets, (self.area.x, self.area.y))
        self._unnamed: set[int] = set()
        self.sort_tiles()
        self.fringes = [gid for gid in self.tilesets.corner_gids if self._meaning(gid) == Block.AIR]
        """The corner tiles that only show the edge of a neighbour. They do not hide the layers below."""

    def world(self) -> World:
        shown = self.top_tiles(self.pieces)
        shapes = self.shapes(shown)
        block_gids, wall_gids, liquid_gids = (
            self.tile_ids(shown[role]) for role in (Role.BLOCK, Role.WALL, Role.LIQUID)
        )
        if self.hidden and not (block_gids.any() or liquid_gids.any()):
            raise MineglError(f"{self.path} {NOTHING_VISIBLE}")
        has_walls = self.wall_layers or wall_gids.any()
        has_liquids = liquid_gids.any() or self.liquid_of(0)
        stated = lower_case_properties(self.document)
        ground = int(stated[GROUND]) - self.area.y if GROUND in stated else -1
        world = World.from_blocks(
            self.translate(block_gids, self.block_of),
            walls=self.translate(wall_gids, self.wall_of) if has_walls else None,
            liquids=self.translate(liquid_gids, self.liquid_of) if has_liquids else None,
            shapes=shapes if shapes.any() else None,
            ground=ground if 0 <= ground < self.area.height else None,
            theme=self.legend.theme,
            seed=unquote(str(stated.get(SEED, 0)), errors="surrogatepass"),
        )
        world.objects = [placed.object for placed in self.objects.read_all()]
        return world

    def top_tiles(self, pieces: Iterable[Piece]) -> dict[Role, Gids]:
        """Each cell's top tile of each role, with its flips."""
        shown = {role: np.zeros((self.area.height, self.area.width), np.uint32) for role in Role}
        for layer, part, flipped in pieces:
            for role, where in self.roles(layer, self.tile_ids(flipped)).items():
                np.copyto(shown[role][part.within(self.area)], flipped, where=where)
        return shown

    def shapes(self, shown: dict[Role, Gids]) -> Grid:
        """From what `top_tiles` gives: the shape of each cell's marker, or else of its block's tile."""
        known, markers = self.tilesets.shapes, shown[Role.MARKER]
        if not (known.keys() - set(self.tilesets.markers) or markers.any()):
            return np.zeros(markers.shape, np.uint8)
        gids = np.where(markers, markers, shown[Role.BLOCK])
        unflipped = self.translate(without_flips(gids), lambda gid: known.get(gid, 0))
        return np.asarray(FLIPPED[unflipped, gids >> FLIP_SHIFT])

    def report_assumptions(self) -> None:
        """Give the notices for what `world` had to assume."""
        missing = self.tilesets.missing
        cause = printable(f", as {missing[0]} is missing") if missing else ""
        self.legend.report_unnamed(self.path, list(self._unnamed), 0, cause)
        if templates := [repr(source) for source in self.objects.missing_templates]:
            notice(
                f"{self.path}: some objects lack their class, size or properties, "
                f"as their templates are missing ({listed(templates)})"
            )

    def tile_ids(self, gids: Gids) -> Gids:
        """The gids without their flips, except for corner tiles, whose meaning depends on those."""
        if not self.tilesets.corner_gids:
            return without_flips(gids)
        return np.where(np.isin(gids, self.tilesets.corner_gids), gids, without_flips(gids))

    def roles(self, layer: Layer, gids: Gids) -> dict[Role, NDArray[np.bool_]]:
        """Where a layer has tiles of each role. The gids are from `tile_ids`."""
        is_marker = np.isin(gids, self.tilesets.markers)
        filled = (gids > 0) & ~is_marker
        is_wall = filled if layer in self.wall_layers else np.isin(gids, list(self.tilesets.wall_names))
        is_liquid = filled & ~is_wall & np.isin(gids, self._unlike_the_rest, invert=self._rest_is_liquid)
        is_block = filled & ~is_wall & ~is_liquid & ~np.isin(gids, self.fringes)
        return {Role.BLOCK: is_block, Role.WALL: is_wall, Role.LIQUID: is_liquid, Role.MARKER: is_marker}

    def block_of(self, gid: int) -> int:
        names, meaning = self.tilesets.names.get(gid, []), self._meaning(gid)
        if meaning is not None:
            return Block.AIR if meaning > LIQUID else meaning
        if names and self.tilesets.tile(gid).is_from_minegl:
            raise wrong_theme("block or liquid", repr(names[0]), self.path)
        self._unnamed.add(gid)
        return self.legend.filler

    def liquid_of(self, gid: int) -> int:
        return self.legend.liquid_of_tile(gid & TILE_BITS, *self.tilesets.names.get(gid, ()))

    def _meaning(self, gid: int) -> int | None:
        return self.legend.meaning_of_tile(gid & TILE_BITS, *self.tilesets.names.get(gid, ()))

    def wall_of(self, gid: int) -> int:
        if (name := self.tilesets.wall_names.get(gid)) is not None:
            if name not in self.legend.theme.wall_ids:
                raise wrong_theme("wall", repr(name), self.path)
            return self.legend.theme.wall_ids[name]
        return int(self.legend.theme.wall_behind[self.block_of(gid)]) if gid else NO_WALL

    def translate(self, gids: Gids, meaning: Callable[[int], int]) -> Grid:
        codes, distinct = encode(gids, self.path)
        return np.array([meaning(gid) for gid in distinct], np.uint8)[codes]

    def sort_tiles(self) -> None:
        """Find the tiles that are liquids. This is done again when a tileset is added."""
        self._rest_is_liquid = (self.legend.rest or 0) > LIQUID
        named = [*self.tilesets.names, *self.legend_gids()]
        self._unlike_the_rest = [gid for gid in named if bool(self.liquid_of(gid)) != self._rest_is_liquid]

    def legend_gids(self) -> list[int]:
        return [key for key in self.legend.entries if isinstance(key, int) and 0 < key <= TILE_BITS]

    def _area_of_objects(self) -> Rect:
        """For an infinite map that has no tile."""
        objects = [one.object for one in ObjectReader(self.path, self.document, self.tilesets).read_all()]
        return Rect.holding(
            Rect(
                floor(one.x),
                floor(one.y),
                ceil(one.x % 1 + one.width) or 1,
                ceil(one.y % 1 + one.height) or 1,
            )
            for one in objects
        )

    def _own_layers(self, layers: list[Layer]) -> list[Layer]:
        """The layers that minegl wrote. People hide one to see another, so these always count."""
        tilesets = self.tilesets
        added = [layer for layer in layers if layer.key in (ADDED_WALL_LAYER, ADDED_SHAPE_LAYER)]
        # In a user's own map, a layer called "walls" holds blocks.
        if all(tilesets.tile(gid).tileset.get("name") == ADDED_TILESET for gid in tilesets.wall_names):
            return added
        if sorted(str(layer.node.get("id")) for layer in layers) == ["1", "2"]:
            return layers  # They are still the two that were written, though perhaps renamed.
        shown = {layer.key for layer in layers if layer.visible}
        return added + [
            layer
            for layer in layers
            if layer.key in (WALL_LAYER, BLOCK_LAYER, LIQUID_LAYER, SHAPE_LAYER)
            and (layer.visible or layer.key not in shown)
        ]

    def _least_area(self) -> Rect:
        """The cells that are part of the world even if they have no tile."""
        document, area = self.document, NOWHERE
        if not is_infinite(document):
            area = Rect(0, 0, int(document["width"]), int(document["height"]))
            check_map_size(self.path, area.width, area.height)
        if stated := lower_case_properties(document).get(AREA):
            area |= Rect(*map(int, stated.split(",")))
        return area

    def _unpack(self) -> list[Piece]:
        packed = [(layer, *piece) for layer in self.layers for piece in layer.pieces()]
        check_layer_sizes(self.path, [part for _, part, _ in packed])
        pieces = []
        for layer, part, node in packed:
            gids = layer.unpack(part, node)
            if (filled := Rect.around(without_flips(gids))).area:
                pieces.append(Piece(layer, filled.moved(part.x, part.y), gids[filled.within(NOWHERE)]))
        return pieces


def _layer_named(path: Path, layers: list[Layer], name: str) -> Layer:
    found = [layer for layer in layers if layer.key == name.strip().lower()]
    if not found:
        names = [layer.key for layer in layers]
        raise MineglError(f"{path} has no tile layer {name!r}; {suggest(name, names)}")
    if len(found) > 1:
        raise MineglError(f"{path} has {len(found)} layers named {name!r}; rename one in Tiled")
    return found[0]
