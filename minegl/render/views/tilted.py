"""The tilted view: the map as cubes one block deep, whose fronts and wall come from the canvas."""

from dataclasses import replace
from math import sqrt

from minegl.colours import unit_colour
from minegl.rect import Rect
from minegl.render.cameras.flat import Size
from minegl.render.cameras.perspective import TiltedCamera
from minegl.render.frame import Frame
from minegl.render.passes.props import draw_3d_props, draw_halos
from minegl.render.views.passes import Passes
from minegl.world.space import WALL_DEPTH

SHARPER = 1.15  # The canvas is this much finer than the middle of the view, for the sake of the near side.
MOST_CANVAS = 4  # It has at most this many screens' worth of pixels.
FOG_START = 0.75  # of the way to the far plane


def draw_tilted(passes: Passes, frame: Frame, camera: TiltedCamera) -> None:
    scene, size = passes.scene, frame.target.size
    # The same number of cells wherever the camera is, so that the canvas keeps its size and zoom.
    seen = replace(camera, x=0, y=0).sight(size, 0, WALL_DEPTH).grown(1).moved(*camera.origin)
    zoom = _canvas_zoom(camera, size, seen, scene.gpu.max_side)
    fog_start = FOG_START * camera.depth_range(size)[1]
    projection = camera.projection(size, camera.zoom, unit_colour(scene.theme.sky.deep), fog_start)

    canvas = passes.paint_canvases(frame, seen.scaled(zoom), float(zoom))
    has_gap = not passes.canvases.outline.opaque(frame, zoom).holds(seen.scaled(zoom))
    with passes.depth_tested(frame, projection):
        passes.cubes.draw_tilted(frame, projection, seen, canvas)
        # The wall hides all that is behind it, unless it has a gap or fades into the distance.
        if has_gap or projection.has_fog_on(seen, WALL_DEPTH):
            passes.overland.draw_3d(frame, camera, projection, seen)
            passes.sky.draw_tilted(frame, camera, projection, seen)
            passes.sky_layers.draw_3d(frame, camera, projection, seen)
            passes.bedrock.draw(frame, projection, seen, WALL_DEPTH)
        passes.cubes.draw_glass(frame, projection, seen)
        passes.decor.draw(frame, projection, seen)
        draw_3d_props(scene, frame, projection)
        draw_halos(scene, frame, projection)
        passes.sprites.draw_3d(frame, projection)
        passes.liquids.draw_3d(frame, projection)
        passes.sprites.draw_grid(frame, projection)


def _canvas_zoom(camera: TiltedCamera, size: Size, seen: Rect, max_side: int) -> int:
    affordable = sqrt(MOST_CANVAS * size[0] * size[1] / seen.area)
    possible = max_side / 2 / max(seen.width, seen.height)
    return max(round(min(SHARPER * camera.zoom, affordable, possible)), 1)
