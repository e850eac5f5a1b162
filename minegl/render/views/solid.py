"""The 3D views: the map as cubes in front of its wall, with the overland behind."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from typing import Generic, TypeVar

import numpy as np

from minegl.generators.overland import ROWS
from minegl.rect import NOWHERE, Rect
from minegl.render.frame import Frame, Scene, Stance, layer_defines
from minegl.render.gl.enums import BLEND, DEPTH_TEST
from minegl.render.gl.gpu import Program
from minegl.render.meshes.faces import MAX_CLIFF, map_faces, wall_faces
from minegl.render.meshes.sections import Sections
from minegl.render.passes.overland import HAZE, Outdoors
from minegl.render.passes.terrain import Painter
from minegl.render.terrain.materials import unit_colour
from minegl.render.views.perspective import Array, Perspective, TiltedCamera, WalkCamera
from minegl.world.space import WALL_DEPTH

SECTION = 32, 32  # cells
INSET = 0.004  # blocks that the wall stands forward, to hide the overland's front
LEAST_ZOOM = 2.5  # under this, the cubes' sides are thinner than a pixel
SHARPER = 1.15  # the tilted view's canvas is finer than its middle by this much, for the near side
MOST_CANVAS = 4  # screens' worth of pixels
BACKDROP = 8  # blocks behind the map at which the tilted view has its sky
GLOOM = 2.0  # rows under the surface at which a walker's fog has turned from haze to darkness

Eye = TypeVar("Eye", bound=Perspective)


class SolidView(ABC, Generic[Eye]):
    """What the tilted and the walk view share."""

    def __init__(self, scene: Scene, outdoors: Outdoors, painter: Painter, front: int) -> None:
        self._scene, self._outdoors, self._painter = scene, outdoors, painter
        self._sides = Sections(scene.gpu, partial(map_faces, scene.world, front), SECTION, scene.world)
        self._meshes = [self._sides]
        self._seen = NOWHERE

    def release(self) -> None:
        for sections in self._meshes:
            sections.release()

    @abstractmethod
    def prepare(self, frame: Frame, camera: Eye) -> Stance:
        """Bring cells, light and any canvas up to date for this camera."""

    def draw(self, frame: Frame, camera: Eye, stance: Stance) -> None:
        """Draw into the target in use, whose depth is clear. Near things go first, to save shading."""
        gpu, size = self._scene.gpu, frame.target.size
        gpu.gl.switch(BLEND, False)
        gpu.gl.switch(DEPTH_TEST, True)
        self._draw_map(frame, camera, stance)
        if "overland" in frame.layers and self._seen.y < self._scene.world.ground + MAX_CLIFF:
            hills = camera.sight(size, WALL_DEPTH, WALL_DEPTH + ROWS)
            haze = HAZE * isinstance(camera, TiltedCamera)  # a walker has fog instead
            self._outdoors.draw_overland(hills, stance, lit="light" in frame.layers, haze=haze)
        if "sky" in frame.layers:
            program = self._sky(camera, stance, size).set(rays=tuple(camera.rays(size).ravel().tolist()))
            gpu.draw_rect(program.set(**stance.uniforms), Rect(0, 0, *size), size, blend=False)

    @abstractmethod
    def _draw_map(self, frame: Frame, camera: Eye, stance: Stance) -> None: ...

    @abstractmethod
    def _sky(self, camera: Eye, stance: Stance, size: tuple[int, int]) -> Program: ...

    def _draw_faces(self, sections: Sections, frame: Frame, stance: Stance, *defines: str) -> None:
        program = self._scene.program(
            "cubes/face", "cubes/face", *layer_defines(frame.layers, "light"), *defines, stance=stance
        )
        sections.draw(program.set(time=frame.time), self._seen & self._scene.world.bounds, stance.origin)


class TiltedView(SolidView[TiltedCamera]):
    def prepare(self, frame: Frame, camera: TiltedCamera) -> Stance:
        size, world = frame.target.size, self._scene.world
        # The same number of cells wherever the camera is, so that the canvas keeps its size and zoom.
        self._seen = seen = (
            replace(camera, x=0, y=0).sight(size, 0, WALL_DEPTH).grown(1).moved(*camera.origin)
        )
        finest = min(
            sqrt(MOST_CANVAS * size[0] * size[1] / seen.area), self._scene.gpu.max_side / 2 / max(seen[2:])
        )
        zoom = max(round(min(SHARPER * camera.zoom, finest)), 1)
        self._canvas = self._painter.paint(self._scene, frame, seen.scaled(zoom), float(zoom), cubes=True)
        far = camera.depth_range(size)[1]
        return _stance(camera, size, camera.zoom, np.array(unit_colour(world.theme.sky.deep)), 0.75 * far)

    def _draw_map(self, frame: Frame, camera: TiltedCamera, stance: Stance) -> None:
        if "blocks" in frame.layers:
            self._draw_plane(stance, 0, least_alpha=0.75)
            if camera.zoom >= LEAST_ZOOM:
                self._draw_faces(self._sides, frame, stance)
        if frame.shows_walls:
            self._draw_plane(stance, WALL_DEPTH - INSET, least_alpha=0.25)

    def _draw_plane(self, stance: Stance, depth: float, least_alpha: float) -> None:
        scene, canvas, (x, y) = self._scene, self._canvas, stance.origin
        cells = (self._seen & scene.world.bounds).moved(-x, -y)
        if canvas and cells.area:
            (width, height), zoom = canvas.surface.size, canvas.zoom
            scene.gpu.bind(picture=canvas.surface.texture)
            program = scene.program("cubes/plane", "cubes/plane", stance=stance).set(
                bounds=(cells.x, cells.y, cells.right, cells.bottom),
                depth=depth,
                least_alpha=least_alpha,
                canvas_origin=(x * zoom % width / width, -y * zoom % height / height),
                canvas_cell=(zoom / width, -zoom / height),
                margin=0.5 / zoom,
            )
            scene.gpu.draw_strip(program)

    def _sky(self, camera: TiltedCamera, stance: Stance, size: tuple[int, int]) -> Program:
        (left, top), (x, y, z) = camera.origin, camera.eye(size)
        viewpoint = (
            (left + x) % self._outdoors.panorama_width,
            self._scene.world.ground - top - y,
            BACKDROP - z,
        )
        return self._outdoors.sky_program("lib/screen", "sky/dome", camera.zoom).set(viewpoint=viewpoint)


class WalkView(SolidView[WalkCamera]):
    def __init__(self, scene: Scene, outdoors: Outdoors, painter: Painter, front: int) -> None:
        super().__init__(scene, outdoors, painter, front)
        # By whether they meet other walls, and whether blocks hide them.
        self._walls = {
            (mixed, hidden): Sections(
                scene.gpu, partial(wall_faces, scene.world, mixed, hidden), SECTION, scene.world
            )
            for mixed in (False, True)
            for hidden in (False, True)
        }
        self._meshes += self._walls.values()
        self._surface_at = cache(lambda column: scene.world.skyline(column, column + 1)[0])

    def prepare(self, frame: Frame, camera: WalkCamera) -> Stance:
        size, world = frame.target.size, self._scene.world
        # All round, so that turning loads nothing.
        around = Rect(*camera.origin, 1, 1).grown(int(camera.SIGHT) + 1)
        self._seen = camera.sight(size, camera.FRONT, WALL_DEPTH + ROWS) & around
        self._scene.resident.update(around.grown(2), frame.lights, lit="light" in frame.layers)
        self._painter.forget()
        sky = world.theme.sky
        gloom = min(self._buried(camera) / GLOOM, 1)
        fog = np.array(unit_colour(sky.horizon)) * (1 - gloom) + np.array(unit_colour(sky.deep)) * gloom
        return _stance(camera, size, 128, fog, 7 * (1 - gloom), "CLOSE")

    def _draw_map(self, frame: Frame, camera: WalkCamera, stance: Stance) -> None:
        layers = frame.layers
        if "blocks" in layers:
            self._draw_faces(self._sides, frame, stance)
        for mixed in (False, True) if frame.shows_walls else ():
            defines = "WALL", *["MIXED"] * mixed, *layer_defines(layers, "blendmap")
            self._draw_faces(self._walls[mixed, "blocks" in layers], frame, stance, *defines)

    def _sky(self, camera: WalkCamera, stance: Stance, size: tuple[int, int]) -> Program:
        program = self._outdoors.sky_program(
            "lib/screen", "sky/dome", camera.focal_length(size) / 30, "ALL_ROUND"
        )
        return program.set(buried=self._buried(camera))

    def _buried(self, camera: WalkCamera) -> float:
        """Rows that the eye is under the surface as first made."""
        column = min(max(camera.origin[0], 0), self._scene.world.width - 1)
        return max(float(camera.y - self._surface_at(column)), 0.0)


def _stance(
    camera: Perspective, size: tuple[int, int], zoom: float, fog: Array, clear: float, *defines: str
) -> Stance:
    uniforms = {
        "eye": tuple(camera.eye(size).tolist()),
        "fog_colour": tuple(fog.tolist()),
        "fog_range": (clear, 1 / (camera.depth_range(size)[1] - clear)),
    }
    return Stance(
        camera.origin, tuple(camera.matrix(size).ravel().tolist()), zoom, ("FOG", *defines), uniforms
    )
