import json
from pathlib import Path

import pytest

from minegl import MapObject, MineglError, MineglWarning, load, save
from tests.files.editor_files import entities, entity, int_grid, ldtk_layer, ldtk_level, write_ldtk

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

STONE, GOLD = int_grid([[1, 0], [1, 1]]), int_grid([[0, 2], [0, 2]], "Ore")


def read(*levels, project=None, **options):
    return load(write_ldtk(*levels, **project or {}), **options).blocks().tolist()


def test_identifiers_are_block_names_and_the_top_layer_wins():
    level = ldtk_level("Top", GOLD, STONE)
    assert read(level) == [[2, 3], [2, 3]]
    assert read(level, map_layer="rock") == [[2, 0], [2, 2]]
    with pytest.raises(MineglError, match="no IntGrid layer 'Rok'; did you mean 'rock'"):
        read(level, map_layer="Rok")


def test_other_values_are_earth_unless_a_legend_names_them():
    level = ldtk_level("Top", int_grid([[3, 4], [0, 1]]))
    with pytest.warns(MineglWarning, match=r"became earth \(4\).*\"0=air,4=stone,\*=earth\""):
        assert read(level) == [[0, 1], [0, 2]]
    assert read(level, legend="Water=air,4=gold") == [[0, 3], [0, 2]]
    assert read(level, legend="stone=gold,*=obsidian") == [[0, 4], [0, 3]]


def test_a_hidden_layer_is_read_only_if_its_level_shows_none():
    assert read(ldtk_level("Top", GOLD | {"visible": False}, STONE)) == [[2, 0], [2, 2]]
    assert read(ldtk_level("Top", STONE | {"visible": False})) == [[2, 0], [2, 2]]


def test_layers_may_be_shifted_or_coarser():
    coarse = int_grid([[1, 0]], size=16)
    shifted = int_grid([[2, 0, 2], [0, 0, 0]], "Ore") | {"__pxTotalOffsetX": 9}
    assert read(ldtk_level("Top", shifted, coarse, size=(24, 16))) == [[2, 3, 0], [2, 2, 0]]
    with pytest.raises(MineglError, match=r"do not line up \(Rock 12, Ore 8\); pick one with --map-layer"):
        read(ldtk_level("Top", GOLD, int_grid([[1]], size=12)))


def test_entities_have_their_pivots_and_fields():
    fields = {
        "Name": ("String", "Ann"),
        "speed": ("Float", 2),
        "tint": ("Color", "#102030"),
        "side": ("LocalEnum.Side", None),
        "path": ("Array<Point>", [{"cx": 1, "cy": 0}]),
        "home": ("EntityRef", {"entityIid": "Door-iid"}),
    }
    hero = entity("Hero", [8, 16], (0.5, 1), (8, 16), **fields)
    left = ldtk_level("Left", entities(entity("Door", [0, 0])), STONE, at=(-16, 8))
    right = ldtk_level("Right", entities(hero, __pxTotalOffsetY=4), STONE, at=(0, 8))
    world = load(write_ldtk(left, right))
    properties = {
        "Name": "Ann",
        "speed": 2.0,
        "tint": "#102030",
        "side": None,
        "path": [[3.0, 0.5]],
        "home": 1,
    }
    assert world.objects == [
        MapObject("Door", "Door", 0, 0, 1, 1, layer="Actors"),
        MapObject("Ann", "Hero", 2.5, 0.5, 1, 2, properties, layer="Actors"),
    ]
    assert repr(world.objects[1].properties) == repr(properties)
    assert load("a.ldtk", level="Right").objects[0].properties["home"] == world.objects[0].details["iid"]
    for name in ("a.mine", "a.tmx"):
        save(world, name)
        assert load(name).objects == world.objects
    assert 'name="home" type="object" value="1"' in Path("a.tmx").read_text()


def test_levels_that_lie_side_by_side_are_joined():
    places = {"A": (-16, 0), "C": (0, -24), "B": (0, -8)}
    assert read(*(ldtk_level(name, STONE, at=at) for name, at in places.items())) == [
        [0, 0, 2, 0],
        [0, 0, 2, 2],
        [0, 0, 2, 0],
        [2, 0, 2, 2],
        [2, 2, 0, 0],
    ]


@pytest.mark.parametrize(
    ("keys", "layout"),
    [
        ({"at": (24, 0)}, "Free"),
        ({"at": (16, 16)}, "GridVania"),
        ({"at": (8, 0)}, "Free"),
        ({"at": (16, 0)}, "LinearHorizontal"),
    ],
    ids=["apart", "corner", "overlapping", "linear"],
)
def test_other_levels_are_listed_and_one_can_be_picked(keys, layout, cli):
    write_ldtk(ldtk_level("Top", STONE), ldtk_level("Deep", GOLD, **keys), worldLayout=layout)
    with pytest.raises(MineglError, match=r"pick one with --level: Top, Deep$"):
        load("a.ldtk")
    with pytest.raises(MineglError, match=r"no level 'Depe'; choose from Top, Deep$"):
        load("a.ldtk", level="Depe")
    assert cli("convert", "a.ldtk", "--level", "deep", "-o", "a.csv")[0] == 0
    assert Path("a.csv").read_text() == "0,3\n0,3\n"


