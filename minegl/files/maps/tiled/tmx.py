"""Tiled's XML, to and from dictionaries in the shape of its JSON. What minegl does not know is kept."""

from io import StringIO
from typing import Any, TypeAlias
from xml.etree.ElementTree import Comment, Element, SubElement, TreeBuilder, indent, tostring
from xml.parsers import expat

Node: TypeAlias = dict[str, Any]

LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
"""For each "type" of layer in JSON, its tag in XML."""
LAYER_TYPES = {tag: layer_type for layer_type, tag in LAYER_TAGS.items()}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks", "item": "items"}
"""For each other tag that may repeat, the key of its list in JSON."""
PLAIN_SHAPES, POINT_SHAPES = ("point", "ellipse", "capsule"), ("polygon", "polyline")

DEFAULTS = {"name": "", "type": "", "rotation": 0, "opacity": 1, "visible": True}
"""What JSON spells out for a new layer or object, and XML leaves unsaid."""

DATA_KEYS, IMAGE_KEYS = ("encoding", "compression"), ("image", "imagewidth", "imageheight")
REWRITTEN_TAGS = {*LAYER_TYPES, *LISTS, *PLAIN_SHAPES, *POINT_SHAPES, "text", "properties", "data"}
UNCHANGED_TAGS = ("tileset", "imagelayer", "property")  # minegl may add these, but never alters one.


class XmlNode(Node):
    """A node that was read from XML. Its numbers are still text."""

    element: Element


def from_xml(data: bytes) -> Node:
    root = _Parser().parse(data)
    node = _node(root)
    node["type"] = root.tag
    return node


def to_xml(document: Node) -> bytes:
    root = _element("map", document)
    indent(root, " ")
    xml: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return xml + b"\n"


class _Parser:
    """Builds a tree of elements. Old maps have a `<tile gid>` for every cell, and these become CSV text."""

    def __init__(self) -> None:
        self._builder = TreeBuilder(insert_comments=True)
        self._text = StringIO()
        self._depth, self._in_data = 0, False
        self._outer_comments: list[str] = []

    def parse(self, data: bytes) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.CommentHandler = self._text.write, self._comment
        parser.Parse(data.lstrip(), True)
        root = self._builder.close()
        root[:0] = [Comment(text) for text in self._outer_comments]  # A tree has no place outside its root.
        return root

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_data and tag == "tile":
            self._text.write(attributes.get("gid", "0") + ",")
            return
        self._end_text()
        self._builder.start(tag, attributes)
        self._depth += 1
        self._in_data |= tag == "data"

    def _end(self, tag: str) -> None:
        if not (self._in_data and tag == "tile"):
            self._end_text()
            self._builder.end(tag)
            self._depth -= 1
            self._in_data &= tag != "data"

    def _comment(self, text: str) -> None:
        if self._depth:
            self._end_text()
            self._builder.comment(text)
        else:
            self._outer_comments.append(text)

    def _end_text(self) -> None:
        self._builder.data(self._text.getvalue())
        self._text.seek(0)
        self._text.truncate()


def _node(element: Element) -> Node:
    node = XmlNode(element.attrib)
    node.element = element
    if element.tag in LAYER_TYPES:
        node["type"] = LAYER_TYPES[element.tag]
    elif element.tag in ("data", "chunk"):
        node["data"] = _text(element)
    elif element.tag in ("property", "item"):
        node.setdefault("value", _text(element))
    for child in element:
        tag = child.tag
        if tag in LAYER_TYPES or tag in LISTS:
            node.setdefault(LISTS.get(tag, "layers"), []).append(_node(child))
        elif tag == "properties":
            node[tag] = [_node(one) for one in child.findall("property")]
        elif tag == "data":
            node.update(_node(child))
        elif tag == "image":
            values = child.get("source", ""), child.get("width", 0), child.get("height", 0)
            node.update(zip(IMAGE_KEYS, values, strict=True))
        elif tag in PLAIN_SHAPES:
            node[tag] = True
        elif tag in POINT_SHAPES:
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            node[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "text":
            node[tag] = child.attrib | {"text": _text(child)}
        elif isinstance(tag, str):  # A comment's tag is not.
            node.setdefault(tag, [child.attrib])
    return node


def _text(element: Element) -> str:
    """All of an element's own text, also where a comment divides it."""
    return "".join([element.text or "", *(child.tail or "" for child in element)])


def _element(tag: str, node: Node) -> Element:
    if isinstance(node, XmlNode) and tag in UNCHANGED_TAGS:
        return node.element
    elsewhere = {*DATA_KEYS, *IMAGE_KEYS, *PLAIN_SHAPES, "data"}
    if tag == "map" or tag in LAYER_TYPES:
        elsewhere.add("type")
    if tag != "property" and not isinstance(node, XmlNode):
        elsewhere |= {key for key, value in DEFAULTS.items() if node.get(key) == value}
    element = Element(tag, _attributes(node, elsewhere))
    if node.get("properties"):
        SubElement(element, "properties").extend(_element("property", one) for one in node["properties"])
    if tag == "tileset":
        size = {side: str(node[f"image{side}"]) for side in ("width", "height")}
        SubElement(element, "image", {"source": node["image"]} | size)
    elif tag == "layer":
        _add_data(element, node)
    elif tag == "object":
        _add_shape(element, node)
    for child_tag in ("tileset", "tile", "object", "item"):
        element.extend(_element(child_tag, child) for child in node.get(LISTS[child_tag], []))
    element.extend(_element(LAYER_TAGS[layer["type"]], layer) for layer in node.get("layers", []))
    if isinstance(node, XmlNode):
        for place, child in enumerate(node.element):
            if child.tag not in REWRITTEN_TAGS:
                element.insert(place, child)
    return element


def _attributes(node: Node, but: set[str]) -> dict[str, str]:
    return {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in node.items()
        if key not in but and not isinstance(value, list | dict)
    }


def _add_data(element: Element, layer: Node) -> None:
    def fill(parent: Element, text: str) -> None:
        if layer.get("encoding"):
            parent.text = text
        else:
            gids = (gid.strip() for gid in text.split(","))
            parent.extend(Element("tile", {} if gid == "0" else {"gid": gid}) for gid in gids if gid)

    data = SubElement(element, "data", {key: layer[key] for key in DATA_KEYS if key in layer})
    for chunk in layer.get("chunks", []):
        fill(SubElement(data, "chunk", _attributes(chunk, {"data"})), chunk["data"])
    if "chunks" not in layer:
        fill(data, layer.get("data", ""))


def _add_shape(element: Element, node: Node) -> None:
    for shape in PLAIN_SHAPES:
        if node.get(shape):
            SubElement(element, shape)
    for shape in POINT_SHAPES:
        if shape in node:
            SubElement(element, shape, points=" ".join(f"{one['x']},{one['y']}" for one in node[shape]))
    if "text" in node:
        SubElement(element, "text", _attributes(node["text"], {"text"})).text = node["text"]["text"]
