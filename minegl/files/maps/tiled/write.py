"""A world as a new Tiled map, with a layer of walls and its own tileset, so that it reads back whole."""

from pathlib import Path
from urllib.parse import quote

from minegl.files.maps.tiled.document import (
    BLOCK_LAYER,
    GROUND,
    LIQUID_LAYER,
    OBJECTS_CHECKSUM,
    SEED,
    SHAPE_LAYER,
    WALL_LAYER,
    is_xml,
)
from minegl.files.maps.tiled.extras import objects_checksum
from minegl.files.maps.tiled.layers import add_tile_layer
from minegl.files.maps.tiled.objects import ObjectReader
from minegl.files.maps.tiled.own_tileset import OwnTileset
from minegl.files.maps.tiled.properties import set_map_property
from minegl.files.maps.tiled.tilesets import Tilesets
from minegl.files.maps.tiled.tmx import Node
from minegl.files.maps.tiled.write_objects import write_objects
from minegl.theme.blocks import Grid
from minegl.world.cells import Cells
from minegl.world.world import World

TILE = 32  # pixels a side


def new_map(path: Path, world: World, cells: Cells, liquids: Grid) -> tuple[Node, OwnTileset]:
    tileset, xml = OwnTileset(world.theme, "minegl", 1, (TILE, TILE)), is_xml(path)
    document: Node = {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": world.width,
        "height": world.height,
        "tilewidth": TILE,
        "tileheight": TILE,
        "infinite": False,
        "tilesets": [tileset.node],
    }
    # A seed may have control characters, which XML cannot hold, so they are escaped as in a URL.
    seed = "".join(
        letter if letter.isprintable() and letter != "%" else quote(letter, errors="surrogatepass")
        for letter in str(world.seed)
    )
    set_map_property(document, GROUND, world.ground)
    set_map_property(document, SEED, seed)
    add_tile_layer(document, WALL_LAYER).store(world.bounds, tileset.wall_gids[cells.walls], xml=xml)
    add_tile_layer(document, BLOCK_LAYER).store(world.bounds, tileset.block_gids[cells.blocks], xml=xml)
    if liquids.any():
        add_tile_layer(document, LIQUID_LAYER).store(world.bounds, tileset.liquid_gids[liquids], xml=xml)
    if cells.shapes.any():
        add_tile_layer(document, SHAPE_LAYER).store(world.bounds, tileset.shape_gids[cells.shapes], xml=xml)
    reader = ObjectReader(path, document, Tilesets(path, [tileset.node]))
    write_objects(reader, world.objects, same_tiles=False)
    if world.objects:
        set_map_property(document, OBJECTS_CHECKSUM, objects_checksum(reader.read_all()))
    return document, tileset
