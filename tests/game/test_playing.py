"""The command, mostly in a real window."""

import signal
import time

import numpy as np
import pytest

from minegl import Block, MineglError, World, save
from minegl.files import SaveFile, read_save
from minegl.game import Game, Progress, saves, session
from minegl.game.hud import ALARM
from minegl.game.minimap import SKY
from minegl.kit import Hud
from tests.game.play import game_at, hold, press
from tests.kit.maps import drawn
from tests.kit.puppet import perform


def minegl(launch, *words):
    app = launch("-m", "minegl", *words).show()
    app.until(lambda: sky_on_minimap(app))
    return app


def sky_on_minimap(app):
    return (app.screen()[:150, 1050:1280] == SKY).all(axis=2).sum()


def underground(app):
    """Whether the minimap shows, and has no sky just over the miner."""
    return sky_on_minimap(app) and (app.screen()[84, 1184] != SKY).any()


def dig(app):
    app.xdo("keydown", "s")
    app.until(lambda: underground(app))
    app.xdo("keyup", "s")


def menu_button_at(app, x, y):
    """Whether the selected button, which is orange, covers this pixel."""
    red, green, blue = app.screen()[y, x].tolist()
    return 135 < red < 180 and 80 < green < 110 and blue < 40


def saved(path):
    world, state = read_save(path)
    return world, Progress.from_state(state, path)


def test_dig_quit_resume_and_the_hole_is_there(launch, data_folder):
    app = minegl(launch, "--seed", "7")
    dig(app)
    app.xdo("key", "Escape", "key", "q")
    assert app.ended() == 0
    (path,) = data_folder.glob("*.mine")
    assert app.output == f"seed 7, saved as {path}\n"
    world, first = saved(path)
    hole = Game(World.generate(7, generator="depths")).miner.cell[0], world.ground
    assert (world.block(*hole), len(first.runes)) == (Block.AIR, 5)

    app = launch("-m", "minegl").show()
    app.until(lambda: menu_button_at(app, 300, 350))  # the title's Continue
    app.xdo("key", "Return")
    app.until(lambda: menu_button_at(app, 1020, 237))  # the pause menu's Play on
    app.xdo("key", "Return")
    app.until(lambda: underground(app))
    app.click_close_button()
    assert app.ended() == 0
    world, second = saved(path)
    assert (world.block(*hole), list(data_folder.iterdir())) == (Block.AIR, [path])
    assert second.actors[0][2] >= first.actors[0][2] > 0
    assert second.seconds >= first.seconds


# Only air lies towards the buttons, so the game reports whether the pick would have swung.
WATCHED_GAME = """
from minegl import cli
from minegl.game import Game

def act(game, act=Game.act):
    act(game)
    print("swinging" if game.input.held("mouse_left") else "idle")

Game.act = act
cli.main([])
"""


def click_into_play(app, x, y):
    """Hold a menu's button as a person does, for six ticks, which is a tenth of a second."""
    app.until(lambda: menu_button_at(app, x, y))
    ticks = app.output.count("\n")
    app.xdo("mousemove", x, y, "mousedown", 1)
    app.until(lambda: app.output.count("\n") >= ticks + 6)
    app.xdo("mouseup", 1)


def test_a_persons_click_on_start_or_play_on_digs_nothing(launch):
    app = launch("-c", WATCHED_GAME).show()
    click_into_play(app, 300, 392)  # the title's Start
    app.xdo("key", "Escape")
    click_into_play(app, 1020, 237)  # the pause menu's Play on
    assert "swinging" not in app.output
    app.xdo("click", 1)  # With no menu there, the same click digs.
    app.says("swinging")


