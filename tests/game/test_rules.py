from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest

from minegl import Block, Headless, Renderer, Theme, TiltedCamera, World
from minegl.game import Game, Progress, autopilot
from minegl.game.hazards import Boulder, Dynamite
from minegl.game.menus import Choice
from minegl.game.minimap import SEEN
from minegl.kit import Input
from tests.game.play import game_at, hold, press, reopened
from tests.kit.maps import drawn
from tools.win_games import play_to_win


@pytest.mark.parametrize("seed", range(2))
def test_a_scripted_miner_wins_a_game_for_gold(seed):
    progress = play_to_win(Game(World.generate(seed)))
    assert progress.mined >= progress.target >= 3000
    assert progress.won_after == progress.seconds > 60


def test_an_endless_world_can_be_won_and_played_on():
    game = Game(World.generate(1, 4000, None))
    won = replace(play_to_win(game))
    game.replay(islice(autopilot(game), 1500))
    assert game.progress.mined + game.progress.bag > won.mined
    assert game.progress.won_after == won.won_after > 0


def test_recorded_input_replays_identically():
    live, records = Game(World.generate(5)), []
    for record in islice(autopilot(live), 2000):
        live.tick(record)
        records.append(record)
    again = Game(World.generate(5)).replay(records)
    assert again.state() == live.state()
    assert (again.world.blocks() == live.world.blocks()).all()
    assert live.progress.mined + live.progress.bag


@pytest.mark.parametrize("sign", "#S$?")
def test_digging_takes_the_blocks_hardness_and_leaves_the_wall(sign):
    game = game_at(f"... X{sign}X XXX", 1, 0)
    kind, wall = game.world.theme.blocks[game.world.block(1, 1)], game.world.wall(1, 1)
    while game.world.block(1, 1):
        hold(game, "down", 1)
    assert game.time == pytest.approx(kind.hardness, abs=1 / 59)
    assert game.world.wall(1, 1) == wall
    assert "crumble" in game.speaker.played


def test_obsidian_does_not_break():
    game = hold(game_at("... XXX", 1, 0), "s", 600)
    assert (game.world.block(1, 1), game.speaker.played[-1]) == (Block.OBSIDIAN, "clang")


@pytest.mark.parametrize(("keys", "cell"), [("a", (0, 1)), ("right", (2, 1)), ("s", (1, 2)), ("w", (1, 0))])
def test_pushing_at_rock_digs_it(keys, cell):
    world = hold(game_at("### #.# ###", 1, 1), keys, 30).world
    assert {(x, y) for y, x in np.argwhere(world.blocks() == 0)} == {(1, 1), cell}


def test_he_holds_on_to_a_shafts_wall_to_dig_into_it():
    game = hold(game_at(".## " * 30, 0, 1), "d", 120)
    assert game.miner.cell[0] == 2
    assert game.miner.y < 6


@pytest.mark.parametrize(("dx", "dy"), [pair for pair in product((-1, 0, 1), repeat=2) if any(pair)])
@pytest.mark.parametrize("far", [1, 2])
def test_one_click_digs_a_neighbour_and_nothing_further(dx, dy, far):
    game = game_at("##### ##### ##.## ##### #####", 2, 2)
    hold(hold(game, "mouse_left", 1, mouse=(2.5 + dx * far, 2.5 + dy * far)), "", 60)
    assert {(x, y) for y, x in np.argwhere(game.world.blocks() == 0)} == {(2, 2), (2 + dx, 2 + dy)}


def test_gold_is_worth_more_further_down():
    def worth(depth):
        return hold(game_at("#.# " * (depth + 1) + "#$# XXX", 1, depth), "s", 60).progress.bag

    assert 0 < worth(0) < worth(20) < worth(60)


@pytest.mark.parametrize(("then", "hearts"), [("", 2), ("a", 3)])
def test_undermined_stone_shakes_then_falls_on_whoever_stays(then, hearts):
    game = hold(game_at("###S# ...#X XXXXX", 2, 1), "d", 40)
    assert (game.miner.cell, game.world.block(3, 0), len(game.actors(Boulder))) == ((3, 1), Block.STONE, 1)
    hold(game, then, 140)
    assert (game.world.block(3, 0), game.actors(Boulder), game.progress.hearts) == (Block.AIR, [], hearts)


