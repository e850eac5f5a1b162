"""Names what a Tiled map holds beyond a world, so that none of it is lost without a word."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.json_text import decode_objects, encode_objects
from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.tiled.document import (
    BLOCK_LAYER,
    LIQUID_LAYER,
    OBJECTS_CHECKSUM,
    OWN_PROPERTIES,
    SHAPE_LAYER,
    TILESET_PICTURE,
    WALL_LAYER,
    parse_map,
)
from minegl.files.maps.tiled.layers import all_layers
from minegl.files.maps.tiled.objects import ObjectReader, Placed, number_objects
from minegl.files.maps.tiled.properties import lower_case_properties, property_nodes
from minegl.files.maps.tiled.tilesets import Tilesets, tiles_of
from minegl.files.maps.tiled.tmx import Node
from minegl.world.objects import MapObject

SETTINGS = {
    "class": "",
    "backgroundcolor": "",
    "tintcolor": "",
    "color": "",
    "draworder": "topdown",
    "offsetx": "0",
    "offsety": "0",
    "parallaxx": "1",
    "parallaxy": "1",
    "orientation": "orthogonal",
}
"""What a map or a layer can set for a game's use, each with its value when it is not set."""

OWN_LAYERS = WALL_LAYER, BLOCK_LAYER, LIQUID_LAYER, SHAPE_LAYER

AS_READ = "as_read"
"""The key in an object's details for its checksum when it was loaded. It goes along into a save."""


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
    return _checksum([one.object for one in placed])


def remember_as_read(objects: list[MapObject]) -> None:
    """Later, this tells an object that was changed in the world from one that was changed in Tiled."""
    for one in objects:
        one.details[AS_READ] = _checksum([one])


def _checksum(objects: list[MapObject]) -> str:
    return f"{zlib.crc32(encode_objects(objects)):08x}"


def _lost_objects(path: Path, document: Node, objects: list[MapObject]) -> Iterator[str]:
    placed = ObjectReader(path, document, Tilesets(path, document.get("tilesets", []))).read_all()
    if not placed or lower_case_properties(document).get(OBJECTS_CHECKSUM) == objects_checksum(placed):
        return
    objects = decode_objects(encode_objects(objects))  # These copies get the ids that a new map would give.
    number_objects(objects, max((one.id or 0 for one in objects), default=0) + 1)
    kept, lost = {one.id: one for one in objects}, Counter[str]()
    for one in placed:
        old, new = one.object, kept.get(one.object.id)
        if "template" in one.node:
            new = None  # A new map has no templates.
        if new and new.details.get(AS_READ) == _checksum([old]):
            continue
        if new is None or (old.name, old.kind) != (new.name, new.kind):
            lost[one.layer.name] += 1
        else:
            yield from _differences(old, new)
    for layer, count in lost.items():
        yield f"{count:,} {'object' if count == 1 else 'objects'} in layer {layer!r}"


def _differences(old: MapObject, new: MapObject) -> Iterator[str]:
    owner = f"object {old.name or old.id!r}"
    for name in old.properties:
        # In Python, True equals 1. An enum or a colour differs from plain text only by its type in Tiled.
        is_same = name in new.properties and _typed(new, name) == _typed(old, name)
        if not is_same:
            yield f"property {name!r} of {owner}"
    names = [field.name for field in fields(old) if field.compare and field.name != "properties"]
    changed = [name for name in names if getattr(old, name) != getattr(new, name)]
    changed += [
        key for key in ("font", "tile") if key in old.details and old.details[key] != new.details.get(key)
    ]
    if changed:
        yield f"changes to {owner} ({', '.join(changed)})"


def _typed(one: MapObject, name: str) -> tuple[object, bool, object]:
    value = one.properties[name]
    return value, isinstance(value, bool), one.details.get("types", {}).get(name)


def _other_layers(document: Node) -> Iterator[str]:
    """The layers that are not named otherwise, but for a lone tile layer or minegl's own."""
    own_names = set(OWN_LAYERS)
    is_lone = len(all_layers(document, "tilelayer")) == 1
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
    for layer in all_layers(document):
        # People hide or dim one of minegl's own layers only in order to see another.
        if layer.type != "tilelayer" or layer.name not in OWN_LAYERS:
            if not layer.visible:
                yield "setting 'visible'"
            if float(layer.node.get("opacity", 1)) != 1:
                yield "setting 'opacity'"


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
