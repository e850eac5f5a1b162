"""A world's objects, in saves and in the formats that cannot hold them."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from minegl import MapObject, MineglError, MineglWarning, SaveFile, World, load, save

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")


@pytest.fixture
def world():
    world = World.from_blocks([[0, 1], [2, 2]])
    world.objects = [
        MapObject('<é "\x01\ud800', "chest", 0.1, -2, 1, 1.5, {"loot": ["gold", None], "lock": {"n": 2**70}}),
        MapObject("ramp", shape="polygon", points=[(0, 0), (2, 0.5)], angle=30, id=7, details={"a": 1}),
    ]
    return world


def test_a_save_keeps_every_field(world):
    save(world, "a.mine")
    assert list(map(asdict, load("a.mine").objects)) == list(map(asdict, world.objects))


def test_numpy_values_are_saved_as_plain_ones(world):
    world.objects = [MapObject("a", "b", np.int64(3), np.float32(0.5), properties={"path": np.arange(2)})]
    save(world, "a.mine")
    assert load("a.mine").objects == [MapObject("a", "b", 3, 0.5, properties={"path": [0, 1]})]


def test_a_background_save_holds_the_objects_as_they_were(world):
    with SaveFile("a.mine") as file:
        file.write_in_background(world)
        world.objects[0].properties["loot"].clear()
    assert load("a.mine").objects[0].properties["loot"] == ["gold", None]


def test_another_copies_the_objects_of_a_grid_only(world):
    again = world.another()
    assert again.objects == world.objects
    again.objects[0].properties.clear()
    assert world.objects[0].properties
    generated = World.generate(1, 8, 8)
    generated.objects.append(MapObject("hero"))
    assert generated.another().objects == []


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (MapObject("a", x=float("nan")), "object 'a': x must be a number of at most .*, not nan"),
        (MapObject("a", 3), "kind must be a text, not 3"),
        (MapObject("a", shape="star"), "shape must be one of rectangle, "),
        (MapObject("a", points=[1, 2]), r"points must be a list of \(x, y\)"),
        (MapObject("a", properties={1: 2}), "whose keys are texts"),
        (MapObject("a", properties={"b": {1}}), "properties of object 'a' must be fit for JSON: .* set"),
        (("a", "b", 1, 2), "holds a tuple"),
    ],
)
def test_a_wrong_object_is_named_and_nothing_is_written(world, wrong, message, contents):
    save(world, "a.mine")
    files = contents()
    world.objects.append(wrong)
    with pytest.raises(MineglError, match=message):
        save(world, "a.mine")
    assert contents() == files


@pytest.mark.parametrize("objects", [{}, [3], [{"name": "a"}], [asdict(MapObject(x="1"))]])
def test_a_save_with_wrong_objects_is_damaged(world, objects):
    save(world, "a.mine")
    with zipfile.ZipFile("a.mine") as good, zipfile.ZipFile("b.mine", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, json.dumps(objects) if name == "objects.json" else good.read(name))
    with pytest.raises(MineglError, match=r"b\.mine is damaged"):
        load("b.mine")


@pytest.mark.parametrize("name", ["a.csv", "a.npy", "a.png"])
def test_a_format_without_objects_says_so(world, name):
    with pytest.warns(MineglWarning, match=f"{name} holds no objects, so it leaves out the world's 2"):
        save(world, name)
    assert Path(name).exists()
