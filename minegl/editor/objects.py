"""Finding, placing, moving and reshaping a world's objects."""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, dist, floor, radians, sin

from minegl import MapObject, World
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import Stroke
from minegl.render.cameras.flat import Point
from minegl.world.objects import outline, to_world

SIDES = [(across, down) for across in (0, 0.5, 1) for down in (0, 0.5, 1) if (across, down) != (0.5, 0.5)]
"""The handles of a box, as shares of its width and its height."""


def handles(thing: MapObject) -> list[Point]:
    """The points by which an object is reshaped: a polygon's corners, or a box's corners and sides."""
    if thing.points:
        return outline(thing)
    if thing.shape == "point":
        return []
    return [to_world(thing, across * thing.width, down * thing.height) for across, down in SIDES]


def handle_at(thing: MapObject, point: Point, margin: float) -> int | None:
    """The index of the handle that is within `margin` of a point. A small object's middle still moves it."""
    distances = [dist(handle, point) for handle in handles(thing)]
    if not thing.points:
        margin = min(margin, dist(to_world(thing, thing.width / 2, thing.height / 2), point))
    return distances.index(min(distances)) if distances and min(distances) < margin else None


def object_at(world: World, point: Point, margin: float) -> int | None:
    """The index of the smallest object whose bounding box is within `margin` of a point."""
    (x, y), found = point, []
    for index, thing in enumerate(world.objects):
        xs, ys = zip(*outline(thing), strict=True)
        if max(min(xs) - x, x - max(xs), min(ys) - y, y - max(ys)) <= margin:
            found.append(((max(xs) - min(xs)) * (max(ys) - min(ys)), -index))
    return -min(found)[1] if found else None


class MoveStroke(Stroke):
    """Drags an object by whole blocks, or freely under Shift."""

    def __init__(self, world: World, index: int, start: Point) -> None:
        self._world, self._index, self._start, self._original = world, index, start, world.objects[index]

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        digits, thing = 2 if regular else 0, self._original
        dx, dy = (round(now - then, digits) for now, then in zip(path[-1], self._start, strict=True))
        self._world.objects[self._index] = replace(thing, x=thing.x + dx, y=thing.y + dy)


class ReshapeStroke(Stroke):
    """Drags one handle of an object by whole blocks, or freely under Shift."""

    def __init__(self, world: World, index: int, handle: int, start: Point) -> None:
        self._world, self._index, self._original = world, index, world.objects[index]
        self._handle, self._start = handle, start

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        thing, digits = self._original, 2 if regular else 0
        dx, dy = (now - then for now, then in zip(path[-1], self._start, strict=True))
        # The drag is measured along the object's own sides, which may be turned.
        across, down = cos(radians(thing.angle)), sin(radians(thing.angle))
        dx, dy = round(dx * across + dy * down, digits), round(dy * across - dx * down, digits)
        if thing.points:
            points, (x, y) = list(thing.points), thing.points[self._handle]
            points[self._handle] = x + dx, y + dy
            self._world.objects[self._index] = replace(thing, points=points)
        else:
            across, down = SIDES[self._handle]
            (left, width), (top, height) = _span(thing.width, across, dx), _span(thing.height, down, dy)
            x, y = to_world(thing, left, top)
            self._world.objects[self._index] = replace(thing, x=x, y=y, width=width, height=height)


def _span(length: float, handle: float, shift: float) -> tuple[float, float]:
    """The start and the length of a side, once the end at `handle` has moved. The middle moves neither."""
    start, end = shift if handle == 0 else 0, length + shift if handle == 1 else length
    return min(start, end), abs(end - start)


class PlaceStroke(Stroke):
    """Adds a point in the middle of a cell. A drag makes it a rectangle of cells."""

    def __init__(self, world: World, kind: str, start: Point) -> None:
        self._world, self._start = world, start
        self._point = MapObject("", kind, floor(start[0]) + 0.5, floor(start[1]) + 0.5, shape="point")
        world.objects.append(self._point)

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        area = cell_at(self._start) | cell_at(path[-1])
        dragged = dist(self._start, path[-1]) > 0.5
        self._world.objects[-1] = MapObject("", self._point.kind, *area) if dragged else self._point
