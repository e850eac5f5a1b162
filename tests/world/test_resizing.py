"""`World.resized`, `minegl convert --region`, and the empty map."""

import numpy as np
import pytest

from minegl import MapObject, MineglError, Rect, World, load, read_state, save


def furnished(generator="empty"):
    """A world with something in every channel, and some objects, all within (10, 10, 12, 8)."""
    world = World.generate(3, 70, 40, generator=generator, ground=5)
    world.fill(10, 10, 12, 8, "air")
    world.fill(10, 17, 9, 1, "stone")
    world.set_block(11, 12, "gold")
    world.set_shape(18, 17, "bottom_left")
    world.blend_scale = 4
    world.paint(13.3, 13.1, 2.5, "obsidian")
    world.pour(10, 16, 3, 1, "water")
    world.add_channel("heat", "float32", default=20)
    world.set_value("heat", 12, 11, 451.5)
    world.data[11, 12] = {"items": ["rope"]}
    world.objects += [
        MapObject("chest", "chest", 14, 15, 2, 1, {"gold": [3]}, id=7),
        MapObject("spawn", "", 20.5, 11.5, shape="point"),
    ]
    return world


@pytest.mark.parametrize("area", [Rect(10, 10, 12, 8), Rect(-5, -3, 140, 50), Rect(0, 0, 70, 40)])
def test_a_resized_world_holds_all_that_its_rectangle_held_and_saves_it(area, tmp_path):
    world = furnished("mine")
    save(resized := world.resized(*area), tmp_path / "part.mine")
    expected = world.cells(area)
    expected.area = resized.bounds
    for one in (resized, load(tmp_path / "part.mine")):
        assert one.cells(one.bounds) == expected
        assert dict(one.data) == {(11 - area.x, 12 - area.y): {"items": ["rope"]}}
        assert one.value("heat", 12 - area.x, 11 - area.y) == 451.5
        assert (one.objects[0].x + area.x, one.objects[0].y + area.y) == (14, 15)
        assert one.ground == max(5 - area.y, 0)
    resized.objects[0].properties["gold"].append(4)
    resized.fill(*resized.bounds, "gold")
    assert world.objects == furnished().objects and world.block(12, 12) == 0


def test_only_objects_that_are_wholly_cut_off_are_left_out():
    world = World.generate(1, 20, None, generator="empty")
    world.objects = [
        MapObject("above the map", x=12.5, y=-9),
        MapObject("across the edge", x=8, y=0, width=3, height=1),
        MapObject("up to the edge", x=8, y=0, width=2, height=1),
        MapObject("turned in", x=9, y=3, width=1, height=3, angle=-90),
        MapObject("below", x=12, y=10),
    ]
    names = [one.name for one in world.resized(10, 0, 10, 10).objects]
    assert names == ["above the map", "across the edge", "turned in"]


@pytest.mark.parametrize("area", [(0, 0, 0, 5), (0, 0, 70_000, 1), (0.5, 0, 4, 4), (0, 0, 60_000, 60_000)])
def test_an_impossible_rectangle_is_refused(area):
    with pytest.raises((MineglError, TypeError)):
        World.generate(1, generator="empty").resized(*area)


def test_convert_crops_an_endless_world_and_enlarges_a_map(cli, tmp_path):
    save(world := World.generate(7, 32, None), tmp_path / "deep.mine", state={"gold": 3})
    assert cli("convert", "deep.mine", "--region", "4,900,8,6", "-o", "part.mine")[0] == 0
    assert read_state(tmp_path / "part.mine") == {"gold": 3}
    assert cli("convert", "part.mine", "-o", "part.tmx")[0] == 0
    assert cli("convert", "part.tmx", "--region", "-2,-2,12,10", "-o", "part.tmx", "--force")[0] == 0
    assert (load(tmp_path / "part.tmx").blocks() == np.pad(world.blocks(4, 900, 8, 6), 2)).all()


def test_an_empty_map_is_air_before_the_first_wall_of_any_theme():
    world = World.generate(1, 70, None, generator="empty", theme="depths")
    assert not world.blocks(0, 0, 70, 99).any() and not world.walls(0, 10**6, 70, 99).any()


def test_another_of_a_resized_world_has_the_scale_that_its_detail_needs():
    world = furnished().resized(0, 0, 30, 30)
    world.fill_walls(*world.bounds, 0)
    world.blend_scale = 1
    assert world.another().blend_scale == 4
