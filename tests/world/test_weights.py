"""Mixed walls, against plain calculations in floats."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minegl import NO_WALL, MineglError, Rect, Wall, World


def earth(width=150, height=100):
    return World.from_blocks(np.ones((height, width)))


def stores_weights(world):
    return {edit.area[:2] for edit in world.packed_edits() if "weights" in edit.cells().grids}


def test_pure_walls_and_the_sky_read_as_in_the_blendmap():
    world = World.from_blocks([[0, 2, 3, 4]])
    assert np.array_equal(world.weights(), [255 * np.eye(4)])
    assert world.weights(-1, 0, 1, 1).tolist() == [[[255, 0, 0, 0]]]
    assert world.weights(0, 0, 0, 0).shape == (0, 0, 4)


@pytest.mark.parametrize("scale", [1e-320, 1e-3, 1, 1.7e308])
def test_any_numbers_are_scaled_to_255(scale):
    world, shares = earth(), np.random.default_rng(0).random((100, 150, 4)).round(1)
    shares[..., 3] += ~shares.any(axis=2)
    world.set_weights(0, 0, shares * scale)
    weights = world.weights()
    assert weights.dtype == np.uint8 and (weights.sum(axis=2) == 255).all()
    assert np.abs(weights - 255 * shares / shares.sum(axis=2, keepdims=True)).max() < 1.2
    assert not weights[shares == 0].any()
    assert np.array_equal(world.walls(), weights.argmax(axis=2))
    assert np.array_equal(world.blendmap(), weights[..., 1:])
    assert np.array_equal(world.chunk(8, 1).blend, weights[8:16, 64:72, 1:])


@given(*[st.integers(-80, 150)] * 2, *[st.integers(0, 120)] * 2, st.sampled_from([np.uint8, int, np.float32]))
def test_weights_are_placed_like_slices_and_zero_leaves_a_cell_alone(x, y, width, height, dtype):
    world, random = earth(), np.random.default_rng(width)
    world.paint(60, 50, 40, "gold", 0.7)
    world.fill_walls(0, 0, 150, 30, None)
    around, area = Rect(-80, -80, 350, 350), Rect(x, y, width, height)
    weights, walls = world.weights(*around), world.walls(*around)
    new = random.multinomial(255, [0.25] * 4, (height, width)) * random.integers(2, size=(height, width, 1))
    world.set_weights(x, y, new.astype(dtype))
    for row, column in np.argwhere(new.any(axis=2)):
        if world.bounds.holds(Rect(x + column, y + row, 1, 1)):
            place = y + row - around.y, x + column - around.x
            weights[place], walls[place] = new[row, column], new[row, column].argmax()
    assert np.array_equal(world.weights(*around), weights) and np.array_equal(world.walls(*around), walls)
    assert set(world.changes(2)) <= {area & world.bounds}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([[[1, 1, 1, 1], [1, -2, 0, 0]]], "-2 at x=4, y=5 is no weight"),
        ([[[1, np.nan, 0, 0]]], "nan at x=3, y=5"),
        ([[[1, np.inf, 0, 0]]], "inf at x=3, y=5"),
        (np.ones((2, 2, 3)), r"\(height, width, 4\).* not \(2, 2, 3\)"),
        (np.ones((2, 4)), r"not \(2, 4\)"),
        ([[["a"] * 4]], "must be numbers"),
        (np.broadcast_to(1, (10**6, 10**6, 4)), "limit"),
    ],
)
def test_bad_weights_change_nothing(weights, message):
    with pytest.raises(MineglError, match=message):
        (world := earth()).set_weights(3, 5, weights)
    assert world.revision == 0


@pytest.mark.parametrize(("strength", "hardness"), [(1, 1), (1, 0.5), (0.3, 0), (0.6, 0.8)])
def test_a_dab_is_round_and_the_other_walls_give_way_in_proportion(strength, hardness):
    world = earth()
    world.set_weights(0, 0, np.random.default_rng(0).random((100, 150, 4)))
    before, seen = world.weights(), world.revision
    world.paint(60.3, 70, 20, "gold", strength, hardness)
    distance = np.hypot(*(np.mgrid[:100, :150] + 0.5 - np.array([70, 60.3])[:, None, None])) / 20
    fade = np.clip((1 - distance) / max(1 - hardness, 1e-9), 0, 1)
    share = (strength * fade**2 * (3 - 2 * fade))[..., None]
    weights = world.weights()
    assert np.abs(weights - (before * (1 - share) + share * [0, 0, 255, 0])).max() < 1.6
    assert np.array_equal(weights[distance > 1], before[distance > 1])
    assert (weights.sum(axis=2) == 255).all() and np.array_equal(world.walls(), weights.argmax(axis=2))
    assert world.changes(seen) == world.changes(seen, "weights") == [(40, 50, 41, 40)]


@pytest.mark.parametrize("hardness", [0, 0.5])
def test_weak_dabs_reach_the_pure_wall_and_keep_a_soft_edge(hardness):
    world = earth(80, 80)
    world.set_weights(0, 0, np.broadcast_to([3, 2, 0, 1], (80, 80, 4)))
    for _ in range(255):
        world.paint(40, 40, 40, "gold", 0.001, hardness)
    gold = world.weights()[40, 40:, Wall.GOLD].astype(int)
    assert (gold[:26] == 255).all() and gold[-1] < 5 and np.abs(np.diff(gold)).max() < 65
    assert (world.weights().sum(axis=2) == 255).all()


@pytest.mark.parametrize("strength", [0.004, 0.03, 0.1])
@pytest.mark.parametrize("mix", [(85, 0, 85, 85), (200, 0, 40, 15), (30, 0, 0, 225)])
def test_the_other_walls_keep_their_proportions_through_many_dabs(mix, strength):
    world = earth(40, 40)
    world.set_weights(0, 0, np.broadcast_to(mix, (40, 40, 4)))
    for _ in range(100):
        world.paint(20, 20, 20, "stone", strength)
    weights = world.weights()
    expected = (255 - weights[..., Wall.STONE, None]) * np.array(mix) / 255
    assert np.abs(weights - expected)[..., [0, 2, 3]].max() < 4


def test_a_brush_leaves_the_sky_and_works_a_billion_rows_down():
    world = World.from_blocks([[0, 0], [1, 1]])
    world.paint(1, 1, 5, "stone")
    assert world.walls().tolist() == [[NO_WALL] * 2, [Wall.STONE] * 2]
    endless, deep = World.generate(1, 20, None), 999_999_000
    for y in (0, deep):
        endless.fill_walls(0, y, 20, 20, "earth")
        endless.paint(3.25, y + 10.5, 9, "gold", 0.8)
    assert np.array_equal(endless.weights(0, 0, 20, 20), endless.weights(0, deep, 20, 20))


def test_a_dab_that_changes_nothing_is_no_edit():
    world = earth()
    for arguments in ((9, 9, 5, "earth"), (9, 9, 0, 1), (9, 9, 5, 1, 0), (-1e300, 9, 5, 1), (9, 1e18, 5, 1)):
        world.paint(*arguments)
    assert (world.revision, world.packed_edits()) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.nan, 0, 3, 1), "position"),
        ((0, 0, -1, 1), "radius"),
        ((0, 0, np.inf, 1), "radius"),
        ((0, 0, 1e9, 1), "limit"),
        ((0, 0, 3, "stoen"), "did you mean 'stone'"),
        ((0, 0, 3, None), "fill_walls"),
        ((0, 0, 3, 1, 50), "strength must be from 0 to 1"),
        ((0, 0, 3, 1, 1, np.nan), "hardness"),
    ],
)
def test_a_bad_brush_is_refused(arguments, message):
    with pytest.raises(MineglError, match=message):
        World.generate(1, 1000, None).paint(*arguments)


@pytest.mark.parametrize("wall", [Wall.EARTH, Wall.OBSIDIAN, NO_WALL])
def test_placing_a_wall_makes_cells_pure(wall):
    for place in (
        lambda world: world.set_wall(5, 6, wall),
        lambda world: world.fill_walls(5, 6, 1, 1, wall),
        lambda world: world.set_walls(5, 6, [[wall]]),
    ):
        world = earth()
        world.paint(5, 6, 4, "stone", 0.3)
        expected = world.weights()
        expected[6, 5] = 255 * np.eye(4)[wall % NO_WALL]
        place(world)
        assert np.array_equal(world.weights(), expected) and world.wall(5, 6) == wall
        assert world.changes(1) == world.changes(1, "weights") == [(5, 6, 1, 1)]


def test_only_regions_with_a_mixed_cell_store_weights():
    world = earth()
    world.set_weights(0, 0, np.broadcast_to([0, 7, 0, 0], (100, 150, 4)))
    world.paint(100, 30, 9, "gold", hardness=1)
    assert not stores_weights(world) and world.cells(world.bounds).grids.keys() == {"blocks", "walls"}
    world.paint(64, 10, 5, "gold")
    assert stores_weights(world) == {(0, 0), (64, 0)}
    world.fill_walls(64, 0, 10, 20, "stone")
    assert stores_weights(world) == {(0, 0)}


@pytest.mark.parametrize("painted", [False, True])
def test_cells_go_back_exactly_as_one_edit(painted):
    def contents():
        return (
            world.blocks().tolist(),
            world.walls().tolist(),
            world.weights().tolist(),
            stores_weights(world),
        )

    world, area = earth(), Rect(-10, 20, 120, 100)
    world.fill_walls(0, 0, 150, 40, None)
    world.paint(60, 50, 30 * painted, "stone", 0.6)
    first, before = contents(), world.cells(area)
    world.fill(0, 30, 50, 50, "gold")
    world.fill_walls(0, 30, 70, 20, "obsidian")
    world.paint(70, 60, 30, "gold", 0.6)
    second, after, seen = contents(), world.cells(area), world.revision
    world.set_cells(before)
    assert contents() == first and world.cells(area) == before != after
    assert world.revision == seen + 1
    assert all(world.changes(seen, name) == [area & world.bounds] for name in ("blocks", "walls", "weights"))
    world.set_cells(after)
    assert contents() == second


def test_cells_whose_walls_and_weights_disagree_are_refused():
    world = earth()
    world.paint(5, 5, 4, "stone", 0.3)
    cells = world.cells(Rect(3, 4, 5, 5))
    cells.walls[1, 2] = NO_WALL
    with pytest.raises(MineglError, match="weights at x=5, y=5"):
        world.set_cells(cells)
    cells.place_wall(cells.walls == NO_WALL, NO_WALL)
    world.set_cells(cells)
    assert world.wall(5, 5) == NO_WALL
    del cells.grids["blocks"]
    with pytest.raises(MineglError, match="both blocks and walls"):
        world.set_cells(cells)


def gradient(seed, x, y, width, height):
    """Sky, and under it stone that gives way to gold over 255 columns."""
    ys, xs = np.mgrid[y : y + height, x : x + width]
    return ys > 2, np.dstack([0 * xs, np.maximum(255 - xs, 0), xs]) * (ys > 2)[..., None] / 7


def test_a_generator_or_a_grid_may_give_weights():
    generated = World.generate(0, 256, 5, generator=gradient)
    blocks, weights = gradient(0, 0, 0, 256, 5)
    for world in (generated, World.from_blocks(blocks, walls=weights)):
        assert world.weights()[4].tolist() == [[0, 255 - x, x, 0] for x in range(256)]
        assert world.walls()[2:4, 127:129].tolist() == [[NO_WALL] * 2, [Wall.STONE, Wall.GOLD]]
    with pytest.raises(MineglError, match=r"\(5, 9, 4\), not \(5, 9, 5\)"):
        World.generate(0, 9, 5, generator=lambda seed, x, y, w, h: (np.ones((h, w)), np.ones((h, w, 5))))


def test_a_large_read_sees_where_generated_weights_were_made_pure(monkeypatch):
    monkeypatch.setattr("minegl.world.regions.BULK", 1)
    world = World.generate(0, 256, 5, generator=gradient)
    world.fill_walls(64, 0, 64, 5, "obsidian")
    assert world.weights()[4, 63:65].tolist() == [[0, 192, 63, 0], [0, 0, 0, 255]]
