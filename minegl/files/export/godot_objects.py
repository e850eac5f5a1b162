"""A Godot scene with a node for each of a world's objects."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import radians

from minegl.files.export.godot_text import escaped, node, scene, string, variant, vector, vectors
from minegl.files.json_text import decode_objects, encode_objects
from minegl.rect import Rect
from minegl.world.objects import MapObject, outline
from minegl.world.world import World

SCRIPT = '[ext_resource path="res://godot/object.gd" type="Script" id=1]\n'
NOT_IN_NAMES = re.compile(r'[.:@/"%\0-\x1f\ud800-\udfff]')


def objects_scene(world: World, region: Rect) -> str:
    # The way through JSON checks the objects, and leaves only plain values in them.
    objects = decode_objects(encode_objects(world.objects))
    sections = [SCRIPT, node("Objects", "Node2D", None)]
    for thing, name in zip(objects, _node_names(objects), strict=True):
        sections += _nodes(thing, escaped(name), region)
    return scene(sections)


def _nodes(thing: MapObject, name: str, region: Rect) -> Iterator[str]:
    """An object that covers some area can tell when a body enters it."""
    corners = outline(replace(thing, x=0, y=0, angle=0))
    has_area = thing.shape not in ("point", "polyline") and len(set(corners)) > 2
    has_area = has_area and bool(thing.points or (thing.width and thing.height))
    yield node(
        name,
        "Area2D" if has_area else "Node2D",
        ".",
        groups=[thing.kind] if thing.kind else [],
        position=vector(thing.x - region.x, thing.y - region.y),
        rotation=variant(radians(thing.angle)),
        visible=variant(bool(thing.visible)),
        script="ExtResource( 1 )",
        object_name=string(thing.name),
        kind=string(thing.kind),
        id=variant(-1 if thing.id is None else thing.id),
        layer=string(thing.layer),
        shape=string(thing.shape),
        size=vector(thing.width, thing.height),
        points=vectors(thing.points),
        text=string(thing.text),
        properties=variant(thing.properties),
    )
    if has_area:
        yield node("Outline", "CollisionPolygon2D", name, polygon=vectors(corners))


def _node_names(objects: Sequence[MapObject]) -> Iterator[str]:
    """Names that Godot allows, and that differ. The first object of a name keeps it; others get a number."""
    wanted = [NOT_IN_NAMES.sub("_", thing.name or thing.kind or "Object") for thing in objects]
    taken, counts = set(wanted), Counter[str]()
    for stem in wanted:
        counts[stem] += 1
        name = stem
        if counts[stem] > 1:
            while (name := f"{stem}{counts[stem]}") in taken:
                counts[stem] += 1
            taken.add(name)
        yield name
