"""A picture a little larger than the view. It wraps round as the view scrolls, so a pixel is painted once."""

from collections.abc import Iterable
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

LEAD = 224  # While the view scrolls, the canvas is painted up to this many pixels ahead of it,
MARGIN = 8  # and by this many all round it, or up to twice as many.
GROWTH = 1.2  # The lead is at most this many times as far as the view has come since the last one.
JUMP_STEP = 4  # After a jump it may soon jump again, so it is painted only up to a multiple of this.
LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f"), ("in_materials", "2i")


class Canvas:
    """Rectangles are in pixels from the world's origin."""

    def __init__(self, gpu: Gpu, textures: int = 1, lead: int = LEAD) -> None:
        self._gpu, self._lead = gpu, lead
        self.picture = Offscreen(gpu, textures=textures)
        self.zoom = 0.0
        self.painted = NOWHERE
        self._buffer = gpu.buffer()
        self._last_view = NOWHERE  # when `painted` last moved

    def forget(self) -> None:
        self.painted = NOWHERE

    def scroll(self, view: Rect, zoom: float, needed: Rect | None = None) -> list[Rect]:
        """Move to cover `view`, or the part of it that is `needed`. Gives what the caller must now paint."""
        size = _side(view.width), _side(view.height)
        if zoom != self.zoom or size != self.picture.size:
            self.picture.resize(size)
            self.zoom = zoom
            self.forget()
        old, needed = self.painted, needed or view
        if old.holds(needed):
            return []
        if (old & needed).area:
            self.painted = self._ahead(needed, view.x - self._last_view.x, view.y - self._last_view.y)
        else:
            self.painted = needed.aligned(JUMP_STEP)
        self._last_view = view
        return self.painted.without(old)

    def _ahead(self, needed: Rect, dx: int, dy: int) -> Rect:
        """What the view will sweep over if it goes on as it has come. Both ways then run out together."""
        # The lead grows only while the view keeps going, as one that has just started may soon turn.
        scale = min(GROWTH, self._lead / max(abs(dx), abs(dy), 1))
        return (needed | needed.moved(round(dx * scale), round(dy * scale))).grown(MARGIN).aligned(MARGIN)

    def paint(self, program: Program, quads: NDArray[np.float32]) -> None:
        """Replace the pixels under these quads, from quads.py. The vertex shader is terrain/page."""
        gpu = self._gpu
        gpu.gl.use(self.picture.target)
        gpu.gl.switch(BLEND, False)
        gpu.fill(self._buffer, quads)
        gpu.draw_quads(program.set(pixel=1 / self.zoom), self._buffer, LAYOUT, len(quads))

    def pieces(self, part: Rect) -> Iterable[tuple[Rect, Rect]]:
        """A part cut up where the picture wraps round: each piece, and where in the picture it lies."""
        width, height = self.picture.size
        for piece in part.tiles(width, height):
            yield piece, Rect(piece.x % width, piece.y % height, piece.width, piece.height)

    def show(self, part: Rect, view: Rect, target: Target, *, opaque: bool) -> None:
        """Put a part of `view` in its place in `target`, which is in use."""
        for piece, stored in self.pieces(part):
            self.picture.show(stored, target, piece.x - view.x, piece.y - view.y, opaque=opaque)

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
    left, top = floor((cells.x + dx - margin) * zoom), floor((cells.y + dy - margin) * zoom)
    right, bottom = ceil((cells.right + dx + margin) * zoom), ceil((cells.bottom + dy + margin) * zoom)
    return Rect.between(left, top, right, bottom)


def _side(view: int) -> int:
    """Room for the view and for what is painted ahead, in whole pages."""
    return (view + LEAD + 4 * MARGIN + PAGE - 1) // PAGE * PAGE
