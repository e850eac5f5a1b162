"""Tiled's custom properties, to and from Python's values."""

import json
import re
from contextlib import suppress
from math import isfinite
from typing import Any

from minegl.files.maps.tiled.document import is_true
from minegl.files.maps.tiled.tmx import Node

AS_JSON = "minegl-json:"
"""A value that Tiled would not keep is written as a text: this, and then the value in JSON."""
NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
PLAIN_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
SPECIAL_TYPES = {"color": str, "file": str, "object": int, "class": dict, "list": list}
"""The types that a value does not show by itself, each with the values that it can hold."""
INT_RANGE = range(-(2**31), 2**31)


def escape(value: object) -> str:
    """A text as it is if XML can hold it. JSON maps get the same, since Tiled may turn them into XML."""
    if isinstance(value, str) and not NOT_FOR_XML.search(value) and not value.startswith(AS_JSON):
        return value
    return AS_JSON + json.dumps(value)


def unescape(text: Any) -> Any:
    if isinstance(text, str) and text.startswith(AS_JSON):
        with suppress(ValueError):
            return json.loads(text.removeprefix(AS_JSON))
    return text


def text_of(node: Node, key: str) -> str:
    """A name, a class or the like, which is "" if the node has none."""
    return str(unescape(node.get(key) or ""))


def property_nodes(owner: Node) -> dict[str, Node]:
    """The custom properties of a map, layer, tile or object, by name."""
    given = owner.get("properties") or []
    if isinstance(given, dict):  # Tiled wrote them so before version 1.2.
        types = owner.get("propertytypes", {})
        return {name: {"type": types.get(name), "value": value} for name, value in given.items()}
    return {str(unescape(one["name"])): one for one in given}


def lower_case_properties(owner: Node) -> dict[str, Any]:
    return {name.lower(): node.get("value") for name, node in property_nodes(owner).items()}


def read_value(node: Node) -> Any:
    """A property's value. In XML every value is text, and its type says what that stands for."""
    value, kind = node.get("value"), node.get("type")
    if kind == "class" and not isinstance(value, dict):
        return {name: read_value(member) for name, member in property_nodes(node).items()}
    if kind == "list":
        return [read_value(item) for item in _items(node)]
    if kind == "bool":
        return is_true(value)
    if kind in ("int", "object"):
        return int(value or 0)
    if kind == "float":
        number = float(value or 0)
        return number if isfinite(number) else str(number)
    return unescape(value)


def read_type(node: Node) -> Node:
    """What the value alone does not show: that a text is a colour, or which class or enum it is of."""
    declared = {"type": node["type"]} if node.get("type") in SPECIAL_TYPES else {}
    if node.get("propertytype"):
        declared["propertytype"] = text_of(node, "propertytype")
    if node.get("type") == "list":
        members = read_types({str(number): item for number, item in enumerate(_items(node))})
    else:
        members = read_types(property_nodes(node))
    return declared | {"members": members} if members else declared


def read_types(nodes: dict[str, Node]) -> dict[str, Node]:
    return {name: declared for name, node in nodes.items() if (declared := read_type(node))}


def make_property(name: str, value: Any, declared: Node, *, xml: bool) -> Node:
    """The node for a value. It has the type that `read_type` gave, if the value still fits that."""
    return {"name": escape(name)} | _typed(value, declared, xml)


def set_properties(owner: Node, changed: dict[str, Node | None]) -> None:
    """Replace or add properties by name, or remove them with None. The others stay as they are."""
    if not changed:
        return
    kept = {name: node for name, node in (property_nodes(owner) | changed).items() if node is not None}
    if isinstance(owner.get("properties"), dict):
        owner["properties"] = {name: node["value"] for name, node in kept.items()}
        owner["propertytypes"] = {name: node["type"] for name, node in kept.items() if node["type"]}
    else:
        owner["properties"] = list(kept.values())


def set_map_property(document: Node, name: str, value: int | str) -> None:
    set_properties(document, {name: {"name": name, "type": PLAIN_TYPES[type(value)], "value": value}})


def _items(node: Node) -> list[Node]:
    items: list[Node] = node["value"] if isinstance(node.get("value"), list) else node.get("items", [])
    return items


def _typed(value: Any, declared: Node, xml: bool) -> Node:
    kind = declared.get("type", "")
    if SPECIAL_TYPES.get(kind) is not type(value):
        kind = PLAIN_TYPES.get(type(value))
    is_special = "type" in declared and kind == declared["type"]
    keeps_type = "propertytype" in declared and (is_special or kind in ("int", "string"))
    node = {"type": kind} | ({"propertytype": escape(declared["propertytype"])} if keeps_type else {})
    members = declared.get("members", {})
    if kind == "class" and xml:
        nodes = [make_property(name, one, members.get(name, {}), xml=xml) for name, one in value.items()]
        return node | {"properties": nodes}
    if kind == "list":
        nodes = [_typed(one, members.get(str(number), {}), xml) for number, one in enumerate(value)]
        return node | {"items" if xml else "value": nodes}
    if kind == "bool" and xml:
        return node | {"value": json.dumps(value)}
    is_too_large = type(value) is int and value not in INT_RANGE
    if kind is None or is_too_large or (isinstance(value, str) and escape(value) != value):
        return {"type": "string", "value": escape(value)}
    return node | {"value": value}
