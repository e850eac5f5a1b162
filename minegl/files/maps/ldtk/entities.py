"""LDtk's entities as objects."""

from dataclasses import dataclass
from typing import Any

from minegl.files.maps.ldtk.levels import Node
from minegl.world.objects import MapObject

TILED_TYPES = {"Color": "color", "FilePath": "file", "EntityRef": "object"}
"""The types of field that Tiled has too, and that a value does not show by itself."""


@dataclass(frozen=True)
class EntityLayer:
    node: Node
    corner: tuple[float, float]
    """Where its top left corner is in the world, in blocks."""
    block_size: int
    """In pixels."""

    def place(self, x: float, y: float) -> tuple[float, float]:
        """From the layer's pixels to the world's blocks."""
        return self.corner[0] + x / self.block_size, self.corner[1] + y / self.block_size


def read_entities(layers: list[EntityLayer]) -> list[MapObject]:
    entities = [(layer, node) for layer in layers for node in layer.node["entityInstances"]]
    ids = {node["iid"]: number for number, (_, node) in enumerate(entities, 1) if "iid" in node}
    return [_object(layer, node, number, ids) for number, (layer, node) in enumerate(entities, 1)]


def _object(layer: EntityLayer, node: Node, number: int, ids: dict[str, int]) -> MapObject:
    fields = {field["__identifier"]: field for field in node["fieldInstances"]}
    properties = {
        name: _value(field["__type"], field["__value"], layer, ids) for name, field in fields.items()
    }
    names = (value for name, value in properties.items() if name.lower() == "name" and isinstance(value, str))
    (x, y), (pivot_x, pivot_y), width, height = node["px"], node["__pivot"], node["width"], node["height"]
    one = MapObject(
        next(names, "") or node["__identifier"],
        node["__identifier"],
        *layer.place(x - pivot_x * width, y - pivot_y * height),
        width / layer.block_size,
        height / layer.block_size,
        properties,
        layer=layer.node["__identifier"],
        id=number,
        details={"iid": node.get("iid"), "tags": node.get("__tags", [])},
    )
    one.details["types"] = {
        name: {"type": TILED_TYPES[field["__type"]]}
        for name, field in fields.items()
        if field["__type"] in TILED_TYPES
    }
    one.check()
    return one


def _value(field_type: str, value: Any, layer: EntityLayer, ids: dict[str, int]) -> Any:
    if value is None:
        return None
    if field_type.startswith("Array<"):
        return [_value(field_type.removeprefix("Array<")[:-1], item, layer, ids) for item in value]
    if field_type == "Point":
        size = layer.node["__gridSize"]
        return list(layer.place(value["cx"] * size, value["cy"] * size))
    if field_type == "EntityRef":  # An entity in a level that was not read has no id.
        return ids.get(value["entityIid"], value["entityIid"])
    return float(value) if field_type == "Float" else value
