"""The runes, the relic, the shop, the light, and playing with a pad."""

from argparse import ArgumentParser
from itertools import islice, repeat
from pathlib import Path

import numpy as np
import pytest

from minegl import Block, Rect, World
from minegl.cli import play
from minegl.files import read_save
from minegl.game import Game, Progress, autopilot
from minegl.game.menus import Choice, SavedGame
from minegl.game.miner import FOOTING
from minegl.game.minimap import SEEN
from minegl.game.progress import DAY_LENGTH, MOST_LEVELS
from minegl.game.shop import UPGRADES
from minegl.game.trials import Trial
from minegl.kit import Input, is_solid
from tests.game.play import game_at, hold, press, reopened
from tools.win_games import play_to_win

ICE_CAVES = Path(__file__).parents[2] / "examples" / "ice_caves"


def descent(seed=3, *size):
    return Game(World.generate(seed, *size, generator="depths"))


def visit(game, cell):
    game.miner.teleport(cell[0] + 0.5, cell[1] + 0.5)
    hold(game, "", 2)
    for trial in game.actors(Trial):
        trial.end()
    return hold(game, "", 1)


def presses(game, keys):
    return game.replay(Input.of(press=key) for key in keys.split())


def test_a_scripted_miner_gathers_the_runes_and_takes_the_relic():
    game = descent(1, 96, 256)
    progress = play_to_win(game)
    assert (progress.relic_taken, progress.runes_found, progress.pick > 0) == (True, 5, True)
    assert (progress.has_rooms, game.depth) == (True, 0)
    assert hold(game, "", 240).menus.page.buttons[0].text == "Dig on"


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
    assert not visit(game, relic).progress.relic_taken
    assert "Sealed" in game.banner
    for rune in game.progress.runes[::-1]:
        visit(game, rune)
    assert visit(game, relic).progress.escaping
    assert game.world.block(*relic) == Block.AIR


def test_a_rune_leaves_a_camp_that_outlasts_a_save_and_is_closed_by_lava():
    game = descent()
    rune, start = game.progress.runes[2], game.progress.camps[0]
    game = reopened(visit(game, rune))
    assert presses(game, "c 1").miner.cell == tuple(start)
    assert presses(game, "c 2").miner.cell == tuple(rune)
    game.world.pour(rune[0] - 2, rune[1], 5, 1, "lava")
    assert game.camps() == [start]


def test_the_first_rune_alone_pays_for_an_upgrade():
    game = descent()
    assert presses(visit(game, game.progress.runes[0]), "b 1").progress.pick == 1


@pytest.mark.parametrize(
    ("rune", "danger"), list(enumerate(["A beetle", "Falling stone", "Deep water", "A crystal", "Lava"]))
)
def test_a_trial_hurts_a_miner_who_stands_still_and_spares_one_who_acts_even_across_a_save(rune, danger):
    def tried(pilot):
        game = descent()
        x, y = game.progress.runes[rune]
        game.world.fill(x, y - 8, 1, 8, "air")  # the shaft by which he came
        game.miner.teleport(x + 0.5, y + 0.5)
        game = press(reopened(hold(game, "", 20)), "escape")
        assert game.world.theme.solid[game.world.blocks(x, y - 6, 1, 6)].any()
        records = pilot(game)
        while game.actors(Trial):
            game.tick(next(records))
        assert ([x, y] in game.progress.camps, game.world.liquids(x - 7, y - 4, 15, 5).any()) == (True, False)
        return game.progress.hurt_by

    assert (tried(lambda _: repeat(Input())), tried(autopilot)) == (danger, "")


def test_the_eruption_burns_a_miner_who_waits_and_starts_again_after_a_rescue():
    game = descent()
    for rune in list(game.progress.runes):
        visit(game, rune)
    hold(visit(game, game.progress.relic), "", 1100)
    assert (game.progress.hurt_by, game.menus.page.title) == ("Lava", "Out of hearts")
    game = press(reopened(hold(press(hold(press(game, "enter"), "", 1), "space"), "space", 600)), "escape")
    assert game.miner.y < game.progress.camps[-1][1] - 100
    assert hold(game, "", 500).progress.hearts < 3


