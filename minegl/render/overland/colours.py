"""The colours of the overland and the far ranges, from the theme's blocks and the light of the hour."""

from functools import lru_cache
from math import hypot, radians, tan
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour, unit_colour
from minegl.theme.blocks import NO_WALL
from minegl.theme.decor import Place, Style
from minegl.theme.scenery import average_colour
from minegl.theme.sky import Keyframe, orbit
from minegl.theme.theme import Theme

Rgb: TypeAlias = NDArray[np.float64]
Uniforms: TypeAlias = dict[str, Any]

BLEACHING = 0.62  # A block's brightness is raised to this power, as rock in the open is paler than in a mine.
SKYLIGHT = np.array([0.44, 0.47, 0.58])  # The share of the daylight that reaches the shadows.
SUNLIGHT = np.array([0.8, 0.74, 0.58])  # What a high sun adds to a slope that faces it.
LOW_SUNLIGHT = np.array([1.3, 0.92, 0.5])  # The same for the sun on the horizon.
MOONLIGHT = np.array([0.8, 0.86, 0.85])
SKY_SHEEN = 0.3  # As the daylight fails, the shadows catch this much of the zenith's colour.
LOWEST_SUN, HIGHEST_SUN = 7.0, 58.0  # degrees
LOW_SUN_HAZE = 0.45  # The haze is this much thicker under a low sun, to set the map off from the hills.
MESA_HAZE, PEAK_HAZE = 0.6, 0.8


class LandColours(NamedTuple):
    """The uniforms of overland/rock.glsl."""

    low_colour: tuple[float, ...]
    high_colour: tuple[float, ...]
    plant_colour: tuple[float, ...]
    has_plants: bool


def land_colours(theme: Theme) -> LandColours:
    """The rock is that of the overland's two blocks. Plants take after the trim on floors in the open."""
    low, high = (_bleached(average_colour(theme.blocks[one].texture, opaque=True)) for one in theme.overland)
    for decor in theme.decor:
        if decor.place == Place.FLOOR and decor.style == Style.TRIM and decor.walls == {NO_WALL}:
            return LandColours(low, high, unit_colour(average_colour(decor.texture, opaque=False)), True)
    return LandColours(low, high, high, False)


@lru_cache(maxsize=1)
def light_uniforms(now: Keyframe, exposure: float) -> Uniforms:
    """Those of overland/daylight.glsl that follow from the hour."""
    _, across, up = orbit(now.hour)
    # Even at noon the light comes a little from the left, as it does in the textures.
    x, y = 1.25 * across - 0.4, 0.4 + 0.6 * up
    slope = tan(radians(LOWEST_SUN + (HIGHEST_SUN - LOWEST_SUN) * up**1.5))
    right = min(max(0.5 + 2 * x, 0), 1)
    skylight, sunlight = _lights(now)
    return {
        "sun": (x / hypot(x, y), y / hypot(x, y)),
        "sun_side": (1 - right, right),
        "sun_height": slope / (1 + slope),
        "sunlight": _uniform(sunlight * exposure),
        "skylight": _uniform(skylight * exposure),
        "haze_colour": _uniform(_haze(now, zenith=0.5)),
        "haze_depth": 1 + LOW_SUN_HAZE * (1 - up),
        "daylight": _uniform(np.array(unit_colour(now.daylight)) * exposure),
    }


@lru_cache(maxsize=1)
def range_uniforms(land: LandColours, now: Keyframe) -> Uniforms:
    """Those of sky/sky.glsl for the far ranges. The mesas are of the high block, and the peaks of the low."""
    across, (skylight, sunlight) = orbit(now.hour).across, _lights(now)
    mesas, peaks = np.array(land.high_colour) * (1 - MESA_HAZE), np.array(land.low_colour) * (1 - PEAK_HAZE)
    return {
        "lateness": min(max(0.3 + 0.9 * across, 0), 1),
        "mesa_shade": _uniform(mesas * skylight + MESA_HAZE * _haze(now, zenith=0.52)),
        "mesa_light": _uniform(1.3 * mesas * sunlight),
        "peak_shade": _uniform(peaks * skylight + PEAK_HAZE * _haze(now, zenith=0.5)),
        "peak_light": _uniform(2.2 * peaks * sunlight),
    }


def _lights(now: Keyframe) -> tuple[Rgb, Rgb]:
    """The light in the shadows, and what the sun or moon adds. That fades as one gives way to the other."""
    is_sun, _, up = orbit(now.hour)
    daylight = np.array(unit_colour(now.daylight))
    direct = SUNLIGHT + (LOW_SUNLIGHT - SUNLIGHT) * (1 - up) ** 1.5 if is_sun else MOONLIGHT
    sheen = SKY_SHEEN * np.array(unit_colour(now.zenith)) * (1 - daylight)
    return daylight * SKYLIGHT + sheen, daylight * direct * min(7 * up, 1)


def _haze(now: Keyframe, zenith: float) -> Rgb:
    """The colour of the air, with this share of the zenith's and the rest of the horizon's."""
    return np.asarray(np.dot((1 - zenith, zenith), (unit_colour(now.horizon), unit_colour(now.zenith))))


def _bleached(colour: Colour) -> tuple[float, ...]:
    unit = np.array(unit_colour(colour))
    return _uniform(unit * max(unit.max(), 0.05) ** (BLEACHING - 1))


def _uniform(colour: Rgb) -> tuple[float, ...]:
    return tuple(colour.tolist())
