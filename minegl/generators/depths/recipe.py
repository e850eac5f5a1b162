"""The recipe: zones, then caves and lakes, rock, ore, walls, and last what was built."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.generators import Picture, chance, noise, scatter, stamp, veins
from minegl.generators.depths.lakes import Lake
from minegl.generators.depths.landmarks import CHAMBER, CRYPT, MINE_HEAD, MINE_HEAD_MIDDLE, MINE_HEAD_ROWS
from minegl.generators.depths.materials import Block, Liquid, Wall
from minegl.generators.depths.walls import WALLS, WEIGHTS, mix_numbers
from minegl.generators.depths.zones import ZONES, Layout
from minegl.generators.fields import Field
from minegl.generators.registry import BuiltInGenerator
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid

FADE_ROWS = 28  # in which one zone turns into the next
ROOF_ROWS = 8  # under the ground, in which caves close up
ROUGHNESS = 0.16  # of the sides of caves. Much more would breach the bowls of lakes.
GOLD_AT_TOP, GOLD_AT_BOTTOM = 0.34, 0.43  # the richness of veins
MYSTERY_SHARE = 0.0006
LANE = 3  # Columns at each side that have no site, so that neither lava nor obsidian can bar the way down.
TILE = 512, 128  # the cells that one thread makes at a time

SHAPES = np.array([zone.shape for zone in ZONES], np.float32)
ROCKS = np.array([upper.rocks + lower.rocks for upper, lower in product(ZONES, repeat=2)], np.uint8)
"""[border, rock]: the upper zone's three rocks, and then the lower zone's."""


@dataclass(frozen=True)
class Depths(BuiltInGenerator):
    """Five zones, from soil to magma, with lakes and landmarks, and a chamber at the bottom."""

    ids: ClassVar[Mapping[str, Mapping[str, int]]] = {
        channel: {member.name.lower(): member.value for member in members}
        for channel, members in (("blocks", Block), ("walls", Wall), ("liquids", Liquid))
    }

    def ground(self, bounds: Rect) -> int:
        return Layout(0, bounds).ground

    def zone(self, seed: int, y: int, bounds: Rect) -> str:
        layout = Layout(seed, bounds)
        return ZONES[layout.zone(layout.storey(y))].name

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, ...]:
        layout = Layout(seed, bounds)
        if area.area <= TILE[0] * TILE[1]:
            return _carve(seed, area, layout)
        shape = area.height, area.width
        grids = [
            np.empty(size, np.uint8) for size in (shape, shape, (*shape, WEIGHTS.shape[1]), shape, shape)
        ]

        def carve_tile(tile: Rect) -> None:
            for grid, part in zip(grids, _carve(seed, tile, layout), strict=True):
                grid[tile.within(area)] = part

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(carve_tile, area.tiles(*TILE)))
        return tuple(grids)


def _carve(seed: int, area: Rect, layout: Layout) -> tuple[Grid, ...]:
    """Blocks, walls, weights, liquids and levels."""
    rows, sites = _rows(area, layout), list(_sites(seed, area, layout))
    tunnels, caverns, beds, lining, lumps = rows.shape
    stains = noise(seed, *area, (30, 26), name="stains")
    fade = _from_0_to_1(rows.fade + 0.3 * stains)  # from 0 to 1 across a border, which the stains bend

    # Caves are where `hollow` is above 0: along the lines where one field is 0, and on another's peaks.
    winding = tunnels - np.abs(noise(seed, *area, (27, 15), name="tunnels"))
    hollow = np.maximum(1.6 * winding, caverns + noise(seed, *area, (19, 12), name="caverns"))
    hollow -= rows.roof
    liquids = np.zeros(hollow.shape, np.uint8)
    for site, left, top in sites:
        if isinstance(site, Lake):
            site.sink(hollow, liquids, area.x, area.y, left, top)
    rough = noise(seed, *area, 9, name="rough")
    is_rock = hollow < ROUGHNESS * rough

    # Each zone has three rocks. At a border, the beds of the two zones reach into each other.
    strata = noise(seed, *area, (48, 7), name="strata")
    in_lower_zone = fade - 0.45 * strata > 0.5
    in_bed, in_lump = strata + lining * hollow > -beds, rough < lumps
    rock = np.maximum(in_bed, in_lump * np.uint8(2)) + in_lower_zone * np.uint8(3)
    blocks = ROCKS.take(rock + (rows.border * ROCKS.shape[1]).astype(np.uint8))

    richness = GOLD_AT_TOP + (GOLD_AT_BOTTOM - GOLD_AT_TOP) * rows.depth - rows.roof
    blocks[veins(seed, *area, 12, richness, name="gold")] = Block.GOLD
    blocks[chance(seed, *area, name="mystery") < MYSTERY_SHARE] = Block.MYSTERY
    blocks *= is_rock

    mixes = mix_numbers(rows.border, fade, stains)

    sky = slice(max(layout.ground - area.y, 0))
    blocks[sky], mixes[sky] = Block.AIR, NO_WALL
    for site, left, top in sites:
        if isinstance(site, Picture):
            stamp((blocks, mixes, liquids), area.x, area.y, site, left, top)
    for side in _sides(area, layout):
        blocks[side.within(area)] = Block.OBSIDIAN

    liquids *= blocks == 0
    return blocks, WALLS.take(mixes), WEIGHTS.take(mixes, axis=0), liquids, (liquids > 0) * np.uint8(255)


class _Rows(NamedTuple):
    """What depends only on the row. Each is a column of values, which NumPy spreads across the area."""

    border: NDArray[np.intp]
    """The number of the pair of zones whose border is nearest."""
    fade: Field
    """0.5 on that border. It is below 0 in the upper zone, and above 1 in the lower."""
    shape: Field
    """The fields of a `Shape`, faded likewise."""
    depth: Field
    """From 0 at the ground to 1 at the end of the descent."""
    roof: Field
    """From 1 at the ground to 0 where caves may open."""


def _rows(area: Rect, layout: Layout) -> _Rows:
    down = np.arange(area.y - layout.ground, area.bottom - layout.ground, dtype=np.float64)[:, None]
    storey_rows = layout.descent / len(ZONES)
    storeys = (down + 0.5) / storey_rows
    nearest = np.rint(storeys)
    fade = (0.5 + (storeys - nearest) * max(storey_rows / FADE_ROWS, 2)).astype(np.float32)

    first, last = int(nearest[0, 0]), int(nearest[-1, 0])
    zones = np.array([layout.zone(storey) for storey in range(first - 1, last + 1)])
    place = (nearest[:, 0] - first).astype(np.intp)
    upper, lower = zones[place], zones[place + 1]
    shape = SHAPES[upper] + (SHAPES[lower] - SHAPES[upper]) * _from_0_to_1(fade)
    depth = np.minimum(down / layout.descent, 1).astype(np.float32)
    roof = np.maximum(1 - down / min(ROOF_ROWS, storey_rows), 0).astype(np.float32)
    return _Rows((upper * len(ZONES) + lower)[:, None], fade, shape.T[..., None], depth, roof * roof)


def _sites(seed: int, area: Rect, layout: Layout) -> Iterator[tuple[Lake | Picture, int, int]]:
    """The lakes and landmarks that may touch `area`, each with its left and its top."""
    width, top, bottom = layout.bounds.width, layout.ground + ROOF_ROWS, layout.bounds.height - 1
    is_roomy = width > CHAMBER.width + 2 and layout.descent > 2 * (MINE_HEAD.height + CHAMBER.height)
    if is_roomy:
        top = layout.ground + MINE_HEAD.height
        if area.y < top:
            yield MINE_HEAD, width // 2 - MINE_HEAD_MIDDLE, layout.ground - MINE_HEAD_ROWS
    if not layout.endless:
        chamber = CHAMBER if is_roomy else CRYPT
        bottom -= chamber.height
        if area.bottom > bottom:
            yield chamber, width // 2 - chamber.width // 2, bottom
    between = Rect.between(LANE, top, width - LANE, bottom)
    for zone, storey in layout.storeys(area):
        yield from scatter(seed, *area, zone.sites, zone.spacing, storey & between, name=str(storey.y))


def _sides(area: Rect, layout: Layout) -> list[Rect]:
    """The parts of `area` in the map's sides and floor. A map with no room inside them has none."""
    width, height = layout.bounds.width, layout.bounds.height
    underground = area & (0, layout.ground, width, height)
    return underground.without(Rect(1, 0, width - 2, height - 1)) if width > 2 and height > 1 else []


def _from_0_to_1(values: Field) -> Field:
    """As `np.clip`, which is slow to call."""
    return np.asarray(np.minimum(np.maximum(values, 0), 1))
