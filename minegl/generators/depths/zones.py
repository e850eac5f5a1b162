"""The five zones: what each is made of, and which rows it has."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from minegl.generators import Picture, chance
from minegl.generators.depths.lakes import Lake
from minegl.generators.depths.landmarks import (
    CABIN,
    CAVE_IN,
    CISTERN,
    COLONNADE,
    FORGE,
    GALLERY,
    GEODE,
    SHRINE,
    SMALL_GEODE,
    STORE,
    TRESTLE,
    VAULT,
    WORKINGS,
)
from minegl.generators.depths.materials import Block, Wall
from minegl.limits import MAX_HEIGHT
from minegl.rect import Rect
from minegl.theme.liquids import Liquid

SKY_ROWS = 12  # above the ground, for the mine head to stand in
ENDLESS_ROWS = 112  # of each zone in an endless world


class Shape(NamedTuple):
    """How a zone's caves and rocks lie. A larger number gives more of each."""

    tunnels: float
    """From 0 (none) to about 0.2."""
    caverns: float
    """From -1 (none) to 1."""
    beds: float
    """Of its second rock, from -1 (none) to 1."""
    lining: float
    """How much that rock keeps to the sides of caves."""
    lumps: float
    """Of its third rock, from -1 (none) to 1."""


class Zone(NamedTuple):
    name: str
    rocks: tuple[Block, Block, Block]
    """The main rock, the one that lies in beds, and the one that comes in lumps."""
    wall: Wall
    stains: tuple[Wall, Wall]
    shape: Shape
    spacing: tuple[int, int]
    """Of the plots, each of which has one of the sites."""
    sites: tuple[Lake | Picture | None, ...]


POND, POOL = Lake(Liquid.WATER, 20, 14), Lake(Liquid.WATER, 28, 16)
LAKE, SUMP = Lake(Liquid.WATER, 40, 21, surface=0.45), Lake(Liquid.WATER, 30, 24, surface=0.35)
LAVA_POOL, LAVA_LAKE = Lake(Liquid.LAVA, 26, 16), Lake(Liquid.LAVA, 38, 18)

ZONES = (
    Zone(
        "soil",
        rocks=(Block.EARTH, Block.CLAY, Block.STONE),
        wall=Wall.EARTH,
        stains=(Wall.MOSS, Wall.DAMP),
        shape=Shape(tunnels=0.085, caverns=-0.5, beds=-0.2, lining=0, lumps=-0.62),
        spacing=(29, 22),
        sites=(POND, None, CABIN, None, POOL, None, None, CAVE_IN, None, None),
    ),
    Zone(
        "old mine",
        rocks=(Block.STONE, Block.SHALE, Block.SHALE),
        wall=Wall.STONE,
        stains=(Wall.GOLD, Wall.SOOT),
        shape=Shape(tunnels=0.08, caverns=-0.46, beds=-0.1, lining=0, lumps=-0.74),
        spacing=(29, 19),
        sites=(GALLERY, None, WORKINGS, None, CAVE_IN, POND, None, TRESTLE, None, STORE, None),
    ),
    Zone(
        "grotto",
        rocks=(Block.LIMESTONE, Block.MOSSROCK, Block.SHALE),
        wall=Wall.FLOWSTONE,
        stains=(Wall.MOSS, Wall.DAMP),
        shape=Shape(tunnels=0.075, caverns=-0.54, beds=0.05, lining=1.5, lumps=-0.76),
        spacing=(40, 24),
        sites=(LAKE, SHRINE, SUMP, POOL, LAKE, CISTERN, POOL, LAKE, COLONNADE, SUMP, None),
    ),
    Zone(
        "crystal hollow",
        rocks=(Block.GNEISS, Block.CRYSTAL, Block.CRYSTAL),
        wall=Wall.CRYSTAL,
        stains=(Wall.OBSIDIAN, Wall.DAMP),
        shape=Shape(tunnels=0.04, caverns=-0.33, beds=0.0, lining=2.5, lumps=-0.78),
        spacing=(29, 22),
        sites=(GEODE, None, POOL, None, VAULT, None, SMALL_GEODE, None, None),
    ),
    Zone(
        "magma floor",
        rocks=(Block.BASALT, Block.MAGMA, Block.MAGMA),
        wall=Wall.BASALT,
        stains=(Wall.SCORCH, Wall.SOOT),
        shape=Shape(tunnels=0.08, caverns=-0.5, beds=-0.42, lining=0, lumps=-0.7),
        spacing=(40, 21),
        sites=(LAVA_LAKE, VAULT, LAVA_POOL, LAVA_LAKE, None, FORGE, LAVA_POOL),
    ),
)


@dataclass(frozen=True)
class Layout:
    """A world's rows, as storeys that count down from 0 at the ground. Each storey is one zone."""

    seed: int
    bounds: Rect

    @cached_property
    def ground(self) -> int:
        return min(SKY_ROWS, self.bounds.height // 8)

    @cached_property
    def endless(self) -> bool:
        return self.bounds.height == MAX_HEIGHT

    @cached_property
    def descent(self) -> int:
        """The rows in which each zone comes once."""
        return len(ZONES) * ENDLESS_ROWS if self.endless else self.bounds.height - self.ground

    def storey(self, y: int) -> int:
        return max(((y - self.ground + 1) * len(ZONES) - 1) // self.descent, 0)

    def top(self, storey: int) -> int:
        return self.ground + storey * self.descent // len(ZONES)

    def zone(self, storey: int) -> int:
        """A storey's place in ZONES."""
        if storey < len(ZONES) or not self.endless:
            return min(max(storey, 0), len(ZONES) - 1)
        return _deep_zone(self.seed, storey)

    def storeys(self, area: Rect) -> Iterator[tuple[Zone, Rect]]:
        """The zone and the cells of each storey that `area` touches."""
        for storey in range(self.storey(area.y), self.storey(area.bottom - 1) + 1):
            cells = Rect.between(0, self.top(storey), self.bounds.width, self.top(storey + 1))
            yield ZONES[self.zone(storey)], cells


@lru_cache(maxsize=64)
def _deep_zone(seed: int, storey: int) -> int:
    """Below the first descent, any zone but the soil may follow, and none follows itself."""
    choices = list(range(1, len(ZONES)))
    if storey % 2:  # The even storeys choose freely, and each odd one avoids both its neighbours.
        above = len(ZONES) - 1 if storey == len(ZONES) else _deep_zone(seed, storey - 1)
        choices = [zone for zone in choices if zone not in (above, _deep_zone(seed, storey + 1))]
    return choices[int(chance(seed, 0, storey, 1, 1, name="zones").item() * len(choices))]