def test_the_depth_that_covers_the_most_is_joined():
    rooms = [ldtk_level(name, STONE, at=(x, 0), worldDepth=1) for name, x in (("A", 0), ("B", 16))]
    with pytest.warns(MineglWarning, match="other depths are left out; --level opens one: Cellar$"):
        assert read(ldtk_level("Cellar", GOLD), *rooms) == [[2, 0, 2, 0], [2, 2, 2, 2]]
    assert read(ldtk_level("Cellar", GOLD), *rooms, level="cellar") == [[0, 3], [0, 3]]


def test_a_room_at_another_depth_may_be_all_that_joins_two_levels():
    rooms = [ldtk_level(name, STONE, at=(16 * x, 0), worldDepth=x % 2) for x, name in enumerate("ABC")]
    with pytest.warns(MineglWarning, match="--level opens one: B$"):
        assert read(*rooms) == [[2, 0, 0, 0, 2, 0], [2, 2, 0, 0, 2, 2]]


def test_a_value_named_after_a_liquid_fills_the_cells_that_are_not_solid():
    world = load(write_ldtk(ldtk_level("Top", int_grid([[3, 3], [0, 0]], "Pools"), STONE)))
    assert (world.blocks().tolist(), world.liquids().tolist()) == ([[2, 0], [2, 2]], [[0, 1], [0, 0]])


def test_a_level_with_only_entities_is_air():
    world = load(write_ldtk(ldtk_level("Top", entities(entity("Hero", (8, 0))))))
    assert (world.blocks().tolist(), world.objects[0].x) == ([[0, 0], [0, 0]], 1)


def test_a_project_of_several_worlds():
    first = [ldtk_level("Start", STONE), ldtk_level("End", STONE, at=(16, 0))]
    worlds = [
        {"identifier": name, "worldLayout": "Free", "levels": levels}
        for name, levels in (("Cave", first), ("Moon", [ldtk_level("Start", GOLD)]))
    ]
    project = {"worlds": worlds, "worldLayout": None}
    assert read(project=project, level="Cave") == [[2, 0, 2, 0], [2, 2, 2, 2]]
    assert read(project=project, level="End") == [[2, 0], [2, 2]]
    assert read(project=project, level="moon/start") == [[0, 3], [0, 3]]
    with pytest.raises(MineglError, match=r"--level: Cave/Start, Cave/End, Moon/Start$"):
        read(project=project)
    with pytest.raises(MineglError, match=r"--level: Cave/Start, Moon/Start$"):
        read(project=project, level="Start")


def test_levels_in_files_of_their_own():
    Path("a").mkdir()
    Path("a/Top.ldtkl").write_text(json.dumps(ldtk_level("Top", STONE)))
    levels = [
        ldtk_level(name, layerInstances=None, externalRelPath=f"a/{name}.ldtkl") for name in ("Top", "Gone")
    ]
    assert read(*levels, level="Top") == [[2, 0], [2, 2]]
    with pytest.raises(MineglError, match=r"Gone\.ldtkl, which is missing"):
        read(*levels, level="Gone")


def test_a_copy_tells_what_it_leaves_out():
    layers = ldtk_layer("Vines", "Tiles", gridTiles=[{}]), GOLD | {"visible": False}, STONE
    write_ldtk(ldtk_level("Top", *layers, fieldInstances=[{"__identifier": "music"}]))
    with pytest.warns(
        MineglWarning, match="its level field 'music', tile layer 'Vines', hidden layer 'Ore'$"
    ):
        save(load("a.ldtk"), "a.mine")


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ([], "has no level"),
        ([ldtk_level("Top", entities())], "has no IntGrid layer"),
        (
            [ldtk_level("Top", STONE | {"__cWid": 3})],
            "damaged: layer 'Rock' of Top does not have a number for",
        ),
        ([ldtk_level("Top", STONE, size=(80000, 80000))], "10,000x10,000: the limit"),
    ],
)
def test_projects_that_are_refused(levels, message):
    with pytest.raises(MineglError, match=message):
        read(*levels)


def test_other_files_and_uses_are_named():
    world = load(write_ldtk(ldtk_level("Top", STONE)))
    with pytest.raises(MineglError, match="reads LDtk projects but does not write them"):
        save(world, "a.ldtk")
    with pytest.raises(MineglError, match=r"an LDtk project; rename it to end in \.ldtk"):
        load(Path("a.ldtk").rename("a.json"))
    with pytest.raises(MineglError, match="a level is for LDtk projects"):
        load("a.json", level="Top")
    Path("a.ldtk").write_text("[]")
    with pytest.raises(MineglError, match="is not an LDtk project"):
        load("a.ldtk")
