"""What the keys of a tiled block mean in theme.toml."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from minegl.errors import suggest
from minegl.theme.table import Table
from minegl.theme.texture import Texture, read_sheet
from minegl.theme.tiles.layouts import CORNER_LAYOUT, LAYOUTS, PARTS, UNUSED
from minegl.theme.tiles.matching import nearest_tile
from minegl.theme.tiles.tiled_file import Terrain, TiledTileset, image_size
from minegl.theme.tiles.tileset import Crop, Form, Tile, Tileset, marks_of

SOURCE_KEYS = "tileset", "layout", "parts"
TILE_KEYS = (*SOURCE_KEYS, "terrain", "joins")
SHEET_KEYS = "texture", "layout", "rect", "margin", "gap", "frames", "variants"
DRAWN_RELIEF = 0.35  # Most tiles are drawn with their own shading, so normals made from that are kept faint.

Opener: TypeAlias = Callable[[Path], TiledTileset]
"""Reads a tileset. Many blocks may name one file, so it keeps what it has read."""


def is_tiled(table: Table) -> bool:
    if any(key in table.values for key in SOURCE_KEYS):
        return True
    _refuse(table, ("terrain", "joins"), "is only for a block with a tileset, a layout or parts")
    return False


def read_tiles(
    table: Table, blocks: Mapping[str, int], emission: float, opener: Opener
) -> tuple[Tileset, Texture]:
    """A block's tiles, and as its texture the tile for the inside of the ground."""
    _refuse(table, ("scale", "size"), "a tile fills one cell; leave this out")
    tiled = None
    if "tileset" in table.values:
        _refuse(table, SHEET_KEYS, "the tileset says where the tiles are; leave this out, or the tileset")
        path = table.file("tileset")
        tiled = table.blaming("tileset", lambda: opener(path))
        tileset = _read_terrain(table, tiled)
    else:
        _refuse(table, ("terrain",), "is only for a block with a tileset")
        tileset = _read_sheet(table)
    tileset = _with_parts(tileset, table, tiled)
    if not tileset.plain_tiles:
        table.fail("parts", 'needs a picture for a full block, such as middle = "ground.png"')
    _check_pictures(table, tileset)

    inside = nearest_tile(tileset, 255).picture
    texture = table.texture_of(inside.path, emission)
    texture = replace(
        texture, rect=(*inside.box[:2], *inside.size), frame_count=1, variant_count=1, margin=0, gap=0
    )
    if not table.values.keys() & {"relief", "normal", "height"}:
        texture = replace(texture, relief=DRAWN_RELIEF)
    return replace(tileset, joins=_read_joins(table, blocks)), texture


def terrain_name(terrain: Terrain, terrains: list[Terrain]) -> str:
    """What `terrain` must be in theme.toml to choose this one among those of its file."""
    if sum(other.name.lower() == terrain.name.lower() for other in terrains) == 1 and terrain.name:
        return terrain.name
    name = f"{terrain.set_name}/{terrain.name}"
    namesakes = [other for other in terrains if f"{other.set_name}/{other.name}".lower() == name.lower()]
    return name if len(namesakes) == 1 else f"{name}/{namesakes.index(terrain) + 1}"


def _read_terrain(table: Table, tiled: TiledTileset) -> Tileset:
    by_name = {terrain_name(one, tiled.terrains).lower(): one for one in tiled.terrains}
    if "terrain" not in table.values and len(by_name) > 1:
        table.fail(
            "terrain", f"is missing, and {tiled.path.name} has several; choose from {', '.join(by_name)}"
        )
    index = table.choice("terrain", {name: index for index, name in enumerate(by_name)}, 0)
    return table.blaming("tileset", lambda: tiled.tileset(tiled.terrains[index]))


def _read_sheet(table: Table) -> Tileset:
    """A sheet has a whole layout for each frame side by side, and for each variant one under another."""
    if "texture" not in table.values and "layout" not in table.values:
        _refuse(table, ("rect", "variants"), "describes a texture, and this block has none")
        return Tileset(())
    name, layout = _read_layout(table)
    sheet = table.texture_of(table.file("texture"))
    rows, columns = len(layout), len(layout[0])
    across = columns * sheet.frame_count
    boxes = table.blaming(
        "texture",
        lambda: sheet.boxes(image_size(sheet.path), (across, "tiles"), (rows * sheet.variant_count, "tiles")),
    )
    tiles = []
    for row, masks in enumerate(layout * sheet.variant_count):
        for column, mask in enumerate(masks):
            if mask != UNUSED:
                frames = [
                    Crop(sheet.path, box)
                    for box in boxes[row * across + column : (row + 1) * across : columns]
                ]
                tiles.append(replace(_animated(frames, table), marks=marks_of(mask)))
    return Tileset(tuple(tiles), by_corners=name == CORNER_LAYOUT, on_maps=tuple(tiles))


