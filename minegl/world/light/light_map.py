"""The light map: all light in a rectangle of cells, as two RGBA textures of several texels a cell."""

import math
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.sky import NOON, towards_sun
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.light import direct, lamp, soft
from minegl.world.light.lamp import Lighting
from minegl.world.light.soft import AMBIENT_DEPTH, DAYLIGHT_DEPTH, REACH, SUNLIT

DENSITY = 4  # Texels along a cell's side, unless the view is zoomed far out.
BRIGHTEST = 4.0  # A texel holds sqrt(brightness / BRIGHTEST), which gives the dark more steps.
FLAME_RADIUS = 10  # of the direct light of a flame whose glow is at its brightest
FLAME_STRENGTH = 0.85  # beside a lamp of its colour
FLAME_PLACE = 0.5, 0.4  # in its cell
BRIGHTEST_LAMPS = 4.6  # However many lamps overlap, their brightness only nears this.
LAMP_HAZE = 0.012  # How much the air glows for a lamp's energy.
# Texels a side that are worked out at once. With a power of two, the planes would crowd each other out of
# the processor's cache, and take twice as long.
TILE = 400

f32 = np.float32


class LitWorld(Protocol):
    """What light needs to know of a World."""

    bounds: Rect
    ground: int

    @property
    def theme(self) -> Theme: ...

    def cells(self, area: Rect) -> Cells: ...


class LightMap(NamedTuple):
    texels: Grid
    """[2, y, x, 4], as light/map.glsl reads them: colour and haze, and then direction and directness."""
    reach: Grid
    """For each cell: the blocks that the light of the blocks round it can still travel, or `SUNLIT`."""


def light_map(world: LitWorld, area: Rect, density: int, lighting: Lighting) -> LightMap:
    """A texel is the same in whatever area it is asked for."""
    size = area.height * density, area.width * density
    result = LightMap(np.empty((2, *size, 4), np.uint8), np.empty((area.height, area.width), np.uint8))
    side = TILE // density
    for part in Rect(0, 0, area.width, area.height).tiles(side, side):
        _light_part(world, part.moved(area.x, area.y), density, lighting, result, part)
    return result


def light_by_cell(world: LitWorld, area: Rect, lighting: Lighting) -> Grid:
    """[y, x, 3]: what multiplies a sprite at each cell's centre, up to 255 for its colours as they are."""
    light, side = np.empty((area.height, area.width, 3), np.uint8), TILE // DENSITY
    for part in area.tiles(side, side):
        colours = light_map(world, part, DENSITY, lighting).texels[0]
        _read_centres(colours, light, part.x - area.x, part.y - area.y)
    return light


def affected_by(cells: Rect, reach: int = SUNLIT) -> Rect:
    """Where the blocks' light can change when these cells do. No light in or beside them reaches further."""
    if reach < SUNLIT:
        return cells.grown(max(reach + 2, AMBIENT_DEPTH + 1))
    around = cells.grown(REACH + 2)
    return Rect.between(around.x, around.y, around.right, around.bottom + DAYLIGHT_DEPTH)


def may_have_beams(world: LitWorld, area: Rect) -> bool:
    """False if no sunbeam can fall into this area, as no row of open sky has a cave right under it."""
    cells = world.cells(_soft_span(area.grown(1)))
    is_open, sky = ~world.theme.opaque.take(cells.blocks), cells.walls == NO_WALL
    return bool(((is_open & sky)[:-1].any(axis=1) & (is_open & ~sky)[1:].any(axis=1)).any())


def lamp_bounds(lamps: NDArray[np.float64], density: int) -> NDArray[np.float64]:
    """[lamp, 4]: left, top, right and bottom of all that each can light."""
    radii = np.maximum(lamps[:, lamp.RADIUS, None], direct.LEAST_RADIUS / density)
    centres = lamps[:, lamp.X : lamp.Y + 1]
    return np.hstack([centres - radii, centres + radii])


def touching(bounds: NDArray[np.float64], area: Rect) -> NDArray[np.bool_]:
    left, top, right, bottom = bounds.T
    return np.asarray((left < area.right) & (right > area.x) & (top < area.bottom) & (bottom > area.y))


def _soft_span(area: Rect) -> Rect:
    """The cells that the soft light of an area depends on."""
    around = area.grown(REACH)
    return Rect.between(around.x, around.y - DAYLIGHT_DEPTH, around.right, around.bottom)


