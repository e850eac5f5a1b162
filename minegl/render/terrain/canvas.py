"""A picture a little larger than the view, addressed as a ring, so that a pixel is painted only once."""

from collections.abc import Callable, Iterable

from minegl.rect import NOWHERE, Rect, merged
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu, Program
from minegl.render.gl.surface import Surface, fitted
from minegl.render.terrain.quads import LAYOUT, PAGE, UNSORTED, Kind, Rocks, quads

STRIP = 64  # pixels that are painted ahead of a scrolling view, at most
SNUG = 4  # and round a view that has jumped


class Canvas:
    """Rectangles are in pixels from the world's origin. `spare` adds a second picture, never shown."""

    def __init__(self, gpu: Gpu, *, spare: bool = False) -> None:
        self._gpu, self._spare = gpu, spare
        self._buffer = gpu.buffer()
        self._surface: Surface | None = None
        self.zoom = 0.0
        self.painted = NOWHERE

    @property
    def surface(self) -> Surface:
        assert self._surface, "scroll comes first"
        return self._surface

    def forget(self) -> None:
        self.painted = NOWHERE

    def release(self) -> None:
        self._gpu.free(self._buffer)
        if self._surface:
            self._surface.release()

    def scroll(self, view: Rect, zoom: float, spoilt: Iterable[Rect] = ()) -> list[Rect]:
        """Move to cover `view`. Returns what must now be painted: what is new, and what is `spoilt`."""
        size = _ring_side(view.width), _ring_side(view.height)
        if zoom != self.zoom or not self._surface or self._surface.size != size:
            self._surface, self.zoom = fitted(self._gpu, self._surface, size, spare=self._spare), zoom
            self.forget()
        stale, kept = [], self.painted
        if not kept.holds(view):
            self.painted = view.aligned(STRIP if (kept & view).area else SNUG)
            kept &= self.painted
            stale = self.painted.without(kept)
        return stale + merged(part & kept for part in spoilt) if spoilt else stale

    def paint(
        self,
        program: Callable[[Kind], Program],
        parts: list[Rect],
        rocks: Rocks = UNSORTED,
        *,
        both: bool = False,
    ) -> None:
        """Paint the picture, or `both`, with a call for each kind of quad. The vertex shader is `page`."""
        gpu, surface = self._gpu, self.surface
        gpu.gl.use(surface.both if both else surface.target)
        gpu.gl.switch(BLEND, False)
        for kind, vertices in quads(parts, self.zoom, surface.size, rocks):
            gpu.fill(self._buffer, vertices)
            gpu.draw_quads(program(kind).set(pixel=1 / self.zoom), self._buffer, LAYOUT, len(vertices))

    def show(self, part: Rect, view: Rect, target: Target, *, opaque: bool) -> None:
        """Put a part of `view` in its place in `target`, which is in use."""
        surface = self.surface
        width, height = surface.size
        for x, y, across, down in part.tiles(width, height):
            surface.show(
                Rect(x % width, y % height, across, down), target, x - view.x, y - view.y, opaque=opaque
            )

    def stretch(self, view: Rect, zoom: float, target: Target, *, opaque: bool) -> None:
        """Fill `target`, which is in use, with a view at another zoom."""
        (width, height), scale, viewport = self.surface.size, self.zoom / zoom, target.viewport
        shift = (view.x - viewport.x) * scale % width, (-view.bottom - viewport.y) * scale % height
        self._gpu.bind(picture=self.surface.texture)
        program = self._gpu.program("lib/screen", "lib/show", "STRETCH").set(shift=shift, scale=scale)
        self._gpu.draw_rect(program, Rect(0, 0, *target.size), target.size, blend=not opaque)


def _ring_side(view: int) -> int:
    return (view + 2 * STRIP + PAGE - 1) // PAGE * PAGE
