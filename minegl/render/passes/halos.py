"""The halos pass: a flickering glow round each flame. It is added over the picture, so no canvas changes."""

from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.passes.props import PROP_DEPTH, ChosenCells
from minegl.render.scene.scene import Scene


class HalosPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._flames = ChosenCells(scene, scene.theme.flames & scene.theme.animated)

    def draw(self, frame: Frame, projection: Projection) -> None:
        if frame.lit and "blocks" in frame.layers and self._flames.any():
            program = self._scene.program("light/halo", "light/halo", projection)
            self._flames.draw(program.set(time=frame.time, depth=PROP_DEPTH))
