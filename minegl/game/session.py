"""Plays one game after another in a window, and keeps each in a save of its own."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from minegl import MineglError, SaveFile, World
from minegl.game import saves
from minegl.game.game import Game
from minegl.game.menus import Choice, SavedGame
from minegl.game.progress import Progress
from minegl.kit import Window

MUSIC_VOLUME = 0.5


class Session:
    def __init__(
        self, save: SaveFile, game: Game, reopen: Callable[[SaveFile], Game], new_world: Callable[[], World]
    ) -> None:
        """`reopen` reads another saved game and `new_world` makes a new one's, when the player asks."""
        self._save, self._game, self._reopen, self._new_world = save, game, reopen, new_world
        self._played: list[Path] = []

    def play(self, window: Window) -> None:
        """Play until the player quits. Every save is closed by the end."""
        try:
            self._play_game(window)
            while self._game.choice is not Choice.QUIT and not window.closing:
                self._change_game()
                self._play_game(window)
        finally:
            self._save.close()

    def _play_game(self, window: Window) -> None:
        save, game = self._save, self._game
        game.autosave = lambda: autosave(save, game)
        game.menus.find_saved_games = self._other_games
        game.speaker.play_music("music", MUSIC_VOLUME, fade=2)
        window.retitle(f"seed {game.world.seed}")
        if save.path not in self._played:
            self._played.append(save.path)
            print(f"seed {game.world.seed}, saved as {save.path}", file=sys.stderr)
        try:
            window.play(game)
        finally:
            last_save(save, game)

    def _change_game(self) -> None:
        """Go to the game that the player has chosen. If it cannot be opened, this one goes on."""
        old = self._game
        try:
            with ExitStack() as on_failure:
                path = old.choice if isinstance(old.choice, Path) else saves.new_save()
                save = on_failure.enter_context(SaveFile(path))
                game = self._new_game() if old.choice is Choice.NEW_GAME else self._reopen(save)
                on_failure.pop_all()
        except (MineglError, OSError) as error:
            old.open_error, old.choice, old.stopped = f"Not opened: {error}", Choice.QUIT, False
            return
        self._save.close()
        self._save, self._game = save, game

    def _other_games(self) -> list[SavedGame]:
        this = self._save.path.resolve()
        others = [path for path in saves.newest_first(self._played) if path.resolve() != this]
        return [saves.described(path) for path in others]

    def _new_game(self) -> Game:
        old = self._game.progress
        return Game(self._new_world(), Progress(hints=old.hints, muted=old.muted))


def last_save(save: SaveFile, game: Game) -> None:
    """Save a game that is being left. If its own file cannot be written, it goes to the data folder."""
    try:
        save.write(game.world, game.state())
    except MineglError as error:
        try:
            with SaveFile(saves.new_save()) as spare:
                spare.write(game.world, game.state())
        except MineglError:
            raise error from None
        raise MineglError(f"{error}. The game was saved as {spare.path} instead") from error


def autosave(save: SaveFile, game: Game) -> None:
    """Save, and tell the player of a failure. Play goes on, since the disk may have room by the next time."""
    # A save on the thread reports its failure only at the next one. That is too late for a player
    # who is about to leave, and it cannot tell whether an earlier failure is over.
    write = save.write if game.paused or game.save_error else save.write_in_background
    try:
        write(game.world, game.state())
        game.save_error = ""
    except MineglError as error:
        game.save_error = f"Not saved: {error}"
