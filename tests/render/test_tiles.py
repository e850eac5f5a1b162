"""Tiled blocks show the tile that their neighbours call for, pixel for pixel."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, TiltedCamera, WalkCamera, World, load
from minegl.theme.tiles.layouts import LAYOUTS
from tests.tilesets import SIDE, WALL, marks_in, write_painted_map, write_tileset

BLACK = {"wall": "black"}


def on_black(pixels):
    return pixels[..., :3] * (pixels[..., 3:] > 0)


def whole_map(screen, draw, world, zoom, layers=("blocks",), **options):
    screen.resize(world.width * zoom, world.height * zoom)
    return draw(world, Camera(world.width / 2, world.height / 2, zoom), layers=layers, **options)


def blobs(terrains=1):
    """Random terrains with an empty border. No cell is alone, since Tiled has no marks for that."""
    grid = np.pad(np.random.default_rng(1).integers(0, 3, (12, 16)).clip(max=terrains), 1)
    around = sum(np.roll(grid, step, axis) for step in (-1, 1) for axis in (0, 1))
    return grid * (around > 0)


@pytest.mark.parametrize(
    ("kind", "tileset", "terrains"),
    [("edge", "a.tsx", 1), ("mixed", "a.tsj", 1), ("corner", "a.tsx", 1), ("corner", "a.tsj", 2)],
)
def test_a_painted_map_loads_as_blocks_and_looks_as_in_tiled(
    screen, draw, make_theme, program, tmp_path, kind, tileset, terrains
):
    grid, names = blobs(terrains), ("Grass", "Rock")[:terrains]
    if terrains > 1:  # The second terrain lies in the first.
        grid = np.pad(np.pad(grid[2:-2, 2:-2].clip(min=1), 1, constant_values=1), 1)
    write_painted_map(tmp_path / "map.tmx", tileset, kind, grid, names)
    blocks = [
        f'[blocks.b{n}]\nid = {16 + n}\ntileset = "{tileset}"\nterrain = "{one}"\n'
        for n, one in enumerate(names)
    ]
    world = load(tmp_path / "map.tmx", theme=make_theme(WALL + "".join(blocks), **BLACK))
    assert np.array_equal(world.blocks(), (15 + grid) * (grid > 0))

    command = [program("tmxrasterizer"), "--no-smoothing", "--scale", "2", "map.tmx", "map.png"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
    theirs = on_black(np.asarray(Image.open(tmp_path / "map.png").convert("RGBA")))
    if kind == "corner":  # A corner in Tiled is the middle of a cell here.
        theirs = np.roll(theirs, (SIDE, SIDE), (0, 1))
    assert np.array_equal(whole_map(screen, draw, world, 2 * SIDE), theirs)


@pytest.mark.parametrize(("layout", "kind"), [("47", "mixed"), ("16", "edge"), ("16 corners", "corner")])
def test_the_layouts_of_a_bare_sheet(screen, draw, make_theme, layout, kind):
    """Each tile of this sheet is a drawing of its own mask."""
    places = (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)

    def drawing(marks):
        tile = np.zeros((3, 3), np.uint8)
        tile[tuple(np.transpose(places))] = marks
        return 255 * tile.repeat(2, 0).repeat(2, 1)

    def bits(mask):
        return [max(mask, 0) >> n & 1 and (kind != "edge" or n % 2 == 0) for n in range(8)]

    sheet = Image.fromarray(np.block([[drawing(bits(mask)) for mask in row] for row in LAYOUTS[layout]]))
    text = f'{WALL}[blocks.a]\nid = 16\ntexture = "sheet.png"\nlayout = "{layout}"'
    grid = blobs()
    world = World.from_blocks(16 * grid, theme=make_theme(text, sheet=sheet, **BLACK))
    wanted = np.block([[drawing(marks_in(kind, grid, x, y)) for x in range(17)] for y in range(13)])
    shift = 3 * (kind == "corner")
    assert np.array_equal(whole_map(screen, draw, world, 6)[shift:, shift:, 0][:78, :102], wanted)


def test_nine_tiles_make_thin_ledges_and_slopes_and_join_other_blocks(screen, draw, make_theme):
    sheet = np.full((24, 24, 3), 100, np.uint8)
    sheet[:2], sheet[-2:] = 200, 50  # a light top and a dark bottom
    text = WALL + '[blocks.a]\nid = 16\ntexture = "sheet.png"\nlayout = "3x3"\njoins = ["b"]\n'
    text += '[blocks.b]\nid = 17\ntexture = "wall.png"\nsquare = true\nbevel = 0'
    blocks = [[0, 0, 0, 0, 0], [16, 17, 0, 0, 16], [0, 16, 16, 16, 16], [0, 0, 16, 16, 16]]
    world = World.from_blocks(blocks, theme=make_theme(text, sheet=Image.fromarray(sheet), **BLACK))
    world.set_shape(4, 1, "bottom_right")
    world.set_shape(2, 2, "bottom")
    greys = whole_map(screen, draw, world, 8)[..., 0]
    assert greys[8:16, 4].tolist() == [200, 200, 100, 100, 100, 100, 50, 50]
    assert greys[16:24, 12].tolist() == [100] * 6 + [50, 50]
    assert greys[16:24, 20].tolist() == [0, 0, 0, 0, 200, 200, 100, 100]
    for x in range(8):  # The light top follows the slope, and on into the cell under it.
        assert greys[8:18, 32 + x].tolist() == [0] * (7 - x) + [200, 200] + [100] * (x + 1)


def test_variants_follow_their_chances_and_frames_their_lengths(screen, draw, make_theme, tmp_path):
    frames = '<frame tileid="1" duration="100"/><frame tileid="3" duration="300"/>'
    extra = f'<tile id="1" probability="0.25"><animation>{frames}</animation></tile>'
    extra += '<tile id="2" probability="0"/>'
    tiles = on_black(write_tileset(tmp_path / "a.tsx", "edge", [(1, 0) * 4] * 3, extra=extra, spare=1))
    theme = make_theme(WALL + '[blocks.a]\nid = 16\ntileset = "a.tsx"', **BLACK)
    world = World.from_blocks(np.full((20, 30), 16), theme=theme)

    def shown(time):
        cells = whole_map(screen, draw, world, SIDE, time=time).reshape(20, SIDE, 30, SIDE, 3).swapaxes(1, 2)
        matches = (cells[:, :, None] == tiles).all(axis=(3, 4, 5))
        assert matches.any(axis=2).all()
        return matches.argmax(axis=2)

    first = shown(0.05)
    assert set(first.ravel()) == {0, 1} and 0.15 < first.mean() < 0.25
    assert np.array_equal(shown(0.15), 3 * first) and np.array_equal(shown(0.35), 3 * first)
    assert np.array_equal(shown(0.45), first)


def test_tiles_are_turned_to_fit_if_the_tileset_allows_it(screen, draw, make_theme, tmp_path):
    extra = '<transformations hflip="0" vflip="0" rotate="1" preferuntransformed="1"/>'
    [end] = on_black(write_tileset(tmp_path / "a.tsx", "edge", [(1, 0, 0, 0, 0, 0, 0, 0)], extra=extra))
    theme = make_theme(WALL + '[blocks.a]\nid = 16\ntileset = "a.tsx"', **BLACK)
    world = World.from_blocks(np.pad([[16, 16]], 1), theme=theme)
    pair = whole_map(screen, draw, world, SIDE)[SIDE:-SIDE, SIDE:-SIDE]
    assert np.array_equal(pair, np.hstack([np.rot90(end, -1), np.rot90(end)]))


def test_water_lies_behind_tiles_and_the_3d_views_show_their_tops(screen, draw, make_theme):
    top = np.full((8, 8, 4), (255, 0, 0, 255), np.uint8)
    top[:2], top[4:6, 5:] = (0, 255, 0, 255), 0  # green grass, and a notch
    text = WALL + '[blocks.a]\nid = 16\ntexture = "red.png"\nparts.top = "top.png"\n'
    text += '[liquids.water]\ntexture = "blue.png"\nopacity = 1'
    theme = make_theme(text, top=Image.fromarray(top), red="#f00", blue="#00f", **BLACK)
    blocks = np.zeros((8, 12))
    blocks[5:, :6], blocks[7] = 16, 16
    world = World.from_blocks(blocks, theme=theme)
    for camera in (TiltedCamera(3, 5, 30), WalkCamera(1.5, 4, yaw=90)):
        shown = draw(world, camera, layers=["blocks"]) > 60
        assert (shown == (0, 1, 0)).all(axis=2).mean() > 0.03
    world.pour(6, 2, 6, 5, "water")
    world.pour(0, 2, 6, 3, "water")
    cell = whole_map(screen, draw, world, 8, ["blocks", "liquids"])[40:48, 40:48]
    assert np.array_equal(cell, np.where(top[..., 3:], top[..., :3], (0, 0, 255)))
