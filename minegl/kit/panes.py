"""The parts of a split screen. A stage that is not split has one pane, which fills the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from minegl.errors import BadValue
from minegl.kit.body import Body
from minegl.kit.cameras import SideCamera, zoomed
from minegl.kit.hud import scale_of
from minegl.kit.input import Point
from minegl.rect import Rect

if TYPE_CHECKING:
    import moderngl

Area: TypeAlias = tuple[float, float, float, float]

WHOLE: Area = 0, 0, 1, 1
FLOOR_ROOM = 2  # Blocks under the map that the camera may show, so that the HUD hides nobody on the floor.
FOLLOW_EASE = 0.12  # The share of the distance to its actor that the camera covers in a tick.


class Pane:
    """A part of the window, with a camera of its own."""

    def __init__(self, camera: SideCamera, area: Area = WHOLE) -> None:
        self.camera = camera
        self.area = area
        """Its left, top, right and bottom, as shares of the window from 0 to 1."""
        self.followed: Body | None = None
        self._previous_focus = camera.x, camera.y

    def follow(self, actor: Body) -> None:
        """Cut to an actor, and keep the camera on it."""
        self.look_at(actor.x, actor.y)
        self.followed = actor

    def look_at(self, x: float, y: float) -> None:
        """Cut to a place."""
        self.camera, self._previous_focus = replace(self.camera, x=x, y=y), (x, y)

    def begin_tick(self) -> None:
        self._previous_focus = self.camera.x, self.camera.y

    def glide(self) -> None:
        """Move the camera for one tick towards the actor that it follows."""
        if self.followed:
            x, y = self.camera.x, self.camera.y
            x, y = x + (self.followed.x - x) * FOLLOW_EASE, y + (self.followed.y - y) * FOLLOW_EASE
            self.camera = replace(self.camera, x=x, y=y)

    def focus(self, blend: float) -> Point:
        """The point that the camera looks at, between the last two ticks."""
        return between(self._previous_focus, self.camera.x, self.camera.y, blend)

    def pixels(self, resolution: tuple[int, int]) -> Rect:
        """The part of a window that it covers, counted from the top left."""
        left, top, right, bottom = self.area
        if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
            raise BadValue(
                f"a pane's area must be its left, top, right and bottom from 0 to 1, not {self.area}"
            )
        width, height = resolution
        return Rect.between(
            round(left * width), round(top * height), round(right * width), round(bottom * height)
        )

    def view(self, focus: Point, resolution: tuple[int, int], bounds: Rect) -> SideCamera:
        """The camera of a frame. `resolution` is the whole window's, and `bounds` are the world's."""
        x, y = focus
        camera = zoomed(self.camera, round(self.camera.zoom * scale_of(resolution)))
        if self.followed:
            across, down = (side / 2 / camera.zoom for side in self.pixels(resolution)[2:])
            across = min(across, bounds.width / 2)
            x = min(max(x, across), bounds.width - across)
            y = min(y, bounds.height + FLOOR_ROOM - min(down, bounds.height / 2))
        return replace(camera, x=x, y=y)


def shared_areas(count: int, *, stacked: bool) -> list[Area]:
    """Divide the window into rows of up to two panes, or with `stacked`, of one."""
    per_row = 1 if stacked else 2
    rows = [min(per_row, count - first) for first in range(0, count, per_row)]
    return [
        (column / columns, row / len(rows), (column + 1) / columns, (row + 1) / len(rows))
        for row, columns in enumerate(rows)
        for column in range(columns)
    ]


@contextmanager
def drawing_in(ctx: "moderngl.Context", part: Rect, resolution: tuple[int, int]) -> Iterator[None]:
    """Keep all drawing, and `ctx.clear` too, within a part of the viewport in use."""
    viewport, scissor = ctx.viewport, ctx.scissor
    if scissor == (0, 0, *ctx.fbo.size):  # This is how moderngl reports that there is none.
        scissor = None
    box = part._replace(x=viewport[0] + part.x, y=viewport[1] + resolution[1] - part.bottom)
    ctx.viewport, ctx.scissor = box, box & scissor if scissor else box
    try:
        yield
    finally:
        ctx.viewport, ctx.scissor = viewport, scissor


def between(before: Point, x: float, y: float, blend: float) -> Point:
    return x + (before[0] - x) * (1 - blend), y + (before[1] - y) * (1 - blend)
