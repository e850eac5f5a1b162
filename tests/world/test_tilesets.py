"""Reading tiled blocks, and `minegl theme --from` a tileset."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, Shape, Theme, load, save
from tests.tilesets import WALL, marks_in, write_painted_map, write_tileset

MARKS = [(1,) * 8, (2,) * 8]
TILESET = 'tileset = "a.tsx"\nterrain = "grass"\n'


@pytest.mark.parametrize(
    ("keys", "change", "message"),
    [
        ('tileset = "b.tsx"', None, "tileset: there is no file 'b.tsx'; did you mean 'a.tsx'"),
        ('tileset = "a.tsx"', None, "terrain: is missing, and a.tsx has several; choose from grass, rock"),
        ('tileset = "a.tsx"\nterrain = "gras"', None, "terrain: there is no 'gras'; did you mean 'grass'"),
        (TILESET + 'joins = ["ston"]', None, "joins: there is no block 'ston'"),
        (TILESET + "gap = 1", None, "gap: the tileset says where"),
        (TILESET + 'parts.half = "wall.png"', None, "parts: its tiles must have one size, but they are 6x6"),
        (TILESET + "parts.half = 99", None, "parts.half: .*a.tsx: image: tile 99 lies outside sheet.png"),
        (TILESET, ("</tileset>", ""), "tileset: .*a.tsx is damaged"),
        (TILESET, ("wangset", "other"), "tileset: .*a.tsx: wangsets: this tileset has no terrains"),
        (TILESET, ("sheet.png", "gone.png"), "tileset: .*a.tsx: image: there is no file 'gone.png'"),
        (TILESET, ('tilewidth="6"', 'tilewidth="x"'), "tileset: .*a.tsx: tilewidth: must be a whole number"),
        (
            TILESET,
            ("1,1,1,1,", "1,1,"),
            r"tileset: .*a.tsx: wangsets\[1\].wangtiles\[1\].wangid: must be a list",
        ),
        (TILESET, ("2,2,2,2,", "3,2,2,2,"), r"tileset: .*wangtiles\[2\].wangid.top: must be .* from 0 to 2"),
        (TILESET, ("1,1,1,1,1,1,1,1", "0x11111111"), "tileset: .*wangid: is from an old Tiled"),
        ('texture = "wall.png"\nlayout = "3x3"', None, "texture: .* does not divide into 3 tiles"),
        ('texture = "wall.png"\nlayout = "48"', None, "layout: must be one of '3x3', '16'"),
        (
            'texture = "wall.png"\nlayout = [[1, 2], [3]]',
            None,
            "layout: its rows must be lists of one length",
        ),
        ('texture = "wall.png"\njoins = []', None, "joins: is only for a block with a tileset"),
        ('parts.tpo = "wall.png"', None, "parts.tpo: unknown key; did you mean 'top'"),
        ('parts.half = "wall.png"', None, "parts: needs a picture for a full block"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(make_theme, tmp_path, keys, change, message):
    path = tmp_path / "a.tsx"
    write_tileset(path, "mixed", MARKS, ("Grass", "Rock"))
    if change:
        path.write_text(path.read_text().replace(*change))
    with pytest.raises(MineglError, match=r"theme\.toml: blocks\.a\." + message):
        make_theme(f"{WALL}[blocks.a]\nid = 16\n{keys}", wall="black")


def test_a_theme_from_a_tileset_stands_alone_and_knows_its_maps(cli, tmp_path):
    grid = np.pad([[1, 1, 2], [1, 3, 2]], 1)
    Path("maps").mkdir()
    write_painted_map("maps/a.tmx", "a.tsx", "corner", grid, ("Stone", "Höhle &quot;2&quot;", "Water"))
    Path("maps/sheet.png").rename("sheet.png")
    Path("maps/a.tsx").write_text(Path("maps/a.tsx").read_text().replace("sheet.png", "../sheet.png"))
    assert cli("theme", "new", "--from", "maps/a.tsx")[0] == 0
    Path("sheet.png").unlink()

    theme = Theme.load("new")
    assert [theme.blocks[number].name for number in (16, 17, 18)] == ["stone_tiles", "höhle_2", "water_tiles"]
    assert {"a.tsx", "sheet.png"} <= {path.name for path in theme.files()}
    world = load("maps/a.tmx", theme=theme)
    assert np.array_equal(world.blocks(), (15 + grid) * (grid > 0))
    world.set_block(1, 1, "air")
    world.set_block(4, 3, "water_tiles")
    save(world, "maps/a.tmx")
    assert np.array_equal(load("maps/a.tmx", theme=theme).blocks(), world.blocks())


def write_map(path, *layers):
    height, width = np.shape(layers[0])
    nodes = [{"type": "tilelayer", "data": np.ravel(gids).tolist()} for gids in layers]
    tilesets = [{"firstgid": 1, "source": "a.tsx"}]
    path.write_text(json.dumps({"width": width, "height": height, "tilesets": tilesets, "layers": nodes}))


def shown_marks(gid, all_marks):
    """The marks of a tile as Tiled shows it. It swaps the axes first, and then mirrors the tile."""
    marks = np.array((*all_marks[(gid & 0xFFFF) - 1], 0) if gid else (0,) * 9)
    square = marks[[[7, 0, 1], [6, 8, 2], [5, 4, 3]]]
    square = square.T if gid >> 29 & 1 else square
    square = square[:: -1 if gid >> 30 & 1 else 1, :: -1 if gid >> 31 else 1]
    return tuple(square.ravel()[[1, 2, 5, 8, 7, 6, 3, 0]])


@pytest.mark.parametrize("kind", ["edge", "mixed", "corner"])
@pytest.mark.parametrize("has_flips", [False, True])
def test_a_save_joins_up_the_tiles_round_each_edit(make_theme, tmp_path, kind, has_flips):
    every = {marks_in(kind, np.reshape(cells, (3, 3)), 1, 1) for cells in product((0, 1), repeat=9)}
    flips, all_marks, gids = range(8 if has_flips else 1), [], {(0,) * 8: 0}
    for marks in sorted(every):
        if marks not in gids:
            all_marks.append(marks)
            for gid in (len(all_marks) | flip << 29 for flip in flips):
                gids.setdefault(shown_marks(gid, all_marks), gid)
    allowed = '<transformations hflip="1" vflip="1" rotate="1"/>' * has_flips
    write_tileset(tmp_path / "a.tsx", kind, all_marks, extra=allowed)
    theme = make_theme(WALL + '[blocks.a]\nid = 16\ntileset = "a.tsx"', wall="black")

    def painted(seed):
        grid = np.pad(np.random.default_rng(seed).random((8, 8)) < 0.7, 2).astype(int)
        if kind != "corner":  # These sets have no tile for a lone cell.
            grid &= sum(np.roll(grid, step, axis) for step in (-1, 1) for axis in (0, 1)) > 0
        return grid[:-1, :-1], [marks_in(kind, grid, x, y) for y in range(11) for x in range(11)]

    (before, old_marks), (after, new_marks), path = painted(1), painted(2), tmp_path / "a.tmj"
    write_map(path, np.reshape([gids[marks] for marks in old_marks], (11, 11)))
    world = load(path, theme=theme)
    assert np.array_equal(world.blocks(), 16 * before)
    world.set_blocks(0, 0, 16 * after)
    save(world, path)
    [layer] = [one for one in json.loads(path.read_text())["layers"] if "name" not in one]
    assert [shown_marks(gid, all_marks) for gid in layer["data"]] == new_marks


def test_the_edge_of_a_corner_terrain_does_not_hide_the_layer_below(make_theme, tmp_path):
    write_tileset(tmp_path / "a.tsx", "corner", [(0, 1) * 4, (0, 2) * 4, (0, 2, 0, 2, 0, 0, 0, 0)], "ab")
    blocks = (
        f'[blocks.{name}]\nid = {16 + n}\ntileset = "a.tsx"\nterrain = "{name}"\n'
        for n, name in enumerate("ab")
    )
    theme = make_theme(WALL + "".join(blocks), wall="black")
    write_map(tmp_path / "a.tmj", [[1, 1, 1]], [[0, 3, 2]])
    assert load(tmp_path / "a.tmj", theme=theme).blocks().tolist() == [[16, 16, 17]]


def test_a_map_that_is_painted_with_parts_loads_with_their_shapes(make_theme, tmp_path):
    text = WALL + '[blocks.a]\nid = 16\nparts = { middle = "ground.png", slope_top_left = "hill.png" }'
    theme = make_theme(text, wall="black", ground="red", hill="green")
    tiles = [{"id": 0, "image": "art/ground.png"}, {"id": 4, "image": "art\\Hill.png"}]
    layer = {"type": "tilelayer", "width": 3, "height": 1, "data": [1, 0, 5]}
    document = {"width": 3, "height": 1, "tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": [layer]}
    (tmp_path / "a.tmj").write_text(json.dumps(document))
    world = load(tmp_path / "a.tmj", theme=theme)
    assert world.blocks().tolist() == [[16, 0, 16]] and world.shapes().tolist() == [[0, 0, Shape.TOP_LEFT]]


def test_a_collection_of_images_with_a_slope_and_a_clear_colour(make_theme, tmp_path):
    shape = '<properties><property name="shape" value="bottom_left"/></properties>'
    (tmp_path / "a.tsx").write_text(
        '<tileset><tile id="3"><image source="ground.png" trans="001e00"/></tile>'
        f'<tile id="7" x="8" width="8" height="8">{shape}<image source="wide.png"/></tile><wangsets><wangset>'
        '<wangcolor name="1"/><wangtile tileid="3" wangid="1,1,1,1,1,1,1,1"/></wangset></wangsets></tileset>'
    )
    images = {"wall": "black", "ground": "red", "wide": Image.new("RGB", (16, 8))}
    ground, slope = (
        make_theme(WALL + '[blocks.a]\nid = 16\ntileset = "a.tsx"', **images).blocks[16].tiles.tiles
    )
    assert ground.picture == (tmp_path / "ground.png", (0, 0, 8, 8), (0, 30, 0))
    assert slope.picture.box == (8, 0, 16, 8) and slope.shape == Shape.BOTTOM_LEFT
