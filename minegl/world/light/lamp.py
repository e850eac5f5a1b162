"""A moving light, and all else about the lighting of a frame that is not in the world's cells."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from minegl.colours import AnyColour, rgb
from minegl.errors import BadValue
from minegl.theme.sky import checked_hour

if TYPE_CHECKING:  # That module imports numba, which `import minegl` must not.
    from minegl.world.light.casters import Casters

LAMPLIGHT = 255, 216, 156
MAX_RADIUS = 64  # blocks
MAX_AMBIENT = 16

# The columns of a table of lamps, which has a row for each.
X, Y, RADIUS, RED, GREEN, BLUE, DIRECTION, SPREAD = range(8)
COLUMNS = 8
NO_LAMPS = np.zeros((0, COLUMNS))

_known_colour = lru_cache(maxsize=1024)(rgb)


@dataclass(frozen=True, slots=True)
class Light:
    """A moving light at a point of the world. It casts shadows, and fades to nothing at `radius` blocks."""

    x: float
    y: float
    radius: float = 8.0
    colour: AnyColour = LAMPLIGHT
    direction: float = 0.0
    """Where a cone points, in degrees clockwise from the right."""
    spread: float = 360.0
    """The cone's whole width in degrees."""

    def __post_init__(self) -> None:
        if not (math.isfinite(self.x) and math.isfinite(self.y)):
            raise BadValue(f"a light must be at a finite place, not ({self.x}, {self.y})")
        if not 0 <= self.radius <= MAX_RADIUS:
            raise BadValue(f"a light's radius must be from 0 to {MAX_RADIUS} blocks, not {self.radius}")
        if not math.isfinite(self.direction):
            raise BadValue(f"a light's direction must be a number of degrees, not {self.direction}")
        if not 0 <= self.spread <= 360:
            raise BadValue(f"a light's spread must be from 0 to 360 degrees, not {self.spread}")
        if (colour := self.colour) is not LAMPLIGHT:
            object.__setattr__(
                self, "colour", _known_colour(colour) if type(colour) is tuple else rgb(colour)
            )


_last_table: list[tuple[tuple[Light, ...], NDArray[np.float64]]] = [((), NO_LAMPS)]


def _table_of(lights: tuple[Light, ...]) -> NDArray[np.float64]:
    """Lights that stand still get the very same table as last time, which tells a renderer so at once."""
    last, table = _last_table[0]
    if lights != last:
        rows = [(one.x, one.y, one.radius, *one.colour, one.direction, one.spread) for one in lights]
        table = np.array(rows, np.float64).reshape(-1, COLUMNS)
        _last_table[0] = lights, table
    return table


class Lighting(NamedTuple):
    lamps: NDArray[np.float64]
    """A row for each Light, so that a thousand cost little to compare and to pass on."""
    hour: float
    ambient: float
    """Multiplies the theme's."""
    casters: "Casters | None" = None
    """The sprites that cast shadows, if there are any."""

    @classmethod
    def checked(cls, lights: Iterable[Light], hour: float, ambient: float) -> Self:
        if not 0 <= ambient <= MAX_AMBIENT:
            raise BadValue(
                f"ambient must be from 0 (black) to {MAX_AMBIENT}, where 1 is usual, not {ambient}"
            )
        return cls(_table_of(tuple(lights)), checked_hour(hour), float(ambient))
