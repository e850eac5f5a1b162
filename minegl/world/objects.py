"""Things that are placed on a map but are not cells, such as a spawn point, a chest or a trigger zone."""

from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral, Real
from typing import Any

from minegl.errors import BadValue

SHAPES = ("rectangle", "point", "ellipse", "capsule", "polygon", "polyline", "text", "tile")
LARGEST = 1e12  # for a place, a size or an angle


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


def _is_number(value: Any) -> bool:
    return issubclass(type(value), Real) and not isinstance(value, bool) and abs(value) <= LARGEST


def _has_text_keys(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def _are_points(value: Any) -> bool:
    try:
        return all(_is_number(x) and _is_number(y) for x, y in value)
    except (TypeError, ValueError):
        return False
