import base64
import gzip
import json
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard
from PIL import Image

from minegl import MapObject, MineglError, MineglWarning, World, load, save

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

NAMES = ["earth", "Stone", "GOLD", "obsidian", "mystery"]
TILES = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(NAMES))
TILESET = f'<tileset firstgid="1">{TILES}</tileset>'
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(gids, method):
    return base64.b64encode(PACKERS[method](np.array(gids, "<u4").tobytes())).decode()


def layer(gids, attributes=""):
    return f'<layer {attributes}><data encoding="csv">{gids}</data></layer>'


def read(body, attributes='width="3" height="1"', tilesets=TILESET, **options):
    Path("a.tmx").write_text(f'<map tilewidth="8" tileheight="8" {attributes}>{tilesets}{body}</map>')
    return load("a.tmx", **options).blocks().tolist()


def read_json(document):
    Path("a.tmj").write_text(json.dumps(document), "utf-8-sig")
    return load("a.tmj").blocks().tolist()


@pytest.mark.parametrize("method", PACKERS)
def test_base64_in_every_compression(method, f_shape):
    data = f'<data encoding="base64" compression="{method}">\n {packed(f_shape, method)}\n </data>'
    assert read(f"<layer>{data}</layer>", 'width="5" height="3"') == f_shape
    tiles = [{"id": number, "class": name} for number, name in enumerate(NAMES)]
    own = {"type": "tilelayer", "encoding": "base64", "compression": method, "data": packed(f_shape, method)}
    document = {"width": 5, "height": 3, "layers": [own], "tilesets": [{"firstgid": 1, "tiles": tiles}]}
    assert read_json(document) == f_shape


def test_an_element_a_tile():
    old = '<layer><data>\n<tile/><tile gid="2"/><tile gid="0"/></data></layer>'
    assert read(old + layer("0,0,3")) == [[0, 2, 3]]


def test_json_from_before_tiled_1_2():
    tileset = {"firstgid": 5, "tiles": {"0": {"type": "gold"}}, "tileproperties": {"1": {"name": "stone"}}}
    document = {"width": 3, "height": 1, "properties": {"a": "b"}, "layers": [{"data": [0, 5, 6]}]}
    assert read_json(document | {"tilesets": [tileset]}) == [[0, 3, 2]]


def test_a_layer_of_an_unknown_type_is_not_passed_over():
    layers = [{"data": [0]}, {"name": "a", "type": "TileLayer", "data": [1]}]
    with pytest.raises(MineglError, match="layer 'a' is of the unknown type 'TileLayer'"):
        read_json({"width": 1, "height": 1, "tilewidth": 8, "layers": layers})


def test_flips_are_masked():
    assert read(layer(f"{2**31 + 2},{15 * 2**28 + 3},{2**30}")) == [[2, 3, 0]]


def test_an_infinite_map_is_cropped_to_its_tiles():
    chunks = '<chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="2">3,0,0,0</chunk>'
    assert read(layer(chunks), 'infinite="1" width="999999" height="999999"') == [[2, 0, 0, 0], [0, 0, 0, 3]]


def test_visible_layers_merge_with_the_top_one_winning():
    body = layer("1,1,0", 'name="Back"') + f"<group>{layer('0,2,0')}</group><objectgroup/>"
    body += layer("3,3,3", 'name="Hidden" visible="0"') + f'<group visible="0">{layer("4,4,4")}</group>'
    assert read(body) == [[1, 2, 0]]
    assert read(body, map_layer="hidden") == [[3, 3, 3]]
    with pytest.raises(MineglError, match="did you mean 'back'"):
        read(body, map_layer="Bakc")


def test_a_layer_lies_where_the_editor_shows_it():
    nudged = layer("2,3,0", 'offsety="1"')
    assert read(f'<group offsetx="8">{nudged}</group>') == [[0, 2, 3]]


