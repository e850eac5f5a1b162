"""A picture a little larger than the view, addressed as a ring, so that a pixel is painted only once."""

import struct
from collections.abc import Iterable
from math import floor

from minegl.render.driver import BLEND, UNITS, Target
from minegl.render.gpu import Gpu, Program
from minegl.render.surface import Surface, fitted
from minegl.world.rect import Rect, merged

PAGE = 256  # pixels. A pixel's place is worked out from its page's corner, so it never depends on the view.
STRIP = 32  # pixels that are painted ahead of a scrolling view, at most
LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f")
QUAD = struct.Struct("2f2i2f" * 4)


class Canvas:
    """Rectangles are in pixels from the world's origin."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._buffer = gpu.buffer()
        self._surface: Surface | None = None
        self.zoom = 0.0
        self.painted = Rect(0, 0, 0, 0)

    @property
    def surface(self) -> Surface:
        assert self._surface, "scroll comes first"
        return self._surface

    def forget(self) -> None:
        self.painted = Rect(0, 0, 0, 0)

    def scroll(self, view: Rect, zoom: float, spoilt: Iterable[Rect] = ()) -> list[Rect]:
        """Move to cover `view`. Returns what must now be painted: what is new, and what is `spoilt`."""
        size = tuple(-(-(side + 2 * STRIP) // PAGE) * PAGE for side in (view.width, view.height))
        if zoom != self.zoom or not self._surface or self._surface.size != size:
            self._surface, self.zoom = fitted(self._gpu, self._surface, (size[0], size[1])), zoom
            self.forget()
        stale = []
        kept = self.painted
        if not kept.holds(view):
            self.painted = view.aligned(STRIP)
            kept &= self.painted
            stale = self.painted.without(kept)
        return stale + merged(part & kept for part in spoilt)

    def paint(self, program: Program, parts: list[Rect]) -> None:
        """Run a program, whose vertex shader is `page`, over these parts, in one call."""
        (width, height), zoom = self.surface.size, self.zoom
        quads = []
        for part in parts:
            for x, y, across, down in part.tiles(PAGE, PAGE):
                page_x, page_y = (x - x % PAGE) / zoom, (y - y % PAGE) / zoom
                page = floor(page_x), floor(page_y), page_x % 1, page_y % 1
                left, top = 2 * (x % width) / width - 1, 1 - 2 * (y % height) / height
                right, bottom = left + 2 * across / width, top - 2 * down / height
                quads.append(
                    QUAD.pack(left, top, *page, right, top, *page, left, bottom, *page, right, bottom, *page)
                )
        gpu = self._gpu
        gpu.fill(self._buffer, b"".join(quads))
        gpu.gl.use(self.surface.target)
        gpu.gl.switch(BLEND, False)
        gpu.draw_quads(program.set(pixel=1 / zoom), self._buffer, LAYOUT, len(quads))

    def show(self, part: Rect, view: Rect, target: Target, *, opaque: bool) -> None:
        """Put a part of `view` in its place in `target`, which is in use."""
        width, height = self.surface.size
        for x, y, across, down in part.tiles(width, height):
            piece = Rect(x % width, y % height, across, down)
            self.surface.show(piece, target, x - view.x, y - view.y, opaque=opaque)

    def stretch(self, view: Rect, zoom: float, target: Target) -> None:
        """Fill `target`, which is in use, with a view at another zoom."""
        (width, height), scale, viewport = self.surface.size, self.zoom / zoom, target.viewport
        shift = (view.x - viewport.x) * scale % width, (-view.bottom - viewport.y) * scale % height
        self.surface.texture.use(UNITS["picture"])
        program = self._gpu.program("screen", "show", "STRETCH").set(shift=shift, scale=scale)
        self._gpu.draw_rect(program, Rect(0, 0, *target.size), target.size, blend=True)
