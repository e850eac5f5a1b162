"""Meshes of cubes, kept by the section: made as they come into sight, and dropped well out of it."""

from collections.abc import Callable
from typing import NamedTuple

import moderngl

from minegl.rect import Rect
from minegl.render.gl.enums import CULL_FACE
from minegl.render.gl.shaders import Program
from minegl.render.scene.meshes.mesh import LAYOUT, Vertices
from minegl.render.scene.scene import Scene
from minegl.world.world import World

SIDE = 32  # of a section, in cells
KEPT = 3  # Sections up to this many out of sight are kept.


class _Mesh(NamedTuple):
    buffer: moderngl.Buffer
    quads: int


class Sections:
    def __init__(self, scene: Scene, build: Callable[[World, Rect], Vertices], channels: list[str]) -> None:
        """`build` gives a section's vertices, again whenever any of `channels` changes in it or beside it."""
        self._gpu, self._world, self._build = scene.gpu, scene.world, build
        self._meshes: dict[Rect, _Mesh] = {}
        for channel in channels:
            scene.follower.watch(channel, self._drop_edited)

    def draw(self, program: Program, cells: Rect, origin: tuple[int, int], *, farthest_first: bool) -> None:
        """Draw the sections that these cells touch, starting with the one nearest to the cell `origin`."""
        gpu, (left, top), near = self._gpu, origin, cells.grown(KEPT * SIDE)
        self._drop([section for section in self._meshes if not (section & near).area])
        sections = [part.aligned(SIDE) for part in cells.tiles(SIDE, SIDE)]
        sections.sort(
            key=lambda one: abs(one.x + SIDE / 2 - left - 0.5) + abs(one.y + SIDE / 2 - top),
            reverse=farthest_first,
        )
        gpu.gl.switch(CULL_FACE, True)
        for section in sections:
            mesh = self._meshes.get(section) or self._make(section)
            program.set(section=(section.x - left, section.y - top, 0))
            gpu.draw_quads(program, mesh.buffer, LAYOUT, mesh.quads)
        gpu.gl.switch(CULL_FACE, False)

    def _make(self, section: Rect) -> _Mesh:
        vertices = self._build(self._world, section)
        mesh = self._meshes[section] = _Mesh(self._gpu.buffer(), len(vertices) // 4)
        self._gpu.fill(mesh.buffer, vertices)
        self._gpu.counters.meshed_cells += section.area
        return mesh

    def _drop_edited(self, edit: Rect) -> None:
        self._drop([section for section in self._meshes if (section & edit.grown(1)).area])

    def _drop(self, sections: list[Rect]) -> None:
        for section in sections:
            self._gpu.free(self._meshes.pop(section).buffer)
