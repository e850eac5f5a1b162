"""The glass pass: see-through solids in the 3D views, as cubes that are blended over what is behind them."""

from functools import partial

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene.meshes.faces import glass_faces
from minegl.render.scene.meshes.sections import Sections
from minegl.render.scene.scene import Scene
from minegl.world.space import WALK_FRONT


class GlassPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.has_glass = any(block.see_through for block in scene.theme.blocks.values())
        self._tilted, self._walk = (
            Sections(scene, partial(glass_faces, front=front), ["blocks", "shapes"])
            for front in (0, WALK_FRONT)
        )

    def draw(self, frame: Frame, projection: Projection, seen: Rect) -> None:
        if not self.has_glass or "blocks" not in frame.layers:
            return
        scene, sections = self._scene, self._walk if projection.first_person else self._tilted
        scene.gpu.gl.glDepthMask(0)
        scene.gpu.gl.switch(BLEND, True)
        program = scene.program("cubes/face", "cubes/face", projection, LIGHT=frame.lit, GLASS=True)
        cells = seen & scene.world.bounds
        sections.draw(program.set(time=frame.time), cells, projection.origin, farthest_first=True)
