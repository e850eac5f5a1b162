"""The lamp, the bag, the rope and the camps: what makes him turn back."""

import pytest

from minegl import Block
from minegl.game.progress import LAMP_TIMES
from tests.game.play import game_at, hold, press, reopened

PIT = "....... " + "####### " * 3 + "###$### " + "####### " * 8


def dug_down(**progress):
    return hold(hold(game_at(PIT, 3, 0, camps=[[3, 0]], **progress), "s", 200), "", 30)


def test_gold_is_safe_and_buys_and_wins_only_at_a_camp():
    game = dug_down(gold=200, target=205)
    progress, found = game.progress, game.progress.bag
    assert (found > 0, progress.gold, progress.won_after) == (True, 200, 0)
    assert (press(game, "b").paused, press(game, "c").paused) == (False, False)
    assert press(press(press(game, "escape"), "b"), "c").menus.page.title == "Paused"
    hold(press(game, "escape"), "r", 90)
    assert (progress.bag, progress.gold, progress.won_after > 0) == (0, 200 + found, True)
    assert press(press(game, "b"), "1").progress.pick == 1


def test_the_lamp_burns_down_then_the_dark_hurts_and_a_camp_mends_both():
    game = dug_down()
    oil, bright = game.progress.oil, game.ambient
    assert (hold(game, "", 60).progress.oil, game.effects) == (pytest.approx(oil - 1), [])
    game.progress.oil = 1.0
    assert (hold(game, "", 350).progress.hearts, game.ambient < bright, len(game.effects)) == (3, True, 1)
    assert (hold(game, "", 20).progress.hearts, game.progress.hurt_by) == (2, "The dark")
    assert (hold(game, "r", 90).progress.oil, game.progress.hearts, game.ambient) == (
        LAMP_TIMES[0],
        3,
        bright,
    )


def test_the_last_heart_costs_the_bag_and_nothing_else():
    game = dug_down(gold=80, pick=1)
    game.progress.hearts = 1
    hold(press(game, "e"), "", 300)
    assert f"Dynamite got you.\nThe {game.progress.bag} gold in your bag is lost" in game.menus.page.text
    game = reopened(game)
    assert not game.miner.alive
    progress = press(game, "enter").progress
    assert (progress.hearts, progress.gold, progress.bag, progress.pick, progress.rescues) == (3, 80, 0, 1, 1)
    assert hold(game, "", 60).miner.cell in ((2, 0), (4, 0))  # beside his shaft, and not in it


def test_the_rope_takes_him_back_through_his_tunnels_in_the_time_that_it_promises():
    game = game_at(f"{'.' * 14} " + f"{'#' * 14} " * 16, 1, 0, camps=[[1, 0]])
    for key in "sdsa":
        hold(game, key, 140)
    assert len(hold(game, "", 30).progress.rope) <= 6
    promised, start = game.miner.rope.seconds_back, game.time
    while len(game.progress.rope) > 1:
        assert game.world.block(*hold(game, "r", 1).miner.cell) == Block.AIR
    assert (game.miner.cell, game.time - start) == ((1, 0), pytest.approx(promised, abs=0.2))
    assert promised > 2


@pytest.mark.parametrize("ticks", range(4, 40, 5))
def test_he_is_never_left_in_rock_by_letting_go_of_the_rope_or_by_saving_on_it(ticks):
    game = hold(game_at("...... X.XXXX X..... X..... XXXXX. XXXXX. XXXXXX", 1, 0), "s", 30)
    game = reopened(hold(hold(game, "d", 120), "r", ticks))
    assert not hold(press(game, "escape"), "", 40).miner.blocked()
    assert hold(game, "r", 120).miner.cell == (1, 0)


def test_without_runes_he_pitches_a_camp_every_hundred_rows():
    game = hold(game_at(". " * 120 + "#", 0, 0, camps=[[0, 0]]), "", 400)
    assert (game.progress.camps, game.at_camp) == ([[0, 0], [0, 119]], True)
