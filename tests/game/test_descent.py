"""The runes, the relic, the shop, the light, and playing with a pad."""

import json
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path

import pytest

from minegl import Block, World
from minegl.cli import play
from minegl.files import read_save
from minegl.game import Game, Progress, autopilot
from minegl.game.menus import Choice, SavedGame
from minegl.game.miner import FOOTING
from minegl.game.progress import DAY_LENGTH, MOST_LEVELS
from minegl.game.quest import Camp
from minegl.game.shop import UPGRADES
from minegl.kit import Input, is_solid
from tests.game.play import game_at, hold, press
from tools.win_games import play_to_win

ICE_CAVES = Path(__file__).parents[2] / "examples" / "ice_caves"


def descent(seed=3, *size):
    return Game(World.generate(seed, *size, generator="depths"))


def visit(game, cell):
    game.miner.teleport(cell[0] + 0.5, cell[1] + 0.5)
    return hold(game, "", 2)


def presses(game, keys):
    return game.replay(Input.of(press=key) for key in keys.split())


def test_a_scripted_miner_gathers_the_runes_and_takes_the_relic():
    game = descent(1, 96, 256)
    progress = play_to_win(game)
    assert (progress.relic_taken, len(progress.camps), progress.pick > 0) == (True, 5, True)
    assert hold(game, "", 120).menus.page.buttons[0].text == "Dig on"


@pytest.mark.parametrize("seed", range(5))
def test_each_zone_hides_a_rune_on_a_dry_floor_on_alternate_sides(seed):
    game = descent(seed)
    world, runes = game.world, game.progress.runes
    assert [world.zone(y) for _, y in runes] == [world.zone(y) for y in range(60, 512, 100)]
    assert all(is_solid(world, x, y + 1) and not world.block(x, y) + world.liquid(x, y) for x, y in runes)
    assert [x < 64 for x, _ in runes] in ([True, False] * 2 + [True], [False, True] * 2 + [False])


def test_the_relic_is_sealed_until_the_last_rune_and_cannot_be_blown_up():
    game = descent()
    relic = game.progress.relic
    game.progress.hearts = 5
    hold(press(visit(game, relic), "e"), "", 140)
    assert game.world.block(*relic) == game.world.theme.block_id("relic")
    assert not visit(game, relic).progress.won_after
    assert "Sealed" in game.banner
    for rune in game.progress.runes[::-1]:
        visit(game, rune)
    assert visit(game, relic).progress.won_after
    assert game.world.block(*relic) == Block.AIR


def test_a_rune_leaves_a_camp_that_outlasts_a_save_and_is_closed_by_lava():
    game = descent()
    rune, start = game.progress.runes[2], game.miner.cell
    state = json.loads(json.dumps(visit(game, rune).state()))
    game = Game(game.world, Progress.from_state(state, "test"))
    assert presses(game, "c 1").miner.cell == start
    assert presses(game, "escape c 2").miner.cell == tuple(rune)
    game.world.pour(*rune, 1, 1, "lava")
    assert game.camps() == [list(start)]


def test_a_camp_falls_when_it_is_undermined_and_he_never_wakes_in_mid_air():
    game = game_at("..... ##### #...# ##### ##### #####", 0, 0, camps=[[2, 2]])
    for cell in ((2, 3), (2, 4), (game.start_cell[0], 1)):
        game.world.set_block(*cell, Block.AIR)
    reopened = Game(game.world, Progress.from_state(game.state(), "test"))
    assert hold(game, "", 40).actors(Camp)[0].cell == reopened.actors(Camp)[0].cell == (2, 4)
    assert presses(game, "escape c 2").miner.cell == (2, 4)
    assert presses(game, "escape c 1").miner.blocked(0, 0.01)
    assert game.miner.cell[1] == 0


def test_it_grows_dark_on_the_way_down_and_days_pass():
    game = descent()
    assert (game.ambient, game.progress.day, game.progress.night) == (1, 1, False)
    assert not list(game.miner.lights(0, 0))
    morning = game.hour
    game.progress.seconds = DAY_LENGTH * 1.5
    assert hold(game, "", 1).hour == pytest.approx(morning + 12, abs=0.01)
    assert (game.progress.day, len(list(game.miner.lights(0, 0)))) == (2, 2)
    assert visit(game, game.progress.runes[1]).ambient == pytest.approx(0.8)


def test_the_shop_sells_only_what_he_can_pay_for_and_has_room_for():
    assert {stock: len(wares) for stock, wares in UPGRADES.items()} == MOST_LEVELS
    progress = presses(game_at("... ###", 1, 0, gold=1100), "b 1 1 4 4 4 6 b").progress
    assert (progress.pick, progress.hearts, progress.torches) == (1, 5, 35)
    assert (progress.gold, progress.mined) == (240, 1100)


