"""Soft light, at one value a cell: ambient light, daylight and the glow of blocks and liquids.

Each cell's value depends only on the cells within reach, never on the order in which they are visited.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour
from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme
from minegl.world.cells import Cells

REACH = 16  # Blocks that the brightest light spreads through air.
DAYLIGHT_DEPTH = 24  # Rows that daylight falls down an open shaft before it spreads.
AMBIENT_DEPTH = 2  # Blocks of rock that ambient light gets into.
AMBIENT_ROWS = 96  # Rows from one of a theme's ambient colours to the next.
INSIDE_ROCK = 0.44, 0.42, 0.5  # The share of ambient red, green and blue that is left deep in rock.
SUNLIT = 255  # The reach of a cell that has any daylight.

# Light spreads as a level that loses a fixed amount in each cell that it leaves.
FULL = 255 * REACH
AIR_LOSS = FULL // REACH
GLOW_ROCK_LOSS = FULL // 4
DAYLIGHT_ROCK_LOSS = FULL // 7
DAYLIGHT_EXIT_LOSS = FULL // 2  # More is lost on coming out of rock, so a cave under a roof stays dark.

GLOW_BRIGHTNESS = 1.2  # of a white glow, apart from its heat
HEAT, HEAT_HAZE = 1.5, 0.12  # Close to the very brightest glow, light gains this share, and the air glows.
ROCK_HEAT = 0.4  # Rock gets only this share of that, or pale rock beside lava would burn out.
GLOW_WHITENING = 0.7  # A fading glow loses this much colour, or its weak channels would die out first.
DROWNING = 0.96  # The share of other light that full daylight hides.
# How much each kind of light comes from one side, and how much it makes highlights.
AMBIENT_TOWARDS, SUN_SLANT, GLOW_SLANT = (-0.15, -0.4), 0.7, 0.6
AMBIENT_DIRECTNESS, OTHER_DIRECTNESS = 0.3, 0.6

# The planes of the result. Colours are brightness, where 1 shows a texture as it is.
RED, GREEN, BLUE = range(3)
TOWARDS_X, TOWARDS_Y = 3, 4  # The way that the light comes from; it is shorter where that is less clear.
DIRECT = 5  # The share of the light that makes highlights.
LAMP_SHARE = 6  # What is left of a lamp's light here, as daylight drowns it.
HAZE = 7  # How much the air glows.
PLANES = 8


def soft_light(
    cells: Cells,
    opaque: NDArray[np.bool_],
    sky: NDArray[np.bool_] | None,
    theme: Theme,
    ambient: NDArray[np.float32],
    daylight: tuple[float, float, float],
    towards_sun: tuple[float, float],
) -> tuple[NDArray[np.float32], Grid]:
    """[plane, y, x] light, and for each cell the blocks that its light can still travel, or `SUNLIT`.

    The grids have a margin of REACH cells all round the result, and DAYLIGHT_DEPTH more above it.
    `sky` is the cells without a wall, or None if there are none. `ambient` is from `ambient_colours`, for the
    cells of the result.
    """
    day_levels = np.zeros((*opaque.shape, 1), np.int16)
    if sky is not None:
        _let_daylight_fall(opaque, sky, day_levels)
        _spread(day_levels[DAYLIGHT_DEPTH:], opaque[DAYLIGHT_DEPTH:], DAYLIGHT_ROCK_LOSS, DAYLIGHT_EXIT_LOSS)
    glow = _levels(theme.glow).take(cells.blocks[DAYLIGHT_DEPTH:], axis=0)
    if (liquids := cells.grids.get("liquids")) is not None:
        np.maximum(glow, _levels(theme.liquids.glow).take(liquids[DAYLIGHT_DEPTH:], axis=0), out=glow)
    _spread(glow, opaque[DAYLIGHT_DEPTH:], GLOW_ROCK_LOSS, 0)

    size = glow.shape[0] - 2 * REACH, glow.shape[1] - 2 * REACH
    planes, reach = np.empty((PLANES, *size), np.float32), np.empty(size, np.uint8)
    _gather(
        glow,
        day_levels[DAYLIGHT_DEPTH:],
        opaque[DAYLIGHT_DEPTH:],
        ambient,
        daylight,
        towards_sun,
        planes,
        reach,
    )
    return planes, reach


def ambient_colours(theme: Theme, cells: Cells, area: Rect, ground: int) -> NDArray[np.float32]:
    """[3, y, x] for a part of `cells`, from 0 to 1. It has one column unless a wall has its own colour."""
    by_row = ambient_by_row(theme, range(area.y - ground, area.bottom - ground)).T[:, :, None].copy()
    table = _wall_ambients(tuple([wall.ambient for wall in theme.walls]))
    if table is None:
        return by_row
    part = area.within(cells.area)
    sums = table.take(cells.walls[part], axis=1)
    if (stored := cells.grids.get("weights")) is not None:
        count = stored.shape[2]
        weights = stored[part].astype(np.float32).reshape(-1, count)
        mixed = (table[:, :count] @ weights.T).reshape(sums.shape) / np.float32(255)
        # A mixed cell's weights add up to 255, and a pure cell's are all zero.
        sums = np.where(mixed[4], mixed, sums)
    return np.asarray((sums[:3] + sums[3] * by_row) / np.float32(255))


@lru_cache(maxsize=8)
def _wall_ambients(colours: tuple[Colour | None, ...]) -> NDArray[np.float32] | None:
    """[5, wall id], or None if no wall has a colour.

    The rows are red, green and blue; then 255 for a wall that has no colour; and then 1 for every wall.
    """
    if not any(colours):
        return None
    walls = [(0, 0, 0, 255, 1) if colour is None else (*colour, 0, 1) for colour in colours]
    return np.array(walls + walls[:1] * (256 - len(walls)), np.float32).T.copy()  # No wall reads as wall 0.


def ambient_by_row(theme: Theme, depths: range) -> NDArray[np.float32]:
    """[row, 3]: the theme's ambient colour at each of these depths under the ground, from 0 to 1."""
    table = _ambient_table(theme.ambient)
    rows = np.arange(depths.start, depths.stop)
    if theme.ambient_cycles:
        rows = np.minimum(rows, AMBIENT_ROWS + (rows - AMBIENT_ROWS) % (len(table) - AMBIENT_ROWS))
    else:
        rows = np.minimum(rows, AMBIENT_ROWS * (len(theme.ambient) - 1))
    return table.take(rows, axis=0, mode="clip")