def test_a_game_whose_file_cannot_be_written_is_kept_in_the_data_folder(tmp_path):
    game = game_at("... ###", 1, 0, gold=70)
    with SaveFile(tmp_path / "cave.mine") as file:
        file.path.mkdir()
        with pytest.raises(MineglError, match=r"was saved as .* instead"):
            session.last_save(file, game)
    assert saved(saves.latest_save())[1].gold == 70


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_and_a_second_window_is_kept_out(launch, cli, tmp_path, data_folder, stop):
    app = minegl(launch, "play", "mine.mine", "--seed", "7", "--generator", "mine")
    status, _, error = cli("play", "mine.mine")
    assert (status, "mine.mine is locked" in error) == (1, True)
    dig(app)
    app.process.send_signal(getattr(signal, stop))
    assert app.ended() == 0
    assert saved(tmp_path / "mine.mine")[0].block(64, 0) == Block.AIR
    assert not data_folder.exists()


def test_an_imported_map_is_only_read_and_a_new_game_keeps_the_old(launch, tmp_path, data_folder):
    save(drawn(f"{'#' * 40} " * 40), path := tmp_path / "map.csv")
    original = path.read_bytes()
    app = minegl(launch, path)
    dig(app)
    for key, pause_menu_shows in (("Escape", True), ("n", False)):
        app.xdo("key", key)
        app.until(lambda: menu_button_at(app, 1020, 237) == pause_menu_shows)  # noqa: B023
    app.xdo("key", "y")
    app.until(lambda: len(list(data_folder.glob("*.mine"))) == 2)
    app.click_close_button()
    assert app.ended() == 0
    old, new = (saved(line.split(" as ")[1])[0] for line in app.output.splitlines() if " saved as " in line)
    assert (old.block(20, 0), new.block(20, 0), path.read_bytes()) == (Block.AIR, Block.EARTH, original)
    assert saved(saves.latest_save())[0].block(20, 0) == Block.EARTH


def start_anew_and_come_back(puppet):
    from pyglet.window import key

    first = puppet.stage
    assert (puppet.frame() == SKY).all(axis=2).sum() > 1000
    puppet.send("on_key_press", key.S, 0)
    yield from puppet.until(lambda: first.depth)
    puppet.send("on_key_release", key.S, 0)
    yield from puppet.press("ESCAPE", "N", "Y")
    assert (puppet.stage is not first, puppet.stage.depth) == (True, 0)

    second = puppet.stage
    saves.new_save().write_text("rubble")
    yield from puppet.press("ESCAPE", "O", "_1")
    assert (puppet.stage, "Not opened" in second.open_error, second.paused) == (second, True, True)
    yield from puppet.press("O", "_2")
    assert (puppet.stage is not second, puppet.stage.depth >= 1, puppet.stage.paused) == (True, True, True)
    puppet.stage.progress.gold = 123
    puppet.send("on_close")


def test_on_any_system_a_game_is_drawn_left_for_a_new_one_reopened_and_saved(python, desktop, tmp_path):
    save(drawn(f"{'#' * 40} " * 40), path := tmp_path / "first.mine")
    assert perform(python, desktop, start_anew_and_come_back, "first.mine").returncode == 0
    world, progress = saved(path)
    assert (world.block(20, 0), progress.gold, len(saves.newest_first())) == (Block.AIR, 123, 2)


def test_the_mouse_digs_the_cube_under_it_in_the_tilted_view(launch, tmp_path):
    save(world := drawn(f"{'#' * 40} " * 40), path := tmp_path / "flat.mine")
    x, y = press(Game(world), "tab").view((1280, 720)).to_screen((21.5, 0.5, 0), (1280, 720))
    app = minegl(launch, path)
    flat = app.screen()[200:300, :1000]
    app.xdo("key", "Tab")
    app.until(lambda: np.abs(app.screen()[200:300, :1000].astype(int) - flat).mean() > 8)
    before = app.screen()[95:101, 1160:1180]
    app.xdo("mousemove", round(x), round(y), "click", 1)
    app.until(lambda: (app.screen()[95:101, 1160:1180] != before).any())  # on the minimap
    app.process.terminate()
    assert app.ended() == 0
    assert np.argwhere(saved(path)[0].blocks() == Block.AIR).tolist() == [[0, 21]]


