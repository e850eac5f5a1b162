"""One of each pass that keeps something between frames, for the views to share."""

from collections.abc import Iterator
from contextlib import contextmanager

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas
from minegl.render.canvas.canvases import Canvases
from minegl.render.frame import Frame
from minegl.render.gl.driver import SETTINGS_3D
from minegl.render.gl.enums import BLEND, DEPTH_TEST
from minegl.render.gl.offscreen import Offscreen
from minegl.render.passes.bedrock import BedrockPass
from minegl.render.passes.cubes import CubesPass
from minegl.render.passes.decor import PaintedDecorPass, StandingDecorPass
from minegl.render.passes.effects import EffectsPass
from minegl.render.passes.lighting import LightingPass
from minegl.render.passes.liquids import LiquidsPass
from minegl.render.passes.over import draw_fog_of_war
from minegl.render.passes.overland import OverlandPass
from minegl.render.passes.sky import SkyPass
from minegl.render.passes.sky_layers import SkyLayersPass
from minegl.render.passes.sprites import SpritesPass
from minegl.render.passes.terrain import paint_terrain
from minegl.render.scene.scene import Scene


class Passes:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.canvases = Canvases(scene)
        self.painted_decor = PaintedDecorPass(scene)
        self.lighting = LightingPass(scene)
        self.liquids = LiquidsPass(scene)
        self.sky = SkyPass(scene)
        self.sky_layers = SkyLayersPass(scene)
        self.overland = OverlandPass(scene)
        self.bedrock = BedrockPass(scene)
        self.cubes = CubesPass(scene)
        self.decor = StandingDecorPass(scene)
        self.sprites = SpritesPass(scene)
        self.effects = EffectsPass(scene)
        self._picture_3d = Offscreen(scene.gpu, depth=True)

    def paint_canvases(self, frame: Frame, view: Rect, zoom: float) -> Canvas:
        """Bring the scene and the canvases up to date for these pixels. Gives the canvas to show."""
        unlit, lit = self.canvases.unlit, self.canvases.lit
        to_paint, to_light = self.canvases.update(frame, view, zoom)
        if to_paint and frame.shows_terrain:
            paint_terrain(self.scene, frame, unlit, to_paint)
            self.painted_decor.paint(frame, unlit, to_paint)
        if to_light:
            self.lighting.paint(unlit, lit, to_light)
        self.scene.gpu.gl.use(frame.target)
        shown = lit if frame.has_lit_canvas else unlit
        shown.picture.set_smooth(True)
        return shown

    @contextmanager
    def depth_tested(self, frame: Frame, projection: Projection) -> Iterator[None]:
        """Draw to a picture of our own, as the target may have no depth buffer. Then show it, under fog."""
        gl, picture, opaque = self.scene.gpu.gl, self._picture_3d, "sky" in frame.layers
        picture.resize(frame.target.size)
        gl.use(picture.target)
        if not opaque:
            gl.clear()
        gl.apply(SETTINGS_3D)
        gl.clear(depth=True)
        gl.switch(BLEND, False)
        gl.switch(DEPTH_TEST, True)
        yield
        gl.switch(DEPTH_TEST, False)
        gl.use(frame.target)
        picture.show(Rect(0, 0, *picture.size), frame.target, 0, 0, opaque=opaque)
        draw_fog_of_war(self.scene, frame, projection, picture.depth)
