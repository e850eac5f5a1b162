"""The map in the 3D views: its cubes of rock and of glass, and the walls behind them."""

from functools import partial

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas
from minegl.render.constants import WALL_INSET
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene.meshes.faces import glass_faces, map_faces, wall_faces
from minegl.render.scene.meshes.sections import Sections
from minegl.render.scene.scene import Scene
from minegl.world.space import WALK_FRONT, WALL_DEPTH

LEAST_ZOOM = 2.5  # Under this zoom, the cubes' sides are thinner than a pixel.


class CubesPass:
    """Near things are drawn first, so that the depth test saves shading those behind them."""

    def __init__(self, scene: Scene) -> None:
        self._scene, channels = scene, ["blocks", "shapes", *scene.wall_channels]
        self._tilted_sides = Sections(scene, partial(map_faces, front=0), channels)
        self._walk_sides = Sections(scene, partial(map_faces, front=WALK_FRONT), channels)
        self.has_glass = any(block.see_through for block in scene.theme.blocks.values())
        self._tilted_glass = Sections(scene, partial(glass_faces, front=0), ["blocks", "shapes"])
        self._walk_glass = Sections(scene, partial(glass_faces, front=WALK_FRONT), ["blocks", "shapes"])
        self._walk_walls = {
            (mixed, hidden): Sections(scene, partial(wall_faces, mixed=mixed, hidden=hidden), channels)
            for mixed in (False, True)
            for hidden in (False, True)
        }

    def draw_tilted(self, frame: Frame, projection: Projection, seen: Rect, canvas: Canvas) -> None:
        """The canvas has both the cubes' fronts and the wall, and tells them apart by its alpha."""
        if "blocks" in frame.layers:
            self._draw_plane(projection, seen, canvas, depth=0, least_alpha=0.75)
            if projection.zoom >= LEAST_ZOOM:
                self._draw_faces(self._tilted_sides, frame, projection, seen)
        if frame.shows_walls:
            self._draw_plane(projection, seen, canvas, depth=WALL_DEPTH - WALL_INSET, least_alpha=0.25)

    def draw_walk(self, frame: Frame, projection: Projection, seen: Rect) -> None:
        blocks, blendmap = "blocks" in frame.layers, "blendmap" in frame.layers
        if blocks:
            self._draw_faces(self._walk_sides, frame, projection, seen)
        if frame.shows_walls:
            for mixed in (False, True):
                walls = self._walk_walls[mixed, blocks]
                self._draw_faces(walls, frame, projection, seen, WALL=True, MIXED=mixed, BLENDMAP=blendmap)

    def draw_glass(self, frame: Frame, projection: Projection, seen: Rect) -> None:
        """See-through solids are blended over what is behind them, so the farthest come first."""
        if self.has_glass and "blocks" in frame.layers:
            self._scene.gpu.gl.glDepthMask(0)
            self._scene.gpu.gl.switch(BLEND, True)
            glass = self._walk_glass if projection.first_person else self._tilted_glass
            self._draw_faces(glass, frame, projection, seen, GLASS=True)

    def _draw_faces(
        self, sections: Sections, frame: Frame, projection: Projection, seen: Rect, **switches: bool
    ) -> None:
        program = self._scene.program("cubes/face", "cubes/face", projection, LIGHT=frame.lit, **switches)
        cells, is_glass = seen & self._scene.world.bounds, "GLASS" in switches
        sections.draw(program.set(time=frame.time), cells, projection.origin, farthest_first=is_glass)

    def _draw_plane(
        self, projection: Projection, seen: Rect, canvas: Canvas, depth: float, least_alpha: float
    ) -> None:
        scene, (x, y) = self._scene, projection.origin
        cells = (seen & scene.world.bounds).moved(-x, -y)
        if cells.area:
            if not projection.has_fog_on(seen, depth):
                projection = projection._replace(fog=None)  # This variant is a fifth quicker.
            (width, height), zoom = canvas.picture.size, canvas.zoom
            scene.gpu.bind(picture=canvas.picture.textures[0])
            program = scene.program("cubes/plane", "cubes/plane", projection).set(
                bounds=(cells.x, cells.y, cells.right, cells.bottom),
                depth=depth,
                least_alpha=least_alpha,
                canvas_origin=(x * zoom % width / width, -y * zoom % height / height),
                canvas_cell=(zoom / width, -zoom / height),
                margin=0.5 / zoom,
            )
            scene.gpu.draw_strip(program)