@lru_cache(maxsize=8)
def _ambient_table(colours: tuple[Colour, ...]) -> NDArray[np.float32]:
    """Row by row through every colour, and from the last on to the second."""
    stops = np.array([colours[0], *(colours[1:] or colours), colours[1 % len(colours)]]) / 255
    shares = np.arange(AMBIENT_ROWS)[:, None] / AMBIENT_ROWS
    rows = stops[:-1, None] + np.diff(stops, axis=0)[:, None] * shares
    return np.asarray(rows.reshape(-1, 3), np.float32)


def _levels(glow: Grid) -> NDArray[np.int16]:
    return glow.astype(np.int16) * REACH


@kernel
def _let_daylight_fall(opaque: NDArray[np.bool_], sky: NDArray[np.bool_], levels: NDArray[np.int16]) -> None:
    for y in range(opaque.shape[0]):
        for x in range(opaque.shape[1]):
            fallen = levels[y - 1, x, 0] - FULL // DAYLIGHT_DEPTH if y and levels[y - 1, x, 0] else 0
            levels[y, x, 0] = 0 if opaque[y, x] else FULL if sky[y, x] else fallen


def _spread(levels: NDArray[np.int16], opaque: NDArray[np.bool_], rock_loss: int, exit_loss: int) -> None:
    """Raise every level to the most that any neighbour passes on, until nothing changes.

    The outermost REACH - 1 cells are only a margin, and their levels may be left too low.
    """
    queue, waiting = np.empty(opaque.size, np.int32), np.empty(opaque.size, np.uint8)
    height, width, channels = levels.shape
    _flood(levels.ravel(), opaque.ravel(), height, width, channels, rock_loss, exit_loss, queue, waiting)


@kernel
def _flood(
    level: NDArray[np.int16], rock: NDArray[np.bool_], height: int, width: int, channels: int,
    rock_loss: int, exit_loss: int, queue: NDArray[np.int32], waiting: Grid,
) -> None:  # fmt: skip
    """A flood fill over flat arrays.

    A cell passes nothing on if its light would run out before it had crossed the margin. Nor do the
    outermost cells, which spares a check of bounds.
    """
    count = head = 0
    for cell in range(height * width):
        lit = False
        for c in range(channels):
            lit |= level[cell * channels + c] > 0
        queue[count], waiting[cell] = cell, lit
        count += lit
    while count:
        cell = queue[head]
        head, count, waiting[cell] = head + 1 if head + 1 < len(queue) else 0, count - 1, 0
        y, x = divmod(cell, width)
        from_edge, strongest = min(x, y, width - 1 - x, height - 1 - y), 0
        for c in range(channels):
            strongest = max(strongest, level[cell * channels + c])
        if not from_edge or strongest <= AIR_LOSS * max(REACH - 1 - from_edge, 1):
            continue
        for dy in (-1, 0, 1):
            for dx in (-1, 0, 1):
                other, raised = cell + dy * width + dx, False
                # Two blocks that touch at a corner close the gap between them.
                in_rock = rock[cell] or (rock[cell + dx] and rock[cell + dy * width])
                loss = rock_loss if in_rock else AIR_LOSS
                loss = loss * 181 // 128 if dx and dy else loss  # The diagonal is the root of 2 long.
                loss += exit_loss if in_rock and not rock[other] else 0
                for c in range(channels):
                    passed, had = level[cell * channels + c] - loss, level[other * channels + c]
                    level[other * channels + c] = passed if passed > had else had
                    raised |= passed > had
                if raised and not waiting[other]:
                    tail = head + count
                    queue[tail if tail < len(queue) else tail - len(queue)], waiting[other] = other, 1
                    count += 1


