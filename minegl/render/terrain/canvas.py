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

SCROLL_STEP = 128  # While the view scrolls, the canvas is painted ahead to a multiple of this many pixels.
SHORT_STEP = 32  # The same, for a canvas that is often painted again before it has scrolled far.
JUMP_STEP = 4  # After a jump it may soon jump again, so little is painted ahead.
LAYOUT = ("in_clip", "2f"), ("in_cell", "2i"), ("in_offset", "2f"), ("in_materials", "2i")


class Canvas:
    """Rectangles are in pixels from the world's origin."""

    def __init__(self, gpu: Gpu, textures: int = 1, step: int = SCROLL_STEP) -> None:
        self._gpu, self._step = gpu, step
        self.picture = Offscreen(gpu, textures=textures)
        self.zoom = 0.0
        self.painted = NOWHERE
        self._buffer = gpu.buffer()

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
        self.painted = needed.aligned(self._step if (old & needed).area else JUMP_STEP)
        return self.painted.without(old)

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
    return (view + 2 * SCROLL_STEP + PAGE - 1) // PAGE * PAGE
