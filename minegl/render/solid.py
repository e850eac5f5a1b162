"""The 3D views: the map as cubes in front of its wall, with the overland behind."""

from functools import partial

import numpy as np

from minegl.render.driver import BLEND, DEPTH_TEST
from minegl.render.frame import Frame, Scene, Stance, layer_defines
from minegl.render.materials import unit_colour
from minegl.render.outdoors import HAZE, Outdoors
from minegl.render.perspective import Perspective, TiltedCamera, WalkCamera
from minegl.render.sections import MAX_CLIFF, Sections, map_faces
from minegl.world.overland import ROWS
from minegl.world.rect import Rect
from minegl.world.space import WALL_DEPTH

SECTION = 32  # cells a side
INSET = 0.004  # blocks that the wall stands forward, to hide the overland's front
LEAST_ZOOM = 2.5  # under this, the cubes' sides are thinner than a pixel
BACKDROP = 8  # blocks behind the map at which the tilted view has its sky
GLOOM = 2.0  # rows under the surface at which a walker's fog has turned from haze to darkness


class SolidView:
    def __init__(self, scene: Scene, outdoors: Outdoors, front: int) -> None:
        self._scene, self._outdoors, self.front = scene, outdoors, front
        self._sections = Sections(scene.gpu, partial(map_faces, scene.world, front), (SECTION, SECTION))
        self._seen = Rect(0, 0, 0, 0)

    def release(self) -> None:
        self._sections.release()

    def prepare(self, frame: Frame, camera: Perspective) -> Stance:
        """Bring cells and light up to date for this camera."""
        scene, size = self._scene, frame.target.size
        self._seen = camera.sight(size, self.front, WALL_DEPTH)
        if isinstance(camera, WalkCamera):  # all round, so that turning loads nothing
            self._seen &= Rect(*camera.origin, 1, 1).grown(int(camera.SIGHT) + 1)
            needed = Rect(*camera.origin, 1, 1).grown(int(camera.SIGHT) + 3)
        else:
            self._seen &= scene.world.bounds.grown(int(max(size) / 2) + 8)
            needed = self._seen.grown(2)
        # A mesh holds only while its cells are watched for edits.
        self._sections.keep(scene.resident.area)
        for cells in scene.resident.update(
            needed.aligned(SECTION), frame.lights, lit="light" in frame.layers
        ).cells:
            self._sections.spoil(cells.grown(1))
        scene.resident.use()
        return self._stance(camera, size)

    def draw(self, frame: Frame, camera: Perspective, stance: Stance, *, animated: bool) -> None:
        """Draw into the target in use, whose depth is clear. Near things go first, to save shading."""
        scene, layers, size = self._scene, frame.layers, frame.target.size
        world, gl, eye = scene.world, scene.gpu.gl, camera.eye(size)
        seen, lit = self._seen & world.bounds, layer_defines(layers, "light")
        gl.switch(BLEND, False)
        gl.switch(DEPTH_TEST, True)
        if "blocks" in layers:
            if eye[2] < self.front:
                self._draw_plane(frame, stance, seen, self.front, "FRONT", *lit, *["ANIMATED"] * animated)
            if stance.zoom >= LEAST_ZOOM:
                faces = scene.program("face", "face", *lit, stance=stance).set(time=frame.time)
                self._sections.draw(faces, seen, stance.origin)
        if "walls" in layers or "blendmap" in layers:
            defines = ["BLENDMAP"] if "blendmap" in layers else layer_defines(layers, "blocks", "light")
            # For a walker, the wall also closes the near side of the tunnels.
            for depth in (WALL_DEPTH - INSET, self.front + INSET)[: 1 + (eye[2] > self.front)]:
                self._draw_plane(frame, stance, seen, depth, *defines)
        hills = camera.sight(size, WALL_DEPTH, WALL_DEPTH + ROWS)
        if "overland" in layers and hills.area and camera.origin[1] + eye[1] < world.ground + MAX_CLIFF:
            haze = HAZE * (not isinstance(camera, WalkCamera))
            self._outdoors.draw_overland(hills.x, hills.right, stance, lit=bool(lit), haze=haze)
        if "sky" in layers:
            self._draw_sky(camera, stance, size)

    def _draw_plane(self, frame: Frame, stance: Stance, cells: Rect, depth: float, *defines: str) -> None:
        if cells.area:
            x, y, width, height = cells.moved(-stance.origin[0], -stance.origin[1])
            program = self._scene.program("plane", "plane", *defines, stance=stance)
            self._scene.gpu.draw_strip(
                program.set(bounds=(x, y, x + width, y + height), depth=depth, time=frame.time)
            )

    def _draw_sky(self, camera: Perspective, stance: Stance, size: tuple[int, int]) -> None:
        gpu, walking, (x, y, z) = self._scene.gpu, isinstance(camera, WalkCamera), camera.eye(size)
        program = gpu.program("screen", "dome", *["ALL_ROUND"] * walking)
        self._outdoors.with_sky(program, camera.focal_length(size) / 30 if walking else stance.zoom)
        across = (camera.origin[0] + x) % self._outdoors.panorama_width
        viewpoint = across, self._scene.world.ground - camera.origin[1] - y, BACKDROP - z
        program.set(
            rays=tuple(camera.rays(size).ravel().tolist()), viewpoint=viewpoint, **dict(stance.uniforms)
        )
        gpu.draw_rect(program, Rect(0, 0, *size), size, blend=False)

    def _stance(self, camera: Perspective, size: tuple[int, int]) -> Stance:
        world, far = self._scene.world, camera.depth_range(size)[1]
        sky = world.theme.sky
        if isinstance(camera, TiltedCamera):
            zoom, start, defines = float(camera.zoom), 0.75 * far, ("FOG",)
            fog = np.array(unit_colour(sky.deep))
        else:
            column = min(max(camera.origin[0], 0), world.width - 1)
            gloom = np.clip((camera.y - world.skyline(column, column + 1)[0]) / GLOOM, 0, 1)
            fog = np.array(unit_colour(sky.horizon)) * (1 - gloom) + np.array(unit_colour(sky.deep)) * gloom
            zoom, start, defines = 128.0, 7.0 * (1 - gloom), ("FOG", "CLOSE")  # type: ignore[assignment]
        uniforms = (
            ("eye", tuple(camera.eye(size).tolist())),
            ("fog_colour", tuple(fog.tolist())),
            ("fog_range", (start, 1 / (far - start))),
        )
        return Stance(camera.origin, tuple(camera.matrix(size).ravel().tolist()), zoom, defines, uniforms)
