"""What the keys of theme.toml mean."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from minegl.colours import WHITE, rgb, rgb_list
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import FIRST_USER_BLOCK, Block
from minegl.theme.decor import read_decor
from minegl.theme.extending import read_tables
from minegl.theme.liquids import read_liquids
from minegl.theme.materials import MAX_PROP_SIDE, BlockType, WallType
from minegl.theme.sky import (
    COLOUR_KEYS,
    MAX_COLUMN,
    MAX_EXPOSURE,
    NOON,
    Keyframe,
    Sky,
    SkyLayer,
    interpolate,
    usual_day,
)
from minegl.theme.table import Table
from minegl.theme.texture import Texture
from minegl.theme.tiles.keys import TILE_KEYS, Opener, is_tiled, read_tiles
from minegl.theme.tiles.tiled_file import TiledTileset

SHEET_KEYS = ("texture", "rect", "margin", "gap")
TEXTURE_KEYS = (*SHEET_KEYS, "height", "normal", "relief", "shine", "emission", "scale", "tint")
MATERIAL_KEYS = ("id", "data", "square", *TEXTURE_KEYS)
WALL_KEYS = (*MATERIAL_KEYS, "ambient", "sharpness", "warp")
LOOK_KEYS = ("colour", "opaque", "bevel", "glow", "frames", "fps", "variants", "size")
BLOCK_KEYS = (*MATERIAL_KEYS, *LOOK_KEYS, *TILE_KEYS, "wall", "solid", "platform", "ladder", "hardness")
SKY_LAYER_KEYS = ("image", "parallax", "vertical_parallax", "height", "base", "columns", "fade", "wind")
COLUMN_RANGES = {"first": (-MAX_COLUMN, MAX_COLUMN), "last": (-MAX_COLUMN, MAX_COLUMN)}
SIZE_RANGES = {"width": (1, MAX_PROP_SIDE), "height": (1, MAX_PROP_SIDE)}


def read_theme(path: Path, *, decode: bool) -> dict[str, Any]:
    """The fields of a Theme. With `decode`, images are read now, so that a broken one is named by its key."""
    root, extended = read_tables(path, decode=decode)
    root.allow(
        "sharpness", "pixel_art", "sky", "light", "day", "overland", "walls", "blocks", "liquids", "decor"
    )
    walls = _read_walls(root)
    wall_ids = {wall.name: wall.id for wall in walls}
    blocks = _read_blocks(root, wall_ids)
    rocks = {block.name: block.id for block in blocks.values() if block.opaque}
    if not rocks:
        root.fail("blocks", "needs at least one solid block that is opaque, such as [blocks.earth]")
    solid = {block.name: block.id for block in blocks.values() if block.solid}
    first = min(rocks.values())
    sky = _read_sky(root.table("sky", "zenith", "horizon", "deep", "image", "height", "wind", "layers"))
    light = root.table("light", "daylight", "ambient", "cycle", "exposure")
    daylight = light.colour("daylight", WHITE)
    overland = root.table("overland", "low", "high", "show")
    return {
        "path": root.path,
        "extended": extended,
        "blocks": blocks,
        "walls": walls,
        "liquids": read_liquids(root, solid),
        "decor": read_decor(root, TEXTURE_KEYS, rocks, wall_ids),
        "sky": sky,
        "daylight": daylight,
        "ambient": light.parsed("ambient", rgb_list, rgb_list("#6e7088")),
        "ambient_cycles": light.flag("cycle", False),
        "exposure": light.number("exposure", 1.0, 0, MAX_EXPOSURE),
        "day": _read_day(root, Keyframe(NOON, sky.zenith, sky.horizon, daylight)),
        "overland": (
            overland.choice("low", rocks, rocks.get("stone", first)),
            overland.choice("high", rocks, rocks.get("earth", first)),
        ),
        "has_overland": overland.flag("show", True),
        "sharpness": root.number("sharpness", 0.5, 0, 1),
        "pixel_art": root.flag("pixel_art", False),
    }


def _read_sky(table: Table) -> Sky:
    image = table.optional_image("image")
    # A theme that replaces another's image does not inherit the wind, as its image may have hills in it.
    is_own_image = table.source("image") == table.path != table.source("wind")
    return Sky(
        wind=0.0 if is_own_image else table.number("wind", 0.0, -16, 16),
        zenith=table.colour("zenith", (74, 134, 208)),
        horizon=table.colour("horizon", (222, 228, 226)),
        deep=table.colour("deep", (12, 11, 18)),
        height=table.number("height", 24.0, 1, 1024),
        image=Texture(image) if image else None,
        layers=tuple(map(_read_sky_layer, table.tables("layers", *SKY_LAYER_KEYS))),
    )


def _read_sky_layer(table: Table) -> SkyLayer:
    first, last = table.wholes("columns", COLUMN_RANGES) if "columns" in table.values else SkyLayer.columns
    if last < first:
        table.fail("columns", f"the last column, {last}, is left of the first, {first}; give [first, last]")
    return SkyLayer(
        image=table.checked("image", Texture(table.file("image"))),
        parallax=table.number("parallax", SkyLayer.parallax, 0, 1),
        vertical_parallax=table.number("vertical_parallax", SkyLayer.vertical_parallax, 0, 1),
        height=table.number("height", None, 0.125, 1024) if "height" in table.values else None,
        base=table.number("base", SkyLayer.base, -1024, 1024),
        columns=(first, last),
        fade=table.number("fade", SkyLayer.fade, 0, 1024),
        wind=table.number("wind", SkyLayer.wind, -16, 16),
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
        stars = table.number("stars", usual.stars, 0, 1)
        day[hour] = Keyframe(hour, zenith, horizon, daylight, clouds, stars)
    return tuple(day.values())


def _read_walls(root: Table) -> tuple[WallType, ...]:
    walls: dict[int, WallType] = {}
    for name, table in root.materials("walls", "none", WALL_KEYS).items():
        number = table.whole("id", None, 0, MAX_WALLS - 1)
        if number in walls:
            table.fail("id", f"{number} is taken by {walls[number].name}; give each wall its own")
        walls[number] = WallType(
            id=number,
            name=name,
            texture=table.texture(),
            data=table.table("data").values,
            ambient=table.parsed("ambient", rgb, None),
            sharpness=table.number("sharpness", None, 0, 1) if "sharpness" in table.values else None,
            warp=table.number("warp", 0.0, 0, 1),
            square=table.flag("square", False),
        )
    if gap := [number for number in range(max(len(walls), 1)) if number not in walls]:
        root.fail("walls", f"has no wall with id {gap[0]}; number the walls 0, 1, 2 and so on")
    return tuple(walls[number] for number in range(len(walls)))


def _read_blocks(root: Table, walls: Mapping[str, int]) -> dict[int, BlockType]:
    blocks: dict[int, BlockType] = {}
    tables = root.materials("blocks", "air", BLOCK_KEYS)
    ids = {name: table.whole("id", None, 1, 255) for name, table in tables.items()}
    opener = cache(TiledTileset)
    for name, table in tables.items():
        number = ids[name]
        if max(Block) < number < FIRST_USER_BLOCK:
            table.fail("id", f"{number} is reserved; number your own blocks from {FIRST_USER_BLOCK} to 255")
        if number in blocks:
            table.fail("id", f"{number} is taken by {blocks[number].name}; give each block its own")
        blocks[number] = _read_block(table, name, ids, walls, opener)
    return dict(sorted(blocks.items()))


def _read_block(
    table: Table, name: str, blocks: Mapping[str, int], walls: Mapping[str, int], opener: Opener
) -> BlockType:
    platform, ladder = table.flag("platform", False), table.flag("ladder", False)
    size = table.wholes("size", SIZE_RANGES) if "size" in table.values else (1, 1)
    large = size != (1, 1)
    solid = table.flag("solid", not (platform or ladder or large))
    opaque = table.flag("opaque", solid)
    for key, given in (("platform", platform), ("ladder", ladder), ("size", large)):
        if given and solid:
            table.fail(key, "is only for a block that is not solid; set solid = false")
    if opaque and not solid:
        table.fail("opaque", "is only for a solid block; leave it out, or set solid = true")
    if large and (platform or ladder):
        table.fail("size", "a platform or a ladder has one cell; leave the size out, and place several")

    glow = table.colour("glow", (0, 0, 0))
    emission = 1.0 if any(glow) and not solid else 0.0  # A flame is its own light.
    tiles, texture = (
        read_tiles(table, blocks, emission, opener) if is_tiled(table) else (None, table.texture(emission))
    )
    if large:
        if "scale" in table.values:
            table.fail("scale", "the image of a block with a size spans that size; leave the scale out")
        texture = replace(texture, scale=size[0])
    return BlockType(
        id=blocks[name],
        name=name,
        texture=texture,
        wall=table.choice("wall", walls, walls.get(name, 0)),
        colour=table.parsed("colour", rgb, None) or texture.average_colour(opaque=opaque),
        solid=solid,
        square=table.flag("square", False) or bool(tiles),
        hardness=table.number("hardness", 0.5, 0, math.inf),
        glow=glow,
        fps=table.number("fps", 10.0, 0, 1000),
        see_through=solid and not opaque,
        platform=platform,
        ladder=ladder,
        size=size,
        data=table.table("data").values,
        bevel=table.number("bevel", 0.0 if tiles else 1.0, 0, 1),
        tiles=tiles,
    )
