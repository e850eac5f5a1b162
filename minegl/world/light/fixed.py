"""Fixed light: all light but that of the caller's lamps. It follows from the cells, the theme and the hour.

A moving lamp has nearly the same cells lit again in every frame, so a renderer keeps this part of the light.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from minegl.colours import unit_colour
from minegl.rect import NOWHERE, Rect, moved_grid
from minegl.theme.blocks import NO_WALL
from minegl.theme.shapes import EMPTY, Shape
from minegl.theme.sky import NOON, towards_sun
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.light import flames, lamplight, planes, soft, sunbeams
from minegl.world.light.lamp import Lighting
from minegl.world.light.soft import DAYLIGHT_DEPTH, REACH

# Texels a side that are worked out at once. With a power of two, the planes would crowd each other out of
# the processor's cache, and take twice as long.
TILE = 400


class LitWorld(Protocol):
    """What light needs to know of a world."""

    @property
    def bounds(self) -> Rect: ...

    @property
    def ground(self) -> int: ...

    @property
    def theme(self) -> Theme: ...

    def cells(self, area: Rect) -> Cells:
        """Light neither changes nor keeps the cells that it is given."""


class DirectLight:
    """The light of one kind of source, as planes.py describes it. It takes no memory while there is none."""

    def __init__(self, density: int) -> None:
        self._density, self._area = density, NOWHERE
        self._planes: NDArray[np.float32] | None = None
        self._lit = NOWHERE  # Outside these cells it is all zeros.

    def move(self, area: Rect) -> None:
        old, self._area, self._lit = self._area, area, self._lit & area
        if self._planes is not None and self._lit.area:
            self._planes = moved_grid(self._planes, old.scaled(self._density), area.scaled(self._density), 1)
        else:
            self._planes = None

    def write(self, cells: Rect, light: NDArray[np.float32] | None) -> None:
        if light is not None:
            self._lit |= cells
            if self._planes is None:
                self._planes = planes.unlit(self._area, self._density)
        if (stored := self.read(cells)) is not None:
            stored[:] = 0 if light is None else light

    def read(self, cells: Rect) -> NDArray[np.float32] | None:
        """A view, or None if these cells are sure to have none of it."""
        if self._planes is None or not (self._lit & cells).area:
            return None
        return self._planes[:, *cells.scaled(self._density).within(self._area.scaled(self._density))]


class FixedLight:
    """That of an area, which can move. Cells have no light until they have been worked out."""

    def __init__(self, world: LitWorld, density: int) -> None:
        self.world, self.density, self.area = world, density, NOWHERE
        self.soft_planes = np.zeros((soft.PLANES, 2, 2), np.float32)
        """As soft.py describes them, with one more cell on every side to interpolate towards."""
        self.flames, self.beams = DirectLight(density), DirectLight(density)
        self.reach = np.zeros((0, 0), np.uint8)
        """For each cell: how many blocks further the glow and flames that light it can reach, or `SUNLIT`."""

    def move(self, area: Rect) -> None:
        """Cover another area, and keep what the two have in common."""
        old, self.area = self.area, area
        if area != old:
            self.soft_planes = moved_grid(self.soft_planes, old.grown(1), area.grown(1), 1)
            self.reach = moved_grid(self.reach, old, area)
            self.flames.move(area)
            self.beams.move(area)

    def work_out(self, cells: Rect, lighting: Lighting) -> None:
        """These cells must be in `area`."""
        for tile in self.tiles(cells):
            self._work_out_tile(tile, lighting)

    def tiles(self, cells: Rect) -> list[Rect]:
        """The parts of these cells that are small enough to be worked out at once."""
        side = TILE // self.density
        return [tile.moved(cells.x, cells.y) for tile in Rect(0, 0, *cells[2:]).tiles(side, side)]

    def _work_out_tile(self, area: Rect, lighting: Lighting) -> None:
        world, theme, density, span = self.world, self.world.theme, self.density, span_of(area)
        cells = world.cells(span)
        shapes, sky = cells.shapes_of(theme.opaque), cells.shown_walls() == NO_WALL
        with_bedrock = shapes
        if not world.bounds.holds(span):
            # Beside and under the map there is no wall, but below the ground that is bedrock and not sky.
            with_bedrock = shapes.copy()
            below_ground = Rect.between(span.x, max(world.ground, span.y), span.right, span.bottom)
            for bedrock in below_ground.without(world.bounds):
                sky[bedrock.within(span)], with_bedrock[bedrock.within(span)] = False, Shape.FULL

        has_sky = bool(np.count_nonzero(sky))
        now = theme.at_hour(lighting.hour if has_sky else NOON)
        daylight, around = unit_colour(now.daylight), area.grown(1)
        ambient = soft.ambient_colours(theme, cells, around, world.ground) * np.float32(lighting.ambient)
        # Soft light has one value a cell, so any shape dims it as a full block does.
        opaque = with_bedrock != EMPTY
        soft_planes, reach = soft.soft_light(
            cells, opaque, sky if has_sky else None, theme, ambient, daylight, towards_sun(now.hour)
        )
        reach = reach[1:-1, 1:-1].copy()

        flame_planes = beam_planes = None
        near = area.grown(flames.MARGIN)
        lamps = flames.flame_lamps(cells.blocks[near.within(span)], near, theme)
        flames.mark_reach(lamps, reach, area)
        if len(lamps := lamplight.lamps_near(lamps, area, density)):
            flame_planes = planes.unlit(area, density)
            lamplight.add_lamps(lamps, shapes[near.within(span)], near, area, density, flame_planes)
        if has_sky:
            left, top = (area.x - span.x) * density, (area.y - span.y) * density
            beam, beam_planes = sunbeams.beam_at(lighting.hour), planes.unlit(area, density)
            sunbeams.add_sunbeams(
                with_bedrock, sky, span.x, left, top, density, daylight, beam, beam_planes, reach
            )

        self.soft_planes[:, *around.within(self.area.grown(1))] = soft_planes
        self.reach[area.within(self.area)] = reach
        self.flames.write(area, flame_planes)
        self.beams.write(area, beam_planes)


def span_of(area: Rect) -> Rect:
    """The cells that the fixed light of an area depends on."""
    margin = REACH + 1
    top = area.y - margin - DAYLIGHT_DEPTH
    return Rect.between(area.x - margin, top, area.right + margin, area.bottom + margin)
