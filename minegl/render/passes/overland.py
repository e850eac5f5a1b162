"""The overland pass: the land behind the map.

The 3D views draw it as a mesh. The flat view paints it once, unlit, on a canvas that is called the card,
and lights the card in every frame. The card stands behind the map, so it is smaller and scrolls more slowly.
"""

from functools import cache, cached_property
from math import ceil, floor, log2

import moderngl
from PIL import Image

from minegl.assets import TEXTURES
from minegl.generators.overland import Overland
from minegl.images import read_image
from minegl.rect import Rect
from minegl.render.cameras.perspective import Perspective, WalkCamera
from minegl.render.cameras.projection import Projection, backdrop_scale
from minegl.render.canvas.canvas import MARGIN, STEP, Canvas, cells_under
from minegl.render.canvas.quads import plain_quads
from minegl.render.constants import LAND_ROWS
from minegl.render.frame import Frame
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.gl.shaders import Program
from minegl.render.overland.colours import LandColours, land_colours, light_uniforms
from minegl.render.overland.land import TOP, Land
from minegl.render.overland.plan import DEEPEST_FOOT
from minegl.render.scene.scene import Scene
from minegl.theme.sky import NOON
from minegl.theme.slices import art_pixels
from minegl.world.space import WALL_DEPTH

STRETCH_STEPS = 2  # During a zoom gesture the card is painted this often for each doubling of the zoom.
BLUR = 2  # Pixels of the card by which smoothing can spread an outline.
STRIP = 32  # The card is shown in strips that are this many pixels wide.
MESH_PIXELS = 16  # The mesh's vertices are about this many pixels apart,
FINEST_MESH = 3  # but there are at most this many to a block.


class OverlandPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._land = Land(scene)
        self._card = Canvas(scene.gpu, textures=2)

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Draw in these parts of `view`."""
        if not self._scene.shows_overland(frame):
            return
        # The land is seen at a smaller zoom, about the middle of the view. Under the ground, it lags
        # behind the map downwards too. `on_land` is the view in those pixels, counted from the ground.
        ground = self._scene.world.ground * zoom
        scale = backdrop_scale(view, zoom) if frame.parallax else 1
        middle, under_ground = view.x + view.width / 2, max(view.y + view.height / 2 - ground, 0)
        shift = round(middle * (scale - 1)), round(under_ground * (scale - 1) - ground)
        on_land, land_zoom = view.moved(*shift), zoom * scale
        band = Rect.between(on_land.x, floor(-TOP * land_zoom), on_land.right, ceil(DEEPEST_FOOT * land_zoom))
        if parts := [shown for part in parts if (shown := part.moved(*shift) & band).area]:
            card_zoom = self._card_zoom(frame, land_zoom, scale)
            needed = cells_under(Rect.holding(parts), land_zoom / card_zoom)
            self._paint_card(needed, view[2:], land_zoom, card_zoom)
            program = self._lit_card(frame, view, zoom)
            self._show_card(program, frame.target, on_land, land_zoom, parts)

    def draw_3d(self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect) -> None:
        """Draw with the depth test. `seen` is the cells of the map that are in sight.

        For a walker the land fades into the sky at a distance, so the sky must be drawn first.
        """
        gpu, ground = self._scene.gpu, self._scene.world.ground
        if not self._scene.shows_overland(frame) or seen.y >= ground + DEEPEST_FOOT:
            return
        held = sight = camera.sight(frame.target.size, WALL_DEPTH, WALL_DEPTH + LAND_ROWS)
        if isinstance(camera, WalkCamera):
            # The land is held all round a walker, so that turning makes none.
            held = Rect(*camera.origin, 1, 1).grown(int(camera.SIGHT) + 1)
        sight &= held
        if not sight.area or sight.y >= ground + DEEPEST_FOOT or sight.bottom < ground - TOP:
            return
        # A bush is only a green mound, which would not bear a look from close by.
        bushes = self._colours.has_plants and not projection.first_person
        target = gpu.gl.target()
        self._land.cover(held, held.width, projection.zoom, bushes=bushes)
        gpu.gl.use(target)

        left, top = projection.origin
        steps = min(ceil(projection.zoom / MESH_PIXELS), FINEST_MESH)
        program = self._lit(frame, "overland/mesh", seen, projection.origin, projection)
        self._with_rock(program).set(mesh_left=sight.x - left, mesh_step=1 / steps, ground=ground - top)
        gpu.gl.switch(BLEND, projection.first_person)
        gpu.draw_grid(program, sight.width * steps, LAND_ROWS * steps + 1)
        gpu.gl.switch(BLEND, False)

    def _card_zoom(self, frame: Frame, land_zoom: float, scale: float) -> float:
        """The card is painted more coarsely than it is shown for pixel art, and during a zoom gesture."""
        theme = self._scene.theme
        if theme.pixel_art:
            return min(art_pixels(theme) * scale, land_zoom)
        if frame.stretch is True:
            return float(2 ** (floor(STRETCH_STEPS * log2(land_zoom)) / STRETCH_STEPS))
        return land_zoom

    def _paint_card(self, needed: Rect, size: tuple[int, int], land_zoom: float, card_zoom: float) -> None:
        """Paint what the card lacks of the `needed` pixels, for a view of this size."""
        card = self._card
        new = card.scroll(Rect(needed.x, needed.y, *size), card_zoom, needed)
        most_columns = ceil(size[0] / land_zoom + 2 * (MARGIN + STEP + BLUR) / card_zoom) + 2
        columns = cells_under(card.painted.grown(BLUR), card_zoom)
        self._land.cover(columns, most_columns, card_zoom, bushes=self._colours.has_plants)
        if new:
            program = self._scene.program("terrain/page", "overland/card")
            self._with_rock(program).set(halvings=ceil(log2(LAND_ROWS * self._land.detail)))
            card.paint(program, plain_quads(card, new))

    def _lit_card(self, frame: Frame, view: Rect, zoom: float) -> Program:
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
        colour, relief = card.picture.textures
        gpu.bind(picture=colour, picture_relief=relief)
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
        hour, exposure = (frame.lighting.hour, scene.theme.exposure) if frame.lit else (NOON, 1)
        now = scene.theme.at_hour(hour)
        # Lamps in the open air light the nearest hills.
        air = seen & (seen.x, ground - Overland.levels, seen.width, Overland.levels)
        red, green, blue = (round(channel * exposure) for channel in now.daylight)
        lamps = frame.lit and scene.light.outshines(air, (red, green, blue))
        x, y, width, height = air.moved(-origin[0], -origin[1])
        program = scene.program(shaders, shaders, projection, LAMPS=lamps)
        return program.set(
            **light_uniforms(now, exposure), open_air=(x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5)
        )

    def _with_rock(self, program: Program) -> Program:
        """Give a program the textures and uniforms of overland/rock.glsl."""
        self._scene.gpu.bind(**self._details)
        return self._land.bind(program).set(**self._colours._asdict())

    @cached_property
    def _colours(self) -> LandColours:
        return land_colours(self._scene.theme)

    @cached_property
    def _details(self) -> dict[str, moderngl.Texture]:
        textures = {}
        for name in ("cliff", "ground"):
            image = _detail_image(name)
            texture = textures[f"{name}_detail"] = self._scene.gpu.texture(*image.size, image.tobytes())
            texture.build_mipmaps()
            texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return textures


@cache
def _detail_image(name: str) -> Image.Image:
    return read_image(TEXTURES / f"overland/{name}.png")
