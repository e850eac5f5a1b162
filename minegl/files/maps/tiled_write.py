"""A world as a Tiled map, with a layer of walls and a small tileset, so that it can be read back whole."""

import base64
import json
import zlib
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from minegl.files.atomic import replacing
from minegl.files.grids import wall_colours
from minegl.files.maps.tiled_document import (
    BLOCK_LAYER,
    GROUND,
    SEED,
    TILESET_PICTURE,
    WALL_CLASS,
    WALL_LAYER,
    Node,
)
from minegl.files.png import write_png
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.world import World

TILE = 16  # pixels a side
COLUMNS = 16  # tiles, at most


def write_tiled(path: Path, world: World, blocks: Grid, walls: Grid) -> None:
    picture = _tileset_picture(world.theme)
    # The picture is named after its pixels, so it never replaces another, and maps of one theme share it.
    tiles = path.with_name(f"{TILESET_PICTURE}{zlib.crc32(picture.data):08x}.png")
    document = _document(world, blocks, walls, tiles.name, picture)
    with replacing(path) as file:
        file.write(
            _as_xml(document) if path.suffix.lower() == ".tmx" else json.dumps(document, indent=1).encode()
        )
        file.flush()  # A full disk shows here, before there is a tileset to leave behind.
        if not tiles.exists():
            with replacing(tiles) as image:
                write_png(image, picture.shape[1], picture.shape[0], [picture])


def _tileset_picture(theme: Theme) -> Grid:
    """A tile for each block in its map colour, and then a darker one for each wall."""
    colours = np.vstack([theme.map_colours[sorted(theme.blocks), :3], wall_colours(theme) // 2])
    columns = min(len(colours), COLUMNS)
    grid = np.pad(colours, ((0, -len(colours) % columns), (0, 0))).reshape(-1, columns, 3)
    return grid.repeat(TILE, axis=0).repeat(TILE, axis=1)


def _document(world: World, blocks: Grid, walls: Grid, image: str, picture: Grid) -> Node:
    block_ids, wall_ids = sorted(world.theme.blocks), range(len(world.theme.walls))
    classes = [world.theme.blocks[block].name for block in block_ids]
    classes += [WALL_CLASS + wall.name for wall in world.theme.walls]
    tile_size = {"tilewidth": TILE, "tileheight": TILE}
    # A seed may have control characters, which XML cannot hold, so they are escaped as in a URL.
    seed = "".join(
        letter if letter.isprintable() and letter != "%" else quote(letter, errors="surrogatepass")
        for letter in str(world.seed)
    )
    tileset = {
        "firstgid": 1,
        "name": "minegl",
        **tile_size,
        "tilecount": picture[::TILE, ::TILE, 0].size,
        "columns": picture.shape[1] // TILE,
        "image": image,
        "imagewidth": picture.shape[1],
        "imageheight": picture.shape[0],
        "tiles": [{"id": number, "type": name} for number, name in enumerate(classes)],
    }
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": world.width,
        "height": world.height,
        **tile_size,
        "nextlayerid": 3,
        "nextobjectid": 1,
        "properties": [
            {"name": GROUND, "type": "int", "value": world.ground},
            {"name": SEED, "type": "string", "value": seed},
        ],
        "tilesets": [tileset],
        "layers": [
            _layer(1, WALL_LAYER, walls, list(wall_ids), 1 + len(block_ids)),
            _layer(2, BLOCK_LAYER, blocks, block_ids, 1),
        ],
    }


def _layer(number: int, name: str, cells: Grid, ids: list[int], first_gid: int) -> Node:
    gids = np.zeros(256, "<u4")
    gids[ids] = first_gid + np.arange(len(ids))
    return {
        "type": "tilelayer",
        "id": number,
        "name": name,
        "x": 0,
        "y": 0,
        "width": cells.shape[1],
        "height": cells.shape[0],
        "opacity": 1,
        "visible": True,
        "encoding": "base64",
        "compression": "zlib",
        "data": base64.b64encode(zlib.compress(gids[cells].data, 3)).decode(),
    }


def _as_xml(document: Node) -> bytes:
    def attributes(node: Node, keys: str) -> dict[str, str]:
        return {key: str(node[key]) for key in keys.split()}

    keys = "version orientation renderorder width height tilewidth tileheight nextlayerid nextobjectid"
    root = Element("map", attributes(document, keys))
    listed = SubElement(root, "properties")
    for one in document["properties"]:
        SubElement(listed, "property", attributes(one, "name type value"))
    [node] = document["tilesets"]
    tileset = SubElement(
        root, "tileset", attributes(node, "firstgid name tilewidth tileheight tilecount columns")
    )
    SubElement(
        tileset, "image", source=node["image"], width=str(node["imagewidth"]), height=str(node["imageheight"])
    )
    for tile in node["tiles"]:
        SubElement(tileset, "tile", attributes(tile, "id type"))
    for node in document["layers"]:
        layer = SubElement(root, "layer", attributes(node, "id name width height"))
        SubElement(layer, "data", attributes(node, "encoding compression")).text = node["data"]
    indent(root, " ")
    xml: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return xml
