"""A winding passage through solid rock. Saves depend on every number, so a change needs a new version."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from minegl.generators.mine import Mine
from minegl.generators.registry import BuiltInGenerator
from minegl.generators.seeds import subseed
from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid, Wall

# The passage's middle and its half width are two random walks down the rows.
FINE = 16  # steps in a block; the walks count in these, so that they need only whole numbers
SECTION = 256  # rows; each section starts at a known place, so any depth can be read without those above
STRETCH = 6, 22  # the fewest and the most rows for which a walk keeps its direction and rate
WANDER = 24 * FINE  # how far the middle may stray from the middle of the map
WANDER_RATE = FINE // 2  # the most that the middle moves in one row
NARROWEST, WIDEST = 4 * FINE, 7 * FINE  # the limits of the half width
SWELL_RATE = FINE // 8  # the most that the half width changes in one row
BARRIER_EVERY, BARRIER_ROWS = 40, 2


@dataclass(frozen=True)
class Shaft(BuiltInGenerator):
    """The passage starts in the middle of the top row. A barrier closes one half of it, left or right."""

    ids: ClassVar[Mapping[str, Mapping[str, int]]] = Mine.ids

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, Grid]:
        blocks, walls = Mine(caves=0, borders=False).carve(seed, area, bounds)
        walls[walls == Wall.OBSIDIAN] = Wall.STONE  # a fast player would mistake obsidian for a barrier
        xs = np.arange(area.x, area.right)
        for part in area.tiles(bounds.width, SECTION):
            sides = _sides(seed, bounds.width, part.y // SECTION)[part.y % SECTION :][: part.height]
            left, gap_left, gap_right, right = sides.T[:, :, None]
            rows = blocks[part.within(area)]
            rows[(left <= xs) & (xs < right)] = Block.OBSIDIAN
            rows[(gap_left <= xs) & (xs < gap_right)] = Block.AIR
        return blocks, walls


@lru_cache(maxsize=16)
def _sides(seed: int, width: int, section: int) -> NDArray[np.int64]:
    """For each row of a section: where the passage starts, its air starts, its air ends, and it ends."""
    # Leave a block of rock on both sides, if the map is wide enough.
    room = max(width * FINE // 2 - FINE, FINE)
    widest = min(WIDEST, max(room * 2 // 3, min(room, NARROWEST)))
    wander = min(WANDER, room - widest)
    middle = width * FINE // 2 + _walk(seed, "middle", section, -wander, wander, WANDER_RATE)
    half = _walk(seed, "half", section, min(NARROWEST, widest), widest, SWELL_RATE)
    left, right = (middle - half + FINE // 2) // FINE, (middle + half + FINE // 2) // FINE
    sides = np.stack([left, left, right, right], axis=1)
    for row in range(SECTION):
        barrier, place = divmod(section * SECTION + row, BARRIER_EVERY)
        if barrier and place < BARRIER_ROWS and widest >= NARROWEST:
            sides[row, 1 + subseed(seed, f"barrier {barrier}") % 2] = (left[row] + right[row]) // 2
    return sides


def _walk(seed: int, name: str, section: int, low: int, high: int, fastest: int) -> NDArray[np.int64]:
    """A random walk between two bounds, a value for each row, which ends where the next section's starts."""

    def roll(purpose: str, least: int, most: int) -> int:
        return least + subseed(seed, f"{name} {purpose}") % (most - least + 1)

    start = roll(f"tie {section}", low, high) if section else (low + high) // 2
    end = roll(f"tie {section + 1}", low, high)
    places, rate, rows_left = [start], 0, 0
    for row in range(1, SECTION):
        if not rows_left:
            direction = -1 if roll(f"way {section} {row}", 0, 1) else 1
            rate = direction * roll(f"rate {section} {row}", fastest // 3, fastest)
            rows_left = roll(f"for {section} {row}", *STRETCH)
        if not low <= places[-1] + rate <= high:
            rate = -rate
        # Stay near enough to the section's end to reach it in the rows that are left.
        leeway = (SECTION - row) * fastest
        places.append(min(max(places[-1] + rate, low, end - leeway), high, end + leeway))
        rows_left -= 1
    return np.array(places)