def _light_part(
    world: LitWorld, area: Rect, density: int, lighting: Lighting, result: LightMap, place: Rect
) -> None:
    """Light `area`, and put it at `place` in the result."""
    theme, edged = world.theme, area.grown(1)  # Soft light is interpolated, so it needs one more cell.
    span = _soft_span(edged)
    cells = world.cells(span)
    opaque, sky = theme.opaque.take(cells.blocks), cells.walls == NO_WALL
    if not world.bounds.holds(span):
        # Beside and under the map there is no wall, but below the ground that is bedrock and not sky.
        below_ground = Rect.between(span.x, max(world.ground, span.y), span.right, span.bottom)
        for bedrock in below_ground.without(world.bounds):
            sky[bedrock.within(span)], opaque[bedrock.within(span)] = False, True

    has_sky = bool(sky.any())
    now = theme.at_hour(lighting.hour if has_sky else NOON)
    daylight = unit_colour(now.daylight)
    ambient = soft.ambient_colours(theme, cells, edged, world.ground)
    soft_planes, reach = soft.soft_light(
        cells.blocks,
        cells.grids.get("liquids"),
        opaque,
        sky,
        theme,
        ambient * f32(lighting.ambient),
        daylight,
        towards_sun(now.hour),
    )
    reach = reach[1:-1, 1:-1].copy()

    direct_planes = np.zeros((direct.PLANES, area.height * density, area.width * density), np.float32)
    flames = _flames(cells.blocks, span, theme)
    if len(flames) or len(lighting.lamps):
        lamps = np.concatenate([flames, lighting.lamps])
        _add_lamps(world, lamps[touching(lamp_bounds(lamps, density), area)], area, density, direct_planes)
        _mark_flames_reach(reach, area, flames)
    if has_sky:
        left, top = (area.x - span.x) * density, (area.y - span.y) * density
        beam = direct.beam_at(lighting.hour)
        direct.add_sunbeams(opaque, sky, span.x, left, top, density, daylight, beam, direct_planes, reach)
    result.reach[place.y : place.bottom, place.x : place.right] = reach
    texels = result.texels.view(np.uint32)[..., 0]
    _pack(soft_planes, direct_planes, density, theme.exposure, texels, place.x, place.y)


def _flames(blocks: Grid, area: Rect, theme: Theme) -> NDArray[np.float64]:
    """A lamp for each flame. One that has flames on all four sides has none, so a field of them is cheap."""
    is_flame = theme.flames.take(blocks)
    if not is_flame.any():
        return lamp.NO_LAMPS
    surrounded = is_flame[:-2, 1:-1] & is_flame[2:, 1:-1] & is_flame[1:-1, :-2] & is_flame[1:-1, 2:]
    rows, columns = np.nonzero(is_flame[1:-1, 1:-1] & ~surrounded)
    glow = theme.glow[blocks[rows + 1, columns + 1]]
    lamps = np.zeros((len(rows), lamp.COLUMNS))
    lamps[:, lamp.X], lamps[:, lamp.Y] = (
        columns + (area.x + 1 + FLAME_PLACE[0]),
        rows + (area.y + 1 + FLAME_PLACE[1]),
    )
    lamps[:, lamp.RADIUS] = glow.max(axis=1) / 255 * FLAME_RADIUS
    lamps[:, lamp.RED : lamp.BLUE + 1] = glow * FLAME_STRENGTH
    lamps[:, lamp.SPREAD] = 360
    return lamps


def _mark_flames_reach(reach: Grid, area: Rect, flames: NDArray[np.float64]) -> None:
    """An edit anywhere in a flame's light can move a shadow as far as that light goes."""
    for x, y, radius in flames[:, : lamp.RADIUS + 1].tolist():
        part = Rect(math.floor(x), math.floor(y), 1, 1).grown(math.ceil(radius) + 1) & area
        if part.area:
            cells = reach[part.within(area)]
            np.maximum(cells, math.ceil(radius), out=cells)


def _add_lamps(
    world: LitWorld, lamps: NDArray[np.float64], area: Rect, density: int, planes: NDArray[np.float32]
) -> None:
    if not len(lamps):
        return
    # Rock between a lamp and the area casts shadows into it.
    centres = lamps[:, lamp.X : lamp.Y + 1]
    (left, top), (right, bottom) = (
        np.floor(centres.min(axis=0)).tolist(),
        np.floor(centres.max(axis=0)).tolist(),
    )
    span = (area | Rect.between(int(left), int(top), int(right) + 1, int(bottom) + 1)).grown(1)
    rock = (
        world.theme.opaque.take(world.cells(span).blocks).view(np.uint8).repeat(density, 1).repeat(density, 0)
    )
    centres -= span.x, span.y
    direct.add_lamps(lamps, rock, (area.x - span.x) * density, (area.y - span.y) * density, density, planes)


