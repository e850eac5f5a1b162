"""The command, mostly in a real window."""

import signal
import time

import numpy as np
import pytest

from minegl import Block, World, save
from minegl.files import SaveFile, read_save
from minegl.game import Game, Progress, session
from minegl.game.minimap import SKY
from tests.game.play import hold, press
from tests.kit.maps import drawn


def minegl(launch, *words):
    app = launch("-m", "minegl", *words).show()
    app.until(lambda: sky_on_minimap(app))
    return app


def sky_on_minimap(app):
    return (app.screen()[:200, 1050:1280] == SKY[:3]).all(axis=2).sum()


def dig(app):
    """Hold S until the minimap shows that he is a few blocks down."""
    before = sky_on_minimap(app)
    app.xdo("keydown", "s")
    app.until(lambda: sky_on_minimap(app) != before and (app.screen()[84:87, 1150] != SKY[:3]).any())
    app.xdo("keyup", "s")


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
    assert world.block(64, 0) == Block.AIR

    app = minegl(launch)
    assert (app.screen()[84:87, 1150] != SKY[:3]).any()  # he is still underground
    app.click_close_button()
    assert app.ended() == 0
    world, second = saved(path)
    assert (world.block(64, 0), list(data_folder.iterdir())) == (Block.AIR, [path])
    assert second.actors[0][2] >= first.actors[0][2] > 0
    assert second.seconds >= first.seconds


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_a_second_window_is_kept_out(launch, cli, tmp_path, data_folder, stop):
    app = minegl(launch, "play", "mine.mine", "--seed", "7")
    status, _, error = cli("play", "mine.mine")
    assert (status, "mine.mine is locked" in error) == (1, True)
    dig(app)
    app.process.send_signal(stop)
    assert app.ended() == 0
    assert saved(tmp_path / "mine.mine")[0].block(64, 0) == Block.AIR
    assert not data_folder.exists()


def test_an_imported_map_is_only_read_and_a_new_game_keeps_the_old(launch, tmp_path, data_folder):
    save(drawn(f"{'#' * 40} " * 40), path := tmp_path / "map.csv")
    original = path.read_bytes()
    app = minegl(launch, path)
    dig(app)
    app.xdo("key", "Escape", "key", "n")
    app.until(lambda: len(list(data_folder.glob("*.mine"))) == 2)
    app.click_close_button()
    assert app.ended() == 0
    old, new = (saved(line.split(" as ")[1])[0] for line in app.output.splitlines() if " saved as " in line)
    assert (old.block(20, 0), new.block(20, 0), path.read_bytes()) == (Block.AIR, Block.EARTH, original)
    assert saved(session.latest_save())[0].block(20, 0) == Block.EARTH


def test_the_mouse_digs_the_cube_under_it_in_the_tilted_view(launch, tmp_path):
    save(world := drawn(f"{'#' * 40} " * 40), path := tmp_path / "flat.mine")
    x, y = press(Game(world), "tab").view((1280, 720)).to_screen((21.5, 0.5, 0), (1280, 720))
    app = minegl(launch, path)
    flat = app.screen()[200:300, :1000]
    app.xdo("key", "Tab")
    app.until(lambda: np.abs(app.screen()[200:300, :1000].astype(int) - flat).mean() > 8)
    before = app.screen()[87:91, 1160:1190]
    app.xdo("mousemove", round(x), round(y), "click", 1)
    app.until(lambda: (app.screen()[87:91, 1160:1190] != before).any())  # on the minimap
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
    (path := session.new_save()).write_text("rubble")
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
        while not game.trouble and time.monotonic() < deadline:
            session.autosave(file, game)
            time.sleep(0.02)
        assert "Not saved" in game.trouble
        (tmp_path / "pulled out").rename(folder)
        file.write(game.world, game.state())
        session.autosave(file, game)
    assert (game.trouble, saved(folder / "game.mine")[1].hearts) == ("", 3)
