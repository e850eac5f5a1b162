"""The light map: all light in a rectangle of cells, as two RGBA textures of several texels a cell.

It is made in three steps. fixed.py gives the light that follows from the cells, lamplight.py adds the
caller's lamps, and packing.py turns the sum into texels.
"""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.shapes import Shape
from minegl.world.light import flames, planes
from minegl.world.light.casters import Casters
from minegl.world.light.fixed import TILE, FixedLight, LitWorld, span_of
from minegl.world.light.lamp import Lighting
from minegl.world.light.lamplight import add_lamps, lamps_near, shadow_bounds, shadowing, touching
from minegl.world.light.packing import multipliers, pack
from minegl.world.light.soft import AMBIENT_DEPTH, DAYLIGHT_DEPTH, REACH, SUNLIT

DENSITY = 4  # Texels along a cell's side, unless the view is zoomed far out.


def light_map(world: LitWorld, area: Rect, density: int, lighting: Lighting) -> Grid:
    """The light of an area, at `density` texels a cell. A texel is the same whatever area is asked for.

    It is [2, y, x, 4], as light/map.glsl reads it: colour and haze, and then direction and directness.
    """
    fixed = FixedLight(world, density)
    fixed.move(area)
    fixed.work_out(area, lighting)
    return with_lamps(fixed, area, lighting)


def with_lamps(fixed: FixedLight, area: Rect, lighting: Lighting) -> Grid:
    """As `light_map`, for cells whose fixed light is known."""
    tiles, density = fixed.tiles(area), fixed.density
    if len(tiles) == 1:
        return _light_tile(fixed, area, lighting)
    texels = np.empty((2, area.height * density, area.width * density, 4), np.uint8)
    for tile in tiles:
        texels[:, *tile.scaled(density).within(area.scaled(density))] = _light_tile(fixed, tile, lighting)
    return texels


def light_by_cell(world: LitWorld, area: Rect, lighting: Lighting) -> Grid:
    """[y, x, 3]: what multiplies a sprite at each cell's centre, up to 255 for its colours as they are."""
    light, side = np.empty((area.height, area.width, 3), np.uint8), TILE // DENSITY
    for part in area.tiles(side, side):
        light[part.within(area)] = multipliers(light_map(world, part, DENSITY, lighting)[0], DENSITY)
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


def flames_near(world: LitWorld, area: Rect) -> NDArray[np.float64]:
    """A table of the lamps of the flames that may matter to an area."""
    near = area.grown(flames.MARGIN)
    return flames.flame_lamps(world.cells(near).blocks, near, world.theme)


def _light_tile(fixed: FixedLight, area: Rect, lighting: Lighting) -> Grid:
    world, density, casters = fixed.world, fixed.density, lighting.casters
    flame_planes = fixed.flames.read(area)
    direct = planes.unlit(area, density) if flame_planes is None else flame_planes.copy()
    if casters and flame_planes is not None:
        lamps = flames_near(world, area)
        if touching(shadow_bounds(lamps, casters.table, density), area).any():
            direct[:] = 0  # The fixed light has the flames without these shadows, so they are added afresh.
            _add_lamps(fixed, lamps, casters, area, direct)
    if (beam_planes := fixed.beams.read(area)) is not None:
        direct += beam_planes
    _add_lamps(fixed, lighting.lamps, casters, area, direct)
    soft_planes = fixed.soft_planes[:, *area.grown(1).within(fixed.area.grown(1))]
    return pack(np.ascontiguousarray(soft_planes), direct, density, world.theme.exposure)


def _add_lamps(
    fixed: FixedLight,
    lamps: NDArray[np.float64],
    casters: Casters | None,
    area: Rect,
    direct: NDArray[np.float32],
) -> None:
    if len(lamps := lamps_near(lamps, area, fixed.density)):
        span = shadowing(lamps, area)
        shapes = fixed.world.cells(span).shapes_of(fixed.world.theme.opaque)
        add_lamps(lamps, shapes, span, area, fixed.density, direct, casters)
