"""The sky pass: the gradient, stars, sun and moon, the theme's panorama, and the far ranges.

In the flat view all but the sun and moon are kept on a canvas, which scrolls more slowly than the map.
"""

from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.rect import NOWHERE, Rect
from minegl.render.cameras.perspective import Array, Perspective
from minegl.render.cameras.projection import Projection, backdrop_scale
from minegl.render.canvas.canvas import Canvas, cells_under, pixels_in
from minegl.render.canvas.quads import plain_quads
from minegl.render.constants import (
    DARK_DEPTH,
    DISC_REACH,
    MIST_DEPTH,
    RANGE_HEIGHT,
    RANGE_WIDTH,
    WALK_DISC_SCALE,
    WALK_SKY_DISTANCE,
)
from minegl.render.frame import Frame
from minegl.render.gl.shaders import Program
from minegl.render.overland.colours import LandColours, Uniforms, land_colours, range_uniforms
from minegl.render.scene.panorama import Panorama, wind_drift
from minegl.render.scene.scene import Scene
from minegl.theme.scenery import NO_PICTURE, RANGES
from minegl.theme.sky import NOON, Keyframe, orbit
from minegl.theme.texture import Texture
from minegl.world.space import WALL_DEPTH

PARALLAX = 0.25  # The flat view's sky moves at this share of the map's speed.
TILTED_DEPTH = 13  # The tilted view's sky stands this many blocks behind the map.
LIGHT_STEPS = 10  # The light on the far ranges changes this many times an hour.
ORBIT_WIDTH, ORBIT_HEIGHT = 16.0, 13.0  # Blocks to each side, and up, that the sun and the moon go.
ORBIT_IN_VIEW = 0.36  # They go at most this share of the view's width to each side, to be seen setting.
LOW_SUN = np.array([1, 0.62, 0.08])  # The air tints the sun by this as it rises and sets.
MOONLIGHT = (0.93, 0.95, 1.0), (0.55, 0.64, 0.9)  # its disc, and its glow
VERTEX_SHADERS = {"sky/canvas": "terrain/page", "sky/disc": "lib/screen", "sky/backdrop": "sky/ray"}
SAMPLES = 32  # A 3D view is cut this many times each way, to find out which parts of it show what.


class _Places(NamedTuple):
    """Where the rays from `_sample_rays` meet the sky, as sky/backdrop.frag works it out."""

    across: Array
    up: Array
    shows: NDArray[np.bool_]
    """False where the sky is lost in the dark or the fog."""


class SkyPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._sky = scene, scene.theme.sky
        self._canvas = Canvas(scene.gpu)
        self._canvas_look: tuple[object, ...] = ()
        self._hour, self._keyframe = NOON, scene.theme.at_hour(NOON)
        self._uniforms_of: dict[Program, tuple[object, ...]] = {}  # what each was last prepared for

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Fill these parts of `view`: from the canvas, and then with any valley and the sun."""
        if "sky" not in frame.layers:
            return
        world, valleys = self._scene.world, self._scene.valleys
        ground = round(world.ground * zoom)
        # A valley makes the sky brighter than its canvas has it. Far under the deepest one, it is all dark.
        has_valleys = view.bottom > ground and valleys.cover(cells_under(view, zoom))
        dark_row = ground + ceil((valleys.deepest * has_valleys + DARK_DEPTH) * zoom)
        dark = Rect.between(view.x, dark_row, view.right, view.bottom)
        if dark.area:
            self._cover(self._plain(unit_colour(self._sky.deep)), view, parts, dark, blend=False)
            if not (parts := [piece for part in parts for piece in part.without(dark)]):
                return

        # The sky's pixels are the map's, shifted to lag behind and to count rows from the ground.
        middle = view.x + view.width / 2
        lag = round(middle * (1 - PARALLAX)) if frame.parallax else 0
        sky_view = view.moved(-lag, -ground)
        # A panorama that stands still is drawn at the map's zoom, as its artist laid it out.
        is_distant = frame.parallax and not (self._is_still or world.theme.pixel_art)
        scale = backdrop_scale(view, zoom) if is_distant else 1
        sky_zoom = zoom * scale
        # It moves by whole pixels, so that most frames have nothing to paint.
        drift = round(self._drift(frame.time) * sky_zoom) / sky_zoom
        on_sky = [part.moved(-lag, -ground) for part in parts]
        self._paint_canvas(frame, sky_view, sky_zoom, scale, drift, on_sky)
        self._scene.gpu.gl.use(frame.target)
        for part in on_sky:
            self._canvas.show(part, sky_view, frame.target, opaque=True)

        half_view = view.width / 2 / sky_zoom, view.height / 2 / sky_zoom
        across, height = (middle - lag) / sky_zoom, (ground - view.y - view.height / 2) / sky_zoom
        on_ranges, on_panorama = across % RANGE_WIDTH, (across - drift) % self._width
        if has_valleys:
            eye = middle / zoom, -height * scale, scale
            program = self._program("sky/backdrop", frame, 1 / sky_zoom).set(
                rays=(half_view[0], 0, 0, 0, -half_view[1], 0, 0, 0, 1),
                sky_eye=(on_ranges, height, 1),
                disc=(0, 0),  # This variant draws no sun.
                eye_on_panorama=on_panorama,
                **sight_uniforms(self._scene, cells_under(view, zoom), eye),
            )
            under_ground = Rect.between(view.x, ground, view.right, view.bottom)
            self._cover(program, view, parts, under_ground, blend=False)

        # The sun keeps its place in the view, or over the middle of the map if pictures must join.
        disc_x, disc_y = _disc(frame, view.width / sky_zoom if frame.parallax else world.width)
        disc_x += 0 if frame.parallax else world.width / 2 - middle / zoom
        centre = Rect(floor(middle + disc_x * sky_zoom), floor(ground - disc_y * sky_zoom), 1, 1)
        glow = centre.grown(ceil(DISC_REACH * sky_zoom))
        if (glow := Rect.between(glow.x, glow.y, glow.right, min(glow.bottom, ground)) & view).area:
            program = self._program("sky/disc", frame, 1 / sky_zoom).set(
                half_view=half_view, middle=(on_ranges, height, on_panorama), disc=(disc_x, disc_y - height)
            )
            self._cover(program, view, parts, glow, blend=True)

    def _cover(self, program: Program, view: Rect, parts: list[Rect], within: Rect, *, blend: bool) -> None:
        for part in parts:
            if (part := part & within).area:
                self._scene.gpu.draw_rect(program, part.moved(-view.x, -view.y), view[2:], blend=blend)

    def draw_tilted(self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect) -> None:
        """Fill all that is still at the far plane. `seen` is the cells of the map that are in sight."""
        if "sky" not in frame.layers:
            return
        scene, size = self._scene, frame.target.size
        x, y, z = (camera.eye(size) + np.array([*camera.origin, 0])).tolist()
        height, distance = scene.world.ground - y, TILTED_DEPTH - z
        disc_x, disc_y = _disc(frame, size[0] / projection.zoom)
        _, _, (forward_x, _, forward_z) = camera.axes()
        uniforms = sight_uniforms(scene, seen, (x, -height, WALL_DEPTH - z)) | {
            "sky_eye": (x % RANGE_WIDTH, height, distance),
            "disc": (disc_x + forward_x / forward_z * distance, disc_y),
        }
        across, down, forward = _sample_rays(camera, size)
        across, down = np.array([across, down]) / np.maximum(forward, 0.02)
        dark_depth = DARK_DEPTH + (scene.valleys.deepest if uniforms["has_valleys"] else 0)
        places = _Places(
            across * distance, height - down * distance, down * (WALL_DEPTH - z) - height < dark_depth
        )
        self._fill(frame, camera, projection, 1 / projection.zoom, uniforms, places, eye_x=x)

    def draw_walk(self, frame: Frame, camera: Perspective, projection: Projection, eye_depth: float) -> None:
        """Fill all that is still at the far plane. The eye is `eye_depth` rows under the surface."""
        if "sky" not in frame.layers:
            return
        assert projection.fog
        disc_x, disc_y = _disc(frame, RANGE_WIDTH)
        uniforms = {
            "eye_depth": eye_depth,
            "disc": (3 * disc_x, 2.3 * disc_y - 7),  # The hills are close, so the path is wider and higher.
        }
        across, down, forward = rays = _sample_rays(camera, frame.target.size)
        places = _Places(
            across=WALK_SKY_DISTANCE * np.arctan2(across, forward),
            up=1 - WALK_SKY_DISTANCE * down / np.hypot(across, forward).clip(1e-4),
            shows=-down / np.linalg.norm(rays, axis=0) > eye_depth * projection.fog.fog_range[1],
        )
        pixel = WALK_SKY_DISTANCE / camera.focal_length(frame.target.size)
        self._fill(frame, camera, projection, pixel, uniforms, places, eye_x=0)

    def _fill(
        self,
        frame: Frame,
        camera: Perspective,
        projection: Projection,
        pixel: float,
        uniforms: Uniforms,
        places: _Places,
        eye_x: float,
    ) -> None:
        """Draw a 3D view's sky. Each part of the view gets the quickest shader that has all that it shows."""
        assert projection.fog
        size = frame.target.size
        whole, shown = Rect(0, 0, *size), _pixels_around(places.shows, size)
        self._cover(self._plain(projection.fog.fog_colour), whole, whole.without(shown), whole, blend=False)
        if not shown.area:
            return
        on_panorama = (eye_x - self._drift(frame.time)) % self._width
        low = _pixels_around(places.up < RANGE_HEIGHT, size)
        # The glow is widened by the space between two samples, so that it cannot fall between them.
        reach = DISC_REACH * (WALK_DISC_SCALE if projection.first_person else 1) + pixel * max(size) / SAMPLES
        disc_x, disc_y = uniforms["disc"]
        glow = _pixels_around(np.maximum(abs(places.across - disc_x), abs(places.up - disc_y)) < reach, size)
        rays = tuple(camera.rays(size).ravel().tolist())
        for parts, ranges, disc in (
            ([piece for part in whole.without(low) for piece in part.without(glow)], False, False),
            (low.without(glow), True, False),
            ([glow], True, True),
        ):
            if any((part & shown).area for part in parts):
                walk = projection if projection.first_person else None
                program = self._program("sky/backdrop", frame, pixel, walk, ranges=ranges, DISC=disc)
                program.set(rays=rays, eye_on_panorama=on_panorama, **uniforms)
                self._cover(program, whole, parts, shown, blend=False)

    def _plain(self, colour: tuple[float, ...]) -> Program:
        return self._scene.gpu.program("lib/screen", "sky/plain").set(plain_colour=colour)

    def _paint_canvas(
        self, frame: Frame, view: Rect, zoom: float, scale: float, drift: float, parts: list[Rect]
    ) -> None:
        canvas = self._canvas
        look = self._now(frame), scale, drift, self._has_ranges(frame)
        if look != self._canvas_look:
            self._canvas_look = look
            canvas.forget()
        # Only as much as shows is painted, as a change of hour paints all of it again.
        if not (new := canvas.scroll(view, zoom, needed=Rect.holding(parts))):
            return
        # Only a band of the sky needs the slower shader that has the far ranges.
        band = Rect.between(
            canvas.painted.x, floor(-RANGE_HEIGHT * zoom), canvas.painted.right, ceil(MIST_DEPTH * zoom)
        )
        inside = [part & band for part in new if (part & band).area]
        outside = [piece for part in new for piece in part.without(band)]
        for pieces, ranges in ((inside, True), (outside, False)):
            if pieces:
                program = self._program("sky/canvas", frame, 1 / zoom, ranges=ranges)
                program.set(
                    first_column=int(view.x / zoom // self._width) * self._width, drift=drift, scale=scale
                )
                canvas.paint(program, plain_quads(canvas, pieces))

    def _now(self, frame: Frame) -> Keyframe:
        """The sky at this hour. Its daylight moves in few steps, as each one paints the canvas again."""
        theme, hour = self._scene.theme, frame.lighting.hour
        if hour != self._hour:
            light = theme.at_hour(floor(hour * LIGHT_STEPS) / LIGHT_STEPS)
            self._hour, self._keyframe = (
                hour,
                replace(theme.at_hour(hour), hour=light.hour, daylight=light.daylight),
            )
        return self._keyframe

    @cached_property
    def _width(self) -> int:
        """Of the panorama, in blocks."""
        return max(round(self._panorama.width), 1)

    @cached_property
    def _panorama(self) -> Panorama:
        image = self._sky.image or NO_PICTURE
        return Panorama(self._scene.gpu, image, self._sky.height, crisp=self._scene.theme.pixel_art)

    @cached_property
    def _ranges(self) -> Panorama:
        return Panorama(self._scene.gpu, Texture(RANGES), RANGE_HEIGHT, mode="RGBA")

    def _drift(self, time: float) -> float:
        return wind_drift(self._sky.wind, self._width, time)

    @property
    def _is_still(self) -> bool:
        """Whether the theme has a panorama that does not drift, which is its own view of the distance."""
        return self._sky.image is not None and not self._sky.wind

    def _has_ranges(self, frame: Frame) -> bool:
        return self._scene.shows_overland(frame) and not self._is_still

    def _program(
        self,
        fragment: str,
        frame: Frame,
        pixel: float,
        projection: Projection | None = None,
        *,
        ranges: bool = True,
        **switches: bool,
    ) -> Program:
        """A program with the uniforms of sky/sky.glsl, for a sky whose pixels span `pixel` blocks."""
        now, ranges = self._now(frame), ranges and self._has_ranges(frame)
        stars = now.stars > 0 and fragment != "sky/disc"
        program = self._scene.program(
            VERTEX_SHADERS[fragment], fragment, projection, STARS=stars, RANGES=ranges, **switches
        )
        self._scene.gpu.bind(panorama=self._panorama.texture(pixel), **self._scene.valleys.textures)
        if ranges:
            self._scene.gpu.bind(ranges=self._ranges.texture(pixel))
        if self._uniforms_of.get(program) != (now, pixel):
            self._uniforms_of[program] = now, pixel
            program.set(
                **_colours(now),
                **range_uniforms(self._land_colours, now),
                has_wind=bool(self._sky.wind),
                deep=unit_colour(self._sky.deep),
                panorama_width=self._width,
                panorama_height=self._sky.height,
                sky_pixel=pixel,
            )
        return program

    @cached_property
    def _land_colours(self) -> LandColours:
        return land_colours(self._scene.theme)


def sight_uniforms(scene: Scene, seen: Rect, eye: tuple[float, float, float]) -> Uniforms:
    """Those of sky/sight.glsl that place the valleys among these cells, whose texture this binds.

    The eye is given by its column, its rows under the ground, and its blocks before the wall.
    """
    has_valleys = seen.bottom > scene.world.ground and scene.valleys.cover(seen)
    scene.gpu.bind(**scene.valleys.textures)
    return {
        "has_valleys": has_valleys,
        "map_eye": (eye[0] - scene.valleys.columns.x, eye[1], eye[2]),
        "map_floor": scene.world.bounds.bottom - scene.world.ground,
    }


def _sample_rays(camera: Perspective, size: tuple[int, int]) -> Array:
    """[axis, row, column]: the rays through a grid of points that spans the view."""
    steps = np.linspace(-1, 1, SAMPLES + 1)
    right, up, forward = camera.rays(size)[..., None, None]
    return np.asarray(right * steps - up * steps[:, None] + forward)


def _pixels_around(samples: NDArray[np.bool_], size: tuple[int, int]) -> Rect:
    """The pixels that hold the samples that are true, and reach up to the next ones."""
    found, across, down = Rect.around(samples), size[0] / SAMPLES, size[1] / SAMPLES
    pixels = pixels_in(
        ((found.x - 1) * across, (found.y - 1) * down, found.right * across, found.bottom * down), 1
    )
    return pixels & (0, 0, *size) if found.area else NOWHERE


@lru_cache(maxsize=1)
def _colours(now: Keyframe) -> Uniforms:
    """The uniforms of sky/sky.glsl that follow from the hour."""
    is_sun, _, up = orbit(now.hour)
    sunlight = np.array(now.daylight) / max(*now.daylight, 1)
    sunlight *= LOW_SUN ** (1 - up) ** 6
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


def _disc(frame: Frame, view_width: float) -> tuple[float, float]:
    """Where the sun or moon is: blocks right of the middle, and above the ground. The width is in blocks."""
    _, across, up = orbit(frame.lighting.hour)
    reach = min(ORBIT_WIDTH, ORBIT_IN_VIEW * view_width)
    # It stays high until it has nearly set, or the hills would hide it all evening.
    return reach * across, ORBIT_HEIGHT * (1.1 * max(up, 0) ** 0.15 - 0.1)
