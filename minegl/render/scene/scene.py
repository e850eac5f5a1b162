"""A world on the GPU: what every pass reads."""

import numpy as np

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.constants import DEFINES
from minegl.render.frame import Frame
from minegl.render.gl.driver import UNITS
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program
from minegl.render.scene.chosen import ChosenCells
from minegl.render.scene.coverage import Coverage
from minegl.render.scene.decor import NearbyDecor
from minegl.render.scene.follower import Follower
from minegl.render.scene.light import NearbyLight
from minegl.render.scene.liquids import NearbyLiquid
from minegl.render.scene.lookups import Lookup, fog_lookup, lookup_named
from minegl.render.scene.materials import Materials
from minegl.render.scene.texels import MARGIN, BlockTexels, FineTexels, WallTexels
from minegl.render.scene.tiles import TileTexels
from minegl.render.scene.valleys import Valleys
from minegl.render.sprites.silhouettes import casters_among
from minegl.world.channels import FINE
from minegl.world.decor import Placement
from minegl.world.light.lamp import Lighting
from minegl.world.world import World

LEAST_DECOR_ZOOM = 6  # Under this zoom, decor would only be specks.


class Scene:
    """It lasts as long as the world, its theme and its `blend_scale` do."""

    def __init__(self, gpu: Gpu, world: World, materials: Materials, placement: Placement) -> None:
        self.gpu, self.world, self.materials = gpu, world, materials
        self.theme = theme = materials.theme
        self.follower = follower = Follower(world)
        self.blocks = BlockTexels(gpu, follower)
        self.walls = WallTexels(gpu, follower)
        self.blend_scale = world.blend_scale
        self.fine = FineTexels(gpu, follower, self.walls, self.blend_scale) if self.blend_scale > 1 else None
        self.wall_channels = ["walls", "weights", *([FINE.name] if self.fine else [])]
        """The channels that decide how the walls look."""
        self.tiles = TileTexels(gpu, follower) if theme.tiled.any() else None
        self.coverage = Coverage(follower)
        self.light = NearbyLight(gpu, follower)
        self.liquids = NearbyLiquid(gpu, follower)
        self.decor = NearbyDecor(follower, placement)
        self.flames = ChosenCells(gpu, follower, theme.flames & theme.animated)
        self.animated_rock = ChosenCells(gpu, follower, theme.animated & theme.opaque)
        self.animated_props = ChosenCells(gpu, follower, theme.animated & ~theme.opaque, spread=True)
        self.props = ChosenCells(gpu, follower, ~theme.solid & (np.arange(256) > 0), spread=True)
        self.valleys = Valleys(gpu, world)
        self.fog_of_war: Lookup | None = None
        self.lookups: dict[str, Lookup] = {}
        """What the effects read of the cells, by the name of each function without its `_at`."""
        self._all_lookups: dict[str, Lookup] = {}
        self._all_fogs: dict[str, Lookup] = {}
        self.shows_decor = self.shows_liquids = False
        """Whether the frame that it was last updated for has these."""
        self.liquid_is_on_canvas = False
        """Whether that frame has still liquid on its lit canvas, so that all that moves must be tinted."""
        self._defines = *DEFINES, *materials.defines, *(["FINE_WEIGHTS"] if self.fine else [])
        self._updated_for: tuple[object, ...] = ()
        self._textures_of: dict[Program, list[tuple[int, int]]] = {}  # as `_prepare` gives them
        self._prepared_at = gpu.version

    def suits(self, world: World) -> bool:
        return world is self.world and world.blend_scale == self.blend_scale

    def update(self, frame: Frame, seen: Rect, zoom: float) -> None:
        """Bring the parts that a frame needs up to date for these cells, at about this zoom."""
        inputs = seen, zoom, frame.layers, frame.is_flat, frame.fog, frame.lookups, self.world.revision
        if self._updated_for != inputs:
            self._updated_for = inputs
            self._choose_lookups(frame)
            self._update_cells(frame, seen, zoom)
        if frame.lit:
            lighting = frame.lighting
            if frame.sprites:
                lighting = lighting._replace(casters=casters_among(frame.sprites))
            self.update_light(lighting, seen, zoom)

    def update_light(self, lighting: Lighting, seen: Rect, zoom: float) -> None:
        """The follower must be up to date."""
        self.light.set_lighting(lighting, zoom)
        self.light.update(seen)

    def shows_overland(self, frame: Frame) -> bool:
        return self.theme.has_overland and "overland" in frame.layers

    def _choose_lookups(self, frame: Frame) -> None:
        """Each is made when a frame first asks for it."""
        gpu, follower, world = self.gpu, self.follower, self.world
        if frame.fog is not None and frame.fog not in self._all_fogs:
            self._all_fogs[frame.fog] = fog_lookup(gpu, follower, world.channel(frame.fog))
        self.fog_of_war = None if frame.fog is None else self._all_fogs[frame.fog]
        names = frame.lookups if frame.is_flat else frozenset()
        for name in names - self._all_lookups.keys():
            if lookup := lookup_named(gpu, follower, world, name):
                self._all_lookups[name] = lookup
        self.lookups = {name: self._all_lookups[name] for name in names & self._all_lookups.keys()}

    def _update_cells(self, frame: Frame, seen: Rect, zoom: float) -> None:
        layers = frame.layers
        self.follower.update(seen)
        # A generator can give its first liquid in the very cells that the follower has just read.
        self.shows_liquids = "liquids" in layers and self.world.has_liquid
        self.liquid_is_on_canvas = self.shows_liquids and frame.is_flat and frame.has_lit_canvas
        # Decor belongs to the blocks, and is hidden with them.
        self.shows_decor = (
            bool(self.theme.decor) and {"decor", "blocks"} <= layers and zoom >= LEAST_DECOR_ZOOM
        )

        if not frame.is_flat:
            self.materials.load_all()
        elif not self.materials.is_whole:
            self.materials.load_for(self.follower.cells(seen.grown(MARGIN + self.theme.prop_reach)))
        if self.fine:
            self.fine.set_zoom(zoom)
            self.fine.update(seen)
        for part in (self.blocks, self.walls, self.coverage, self.flames, self.animated_rock):
            part.update(seen)
        if self.tiles:
            self.tiles.update(seen)
        (self.animated_props if frame.is_flat else self.props).update(seen)
        if self.shows_liquids:
            self.liquids.update(seen)
        if self.shows_decor:
            self.decor.update(seen)
        for lookup in self.lookups.values():
            lookup.update(seen)
        if self.fog_of_war:
            self.fog_of_war.update(_nearest_part(self.world.bounds, seen))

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
        gpu = self.gpu
        program = gpu.program(vertex, fragment, defines, **switches)

        if self._prepared_at != gpu.version:  # A ring may have grown, or another scene used the programs.
            self._prepared_at, self._textures_of = gpu.version, {}
        if program not in self._textures_of:
            self._textures_of[program] = self._prepare(program)
        for unit, texture in self._textures_of[program]:
            gpu.gl.bind_texture(unit, texture)
        if projection and "lib/projection.glsl" in program.files:
            program.set(origin=projection.origin, matrix=projection.matrix)
        if projection and "lib/unproject.glsl" in program.files:
            program.set(origin=projection.origin, unprojection=projection.inverse())
        if fog and "lib/fog.glsl" in program.files:
            program.set(**fog._asdict())
        return program

    def _prepare(self, program: Program) -> list[tuple[int, int]]:
        """Set the uniforms that describe the scene's textures. Gives the unit and the GL name of each."""
        textures = self.materials.textures | self.blocks.ring.textures | self.walls.ring.textures
        textures |= self.light.ring.textures
        if self.fine and "terrain/wall.glsl" in program.files:
            textures |= self.fine.ring.textures
            program.set(fine_mask=self.fine.ring.mask, fine_scale=float(self.fine.ring.density))
        if self.tiles:
            textures |= self.tiles.ring.textures
        if "liquids" in program.samplers:
            textures |= {"liquid_palette": self.liquids.palette, **self.liquids.ring.textures}
            program.set(liquids_mask=self.liquids.ring.mask)
        if "lib/cells.glsl" in program.files:
            program.set(cells_mask=self.blocks.ring.mask)
        if "light/map.glsl" in program.files:
            program.set(light_mask=self.light.ring.mask)
        if "lib/material.glsl" in program.files:
            program.set(sharpness=self.theme.sharpness)
        return [(UNITS[name], textures[name].glo) for name in program.samplers if name in textures]


def _nearest_part(bounds: Rect, cells: Rect) -> Rect:
    """The cells of `bounds` that are among these, or else the row or column of them that is nearest."""
    left, right = (min(max(x, 0), bounds.width - 1) for x in (cells.x, cells.right - 1))
    top, bottom = (min(max(y, 0), bounds.height - 1) for y in (cells.y, cells.bottom - 1))
    return Rect.between(left, top, right + 1, bottom + 1)
