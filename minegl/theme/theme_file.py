"""What the keys of theme.toml mean."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from minegl.colours import WHITE, rgb_list
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import FIRST_USER_BLOCK, Block
from minegl.theme.extending import read_tables
from minegl.theme.liquids import read_liquids
from minegl.theme.materials import BlockType, WallType
from minegl.theme.sky import COLOUR_KEYS, NOON, Keyframe, Sky, interpolate, usual_day
from minegl.theme.table import Table
from minegl.theme.texture import Texture

TEXTURE_KEYS = ("id", "texture", "height", "normal", "relief", "shine", "emission", "scale", "tint")
BLOCK_KEYS = (*TEXTURE_KEYS, "wall", "colour", "solid", "square", "hardness", "glow", "frames", "fps")


def read_theme(path: Path, *, decode: bool) -> dict[str, Any]:
    """The fields of a Theme. With `decode`, images are read now, so that a broken one is named by its key."""
    root, extended = read_tables(path, decode=decode)
    root.allow("sharpness", "pixel_art", "sky", "light", "day", "overland", "walls", "blocks", "liquids")
    walls = _read_walls(root)
    blocks = _read_blocks(root, {wall.name: wall.id for wall in walls})
    solid = {block.name: block.id for block in blocks.values() if block.solid}
    if not solid:
        root.fail("blocks", "needs at least one solid block, such as [blocks.earth]")
    first = min(solid.values())
    sky = _read_sky(root.table("sky", "zenith", "horizon", "deep", "image", "height"))
    light = root.table("light", "daylight", "ambient", "cycle")
    daylight = light.colour("daylight", WHITE)
    overland = root.table("overland", "low", "high")
    return {
        "path": root.path,
        "extended": extended,
        "blocks": blocks,
        "walls": walls,
        "liquids": read_liquids(root, solid),
        "sky": sky,
        "daylight": daylight,
        "ambient": light.parsed("ambient", rgb_list, rgb_list("#6e7088")),
        "ambient_cycles": light.flag("cycle", False),
        "day": _read_day(root, Keyframe(NOON, sky.zenith, sky.horizon, daylight)),
        "overland": (
            overland.choice("low", solid, solid.get("stone", first)),
            overland.choice("high", solid, solid.get("earth", first)),
        ),
        "sharpness": root.number("sharpness", 0.5, 0, 1),
        "pixel_art": root.flag("pixel_art", False),
    }


def _read_sky(table: Table) -> Sky:
    image = table.optional_image("image")
    return Sky(
        zenith=table.colour("zenith", (74, 134, 208)),
        horizon=table.colour("horizon", (222, 228, 226)),
        deep=table.colour("deep", (12, 11, 18)),
        height=table.number("height", 24.0, 1, 1024),
        image=Texture(image) if image else None,
    )


def _read_day(root: Table, noon: Keyframe) -> tuple[Keyframe, ...]:
    """What a keyframe leaves out is as in an ordinary day at that hour."""
    day: dict[float, Keyframe] = {}
    for table in root.tables("day", "hour", *COLOUR_KEYS, "stars"):
        hour = table.number("hour", None, 0, 24) % 24
        if hour in day:
            table.fail("hour", f"there is a keyframe for hour {hour:g} already; give each its own")
        usual = interpolate(usual_day(noon), hour)
        zenith, horizon, daylight, clouds = (table.colour(key, getattr(usual, key)) for key in COLOUR_KEYS)
        day[hour] = Keyframe(
            hour, zenith, horizon, daylight, clouds, table.number("stars", usual.stars, 0, 1)
        )
    return tuple(day.values())


def _read_walls(root: Table) -> tuple[WallType, ...]:
    walls: dict[int, WallType] = {}
    for name, table in root.materials("walls", "none", TEXTURE_KEYS).items():
        number = table.whole("id", None, 0, MAX_WALLS - 1)
        if number in walls:
            table.fail("id", f"{number} is taken by {walls[number].name}; give each wall its own")
        walls[number] = WallType(number, name, table.texture())
    if gap := [number for number in range(max(len(walls), 1)) if number not in walls]:
        root.fail("walls", f"has no wall with id {gap[0]}; number the walls 0, 1, 2 and so on")
    return tuple(walls[number] for number in range(len(walls)))


def _read_blocks(root: Table, walls: Mapping[str, int]) -> dict[int, BlockType]:
    blocks: dict[int, BlockType] = {}
    for name, table in root.materials("blocks", "air", BLOCK_KEYS).items():
        number = table.whole("id", None, 1, 255)
        if max(Block) < number < FIRST_USER_BLOCK:
            table.fail("id", f"{number} is reserved; number your own blocks from {FIRST_USER_BLOCK} to 255")
        if number in blocks:
            table.fail("id", f"{number} is taken by {blocks[number].name}; give each block its own")
        solid, glow = table.flag("solid", True), table.colour("glow", (0, 0, 0))
        texture = table.texture(emission=1.0 if any(glow) and not solid else 0.0)  # A flame is its own light.
        colour = (
            table.colour("colour", WHITE) if "colour" in table.values else texture.average_colour(solid=solid)
        )
        blocks[number] = BlockType(
            id=number,
            name=name,
            texture=texture,
            wall=table.choice("wall", walls, walls.get(name, 0)),
            colour=colour,
            solid=solid,
            square=table.flag("square", False),
            hardness=table.number("hardness", 0.5, 0, math.inf),
            glow=glow,
            fps=table.number("fps", 10.0, 0, 1000),
        )
    return dict(sorted(blocks.items()))
