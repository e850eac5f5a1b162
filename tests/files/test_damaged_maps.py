"""A map with any one value wrong or missing is refused in one line, or else loads and saves whole."""

import json
import random
from functools import reduce
from operator import getitem
from pathlib import Path
from xml.etree import ElementTree

import pytest

from minegl import MapObject, MineglError, load, save
from tests.files.editor_files import entities, entity, int_grid, ldtk_level, write_ldtk, write_tiled_level
from tests.files.saves import places

pytestmark = pytest.mark.filterwarnings("ignore::minegl.MineglWarning")

VALUES = [None, True, 0, -1, 10**30, 1e308, 0.5, float("nan"), "", "te\nxt", [], [[]], {}, {"a": 1}]
ROUNDS = 70


def mutate_json(text, chance):
    document = json.loads(text)
    *way, key = chance.choice(list(places(document)))
    if chance.random() < 0.2:
        del reduce(getitem, way, document)[key]
    else:
        reduce(getitem, way, document)[key] = chance.choice(VALUES)
    return json.dumps(document)


def mutate_xml(text, chance):
    root = ElementTree.fromstring(text)
    elements = list(root.iter())
    element, value = chance.choice(elements), str(chance.choice(VALUES))
    key = chance.choice([*element.attrib, "<tag>", "<text>"])
    if key == "<tag>":
        element.tag = chance.choice(elements).tag
    elif key == "<text>":
        element.text = value
    elif chance.random() < 0.2:
        del element.attrib[key]
    else:
        element.set(key, value)
    return ElementTree.tostring(root, "unicode")


def outcome(name, copy):
    """Whether the map was refused. If it was not, an edited world must come back from `copy`."""
    before = Path(name).read_bytes()
    try:
        world = load(name)
        world.set_block(0, 0, "gold")
        for one in world.objects:
            one.visible = False
        world.objects.append(MapObject("new", layer="new"))
        save(world, copy)
    except MineglError as error:
        assert str(error).isprintable() and len(str(error)) < 400
        assert Path(name).read_bytes() == before
        return True
    again = load(copy)
    assert again.blocks().tolist() == world.blocks().tolist()
    assert [(one.name, one.visible) for one in again.objects] == [
        (one.name, one.visible) for one in world.objects
    ]
    return False


def check(name, mutated, copy):
    files = {path: path.read_text("utf-8-sig") for path in map(Path, {name, mutated})}
    mutate = mutate_json if mutated.endswith(("json", "ldtk")) else mutate_xml
    chance, refusals = random.Random(1), []
    for _ in range(ROUNDS):
        for path, text in files.items():
            path.write_text(mutate(text, chance) if path == Path(mutated) else text)
        refusals.append(outcome(name, copy))
    assert 0.1 < sum(refusals) / ROUNDS < 0.9


@pytest.mark.parametrize("mutated", ["level.tmx", "art/art.tsx", "art/chest.tx"])
def test_tiled_xml(mutated):
    check(write_tiled_level(), mutated, "level.tmx")


def test_tiled_json(tiled):
    tiled("tiled", "--embed-tilesets", "--export-map", "json", write_tiled_level(), "level.json")
    check("level.json", "level.json", "level.json")


def test_ldtk():
    hero = entity("Hero", [8, 8], path=("Array<Point>", [{"cx": 1, "cy": 0}]), speed=("Float", 2))
    grid = int_grid([[1, 0], [3, 2]])
    write_ldtk(ldtk_level("A", entities(hero), grid), ldtk_level("B", grid, at=(16, 0)))
    check("a.ldtk", "a.ldtk", "copy.tmx")
