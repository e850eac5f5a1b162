"""Things that are placed on a map but are not cells, such as a spawn point, a chest or a trigger zone."""

from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field, replace
from math import ceil, cos, floor, radians, sin, tau
from numbers import Integral, Real
from typing import Any

from minegl.errors import BadValue
from minegl.rect import Rect

SHAPES = ("rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile")
LARGEST = 1e12  # for a place, a size or an angle
ELLIPSE_SIDES = 32


@dataclass
class MapObject:
    """All lengths are in blocks, and (x, y) is the top left corner. minegl gives objects no behaviour."""

    name: str = ""
    kind: str = ""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    properties: dict[str, Any] = field(default_factory=dict)
    """Anything fit for JSON."""
    _: KW_ONLY
    angle: float = 0
    """Degrees clockwise, about (x, y)."""
    shape: str = "rectangle"
    points: list[tuple[float, float]] = field(default_factory=list)
    """The corners of a polygon or polyline, measured from (x, y) before it is turned."""
    text: str = ""
    """What an object of the shape "text" says."""
    visible: bool = True
    layer: str = "objects"
    """The name of its layer in a map editor."""
    id: int | None = field(default=None, compare=False)
    """The number by which other objects' properties refer to it."""
    details: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """What else its map editor said of it, such as a font, so that this can be written back."""

    def check(self) -> None:
        """Refuse a field of the wrong type. Fields can be assigned at any time, so writers call this."""
        for names, is_right, wanted in (
            (("name", "kind", "text", "layer"), lambda value: isinstance(value, str), "a text"),
            (("x", "y", "width", "height", "angle"), _is_number, f"a number of at most {LARGEST:g} in size"),
            (("properties", "details"), _has_text_keys, "a dictionary whose keys are texts"),
            (("shape",), lambda value: value in SHAPES, f"one of {', '.join(SHAPES)}"),
            (("points",), _are_points, "a list of (x, y)"),
            (("visible",), lambda value: value in (True, False), "True or False"),
            (("id",), lambda value: value is None or isinstance(value, Integral), "a whole number or None"),
        ):
            for name in names:
                if not is_right(value := getattr(self, name)):
                    raise BadValue(f"object {self.name!r:.40}: {name} must be {wanted}, not {value!r:.40}")


def to_world(thing: MapObject, x: float, y: float) -> tuple[float, float]:
    """The place in the world of a point that is measured from an object's corner before it is turned."""
    across, down = cos(radians(thing.angle)), sin(radians(thing.angle))
    return thing.x + x * across - y * down, thing.y + x * down + y * across


def outline(thing: MapObject) -> list[tuple[float, float]]:
    """An object's corners in the world. A point has only one."""
    width, height = thing.width, thing.height
    corners = [(0, 0), (width, 0), (width, height), (0, height)] if width or height else [(0.0, 0.0)]
    if thing.shape == "ellipse":
        turns = [tau * side / ELLIPSE_SIDES for side in range(ELLIPSE_SIDES)]
        corners = [((1 + cos(turn)) * width / 2, (1 + sin(turn)) * height / 2) for turn in turns]
    return [to_world(thing, x, y) for x, y in thing.points or corners]


def cells_covered(thing: MapObject) -> Rect:
    """The least rectangle of cells that holds an object. A point has the cell that it lies in."""
    # Rounding keeps a turned object that ends on a cell's edge out of the next cell.
    xs, ys = ([round(value, 6) for value in values] for values in zip(*outline(thing), strict=True))
    left, top = floor(min(xs)), floor(min(ys))
    return Rect(left, top, max(ceil(max(xs)) - left, 1), max(ceil(max(ys)) - top, 1))


def moved(thing: MapObject, dx: float, dy: float) -> MapObject:
    """A copy in another place, which shares nothing with the original."""
    return replace(deepcopy(thing), x=thing.x + dx, y=thing.y + dy)


def _is_number(value: Any) -> bool:
    return issubclass(type(value), Real) and not isinstance(value, bool) and abs(value) <= LARGEST


def _has_text_keys(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def _are_points(value: Any) -> bool:
    try:
        return all(_is_number(x) and _is_number(y) for x, y in value)
    except (TypeError, ValueError):
        return False
