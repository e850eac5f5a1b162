"""The sky and the overland, as every view draws them."""

from functools import partial
from math import log2

import moderngl
from PIL import Image

from minegl.rect import Rect
from minegl.render.frame import Scene, Stance
from minegl.render.gl.gpu import Program
from minegl.render.meshes.faces import overland_faces
from minegl.render.meshes.sections import Sections
from minegl.render.terrain.materials import unit_colour

SECTION = 16  # columns
HAZE = 0.035  # of the horizon's colour, for each row of the overland
OVERLAP = 0.01  # pixels, which is more than a rasteriser moves a vertex by
MAX_PANORAMA = 4096  # texels a side


class Outdoors:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._sky = scene, scene.world.theme.sky
        self._sections = [
            Sections(scene.gpu, partial(overland_faces, scene.world, backwards), (SECTION, 1))
            for backwards in (False, True)
        ]
        self._panorama: moderngl.Texture | None = None

    def release(self) -> None:
        for sections in self._sections:
            sections.release()
        self._scene.gpu.free(self._panorama)

    @property
    def panorama_width(self) -> int:
        """In blocks."""
        width, height = self._sky.image.image.size if self._sky.image else (1, 1)
        return max(round(self._sky.height * width / height), 1)

    def sky_program(self, vertex: str, fragment: str, zoom: float, *defines: str) -> Program:
        """A program that includes sky.glsl, ready for a sky of about `zoom` pixels a block."""
        gpu, sky = self._scene.gpu, self._sky
        program = gpu.program(vertex, fragment, *defines)
        self._panorama = self._panorama or self._load_panorama()
        gpu.bind(panorama=self._panorama)
        return program.set(
            zenith=unit_colour(sky.zenith),
            horizon=unit_colour(sky.horizon),
            deep=unit_colour(sky.deep),
            panorama_width=self.panorama_width,
            panorama_height=sky.height,
            panorama_lod=log2(self._panorama.height / sky.height / zoom),
        )

    def draw_overland(
        self, cells: Rect, stance: Stance, *, lit: bool, haze: float = HAZE, backwards: bool = False
    ) -> None:
        """Draw the columns of these cells into the target in use. `backwards` needs no depth test."""
        world = self._scene.world
        program = self._scene.program("cubes/face", "cubes/face", "OVERLAND", stance=stance)
        daylight = unit_colour(world.theme.daylight) if lit else (1, 1, 1)
        blue = tuple(
            (0.72 * low + 0.28 * high) / 255
            for low, high in zip(self._sky.horizon, self._sky.zenith, strict=True)
        )
        program.set(daylight=daylight, haze_colour=blue, haze=haze, overlap=OVERLAP / stance.zoom * backwards)
        columns = Rect(cells.x, world.ground, cells.width, 1) & world.bounds
        self._sections[backwards].draw(program, columns, stance.origin, inwards=backwards)

    def _load_panorama(self) -> moderngl.Texture:
        image = (self._sky.image.image if self._sky.image else Image.new("RGBA", (1, 1))).convert("RGBa")
        image.thumbnail((MAX_PANORAMA, MAX_PANORAMA))
        texture = self._scene.gpu.texture(*image.size, image.tobytes())
        texture.build_mipmaps()
        magnify = moderngl.NEAREST if self._scene.world.theme.pixel_art else moderngl.LINEAR
        texture.filter, texture.repeat_y = (moderngl.LINEAR_MIPMAP_NEAREST, magnify), False
        return texture
