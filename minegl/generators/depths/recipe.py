"""The recipe: caves and lakes, then rock, ore and walls, and last the landmarks."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from minegl.generators import Picture, chance, noise, scatter, stamp, veins
from minegl.generators.depths.lakes import Lake
from minegl.generators.depths.landmarks import CHAMBER, CRYPT, MINE_HEAD, MINE_HEAD_MIDDLE, MINE_HEAD_ROWS
from minegl.generators.depths.materials import Block
from minegl.generators.depths.rows import ROOF_ROWS, from_0_to_1, read_rows
from minegl.generators.depths.walls import WALLS, WEIGHTS, mix_numbers
from minegl.generators.depths.zones import ZONES, Layout
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Grid
from minegl.theme.liquids import FULL

ROUGHNESS = 0.16  # of the sides of caves. Much more would breach the bowls of lakes.
GOLD_AT_TOP, GOLD_AT_BOTTOM = 0.335, 0.475  # the richness of veins
MYSTERY_SHARE = 0.0004
LANE = 3  # Columns at each side that have no site, so that neither lava nor obsidian can bar the way down.

ROCKS = np.array([upper.rocks + lower.rocks for upper, lower in product(ZONES, repeat=2)], np.uint8)
"""[border, rock]: the upper zone's three rocks, and then the lower zone's."""


def make_cells(seed: int, area: Rect, layout: Layout) -> tuple[Grid, ...]:
    """Blocks, walls, weights, liquids and levels."""
    rows, sites = read_rows(area, layout), list(_sites(seed, area, layout))
    tunnels, caverns, beds, lining, lumps = rows.shape
    stains = noise(seed, *area, (30, 26), name="stains")
    fade = from_0_to_1(rows.fade + 0.3 * stains)  # from 0 to 1 across a border, which the stains bend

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
    strata = noise(seed, *area, (30, 9), name="strata") + 0.3 * rough
    in_lower_zone = fade - 0.45 * strata > 0.5
    in_bed, in_lump = strata + lining * hollow > -beds, rough < lumps
    rock = np.maximum(in_bed, in_lump * np.uint8(2)) + in_lower_zone * np.uint8(3)
    blocks = ROCKS.take(rock + (rows.border * ROCKS.shape[1]).astype(np.uint8))

    # Gold is richer deeper, and there is none just under the ground.
    richness = GOLD_AT_TOP + (GOLD_AT_BOTTOM - GOLD_AT_TOP) * rows.depth - rows.roof
    blocks[veins(seed, *area, 12, richness, name="gold")] = Block.GOLD
    blocks[chance(seed, *area, name="mystery") < MYSTERY_SHARE] = Block.MYSTERY
    blocks *= is_rock

    # Walls are picked by number from a table of mixes, in which a pure wall's number is its id.
    mixes = mix_numbers(rows.border, fade, stains)

    # The sky, the landmarks and the map's sides go over all that.
    sky = slice(max(layout.ground - area.y, 0))
    blocks[sky], mixes[sky] = Block.AIR, NO_WALL
    for site, left, top in sites:
        if isinstance(site, Picture):
            stamp((blocks, mixes, liquids), area.x, area.y, site, left, top)
    for side in _sides(area, layout):
        blocks[side.within(area)] = Block.OBSIDIAN

    liquids *= blocks == 0
    return blocks, WALLS.take(mixes), WEIGHTS.take(mixes, axis=0), liquids, (liquids > 0) * np.uint8(FULL)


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