@kernel
def _pack(
    soft_planes: NDArray[np.float32], direct_planes: NDArray[np.float32], density: int, exposure: float,
    texels: NDArray[np.uint32], left: int, top: int,
) -> None:  # fmt: skip
    """Join soft and direct light into texels, which are four bytes each, from the cell (left, top) on."""
    height, width = direct_planes.shape[1:]
    # Interpolate the soft light across first, so that the loop over texels reads only whole rows.
    wide = np.empty((soft.PLANES, soft_planes.shape[1], width), np.float32)
    for x in range(width):
        at = (x % density + 0.5) / density + 0.5
        column, share = x // density + int(at), f32(at % 1)
        for plane in range(soft.PLANES):
            for row in range(soft_planes.shape[1]):
                before, after = soft_planes[plane, row, column], soft_planes[plane, row, column + 1]
                wide[plane, row, x] = before + (after - before) * share

    one, tiny, to_stored = f32(1), f32(1e-9), f32(exposure / BRIGHTEST)
    line = np.empty((soft.PLANES, width), np.float32)
    colours, directions = np.empty(width, np.uint32), np.empty(width, np.uint32)
    for y in range(height):
        at = (y % density + 0.5) / density + 0.5
        row, share = y // density + int(at), f32(at % 1)
        for plane in range(soft.PLANES):
            for x in range(width):
                line[plane, x] = wide[plane, row, x] + (wide[plane, row + 1, x] - wide[plane, row, x]) * share
        for x in range(width):
            red, green, blue = (
                direct_planes[direct.RED, y, x],
                direct_planes[direct.GREEN, y, x],
                direct_planes[direct.BLUE, y, x],
            )
            scale = line[soft.LAMP_SHARE, x] / (one + (red + green + blue) * f32(1 / 3 / BRIGHTEST_LAMPS**2))
            direct_sum = (red + green + blue) * scale
            soft_red, soft_green, soft_blue = (
                line[soft.RED, x] ** 2,
                line[soft.GREEN, x] ** 2,
                line[soft.BLUE, x] ** 2,
            )
            soft_sum = soft_red + soft_green + soft_blue
            part = one / (direct_sum + soft_sum + tiny)
            lamp_x, lamp_y = direct_planes[direct.TOWARDS_X, y, x], direct_planes[direct.TOWARDS_Y, y, x]
            towards_x = (lamp_x * scale + line[soft.TOWARDS_X, x] * soft_sum) * part
            towards_y = (lamp_y * scale + line[soft.TOWARDS_Y, x] * soft_sum) * part
            directness = (direct_sum + line[soft.DIRECT, x] * soft_sum) * part
            # The air glows where light is strongest, which gives a lamp its hot centre.
            haze = line[soft.HAZE, x] + direct_planes[direct.HAZE, y, x] + direct_sum * f32(LAMP_HAZE)
            colours[x] = _texel(
                _stored(soft_red + red * scale, to_stored),
                _stored(soft_green + green * scale, to_stored),
                _stored(soft_blue + blue * scale, to_stored),
                haze * f32(2),
            )
            directions[x] = _texel(
                towards_x * f32(0.498) + f32(0.502), towards_y * f32(0.498) + f32(0.502), directness, f32(0)
            )
        for x in range(width):
            texels[0, top * density + y, left * density + x] = colours[x]
            texels[1, top * density + y, left * density + x] = directions[x]


@kernel
def _stored(energy: np.float32, scale: np.float32) -> np.float32:
    return f32(np.sqrt(np.sqrt(energy) * scale))


@kernel
def _texel(red: np.float32, green: np.float32, blue: np.float32, alpha: np.float32) -> np.uint32:
    return np.uint32(_byte(red) | _byte(green) << 8 | _byte(blue) << 16 | _byte(alpha) << 24)


@kernel
def _byte(share: np.float32) -> int:
    return int(np.int32((share if share < f32(1) else f32(1)) * f32(255) + f32(0.5)))


@kernel
def _read_centres(colours: Grid, light: Grid, left: int, top: int) -> None:
    """Average the four texels round each cell's centre, as the GPU's filter does.

    The result is brought into the range from 0 to 1, as by `multiplier_of` in light/map.glsl.
    """
    brightness = np.empty(3, np.float32)
    for y in range(colours.shape[0] // DENSITY):
        for x in range(colours.shape[1] // DENSITY):
            v, u = y * DENSITY + DENSITY // 2, x * DENSITY + DENSITY // 2
            for c in range(3):
                total = (
                    int(colours[v - 1, u - 1, c])
                    + colours[v - 1, u, c]
                    + colours[v, u - 1, c]
                    + colours[v, u, c]
                )
                brightness[c] = total * total * f32(BRIGHTEST / (4 * 255) ** 2)
            scale = f32(1) / max(brightness[0], brightness[1], brightness[2], f32(1))
            whitening = min(brightness[0], brightness[1], brightness[2]) * scale * (f32(1) - scale)
            for c in range(3):
                light[top + y, left + x, c] = _byte(brightness[c] * scale * (f32(1) - whitening) + whitening)
