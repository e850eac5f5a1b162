"""What hurts, what warns of it, and how it is avoided."""

from itertools import cycle, islice
from random import Random

import pytest

from minegl import Block, Liquid, World
from minegl.game import Game, Progress
from minegl.game.beetle import Beetle, Mood, keep_beetles_near
from minegl.game.effects import Caption
from minegl.game.hazards import Boulder
from tests.game.play import game_at, hold, press

# Each is the keys of one round, and each key is held until it has taken him one cell on.
WAYS_TO_DIG = {"staircase": "ds", "zigzag": "dsas", "shaft": "s", "tunnel": "d", "terraces": "dddss"}
CORRIDOR = f"{'X' * 16} " + f"X{'.' * 14}X " * 4 + "X" * 16


@pytest.mark.parametrize("way", WAYS_TO_DIG)
@pytest.mark.parametrize("seed", range(12))
def test_digging_through_stone_at_an_ordinary_pace_never_hurts(way, seed):
    """A generated mine has its earth turned to stone, and he hesitates for up to a second at each turn."""
    blocks, chance = World.generate(seed).blocks(30, 30, 60, 50), Random(seed)
    blocks[(blocks == Block.EARTH) | (blocks == Block.OBSIDIAN)] = Block.STONE
    blocks[3, 5], blocks[4, 5] = Block.AIR, Block.STONE
    game = Game(World.from_blocks(blocks), Progress(actors=[("miner", 5.5, 3.57, 0.0)]))
    for key in islice(cycle(WAYS_TO_DIG[way]), 10):
        axis, start = int(key == "s"), game.miner.cell
        for _ in range(120):
            if hold(game, key, 1).miner.cell[axis] != start[axis]:
                break
        hold(hold(game, key, 3), "", chance.randrange(60))
    assert (game.progress.hurt_by, game.progress.hearts >= 3) == ("", True)
    assert game.miner.cell != (5, 3)


def test_stone_from_out_of_sight_breaks_up_before_it_reaches_him():
    game = game_at("XSX " + "X.X " * 9 + "XXX", 1, 9)
    game.undermine(1, 0)
    hold(game, "", 240)
    assert (game.world.block(1, 0), game.actors(Boulder), game.progress.hearts) == (Block.AIR, [], 3)


def pool(liquid, **progress):
    game = game_at("............ " * 2 + "XXXX.....XXX " * 5 + "XXXXXXXXXXXX", 2, 1, **progress)
    game.world.pour(4, 2, 5, 5, liquid)
    return game


def test_lava_burns_and_says_so():
    game = hold(pool("lava"), "d", 35)
    assert (game.progress.hearts, game.progress.hurt_by, len(game.actors(Caption))) == (2, "Lava", 1)
    assert hold(game, "d", 90).progress.hearts == 2
    assert game.miner.cell == (11, 1)


def test_flasks_of_water_make_a_bridge_over_lava():
    game = hold(press(pool("lava", water=1), "f"), "", 180)
    assert (game.world.blocks(4, 2, 5, 1) == Block.OBSIDIAN).all()
    assert (hold(game, "d", 120).miner.cell, game.progress.hearts) == ((11, 1), 3)


@pytest.mark.parametrize(("then", "hurt_by"), [("", "Deep water"), ("space d", "")])
def test_water_fills_his_flasks_and_drowns_him_unless_he_swims_out(then, hurt_by):
    game = hold(hold(pool("water"), "d", 30), "", 600)
    assert (game.miner.liquid_at(0, -0.4), game.progress.water, game.progress.hearts) == (Liquid.WATER, 3, 3)
    assert hold(game, then, 200).progress.hurt_by == hurt_by
    assert (game.miner.cell[0] > 8) == bool(then)


def met_by_a_beetle():
    game = game_at(CORRIDOR, 4, 4)
    beetle = game.add(Beetle(9.5, 4.7))
    assert hold(game, "", 2).actors(Beetle)[0].mood is Mood.REARING
    return game, beetle


def test_a_beetle_rears_and_hisses_for_most_of_a_second_before_it_charges():
    game, beetle = met_by_a_beetle()
    assert (hold(game, "", 48).speaker.played[-1], beetle.x) == ("hiss", 9.5)
    assert (hold(game, "", 50).progress.hearts, game.progress.hurt_by) == (2, "A beetle")


def test_a_beetle_that_is_jumped_hits_the_wall_and_pays_a_bounty():
    game, beetle = met_by_a_beetle()
    hold(press(hold(game, "", 68), "space"), "space", 50)
    assert beetle.mood is Mood.HELPLESS
    progress = hold(game, "a", 60).progress
    assert (beetle.alive, progress.hearts, progress.beetles, progress.bag > 0) == (False, 3, 1, True)


def test_a_beetle_never_passes_a_torch():
    game, beetle = met_by_a_beetle()
    press(game, "t")
    assert min(hold(game, "", 1).actors(Beetle)[0].x for _ in range(900)) > game.miner.x + 1
    assert (beetle.alive, game.progress.hearts) == (True, 3)


def test_a_beetle_can_be_lured_into_lava():
    game, beetle = met_by_a_beetle()
    game.world.fill(5, 5, 3, 1, Block.AIR)
    game.world.pour(5, 5, 3, 1, "lava")
    assert (hold(game, "", 120).progress.hearts, beetle.alive) == (3, False)


@pytest.mark.parametrize("torch", [False, True])
def test_beetles_come_out_only_far_off_and_in_the_dark(torch):
    game = game_at(f"{'#' * 22} " * 40 + f"{'.' * 22} " * 3 + "#" * 22, 1, 42)
    if torch:
        game.world.set_block(16, 42, Block.TORCH)
    for _ in range(9):
        keep_beetles_near(game, 1, 42)
    assert [beetle.x > 18 for beetle in game.actors(Beetle)] == ([] if torch else [True] * 3)
