"""A picture a little larger than the view, addressed as a ring, so that a pixel is painted only once."""

from collections.abc import Iterable

from minegl.render.driver import BLEND, Target
from minegl.render.gpu import Gpu, Program
from minegl.render.quads import LAYOUT, PAGE, UNSORTED, Rocks, quads
from minegl.render.surface import Surface, fitted
from minegl.world.rect import NOWHERE, Rect, merged

STRIP = 32  # pixels that are painted ahead of a scrolling view, at most


class Canvas:
    """Rectangles are in pixels from the world's origin."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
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
        size = (
            (view.width + 2 * STRIP + PAGE - 1) // PAGE * PAGE,
            (view.height + 2 * STRIP + PAGE - 1) // PAGE * PAGE,
        )
        if zoom != self.zoom or not self._surface or self._surface.size != size:
            self._surface, self.zoom = fitted(self._gpu, self._surface, size), zoom
            self.forget()
        stale, kept = [], self.painted
        if not kept.holds(view):
            self.painted = view.aligned(STRIP)
            kept &= self.painted
            stale = self.painted.without(kept)
        return stale + merged(part & kept for part in spoilt) if spoilt else stale

    def paint(self, programs: list[Program], parts: list[Rect], rocks: Rocks = UNSORTED) -> None:
        """Paint these parts with one call for each kind of quad. The programs' vertex shader is `page`."""
        gpu = self._gpu
        gpu.gl.use(self.surface.target)
        gpu.gl.switch(BLEND, False)
        for program, vertices in zip(
            programs, quads(parts, self.zoom, self.surface.size, rocks), strict=False
        ):
            if len(vertices):
                gpu.fill(self._buffer, vertices)
                gpu.draw_quads(program.set(pixel=1 / self.zoom), self._buffer, LAYOUT, len(vertices))

    def show(self, part: Rect, view: Rect, target: Target, *, opaque: bool) -> None:
        """Put a part of `view` in its place in `target`, which is in use."""
        width, height = self.surface.size
        for x, y, across, down in part.tiles(width, height):
            piece = Rect(x % width, y % height, across, down)
            self.surface.show(piece, target, x - view.x, y - view.y, opaque=opaque)

    def stretch(self, view: Rect, zoom: float, target: Target, *, opaque: bool) -> None:
        """Fill `target`, which is in use, with a view at another zoom."""
        (width, height), scale, viewport = self.surface.size, self.zoom / zoom, target.viewport
        shift = (view.x - viewport.x) * scale % width, (-view.bottom - viewport.y) * scale % height
        self._gpu.bind(picture=self.surface.texture)
        program = self._gpu.program("screen", "show", "STRETCH").set(shift=shift, scale=scale)
        self._gpu.draw_rect(program, Rect(0, 0, *target.size), target.size, blend=not opaque)
