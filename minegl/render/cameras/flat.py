"""The flat view's camera."""

from dataclasses import dataclass
from math import floor
from typing import TYPE_CHECKING, TypeAlias

from minegl.errors import BadValue
from minegl.limits import FARTHEST, MAX_HEIGHT, MAX_ZOOM, MIN_ZOOM, check_numbers
from minegl.rect import Rect

if TYPE_CHECKING:
    from minegl.world.world import World

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Camera:
    """Looks straight at the map. Pixels count from the top left of the view."""

    x: float = 0.0
    """The point in the middle of the view, in blocks."""
    y: float = 0.0
    zoom: float = 32.0
    """Pixels a block."""

    def __post_init__(self) -> None:
        check_place(self.x, self.y)
        check_zoom(self.zoom)

    def view(self, resolution: Size) -> Rect:
        """What is seen, in whole pixels from the world's origin. So pixels are anchored to the world."""
        check_numbers("a resolution", *resolution, most=FARTHEST)
        width, height = resolution
        x, y = float(self.x) * float(self.zoom), float(self.y) * float(self.zoom)
        return Rect(floor(x + 0.5) - width // 2, floor(y + 0.5) - height // 2, width, height)

    def to_world(self, pixel: Point, resolution: Size) -> Point:
        check_pixel(pixel)
        view = self.view(resolution)
        return (view.x + pixel[0]) / self.zoom, (view.y + pixel[1]) / self.zoom

    def to_screen(self, point: Point, resolution: Size) -> Point:
        check_numbers("a point", *point)
        view = self.view(resolution)
        return point[0] * self.zoom - view.x, point[1] * self.zoom - view.y

    def pick(self, world: "World", pixel: Point, resolution: Size) -> tuple[int, int]:
        """The cell that a pixel shows. It can be outside the map."""
        x, y = self.to_world(pixel_centre(pixel), resolution)
        return floor(x), floor(y)


def pixel_centre(pixel: Point) -> Point:
    check_pixel(pixel)
    return floor(pixel[0]) + 0.5, floor(pixel[1]) + 0.5


def check_pixel(pixel: Point) -> None:
    check_numbers("a pixel", *pixel, most=FARTHEST)


def check_resolution(resolution: Size) -> None:
    if not (1 <= resolution[0] <= FARTHEST and 1 <= resolution[1] <= FARTHEST):
        raise BadValue(f"a resolution must be finite and at least 1 pixel each way, not {resolution}")


def check_place(*coordinates: float) -> None:
    if not all(abs(coordinate) <= 2 * MAX_HEIGHT for coordinate in coordinates):
        raise BadValue(
            f"a camera must be within {2 * MAX_HEIGHT:,} blocks of the origin, not at {coordinates}"
        )


def check_zoom(zoom: float) -> None:
    if not MIN_ZOOM <= zoom <= MAX_ZOOM:
        raise BadValue(f"zoom must be from {MIN_ZOOM} to {MAX_ZOOM} pixels a block, not {zoom:g}")
