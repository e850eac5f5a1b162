"""The sky pass. In the flat view the sky is kept on a canvas of its own, which drifts slowly."""

from functools import lru_cache
from math import ceil, floor, log2

import moderngl
import numpy as np
from PIL import Image

from minegl.colours import unit_colour
from minegl.rect import NOWHERE, Rect
from minegl.render.cameras.perspective import Perspective
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas, cells_under
from minegl.render.canvas.quads import plain_quads
from minegl.render.constants import DARK_DEPTH, DISC_REACH, WALK_SKY_DISTANCE
from minegl.render.frame import Frame
from minegl.render.gl.shaders import Program
from minegl.render.scene.scene import Scene
from minegl.theme.sky import Keyframe, orbit
from minegl.world.space import WALL_DEPTH

DRIFT = 0.25  # The flat view's sky moves at this share of the map's speed.
TILTED_DEPTH = 8  # The tilted view's sky stands this many blocks behind the map.
MAX_PANORAMA = 4096  # texels a side
NO_PANORAMA = Image.new("RGBA", (1, 1))
PLAIN_WIDTH = 96  # With no panorama, the stars repeat after this many blocks.
ORBIT_WIDTH, ORBIT_HEIGHT = 14.0, 8.9  # Blocks to each side, and up, that the sun and the moon go.
MOONLIGHT = (0.93, 0.95, 1.0), (0.55, 0.64, 0.9)  # its disc, and its glow


class SkyPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._sky = scene, scene.theme.sky
        self._canvas = Canvas(scene.gpu)
        self._canvas_colours: tuple[object, ...] = ()
        self._panoramas: dict[int, moderngl.Texture] = {}  # by how often each is halved

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Fill these parts of `view`: from the canvas, and then with any valley and the sun."""
        if "sky" not in frame.layers or not parts:
            return
        world, now = self._scene.world, self._scene.theme.at_hour(frame.lighting.hour)
        # The sky's pixels are the map's, shifted to lag behind and to count rows from the ground.
        middle = view.x + view.width / 2
        ground, lag = round(world.ground * zoom), round(middle * (1 - DRIFT)) if frame.parallax else 0
        sky_view = view.moved(-lag, -ground)
        self._paint_canvas(now, sky_view, zoom, [part.moved(-lag, -ground) for part in parts])
        self._scene.gpu.gl.use(frame.target)
        for part in parts:
            self._canvas.show(part.moved(-lag, -ground), sky_view, frame.target, opaque=True)

        half_view = view.width / 2 / zoom, view.height / 2 / zoom
        across, height = (middle - lag) / zoom % self._width, (ground - view.y - view.height / 2) / zoom
        if (lit_valleys := self._lit_valleys(view, zoom, ground)).area:
            program = self._program("sky/backdrop", now, 1 / zoom, VALLEYS=True).set(
                rays=(half_view[0], 0, 0, 0, -half_view[1], 0, 0, 0, 1),
                sky_eye=(across, height, 1),
                map_floor=world.bounds.bottom - world.ground,
                map_eye=(middle / zoom - self._scene.valleys.first_column, -height, 1),
            )
            self._cover(program, view, parts, lit_valleys, blend=False)

        # The sun keeps its place in the view, or over the middle of the map if pictures must join.
        disc_x, disc_y = _disc(frame)
        disc_x += 0 if frame.parallax else world.width / 2 - middle / zoom
        glow = Rect(floor(middle + disc_x * zoom), floor(ground - disc_y * zoom), 1, 1).grown(
            ceil(DISC_REACH * zoom)
        )
        if (glow := Rect.between(glow.x, glow.y, glow.right, min(glow.bottom, ground)) & view).area:
            program = self._program("sky/disc", now, 1 / zoom)
            program.set(half_view=half_view, middle=(across, height), disc=(disc_x, disc_y - height))
            self._cover(program, view, parts, glow, blend=True)

    def _lit_valleys(self, view: Rect, zoom: float, ground: int) -> Rect:
        """The pixels of `view` in which a valley may make the sky brighter than its canvas has it."""
        valleys = self._scene.valleys
        if view.bottom <= ground or not valleys.cover(cells_under(view, zoom)):
            return NOWHERE
        return view & (view.x, ground, view.width, ceil((valleys.deepest + DARK_DEPTH) * zoom))

    def _cover(self, program: Program, view: Rect, parts: list[Rect], within: Rect, *, blend: bool) -> None:
        for part in parts:
            if (part := part & within).area:
                self._scene.gpu.draw_rect(program, part.moved(-view.x, -view.y), view[2:], blend=blend)

    def draw_tilted(self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect) -> None:
        """Fill all that is still at the far plane. `seen` is the cells of the map that are in sight."""
        if "sky" not in frame.layers:
            return
        world, now = self._scene.world, self._scene.theme.at_hour(frame.lighting.hour)
        (left, top), (x, y, z) = camera.origin, camera.eye(frame.target.size)
        has_valley = self._scene.valleys.cover(seen)
        program = self._program("sky/backdrop", now, 1 / projection.zoom, DISC=True, VALLEYS=has_valley)
        disc_x, disc_y = _disc(frame)
        _, _, (forward_x, _, forward_z) = camera.axes()
        program.set(
            sky_eye=((left + x) % self._width, world.ground - top - y, TILTED_DEPTH - z),
            map_eye=(left - self._scene.valleys.first_column + x, top - world.ground + y, WALL_DEPTH - z),
            map_floor=world.bounds.bottom - world.ground,
            disc=(disc_x + forward_x / forward_z * (TILTED_DEPTH - z), disc_y),
        )
        self._fill(frame, camera, program)

    def draw_walk(self, frame: Frame, camera: Perspective, projection: Projection, eye_depth: float) -> None:
        """Fill all that is still at the far plane. The eye is `eye_depth` rows under the surface."""
        if "sky" not in frame.layers:
            return
        now, (disc_x, disc_y) = self._scene.theme.at_hour(frame.lighting.hour), _disc(frame)
        pixel = WALK_SKY_DISTANCE / camera.focal_length(frame.target.size)
        program = self._program("sky/backdrop", now, pixel, projection, DISC=True)
        # The hills are close to a walker, so the sun's path is wider and higher.
        self._fill(frame, camera, program.set(eye_depth=eye_depth, disc=(3 * disc_x, 2.6 * disc_y - 5)))

    def _paint_canvas(self, now: Keyframe, view: Rect, zoom: float, parts: list[Rect]) -> None:
        canvas = self._canvas
        colours = now.zenith, now.horizon, now.clouds, round(255 * now.stars)
        if colours != self._canvas_colours:
            self._canvas_colours = colours
            canvas.forget()
        # Only as much as shows is painted, as a change of hour paints all of it again.
        if new := canvas.scroll(view, zoom, needed=Rect.holding(parts)):
            program = self._program("sky/canvas", now, 1 / zoom)
            program.set(first_column=int(view.x / zoom // self._width) * self._width)
            canvas.paint(program, plain_quads(canvas, new))

    def _fill(self, frame: Frame, camera: Perspective, program: Program) -> None:
        size = frame.target.size
        program.set(rays=tuple(camera.rays(size).ravel().tolist()))
        self._scene.gpu.draw_rect(program, Rect(0, 0, *size), size, blend=False)

    @property
    def _width(self) -> int:
        """Of the panorama, in blocks."""
        if not self._sky.image:
            return PLAIN_WIDTH
        width, height = self._sky.image.image.size
        return max(round(self._sky.height * width / height), 1)

    def _program(
        self,
        fragment: str,
        now: Keyframe,
        pixel: float,
        projection: Projection | None = None,
        **switches: bool,
    ) -> Program:
        """A program with the uniforms of sky/sky.glsl, for a sky whose pixels span `pixel` blocks."""
        vertex = "terrain/page" if fragment == "sky/canvas" else "lib/screen"
        program = self._scene.program(
            vertex, fragment, projection, STARS=now.stars > 0 and fragment != "sky/disc", **switches
        )
        self._scene.gpu.bind(panorama=self._panorama(pixel), **self._scene.valleys.textures)
        return program.set(
            **_colours(now),
            deep=unit_colour(self._sky.deep),
            panorama_width=self._width,
            panorama_height=self._sky.height,
            sky_pixel=pixel,
        )

    def _panorama(self, pixel: float) -> moderngl.Texture:
        """The mipmap that suits this size of pixel, as a texture of its own, which is quicker to sample."""
        image = self._sky.image.image if self._sky.image else NO_PANORAMA
        too_large = ceil(log2(max(image.size) / MAX_PANORAMA))
        halvings = max(round(log2(image.height / self._sky.height * pixel)), too_large, 0)
        if halvings not in self._panoramas:
            image = image.convert("RGBa").reduce(2**halvings)
            texture = self._panoramas[halvings] = self._scene.gpu.texture(*image.size, image.tobytes())
            texture.filter = (
                moderngl.LINEAR,
                moderngl.NEAREST if self._scene.theme.pixel_art else moderngl.LINEAR,
            )
            texture.repeat_y = False
        return self._panoramas[halvings]


@lru_cache(maxsize=1)
def _colours(now: Keyframe) -> dict[str, object]:
    """The uniforms of sky/sky.glsl that follow from the hour."""
    is_sun = orbit(now.hour).is_sun
    sunlight = np.array(now.daylight) / max(*now.daylight, 1)
    disc_colour, disc_glow = (sunlight**0.35, sunlight * (1, 0.97, 0.86)) if is_sun else MOONLIGHT
    return {
        "zenith": unit_colour(now.zenith),
        "horizon": unit_colour(now.horizon),
        "clouds": unit_colour(now.clouds),
        "stars": round(255 * now.stars) / 255,
        "disc_colour": tuple(map(float, disc_colour)),
        "disc_glow": tuple(map(float, disc_glow)),
        "is_moon": float(not is_sun),
    }


def _disc(frame: Frame) -> tuple[float, float]:
    """Where the sun or moon is: blocks right of the middle, and above the ground."""
    _, across, up = orbit(frame.lighting.hour)
    return ORBIT_WIDTH * across, ORBIT_HEIGHT * (1.1 * max(up, 0) ** 0.2 - 0.1)