def test_each_pick_digs_faster_and_the_last_cuts_obsidian():
    depths = [hold(game_at(". " + "S " * 30, 0, 0, pick=pick), "s", 400).depth for pick in range(4)]
    assert depths == sorted(set(depths))
    dug = [hold(game_at(". X X", 0, 0, pick=pick), "s", 100).progress.dug for pick in range(4)]
    assert dug == [0, 0, 0, 1]


def test_each_lamp_lights_further():
    def lit(lamp):
        game = game_at(f"{'#' * 20} {'.' * 20} {'.' * 20} {'#' * 20}", 1, 2, lamp=lamp)
        game.world.fill_walls(0, 0, 20, 4, "stone")
        lights = list(game.miner.lights(game.miner.x, game.miner.y))
        return (game.world.light(0, 2, 20, 1, lights=lights, hour=0, ambient=0).max(axis=2) > 40).sum()

    assert lit(0) < lit(1) < lit(2)


def test_each_pair_of_boots_flies_higher_and_runs_out():
    def heights(boots):
        game = press(hold(game_at("......... #########", 4, 0, boots=boots), "", 2), "space")
        return [0.57 - hold(game, "space", 1).miner.y for _ in range(240)]

    plain, single, twin = map(heights, range(3))
    assert max(plain) + 3 < max(single) < max(twin) - 6
    assert twin[-1] == pytest.approx(0)


@pytest.mark.parametrize("x", [1.9, 2.0, 2.29])
def test_his_feet_are_drawn_on_the_ledge_when_his_box_overhangs_it(x):
    game = game_at("..... ##... ##... #####", 1, 0)
    game.miner.teleport(x, 0.57)
    miner = hold(game, "", 30).miner
    *_, body = miner.sprites(miner.x, miner.y)
    assert (miner.x, miner.grounded) == (x, True)
    assert body.x == pytest.approx(2 - FOOTING, abs=0.01)


def test_he_drops_through_the_mine_heads_platform_and_climbs_its_ladder():
    game = descent()
    game.miner.teleport(64.5, game.miner.y)
    assert hold(game, "", 30).depth == 0
    assert hold(game, "s", 60).depth >= 5
    assert hold(hold(game, "w", 20), "", 1).miner.y == hold(game, "", 60).miner.y < game.world.ground + 5


def test_a_pad_alone_plays_shops_travels_and_quits():
    game = game_at("..... ##### ##### ##### ##### #####", 2, 0, gold=250, water=1)
    game.show_title()
    assert (presses(game, "pad_a").paused, game.miner.vy) == (False, 0)
    assert "[A] jumps" in game.hints.text(game.input)
    hold(hold(game, "stick_down", 60), "", 20)
    x, y = game.miner.cell
    game.replay([Input(right_stick=(-0.7, -0.7))] * 30)
    assert (y >= 2, game.world.block(x - 1, y - 1)) == (True, Block.AIR)
    progress = presses(game, "pad_x pad_lb pad_rb pad_y pad_down pad_a pad_b").progress
    assert (progress.torches, progress.water, progress.dynamite, progress.lamp) == (24, 0, 2, 1)
    assert presses(game, "pad_start pad_down pad_down pad_a pad_a").depth <= 1
    assert (presses(game, "pad_start pad_up pad_a").stopped, game.choice) == (True, Choice.QUIT)


def test_the_title_continues_into_a_pause_and_lists_every_saved_game():
    game = game_at("... ###", 1, 0, seconds=9.0)
    game.menus.find_saved_games = lambda: [SavedGame(Path(f"{n}.mine"), str(n)) for n in range(30)]
    game.show_title()
    assert presses(game, "o up up enter").choice == Path("29.mine")
    game.stopped = False
    assert (presses(game, "enter").menus.page.title, game.ticks) == ("Paused", 0)


@pytest.mark.parametrize(
    ("words", "has_relic"),
    [
        ([], True),
        (["--size", "20x30"], True),
        (["--size", "256xinf"], False),
        (["--theme", "classic"], False),
        (["--theme", ICE_CAVES, "--generator", f"{ICE_CAVES / 'generator.py'}:ice_caves"], False),
    ],
)
def test_a_new_game_is_in_depths_unless_the_options_ask_for_another_world(words, has_relic):
    play.configure(parser := ArgumentParser())
    game = Game(play.new_world(parser.parse_args(list(map(str, words))), "5"))
    game.replay(islice(autopilot(game), 400))
    assert (bool(game.progress.relic), game.progress.dug > 0) == (has_relic, True)


def test_a_game_of_the_first_release_goes_on_paused_with_its_gold_and_its_target():
    world, state = read_save(Path(__file__).parents[1] / "files" / "format1" / "game.mine")
    game = Game(world, Progress.from_state(state, "game.mine"))
    assert (game.paused, game.progress.gold, game.progress.goal) == (True, 66, [])
    game.replay(islice(autopilot(game), 900))
    assert (game.progress.mined > 66, game.progress.target) == (True, 1940)
