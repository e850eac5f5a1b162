import numpy as np
import pytest

from minegl import Block, World
from minegl.game import Game, Progress
from minegl.kit import Input
from tests.game.play import game_at, hold
from tests.kit.maps import drawn


def test_200_flat_blocks_are_walked_at_constant_speed():
    game = game_at(f"{'.' * 220} {'#' * 220}", 1, 0)
    hold(game, "d", 10)
    places = [hold(game, "right", 1).miner.box[:2] for _ in range(1900)]
    steps = np.diff(places, axis=0)
    assert steps[:, 0].sum() > 200
    assert np.ptp(steps[:, 0]) < 1e-9
    assert not steps[:, 1].any()


def test_pushing_at_a_wall_gains_no_height():
    game = game_at("..X ..X ..X XXX", 0, 2)
    start = game.miner.y
    assert {hold(game, "d", 1).miner.y for _ in range(300)} == {start}
    assert game.miner.x == pytest.approx(1.7)


@pytest.mark.parametrize("offset", np.linspace(0, 0.11, 6))
def test_a_one_block_shaft_is_entered_at_a_run_and_left_by_holding_jump(offset):
    game = game_at("......... " + "XXXXX.XXX " * 30 + "XXXXXXXXX", 1, 0)
    game.miner.x += offset
    hold(hold(game, "d", 60), "", 150)
    assert game.miner.cell == (5, 30)
    game.tick(Input.of(press="space"))
    hold(hold(game, "space", 330), "space d", 120)
    assert hold(game, "", 60).miner.cell[1] == 0


@pytest.mark.parametrize("tapping", [True, False])
def test_a_single_sheer_wall_can_be_climbed(tapping):
    game = game_at("............ " + "........XXXX " * 20 + "XXXXXXXXXXXX", 7, 20)
    for tick in range(800):
        fresh = tick % 22 == 0 if tapping else tick == 0
        game.tick(Input.of("d space", press="space" * fresh))
    assert hold(game, "d", 90).miner.cell == (11, 0)


def test_a_tap_clears_one_block_and_a_held_jump_two():
    def height(keys):
        game = game_at("..... " * 6 + "#####", 2, 5)
        start = hold(game, "", 2).miner.y
        game.tick(Input.of(press="space"))
        return start - min(hold(game, keys, 1).miner.y for _ in range(40))

    assert 1.1 < height("") < 1.9 < 2.1 < height("space") < 2.9


@pytest.mark.parametrize(("late", "jumps"), [(4, True), (12, False)])
def test_a_jump_is_forgiven_just_after_a_ledge(late, jumps):
    game = game_at("........... ##......... " + "........... " * 9, 0, 0)
    while hold(game, "d", 1).miner.grounded:
        pass
    hold(game, "d", late).tick(Input.of("d", press="space"))
    assert (game.miner.vy < 0) == jumps


def test_a_jump_is_forgiven_just_before_landing():
    game = game_at("..... " * 8 + "#####", 2, 0)
    while hold(game, "", 1).miner.y < 7:
        pass
    game.tick(Input.of(press="space"))
    assert hold(game, "space", 6).miner.vy < 0


def test_a_side_tunnel_is_caught_while_falling_past_it():
    game = game_at(".XXX " * 12 + ".... " + ".XXX " * 5, 0, 0)
    assert hold(hold(game, "", 30), "d", 240).miner.cell == (3, 12)


@pytest.mark.parametrize("gap", [1, 2, 3, 5, 12, 20])
@pytest.mark.parametrize(("key", "shaft"), [("d", 1), ("a", 3)])
def test_a_one_block_gap_is_entered_by_pushing_from_any_point_of_a_fall(gap, key, shaft):
    wall = "X.XXX " if key == "d" else "XXX.X "
    for warning in (0.1, 0.5, 1, 3):  # He starts to push this many blocks before his middle reaches the gap.
        game = game_at(wall * gap + "X...X " + wall * 6, shaft, 0)
        while game.miner.y < gap - warning:
            game.tick()
        assert hold(game, key, 120).miner.cell == (4 - shaft, gap), warning


def test_the_edge_of_the_map_is_no_ladder_into_the_sky():
    game = game_at(".... ####", 3, 0)
    highest = min(game.replay([Input.of("d", press="space")]).miner.y for _ in range(300))
    assert highest > -4


def test_for_200_seeds_the_miner_starts_in_air_on_ground():
    for seed in range(200):
        miner = Game(World.generate(seed, 64, 128)).miner
        assert not miner.blocked()
        assert miner.blocked(0, 0.01)
        assert miner.block_at(0, 1) != Block.OBSIDIAN


def test_he_starts_inside_a_map_whose_roof_cannot_be_dug():
    assert Game(drawn("XXXXX X...X X###X XXXXX")).miner.cell == (2, 1)


@pytest.mark.parametrize("blocks", [[[0]], [[4]], np.zeros((9, 13)), np.ones((1, 300))])
def test_odd_maps_can_be_played(blocks):
    game = hold(Game(World.from_blocks(blocks)), "s", 120)
    assert game.miner.grounded
    assert not game.miner.blocked()
    assert (game.progress.target, game.progress.won_after) == (0, 0)


def test_a_save_whose_miner_is_now_in_rock_starts_him_on_top():
    game = Game(World.from_blocks(np.ones((9, 9))), Progress(gold=5, actors=[("miner", 4.5, 4.5, 0)]))
    assert (game.miner.cell, game.progress.gold) == ((4, -1), 5)
