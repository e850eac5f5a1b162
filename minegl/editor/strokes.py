"""What a tool does to cells between the press of a button and its release."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, pi, sin

import numpy as np

from minegl import Block
from minegl.editor import shapes
from minegl.editor.history import History
from minegl.editor.palette import Swatch
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.world.channels import BLOCKS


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
