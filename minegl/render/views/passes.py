"""One of each pass, for the views to share."""

from collections.abc import Iterator
from contextlib import contextmanager

from minegl.rect import Rect
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND, DEPTH_TEST
from minegl.render.gl.offscreen import Offscreen
from minegl.render.passes.bedrock import BedrockPass
from minegl.render.passes.cubes import CubesPass
from minegl.render.passes.decor import PaintedDecorPass, StandingDecorPass
from minegl.render.passes.glass import GlassPass
from minegl.render.passes.halos import HalosPass
from minegl.render.passes.lighting import LightingPass
from minegl.render.passes.liquids import LiquidsPass
from minegl.render.passes.overland import OverlandPass
from minegl.render.passes.props import PropsPass
from minegl.render.passes.show import ShowPass
from minegl.render.passes.sky import SkyPass
from minegl.render.passes.sprites import SpritesPass
from minegl.render.passes.terrain import TerrainPass
from minegl.render.scene.scene import Scene


class Passes:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        painted_decor = PaintedDecorPass(scene)
        self.terrain = TerrainPass(scene, painted_decor)
        self.show = ShowPass(scene, painted_decor)
        self.liquids = LiquidsPass(scene)
        self.lighting = LightingPass(scene, self.terrain, self.show, self.liquids)
        self.sky = SkyPass(scene)
        self.overland = OverlandPass(scene)
        self.bedrock = BedrockPass(scene)
        self.cubes = CubesPass(scene)
        self.decor = StandingDecorPass(scene, painted_decor)
        self.props = PropsPass(scene)
        self.glass = GlassPass(scene, self.props)
        self.halos = HalosPass(scene)
        self.sprites = SpritesPass(scene)
        self._picture_3d = Offscreen(scene.gpu, depth=True)

    @contextmanager
    def depth_tested(self, frame: Frame) -> Iterator[None]:
        """Draw to a picture of our own and then show it, as the caller's target may have no depth buffer."""
        gl, picture, opaque = self.scene.gpu.gl, self._picture_3d, "sky" in frame.layers
        picture.resize(frame.target.size)
        gl.use(picture.target)
        if not opaque:
            gl.clear()
        gl.clear(depth=True)
        gl.switch(BLEND, False)
        gl.switch(DEPTH_TEST, True)
        yield
        gl.switch(DEPTH_TEST, False)
        gl.use(frame.target)
        picture.show(Rect(0, 0, *picture.size), frame.target, 0, 0, opaque=opaque)
