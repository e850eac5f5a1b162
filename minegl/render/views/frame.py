"""One frame, through whichever view its camera asks for, and then through its effects."""

from typing import TypeAlias

from minegl.render.cameras.flat import Camera
from minegl.render.cameras.perspective import TiltedCamera, WalkCamera
from minegl.render.frame import Frame
from minegl.render.views.flat import draw_flat
from minegl.render.views.passes import Passes
from minegl.render.views.tilted import draw_tilted
from minegl.render.views.walk import draw_walk

AnyCamera: TypeAlias = Camera | TiltedCamera | WalkCamera


def draw_frame(passes: Passes, frame: Frame, camera: AnyCamera) -> None:
    plain = frame._replace(target=passes.effects.begin(frame)) if frame.effects else frame
    if isinstance(camera, Camera):
        draw_flat(passes, plain, camera)
    elif isinstance(camera, TiltedCamera):
        draw_tilted(passes, plain, camera)
    else:
        draw_walk(passes, plain, camera)
    if frame.effects:
        passes.effects.draw(frame, camera, passes.canvases.unlit)
