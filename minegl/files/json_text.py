"""A world's objects as JSON."""

import json
from collections.abc import Iterable
from dataclasses import fields

from minegl.errors import BadValue
from minegl.world.json_values import to_json
from minegl.world.objects import MapObject

OBJECT_KEYS = tuple(field.name for field in fields(MapObject))


def encode_objects(objects: Iterable[MapObject]) -> bytes:
    parts = []
    for one in objects:
        if not isinstance(one, MapObject):
            raise BadValue(f"world.objects holds a {type(one).__name__}; put only MapObjects in it")
        one.check()
        keys = {key: getattr(one, key) for key in OBJECT_KEYS}
        parts.append(to_json(keys, f"the properties of object {one.name!r:.40}"))
    return b"[" + b",\n".join(parts) + b"]"


def decode_objects(text: bytes) -> list[MapObject]:
    """Raises ValueError or TypeError if the text is not as `encode_objects` writes it."""
    listed = json.loads(text)
    if not isinstance(listed, list) or any(set(keys) != set(OBJECT_KEYS) for keys in listed):
        raise ValueError("this is no list of objects")
    objects = [MapObject(**keys) for keys in listed]
    for one in objects:
        one.check()
        one.points = [(x, y) for x, y in one.points]
    return objects
