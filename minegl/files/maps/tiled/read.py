"""A world from a Tiled map."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError, suggest
from minegl.files.grids import check_layer_sizes, check_map_size
from minegl.files.maps.damage import printable
from minegl.files.maps.legend import Legend, encode
from minegl.files.maps.tiled.document import (
    ADDED_TILESET,
    ADDED_WALL_LAYER,
    AREA,
    BLOCK_LAYER,
    GROUND,
    SEED,
    WALL_LAYER,
)
from minegl.files.maps.tiled.layers import Gids, Layer, all_layers, is_infinite, without_flips
from minegl.files.maps.tiled.objects import ObjectReader
from minegl.files.maps.tiled.properties import lower_case_properties
from minegl.files.maps.tiled.tilesets import Tilesets
from minegl.files.maps.tiled.tmx import Node
from minegl.files.notices import listed, notice
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.world import World

NOTHING_VISIBLE = "has no visible tile layer with blocks; show one in Tiled, or pick one with --map-layer"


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
        layers = all_layers(document, "tilelayer")
        if not layers:
            raise MineglError(f"{path} has no tile layer; add one in Tiled")
        own = self._own_layers(layers)
        self.wall_layers = [layer for layer in own if layer.key in (WALL_LAYER, ADDED_WALL_LAYER)]
        """Any tile in these is a wall. In other layers, only wall tiles are."""
        if map_layer is None:
            chosen = [layer for layer in layers if layer.visible or layer in own]
        else:
            chosen = [_layer_named(path, layers, map_layer)]
        if not chosen:
            raise MineglError(f"{path} {NOTHING_VISIBLE}")
        self.hidden = [layer for layer in layers if layer not in chosen and map_layer is None]
        self.layers = list(dict.fromkeys(self.wall_layers + chosen))
        """The layers that are read. A later one covers an earlier one."""
        self.least_area = self._least_area()
        self.pieces = self._unpack()
        self.area = Rect.holding([self.least_area, *(piece.area for piece in self.pieces)])
        """The cells of the map that are the world."""
        check_map_size(path, self.area.width, self.area.height)
        self.objects = ObjectReader(path, document, self.tilesets, (self.area.x, self.area.y))
        self._unnamed: set[int] = set()

    def world(self) -> World:
        block_gids, wall_gids = np.zeros((2, self.area.height, self.area.width), np.uint32)
        for layer, part, flipped in self.pieces:
            gids = without_flips(flipped)
            is_wall = self.is_wall(layer, gids)
            np.copyto(wall_gids[part.within(self.area)], gids, where=is_wall)
            np.copyto(block_gids[part.within(self.area)], gids, where=(gids > 0) & ~is_wall)
        if self.hidden and not block_gids.any():
            raise MineglError(f"{self.path} {NOTHING_VISIBLE}")
        has_walls = self.wall_layers or wall_gids.any()
        stated = lower_case_properties(self.document)
        ground = int(stated[GROUND]) - self.area.y if GROUND in stated else -1
        world = World.from_blocks(
            self.translate(block_gids, self.block_of),
            walls=self.translate(wall_gids, self.wall_of) if has_walls else None,
            ground=ground if 0 <= ground < self.area.height else None,
            theme=self.legend.theme,
            seed=unquote(str(stated.get(SEED, 0)), errors="surrogatepass"),
        )
        world.objects = [placed.object for placed in self.objects.read_all()]
        return world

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

    def is_wall(self, layer: Layer, gids: Gids) -> NDArray[np.bool_]:
        """For gids without flips."""
        return gids > 0 if layer in self.wall_layers else np.isin(gids, list(self.tilesets.wall_names))

    def block_of(self, gid: int) -> int:
        block = self.legend.block_of_tile(gid, *self.tilesets.names.get(gid, ()))
        if block is None:
            self._unnamed.add(gid)
            return self.legend.filler
        return block

    def wall_of(self, gid: int) -> int:
        if gid in self.tilesets.wall_names:
            return self.legend.theme.wall_id(self.tilesets.wall_names[gid])
        return int(self.legend.theme.wall_behind[self.block_of(gid)]) if gid else NO_WALL

    def translate(self, gids: Gids, meaning: Callable[[int], int]) -> Grid:
        codes, distinct = encode(gids, self.path)
        return np.array([meaning(gid) for gid in distinct], np.uint8)[codes]

    def _own_layers(self, layers: list[Layer]) -> list[Layer]:
        """The layers that minegl wrote. People hide one to see another, so these always count."""
        tilesets = self.tilesets
        added = [layer for layer in layers if layer.key == ADDED_WALL_LAYER]
        # In a user's own map, a layer called "walls" holds blocks.
        if all(tilesets.tile(gid).tileset.get("name") == ADDED_TILESET for gid in tilesets.wall_names):
            return added
        if sorted(str(layer.node.get("id")) for layer in layers) == ["1", "2"]:
            return layers  # They are still the two that were written, though perhaps renamed.
        shown = {layer.key for layer in layers if layer.visible}
        return added + [
            layer
            for layer in layers
            if layer.key in (WALL_LAYER, BLOCK_LAYER) and (layer.visible or layer.key not in shown)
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
