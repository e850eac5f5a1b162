"""The examples that bring their own art, generator or window."""

import ast
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import minegl
from examples.ice_caves import make_art
from examples.ice_caves.generator import ice_caves
from minegl import Theme, Wall, World
from tests.kit.desktop import launch as launch

EXAMPLES = Path(__file__).parents[1] / "examples"
ICE = EXAMPLES / "ice_caves"
ICE_OPTIONS = "--seed", 3, "--theme", ICE, "--generator", f"{ICE / 'generator.py'}:ice_caves"


@pytest.mark.parametrize("name", ["own_pygame", "own_window"])
def test_a_window_of_ones_own_has_its_sky_a_lit_sprite_and_a_click_that_digs(launch, name):
    app = launch(EXAMPLES / f"{name}.py")
    app.show("--class", name) if name == "own_pygame" else app.show()  # xdotool cannot read SDL's title
    app.until(lambda: np.abs(app.screen()[2, :960] - [242, 153, 115]).max(axis=1).min() <= 1)
    before = app.screen().astype(int)
    assert np.abs(before[270, 480] - World.generate(7).light(64, 3, 1, 1)[0, 0]).max() < 20
    assert before[270, 480].max() < 220, "a white ball, in the dimness of the rock"
    app.xdo("mousemove", 576, 246, "click", 1)
    app.until(lambda: app.screen()[241:251, 571:581].mean() < 0.75 * before[241:251, 571:581].mean())


def test_the_ice_caves_use_seven_walls_and_open_sky_in_any_order():
    def world():
        return World.generate(3, 200, None, generator=ice_caves, theme=Theme.load(ICE))

    assert set(np.unique(world().walls(0, 0, 200, 200))) == {*range(7), Wall.NONE}
    assert np.array_equal(world().blocks(70, 129, 50, 40), ice_caves(3, 0, 0, 200, 200)[0][129:169, 70:120])


def test_the_ice_caves_render_export_and_save(gl, cli):
    assert cli("render", *ICE_OPTIONS, "--resolution", "200x200", "--zoom", 8, "-o", "ice.png")[0] == 0
    red, _, blue = np.asarray(Image.open("ice.png")).mean(axis=(0, 1))
    assert blue > red + 30
    assert cli("export", *ICE_OPTIONS, "-o", "out")[0] == 0
    assert cli("convert", *ICE_OPTIONS, "-o", "ice.mine")[0] == 0
    world = minegl.load("ice.mine", theme=Theme.load(ICE), generator=ice_caves)
    assert np.array_equal(Image.open("out/blendmap_1.png"), world.blendmap(plane=1))


def test_the_ice_art_is_what_its_script_draws():
    for name, image in make_art.pictures():
        assert np.array_equal(image, Image.open(ICE / "art" / f"{name}.png")), name


def test_examples_use_public_names_only():
    for path in EXAMPLES.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("minegl"):
                assert node.module in ("minegl", "minegl.kit"), path
