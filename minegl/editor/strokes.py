"""What a tool does to cells between the press of a button and its release."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, ceil, cos, dist, pi, sin
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minegl import Block, Theme
from minegl.editor import shapes
from minegl.editor.history import History
from minegl.editor.palette import Swatch
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.theme.blocks import NO_WALL
from minegl.world.brush import falloff
from minegl.world.cells import Cells
from minegl.world.channels import BLOCKS
from minegl.world.weights import by_wall

Shares: TypeAlias = NDArray[np.float32]
Target: TypeAlias = Callable[[History, Rect], Shares]
"""Gives the [y, x, wall] weights that a soft stroke moves an area towards. All zero leaves a cell alone."""

SHORTEST_PIECE = 0.1  # A soft stroke skips points that are nearer than this share of its radius.


class Stroke:
    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        """Follow the pointer. The path starts where the last one ended. `regular` means Shift is held."""

    def finish(self) -> None:
        """The button has come up."""


@dataclass
class PencilStroke(Stroke):
    history: History
    swatch: Swatch
    size: int

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        for start, end in dict.fromkeys(pairwise(shapes.pencil_centre(point, self.size) for point in path)):
            for area, mask in shapes.line(start, end, self.size, self.history.world.bounds):
                self.swatch.put(self.history, area, mask)
        if self.swatch == Swatch(BLOCKS, Block.AIR):  # A large prop is stored in only one of its cells.
            x, y = self.history.world.anchor(*shapes.cell_at(path[-1])[:2])
            self.swatch.put(self.history, Rect(x, y, 1, 1), np.ones((1, 1), bool))


@dataclass
class LineStroke(PencilStroke):
    start: Point
    end: Point

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        self.end = path[-1]
        if regular:  # The nearest multiple of 45 degrees.
            (x, y), (end_x, end_y) = shapes.pencil_centre(self.start, self.size), self.end
            angle = round(atan2(end_y - y, end_x - x) / (pi / 4)) * pi / 4
            steps = round(max(abs(end_x - x), abs(end_y - y)))
            self.end = x + round(cos(angle)) * steps, y + round(sin(angle)) * steps

    def finish(self) -> None:
        super().extend([self.start, self.end], regular=False)


@dataclass
class RectangleStroke(Stroke):
    history: History
    swatch: Swatch
    border: int | None
    start: Point
    end: Point

    @property
    def area(self) -> Rect:
        return shapes.cell_at(self.start) | shapes.cell_at(self.end)

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        self.end = path[-1]
        if regular:  # A square.
            (x, y), (end_x, end_y), side = self.start, self.end, max(self.area.width, self.area.height) - 1
            self.end = x + (side if end_x > x else -side), y + (side if end_y > y else -side)

    def finish(self) -> None:
        for area, mask in shapes.rectangle(self.area, self.border, self.history.world.bounds):
            self.swatch.put(self.history, area, mask)


@dataclass
class Softness:
    size: int = 12
    """The brush's width in blocks."""
    strength: float = 0.7
    hardness: float = 0.3
    """The share of the radius that gets the whole strength."""


class SoftStroke(Stroke):
    """Moves each cell towards a target by how near the path has come to it.

    So there are no dabs to leave gaps between, speed makes no difference, and no stroke exceeds its strength.
    """

    def __init__(self, history: History, softness: Softness, target: Target) -> None:
        self._history, self._softness, self._target = history, softness, target
        # For each tile: its weights before the stroke, their change at full cover, and the cover so far.
        self._tiles: dict[Rect, tuple[Shares, Shares, Shares]] = {}

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        world, radius = self._history.world, max(self._softness.size / 2, 0.75)
        path = _thinned(path, radius * SHORTEST_PIECE)
        for tile in shapes.tiles_near(path, radius, world.bounds):
            fade = falloff(shapes.distances(path, tile), radius, self._softness.hardness).astype(np.float32)
            if not fade.any():
                continue
            if tile not in self._tiles:
                self._tiles[tile] = self._start(tile)
            before, change, cover = self._tiles[tile]
            reached = fade * self._softness.strength
            part = Rect.around(reached > cover).moved(tile.x, tile.y)
            if part.area:
                np.maximum(cover, reached, out=cover)
                here = part.within(tile)
                self._history.remember(part)
                world.set_weights(part.x, part.y, before[here] + change[here] * cover[here][..., None])

    def _start(self, tile: Rect) -> tuple[Shares, Shares, Shares]:
        before, target = _weights_before(self._history, tile), self._target(self._history, tile)
        change = (target - before) * (before.any(axis=2, keepdims=True) & target.any(axis=2, keepdims=True))
        return before, change, np.zeros(before.shape[:2], np.float32)


def pure(wall: int) -> Target:
    def target(history: History, area: Rect) -> Shares:
        weights = np.zeros((area.height, area.width, len(history.world.theme.walls)), np.float32)
        weights[..., wall] = 255
        return weights

    return target


def blurred(radius: float) -> Target:
    def target(history: History, area: Rect) -> Shares:
        wider, blur = area.grown(ceil(3 * radius)), ImageFilter.GaussianBlur(radius)
        planes = by_wall(_weights_before(history, wider).astype(np.uint8))
        planes = [np.asarray(Image.fromarray(plane).filter(blur)) for plane in planes]
        weights = np.dstack(planes)[area.within(wider)]
        # Cells with no wall add nothing, so the sums near them fall short.
        return np.asarray(weights * (255 / weights.sum(axis=2, keepdims=True).clip(1)), np.float32)

    return target


def unpainted(history: History, area: Rect) -> Shares:
    """The walls that the world had before any edit."""
    world = history.world
    return _weights(world.source.cells(area, world.theme), world.theme)


def _weights_before(history: History, area: Rect) -> Shares:
    return _weights(history.before(area), history.world.theme)


def _weights(cells: Cells, theme: Theme) -> Shares:
    """Cells with no wall get no weight, and so stay open."""
    has_wall = (cells.walls != NO_WALL)[..., None]
    return np.asarray(cells.weights(range(len(theme.walls))) * has_wall, np.float32)


def _thinned(path: Sequence[Point], spacing: float) -> list[Point]:
    """A mouse can report a thousand points a second, and each costs time."""
    kept = [path[0]]
    for point in path[1:-1]:
        if dist(point, kept[-1]) >= spacing:
            kept.append(point)
    return [*kept, path[-1]]