def _read_layout(table: Table) -> tuple[str, list[list[int]]]:
    """Its name if it has one, and its rows of masks. With no layout, the texture is the middle part."""
    wanted = f"one of {', '.join(map(repr, LAYOUTS))}, or rows of numbers from -1 to 255"
    given = table.get("layout", [[255]], (str, int, list), wanted)
    if not isinstance(given, list):
        if (name := str(given).lower()) not in LAYOUTS:
            table.fail("layout", f"must be {wanted}, not {given!r}")
        return name, LAYOUTS[name]
    if not given or any(not isinstance(row, list) or len(row) != len(given[0]) for row in given):
        table.fail("layout", "its rows must be lists of one length, such as [[28, 112], [7, 193]]")
    masks = [mask for row in given for mask in row]
    if (
        any(type(mask) is not int or not UNUSED <= mask <= 255 for mask in masks)
        or max(masks, default=-1) < 0
    ):
        table.fail("layout", f"must be {wanted}")
    return "", given


def _with_parts(tileset: Tileset, table: Table, tiled: TiledTileset | None) -> Tileset:
    """A part takes the place of any tiles that the set has for the same case."""
    parts, added = table.table("parts", *PARTS), []
    for name, given in parts.values.items():
        case = PARTS[name]
        if tileset.by_corners and not isinstance(case, Form):
            parts.fail(name, "tiles that lie on corners can have parts only for slopes and half blocks")
        marks, form = ((0,) * 8, case) if isinstance(case, Form) else (marks_of(case, tileset.terrain), None)
        for variant in given if isinstance(given, list) else [given]:
            tile = _read_part(replace(parts, values={name: variant}), name, table, tiled)
            added.append(replace(tile, marks=marks, form=form, weight=1))
    cases = {tile.form or tile.marks for tile in added}
    kept = [tile for tile in tileset.tiles if (tile.form or tile.marks) not in cases]
    pictures = {tile.picture for tile in added}
    on_maps = (*(tile for tile in tileset.on_maps if tile.picture not in pictures), *added)
    return replace(tileset, tiles=(*kept, *added), on_maps=on_maps)


def _read_part(parts: Table, name: str, block: Table, tiled: TiledTileset | None) -> Tile:
    """From a file, which is a strip if the block has frames, or from the id of a tile in its tileset."""
    if tiled and type(parts.values[name]) is int:
        number = parts.whole(name, None, 0, 2**31)
        return parts.blaming(name, lambda: tiled.tile(number))
    strip = replace(block.texture_of(parts.file(name)), rect=None)
    if "layout" in block.values:  # The margin and the gap are the sheet's.
        strip = replace(strip, margin=0, gap=0)
    boxes = parts.blaming(
        name, lambda: strip.boxes(image_size(strip.path), (strip.frame_count, "frames"), (1, "row"))
    )
    return _animated([Crop(strip.path, box) for box in boxes], block)


def _animated(frames: list[Crop], table: Table) -> Tile:
    fps = table.number("fps", 10.0, 0, 1000)
    return Tile(frames[0], frames=tuple((crop, 1) for crop in frames), ticks_a_second=fps)


def _check_pictures(table: Table, tileset: Tileset) -> None:
    key = next(key for key in ("parts", "tileset", "texture") if key in table.values)
    crops = list(dict.fromkeys(crop for tile in tileset.tiles for crop in tile.steps))
    for crop in crops:
        if crop.size != crops[0].size:
            sizes = (f"{one.size[0]}x{one.size[1]} pixels in {one.path.name}" for one in (crops[0], crop))
            table.fail(key, "its tiles must have one size, but they are " + " and ".join(sizes))
    paths = {crop.path for crop in crops}
    table.blaming(key, lambda: [read_sheet(path) for path in paths])
    if len(paths) > 1:
        images = [
            key for key in ("height", "normal", "shine", "emission") if isinstance(table.values.get(key), str)
        ]
        _refuse(
            table, tuple(images), "an image here must match one sheet, but these tiles are in several files"
        )


def _read_joins(table: Table, blocks: Mapping[str, int]) -> frozenset[int]:
    names = [str(name) for name in table.get("joins", [], (list,), 'a list of blocks, such as ["stone"]')]
    for name in names:
        if name.lower() not in blocks:
            table.fail("joins", f"there is no block {name!r}; {suggest(name, blocks)}")
    return frozenset(blocks[name.lower()] for name in names)


def _refuse(table: Table, keys: tuple[str, ...], problem: str) -> None:
    for key in keys:
        if key in table.values:
            table.fail(key, problem)