def test_it_saves_by_itself_every_ten_seconds():
    game, times = Game(drawn("###")), []
    game.autosave = lambda: times.append(game.time)
    hold(game, "", 1300)
    assert times == pytest.approx([0, 10, 20])


@pytest.mark.parametrize(
    "state", [{"level": 3}, [1], {"mining_game": {"gold": "much"}}, {"mining_game": {"actors": [[1, 2]]}}]
)
def test_a_save_with_other_progress_is_named_and_left_alone(cli, tmp_path, state):
    with SaveFile(path := tmp_path / "other.mine") as file:
        file.write(drawn("#"), state)
    original = path.read_bytes()
    status, _, error = cli("play", "other.mine")
    assert (status, error.count("\n"), "other.mine" in error, path.read_bytes()) == (1, 1, True, original)


def test_a_damaged_latest_save_is_named_with_the_way_on(cli):
    (path := saves.new_save()).write_text("rubble")
    status, _, error = cli()
    assert (status, path.name in error, "--new" in error, path.read_text()) == (1, True, True, "rubble")


@pytest.mark.parametrize("words", [["--new"], ["--seed", "8"], ["--size", "9x9"]])
def test_a_new_game_is_refused_in_a_file_that_holds_one(cli, tmp_path, words):
    save(World.generate(7), tmp_path / "old.mine")
    status, _, error = cli("play", "old.mine", *words)
    assert (status, "already holds a 128x512 world with seed 7" in error) == (1, True)


def test_the_next_world_is_like_the_last_with_another_seed():
    last = World.generate("first", 40, None, gold=3)
    new = last.another()
    assert (new.width, new.height, new.source.generator, new.seed != last.seed) == (
        40,
        None,
        last.source.generator,
        True,
    )


def test_a_save_that_fails_is_shown_and_play_goes_on(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    game = Game(drawn("###"))
    with SaveFile(folder / "game.mine") as file:
        folder.rename(tmp_path / "pulled out")
        deadline = time.monotonic() + 60
        while not game.save_error and time.monotonic() < deadline:
            session.autosave(file, game)
            time.sleep(0.02)
        assert "Not saved" in game.save_error
        (tmp_path / "pulled out").rename(folder)
        file.write(game.world, game.state())
        session.autosave(file, game)
    assert (game.save_error, saved(folder / "game.mine")[1].hearts) == ("", 3)


@pytest.fixture
def unsaveable(tmp_path):
    """A game whose save cannot be written, as a folder has taken its name."""
    game = game_at("... ###", 1, 0)
    with SaveFile(tmp_path / "game.mine") as file:
        hold(game, "", 1)
        game.autosave = lambda: session.autosave(file, game)
        file.path.mkdir()
        yield game


def test_a_save_that_fails_on_pausing_is_shown_at_once_and_until_one_succeeds(unsaveable, tmp_path):
    game = press(unsaveable, "escape")
    game.draw_hud(hud := Hud((1280, 720)))
    assert (np.asarray(hud.sprites[-1].image)[..., :3] == ALARM).all(axis=2).any()
    assert "Not saved" in press(press(game, "escape"), "escape").save_error
    (tmp_path / "game.mine").rmdir()
    assert press(press(game, "escape"), "escape").save_error == ""


def test_an_unsaved_game_is_not_left_for_a_new_one_and_quits_only_after_a_warning(unsaveable):
    game = unsaveable
    game.progress.hearts = 0
    game.menus.home()
    assert (press(game, "q").stopped, "Not saved" in game.save_error) == (False, True)
    assert (press(press(game, "n"), "y").stopped, game.menus.page.title) == (False, "Out of hearts")
    assert press(game, "q").stopped


def test_a_data_folder_that_cannot_be_made_is_named_with_a_cure(monkeypatch, tmp_path):
    (tmp_path / "home").write_text("a file, so that no folder can be made in it")
    monkeypatch.setattr(saves, "data_folder", lambda: tmp_path / "home" / "minegl")
    with pytest.raises(MineglError, match=r"nothing can be saved in .*home.*minegl play FOLDER"):
        saves.new_save()
