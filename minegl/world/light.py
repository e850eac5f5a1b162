"""Light, one colour a cell. It depends only on the cells within reach, never on the order of visits."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from minegl.colours import AnyColour, Colour, rgb
from minegl.errors import BadValue
from minegl.kernel import kernel
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL, Grid

if TYPE_CHECKING:
    from minegl.world.world import World

REACH = 16  # blocks that the brightest light spreads through air
DAYLIGHT_DEPTH = 24  # rows that daylight falls down an open shaft, before it spreads
MAX_RADIUS = 64  # of a moving light
WHITE = 100  # the light that shows a texture as it is. Near a flame there is more.
LAMP = 190  # at the middle of a white moving light
LAMPLIGHT = 255, 216, 156
SUNLIT = 255
SUNBEAM = 0.95  # more daylight on the wall of an open shaft, which is dark in itself
TINT_ROWS = 96  # from one ambient colour to the next

# Light spreads as a level that loses a fixed amount in each cell it leaves.
FULL = 255 * REACH
AIR_LOSS = FULL // REACH
ROCK_LOSS = FULL // 4


@dataclass(frozen=True, slots=True)
class Light:
    """A moving light at a point of the world. It fades to nothing at `radius` blocks, sooner in rock."""

    x: float
    y: float
    radius: float = 8.0
    colour: AnyColour = LAMPLIGHT

    def __post_init__(self) -> None:
        if not (math.isfinite(self.x) and math.isfinite(self.y)):
            raise BadValue(f"a light must be at a finite place, not ({self.x}, {self.y})")
        if not 0 <= self.radius <= MAX_RADIUS:
            raise BadValue(f"a light's radius must be from 0 to {MAX_RADIUS} blocks, not {self.radius}")
        object.__setattr__(self, "colour", rgb(self.colour))

    @property
    def area(self) -> Rect:
        return Rect(math.floor(self.x), math.floor(self.y), 1, 1).grown(math.ceil(self.radius) + 1)


def light_of(world: "World", area: Rect, lights: Iterable[Light] = ()) -> Grid:
    """Ambient light, daylight and glowing blocks, with any moving lights over them. `WHITE` is full.

    A fourth channel has the blocks that a cell's own light can still travel, or `SUNLIT`.
    """
    light = np.empty((area.height, area.width, 4), np.uint8)
    theme, ambient = world.theme, ambient_of(world, area.y, area.bottom)
    for part in Rect(0, 0, area.width, area.height).tiles(2048, 1024):
        span = depends_on(part.moved(area.x, area.y))
        cells = world.cells(span)
        blocks, walls = cells.blocks, cells.walls
        # Beside and under the map there is no wall, but below the ground it is not day there.
        for void in (span & Rect(span.x, world.ground, span.width, 2**40)).without(world.bounds):
            walls[void.within(span)] = 0
        solid = theme.solid.take(blocks)
        levels = np.empty((span.height, span.width, 4), np.int16)
        _kindle(blocks, walls, solid, theme.glow, levels)
        _spread(levels[DAYLIGHT_DEPTH:], solid[DAYLIGHT_DEPTH:], AIR_LOSS, ROCK_LOSS)
        rows, shafts = slice(DAYLIGHT_DEPTH + REACH, -REACH), ~solid & (walls != NO_WALL)
        _expose(levels[rows], shafts[rows], ambient, theme.daylight, light, part.x, part.y)
    for lamp in lights:
        shine(world, lamp, light, area)
    return light


def affected_by(cells: Rect, reach: int = SUNLIT) -> Rect:
    """Where light can change when these cells do, if none in or beside them has or gives a greater reach."""
    if reach < SUNLIT:
        return cells.grown(reach + 1) if reach else NOWHERE
    return Rect.between(
        cells.x - REACH, cells.y - REACH, cells.right + REACH, cells.bottom + REACH + DAYLIGHT_DEPTH
    )


def depends_on(area: Rect) -> Rect:
    """The cells that decide the light of `area`."""
    return affected_by(area).moved(0, -DAYLIGHT_DEPTH)


def ambient_of(world: "World", top: int, bottom: int) -> Grid:
    """The light of unlit rock in each of these rows."""
    fade = _fade(world.theme.ambient)
    depths = np.maximum(np.arange(top - world.ground, bottom - world.ground), 0)
    rows = np.minimum(depths, TINT_ROWS + (depths - TINT_ROWS) % (len(fade) - TINT_ROWS))
    return np.asarray(fade.take(rows, axis=0))


@lru_cache(maxsize=8)
def _fade(colours: tuple[Colour, ...]) -> Grid:
    """Row by row from the first colour to the second, and then once round all but the first."""
    stops = np.array([colours[0], *(colours[1:] or colours), colours[1 % len(colours)]])
    rows = stops[:-1, None] + np.diff(stops, axis=0)[:, None] * np.arange(TINT_ROWS)[:, None] // TINT_ROWS
    return np.asarray(rows.reshape(-1, 3), np.uint8)


def shine(world: "World", lamp: Light, light: Grid, area: Rect) -> None:
    """Add a moving light to `light`, which covers `area`."""
    span = lamp.area
    if not (lamp.radius and (span & area).area):
        return
    solid = world.theme.solid.take(world.blocks(*span))
    red, green, blue = map(float, lamp.colour)
    x, y = float(lamp.x - span.x), float(lamp.y - span.y)
    _shine(solid, x, y, float(lamp.radius), (red, green, blue), light, span.x - area.x, span.y - area.y)


@kernel
def _kindle(
    blocks: Grid, walls: Grid, solid: NDArray[np.bool_], glow: Grid, levels: NDArray[np.int16]
) -> None:
    """Set the level of every source: red, green and blue for glow, then daylight."""
    for y in range(blocks.shape[0]):
        for x in range(blocks.shape[1]):
            for c in range(3):
                levels[y, x, c] = glow[blocks[y, x], c] * REACH
            fallen = levels[y - 1, x, 3] - FULL // DAYLIGHT_DEPTH if y and levels[y - 1, x, 3] else 0
            levels[y, x, 3] = 0 if solid[y, x] else FULL if walls[y, x] == NO_WALL else fallen


@kernel
def _spread(levels: NDArray[np.int16], solid: NDArray[np.bool_], air_loss: int, rock_loss: int) -> None:
    """Raise every level to the most that any neighbour passes on, until nothing changes.

    The outermost cells pass nothing on, which spares a check of bounds. Callers leave that much margin.
    """
    height, width, channels = levels.shape
    level, rock = levels.reshape(-1), solid.reshape(-1)
    queue, waiting = np.empty(height * width, np.int32), np.empty(height * width, np.uint8)
    head = count = 0
    for y in range(height):
        for x in range(width):
            cell, lit = y * width + x, False
            for c in range(channels):
                lit |= level[cell * channels + c] > 0
            inner = 0 < x < width - 1 and 0 < y < height - 1
            queue[count], waiting[cell] = cell, lit or not inner
            count += lit and inner
    while count:
        cell = queue[head]
        head, count, waiting[cell] = head + 1 if head + 1 < len(queue) else 0, count - 1, 0
        for dy in (-1, 0, 1):
            for dx in (-1, 0, 1):
                # Two blocks that touch at a corner close the gap between them.
                loss = rock_loss if rock[cell] or (rock[cell + dx] and rock[cell + dy * width]) else air_loss
                loss = loss * 181 // 128 if dx and dy else loss
                other, raised = cell + dy * width + dx, False
                for c in range(channels):
                    passed, had = level[cell * channels + c] - loss, level[other * channels + c]
                    level[other * channels + c] = passed if passed > had else had
                    raised |= passed > had
                if raised and not waiting[other]:
                    tail = head + count
                    queue[tail if tail < len(queue) else tail - len(queue)], waiting[other] = other, 1
                    count += 1


@kernel
def _expose(
    levels: NDArray[np.int16], shafts: NDArray[np.bool_], ambient: Grid, daylight: Colour,
    light: Grid, left: int, top: int,
) -> None:  # fmt: skip
    """Turn levels into brightness. Daylight takes the place of ambient light, and drowns most glow."""
    for y in range(levels.shape[0]):
        for x in range(REACH, levels.shape[1] - REACH):
            day, peak = levels[y, x, 3] / FULL, max(levels[y, x, 0], levels[y, x, 1], levels[y, x, 2]) / FULL
            light[top + y, left + x - REACH, 3] = SUNLIT if day else math.ceil(peak * REACH)
            beam = SUNBEAM * day * day if shafts[y, x] else 0.0
            for c in range(3):
                glow, dark = levels[y, x, c] / FULL, ambient[top + y, c]
                glow += 0.7 * (peak - glow) * (1 - peak)  # or its weaker channels would die out first
                value = (dark + (daylight[c] - dark) * day * (1 + day) / 2 + daylight[c] * beam) * WHITE / 255
                value += max(255 * glow - value * peak, 0.0) * peak * peak * (1 - 0.8 * day * day)
                light[top + y, left + x - REACH, c] = value + 0.5


@kernel
def _shine(
    solid: NDArray[np.bool_], x: float, y: float, radius: float, colour: tuple[float, float, float],
    light: Grid, left: int, top: int,
) -> None:  # fmt: skip
    height, width = solid.shape
    # The spread finds the way round rock. Its paths are up to a tenth longer than a straight line.
    air_loss = int(FULL / (1.1 * (radius if radius > 1 else 1.0)))
    rock_loss = ROCK_LOSS if 2 * air_loss < ROCK_LOSS else 2 * air_loss
    levels = np.zeros((height, width, 1), np.int16)
    for v in range(int(y - 0.5), int(y - 0.5) + 2):
        for u in range(int(x - 0.5), int(x - 0.5) + 2):
            levels[v, u, 0] = FULL - air_loss * math.sqrt((u + 0.5 - x) ** 2 + (v + 0.5 - y) ** 2)
    _spread(levels, solid, air_loss, rock_loss)
    for v in range(height):
        for u in range(width):
            if 0 <= top + v < light.shape[0] and 0 <= left + u < light.shape[1]:
                near = 1 - math.sqrt((u + 0.5 - x) ** 2 + (v + 0.5 - y) ** 2) / radius
                near = near if near < levels[v, u, 0] / FULL else levels[v, u, 0] / FULL
                share = near * near * (3 - 2 * near) if near > 0 else 0.0
                for c in range(3):
                    dark = light[top + v, left + u, c]
                    light[top + v, left + u, c] = dark + max(LAMP * colour[c] / 255 - dark, 0.0) * share + 0.5
