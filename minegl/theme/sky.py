"""The sky, and how it and the daylight change through a day."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minegl.colours import WHITE, Colour, store_as_rgb
from minegl.errors import BadValue
from minegl.theme.texture import Texture

NOON = 12.0
SUNRISE, SUNSET = 5.0, 19.0  # The moon is up for the rest of the day.
COLOUR_STEP, HOUR_STEP = 2, 0.25  # The most that a colour, out of 255, or the hour changes in one step.
MAX_EXPOSURE = 4
COLOUR_KEYS = "zenith", "horizon", "daylight", "clouds"
MAX_COLUMN = 10**9


@dataclass(frozen=True)
class SkyLayer:
    """A picture of scenery in front of the sky, which is repeated from side to side."""

    image: Texture
    parallax: float = 0.5
    """The share of the map's speed at which it scrolls sideways."""
    vertical_parallax: float = 1.0
    """The same, up and down."""
    height: float | None = None
    """In blocks. With None, pixel art has the theme's own pixels, and other art has a usual height."""
    base: float = 0.0
    """Blocks from the ground up to its bottom edge."""
    columns: tuple[int, int] = (-MAX_COLUMN, MAX_COLUMN)
    """The first and the last column of the map that it shows behind."""
    fade: float = 16.0
    """Blocks beyond those columns over which it fades out."""
    wind: float = 0.0
    """Blocks a second by which it drifts to the right."""

    @property
    def reach(self) -> tuple[float, float]:
        """Where it has faded out, to the left and to the right."""
        return self.columns[0] - self.fade, self.columns[1] + 1 + self.fade


@dataclass(frozen=True)
class Sky:
    """As it is at noon."""

    zenith: Colour
    horizon: Colour
    deep: Colour
    """Beside and under the map, far below the ground."""
    image: Texture | None
    """Drawn over those colours, and repeated from side to side."""
    height: float
    """Blocks from the ground to the top of the image."""
    wind: float = 0.0
    """Blocks a second by which the image drifts to the right."""
    layers: tuple[SkyLayer, ...] = ()
    """From back to front."""

    def __post_init__(self) -> None:
        store_as_rgb(self, "zenith", "horizon", "deep")


@dataclass(frozen=True)
class Keyframe:
    """The sky and the daylight at one hour."""

    hour: float
    zenith: Colour
    horizon: Colour
    daylight: Colour
    """Of the sun or the moon."""
    clouds: Colour = WHITE
    """Multiplies the sky's image and its layers."""
    stars: float = 0.0
    """How bright they are, from 0 to 1."""

    def __post_init__(self) -> None:
        store_as_rgb(self, *COLOUR_KEYS)


class Orbit(NamedTuple):
    """Where the sun or the moon is."""

    is_sun: bool
    across: float
    """From -1 as it rises on the left, to 1 as it sets on the right."""
    up: float
    """From 0 as it rises or sets, to 1 at its highest."""


_USUAL_NOON = Keyframe(NOON, (74, 134, 208), (227, 226, 214), (255, 252, 245))
_USUAL_NIGHT = (7, 11, 34), (30, 42, 82), (76, 92, 142), (44, 56, 98), 1.0
_USUAL_DAY = (
    Keyframe(3.75, *_USUAL_NIGHT),
    Keyframe(5.0, (30, 44, 100), (140, 112, 156), (108, 108, 156), (112, 100, 150), 0.5),
    Keyframe(6.0, (88, 122, 190), (255, 200, 170), (222, 190, 184), (255, 204, 204)),
    Keyframe(8.0, (76, 130, 202), (238, 220, 196), (255, 238, 214), (255, 244, 232)),
    _USUAL_NOON,
    Keyframe(16.0, (74, 126, 198), (240, 220, 186), (255, 238, 206), (255, 243, 226)),
    Keyframe(18.0, (62, 76, 148), (255, 170, 84), (226, 172, 136), (255, 176, 136)),
    Keyframe(19.0, (36, 36, 92), (226, 104, 76), (132, 98, 126), (128, 82, 116), 0.35),
    Keyframe(20.25, *_USUAL_NIGHT),
)


def usual_day(noon: Keyframe) -> list[Keyframe]:
    """A day with this noon, whose colours change by the same shares as those of an ordinary one."""

    def shifted(key: Keyframe, name: str) -> Colour:
        channels = zip(getattr(noon, name), getattr(key, name), getattr(_USUAL_NOON, name), strict=True)
        red, green, blue = (min(round(own * then / usual), 255) for own, then, usual in channels)
        return red, green, blue

    return [
        Keyframe(
            key.hour,
            zenith=shifted(key, "zenith"),
            horizon=shifted(key, "horizon"),
            daylight=shifted(key, "daylight"),
            clouds=key.clouds,
            stars=key.stars,
        )
        for key in _USUAL_DAY
    ]


def interpolate(day: Sequence[Keyframe], hour: float) -> Keyframe:
    """The blend of the two keyframes round an hour. The last of a day leads on to the first.

    The hour is rounded to steps that are too small to see, so that most frames have nothing to light again.
    """
    before = min(day, key=lambda key: (hour - key.hour) % 24)
    after = min(day, key=lambda key: (key.hour - hour) % 24)
    if before.hour == hour:
        return before
    hours = (after.hour - before.hour) % 24 or 24

    def share_of(*names: str, change: float = 0) -> float:
        """How far the hour is from one keyframe to the next, in steps that suit these colours."""
        for name in names:
            pairs = zip(getattr(before, name), getattr(after, name), strict=True)
            change = max(change, *(abs(new - old) for old, new in pairs))
        steps = math.ceil(max(change / COLOUR_STEP, hours / HOUR_STEP))
        return round((hour - before.hour) % 24 / hours * steps) / steps

    # The light takes fewer steps than the sky, and each of them costs more.
    sky = share_of("zenith", "horizon", "clouds", change=255 * abs(after.stars - before.stars))
    light = share_of("daylight")
    return Keyframe(
        hour=(before.hour + hours * light) % 24,
        zenith=_mixed(before.zenith, after.zenith, sky),
        horizon=_mixed(before.horizon, after.horizon, sky),
        daylight=_mixed(before.daylight, after.daylight, light),
        clouds=_mixed(before.clouds, after.clouds, sky),
        stars=before.stars + (after.stars - before.stars) * sky,
    )


def _mixed(old: Colour, new: Colour, share: float) -> Colour:
    red, green, blue = (round(one + (other - one) * share) for one, other in zip(old, new, strict=True))
    return red, green, blue


def orbit(hour: float) -> Orbit:
    is_sun = SUNRISE <= hour < SUNSET
    rise, hours_up = (SUNRISE, SUNSET - SUNRISE) if is_sun else (SUNSET, 24 - SUNSET + SUNRISE)
    progress = (hour - rise) % 24 / hours_up
    return Orbit(is_sun, 2 * progress - 1, math.sin(math.pi * progress))


def towards_sun(hour: float) -> tuple[float, float]:
    """The way to the sun or moon, with y down. It shortens to nothing as one gives way to the other."""
    _, across, up = orbit(hour)
    # Even at noon the light comes a little from the left, as it does in the textures.
    x, y = 1.1 * across - 0.35, -(0.25 + 0.75 * up)
    scale = min(5 * up, 1.0) / math.hypot(x, y)
    return x * scale, y * scale


def checked_hour(hour: float) -> float:
    """From 0 up to 24."""
    if not math.isfinite(hour):
        raise BadValue(f"hour must be a number, such as 18.5 for half past six in the evening, not {hour}")
    return float(hour) % 24 % 24  # A tiny negative number rounds to 24 the first time.