def test_steady_tunnelling_under_stone_is_safe():
    game = hold(game_at("SSSSSSSSSSSS .SS$$SS##... XXXXXXXXXXXX", 0, 1), "d", 600)
    assert (game.miner.cell, game.progress.hearts) == ((11, 1), 3)


@pytest.mark.parametrize(("then", "hearts"), [("", 2), ("a", 3)])
def test_dynamite_blows_a_round_crater_after_its_fuse(then, hearts):
    game = game_at(f"{'.' * 20} {'#' * 20} {'#' * 12}$X{'#' * 6} " + f"{'#' * 20} " * 4, 12, 0)
    hold(press(game, "e"), then, 120)
    assert (game.progress.dynamite, game.progress.dug) == (2, 0)
    x = game.actors(Dynamite)[0].cell[0]
    hold(game, "", 15)
    assert [game.world.block(*cell) for cell in ((x, 3), (x + 3, 1), (x + 3, 3), (x, 4))] == [0, 0, 1, 1]
    assert game.world.block(13, 2) == Block.OBSIDIAN
    assert (game.progress.hearts, game.progress.bag > 0) == (hearts, True)
    assert {"fuse", "blast"} <= set(game.speaker.played)
    assert not game.speaker.mix(100).any()  # the fuse has stopped


def test_items_run_out_and_a_torch_can_be_taken_back():
    game = game_at("######### " * 4 + "XXX...XXX #########", 4, 4, torches=1, dynamite=0)
    dark = game.world.light(5, 4, 1, 1).sum()
    press(hold(press(game, "t"), "d", 30), "t e")
    assert game.world.blocks(3, 4, 3, 1).tolist() == [[0, Block.TORCH, 0]]
    assert game.world.light(5, 4, 1, 1).sum() > dark
    assert not game.actors(Dynamite)
    assert hold(game, "mouse_left", 9, mouse=(4.5, 4.5)).progress.torches == 1


def test_mystery_blocks_give_dynamite_a_heart_or_oil():
    prizes = set()
    for x in range(15):
        progress = hold(game_at(f"{'.' * 15} {'?' * 15}", x, 0, oil=40.0), "s", 40).progress
        prizes.add((progress.dynamite > 3, progress.hearts > 3, progress.oil > 60))
    assert prizes == {(True, False, False), (False, True, False), (False, False, True)}


def test_the_pause_screen_stops_time_and_has_sound_and_a_new_game():
    game = press(game_at("... ###", 1, 0), "n")
    assert not game.stopped
    hold(press(game, "escape"), "s", 100)
    assert (game.ticks, game.progress.dug) == (1, 0)
    assert press(game, "m").speaker.muted
    for refusal in ("n", "enter", "q", "escape"):
        assert not press(press(game, "n"), refusal).stopped
    assert not press(game, "y").stopped
    assert game.paused
    assert (press(press(game, "n"), "y").stopped, game.choice) == (True, Choice.NEW_GAME)


def test_a_key_for_the_pause_menu_counts_in_the_tick_that_opens_it():
    assert press(game_at("... ###", 1, 0), "escape q").stopped


def test_a_win_outlasts_dying_and_trying_again():
    game = hold(game_at("..... " + "##### " * 8, 2, 0, hearts=1, gold=10, target=10), "", 250)
    won_after = game.progress.won_after
    hold(press(press(game, "escape"), "e"), "", 300)
    assert (won_after > 0, game.progress.hearts) == (True, 0)
    progress = reopened(hold(press(game, "enter"), "", 5)).progress
    assert (progress.won_after, progress.hearts, progress.seconds > won_after) == (won_after, 3, True)


def test_the_minimap_follows_an_edit():
    game = game_at("... ###", 1, 0)
    earth = game.minimap.image((1, 0), 1)
    game.world.fill(0, 1, 3, 1, "gold")
    assert hold(game, "", 10).minimap.image((1, 0), 1) != earth


def test_a_hint_is_given_once_even_across_a_save():
    game = hold(Game(World.generate(1, caves=0)), "", 900)
    assert "digs down" in game.hints.text(Input())
    texts = {hold(game, "s", 1).hints.text(Input()) for _ in range(1500)}
    resumed = press(Game(game.world, Progress.from_state(game.state(), "test")), "escape")
    assert len(texts) >= 3
    later = {hold(resumed, "", 1).hints.text(Input()) for _ in range(3000)}
    assert resumed.ticks > 0
    assert not later & texts - {"", game.hints.text(Input())}


