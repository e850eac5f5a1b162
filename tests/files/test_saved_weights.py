"""Mixed walls in saves, under other themes, and in formats that cannot hold them."""

from pathlib import Path

import numpy as np
import pytest

from minegl import MineglError, MineglWarning, World, load, save

WALLS = ["earth", "stone", "gold", "obsidian"]


def painted(theme=None, wall="gold"):
    world = World.from_blocks(np.ones((70, 200)), theme=theme)
    world.paint(60, 60, 20, "stone", 0.45)
    world.paint(70, 55, 20, wall, 0.2)
    return world


def noisy(seed, x, y, width, height):
    return np.ones((height, width)), np.random.default_rng([seed, x, y]).random((height, width, 4))


@pytest.mark.filterwarnings("error")
def test_weights_come_back_from_edits_a_grid_and_a_generator(make_theme):
    blocks, weights = noisy(1, 0, 0, 90, 70)
    theme = make_theme({"earth": 1})
    for world, generator in (
        (painted(theme), None),
        (World.from_blocks(blocks, walls=weights, theme=theme), None),
        (World.generate(1, 90, 70, generator=noisy, theme=theme), noisy),
    ):
        expected = world.weights()
        save(world, "a.mine")
        again = load("a.mine", generator=generator, theme=make_theme({"earth": 1}, [*WALLS, "moss"]))
        assert np.array_equal(again.weights()[..., :4], expected)
        assert np.array_equal(again.walls(), world.walls())


def test_weights_follow_their_walls_names(make_theme):
    save(world := painted(make_theme({"earth": 1})), "a.mine")
    again = load("a.mine", theme=make_theme({"earth": 1}, ["moss", "gold", "ice", "salt", "earth", "stone"]))
    assert np.array_equal(again.weights()[..., [4, 5, 1]], world.weights()[..., :3])
    assert Path("a.mine").stat().st_size < 6000
    assert world.theme.wall_id("gold") not in world.walls(), "so only the weights use it"
    with pytest.raises(MineglError, match="has no wall 'gold'"):
        load("a.mine", theme=make_theme({"earth": 1}, ["earth", "stone"]))


def test_a_theme_may_gain_walls_and_lose_those_that_have_no_weight(make_theme):
    world = painted(make_theme({"earth": 1}))
    expected, before = world.weights(), world.cells(world.bounds)
    world.theme = make_theme({"earth": 1}, [*WALLS, *"abcdefghijkl"])
    world.paint(62, 58, 9, "l", 0.1)
    assert world.weights().shape[2] == 16 and world.weights()[58, 62, 15] == 26
    assert np.array_equal(world.blendmap(plane=4)[..., 2], world.weights()[..., 15])
    with pytest.raises(MineglError, match=r"lacks .* is painted with a wall"):
        world.theme = make_theme({"earth": 1})
    world.set_cells(before)
    world.theme = make_theme({"earth": 1}, WALLS[:3])
    assert np.array_equal(world.weights(), expected[..., :3])
    world.paint(62, 58, 9, "earth", 0.5)
    save(world, "a.mine")
    assert np.array_equal(load("a.mine", theme=world.theme).weights(), world.weights())


@pytest.mark.parametrize("wrong", [[200, 54, 0, 0], [55, 200, 0, 0], [200, 0, 0, 0, 55]])
def test_a_save_with_impossible_weights_is_damaged(wrong):
    world = World.from_blocks([[1]])
    world.source.stored()[0].cells().grids["weights"] = np.array([[wrong]], np.uint8)
    save(world, "a.mine")
    with pytest.raises(MineglError, match="damaged"):
        load("a.mine")


@pytest.mark.parametrize("name", ["a.tmx", "a.csv", "a.npy", "a.png"])
def test_a_map_tells_that_it_leaves_the_weights_out(name):
    world = World.from_blocks(np.ones((3, 3)))
    world.set_weights(0, 0, [[[2, 1, 0, 0]] * 2])
    with pytest.warns(MineglWarning, match="holds no weights, so the mix of walls in 2 cells is lost"):
        save(world, name)
