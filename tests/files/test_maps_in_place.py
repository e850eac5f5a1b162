"""Saving over the text map, array or picture that a world came from changes only the cells that differ."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, Theme, World, load, save

pytestmark = pytest.mark.filterwarnings("ignore::minegl.MineglWarning")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("before", "legend", "after"),
    [
        ("# Höhle\r\n-1,-1,12\r\n7,8,12\r\n", None, "# Höhle\r\n12,-1,12\r\n7,-1,12\r\n"),
        (";Cave;;\n;0; 0; 9\n;7; 8; 9", "0=air,9=earth,*=gold", ";Cave;;\n;9; 0; 9\n;7; 0; 9"),
        ("air  air  Earth\ngold Gold earth\n", None, "earth  air  Earth\ngold air earth\n"),
        ("   #\n$$##\n", "#=earth,$=gold", "#  #\n$ ##\n"),
    ],
)
def test_a_text_map_keeps_its_tiles_comments_and_encoding(before, legend, after, encoding):
    Path("a.csv").write_bytes(before.encode(encoding))
    world = load("a.csv", legend=legend)
    dug = world.block(1, 1)
    world.set_block(0, 0, "earth")
    world.set_block(1, 1, "air")
    save(world, "a.csv")
    assert Path("a.csv").read_bytes() == after.encode(encoding)
    world.set_block(0, 0, "air")
    world.set_block(1, 1, dug)
    save(world, "a.csv")
    assert Path("a.csv").read_bytes() == before.encode(encoding)


@pytest.mark.parametrize(
    ("array", "after"),
    [
        (np.array([[-1, -1, 12], [7, 8, 12]], ">i2"), [[12, -1, 12], [7, 8, 12]]),
        (np.array([["air", "gold"]]), [["earth", "gold"]]),
    ],
)
def test_an_array_keeps_its_tiles_and_type(array, after):
    np.save("a.npy", array)
    (world := load("a.npy")).set_block(0, 0, "earth")
    save(world, "a.npy")
    assert (np.load("a.npy").tolist(), np.load("a.npy").dtype.kind) == (after, array.dtype.kind)


def test_a_picture_keeps_its_colours():
    white, black, grey = [255, 255, 255], [0, 0, 0], [9, 9, 9]
    Image.fromarray(np.uint8([[white, black, black, grey]])).save("a.png")
    (world := load("a.png", legend="#ffffff=air,*=stone")).set_blocks(0, 0, [[2, 0]])
    save(world, "a.png")
    assert np.asarray(Image.open("a.png"))[..., :3].tolist() == [[black, white, black, grey]]


@pytest.mark.parametrize(
    ("block", "message"), [("gold", "none of its cells stands for gold"), ("earth", "read as another map")]
)
def test_an_edit_that_the_map_cannot_hold_is_refused(block, message):
    Path("a.csv").write_text("-1,3\n2,2\n")
    (world := load("a.csv")).set_block(0, 0, block)
    with pytest.raises(MineglError, match=message):
        save(world, "a.csv")
    assert Path("a.csv").read_text() == "-1,3\n2,2\n"


def test_another_world_does_not_replace_tiles_or_comments(contents):
    Path("a.csv").write_text("# mine\n-1,12\n")
    np.save("a.npy", [[-1, 12]])
    files = contents()
    for name, lost in (("a.csv", "tile numbers or names, titles and comments"), ("a.npy", "tile numbers")):
        with pytest.raises(MineglError, match=f"would delete its {lost}"):
            save(World.from_blocks([[0, 1]]), name)
    assert contents() == files


@pytest.mark.parametrize("name", ["a.npy", "a.csv", "a.png", "a.tmx"])
def test_a_map_too_large_to_load_again_is_not_written(name, contents):
    save(World.from_blocks([[1]]), name)
    files = contents()
    with pytest.raises(MineglError, match="over 67,108,864 cells"):
        save(World.generate(seed=1, width=8193, height=8192), name)
    assert contents() == files


def test_liquids_are_read_by_name_and_by_legend_and_written_back():
    Path("a.csv").write_text("water,air,Lava\n")
    np.save("a.npy", [[5, 0, 9]])
    Image.fromarray(np.uint8([[[0, 0, 255, 255], [0, 0, 0, 0], [255, 0, 0, 255]]])).save("a.png")
    Path("a.txt").write_text("~.^\n")
    legends = {"a.csv": "water=water", "a.npy": "5=water,9=lava", "a.png": "#0000ff=water,*=lava"}
    for name, legend in (legends | {"a.txt": "~=water,^=lava"}).items():
        world = load(name, legend=legend)
        assert (world.blocks().tolist(), world.liquids().tolist()) == ([[0, 0, 0]], [[1, 0, 2]])
        if name != "a.txt":
            world.pour(1, 0, 1, 1, "water")
            save(world, name)
            assert load(name, legend=legend).liquids().tolist() == [[1, 1, 2]]


@pytest.mark.parametrize("name", ["a.png", "a.tmx", "a.tmj"])
def test_a_map_from_minegl_is_refused_without_its_theme(name, make_theme):
    save(World.from_blocks([[1, 16]], theme=make_theme({"earth": 1, "ice": 16})), name)
    with pytest.raises(MineglError, match=r"this theme has no block.* 'ice'"):
        load(name)
    assert load(name, theme=make_theme({"earth": 1, "ice": 20})).blocks().tolist() == [[1, 20]]


def test_a_picture_records_the_theme_that_it_was_edited_with():
    save(World.from_blocks([[1, 2]]), "a.png")
    (world := load("a.png", theme="depths")).set_block(0, 0, "clay")
    save(world, "a.png")
    assert load("a.png").blocks().tolist() == [[16, 2]]


def test_a_picture_finds_its_built_in_theme_after_a_paint_program_has_saved_it():
    save(World.from_blocks([[1, 16, 21]], theme="depths"), "a.png")
    Image.fromarray(np.asarray(Image.open("a.png"))).save("a.png")
    world = load("a.png")
    assert (world.theme, world.blocks().tolist()) == (Theme.built_in("depths"), [[1, 16, 21]])
