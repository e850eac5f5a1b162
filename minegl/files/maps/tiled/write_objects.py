"""Puts a world's objects into a map. Of an object that the map already has, only what differs is changed."""

from copy import copy
from typing import Any

from minegl.errors import BadValue
from minegl.files.json_text import decode_objects, encode_objects
from minegl.files.maps.legend import TILE_BITS, fold_case
from minegl.files.maps.tiled.document import SPARE_POINTS, SPARE_TEXT, is_xml
from minegl.files.maps.tiled.layers import Layer, add_layers, all_layers
from minegl.files.maps.tiled.objects import ObjectReader, Placed, anchor_offset, number_objects
from minegl.files.maps.tiled.properties import escape, make_property, set_properties
from minegl.files.maps.tiled.tilesets import Tile
from minegl.files.maps.tiled.tmx import PLAIN_SHAPES, POINT_SHAPES, Node
from minegl.files.notices import listed, notice
from minegl.world.objects import MapObject


def write_objects(reader: ObjectReader, objects: list[MapObject], *, same_tiles: bool) -> None:
    """Change the reader's map so that it has these objects and no others.

    `same_tiles` says that the objects' gids are this map's.
    """
    objects = decode_objects(encode_objects(objects))  # These are checked copies, with plain values.
    document, placed = reader.document, reader.read_all()
    by_id = {one.object.id: one for one in placed}
    # Copies of an object have its id, so each is matched to the original before it gets its own.
    originals = [by_id.get(one.id) for one in objects]
    first_free = max([reader.next_id(placed), *((one.id or 0) + 1 for one in objects)])
    document["nextobjectid"] = number_objects(objects, first_free)

    layers: dict[str, Layer] = {}
    for layer in all_layers(document, "objectgroup"):
        layer.node["objects"] = []
        layers.setdefault(layer.name, layer)
    new_names = list(dict.fromkeys(one.layer for one in objects if one.layer not in layers))
    added = add_layers(document, list(map(escape, new_names)), {"type": "objectgroup", "objects": []})
    layers.update(zip(new_names, added, strict=True))
    without_tile = []
    for one, original in zip(objects, originals, strict=True):
        layer = original.layer if original and original.layer.name == one.layer else layers[one.layer]
        tile = _find_tile(reader, one, original, same_tiles) if one.shape == "tile" else None
        if one.shape == "tile" and not tile:
            one.shape = "rectangle"
            without_tile.append(repr(one.name or one.kind or one.id))
        layer.node["objects"].append(_node(reader, one, layer, tile, original))
    if without_tile:
        notice(
            f"{reader.path} lacks the tiles of some objects, so these are rectangles: {listed(without_tile)}"
        )


def _find_tile(
    reader: ObjectReader, one: MapObject, original: Placed | None, same_tiles: bool
) -> Tile | None:
    wanted = one.details.get("tile", {})
    if original and original.tile and wanted in ({}, original.object.details["tile"]):
        return original.tile
    name, names = wanted.get("name") or fold_case(one.kind), reader.tilesets.names
    gid = wanted.get("gid") if same_tiles else None
    gid = gid or next((gid for gid in names if name in names[gid]), None)
    return reader.tilesets.tile(gid & TILE_BITS | wanted.get("flips", 0)) if gid else None


def _node(
    reader: ObjectReader, one: MapObject, layer: Layer, tile: Tile | None, original: Placed | None
) -> Node:
    node = copy(original.node) if original else {}
    old = _keys(reader, original.object, original.layer, original.tile) if original else {}
    new = _keys(reader, one, layer, tile)
    changed = {key for key in old | new if old.get(key) != new.get(key)}
    if changed & {"width", "height"}:  # Tiled overrides a template's size only if both sides are given.
        changed |= {"width", "height"}
    node["id"] = one.id
    for key in filter(changed.__contains__, old | new):
        if key not in new:
            node.pop(key, None)
        elif key == "type" and "class" in node:  # Tiled 1.9 calls it so.
            node["class"] = new[key]
        else:
            node[key] = new[key]

    before, xml = original.object if original else MapObject(), is_xml(reader.path)
    had, has = _properties(before), _properties(one)
    properties: dict[str, Node | None] = dict.fromkeys(had.keys() - has.keys())
    types = before.details.get("types", {}) | one.details.get("types", {})
    for name, value in has.items():
        # 1, 1.0 and True are equal in Python, but are of different types in Tiled.
        if name not in had or repr(value) != repr(had[name]):
            properties[name] = make_property(name, value, types.get(name, {}), xml=xml)
    set_properties(node, properties)
    if original and (changed or properties):
        _refuse_what_is_inherited(before, one, reader.read(node, layer).object)
    return node


def _properties(one: MapObject) -> dict[str, Any]:
    """Its own, and those for a text or points that its shape does not have in Tiled."""
    properties = dict(one.properties)
    if one.text and one.shape != "text":
        properties[SPARE_TEXT] = one.text
    if one.points and one.shape not in POINT_SHAPES:
        properties[SPARE_POINTS] = [list(point) for point in one.points]
    return properties


def _keys(reader: ObjectReader, one: MapObject, layer: Layer, tile: Tile | None) -> Node:
    """An object as Tiled has it, but for its id and its properties."""
    across, down = reader.tile_size
    width, height = one.width * across, one.height * down
    dx, dy = anchor_offset(tile, width, height, one.angle) if tile else (0, 0)
    keys: dict[str, Any] = {
        "name": escape(one.name),
        "type": escape(one.kind),
        "x": _number((one.x + reader.origin[0]) * across - layer.offset[0] + dx),
        "y": _number((one.y + reader.origin[1]) * down - layer.offset[1] + dy),
        "width": _number(width),
        "height": _number(height),
        "rotation": _number(one.angle),
        "visible": bool(one.visible),
    }
    if tile:
        keys["gid"] = tile.gid
    elif one.shape in PLAIN_SHAPES:
        keys[one.shape] = True
    elif one.shape in POINT_SHAPES:
        keys[one.shape] = [{"x": _number(x * across), "y": _number(y * down)} for x, y in one.points]
    elif one.shape == "text":
        given = one.details.get("font", {}) | {"text": one.text}
        text: Node = {key: escape(part) if isinstance(part, str) else part for key, part in given.items()}
        if "size" in text:
            text["pixelsize"] = max(round(text.pop("size") * down), 1)
        keys["text"] = text
    return keys


def _number(value: float) -> float:
    """A whole number is written without a fraction, as Tiled writes it."""
    return int(value) if value == int(value) and abs(value) < 2**31 else value


def _refuse_what_is_inherited(before: MapObject, wanted: MapObject, result: MapObject) -> None:
    """An object can override what its template, tile or class gives it, but cannot do without it."""
    stuck = [
        f"property {name!r}"
        for name in before.properties
        if name in result.properties.keys() - wanted.properties
    ]
    for field in ("name", "kind", "shape"):
        if getattr(wanted, field) != getattr(before, field) == getattr(result, field):
            stuck.append(field)
    if stuck:
        raise BadValue(
            f"object {before.name or before.id!r} gets its {stuck[0]} from a template, tile or class, "
            "so it must have one; give it another value, or save under another name"
        )