def test_a_layer_called_walls_in_another_map_holds_blocks():
    assert read(layer("0,2,2", 'name="Walls"')) == [[0, 2, 2]]


def test_external_tilesets():
    Path("sets").mkdir()
    named = '<tile id="1"><properties><property name="name" value="Gold"/></properties></tile>'
    Path("sets/a.tsx").write_text(f'<tileset><image source="gone.png"/>{named}</tileset>')
    Path("sets/b.tsj").write_text('{"tiles": [{"id": 0, "type": "stone"}]}')
    tilesets = '<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="300" source="sets\\b.tsj"/>'
    assert read(layer("2,0,300"), tilesets=tilesets) == [[3, 0, 2]]
    Path("sets/a.tsx").unlink()
    with pytest.warns(MineglWarning, match=r"sets/a\.tsx is missing"):
        assert read(layer("2,0,300"), tilesets=tilesets) == [[1, 0, 2]]


def test_tile_numbers_are_not_block_ids():
    with pytest.warns(MineglWarning, match=r'became earth \(3, 7\).*--legend "0=air,3=stone,\*=earth"'):
        assert read(layer("0,3,7"), tilesets="") == [[0, 1, 1]]
    assert read(layer("0,3,7"), tilesets="", legend="7=stone,*=obsidian") == [[0, 4, 2]]
    assert read(layer("1,2,3"), legend="1=air,stone=gold,*=mystery") == [[0, 3, 3]]


