"""Slopes and half blocks in a world: editing them, their outlines, and the liquid in them."""

from dataclasses import replace

import numpy as np
import pytest

from minegl import Block, MineglError, Shape, World, load, save
from tests.shaped import SIGNS, is_inside, random_world, shaped


def test_a_block_keeps_its_shape_until_it_is_replaced():
    world = shaped("... ###")
    assert not world.has_shapes
    world.set_shape(0, 1, "bottom_right")
    world.set_shapes(1, 0, [["top_left", Shape.BOTTOM], ["top_left", Shape.BOTTOM]])
    assert world.has_shapes and world.shapes().tolist() == [[0, 0, 0], [3, 4, 1]]
    world.set_block(0, 1, world.block(0, 1))
    world.set_block(1, 1, Block.GOLD)
    world.fill(2, 1, 1, 1, Block.AIR)
    assert [world.shape(x, 1) for x in range(-1, 3)] == [0, Shape.BOTTOM_RIGHT, 0, 0]


@pytest.mark.parametrize(
    ("y", "shape", "message"),
    [(0, "bottom", "place the block first"), (1, "botom", "did you mean 'bottom'"), (1, 6, "no shape 6")],
)
def test_a_wrong_shape_is_refused(y, shape, message):
    with pytest.raises(MineglError, match=message):
        shaped(". #").set_shape(0, y, shape)


def test_shapes_are_saved_copied_and_sent(tmp_path):
    world, other = World.generate(3, 70, 70), World.generate(3, 70, 70)
    before = world.cells(world.bounds)
    world.smooth()
    save(world, tmp_path / "a.mine")
    other.apply(world.diff(0))
    for copy in (other, load(tmp_path / "a.mine")):
        assert copy.has_shapes and copy.shapes().any() and np.array_equal(copy.shapes(), world.shapes())
    world.set_cells(before)
    assert not world.shapes().any()


def test_a_generator_can_give_shapes():
    def halves(seed, x, y, width, height):
        blocks = np.arange(y, y + height)[:, None].repeat(width, 1) > 0
        return blocks, None, None, None, np.full((height, width), Shape.BOTTOM)

    world = World.generate(0, 2, 2, generator=halves)
    assert world.has_shapes and world.shapes().tolist() == [[0, 0], [1, 1]]


def test_smoothing_cuts_only_single_steps_and_leaves_a_lake_at_rest():
    world = shaped("########### ##...###### ........... .......#... ..##...#... .####..#.#. ###########")
    world.pour(0, 4, 11, 2, "water")
    world.smooth()
    wanted = shaped("########### #F...7##### ........... .......#... ..JL...#... .J##L..#.#. ###########")
    assert np.array_equal(world.shapes(), wanted.shapes())
    revision = world.revision
    world.smooth()
    assert not world.flow() and world.revision == revision


def test_an_outline_has_only_corners():
    [ring] = shaped("...... ..J#_. .J###. ######").outlines(1, 0, 9, 9)
    start = ring.index((1, 4))
    corners = [(1, 4), (1, 3), (3, 1), (4, 1), (4, 1.5), (5, 1.5), (5, 3), (6, 3), (6, 4)]
    assert ring[start:] + ring[:start] == corners
    assert len(shaped("#. .#").outlines()) == 2
    assert shaped("..").outlines() == shaped("#").outlines(0, 0, 0, 0) == []


@pytest.mark.parametrize("seed", range(12))
def test_outlines_wind_once_round_every_solid_point(seed):
    world = random_world(seed, 9, 0.15 + seed / 15)
    points = np.random.default_rng(seed).uniform(-1, 10, (300, 2))
    turns = np.zeros(len(points))
    for ring in world.outlines():
        corners = np.array(ring) @ (1, 1j)
        edges = np.roll(corners, -1) - corners
        assert (np.roll(edges, -1) / edges).imag.all()  # Every corner turns.
        seen = corners - (points @ (1, 1j))[:, None]
        turns += np.angle(np.roll(seen, -1, axis=1) / seen).sum(axis=1) / (2 * np.pi)
    assert turns.round().tolist() == [is_inside(world, x, y) for x, y in points]


def settle(world):
    assert not all(world.flow() for _ in range(3000))
    return world.levels().tolist()


def test_liquid_fills_slopes_and_does_not_pass_through_them():
    world = shaped("L....J .L..J. ..LJ.. ......")
    world.pour(1, 0, 4, 1, "water")
    levels = np.array(settle(world))
    assert levels[2].tolist() == [0, 0, 255, 255, 0, 0]
    assert levels[1, 1:5].min() > 120 and not levels[3].any() and levels.sum() == 4 * 255


def test_a_half_block_is_a_dam_of_half_the_height():
    world = shaped("._.. ###. ###.")
    world.pour(0, 0, 1, 1, "water", 120)
    assert not world.flow()
    world.pour(0, 0, 1, 1, "water")
    left, on_top, *_ = settle(world)[0]
    assert 128 <= left < 128 + 24 and on_top < 24 and world.levels().sum() == 255


@pytest.mark.parametrize("seed", range(6))
def test_liquid_among_shapes_keeps_its_amount_and_comes_to_rest(seed):
    world = random_world(seed, 12, 0.4)
    world.pour(0, 0, 12, 5, "water", 200)
    amount = world.levels().sum()
    levels = np.array(settle(world))
    assert levels.sum() == amount and levels[world.shapes() == SIGNS["_"]].max() <= 127
    world.cells(world.bounds).check_levels()


def test_a_new_shape_displaces_the_liquid_that_it_has_no_room_for():
    world = shaped("J")
    world.pour(0, 0, 1, 1, "water")
    for shape, level in (("top_left", 255), ("bottom", 127), ("full", 0)):
        world.set_block(0, 0, world.block(0, 0))
        world.set_shape(0, 0, shape)
        assert (world.liquid(0, 0) > 0, world.level(0, 0)) == (level > 0, level)


def test_a_block_has_no_shape_while_a_theme_makes_it_open():
    world = World.from_blocks([[2]], shapes=[["bottom"]])
    solid = world.theme
    world.theme = replace(solid, blocks=solid.blocks | {2: replace(solid.blocks[2], solid=False)})
    assert world.shape(0, 0) == world.shapes().item() == Shape.FULL
    world.theme = solid
    assert world.shape(0, 0) == world.shapes().item() == Shape.BOTTOM
