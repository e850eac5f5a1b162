"""The overland pass: the land behind the map.

The flat view paints it once on a canvas that is called the card, and lights the card when the hour changes.
The card stands behind the map, so it is smaller and scrolls more slowly. The 3D views draw the land as a
mesh. They cover it with a canvas that is called the skin, which shows it lit from above.
"""

from dataclasses import replace
from functools import cached_property
from math import ceil, floor, log2

import moderngl

from minegl.generators.overland import Overland
from minegl.rect import NOWHERE, Rect
from minegl.render.cameras.perspective import Perspective, TiltedCamera, WalkCamera
from minegl.render.cameras.projection import Projection, backdrop_scale
from minegl.render.canvas.canvas import MARGIN, STEP_ACROSS, Canvas, cells_under
from minegl.render.canvas.quads import plain_quads
from minegl.render.constants import LAND_ROWS
from minegl.render.frame import Frame
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import AnyTexture
from minegl.render.gl.shaders import Program
from minegl.render.overland.colours import LandColours, Uniforms, land_colours, light_uniforms
from minegl.render.overland.land import PIXELS_A_TEXEL, PLAIN_TOP, PLAN_MARGIN, TOP, Land
from minegl.render.overland.plan import FOOT_SPREAD, LEAST_FOOT, LONGEST_FOOT
from minegl.render.scene.scene import Scene
from minegl.theme.scenery import detail_mipmaps
from minegl.theme.sky import NOON
from minegl.theme.slices import art_pixels
from minegl.world.space import MAX_VALLEY, WALL_DEPTH

STRETCH_STEPS = 2  # During a zoom gesture the card is painted this often for each doubling of the zoom.
BLUR = 2  # Pixels of the card by which smoothing can spread an outline.
STRIP = 32  # The card is shown in strips that are this many pixels wide.
MESH_PIXELS = 22  # The mesh's vertices are about this many pixels apart,
FINEST_MESH = 3  # but there are at most this many to a block,
WALK_MESH = 2  # and this many for a walker.
FINEST_SKIN = 32  # pixels a block
WALK_SKIN = 16  # A walker's skin is coarser, as it reaches far to both sides.
SKIN_MIPMAPS = 3


class OverlandPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._land = Land(scene)
        self._card = Canvas(scene.gpu, textures=2)
        self._lit_card, self._skin = Canvas(scene.gpu), Canvas(scene.gpu)
        self._card_light: Uniforms = {}
        self._skin_look: tuple[object, ...] = ()

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Draw in these parts of `view`."""
        if not self._scene.shows_overland(frame):
            return
        scale, shift = self._placing(frame, view, zoom)
        on_land, land_zoom = view.moved(*shift), zoom * scale
        foot = self._deepest_foot(cells_under(on_land, land_zoom))
        band = Rect.between(on_land.x, floor(-TOP * land_zoom), on_land.right, ceil(foot * land_zoom))
        if parts := [shown for part in parts if (shown := part.moved(*shift) & band).area]:
            card_zoom = self._card_zoom(frame, land_zoom, scale)
            needed = cells_under(Rect.holding(parts), land_zoom / card_zoom)
            light = self._daylight(frame)
            self._paint_card(needed, view[2:], land_zoom, card_zoom, light)
            program = self._card_program(frame, view, zoom)
            self._show_card(program, frame.target, on_land, land_zoom, parts)

    def opaque(self, frame: Frame, view: Rect, zoom: float) -> Rect:
        """Pixels of a flat view that the land is sure to cover: its plain, unless a valley is near."""
        if not self._scene.shows_overland(frame):
            return NOWHERE
        scale, shift = self._placing(frame, view, zoom)
        on_land, land_zoom = view.moved(*shift), zoom * scale
        blur = BLUR / self._card_zoom(frame, land_zoom, scale)
        top, bottom = ceil((blur - PLAIN_TOP) * land_zoom), floor((LEAST_FOOT - 1 - blur) * land_zoom)
        plain = Rect.between(on_land.x, top, on_land.right, bottom) & on_land
        if not plain.area or self._scene.valleys.cover(
            cells_under(plain, land_zoom).grown(PLAN_MARGIN + ceil(blur))
        ):
            return NOWHERE
        return plain.moved(-shift[0], -shift[1])

    def _deepest_foot(self, cells: Rect) -> int:
        """The most rows under the ground that the land reaches, in the columns of these cells."""
        valleys = self._scene.valleys
        valleys.cover(cells.grown(FOOT_SPREAD + 2))
        return min(valleys.deepest, MAX_VALLEY) + LONGEST_FOOT

    def _placing(self, frame: Frame, view: Rect, zoom: float) -> tuple[float, tuple[int, int]]:
        """The land's scale in a flat view, and the shift from the map's pixels to its own.

        It is seen at a smaller zoom, about the middle of the view, and its rows count from the ground.
        Under the ground, it lags behind the map downwards too.
        """
        ground = self._scene.world.ground * zoom
        scale = backdrop_scale(view, zoom) if frame.parallax else 1
        middle, under_ground = view.x + view.width / 2, max(view.y + view.height / 2 - ground, 0)
        return scale, (round(middle * (scale - 1)), round(under_ground * (scale - 1) - ground))

    def draw_3d(self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect) -> None:
        """Draw with the depth test. `seen` is the cells of the map that are in sight.

        For a walker the land fades into the sky at a distance, so the sky must be drawn first.
        """
        gpu, ground = self._scene.gpu, self._scene.world.ground
        if not self._scene.shows_overland(frame) or seen.y >= ground + MAX_VALLEY + LONGEST_FOOT:
            return
        size, depths = frame.target.size, (WALL_DEPTH, WALL_DEPTH + LAND_ROWS)
        if isinstance(camera, TiltedCamera):
            # The same number of columns wherever the camera is, so that the skin keeps its size.
            held = sight = replace(camera, x=0, y=0).sight(size, *depths).grown(1).moved(*camera.origin)
            steps = min(max(ceil(2 * projection.zoom / MESH_PIXELS) / 2, 1), FINEST_MESH)
            zoom = min(2 ** max(round(log2(projection.zoom / PIXELS_A_TEXEL)), 0), FINEST_SKIN)
        else:
            # The land is held all round a walker, so that turning makes none.
            held = Rect(*camera.origin, 1, 1).grown(int(WalkCamera.SIGHT) + 1)
            sight, steps, zoom = camera.sight(size, *depths) & held, WALK_MESH, WALK_SKIN
        if not sight.area or sight.bottom < ground - TOP:
            return
        if max(sight.y, seen.y) >= ground + self._deepest_foot(held | seen):
            return
        sight = sight.aligned(2)  # Two blocks hold a whole number of steps.
        # A bush is only a green mound, which would not bear a look from close by.
        bushes = self._colours.has_plants and not projection.first_person
        target = gpu.gl.target()
        self._paint_skin(held.grown(1), zoom, 1 / steps, self._daylight(frame), bushes=bushes)
        gpu.gl.use(target)

        (left, top), (width, height) = projection.origin, self._skin.picture.size
        gpu.bind(picture=self._skin.picture.textures[0])
        program = self._with_rock(self._lit(frame, "overland/mesh", seen, projection.origin, projection)).set(
            mesh_left=sight.x - left,
            mesh_step=1 / steps,
            ground=ground - top,
            skin_origin=(left * zoom % width / width, 0),
            skin_block=(zoom / width, -zoom / height),
            focal_length=camera.focal_length(size),
        )
        gpu.gl.switch(BLEND, projection.first_person)
        gpu.draw_grid(program, round(sight.width * steps), round(LAND_ROWS * steps) + 1)
        gpu.gl.switch(BLEND, False)

    def _paint_skin(self, cells: Rect, zoom: int, mesh_step: float, light: Uniforms, *, bushes: bool) -> None:
        """Paint what the skin lacks of the columns of these cells."""
        skin = self._skin
        if (look := (mesh_step, light, bushes)) != self._skin_look:
            self._skin_look = look
            skin.forget()
        needed = Rect(cells.x, 0, cells.width, LAND_ROWS).scaled(zoom).grown(2**SKIN_MIPMAPS)
        new = skin.scroll(needed, zoom)
        most_columns = cells.width + ceil(2 * (MARGIN + STEP_ACROSS + 2**SKIN_MIPMAPS) / zoom) + 2
        self._land.cover(skin.cells, most_columns, PIXELS_A_TEXEL * zoom, bushes=bushes)
        if new:
            program = self._with_rock(self._scene.program("terrain/page", "overland/skin"))
            skin.paint(program.set(mesh_step=mesh_step, **light), plain_quads(skin, new))
            texture = skin.picture.textures[0]
            texture.build_mipmaps(max_level=SKIN_MIPMAPS)
            texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR

    def _card_zoom(self, frame: Frame, land_zoom: float, scale: float) -> float:
        """The card is painted more coarsely than it is shown for pixel art, and during a zoom gesture."""
        theme = self._scene.theme
        if theme.pixel_art:
            return min(art_pixels(theme) * scale, land_zoom)
        if frame.stretch is True:
            return float(2 ** (floor(STRETCH_STEPS * log2(land_zoom)) / STRETCH_STEPS))
        return land_zoom

    def _paint_card(
        self, needed: Rect, size: tuple[int, int], land_zoom: float, card_zoom: float, light: Uniforms
    ) -> None:
        """Paint and light what the card lacks of the `needed` pixels, for a view of this size."""
        card = self._card
        new = card.scroll(Rect(needed.x, needed.y, *size), card_zoom, needed)
        most_columns = ceil(size[0] / land_zoom + 2 * (MARGIN + STEP_ACROSS + BLUR) / card_zoom) + 2
        columns = cells_under(card.painted.grown(BLUR), card_zoom)
        self._land.cover(columns, most_columns, card_zoom, bushes=self._colours.has_plants)
        if new:
            program = self._scene.program("terrain/page", "overland/card")
            self._with_rock(program).set(halvings=ceil(log2(LAND_ROWS * self._land.detail)))
            card.paint(program, plain_quads(card, new))
        if light != self._card_light:
            self._card_light = light
            self._lit_card.forget()
        if unlit := self._lit_card.follow(card, card.painted):
            program = self._scene.program("terrain/page", "overland/light").set(**light)
            self._scene.gpu.bind(picture=card.picture.textures[0], picture_relief=card.picture.textures[1])
            self._lit_card.paint(program, plain_quads(card, unlit))

    def _card_program(self, frame: Frame, view: Rect, zoom: float) -> Program:
        """The program that shows the card, with its light."""
        seen, viewport = cells_under(view, zoom), frame.target.viewport
        left, bottom = (view.x - viewport.x) / zoom - seen.x, (view.bottom + viewport.y) / zoom - seen.y
        program = self._lit(frame, "overland/show", seen, (seen.x, seen.y))
        return program.set(view_cell=(seen.x, seen.y), to_cells=(left, bottom, 1 / zoom))

    def _show_card(
        self, program: Program, target: Target, view: Rect, zoom: float, parts: list[Rect]
    ) -> None:
        """Blend these parts of a view of the land onto the target."""
        gpu, card, viewport = self._scene.gpu, self._card, target.viewport
        (width, height), fineness = card.picture.size, card.zoom / zoom
        column, across = divmod((view.x + view.width / 2) / zoom, 1)
        gpu.bind(picture=self._lit_card.picture.textures[0], unlit_card=card.picture.textures[0])
        self._land.bind(program).set(
            to_picture=(
                view.x * fineness % width - viewport.x * fineness,
                -view.bottom * fineness % height - viewport.y * fineness,
                fineness,
            ),
            card_column=int(column),
            to_card=(
                view.width / 2 / zoom,
                view.height / 2 / zoom,
                across,
                -(view.y + view.height / 2) / zoom,
            ),
            strip_width=2 * STRIP / view.width,
            blur=BLUR / card.zoom,
        )
        gpu.gl.use(target)
        for part in parts:
            strips = ceil(part.width / STRIP)
            gpu.draw_rect(program, part.moved(-view.x, -view.y), view[2:], blend=True, instances=strips)

    def _daylight(self, frame: Frame) -> Uniforms:
        """The uniforms of overland/daylight.glsl that follow from the hour."""
        theme = self._scene.theme
        hour, exposure = (frame.lighting.hour, theme.exposure) if frame.lit else (NOON, 1)
        return light_uniforms(theme.at_hour(hour), exposure)

    def _lit(
        self,
        frame: Frame,
        shaders: str,
        seen: Rect,
        origin: tuple[int, int],
        projection: Projection | None = None,
    ) -> Program:
        """A program with the uniforms of overland/daylight.glsl. Positions count from the cell `origin`."""
        scene, ground = self._scene, self._scene.world.ground
        light = self._daylight(frame)
        # Lamps in the open air light the nearest hills.
        air = seen & (seen.x, ground - Overland.levels, seen.width, Overland.levels)
        red, green, blue = (round(255 * channel) for channel in light["daylight"])
        lamps = frame.lit and scene.light.outshines(air, (red, green, blue))
        x, y, width, height = air.moved(-origin[0], -origin[1])
        program = scene.program(shaders, shaders, projection, LAMPS=lamps)
        return program.set(**light, open_air=(x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5))

    def _with_rock(self, program: Program) -> Program:
        """Give a program the textures and uniforms of overland/rock.glsl."""
        self._scene.gpu.bind(**self._details)
        return self._land.bind(program).set(**self._colours._asdict())

    @cached_property
    def _colours(self) -> LandColours:
        return land_colours(self._scene.theme)

    @cached_property
    def _details(self) -> dict[str, AnyTexture]:
        gpu = self._scene.gpu
        return {f"{name}_detail": gpu.texture_of(detail_mipmaps(name)) for name in ("cliff", "ground")}