@pytest.mark.parametrize(
    ("body", "attributes", "message"),
    [
        (layer("1"), 'orientation="isometric"', "isometric, and only orthogonal"),
        (layer("1,1", 'name="a"'), 'width="3" height="1"', "layer 'a', it has fewer tiles"),
        (layer("1", 'visible="0"'), 'width="1" height="1"', "no visible tile layer"),
        (layer(""), 'infinite="1"', "no cells"),
        (layer("1"), 'width="1"', "'height' is missing"),
        (layer("1"), 'width="9000" height="9000"', "9,000x9,000: the limit"),
        (layer("1") * 5, 'width="8000" height="8000"', "all its layers together"),
        (
            layer("".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 50000))),
            'infinite="1"',
            "50,001x50,001: the limit",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_maps_that_are_refused(body, attributes, message):
    with pytest.raises(MineglError, match=message):
        read(body, attributes)


@pytest.mark.parametrize("method", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_size(method):
    data = f'<data encoding="base64" compression="{method}">{packed(np.zeros(2**22), method)}</data>'
    tracemalloc.start()
    with pytest.raises(MineglError, match="more tiles"):
        read(f"<layer>{data}</layer>")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.json"), ("a.json", "b.tmx"), ("a.tmx", "b.tmx")])
def test_a_world_comes_back_whole_from_the_real_editor(tiled, ours, theirs):
    world = World.generate('<é "100%"\n\x01>', 37, 90, ground=2)
    world.fill_walls(3, 3, 4, 4, None)
    world.set_block(5, 5, "torch")
    save(world, ours)
    tiled("tiled", "--export-map", theirs[2:], ours, theirs)
    again = load(theirs)
    assert (again.seed, again.ground) == (world.seed, 2)
    assert np.array_equal(again.blocks(), world.blocks())
    assert np.array_equal(again.walls(), world.walls())


def test_the_real_editor_draws_our_tileset_with_the_textures(tiled):
    save(world := World.from_blocks([[1, 2, 3, 4, 5, 6, 0]], walls=[[255] * 6 + [1]]), "a.tmx")
    tiled("tmxrasterizer", "a.tmx", "a.png")
    *rocks, mystery, torch, wall = np.hsplit(np.asarray(Image.open("a.png").convert("RGBA"), float), 7)
    blocks = world.theme.blocks
    textures = [*(blocks[number].texture for number in (1, 2, 3, 4)), world.theme.walls[1].texture]
    seams = []
    for tile, texture in zip([*rocks, wall], textures, strict=True):
        assert np.allclose(tile.mean(axis=(0, 1)), np.mean(texture.image, axis=(0, 1)), atol=20)
        assert tile[..., :3].std(axis=(0, 1)).min() > 1
        for axis in (0, 1):
            steps = np.abs(tile - np.roll(tile, 1, axis)).mean(axis=(1 - axis, 2))
            seams.append(steps[0] / steps[1:].max())
    # The step to the next tile is no greater than those inside one, unless a crack in the texture lies there.
    assert np.median(seams) < 1
    assert np.abs(mystery - blocks[5].texture.image.resize((32, 32), Image.Resampling.BOX)).mean() < 6
    assert (torch[0, 0, 3], torch[..., 3].max()) == (0, 255)


def test_walls_survive_hiding_or_renaming_their_layer(f_shape):
    save(world := World.from_blocks(f_shape, walls=np.full((3, 5), 3)), "a.tmx")
    text = Path("a.tmx").read_text()
    for change in ('name="walls" visible="0"', 'name="behind"'):
        Path("a.tmx").write_text(text.replace('name="walls"', change))
        assert load("a.tmx").blocks().tolist() == f_shape
        assert np.array_equal(load("a.tmx").walls(), world.walls())


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_our_blocks_are_read_though_hidden_or_renamed(suffix, f_shape):
    save(World.from_blocks(f_shape), path := Path(f"a{suffix}"))
    text, hidden = path.read_text(), {"name": "Blocks", "visible": False}
    for change in (hidden, hidden | {"name": "front"}):
        if suffix == ".tmx":
            path.write_text(text.replace('name="blocks"', f'name="{change["name"]}" visible="0"'))
        else:
            document = json.loads(text)
            document["layers"][1] |= change
            path.write_text(json.dumps(document))
        assert load(path).blocks().tolist() == f_shape


def ours_with(addition, before="</map>"):
    """Write a map of ours, with something that was added to it in the editor."""
    save(World.from_blocks([[1, 0, 2]]), "a.tmx")
    Path("a.tmx").write_text(Path("a.tmx").read_text().replace(before, addition + before, 1))


def test_another_hidden_layer_in_our_map_stays_out():
    ours_with(layer("3,3,3", 'id="3" name="draft" visible="0"'))
    Path("a.tmx").write_text(Path("a.tmx").read_text().replace('name="blocks"', 'name="blocks" visible="0"'))
    assert load("a.tmx").blocks().tolist() == [[1, 0, 2]]


def test_a_map_whose_blocks_are_all_hidden_is_not_taken_for_empty():
    with pytest.raises(MineglError, match="no visible tile layer with blocks"):
        read(layer("0,0,0") + layer("1,2,3", 'visible="0"'))


def test_a_number_too_large_for_a_tile_is_refused():
    with pytest.raises(MineglError, match="4294967299 is no tile"):
        read(layer(f"0,0,{2**32 + 3}"))


@pytest.mark.parametrize(
    "document",
    [
        {"ogmoVersion": "3.4.0", "width": 32, "height": 16, "layers": [{"name": "a", "data": [-1, 2]}]},
        {"ogmoVersion": "3.4.0", "layers": [], "tilesets": []},
        {"tileSize": 16, "mapWidth": 2, "mapHeight": 1, "layers": [{"name": "a", "tiles": []}]},
        {"tileswide": 2, "tileshigh": 1, "tilewidth": 8, "layers": [{"number": 0, "tiles": []}]},
        {"type": "tileset", "tilewidth": 8, "tiles": []},
        [[1, 2]],
        None,
    ],
)
def test_other_json_is_not_called_damaged(document):
    with pytest.raises(MineglError, match=r"^a\.tmj is not a Tiled map"):
        read_json(document)


OBJECTS = '<objectgroup id="3" name="Spawns"><object id="1" name="hero" x="4" y="4"/></objectgroup>'
PROPERTY = '<properties><property name="Music" value="drip"/></properties>'
ANIMATED = '<tile id="9"><animation><frame tileid="0" duration="9"/></animation></tile>'


@pytest.mark.parametrize(
    ("addition", "before", "named"),
    [
        (OBJECTS, "</map>", "1 object in layer 'Spawns'"),
        (f'<group name="Things">{OBJECTS}</group>', "</map>", "1 object in layer 'Spawns', layer 'Things'"),
        ('<objectgroup name="Later"/>', "</map>", "layer 'Later'"),
        ('<imagelayer name="Sketch"><image source="a.png"/></imagelayer>', "</map>", "image layer 'Sketch'"),
        (layer("0,3,0", 'name="Ore"'), "</map>", "layer 'Ore'"),
        (layer("0,3,0", 'name="blocks" visible="0"'), "</map>", "layer 'blocks'"),
        ('<property name="Music" value="drip"/>', "</properties>", "property 'Music'"),
        (PROPERTY, "</layer>", "property 'Music'"),
        (f'<tile id="9">{PROPERTY}</tile>', "</tileset>", "tile property 'Music'"),
        (ANIMATED, "</tileset>", "tiles' images, animations or collision shapes"),
        ('<tileset firstgid="99" source="art.tsx"/>', "<layer", "tileset 'art.tsx'"),
        ('<tileset firstgid="99" name="Art"><image source="a.png"/></tileset>', "<layer", "tileset 'Art'"),
        ('parallaxx="0.5" ', 'name="walls"', "setting 'parallaxx'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_save_never_deletes_what_was_added_in_the_editor(addition, before, named, cli, contents):
    ours_with(addition, before)
    world, files = World.from_blocks([[3]]), contents()
    with pytest.raises(MineglError, match=f"would delete its {named}; save under another name"):
        save(world, "a.tmx")
    status, _, said = cli("convert", "--seed", 1, "--size", "2x2", "-o", "a.tmx", "--force")
    assert (status, named in said, contents()) == (1, True, files)


@pytest.mark.parametrize("setting", ['color="#ff0000"', 'visible="0"', 'opacity="0.5"'])
def test_a_save_never_resets_how_an_object_layer_is_shown(setting):
    world, path = World.from_blocks([[3]]), Path("a.tmx")
    world.objects.append(MapObject("door"))
    save(world, path)
    path.write_text(path.read_text().replace(' opacity="1"', "").replace(' visible="1"', ""))
    path.write_text(path.read_text().replace("<objectgroup ", f"<objectgroup {setting} "))
    with pytest.raises(MineglError, match=f"would delete its setting '{setting.partition('=')[0]}';"):
        save(world, path)


@pytest.mark.parametrize("name", ["b.tmx", "b.json"])
def test_a_map_from_the_real_editor_is_replaced_unless_it_has_more(tiled, name):
    ours_with('visible="0" locked="1" opacity="0.5" ', 'name="walls"')
    tiled("tiled", "--export-map", name[2:], "a.tmx", name)
    save(World.from_blocks([[3]]), name)
    ours_with(OBJECTS)
    tiled("tiled", "--export-map", name[2:], "a.tmx", name)
    with pytest.raises(MineglError, match="its 1 object in layer 'Spawns';"):
        save(World.from_blocks([[3]]), name)


@pytest.mark.parametrize("name", ["b.mine", "b.csv", "b.tmj"])
def test_a_copy_tells_what_it_leaves_out(name):
    ours_with(layer("0,3,0", 'name="Old" visible="0"').replace("</layer>", PROPERTY + "</layer>"))
    left_out = "a.tmx: its property 'Music', hidden layer 'Old'"
    with pytest.warns(MineglWarning, match=f"{name} leaves out some of {left_out}$"):
        save(load("a.tmx"), name)
    assert load(name).blocks().tolist() == [[1, 0, 2]]
