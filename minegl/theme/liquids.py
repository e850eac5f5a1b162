"""The liquids that a theme has. Every theme has water and lava, and can change them or add others."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour, store_as_rgb
from minegl.theme.blocks import Grid
from minegl.theme.table import Table
from minegl.theme.texture import Texture

FULL = 255
"""The level of a cell that is full of liquid."""
MAX_LIQUID = 254
KEYS = "id", "colour", "deep", "opacity", "glow", "molten", "speed", "meets", "becomes"
PICTURE_KEYS = "texture", "surface", "scale", "tint", "frames", "fps", "margin", "gap"


class Liquid(IntEnum):
    NONE = 0
    WATER = 1
    LAVA = 2


@dataclass(frozen=True)
class LiquidType:
    id: int
    name: str
    colour: Colour = (44, 156, 212)
    """Near the surface."""
    deep: Colour = (12, 56, 104)
    """Far under it. For a molten liquid, this is the crust."""
    opacity: float = 0.45
    """Near the surface. It grows with depth."""
    glow: Colour = (0, 0, 0)
    molten: bool = False
    """Whether it is drawn as lava is: crusted, and shining by itself."""
    speed: int = 192
    """The most units that fall out of a cell in a step. Spreading and levelling are in proportion."""
    meets: int = Liquid.NONE
    becomes: int = 0
    """The block that it hardens into where it touches the liquid that it `meets`. With 0 it never does."""
    texture: Texture | None = None
    """The picture of its body, in place of the usual shading."""
    surface: Texture | None = None
    """The picture that hangs from its surface, in place of the usual waves."""
    fps: float = 10.0
    """Of that picture's frames."""

    def __post_init__(self) -> None:
        store_as_rgb(self, "colour", "deep", "glow")

    @property
    def pictures(self) -> list[Texture]:
        return [picture for picture in (self.texture, self.surface) if picture]


WATER = LiquidType(Liquid.WATER.value, "water")
LAVA = LiquidType(
    Liquid.LAVA.value,
    "lava",
    colour=(255, 112, 16),
    deep=(58, 16, 14),
    opacity=0.92,
    glow=(255, 134, 44),
    molten=True,
    speed=24,
    meets=Liquid.WATER.value,
)


class Liquids(Mapping[int, LiquidType]):
    """A theme's liquids by id, with tables of 256 rows to index with a grid of ids."""

    def __init__(self, *liquids: LiquidType) -> None:
        self._by_id = {liquid.id: liquid for liquid in liquids}
        self.ids = {"none": 0} | {liquid.name: liquid.id for liquid in liquids}

    def __getitem__(self, number: int) -> LiquidType:
        return self._by_id[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    @cached_property
    def speeds(self) -> Grid:
        table = np.zeros(256, np.uint8)
        table[list(self)] = [liquid.speed for liquid in self.values()]
        return table

    @cached_property
    def molten(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(256), [liquid.id for liquid in self.values() if liquid.molten])

    @cached_property
    def glow(self) -> Grid:
        table = np.zeros((256, 3), np.uint8)
        table[list(self)] = [liquid.glow for liquid in self.values()]
        return table

    @cached_property
    def products(self) -> Grid:
        """[liquid, the liquid that it touches]: the block that the first hardens into, or 0."""
        table = np.zeros((256, 256), np.uint8)
        for liquid in self.values():
            table[liquid.id, liquid.meets] = liquid.becomes if liquid.meets else 0
        return table


def read_liquids(root: Table, blocks: Mapping[str, int]) -> Liquids:
    """Water, lava and the [liquids.NAME] tables. `blocks` has the ids of the theme's solid blocks."""
    liquids = {"water": WATER, "lava": replace(LAVA, becomes=blocks.get("obsidian", 0))}
    tables = root.materials("liquids", "none", KEYS + PICTURE_KEYS)
    for name, table in tables.items():
        if name not in liquids:
            number = table.whole("id", None, max(Liquid) + 1, MAX_LIQUID)
            if taken := [other.name for other in liquids.values() if other.id == number]:
                table.fail("id", f"{number} is taken by {taken[0]}; give each liquid its own")
            liquids[name] = LiquidType(number, name)
        elif table.values.get("id", liquids[name].id) != liquids[name].id:
            table.fail("id", f"{name} always has the id {liquids[name].id}; leave it out")
    for name, table in tables.items():
        usual = _with_pictures(liquids[name], table)
        others = {other.name: other.id for other in liquids.values() if other.name != name}
        colour = table.colour("colour", usual.colour)
        darker = colour[0] // 3, colour[1] // 3, colour[2] // 3
        liquids[name] = replace(
            usual,
            colour=colour,
            deep=table.colour(
                "deep", darker if "colour" in table.values and not usual.texture else usual.deep
            ),
            opacity=table.number("opacity", usual.opacity, 0, 1),
            glow=table.colour("glow", usual.glow),
            molten=table.flag("molten", usual.molten),
            speed=table.whole("speed", usual.speed, 1, FULL),
            meets=table.choice("meets", others | {"none": 0}, usual.meets),
            becomes=table.choice("becomes", blocks, usual.becomes),
        )
        if table.values.get("meets", "none") != "none" and not liquids[name].becomes:
            table.fail("becomes", "is missing; name the solid block that it hardens into")
        if "becomes" in table.values and not liquids[name].meets:
            table.fail("meets", "is missing; name the liquid that hardens it")
    return Liquids(*liquids.values())


def _with_pictures(liquid: LiquidType, table: Table) -> LiquidType:
    """A liquid with a texture takes its colours from it, unless the table goes on to give others."""
    if "surface" in table.values:
        liquid = replace(liquid, surface=table.texture(key="surface"), fps=table.number("fps", 10.0, 0, 1000))
    elif "frames" in table.values:
        table.fail("frames", "counts the frames of the surface; give a surface, or leave it out")
    if "texture" not in table.values:
        return liquid
    still = replace(table.texture_of(table.file("texture")), frame_count=1, margin=0, gap=0)
    texture = table.checked("texture", still)
    average = texture.average_colour(opaque=False)
    return replace(liquid, texture=texture, colour=average, deep=table.colour("colour", average))
