"""Puts a world's edits into the map that it was loaded from. Only those cells and their edges change."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.files.grids import check_layer_sizes
from minegl.files.maps.legend import TILE_BITS
from minegl.files.maps.tiled.document import (
    ADDED_LIQUID_LAYER,
    ADDED_SHAPE_LAYER,
    ADDED_TILESET,
    ADDED_WALL_LAYER,
    AREA,
    BLOCK_LAYER,
    GROUND,
    LIQUID_LAYER,
    is_xml,
    tile_size,
)
from minegl.files.maps.tiled.layers import Gids, Layer, add_tile_layer, all_layers, without_flips
from minegl.files.maps.tiled.own_tileset import OwnTileset
from minegl.files.maps.tiled.properties import set_map_property
from minegl.files.maps.tiled.read import Piece, Role, TiledMap
from minegl.files.maps.tiled.rejoining import Rejoiner
from minegl.files.maps.tiled.shapes import FLIP_SHIFT, FLIPPED, HORIZONTAL
from minegl.files.maps.tiled.write_objects import write_objects
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.shapes import Shape
from minegl.world.cells import Cells
from minegl.world.world import World


def update_map(read: Callable[[], TiledMap], world: World, cells: Cells, liquids: Grid) -> OwnTileset | None:
    """Change the map's document so that `read` gives this world. Returns the tileset, if one was added."""
    tiled = read()
    painter = _Painter(tiled)
    painter.paint_blocks(cells.blocks)
    painter.paint_shapes(cells.shapes, cells.blocks, world.theme.solid.take(cells.blocks))
    painter.rejoin_terrains(world)
    painter.paint_liquids(liquids, cells.shapes_of(world.theme.solid) == Shape.FULL)
    # A map that has no walls gets the default ones when it is read, and these may be right as they are.
    default = World.from_blocks(cells.blocks, theme=world.theme)
    if painter.has_walls() or not np.array_equal(default.walls(), cells.walls):
        painter.paint_walls(cells.walls)
    painter.store()
    write_objects(tiled.objects, world.objects, same_tiles=True)

    # An infinite map is cropped to its tiles, so it would shrink where its edge was dug away.
    if not painter.area_when_read().holds(tiled.area):
        set_map_property(tiled.document, AREA, ",".join(map(str, tiled.area)))
    result = read().world()
    if result.ground != world.ground:
        set_map_property(tiled.document, GROUND, world.ground + tiled.area.y)
    for noun, got, wanted in (
        ("block", result.blocks(), cells.blocks),
        ("shape", result.shapes(), cells.shapes * world.theme.solid.take(cells.blocks)),
        ("liquid", result.cells(result.bounds).liquids, liquids),
        ("wall", result.walls(), cells.walls),
    ):
        if not np.array_equal(got, wanted):
            y, x = np.argwhere(got != wanted)[0] if got.shape == wanted.shape else (0, 0)
            raise BadValue(f"its layers cannot hold the {noun} at x={x}, y={y}; save under another name")
    return painter.added_tileset


