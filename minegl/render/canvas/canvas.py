"""A picture a little larger than the view. It wraps round as the view scrolls, so a pixel is painted once."""

from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE, Rect
from minegl.render.constants import PAGE
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.offscreen import Offscreen
from minegl.render.gl.shaders import Program

# Pixels that are painted at a time as the view scrolls. A larger strip would make a slow frame.
STEP_ACROSS, STEP_DOWN = 40, 24
MARGIN = 4  # It then reaches at least this far past the view, so that a view that wobbles paints nothing.
AHEAD = STEP_ACROSS + MARGIN  # Pixels round the view that are painted early, in frames that have time.
JUMP_STEP = 4  # After a jump the view may soon jump again, so it is painted only up to a multiple of this.
LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f"), ("in_materials", "2i")


class Canvas:
    """Rectangles are in pixels from the world's origin."""

    def __init__(self, gpu: Gpu, textures: int = 1) -> None:
        self._gpu = gpu
        self.picture = Offscreen(gpu, textures=textures)
        self.zoom = 0.0
        self.painted = NOWHERE
        self.kept = NOWHERE
        """The part of `painted` that it had before the last call of `scroll` or `follow`."""
        self._buffer = gpu.buffer()

    @property
    def cells(self) -> Rect:
        """Those under the painted pixels."""
        return cells_under(self.painted, self.zoom)

    def forget(self) -> None:
        self.painted = NOWHERE

    def scroll(
        self, view: Rect, zoom: float, needed: Rect | None = None, *, early: bool = False
    ) -> list[Rect]:
        """Move to cover `view`, or the part of it that is `needed`. Gives what the caller must now paint.

        `early` also asks for what is near that, a strip at a time.
        """
        self._prepare((_side(view.width), _side(view.height)), zoom)
        old, needed = self.painted, needed or view
        wanted = needed.grown(AHEAD) if early else needed
        if old.holds(wanted):
            return self._move(old)
        if not (old & needed).area:
            return self._move(needed.aligned(JUMP_STEP))
        # Past what it has and what is needed, it grows by no more than one strip.
        moved = (wanted & (old | needed)).grown(MARGIN).aligned(STEP_ACROSS, STEP_DOWN)
        # It moves only along an axis on which it must, so that one frame seldom paints two strips.
        columns = old if old.x <= wanted.x and wanted.right <= old.right else moved
        if columns is moved:
            wanted = needed  # Early rows can wait for another frame.
        rows = old if old.y <= wanted.y and wanted.bottom <= old.bottom else moved
        return self._move(Rect(columns.x, rows.y, columns.width, rows.height))

    def follow(self, other: "Canvas", view: Rect) -> list[Rect]:
        """Keep within another canvas, and catch up with it once `view` needs that. Gives what to paint."""
        self._prepare(other.picture.size, other.zoom)
        shared = self.painted & other.painted
        return self._move(shared if shared.holds(view) else other.painted)

    def _prepare(self, size: tuple[int, int], zoom: float) -> None:
        if zoom != self.zoom or size != self.picture.size:
            self.picture.resize(size)
            self.zoom = float(zoom)  # An int would make the kernel that cuts quads compile again.
            self.forget()

    def _move(self, area: Rect) -> list[Rect]:
        old, self.painted = self.painted, area
        if area == old:
            self.kept = area
            return []
        self.kept = old & area
        return area.without(old)

    def paint(self, program: Program, quads: NDArray[np.float32]) -> None:
        """Replace the pixels under these quads, from quads.py. The vertex shader is terrain/page."""
        gpu = self._gpu
        gpu.gl.use(self.picture.target)
        gpu.gl.switch(BLEND, False)
        gpu.fill(self._buffer, quads)
        gpu.draw_quads(program.set(pixel=1 / self.zoom), self._buffer, LAYOUT, len(quads))

    def show(self, part: Rect, view: Rect, target: Target, *, opaque: bool) -> None:
        """Put a part of `view` in its place in `target`, which is in use."""
        width, height = self.picture.size
        for x, y, across, down in part.tiles(width, height):  # It is cut where the picture wraps round.
            stored = x % width, y % height, across, down
            self.picture.show(stored, target, x - view.x, y - view.y, opaque=opaque)

    def stretch(self, view: Rect, zoom: float, target: Target, *, opaque: bool) -> None:
        """Fill `target`, which is in use, with a view at another zoom."""
        (width, height), scale, viewport = self.picture.size, self.zoom / zoom, target.viewport
        shift = (view.x - viewport.x) * scale % width, (-view.bottom - viewport.y) * scale % height
        self._gpu.bind(picture=self.picture.textures[0])
        program = self._gpu.program("lib/screen", "lib/show", STRETCH=True).set(shift=shift, scale=scale)
        self._gpu.draw_rect(program, Rect(0, 0, *target.size), target.size, blend=not opaque)


def cells_under(pixels: Rect, zoom: float) -> Rect:
    x, y, width, height = pixels
    return Rect.between(floor(x / zoom), floor(y / zoom), ceil((x + width) / zoom), ceil((y + height) / zoom))


def pixels_of(cells: Rect, zoom: float, margin: float, dx: float = 0, dy: float = 0) -> Rect:
    """The pixels that cells cover, once they are grown by `margin` blocks and moved by (dx, dy)."""
    x, y = cells.x + dx, cells.y + dy
    return pixels_in((x - margin, y - margin, x + cells.width + margin, y + cells.height + margin), zoom)


def pixels_in(bounds: tuple[float, float, float, float], zoom: float) -> Rect:
    """The pixels that hold a left, top, right and bottom in blocks."""
    left, top, right, bottom = bounds
    return Rect.between(floor(left * zoom), floor(top * zoom), ceil(right * zoom), ceil(bottom * zoom))


def _side(view: int) -> int:
    """Room for the view and for what is painted round it, in whole pages."""
    return ceil((view + 2 * (AHEAD + MARGIN + STEP_ACROSS)) / PAGE) * PAGE
