"""The sky pass. In the flat view the sky is kept on a canvas of its own, which drifts slowly."""

from math import log2

import moderngl
from PIL import Image

from minegl.rect import Rect
from minegl.render.cameras.perspective import Perspective
from minegl.render.frame import Frame, Projection
from minegl.render.gl.shaders import Program
from minegl.render.scene import Scene
from minegl.render.terrain.canvas import Canvas
from minegl.render.terrain.materials import unit_colour
from minegl.render.terrain.quads import LAYOUT, plain_quads

DRIFT = 0.25  # The flat view's sky moves at this share of the map's speed.
TILTED_DEPTH = 8  # The tilted view's sky stands this many blocks behind the map.
WALK_DISTANCE = 30  # A walker's sky is as large as if it stood this many blocks away.
MAX_PANORAMA = 4096  # texels a side


class SkyPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._sky = scene, scene.theme.sky
        self._canvas = Canvas(scene.gpu)
        self._buffer = scene.gpu.buffer()
        self._panorama: moderngl.Texture | None = None

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Fill these parts of `view`."""
        if "sky" not in frame.layers or not parts:
            return
        gpu, canvas = self._scene.gpu, self._canvas
        # From the map's pixels to those of the sky, whose rows count from the ground.
        lag = round((view.x + view.width / 2) * (1 - DRIFT)) if frame.parallax else 0
        shift = -lag, -round(self._scene.world.ground * zoom)
        if new := canvas.scroll(view.moved(*shift), zoom):
            vertices = plain_quads(canvas, new)
            canvas.start_painting()
            program = self._program("terrain/page", "sky/sky", None, zoom).set(pixel=1 / zoom)
            gpu.fill(self._buffer, vertices)
            gpu.draw_quads(program, self._buffer, LAYOUT, len(vertices))
        gpu.gl.use(frame.target)
        for part in parts:
            canvas.show(part.moved(*shift), view.moved(*shift), frame.target, opaque=True)

    def draw_tilted(self, frame: Frame, camera: Perspective, projection: Projection) -> None:
        """Fill all that is still at the far plane."""
        if "sky" in frame.layers:
            (left, top), (x, y, z) = camera.origin, camera.eye(frame.target.size)
            viewpoint = (left + x) % self._width, self._scene.world.ground - top - y, TILTED_DEPTH - z
            program = self._program("lib/screen", "sky/dome", projection, projection.zoom)
            self._draw_dome(frame, camera, program.set(viewpoint=viewpoint))

    def draw_walk(self, frame: Frame, camera: Perspective, projection: Projection, eye_depth: float) -> None:
        """Fill all that is still at the far plane. The eye is `eye_depth` rows under the surface."""
        if "sky" in frame.layers:
            zoom = camera.focal_length(frame.target.size) / WALK_DISTANCE
            program = self._program("lib/screen", "sky/dome", projection, zoom)
            self._draw_dome(frame, camera, program.set(eye_depth=eye_depth))

    def _draw_dome(self, frame: Frame, camera: Perspective, program: Program) -> None:
        size = frame.target.size
        program.set(rays=tuple(camera.rays(size).ravel().tolist()))
        self._scene.gpu.draw_rect(program, Rect(0, 0, *size), size, blend=False)

    @property
    def _width(self) -> int:
        """Of the panorama, in blocks."""
        width, height = self._sky.image.image.size if self._sky.image else (1, 1)
        return max(round(self._sky.height * width / height), 1)

    def _program(self, vertex: str, fragment: str, projection: Projection | None, zoom: float) -> Program:
        """A program that is ready for a sky of about `zoom` pixels a block."""
        sky, program = self._sky, self._scene.program(vertex, fragment, projection)
        self._panorama = self._panorama or self._load_panorama()
        self._scene.gpu.bind(panorama=self._panorama)
        return program.set(
            zenith=unit_colour(sky.zenith),
            horizon=unit_colour(sky.horizon),
            deep=unit_colour(sky.deep),
            panorama_width=self._width,
            panorama_height=sky.height,
            panorama_lod=log2(self._panorama.height / sky.height / zoom),
        )

    def _load_panorama(self) -> moderngl.Texture:
        image = (self._sky.image.image if self._sky.image else Image.new("RGBA", (1, 1))).convert("RGBa")
        image.thumbnail((MAX_PANORAMA, MAX_PANORAMA))
        texture = self._scene.gpu.texture(*image.size, image.tobytes())
        texture.build_mipmaps()
        magnify = moderngl.NEAREST if self._scene.theme.pixel_art else moderngl.LINEAR
        texture.filter, texture.repeat_y = (moderngl.LINEAR_MIPMAP_NEAREST, magnify), False
        return texture
