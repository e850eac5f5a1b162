"""Meshes of cubes, kept by the section: made as they come into sight, and dropped well out of it."""

from collections.abc import Callable

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.render.gl.enums import CULL_FACE
from minegl.render.gl.gpu import Gpu, Program
from minegl.render.meshes import mesh
from minegl.world.world import World


class Sections:
    """`build` gives a section's vertices. If it reads `world`, a section is made again when it is edited."""

    def __init__(
        self,
        gpu: Gpu,
        build: Callable[[Rect], NDArray[np.void]],
        size: tuple[int, int],
        world: World | None = None,
    ) -> None:
        self._gpu, self._build, self._size, self._world = gpu, build, size, world
        self._revision = world.revision if world else 0
        # For each section: its vertices, how many quads they make, and the cells that they were made from.
        self._meshes: dict[Rect, tuple[moderngl.Buffer, int, bytes]] = {}

    def draw(self, program: Program, cells: Rect, origin: tuple[int, int], *, inwards: bool = False) -> None:
        """Draw the sections that these cells touch, from the cell `origin` outwards, or `inwards`."""
        gpu, (width, height), (left, top) = self._gpu, self._size, origin
        near = cells.grown(3 * width)
        self._drop([section for section in self._meshes if not (section & near).area])
        self._follow_edits()
        sections = [
            Rect(x - x % width, y - y % height, width, height) for x, y, _, _ in cells.tiles(width, height)
        ]
        sections.sort(
            key=lambda one: abs(one.x + width / 2 - left - 0.5) + abs(one.y + height / 2 - top),
            reverse=inwards,
        )
        gpu.gl.switch(CULL_FACE, True)
        for section in sections:
            if section not in self._meshes:
                vertices = self._build(section)
                self._meshes[section] = gpu.buffer(), len(vertices) // 4, self._cells(section)
                gpu.fill(self._meshes[section][0], vertices)
                gpu.counters.meshed_cells += section.area
            buffer, count, _ = self._meshes[section]
            gpu.draw_quads(
                program.set(section=(section.x - left, section.y - top, 0)), buffer, mesh.LAYOUT, count
            )
        gpu.gl.switch(CULL_FACE, False)

    def release(self) -> None:
        self._drop(list(self._meshes))

    def _follow_edits(self) -> None:
        if self._world and self._world.revision != self._revision:
            edited = [region.area.grown(1) for region in self._world.regions.edited(since=self._revision)]
            touched = [section for section in self._meshes if any((section & area).area for area in edited)]
            self._drop([section for section in touched if self._cells(section) != self._meshes[section][2]])
            self._revision = self._world.revision

    def _cells(self, section: Rect) -> bytes:
        return b"".join(map(bytes, self._world.regions.read(section.grown(1)))) if self._world else b""

    def _drop(self, sections: list[Rect]) -> None:
        self._gpu.free(*[self._meshes.pop(section)[0] for section in sections])
