"""The bedrock pass: rock beside and under the map, which fades out, so that the map has no bare edge."""

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.constants import BEDROCK_REACH
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene import Scene
from minegl.theme.blocks import NO_WALL

LAYERS = frozenset({"sky", "overland", "walls"})  # It is scenery that continues the wall, over the sky.


class BedrockPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._surfaces: dict[int, int] = {}  # the first row of rock, in the map's first and last column

    def draw(self, frame: Frame, projection: Projection, seen: Rect, depth: float = 0) -> None:
        """`seen` is the cells that are in sight. A side of the map that has no wall stays open."""
        world = self._scene.world
        if world.bounds.holds(seen) or not frame.layers >= LAYERS:
            return
        near, right, bottom = seen & world.bounds.grown(BEDROCK_REACH), world.width, world.bounds.bottom
        for column, left in ((0, -BEDROCK_REACH), (right - 1, right)):
            if (beside := near & (left, near.y, BEDROCK_REACH, near.height)).area:
                surface = self._surface(column)
                if world.wall(column, min(surface, bottom - 1)) != NO_WALL:
                    below = beside & Rect.between(left, surface, beside.right, near.bottom)
                    self._draw(frame, projection, below, depth, surface)
        under = near & (0, bottom, right, BEDROCK_REACH)
        if under.area and world.wall(right // 2, bottom - 1) != NO_WALL:
            self._draw(frame, projection, under, depth, world.ground)

    def _surface(self, column: int) -> int:
        if column not in self._surfaces:
            self._surfaces[column] = int(self._scene.world.skyline(column, column + 1)[0])
        return self._surfaces[column]

    def _draw(self, frame: Frame, projection: Projection, cells: Rect, depth: float, surface: int) -> None:
        if not cells.area:
            return
        scene, world, (x, y) = self._scene, self._scene.world, projection.origin
        program = scene.program("cubes/plane", "sky/bedrock", projection, LIGHT=frame.lit).set(
            bounds=(cells.x - x, cells.y - y, cells.right - x, cells.bottom - y),
            depth=depth,
            block=world.theme.overland[0],
            pixel=1 / projection.zoom,
            sides=(-x, surface - y, world.width - x, world.bounds.bottom - y),
        )
        scene.gpu.gl.switch(BLEND, True)
        scene.gpu.draw_strip(program)
