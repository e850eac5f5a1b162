"""Reading tiled blocks, and `minegl theme --from` a tileset."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, Shape, Theme, load, save
from tests.tilesets import WALL, write_painted_map, write_tileset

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
