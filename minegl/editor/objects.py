"""Finding, placing and moving a world's objects."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, floor

from minegl import MapObject, World
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import Stroke
from minegl.render.cameras.flat import Point
from minegl.world.objects import outline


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
