"""The selected rectangle, and the strokes that make and move it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, floor

from minegl import MapObject, MineglError, World
from minegl.editor import clips
from minegl.editor.history import History
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import Stroke
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.world.cells import Cells

MOST_DRAGGED = 256 * 256  # A selection of more cells than this moves only when the button comes up.


@dataclass
class Floating:
    """A clip that has been put into the world, with what is needed to take it out again."""

    clip: World
    cells_under: Cells
    other_objects: list[MapObject]
    version: object
    """That of the world just afterwards. After any other edit, the clip is a part of the world."""


class Selection:
    """What has been pasted, moved or flipped floats: moving it on uncovers what it was put over.

    It is in the world all the while, so nothing has to be confirmed before a save.
    """

    def __init__(self, history: History) -> None:
        self.area: Rect | None = None
        self.with_air = True
        """Whether a clip's empty cells replace those that it is put over."""
        self._history = history
        self._floating: Floating | None = None

    def select(self, area: Rect | None) -> None:
        """Select the part of a rectangle that is on the map, or nothing."""
        area = area and area & self._history.world.bounds
        if area:
            clips.check_size(area)
        self.area, self._floating = area if area and area.area else None, None

    def drop_if_floating(self) -> None:
        """After an undo, a clip is no longer where its outline is. A plain rectangle can stay."""
        if self._floating:
            self.select(None)

    def needed_area(self) -> Rect:
        if not self.area:
            raise MineglError("nothing is selected; drag a rectangle with the Select tool first")
        return self.area

    def copy(self) -> World:
        floating = self._still_floating()
        return floating.clip if floating else clips.copy_of(self._history.world, self.needed_area())

    def paste(self, clip: World, middle: Point) -> None:
        self._put_down(clip, centred(clip.bounds, middle))

    def delete(self) -> None:
        self._pick_up()
        self.select(None)

    def move_to(self, area: Rect) -> None:
        if area != self.area:
            self._put_down(self._pick_up(), area)

    def flip(self, axis: int) -> None:
        area, clip = self.needed_area(), self._pick_up()
        clips.flip(clip, axis)
        self._put_down(clip, area)

    def _pick_up(self) -> World:
        clip, history = self.copy(), self._history
        if floating := self._still_floating():
            history.remember(floating.cells_under.area)
            history.world.set_cells(floating.cells_under)
            history.world.objects = list(floating.other_objects)
        else:
            clips.clear(history, self.needed_area())
        return clip

    def _put_down(self, clip: World, area: Rect) -> None:
        world = self._history.world
        under, others = world.cells(area), list(world.objects)
        clips.put(self._history, clip, area, with_air=self.with_air)
        self.area, self._floating = area, Floating(clip, under, others, self._version())

    def _still_floating(self) -> Floating | None:
        return self._floating if self._floating and self._floating.version == self._version() else None

    def _version(self) -> object:
        world = self._history.world
        return world, world.revision, list(world.objects)


def centred(area: Rect, middle: Point) -> Rect:
    """A rectangle of this one's size, with its middle as near to a point as whole cells allow."""
    return area._replace(
        x=floor(middle[0] - area.width / 2 + 0.5), y=floor(middle[1] - area.height / 2 + 0.5)
    )


@dataclass
class SelectStroke(Stroke):
    """Selects the rectangle that is dragged. A click selects nothing."""

    selection: Selection
    start: Point

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        is_drag = dist(self.start, path[-1]) > 0.5
        self.selection.select(cell_at(self.start) | cell_at(path[-1]) if is_drag else None)


class MoveSelectionStroke(Stroke):
    """Drags the selection by whole cells. Shift keeps it to its row or its column."""

    def __init__(self, selection: Selection, start: Point) -> None:
        self._selection, self._start = selection, start
        self._first = self.area = selection.needed_area()

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        dx, dy = (floor(now) - floor(then) for now, then in zip(path[-1], self._start, strict=True))
        if regular:
            dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        self.area = self._first.moved(dx, dy)
        if self.area.area <= MOST_DRAGGED:
            self._selection.move_to(self.area)

    def finish(self) -> None:
        self._selection.move_to(self.area)
