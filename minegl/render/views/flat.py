"""The flat view: the map straight on, over the sky and the overland."""

from minegl.render.cameras.flat import Camera
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import cells_under
from minegl.render.frame import Frame
from minegl.render.passes.over import draw_fog_of_war
from minegl.render.passes.props import draw_flat_props, draw_halos
from minegl.render.passes.show import show_canvas
from minegl.render.views.passes import Passes

MOST_STRETCH = 1.6
STRETCH_ROOM = 0.8  # A canvas that is painted for stretching is zoomed out by this much, to last a while.


def draw_flat(passes: Passes, frame: Frame, camera: Camera) -> None:
    zoom, view = float(camera.zoom), camera.view(frame.target.size)
    canvas_zoom, canvas_view = zoom, view
    if frame.stretch > 1:
        canvas_zoom = max(zoom / frame.stretch, 1.0)
        canvas_view = cells_under(view, zoom / canvas_zoom).grown(1)  # The margin is for the filter.
    elif frame.stretch:
        canvas_zoom = _zoom_to_stretch(zoom, passes.canvases.unlit.zoom)
        canvas_view = Camera(camera.x, camera.y, canvas_zoom).view(frame.target.size)
    projection, seen = Projection.flat(view, zoom), cells_under(view, zoom)

    canvas, outline = passes.paint_canvases(frame, canvas_view, canvas_zoom), passes.canvases.outline
    if gaps := view.without(outline.opaque(frame, zoom)):
        land = passes.overland.opaque(frame, view, zoom)
        if open_sky := [piece for gap in gaps for piece in gap.without(land)]:
            passes.sky.draw_flat(frame, view, zoom, open_sky)
            passes.sky_layers.draw_flat(frame, view, zoom, open_sky)
        passes.overland.draw_flat(frame, view, zoom, gaps)
        passes.bedrock.draw(frame, projection, seen)
    show_canvas(frame, canvas, outline, view, zoom)
    passes.decor.draw(frame, projection, seen)
    draw_halos(passes.scene, frame, projection)
    draw_flat_props(passes.scene, frame, projection)
    passes.sprites.draw_flat(frame, projection)
    passes.liquids.draw_flat(frame, projection, seen)
    draw_fog_of_war(passes.scene, frame, projection)
    passes.sprites.draw_grid(frame, projection)


def _zoom_to_stretch(zoom: float, canvas_zoom: float) -> float:
    """The canvas's own zoom if it will serve, or else one with room to spare."""
    return canvas_zoom if zoom / MOST_STRETCH <= canvas_zoom <= zoom else max(zoom * STRETCH_ROOM, 1.0)
