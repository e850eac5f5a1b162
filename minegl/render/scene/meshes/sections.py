"""Meshes of cubes, kept by the section: made as they come into sight, and dropped well out of it."""

from collections.abc import Callable, Iterable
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
        channels: Iterable[str] = (),
    ) -> None:
        """`build` gives the vertices of a section, which is a rectangle of `size` cells.

        A section is built again when any of `channels` changes in it or beside it.
        """
        self._gpu, self._world = scene.gpu, scene.world
        self._build, self._size = build, size
        self._meshes: dict[Rect, _Mesh] = {}
        for channel in channels:
            scene.follower.watch(channel, self._drop_edited)

    def draw(
        self, program: Program, cells: Rect, origin: tuple[int, int], *, farthest_first: bool = False
    ) -> None:
        """Draw the sections that these cells touch, starting with the one nearest to the cell `origin`."""
        gpu, (width, height), (left, top) = self._gpu, self._size, origin
        near = cells.grown(KEPT * width)
        self._drop([section for section in self._meshes if not (section & near).area])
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

    def _drop_edited(self, edit: Rect) -> None:
        self._drop([section for section in self._meshes if (section & edit.grown(1)).area])

    def _drop(self, sections: list[Rect]) -> None:
        for section in sections:
            self._gpu.free(self._meshes.pop(section).buffer)
