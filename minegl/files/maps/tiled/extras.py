"""Names what a Tiled map holds beyond a world, so that none of it is lost without a word."""

import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.json_text import encode_objects
from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.tiled.document import (
    BLOCK_LAYER,
    OBJECTS_CHECKSUM,
    OWN_PROPERTIES,
    TILESET_PICTURE,
    WALL_LAYER,
    parse_map,
)
from minegl.files.maps.tiled.layers import all_layers
from minegl.files.maps.tiled.objects import ObjectReader, Placed
from minegl.files.maps.tiled.properties import lower_case_properties, property_nodes
from minegl.files.maps.tiled.tilesets import Tilesets, tiles_of
from minegl.files.maps.tiled.tmx import Node
from minegl.world.objects import MapObject

SETTINGS = {
    "class": "",
    "backgroundcolor": "",
    "tintcolor": "",
    "parallaxx": "1",
    "parallaxy": "1",
    "orientation": "orthogonal",
}
"""What a map or a layer can set for a game's use, each with its value when it is not set."""


def unread_extras(document: Node) -> list[str]:
    """The image layers, and the custom properties of the map and its layers, which a world does not hold."""
    extras = [f"image layer {layer.name!r}" for layer in all_layers(document, "imagelayer")]
    for owner in _map_and_layers(document):
        extras += [f"property {name!r}" for name in property_nodes(owner) if name not in OWN_PROPERTIES]
    return extras


def lost_by_replacing(path: Path, data: bytes, objects: list[MapObject]) -> list[str]:
    """What a file has that a new map with these objects would not."""
    try:
        document = parse_map(path, data)
    except MineglError:
        return []  # Tiled could not open this file either, so it is replaced like any other.
    with explaining_damage(path, "Tiled"):
        lost = [*_lost_objects(path, document, objects), *unread_extras(document), *_other_layers(document)]
        return list(dict.fromkeys([*lost, *_settings(document), *_art(document)]))


def objects_checksum(placed: list[Placed]) -> str:
    """A new map records this. While it fits, nobody has worked on the objects, so they may be replaced."""
    return f"{zlib.crc32(encode_objects(one.object for one in placed)):08x}"


def _lost_objects(path: Path, document: Node, objects: list[MapObject]) -> Iterator[str]:
    placed = ObjectReader(path, document, Tilesets(path, document.get("tilesets", []))).read_all()
    if lower_case_properties(document).get(OBJECTS_CHECKSUM) == objects_checksum(placed):
        return
    encode_objects(objects)  # This refuses a list that has anything but objects.
    kept = {(one.id, one.name, one.kind) for one in objects}
    lost = Counter(
        one.layer.name
        for one in placed
        if (one.object.id, one.object.name, one.object.kind) not in kept or "template" in one.node
    )
    for layer, count in lost.items():
        yield f"{count:,} {'object' if count == 1 else 'objects'} in layer {layer!r}"


def _other_layers(document: Node) -> Iterator[str]:
    """The layers that are not named otherwise, but for a lone tile layer or minegl's own two."""
    own_names, is_lone = {WALL_LAYER, BLOCK_LAYER}, len(all_layers(document, "tilelayer")) == 1
    for layer in all_layers(document):
        if layer.type == "tilelayer" and (is_lone or layer.name in own_names):
            own_names.discard(layer.name)
        elif not layer.node.get("objects") and layer.type != "imagelayer":
            yield f"layer {layer.name!r}"


def _settings(document: Node) -> Iterator[str]:
    for owner in _map_and_layers(document):
        for key, unset in SETTINGS.items():
            if str(owner.get(key, unset)).removesuffix(".0") != unset:
                yield f"setting {key!r}"


def _art(document: Node) -> Iterator[str]:
    """Tilesets of the user's own, and what was added to minegl's."""
    for tileset in document.get("tilesets", []):
        image = Path(tileset.get("image", TILESET_PICTURE)).name
        if "source" in tileset or not image.startswith(TILESET_PICTURE):
            yield f"tileset {tileset.get('source') or tileset.get('name', image)!r}"
            continue
        if tileset.get("wangsets") or tileset.get("terrains") or tileset.get("terraintypes"):
            yield "terrain sets"
        yield from (f"property {name!r}" for name in property_nodes(tileset))
        for tile in tiles_of(tileset):
            yield from (f"tile property {name!r}" for name in property_nodes(tile))
            if tile.keys() - {"id", "type", "class", "properties"}:
                yield "tiles' images, animations or collision shapes"


def _map_and_layers(document: Node) -> list[Node]:
    return [document, *(layer.node for layer in all_layers(document))]
