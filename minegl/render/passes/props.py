"""The cells that a canvas cannot hold: animated blocks, and those that are not solid."""

import numpy as np

from minegl.render.frame import Frame, Scene, Stance, layer_defines
from minegl.render.gl.enums import BLEND

LAYOUT = (("in_prop", "3i"),)
LOOSE, SOLID = 1, 2
RIM = 0.3  # blocks that a solid block's material can reach into the next cell


class Props:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._kinds = np.zeros(256, np.uint8)
        for block in scene.world.theme.blocks.values():
            self._kinds[block.id] = LOOSE if not block.solid else SOLID * (block.texture.frame_count > 1)
        self._buffers = {kind: scene.gpu.buffer() for kind in (LOOSE, SOLID)}
        self._counts = dict.fromkeys(self._buffers, 0)
        self._version = -1

    def release(self) -> None:
        self._scene.gpu.free(*self._buffers.values())

    def draw(self, kind: int, frame: Frame, stance: Stance, depth: float) -> None:
        """Draw every resident cell of one kind, in one call. Solid ones before depth 0 are cubes' fronts."""
        scene = self._scene
        if self._version != scene.resident.version:
            self._gather()
        if self._counts[kind]:
            defines = layer_defines(frame.layers, "light")
            if kind == SOLID:
                defines += ["ANIMATED", *["CUBES"] * (depth < 0)]
            program = scene.program("sprites/prop", "sprites/prop", *defines, stance=stance)
            program.set(time=frame.time, depth=depth, margin=RIM * (kind == SOLID))
            scene.gpu.gl.switch(BLEND, True)
            scene.gpu.draw_strip(program, self._buffers[kind], LAYOUT, self._counts[kind])

    def _gather(self) -> None:
        resident = self._scene.resident
        blocks = resident.blocks(resident.area)
        rows, columns = np.divmod(np.flatnonzero(self._kinds.take(blocks) > 0), resident.area.width)
        self._counts = dict.fromkeys(self._buffers, 0)
        if len(rows):
            ids = blocks[rows, columns]
            props = np.stack((columns + resident.area.x, rows + resident.area.y, ids), axis=1).astype(
                np.int32
            )
            for kind, buffer in self._buffers.items():
                chosen = props[self._kinds[ids] == kind]
                self._counts[kind] = len(chosen)
                self._scene.gpu.fill(buffer, chosen)
        self._version = resident.version