def test_crystal_and_gems_pay_and_magma_and_spikes_hurt():
    def landed_on(block, decor):
        world = World.from_blocks(np.zeros((11, 400), int), theme="depths", ground=0)
        world.fill(0, 9, 400, 2, block)
        world.fill_walls(0, 0, 400, 11, "basalt")
        world.decorate()
        x = next(
            x for x in range(400) if set(world.decor_at(x, 8)) & {"spikes", "crystals", "quartz"} == decor
        )
        progress = Progress(actors=[("miner", x + 0.5, 5.5, 0.0)], camps=[[0, -30]], rope=[[x, 5]])
        return hold(Game(world, progress), "", 100)

    assert landed_on("basalt", set()).progress.hurt_by == ""
    assert landed_on("basalt", {"spikes"}).progress.hurt_by == "Spikes"
    assert landed_on("magma", set()).progress.hurt_by == "Hot rock"
    game = landed_on("gneiss", {"crystals"})
    assert (game.progress.bag > 0, "crystals" in game.world.decor_at(*game.miner.cell)) == (True, False)
    game = landed_on("crystal", set())
    assert game.progress.bag == 0 < hold(game, "s", 90).progress.bag


def test_days_pass_and_his_lamp_is_lit_at_night():
    game = descent()
    assert not list(game.miner.lights(0, 0))
    morning = game.hour
    game.progress.seconds = DAY_LENGTH * 1.5
    assert hold(game, "", 1).hour == pytest.approx(morning + 12, abs=0.01)
    assert len(list(game.miner.lights(0, 0))) == 2


def test_a_cave_without_torches_can_be_seen():
    game = descent()
    visit(game, (game.progress.runes[1][0], game.progress.runes[1][1] + 20))
    assert (np.asarray(game.snapshot((320, 180)).convert("L")) < 32).mean() < 0.5


def test_the_shop_sells_only_what_he_can_pay_for_and_has_room_for():
    assert {stock: len(wares) for stock, wares in UPGRADES.items()} == MOST_LEVELS
    progress = presses(game_at("... ###", 1, 0, gold=900, camps=[[1, 0]]), "b 1 1 4 4 4 6 b").progress
    assert (progress.pick, progress.hearts, progress.torches) == (1, 5, 35)
    assert (progress.gold, progress.mined) == (240, 900)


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
    game = game_at("..... ##### ##### ##### ##### #####", 2, 0, gold=400, water=1, camps=[[2, 0]])
    game.show_title()
    assert (presses(game, "pad_a").paused, game.miner.vy) == (False, 0)
    assert "[A] jumps" in game.hints.text(game.input)
    hold(hold(game, "stick_down", 60), "", 20)
    x, y = game.miner.cell
    game.replay([Input(right_stick=(-0.7, -0.7))] * 30)
    assert (y >= 2, game.world.block(x - 1, y - 1)) == (True, Block.AIR)
    hold(presses(game, "pad_x"), "pad_b", 40)
    progress = presses(game, "pad_lb pad_rb pad_y pad_down pad_a pad_b").progress
    assert (progress.torches, progress.water, progress.dynamite, progress.lamp) == (24, 0, 2, 1)
    assert presses(game, "pad_start pad_down pad_down pad_a pad_a").miner.age < 0.1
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


@pytest.mark.parametrize(("form", "gold", "target", "runes"), [(1, 66, 1940, 0), (2, 83, 0, 5)])
def test_a_game_of_an_earlier_release_goes_on_with_its_gold_tunnels_and_map(form, gold, target, runes):
    world, state = read_save(Path(__file__).parents[1] / "files" / f"format{form}" / "game.mine")
    blocks, game = world.blocks(), Game(world, progress := Progress.from_state(state, "game.mine"))
    assert (game.paused, progress.gold, progress.target, len(progress.runes)) == (True, gold, target, runes)
    assert ((world.blocks() == blocks).all(), game.at_camp, progress.runes_found) == (True, True, 0)
    for corner, digits in state["mining_game"]["seen"].items():
        x, y = map(int, corner.split(","))
        bits = f"{int(digits, 16):01024b}"
        cells = [(x + at % 32, y + at // 32) for at, bit in enumerate(bits) if bit == "1"]
        assert all(world.value(SEEN, *cell) for cell in cells if world.bounds.holds(Rect(*cell, 1, 1)))
    game = reopened(game.replay(islice(autopilot(game), 1500)))
    assert (game.progress.mined + game.progress.bag > gold, game.progress.seen) == (True, {})
