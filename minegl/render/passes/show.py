"""The flat view's copy of a canvas to the target: a blit where it is opaque, and blended elsewhere."""

from minegl.rect import Rect
from minegl.render.canvas.canvas import Canvas
from minegl.render.canvas.outline import Outline
from minegl.render.frame import Frame


def show_canvas(frame: Frame, canvas: Canvas, outline: Outline, view: Rect, zoom: float) -> None:
    """The frame's target is in use."""
    if not frame.shows_terrain:
        return
    opaque = outline.opaque(frame, zoom) & view
    if canvas.zoom != zoom:
        canvas.stretch(view, zoom, frame.target, opaque=opaque == view)
        return
    for gap in view.without(opaque):
        for filled in outline.filled(zoom):
            canvas.show(gap & filled, view, frame.target, opaque=False)
    canvas.show(opaque, view, frame.target, opaque=True)
