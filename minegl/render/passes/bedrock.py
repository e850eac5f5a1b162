"""The bedrock pass: rock beside and under the map, which fades out, so that the map has no bare edge."""

from functools import cached_property

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.constants import BEDROCK_REACH
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene.scene import Scene
from minegl.theme.blocks import NO_WALL

LAYERS = frozenset({"sky", "overland", "walls"})  # It is scenery that continues the wall, over the sky.
OVERLAP = 0.3125  # Blocks that it reaches behind the map, whose wall draws back from the edge.
SAMPLES = 5  # columns that are looked at to tell whether a map has walls


class BedrockPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def draw(self, frame: Frame, projection: Projection, seen: Rect, depth: float = 0) -> None:
        """`seen` is the cells that are in sight."""
        world = self._scene.world
        near = seen & world.bounds.grown(BEDROCK_REACH)
        left, right, bottom = OVERLAP, world.width - OVERLAP, world.bounds.bottom - OVERLAP
        is_in_sight = near.area and (near.x < left or near.right > right or near.bottom > bottom)
        if not (is_in_sight and frame.layers >= LAYERS and self._has_walls()):
            return
        (_, left_top), *_, (_, right_top) = self._surface
        for first, top, last in (
            (near.x, left_top, left),
            (left, bottom, right),
            (right, right_top, near.right),
        ):
            bounds = max(first, near.x), max(top, near.y), min(last, near.right), near.bottom
            if bounds[0] < bounds[2] and bounds[1] < bounds[3]:
                self._draw(frame, projection, bounds, depth, surface=top)

    @cached_property
    def _surface(self) -> list[tuple[int, int]]:
        """The first cell of rock in a few columns, from the map's first to its last."""
        world = self._scene.world
        columns = [(world.width - 1) * step // (SAMPLES - 1) for step in range(SAMPLES)]
        return [(x, min(int(world.skyline(x, x + 1)[0]), world.bounds.bottom - 1)) for x in columns]

    def _has_walls(self) -> bool:
        """A map without them is one that floats in the sky."""
        return any(self._scene.world.wall(x, y) != NO_WALL for x, y in self._surface)

    def _draw(
        self, frame: Frame, projection: Projection, bounds: tuple[float, ...], depth: float, surface: float
    ) -> None:
        """`bounds` is the left, top, right and bottom, in blocks."""
        scene, world, (x, y) = self._scene, self._scene.world, projection.origin
        program = scene.program("cubes/plane", "sky/bedrock", projection, LIGHT=frame.lit).set(
            bounds=(bounds[0] - x, bounds[1] - y, bounds[2] - x, bounds[3] - y),
            depth=depth,
            block=world.theme.overland[0],
            pixel=1 / projection.zoom,
            sides=(-x, surface - y, world.width - x, world.bounds.bottom - y),
        )
        scene.gpu.gl.switch(BLEND, True)
        scene.gpu.draw_strip(program)
