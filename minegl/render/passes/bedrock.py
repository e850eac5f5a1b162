"""The bedrock pass: rock beside and under the map, which fades out, so that the map has no bare edge."""

from functools import cached_property

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.constants import BEDROCK_REACH
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene import Scene
from minegl.theme.blocks import NO_WALL

LAYERS = frozenset({"sky", "overland", "walls"})  # It is scenery that continues the wall, over the sky.
SAMPLES = 5  # columns that are looked at to tell whether a map has walls


class BedrockPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def draw(self, frame: Frame, projection: Projection, seen: Rect, depth: float = 0) -> None:
        """`seen` is the cells that are in sight."""
        world = self._scene.world
        near = seen & world.bounds.grown(BEDROCK_REACH)
        # It starts one cell inside the map's edge, as the wall draws back from there.
        left, right, bottom = 1, max(world.width - 1, 1), world.bounds.bottom - 1
        is_in_sight = near.area and (near.x < left or near.right > right or near.bottom > bottom)
        if not (is_in_sight and frame.layers >= LAYERS and self._has_walls()):
            return
        (_, left_top), *_, (_, right_top) = self._surface
        for part in (
            Rect.between(near.x, left_top, left, near.bottom),
            Rect.between(right, right_top, near.right, near.bottom),
            Rect.between(left, bottom, right, near.bottom),
        ):
            self._draw(frame, projection, part & near, depth, part.y)

    @cached_property
    def _surface(self) -> list[tuple[int, int]]:
        """The first cell of rock in a few columns, from the map's first to its last."""
        world = self._scene.world
        columns = [(world.width - 1) * step // (SAMPLES - 1) for step in range(SAMPLES)]
        return [(x, min(int(world.skyline(x, x + 1)[0]), world.bounds.bottom - 1)) for x in columns]

    def _has_walls(self) -> bool:
        """A map without them is one that floats in the sky."""
        return any(self._scene.world.wall(x, y) != NO_WALL for x, y in self._surface)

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
