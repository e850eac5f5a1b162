"""The light map: all light in a rectangle of cells, as two RGBA textures of several texels a cell.

It is made in three steps. fixed.py gives the light that follows from the cells, lamplight.py adds the
caller's lamps, and packing.py turns the sum into texels.
"""

from typing import NamedTuple

import numpy as np

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.shapes import Shape
from minegl.world.light.fixed import LitWorld, fixed_light, span_of
from minegl.world.light.lamp import Lighting
from minegl.world.light.lamplight import add_lamps, lamps_near, shadow_bounds, shadowing, touching
from minegl.world.light.packing import multipliers, pack
from minegl.world.light.soft import AMBIENT_DEPTH, DAYLIGHT_DEPTH, REACH, SUNLIT

DENSITY = 4  # Texels along a cell's side, unless the view is zoomed far out.
# Texels a side that are worked out at once. With a power of two, the planes would crowd each other out of
# the processor's cache, and take twice as long.
TILE = 400


class LightMap(NamedTuple):
    texels: Grid
    """[2, y, x, 4], as light/map.glsl reads them: colour and haze, and then direction and directness."""
    reach: Grid
    """For each cell: how many blocks further the glow and flames that light it can reach, or `SUNLIT`."""


def light_map(world: LitWorld, area: Rect, density: int, lighting: Lighting) -> LightMap:
    """The light of an area, at `density` texels a cell. A texel is the same whatever area is asked for."""
    side = TILE // density
    if 0 < area.width <= side and 0 < area.height <= side:
        return _light_tile(world, area, density, lighting)
    size = area.height * density, area.width * density
    whole = LightMap(np.empty((2, *size, 4), np.uint8), np.empty((area.height, area.width), np.uint8))
    for place in Rect(0, 0, area.width, area.height).tiles(side, side):
        part = place.moved(area.x, area.y)
        tile = _light_tile(world, part, density, lighting)
        whole.texels[:, *part.scaled(density).within(area.scaled(density))] = tile.texels
        whole.reach[part.within(area)] = tile.reach
    return whole


def light_by_cell(world: LitWorld, area: Rect, lighting: Lighting) -> Grid:
    """[y, x, 3]: what multiplies a sprite at each cell's centre, up to 255 for its colours as they are."""
    light, side = np.empty((area.height, area.width, 3), np.uint8), TILE // DENSITY
    for part in area.tiles(side, side):
        light[part.within(area)] = multipliers(light_map(world, part, DENSITY, lighting).texels[0], DENSITY)
    return light


def affected_by(cells: Rect, reach: int = SUNLIT) -> Rect:
    """Where the fixed light can change when these cells do. `reach` is the most in and beside them."""
    if reach < SUNLIT:
        return cells.grown(max(reach + 2, AMBIENT_DEPTH + 1))
    around = cells.grown(REACH + 2)
    return Rect.between(around.x, around.y, around.right, around.bottom + DAYLIGHT_DEPTH)


def may_have_beams(world: LitWorld, area: Rect) -> bool:
    """False if no sunbeam can fall into this area, as no row of open sky has a cave right under it."""
    cells = world.cells(span_of(area))
    is_open, sky = cells.shapes_of(world.theme.opaque) != Shape.FULL, cells.walls == NO_WALL
    return bool(((is_open & sky)[:-1].any(axis=1) & (is_open & ~sky)[1:].any(axis=1)).any())


def _light_tile(world: LitWorld, area: Rect, density: int, lighting: Lighting) -> LightMap:
    lamps, casters = lamps_near(lighting.lamps, area, density), lighting.casters
    fixed = fixed_light(world, area, density, lighting, keep=bool(len(lamps) or casters))
    soft_planes = fixed.soft_planes[:, *area.grown(1).within(fixed.area.grown(1))]
    part = slice(None), *area.scaled(density).within(fixed.area.scaled(density))
    direct_planes = fixed.direct_planes[part].copy()
    if casters and touching(shadow_bounds(fixed.flames, casters.table, density), area).any():
        # The fixed light has the flames without these shadows, so they are added afresh, as lamps are.
        direct_planes[:] = 0 if fixed.beam_planes is None else fixed.beam_planes[part]
        lamps = np.concatenate([lamps_near(fixed.flames, area, density), lamps])
    if len(lamps):
        span = shadowing(lamps, area)
        if fixed.span.holds(span):
            shapes = fixed.shapes[span.within(fixed.span)]
        else:
            shapes = world.cells(span).shapes_of(world.theme.opaque)
        add_lamps(lamps, shapes, span, area, density, direct_planes, casters)
    texels = pack(np.ascontiguousarray(soft_planes), direct_planes, density, world.theme.exposure)
    return LightMap(texels, fixed.reach[area.within(fixed.area)].copy())
