"""Loading a user's Tiled map, editing the world and saving over the map loses nothing."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import canonicalize

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minegl import MapObject, MineglError, World, load, save
from tests.files.editor_files import LEVEL, write_tiled_level

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

STONE = '<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" type="stone"/></tileset>'


@pytest.fixture
def as_tiled_sees(tiled):
    """A map as the real editor exports it, with its layers by name."""

    def export(name):
        tiled("tiled", "--export-map", "json", name, "seen.json")
        document = json.loads(Path("seen.json").read_text())
        return document | {"layers": {layer["name"]: layer for layer in document["layers"]}}

    return export


@pytest.fixture(params=["level.tmx", "level.json"])
def level(request):
    write_tiled_level()
    if request.param == "level.json":
        request.getfixturevalue("tiled")("tiled", "--export-map", "json", "level.tmx", "level.json")
    return request.param


def everything(world):
    return world.blocks().tolist(), world.walls().tolist(), world.ground, world.objects


def write(body, attributes='width="3" height="1"', tileset=STONE):
    Path("a.tmx").write_text(f'<map tilewidth="8" tileheight="8" {attributes}>{tileset}{body}</map>')
    return "a.tmx"


def test_an_edit_that_is_undone_leaves_the_xml_as_it_was():
    world = load(write_tiled_level())
    world.set_block(1, 1, "gold")
    hero = world.objects.pop(0)
    save(world, "level.tmx")
    world.set_block(1, 1, "stone")
    world.objects.insert(0, hero)
    save(world, "level.tmx")
    options = {"with_comments": True, "strip_text": True}
    assert canonicalize(from_file="level.tmx", **options) == canonicalize(LEVEL, **options)


def test_only_what_was_edited_changes(level, as_tiled_sees, contents):
    expected, world, files = as_tiled_sees(level), load(level), contents()
    world.set_block(3, 2, "stone")
    world.set_wall(3, 2, "stone")
    hero, door, *_, chest, _, loot = world.objects
    hero.x += 1
    door.properties |= {"tint": "#ff000000", "uses": 2.5}
    del door.properties["note"]
    chest.height = 1
    loot.properties["locked"] = False
    world.objects += [replace(chest, x=0), MapObject("bat", "enemy", 1, 1, 1, 1, layer="Actors")]
    del world.objects[2]
    save(world, level)

    layers = expected["layers"]
    layers["Walls"]["data"][11] = 3
    actors, scenery = layers["Things"]["layers"][0]["objects"], layers["Scenery"]["objects"]
    actors[0]["x"] = 24
    actors[1]["properties"][-2]["value"] = "#ff000000"
    actors[1]["properties"][-1] |= {"type": "float", "value": 2.5}
    del actors[1]["properties"][1]
    scenery[4] |= {"y": 16, "height": 8}
    scenery[6]["properties"].append({"name": "locked", "type": "bool", "value": False})
    scenery.append(scenery[4] | {"id": 20, "x": 0})
    bat = {"id": 21, "name": "bat", "type": "enemy", "x": 0, "y": 4, "width": 16, "height": 8}
    actors.append(bat | {"rotation": 0, "visible": True})
    del scenery[0]
    assert as_tiled_sees(level) == expected | {"nextobjectid": 22}
    assert contents().keys() == files.keys()


def test_walls_and_blocks_that_the_map_has_no_tiles_for_are_added(level, as_tiled_sees):
    before, world = as_tiled_sees(level), load(level)
    world.set_block(1, 2, "air")
    world.set_block(3, 0, "torch")
    save(world, level)
    assert everything(load(level)) == everything(world)
    after = as_tiled_sees(level)
    assert list(after["layers"]) == ["minegl walls", *before["layers"]]
    assert not after["layers"]["minegl walls"]["visible"]
    assert after["layers"]["Walls"]["data"] == [0, 0, 0, 14, 1, 2147483651, 3, 0, 1, 0, 3, 1]
    assert after["layers"]["Front"]["data"] == [4] + [0] * 11
    assert after["layers"]["Draft"] == before["layers"]["Draft"]
    own, added = after["tilesets"]
    assert (own, added["firstgid"], added["tileheight"]) == (before["tilesets"][0], 9, 8)
    assert Path(added["image"]).is_file()


@pytest.mark.parametrize(
    ("body", "attributes"),
    [
        ('<layer><data><tile/><tile gid="1"/><tile gid="1"/></data></layer>', 'width="3" height="1"'),
        ('<layer><data encoding="base64">AAAAAAEAAAABAAAA</data></layer>', 'width="1" height="3"'),
        (
            '<layer offsetx="8"><data encoding="csv">'
            '<chunk x="-2" y="-2" width="2" height="2">0,1,0,0</chunk>'
            '<chunk x="2" y="0" width="2" height="2">0,0,1,0</chunk></data></layer>'
            '<objectgroup><object x="3" y="5"/></objectgroup>',
            'infinite="1"',
        ),
        (None, None),
    ],
    ids=["elements", "base64", "infinite", "layers"],
)
def test_any_edits_come_back_however_often_they_are_saved(body, attributes):
    edit = st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 6), st.sampled_from([None, 1, 255]))

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.lists(edit, max_size=8), min_size=2, max_size=2))
    def check(sessions):
        name = write(body, attributes) if body else write_tiled_level()
        for edits in sessions:
            world = load(name)
            for x, y, block, wall in edits:
                world.fill(x, y, 2, 2, block * (block % 3 > 0))
                if wall:
                    world.fill_walls(x, y, 1, 1, wall)
            save(world, name)
            assert everything(load(name)) == everything(world)

    check()


@pytest.mark.parametrize("name", ["a.tmx", "b.json"])
def test_an_infinite_map_keeps_its_size_and_place_when_its_edge_is_dug(tiled, name):
    chunk = '<chunk x="-2" y="4" width="4" height="1">1,1,0,1</chunk>'
    size = 'orientation="orthogonal" infinite="1" width="9" height="9"'
    write(f'<layer width="9" height="9"><data encoding="csv">{chunk}</data></layer>', size)
    tiled("tiled", "--export-map", "json", "a.tmx", "b.json")
    world = load(name)
    world.set_blocks(0, 0, [[0, 2, 2, 0]])
    save(world, name)
    tiled("tiled", "--export-map", "tmx", name, "c.tmx")
    assert everything(load("c.tmx")) == everything(world)


def test_new_blocks_follow_the_legend_and_the_chosen_layer():
    layers = [f'<layer name="{name}"><data encoding="csv">7,0,0</data></layer>' for name in "ab"]
    options = {"legend": "7=stone,9=gold", "map_layer": "a"}
    world = load(write("".join(layers), tileset=""), **options)
    world.set_blocks(1, 0, [[2, 3]])
    world.set_walls(1, 0, [[1, 2]])
    save(world, "a.tmx")
    assert [part.split("<")[0].strip() for part in Path("a.tmx").read_text().split('"csv">')[1:]] == [
        "7,7,9",
        "7,0,0",
    ]


def test_a_cell_outside_a_shifted_layer_is_refused(contents):
    world = load(write('<layer offsetx="8"><data encoding="csv">1,0,0</data></layer>'))
    world.set_block(0, 0, "stone")
    files = contents()
    with pytest.raises(MineglError, match="cannot hold the block at x=0, y=0"):
        save(world, "a.tmx")
    assert contents() == files


def test_what_an_object_inherits_cannot_be_taken_away():
    world = load(write_tiled_level())
    del world.objects[-1].properties["locked"]
    with pytest.raises(MineglError, match="object 'loot' gets its property 'locked' from a template"):
        save(world, "level.tmx")
    assert Path("level.tmx").read_text() == LEVEL


def test_a_map_that_was_changed_meanwhile_is_left_alone():
    world = load(write_tiled_level())
    Path("level.tmx").write_text(changed := LEVEL.replace("drip", "drum"))
    with pytest.raises(MineglError, match=r"it has changed since it was loaded.*property 'music'"):
        save(world, "level.tmx")
    assert Path("level.tmx").read_text() == changed


def test_an_object_that_was_moved_meanwhile_is_left_alone():
    body = '<layer><data encoding="csv">1,1,1</data></layer>'
    body += '<objectgroup><object id="1" x="{}"/></objectgroup>'
    world = load(write(body.format(0)))
    with pytest.raises(MineglError, match="would delete its 1 object"):
        save(world, write(body.format(8)))


def test_properties_of_an_old_json_map_stay_a_dictionary():
    hero = {"x": 0, "y": 0, "properties": {"hp": 3}, "propertytypes": {"hp": "int"}}
    layers = [{"data": [0]}, {"type": "objectgroup", "objects": [hero]}]
    Path("a.json").write_text(json.dumps({"width": 1, "height": 1, "tilewidth": 8, "layers": layers}))
    world = load("a.json")
    world.objects[0].properties["alive"] = np.True_
    save(world, "a.json")
    [saved] = json.loads(Path("a.json").read_text())["layers"][1]["objects"]
    assert saved["properties"] == {"hp": 3, "alive": True}
    assert saved["propertytypes"] == {"hp": "int", "alive": "bool"}


WATER = '<tileset firstgid="1"><tile id="0" type="stone"/><tile id="1" type="Water"/></tileset>'


def test_liquid_tiles_are_liquids_and_edits_to_them_are_saved():
    layers = [f'<layer><data encoding="csv">{gids}</data></layer>' for gids in ("1,0,0", "2,2,0")]
    world = load(write("".join(layers), tileset=WATER))
    assert (world.blocks().tolist(), world.liquids().tolist()) == ([[2, 0, 0]], [[0, 1, 0]])
    world.set_block(1, 0, "torch")
    world.pour(2, 0, 1, 1, "lava")
    save(world, "a.tmx")
    again = load("a.tmx")
    assert (everything(again), again.liquids().tolist()) == (everything(world), [[0, 1, 2]])
    assert "2,2," in Path("a.tmx").read_text()


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_liquids_come_back_from_a_new_map(name):
    save(World.from_blocks([[0, 6, 0]], liquids=[[2, 1, 0]]), name)
    world = load(name)
    assert (world.blocks().tolist(), world.liquids().tolist()) == ([[0, 6, 0]], [[2, 1, 0]])
    world.set_block(0, 0, "stone")
    save(world, name)
    assert load(name).liquids().tolist() == [[0, 1, 0]]
    save(World.from_blocks([[1]]), name)


@pytest.mark.parametrize(("attributes", "x"), [('width="3" height="1"', 1), ('infinite="1"', 0)])
def test_a_map_with_only_objects_is_air_and_can_be_built_on(attributes, x):
    world = load(write('<objectgroup><object id="1" x="8" width="16" height="8"/></objectgroup>', attributes))
    assert (world.blocks().tolist(), world.objects[0].x) == ([[0] * (2 + x)], x)
    world.set_block(0, 0, "stone")
    save(world, "a.tmx")
    assert everything(load("a.tmx")) == everything(world)


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ({"properties": [{"name": "key", "type": "int", "value": 1}]}, "property 'key' of object 'door'"),
        ({"x": 64}, r"changes to object 'door' \(x\)"),
    ],
)
def test_work_on_an_object_in_tiled_is_not_replaced_by_an_older_save(change, lost):
    (world := World.from_blocks([[1]])).objects.append(MapObject("door"))
    save(world, "a.mine")
    save(world, "a.tmj")
    document = json.loads(Path("a.tmj").read_text())
    document["layers"][-1]["objects"][0] |= change
    Path("a.tmj").write_text(json.dumps(document))
    with pytest.raises(MineglError, match=f"would delete its {lost};"):
        save(load("a.mine"), "a.tmj")


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_any_shape_keeps_a_text_and_points(name):
    world = World.from_blocks([[1]])
    shapes = ("rectangle", "point", "polygon", "text")
    world.objects = [MapObject(shape=shape, text="Keep\nout", points=[(0, 0), (1.5, 2)]) for shape in shapes]
    save(world, name)
    again = load(name)
    assert again.objects == world.objects
    again.objects[0].text, again.objects[1].points = "", [(3, 4)]
    save(again, name)
    assert load(name).objects == again.objects


def test_objects_have_the_defaults_of_their_projects_classes():
    loot = [{"name": "gold", "type": "int", "value": 5}, {"name": "gems", "type": "int", "value": 0}]
    chest = [
        {"name": "locked", "type": "bool", "value": True},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gems": 2}},
    ]
    classes = [{"name": "Loot", "members": loot}, {"name": "Chest", "members": chest}, {"name": "Side"}]
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": classes}))
    own = '<properties><property name="locked" type="bool" value="false"/></properties>'
    write(
        f'<objectgroup><object id="1" type="Chest"/><object id="2" type="Chest">{own}</object></objectgroup>'
    )
    Path("maps").mkdir()
    world = load(path := Path("a.tmx").rename("maps/a.tmx"))
    expected = [{"locked": locked, "loot": {"gold": 5, "gems": 2}} for locked in (True, False)]
    assert [one.properties for one in world.objects] == expected
    save(world, path)
    assert path.read_text().count("<property ") == 1
