"""Meshes of cubes, kept by the section: made as they come into sight, and dropped well out of it."""

from collections.abc import Callable

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.render import mesh
from minegl.render.driver import CULL_FACE
from minegl.render.gpu import Gpu, Program
from minegl.world.blocks import NO_WALL
from minegl.world.rect import Rect
from minegl.world.space import WALL_DEPTH
from minegl.world.world import World

MAX_CLIFF = 64  # rows that the overland's front reaches down into a valley of the map


class Sections:
    def __init__(self, gpu: Gpu, build: Callable[[Rect], NDArray[np.void]], size: tuple[int, int]) -> None:
        self._gpu, self._build, self._size = gpu, build, size
        self._meshes: dict[Rect, tuple[moderngl.Buffer, int]] = {}

    def spoil(self, cells: Rect) -> None:
        self._drop(lambda section: bool((section & cells).area))

    def keep(self, cells: Rect) -> None:
        self._drop(lambda section: not cells.holds(section))

    def draw(self, program: Program, cells: Rect, origin: tuple[int, int]) -> None:
        gpu, (width, height) = self._gpu, self._size
        near = cells.grown(2 * width)
        self._drop(lambda section: not (section & near).area)
        gpu.gl.switch(CULL_FACE, True)
        for x, y, _, _ in cells.tiles(width, height):
            section = Rect(x - x % width, y - y % height, width, height)
            if section not in self._meshes:
                vertices = self._build(section)
                self._meshes[section] = gpu.buffer(), len(vertices) // 4
                gpu.fill(self._meshes[section][0], vertices)
                gpu.counters.meshed_cells += section.area
            buffer, count = self._meshes[section]
            gpu.draw_quads(
                program.set(section=(section.x - origin[0], section.y - origin[1], 0)),
                buffer,
                mesh.LAYOUT,
                count,
            )
        gpu.gl.switch(CULL_FACE, False)

    def release(self) -> None:
        self._drop(lambda _: True)

    def _drop(self, unwanted: Callable[[Rect], bool]) -> None:
        for section in list(filter(unwanted, self._meshes)):
            self._gpu.free(self._meshes.pop(section)[0])


def map_faces(world: World, front: int, section: Rect) -> NDArray[np.void]:
    """The floors, ceilings and sides that the map's blocks turn to the air, from the depth `front`."""
    blocks, walls = world.regions.read(section.grown(1))
    cubes = np.zeros((WALL_DEPTH - front + 2, *blocks.shape), np.uint8)
    cubes[1:-1] = blocks * world.theme.solid[blocks]
    solid = cubes > 0
    solid[-1] = walls != NO_WALL
    solid[0] = solid[-1] & (front < 0)
    vertices = mesh.exposed_faces(cubes, solid, (mesh.TOP, mesh.LEFT, mesh.RIGHT, mesh.BOTTOM))
    vertices["corner"][:, 2] += front
    return vertices


def overland_faces(world: World, section: Rect) -> NDArray[np.void]:
    """The overland over these columns, with y counted from the ground."""
    overland, columns = world.overland, section.grown(1) & Rect(0, section.y, world.width, 1)
    stacks = overland.columns(columns.x, columns.right)
    rows, levels, _ = stacks.shape
    # Where the map's surface is under the ground, a cliff goes down to meet it.
    drop = np.minimum(world.skyline(columns.x, columns.right) - world.ground, MAX_CLIFF)
    cliff = (np.arange(1, drop.max() + 1)[:, None] <= drop) * np.uint8(world.theme.overland[0])
    stacks[0, 0] = np.where(world.theme.solid[stacks[0, 0]], stacks[0, 0], world.theme.overland[0])
    cubes = np.zeros((rows + 2, levels + len(cliff) + 2, section.width + 2), np.uint8)
    across = columns.within(section.grown(1))[1]
    cubes[1:-1, 1 : levels + 1, across] = stacks[:, ::-1]
    cubes[1:-1, levels + 1 : -1, across] = cliff
    vertices = mesh.exposed_faces(cubes, cubes > 0, (mesh.FRONT, mesh.TOP, mesh.LEFT, mesh.RIGHT))
    vertices["corner"] += np.array([0, 1 - levels, WALL_DEPTH, 0], np.int16)
    return vertices