def test_the_minimap_shows_only_what_has_been_near():
    game = game_at(f"{'.' * 80} " + f"{'$' * 80} " * 30, 40, 0)
    gold = (np.asarray(game.minimap.image((40, 0), 1)) == game.world.theme.map_colours[Block.GOLD]).all(
        axis=2
    )
    assert gold.sum() == np.count_nonzero(game.world.values(SEEN, 0, 1, 80, 30)) > 100
    hold(game, "d", 200)
    assert game.world.values(SEEN, 0, 1, 80, 1)[0, [10, 35, 70]].tolist() == [0, 255, 255]


def test_a_save_keeps_what_is_about_to_happen():
    game = press(hold(hold(game_at("###S# ...#X XXXXX", 2, 1), "d", 40), "", 30), "e")
    resumed = reopened(game)
    assert resumed.state() == game.state()
    assert (hold(resumed, "", 500).ticks, resumed.paused) == (0, True)
    hold(press(resumed, "escape"), "", 140)
    assert {"crumble", "blast"} <= set(resumed.speaker.played)


def test_a_theme_with_none_of_our_blocks_can_be_played():
    ours = Theme.built_in()
    theme = replace(ours, blocks={16: replace(ours.blocks[1], id=16, name="ice")}, overland=(16, 16))
    game = hold(Game(World.from_blocks(np.full((30, 9), 16), theme=theme)), "s", 120)
    hold(press(game, "t e"), "", 200)
    assert (game.depth > 3, game.progress.torches, game.progress.hurt_by) == (True, 25, "Dynamite")
    assert game.snapshot((320, 180)).size == (320, 180)
    assert not any("torch" in button.text for button in press(hold(game, "r", 120), "b").menus.page.buttons)


@pytest.mark.parametrize("view", ["", "tab"])
def test_cracks_show_on_the_block_being_dug_in_both_views(view):
    game = press(Game(drawn("SSSSS " * 9)), view)
    assert isinstance(game.camera, TiltedCamera) == bool(view)
    x, y = (round(part) for part in game.view((1280, 720)).to_screen((2.5, 0.7), (1280, 720)))

    def block():
        return np.asarray(game.snapshot().crop((x - 16, y - 14, x + 16, y + 6)), int)

    whole = block()
    hold(hold(game, "s", 30), "", 60)
    assert ((whole - block()).min(axis=2) > 25).sum() > 30


def test_right_drag_orbits_the_tilted_view_within_its_limits():
    game = press(game_at("... ###", 1, 0), "tab")
    game.tick(Input(frozenset({"mouse_right"}), drag=(9000, -9000)))
    assert (game.camera.yaw, game.camera.pitch) == (TiltedCamera.YAW[1], TiltedCamera.PITCH[0])


@pytest.mark.parametrize("resolution", [(1, 1), (333, 77), (300, 1000)])
def test_any_window_shows_the_pause_screen(resolution):
    game = game_at("... ###", 1, 0)
    playing = game.snapshot(resolution)
    assert press(game, "escape").snapshot(resolution) != playing


def test_a_click_on_any_part_of_a_large_prop_digs_it(make_theme):
    game = game_at("..... ..... #####", 0, 1)
    text = 'extends = "classic"\nblocks.tree = { id = 16, texture = "art.png", size = [3, 2] }'
    game.world.theme = make_theme(text, art="green")
    game.world.set_block(2, 1, "tree")
    hold(hold(game, "mouse_left", 1, mouse=(1.5, 0.5)), "", 60)
    assert game.world.block(2, 1) == Block.AIR


def test_the_effect_of_a_dying_lamp_is_compiled_in_the_first_frame(gl, monkeypatch):
    game = hold(game_at("....... #######", 3, 0), "", 1)
    with Headless(96, 64) as screen, Renderer(screen.ctx, game.world, precompile=False) as renderer:
        game.draw(renderer, (96, 64))
        assert not game.effects
        game.progress.oil = 0.1
        game.show_title()
        monkeypatch.setattr(screen.ctx, "program", None)
        game.draw(renderer, (96, 64))
        assert game.effects
