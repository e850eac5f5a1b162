"""Objects, read from Tiled's maps and written into new ones."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MapObject, MineglError, MineglWarning, World, load, save
from tests.files.editor_files import write_tiled_level

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

DOOR = {"key": 1, "note": "two\nlines", "number": "007", "open": False, "sound": "creak.wav", "speed": 2.0}
DOOR |= {"tint": "#ff102030", "uses": -3}
OBJECTS = [
    MapObject("hero", "spawn", 1.5, 1, shape="point", layer="Actors"),
    MapObject("door", "", 2, 0.5, 1, 2, DOOR, angle=45, visible=False, layer="Actors"),
    *(
        replace(one, layer="Scenery")
        for one in (
            MapObject("", "", 0, 0, 2, 1, shape="ellipse"),
            MapObject("", "", 1, 1, shape="polygon", points=[(0, 0), (1, 0), (-0.5, 0.5)]),
            MapObject("", "", 1, 1, shape="polyline", points=[(0, 0), (2, 1)]),
            MapObject("", "", 0, 2, 4, 1, shape="text", text="a < b"),
            MapObject("", "Chest", 2, 1, 1, 2, {"gold": 5}, shape="tile"),
            MapObject("", "Chest", 3, 1, 1, 2, {"gold": 5}, shape="tile", angle=90),
            MapObject("loot", "Chest", 1, 1, 2, 1, {"gold": 9, "locked": True}, shape="tile"),
        )
    ),
]


def read(objects, attributes='width="1" height="1"', data="0", tileset=""):
    layers = f'<layer><data encoding="csv">{data}</data></layer>'
    layers += f'<objectgroup name="objects">{objects}</objectgroup>'
    Path("a.tmx").write_text(f'<map tilewidth="8" tileheight="8" {attributes}>{tileset}{layers}</map>')
    return load("a.tmx", legend="*=earth").objects


def with_objects(*objects):
    world = World.from_blocks(np.zeros((6, 6), int))
    world.objects = list(objects)
    return world


def test_every_shape_is_read_in_blocks():
    objects = load(write_tiled_level()).objects
    assert objects == OBJECTS
    assert repr(objects[1].properties) == repr(DOOR)
    assert [one.id for one in objects] == list(range(1, 10))


@pytest.mark.parametrize("options", [(), ("--detach-templates", "--embed-tilesets")])
def test_the_real_editors_json_gives_the_same(tiled, options):
    tiled("tiled", *options, "--export-map", "json", write_tiled_level(), "b.json")
    objects = load("b.json").objects
    assert objects == OBJECTS
    assert repr(objects[1].properties) == repr(DOOR)


def test_objects_move_with_an_infinite_map_that_is_cropped():
    chunk = '<chunk x="-4" y="2" width="2" height="2">0,0,0,1</chunk>'
    assert read('<object x="-20" y="24"/>', 'infinite="1"', chunk) == [MapObject(x=0.5, y=0)]


def test_a_tile_object_follows_its_tilesets_alignment_and_size():
    tileset = '<tileset firstgid="1" tilewidth="16" tileheight="32" objectalignment="center"/>'
    assert read('<object gid="1" x="8" y="16"/>', tileset=tileset) == [
        MapObject("", "", 0, 0, 2, 4, shape="tile")
    ]


def test_classes_and_enums_are_read_and_keep_their_types():
    members = '<properties><property name="tint" type="color" value="#ff000000"/></properties>'
    given = f'<property name="lamp" type="class" propertytype="Lamp">{members}</property>'
    given += '<property name="side" propertytype="Side" value="left"/>'
    given += '<property name="path" type="list"><item type="int" value="1"/><item value="a"/></property>'
    [one] = read(f'<object class="Torch"><properties>{given}</properties></object>')
    assert (one.kind, one.properties) == (
        "Torch",
        {"lamp": {"tint": "#ff000000"}, "side": "left", "path": [1, "a"]},
    )
    save(with_objects(one), "b.tmx")
    save(with_objects(one), "b.tmj")
    assert load("b.tmx").objects == load("b.tmj").objects == [one]
    assert load("b.tmx").objects[0].details == one.details
    assert 'propertytype="Lamp"' in Path("b.tmx").read_text()


def test_objects_without_ids_or_with_the_same_get_their_own():
    assert [one.id for one in read('<object/><object id="4"/><object id="4"/>')] == [5, 4, 6]


def test_a_template_in_json_and_one_that_is_missing():
    Path("lamp.tj").write_text(
        json.dumps({"object": {"type": "lamp", "width": 8, "height": 8, "ellipse": True}})
    )
    assert read('<object template="lamp.tj" x="8"/>') == [MapObject("", "lamp", 1, 0, 1, 1, shape="ellipse")]
    with pytest.warns(MineglWarning, match=r"templates are missing \('gone\.tx'\)"):
        assert read('<object template="gone.tx" x="8"/>') == [MapObject(x=1)]


@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.json"), ("a.tmj", "b.tmx")])
def test_objects_come_back_through_a_save_and_the_real_editor(tiled, ours, theirs):
    with pytest.warns(MineglWarning, match="leaves out"):
        save(load(write_tiled_level()), "a.mine")
    with pytest.warns(MineglWarning, match="these are rectangles: 'Chest', 'Chest', 'loot'"):
        save(load("a.mine"), ours)
    tiled("tiled", "--export-map", theirs[2:], ours, theirs)
    objects = load(theirs).objects
    assert objects == [replace(one, shape="rectangle") if one.shape == "tile" else one for one in OBJECTS]
    assert repr(objects[1].properties) == repr(DOOR)
    types = {name: declared["type"] for name, declared in objects[1].details["types"].items()}
    assert types == {"key": "object", "sound": "file", "tint": "color"}
    assert objects[5].details["font"] == {"bold": True, "size": 1}


@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.json"), ("a.tmj", "b.tmx")])
def test_any_name_and_value_comes_back_from_the_real_editor(tiled, ours, theirs):
    texts = ['</object>&amp;"é', " a\tb\n", "\x00\x1b\r\ud800\uffff", "minegl-json:1", "=1+1", "12", "true"]
    values = {"big": 2**40, "none": None, "list": [1, "\x00"], "table": {"a": {"b": 1.5}}, "empty": ""}
    world = with_objects(
        *(
            MapObject(text, text, properties={text: text}, shape="text", text=text, layer=text)
            for text in texts
        ),
        MapObject(properties=values),
    )
    save(world, ours)
    tiled("tiled", "--export-map", theirs[2:], ours, theirs)
    assert load(ours).objects == load(theirs).objects == world.objects


@pytest.mark.parametrize(("angle", "middle"), [(0, (4, 2.5)), (90, (2.5, 3)), (30, (3.616, 2.933))])
def test_the_real_editor_draws_a_tile_object_where_it_is(tiled, angle, middle):
    save(world := with_objects(MapObject("", "stone", 3, 2, 2, 1, shape="tile", angle=angle)), "a.tmx")
    assert load("a.tmx").objects == world.objects
    tiled("tmxrasterizer", "a.tmx", "a.png")
    rows, columns = np.nonzero(np.asarray(Image.open("a.png").convert("RGBA"))[..., 3] > 128)
    assert (columns.mean() / 32, rows.mean() / 32) == pytest.approx(middle, abs=0.06)


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_objects_are_replaced_only_while_nobody_has_worked_on_them(name):
    save(with_objects(MapObject("old", x=1 / 3, properties={"a": 1, "b": [2.0]}), *OBJECTS[:6]), name)
    save(with_objects(MapObject("new")), name)
    Path(name).write_text(Path(name).read_text().replace("new", "mine"))
    with pytest.raises(MineglError, match="would delete its 1 object in layer 'objects'"):
        save(with_objects(MapObject("new")), name)
    save(load(name), "a.mine")
    (world := load("a.mine")).objects[0].x = 2
    save(world, name)
    assert load(name).objects == [MapObject("mine", x=2)]


def test_info_counts_the_objects(cli):
    status, said, _ = cli("info", write_tiled_level())
    assert status == 0 and "4x3" in said and "9: 5 of no kind, 3 'Chest', 1 'spawn'" in said


@pytest.mark.parametrize("change", [{"type": "bool", "value": True}, {"propertytype": "Direction"}])
def test_a_new_map_does_not_replace_a_property_whose_type_was_changed_in_tiled(change):
    world = World.from_blocks([[1]])
    world.objects = [MapObject("door", properties={"way": 1})]
    save(world, "a.tmj")
    document = json.loads(Path("a.tmj").read_text())
    document["layers"][-1]["objects"][0]["properties"][0] |= change
    Path("a.tmj").write_text(json.dumps(document))
    with pytest.raises(MineglError, match="property 'way' of object 'door'"):
        save(world, "a.tmj")
