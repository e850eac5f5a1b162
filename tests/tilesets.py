"""Tilesets of random pixels, and maps that are painted with them as Tiled's terrain brush would."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

SIDE, MARGIN, GAP, COLUMNS = 6, 1, 2, 8
STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
WALL = '[walls.plain]\nid = 0\ntexture = "wall.png"\n'


def marks_in(kind, grid, x, y):
    """The marks of the tile that belongs at a cell of a grid of terrains, whose border is empty."""
    if kind == "corner":
        return 0, grid[y, x + 1], 0, grid[y + 1, x + 1], 0, grid[y + 1, x], 0, grid[y, x]
    marks = [int(grid[y + dy, x + dx] > 0) for dx, dy in STEPS]
    for corner in (1, 3, 5, 7):
        marks[corner] &= kind == "mixed" and marks[corner - 1] & marks[(corner + 1) % 8]
    return tuple(marks) if grid[y, x] else (0,) * 8


def write_sheet(path, count):
    """Gives the tiles, some of whose pixels are clear."""
    tiles = np.random.default_rng(count).integers(0, 256, (count, SIDE, SIDE, 4), np.uint8)
    tiles[..., 3] = 255 * (tiles[..., 3] > 40)
    size = (2 * MARGIN + n * (SIDE + GAP) - GAP for n in (COLUMNS, -(-count // COLUMNS)))
    sheet = Image.new("RGBA", tuple(size), "white")
    for number, tile in enumerate(tiles):
        row, column = divmod(number, COLUMNS)
        sheet.paste(Image.fromarray(tile), (MARGIN + column * (SIDE + GAP), MARGIN + row * (SIDE + GAP)))
    sheet.save(path)
    return tiles


def write_tileset(path, kind, all_marks, terrains=("Grass",), extra="", spare=0):
    """As XML or JSON, by the suffix. `extra` is more XML, and the sheet has `spare` tiles with no marks."""
    path, count = Path(path), len(all_marks) + spare
    tiles = write_sheet(path.with_name("sheet.png"), count)
    sizes = {"tilewidth": SIDE, "tileheight": SIDE, "margin": MARGIN, "spacing": GAP, "columns": COLUMNS}
    sizes |= {"tilecount": count, "name": "tiles"}
    if path.suffix == ".tsj":
        marked = [{"tileid": n, "wangid": list(map(int, marks))} for n, marks in enumerate(all_marks)]
        colours = [{"name": name, "color": "#ff0000", "probability": 1, "tile": -1} for name in terrains]
        sets = [{"name": "Ground", "type": kind, "tile": -1, "colors": colours, "wangtiles": marked}]
        path.write_text(json.dumps(sizes | {"type": "tileset", "image": "sheet.png", "wangsets": sets}))
        return tiles
    attributes = " ".join(f'{key}="{value}"' for key, value in sizes.items())
    colours = [f'<wangcolor name="{name}" color="#ff0000" tile="-1" probability="1"/>' for name in terrains]
    marked = [
        f'<wangtile tileid="{n}" wangid="{",".join(map(str, one))}"/>' for n, one in enumerate(all_marks)
    ]
    path.write_text(
        f'<tileset {attributes}><image source="sheet.png"/>{extra}<wangsets>'
        f'<wangset name="Ground" type="{kind}" tile="-1">{"".join(colours + marked)}</wangset>'
        "</wangsets></tileset>"
    )
    return tiles


def write_painted_map(path, tileset, kind, grid, terrains=("Grass",)):
    """Write a map of a grid of terrains, and a tileset that has just the tiles that it needs."""
    height, width = grid.shape
    marks = {(x, y): marks_in(kind, grid, x, y) for y in range(height - 1) for x in range(width - 1)}
    all_marks = sorted(set(marks.values()) - {(0,) * 8})
    write_tileset(Path(path).with_name(tileset), kind, all_marks, terrains)
    gids = np.zeros(grid.shape, int)
    for (x, y), one in marks.items():
        gids[y, x] = all_marks.index(one) + 1 if any(one) else 0
    size = f'width="{width}" height="{height}"'
    Path(path).write_text(
        f'<map orientation="orthogonal" {size} tilewidth="{SIDE}" tileheight="{SIDE}">'
        f'<tileset firstgid="1" source="{tileset}"/><layer id="1" name="ground" {size}>'
        f'<data encoding="csv">{",".join(map(str, gids.ravel()))}</data></layer></map>'
    )
