"""Fixed light: all light but that of the caller's lamps. It follows from the cells, the theme and the hour.

A moving lamp has nearly the same cells lit again in every frame, so the last few results are kept.
"""

import weakref
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.shapes import EMPTY, Shape
from minegl.theme.sky import NOON, towards_sun
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.light import flames, lamplight, planes, soft, sunbeams
from minegl.world.light.lamp import Lighting
from minegl.world.light.soft import DAYLIGHT_DEPTH, REACH

KEPT = 4  # The number of results that are kept.
CHANNELS = "blocks", "shapes", "walls", "liquids"  # Light depends only on these and on the weights.


class LitWorld(Protocol):
    """What light needs to know of a world."""

    @property
    def bounds(self) -> Rect: ...

    @property
    def ground(self) -> int: ...

    @property
    def theme(self) -> Theme: ...

    @property
    def cells(self) -> Callable[[Rect], Cells]:
        """Light neither changes nor keeps the cells that it is given."""


class FixedLight(NamedTuple):
    area: Rect
    soft_planes: NDArray[np.float32]
    """As soft.py describes them, with one more cell on every side to interpolate towards."""
    direct_planes: NDArray[np.float32]
    """The light of flames and sunbeams, as planes.py describes it."""
    beam_planes: NDArray[np.float32] | None
    """The same without the flames, or None if no sky is near."""
    flames: NDArray[np.float64]
    """A table of those flames' lamps."""
    reach: Grid
    """As a LightMap has it."""
    span: Rect
    """The cells that all of this depends on."""
    shapes: Grid
    """Those of the blocks in the span that cast a lamp's shadows."""
    inputs: tuple[object, ...]
    """All that this light was worked out from. It holds the cells themselves, so it cannot miss an edit."""


_kept: list[FixedLight] = []  # The newest is first. Nothing writes to their arrays.


def fixed_light(world: LitWorld, area: Rect, density: int, lighting: Lighting, *, keep: bool) -> FixedLight:
    """The light of an area. With `keep`, it is kept for the next call, and may cover a larger area."""
    others = list(_kept) if keep else []
    # A far larger area would take longer to check, or to light again, than this one takes to light.
    old = next((one for one in others if one.area.holds(area) and one.area.area < 2 * area.area), None)
    area = old.area if old else area
    cells = world.cells(span_of(area))
    inputs = _inputs(world, cells, area, density, lighting) if keep else ()
    light = old if old and old.inputs == inputs else _work_out(world, cells, area, density, lighting, inputs)
    if keep:
        _kept[:] = [light, *(one for one in others if one is not old)][:KEPT]
    return light


def span_of(area: Rect) -> Rect:
    """The cells that the fixed light of an area depends on."""
    margin = REACH + 1
    top = area.y - margin - DAYLIGHT_DEPTH
    return Rect.between(area.x - margin, top, area.right + margin, area.bottom + margin)


def _inputs(
    world: LitWorld, cells: Cells, area: Rect, density: int, lighting: Lighting
) -> tuple[object, ...]:
    grids = [(name, grid.tobytes()) for name, grid in cells.grids.items() if name in CHANNELS]
    if "weights" in cells.grids:  # They only colour the ambient light, which does not spread.
        grids.append(("weights", cells.grids["weights"][area.grown(1).within(cells.area)].tobytes()))
    daylight = None
    if (cells.walls == NO_WALL).any():
        daylight = world.theme.at_hour(lighting.hour), sunbeams.beam_at(lighting.hour)
    return weakref.ref(world.theme), world.bounds, world.ground, density, lighting.ambient, daylight, grids


def _work_out(
    world: LitWorld, cells: Cells, area: Rect, density: int, lighting: Lighting, inputs: tuple[object, ...]
) -> FixedLight:
    theme, span = world.theme, cells.area
    shapes, sky = cells.shapes_of(theme.opaque), cells.shown_walls() == NO_WALL
    with_bedrock = shapes
    if not world.bounds.holds(span):
        # Beside and under the map there is no wall, but below the ground that is bedrock and not sky.
        with_bedrock = shapes.copy()
        below_ground = Rect.between(span.x, max(world.ground, span.y), span.right, span.bottom)
        for bedrock in below_ground.without(world.bounds):
            sky[bedrock.within(span)], with_bedrock[bedrock.within(span)] = False, Shape.FULL

    has_sky = bool(sky.any())
    now = theme.at_hour(lighting.hour if has_sky else NOON)
    daylight = unit_colour(now.daylight)
    ambient = soft.ambient_colours(theme, cells, area.grown(1), world.ground) * np.float32(lighting.ambient)
    # Soft light has one value a cell, so any shape dims it as a full block does.
    opaque = with_bedrock != EMPTY
    soft_planes, reach = soft.soft_light(
        cells, opaque, sky if has_sky else None, theme, ambient, daylight, towards_sun(now.hour)
    )
    reach = reach[1:-1, 1:-1].copy()

    direct_planes = np.zeros((planes.PLANES, area.height * density, area.width * density), np.float32)
    near = area.grown(flames.MARGIN)
    lamps = flames.flame_lamps(cells.blocks[near.within(span)], near, theme)
    flames.mark_reach(lamps, reach, area)
    lamps = lamplight.lamps_near(lamps, area, density)
    beam_planes = None
    if has_sky:
        left, top = (area.x - span.x) * density, (area.y - span.y) * density
        beam = sunbeams.beam_at(lighting.hour)
        sunbeams.add_sunbeams(
            with_bedrock, sky, span.x, left, top, density, daylight, beam, direct_planes, reach
        )
        beam_planes = direct_planes.copy() if len(lamps) else direct_planes
    if len(lamps):
        lamplight.add_lamps(lamps, shapes[near.within(span)], near, area, density, direct_planes)
    return FixedLight(area, soft_planes, direct_planes, beam_planes, lamps, reach, span, shapes, inputs)
