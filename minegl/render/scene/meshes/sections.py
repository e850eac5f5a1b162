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

KEPT = 3  # Sections up to this many out of sight are kept.


class _Mesh(NamedTuple):
    buffer: moderngl.Buffer
    quads: int


class Sections:
    def __init__(
        self,
        scene: Scene,
        build: Callable[[World, Rect], Vertices],
        size: tuple[int, int],
        *,
        follow_edits: bool = False,
    ) -> None:
        """`build` gives the vertices of a section, which is a rectangle of `size` cells."""
        self._gpu, self._world = scene.gpu, scene.world
        self._build, self._size, self._follow_edits = build, size, follow_edits
        self._revision = scene.world.revision
        self._meshes: dict[Rect, _Mesh] = {}

    def draw(
        self, program: Program, cells: Rect, origin: tuple[int, int], *, farthest_first: bool = False
    ) -> None:
        """Draw the sections that these cells touch, starting with the one nearest to the cell `origin`."""
        gpu, (width, height), (left, top) = self._gpu, self._size, origin
        self._drop_stale(cells.grown(KEPT * width))
        sections = [
            Rect(x - x % width, y - y % height, width, height) for x, y, _, _ in cells.tiles(width, height)
        ]
        sections.sort(
            key=lambda one: abs(one.x + width / 2 - left - 0.5) + abs(one.y + height / 2 - top),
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

    def _drop_stale(self, near: Rect) -> None:
        """Drop the sections that are far away, and those whose cells or neighbours were edited."""
        edits = []
        if self._follow_edits and self._revision != self._world.revision:
            edits = [
                edit.grown(1) for edit in self._world.changes(self._revision, "blocks", "walls", "weights")
            ]
            self._revision = self._world.revision
        for section in list(self._meshes):
            if not (section & near).area or any((section & edit).area for edit in edits):
                self._gpu.free(self._meshes.pop(section).buffer)
