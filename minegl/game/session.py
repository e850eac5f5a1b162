"""Plays games in a window, and keeps each in a save of its own."""

import secrets
import sys
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from minegl import MineglError, World
from minegl.files import SaveFile
from minegl.game.game import Game
from minegl.game.progress import Progress
from minegl.kit import Window

SUFFIX = ".mine"


def data_folder(inside: str = "") -> Path:
    folder = user_data_path("minegl", appauthor=False) / inside
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def latest_save() -> Path | None:
    return max(data_folder().glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, default=None)


def new_save(inside: str = "") -> Path:
    """A name in the data folder that no other save has, even one that is made in the same second."""
    return data_folder(inside) / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(4)}{SUFFIX}"


def play(save: SaveFile, world: World, progress: Progress | None) -> None:
    """This game and any new ones, until the player quits."""
    with Window() as window:
        game = _play_one(window, save, Game(world, progress))
        save.close()
        while game.wants_new_game:
            known = Progress(hints=game.progress.hints, muted=game.progress.muted)
            with SaveFile(new_save()) as another:
                game = _play_one(window, another, Game(game.world.another(), known))


def autosave(save: SaveFile, game: Game) -> None:
    try:
        save.write_in_background(game.world, game.state())
        game.trouble = ""
    except MineglError as error:  # the disk may have room again by the next one, so play goes on
        game.trouble = f"Not saved: {error}"


def _play_one(window: Window, save: SaveFile, game: Game) -> Game:
    game.autosave = lambda: autosave(save, game)
    window.retitle(f"seed {game.world.seed}")
    print(f"seed {game.world.seed}, saved as {save.path}", file=sys.stderr)
    try:
        window.play(game)
    finally:
        save.write(game.world, game.state())
    return game