class _Painter:
    """Holds each layer that was read as one grid of gids over the world's area."""

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled, area = tiled, tiled.area
        check_layer_sizes(tiled.path, [area] * (len(tiled.layers) or 1))
        self._grids: dict[Layer, Gids] = {
            layer: np.zeros((area.height, area.width), np.uint32) for layer in tiled.layers
        }
        for layer, part, gids in tiled.pieces:
            np.copyto(self._grids[layer][part.within(area)], gids, where=gids > 0)
        self._changed: set[Layer] = set()
        self.added_tileset: OwnTileset | None = None

    def has_walls(self) -> bool:
        return bool(self._tiled.wall_layers) or any(self._holds(one, Role.WALL).any() for one in self._grids)

    def paint_blocks(self, wanted: Grid) -> None:
        """A block in an empty cell goes into the layer "blocks", or else the one that has the most."""
        layers = [layer for layer in reversed(self._grids) if layer not in self._tiled.wall_layers]
        home = max(
            layers, key=lambda one: (one.key == BLOCK_LAYER, self._holds(one, Role.BLOCK).sum()), default=None
        )
        homeless, gids = self._paint(wanted, self._tiled.block_of, Role.BLOCK)
        if homeless.any():
            self._set(home or self._add_layer(BLOCK_LAYER), homeless, gids[homeless])

    def paint_shapes(self, wanted: Grid, blocks: Grid, solid: NDArray[np.bool_]) -> None:
        """A block gets a tile of the user's that has its shape, if there is one, and otherwise a marker."""
        tilesets = self._tiled.tilesets
        if not (tilesets.shapes or wanted.any()):
            return
        homes = [
            layer
            for layer in self._grids
            if layer.key == ADDED_SHAPE_LAYER or self._holds(layer, Role.MARKER).any()
        ]
        outdated = (self._shapes() != wanted) | ~solid
        for layer in homes:
            self._set(layer, outdated & self._holds(layer, Role.MARKER), 0)
        differs = (self._shapes() != wanted) & solid
        for block, shape in np.unique(np.stack([blocks[differs], wanted[differs]], axis=1), axis=0).tolist():
            chosen = differs & (blocks == block) & (wanted == shape)
            if gid := self._shaped_gid(block, shape):
                for layer in reversed(self._grids):
                    replaced = chosen & self._holds(layer, Role.BLOCK)
                    self._set(layer, replaced, gid)
                    chosen &= ~replaced
            if chosen.any():
                self._mark(chosen, shape, homes)

    def rejoin_terrains(self, world: World) -> None:
        if self._tiled.tilesets.autotiles and self._changed:
            rejoiner = Rejoiner(self._tiled, self._grids)
            rejoiner.rejoin(self._tiled.world(), world)
            self._changed |= rejoiner.changed

    def _shapes(self) -> Grid:
        tiled = self._tiled
        return tiled.shapes(
            tiled.top_tiles(Piece(layer, tiled.area, grid) for layer, grid in self._grids.items())
        )

    def _shaped_gid(self, block: int, shape: int) -> int:
        """The commonest tile of a block that has this shape, as it is or else mirrored, or 0."""
        tilesets, gids = self._tiled.tilesets, self._known_gids(block, self._tiled.block_of)
        for flips in (0, HORIZONTAL):
            if fitting := [gid for gid in gids if FLIPPED[tilesets.shapes.get(gid, 0), flips] == shape]:
                return max(fitting, key=self._rank) | flips << FLIP_SHIFT
        return 0

    def _mark(self, chosen: NDArray[np.bool_], shape: int, homes: list[Layer]) -> None:
        """Put markers into the first of these layers that has room, or else into one that joins them."""
        tilesets = self._tiled.tilesets
        if shape not in map(tilesets.shapes.get, tilesets.markers):
            self._add_tileset()
        home = next((layer for layer in homes if not self._grids[layer][chosen].any()), None)
        if home is None:
            homes.append(home := self._add_layer(ADDED_SHAPE_LAYER))
        self._set(home, chosen, next(gid for gid in tilesets.markers if tilesets.shapes[gid] == shape))

    def paint_liquids(self, wanted: Grid, solid: NDArray[np.bool_]) -> None:
        """New liquid goes into a layer that has some, if its cell is free, or else into an added one."""
        homes = [layer for layer in reversed(self._grids) if self._holds(layer, Role.LIQUID).any()]
        if not (homes or wanted.any()):
            return
        # A liquid tile that lies over a full block is not in the world, and stays in the map.
        homeless, gids = self._paint(wanted, self._tiled.liquid_of, Role.LIQUID, skip=solid)
        for layer in homes + [one for one in self._grids if one.key in (LIQUID_LAYER, ADDED_LIQUID_LAYER)]:
            free = homeless & (self._grids[layer] == 0)
            self._set(layer, free, gids[free])
            homeless &= ~free
        if homeless.any():
            self._set(self._add_layer(ADDED_LIQUID_LAYER), homeless, gids[homeless])

    def paint_walls(self, wanted: Grid) -> None:
        of_walls = [
            one
            for one, grid in self._grids.items()
            if 0 < self._holds(one, Role.WALL).sum() == np.count_nonzero(grid)
        ]
        # An added layer is hidden, so that the map looks as it did in Tiled and in the user's game.
        homes = self._tiled.wall_layers or of_walls or [self._add_layer(ADDED_WALL_LAYER, hidden_below=True)]
        homeless, gids = self._paint(wanted, self._tiled.wall_of, Role.WALL)
        self._set(homes[-1], homeless, gids[homeless])

    def store(self) -> None:
        for layer in self._changed:
            layer.store(self._tiled.area, self._grids[layer], xml=is_xml(self._tiled.path))

    def area_when_read(self) -> Rect:
        area = self._tiled.area
        filled = [Rect.around(without_flips(grid)).moved(area.x, area.y) for grid in self._grids.values()]
        return Rect.holding([self._tiled.least_area, *filled])

    def _add_layer(self, name: str, *, hidden_below: bool = False) -> Layer:
        area = self._tiled.area
        layer = add_tile_layer(self._tiled.document, name, on_top=not hidden_below, visible=not hidden_below)
        added = {layer: np.zeros((area.height, area.width), np.uint32)}
        self._grids = added | self._grids if hidden_below else self._grids | added
        self._changed.add(layer)
        return layer

    def _holds(self, layer: Layer, role: Role) -> NDArray[np.bool_]:
        return self._tiled.roles(layer, self._tiled.tile_ids(self._grids[layer]))[role]

    def _paint(
        self, wanted: Grid, meaning: Callable[[int], int], role: Role, skip: NDArray[np.bool_] | None = None
    ) -> tuple[NDArray[np.bool_], Gids]:
        """Change the tiles that are there. Returns the cells that still need a tile, and each cell's gid."""
        tiled, shown = self._tiled, np.zeros(wanted.shape, np.uint32)
        holds = {layer: self._holds(layer, role) for layer in self._grids}
        for layer, grid in self._grids.items():
            np.copyto(shown, tiled.tile_ids(grid), where=holds[layer])
        differs, nothing = tiled.translate(shown, meaning) != wanted, meaning(0)
        if skip is not None:
            differs &= ~skip
        to_clear, to_fill = differs & (wanted == nothing), differs & (wanted != nothing)
        gid_for = np.zeros(256, np.uint32)
        for value in np.unique(wanted[to_fill]).tolist():
            gid_for[value] = self._gid(value, meaning, role is Role.WALL)

        # A new tile replaces the top one. Digging clears every layer, but leaves tiles that stand for air.
        for layer in reversed(self._grids):
            if (cleared := to_clear & holds[layer]).any():
                gids = tiled.tile_ids(self._grids[layer][cleared])
                cleared[cleared] = tiled.translate(gids[:, None], meaning)[:, 0] != nothing
                self._set(layer, cleared, 0)
            replaced = to_fill & holds[layer]
            self._set(layer, replaced, gid_for[wanted[replaced]])
            to_fill &= ~replaced
        return to_fill, gid_for[wanted]

    def _set(self, layer: Layer, where: NDArray[np.bool_], gids: Gids | int) -> None:
        if where.any():
            self._grids[layer][where] = gids
            self._changed.add(layer)

    def _gid(self, value: int, meaning: Callable[[int], int], walls: bool) -> int:
        """The tile for a block, wall or liquid: the user's own if there is one, and the commonest."""
        tilesets, legend = self._tiled.tilesets, self._tiled.legend
        # The map may have wall tiles that the theme lacks, so these are compared by name.
        if walls:
            fitting = [
                gid for gid, name in tilesets.wall_names.items() if legend.theme.wall_ids.get(name) == value
            ]
        else:
            fitting = [gid for gid in self._known_gids(value, meaning) if gid not in tilesets.shapes]
        if fitting or self.added_tileset:
            return max(fitting, key=self._rank, default=0)
        self._add_tileset()
        return self._gid(value, meaning, walls)

    def _known_gids(self, value: int, meaning: Callable[[int], int]) -> list[int]:
        """The tiles that stand for a block or a liquid, of those that the map uses or that have a meaning."""
        tilesets = self._tiled.tilesets
        known = dict.fromkeys([*self._counts, *tilesets.names, *self._tiled.legend_gids()])
        others = {*tilesets.wall_names, *tilesets.markers}
        named = (gid for gid in known if gid in self._counts or self._rank(gid)[1])
        return [gid for gid in named if gid not in others and gid <= TILE_BITS and meaning(gid) == value]

    def _rank(self, gid: int) -> tuple[bool, bool, int]:
        tilesets, legend = self._tiled.tilesets, self._tiled.legend
        is_users = tilesets.tile(gid).tileset.get("name") != ADDED_TILESET
        return is_users, legend.find(gid, *tilesets.names.get(gid, ())) is not None, self._counts[gid]

    @cached_property
    def _counts(self) -> Counter[int]:
        """How often the map has each tile."""
        counts = Counter[int]()
        for piece in self._tiled.pieces:
            gids, times = np.unique(without_flips(piece.gids), return_counts=True)
            counts.update(dict(zip(gids.tolist(), times.tolist(), strict=True)))
        del counts[0]
        return counts

    def _add_tileset(self) -> None:
        """Its gids follow every one in use, since a tileset whose file is missing has no known size."""
        tiled = self._tiled
        used = [tiled.tilesets.last_gid, *self._counts, *tiled.legend_gids()]
        read = {id(layer.node) for layer in self._grids}
        for layer in all_layers(tiled.document):
            used += [int(node.get("gid", 0)) & TILE_BITS for node in layer.node.get("objects", [])]
            if layer.type == "tilelayer" and id(layer.node) not in read:
                check_layer_sizes(tiled.path, [part for part, _ in layer.pieces()])
                used += [int(without_flips(layer.unpack(*piece)).max()) for piece in layer.pieces()]
        self.added_tileset = OwnTileset(
            tiled.legend.theme, ADDED_TILESET, max(used) + 1, tile_size(tiled.document)
        )
        tiled.document.setdefault("tilesets", []).append(self.added_tileset.node)
        tiled.tilesets.add(self.added_tileset.node)
        tiled.sort_tiles()
