"""A world on the GPU: what every pass reads."""

from minegl.render.cameras.projection import Projection
from minegl.render.constants import DEFINES
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.scene.cells import CellTextures
from minegl.render.scene.light import LightTextures
from minegl.render.scene.liquids import LiquidTextures
from minegl.render.scene.materials import Materials
from minegl.render.scene.valleys import Valleys
from minegl.world.world import World


class Scene:
    """It lasts as long as the world and its theme do."""

    def __init__(self, gpu: Gpu, world: World, materials: Materials) -> None:
        self.gpu, self.world, self.materials = gpu, world, materials
        self.theme = materials.theme
        self.cells = CellTextures(gpu, world)
        self.light = LightTextures(gpu, world)
        self.liquids = LiquidTextures(gpu, world)
        self.valleys = Valleys(gpu, world)
        self._defines = *DEFINES, *materials.defines

    def program(
        self, vertex: str, fragment: str, projection: Projection | None = None, /, **switches: int
    ) -> Program:
        """A program with the textures and uniforms of the shared GLSL that it includes."""
        fog = projection.fog if projection else None
        defines = self._defines
        if fog:
            defines += ("FOG",)
        if projection and projection.first_person:
            defines += ("FIRST_PERSON",)
        program = self.gpu.program(vertex, fragment, defines, **switches)

        textures = self.materials.textures | self.cells.ring.textures | self.light.ring.textures
        if "liquids" in program.samplers:
            textures |= {"liquid_palette": self.liquids.palette, **self.liquids.ring.textures}
            program.set(liquids_mask=self.liquids.ring.mask)
        self.gpu.bind(**{name: textures[name] for name in program.samplers if name in textures})
        if "lib/cells.glsl" in program.files:
            program.set(cells_mask=self.cells.ring.mask)
        if "light/map.glsl" in program.files:
            program.set(light_mask=self.light.ring.mask)
        if "lib/material.glsl" in program.files:
            program.set(sharpness=self.theme.sharpness)
        if projection and "lib/projection.glsl" in program.files:
            program.set(origin=projection.origin, matrix=projection.matrix)
        if fog and "lib/fog.glsl" in program.files:
            program.set(**fog._asdict())
        return program
