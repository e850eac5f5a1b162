"""The shape that a tile gives its block, which is from a property or else from the tile's collision shape."""

import numpy as np

from minegl.files.maps.legend import fold_case
from minegl.files.maps.tiled.properties import lower_case_properties
from minegl.files.maps.tiled.tmx import Node
from minegl.theme.shapes import BOTTOMS, CUTS, SHAPE_IDS, TOPS, Shape

FLIP_SHIFT = 29  # A gid's bits from here up are its flips: diagonal, vertical and then horizontal.
DIAGONAL, VERTICAL, HORIZONTAL = 1, 2, 4
TOLERANCE = 0.13  # A corner that was drawn freehand may be this share of the tile away from its place.


def _flipped(shape: Shape, flips: int) -> Shape:
    """Tiled swaps the axes first. A half block that is turned to another side becomes full."""
    a, b, _ = CUTS[shape]
    a, b = (b, a) if flips & DIAGONAL else (a, b)
    inwards = -a if flips & HORIZONTAL else a, -b if flips & VERTICAL else b
    return next((one for one in Shape if CUTS[one][:2] == inwards), Shape.FULL)


FLIPPED = np.array([[_flipped(shape, flips) for flips in range(8)] for shape in Shape], np.uint8)
"""[shape, a gid's flips]."""


def tile_shape(tile: Node, width: float, height: float) -> int:
    """The shape of a tile of this size, in pixels."""
    stated = fold_case(str(lower_case_properties(tile).get("shape", ""))).replace(" ", "_").replace("-", "_")
    if stated in SHAPE_IDS:
        return SHAPE_IDS[stated]
    groups = [tile["objectgroup"]] if "objectgroup" in tile else tile.get("layers", [])  # JSON, or XML
    objects = [one for group in groups for one in group.get("objects", [])]
    if len(objects) != 1 or not (width > 0 and height > 0) or not len(corners := _corners(objects[0])):
        return Shape.FULL
    corners = corners / (width, height)
    for shape in Shape:
        wanted = np.array([(u, heights[shape][u]) for heights in (TOPS, BOTTOMS) for u in (0, 1)])
        is_near = np.abs(corners[:, None] - wanted).max(axis=2) <= TOLERANCE
        if is_near.any(axis=0).all() and is_near.any(axis=1).all():
            return shape
    return Shape.FULL


def _corners(node: Node) -> np.ndarray:
    """Those of a polygon or a rectangle, in pixels. Any other object has none."""
    x, y, width, height, rotation = (
        float(node.get(key, 0)) for key in ("x", "y", "width", "height", "rotation")
    )
    if rotation or any(node.get(kind) for kind in ("ellipse", "capsule", "point", "polyline")):
        return np.zeros((0, 2))
    points = [(float(one["x"]), float(one["y"])) for one in node.get("polygon", [])]
    return np.add(points or [(0, 0), (width, 0), (width, height), (0, height)], (x, y))
