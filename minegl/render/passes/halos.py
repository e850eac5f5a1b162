"""The halos pass: a flickering glow round each flame. It is added over the picture, so no canvas changes."""

from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.passes.props import PROP_DEPTH
from minegl.render.scene.chosen import LAYOUT
from minegl.render.scene.scene import Scene


def draw_halos(scene: Scene, frame: Frame, projection: Projection) -> None:
    flames = scene.flames
    if flames.count and frame.lit and "blocks" in frame.layers:
        program = scene.program("light/halo", "light/halo", projection)
        program.set(time=frame.time, depth=PROP_DEPTH)
        scene.gpu.gl.switch(BLEND, True)
        scene.gpu.draw_strip(program, flames.buffer, LAYOUT, flames.count)