@kernel
def _gather(
    glow: NDArray[np.int16], day_levels: NDArray[np.int16], opaque: NDArray[np.bool_],
    ambient: NDArray[np.float32], daylight: tuple[float, float, float], towards_sun: tuple[float, float],
    planes: NDArray[np.float32], reach: Grid,
) -> None:  # fmt: skip
    """Turn levels into light. Daylight takes the place of ambient light, and drowns most glow."""
    day_brightness = (daylight[0] + daylight[1] + daylight[2]) / 3
    for row in range(planes.shape[1]):
        for column in range(planes.shape[2]):
            x, y = column + REACH, row + REACH
            nearest = far = (AMBIENT_DEPTH + 1) ** 2  # the square of the distance to open space
            for dy in range(-AMBIENT_DEPTH, AMBIENT_DEPTH + 1):
                for dx in range(-AMBIENT_DEPTH, AMBIENT_DEPTH + 1):
                    apart = far if opaque[y + dy, x + dx] else dx * dx + dy * dy
                    nearest = apart if apart < nearest else nearest
            openness = (1 - nearest / far) ** 6  # about a half at the rim, and a quarter round its corners

            day = day_levels[y, x, 0] / FULL
            day = day * day * (2 - day)  # This eases out, so that daylight has no visible edge.
            strongest = 0 if glow[y, x, 0] > glow[y, x, 1] else 1
            strongest = strongest if glow[y, x, strongest] > glow[y, x, 2] else 2
            peak = glow[y, x, strongest] / FULL
            lamp_share = 1 - DROWNING * day * day_brightness
            heat = peak**6 * (ROCK_HEAT if opaque[y, x] else 1)
            dark_sum = day_sum = glow_sum = 1e-6
            for c in range(3):
                dark = ambient[c, row, column if ambient.shape[2] > 1 else 0] * (1 - day)
                dark *= INSIDE_ROCK[c] + (1 - INSIDE_ROCK[c]) * openness
                own = glow[y, x, c] / FULL
                own += GLOW_WHITENING * (peak - own) * (1 - peak)
                own *= GLOW_BRIGHTNESS * peak * math.sqrt(peak) * (1 + HEAT * heat) * lamp_share
                planes[c, row, column] = math.sqrt((dark + daylight[c] * day) ** 2 + own * own)
                dark_sum, day_sum, glow_sum = dark_sum + dark, day_sum + daylight[c] * day, glow_sum + own

            # Glow comes from where its level is higher.
            uphill = (
                float(glow[y, x + 1, strongest] - glow[y, x - 1, strongest]),
                float(glow[y + 1, x, strongest] - glow[y - 1, x, strongest]),
            )
            glow_pull = GLOW_SLANT * glow_sum / math.sqrt(uphill[0] ** 2 + uphill[1] ** 2 + AIR_LOSS**2)
            total = dark_sum + day_sum + glow_sum
            for axis in range(2):
                pull = uphill[axis] * glow_pull + SUN_SLANT * towards_sun[axis] * day_sum
                planes[TOWARDS_X + axis, row, column] = (pull + AMBIENT_TOWARDS[axis] * dark_sum) / total
            directness = OTHER_DIRECTNESS + (AMBIENT_DIRECTNESS - OTHER_DIRECTNESS) * dark_sum / total
            planes[DIRECT, row, column], planes[LAMP_SHARE, row, column] = directness, lamp_share
            planes[HAZE, row, column] = 0 if opaque[y, x] else HEAT_HAZE * heat * lamp_share
            reach[row, column] = math.ceil(peak * REACH)
            for dy in (-1, 0, 1):  # A cell's light is interpolated into its neighbours.
                if day_levels[y + dy, x - 1, 0] or day_levels[y + dy, x, 0] or day_levels[y + dy, x + 1, 0]:
                    reach[row, column] = SUNLIT
