"""The choices that a player has while paused or out of hearts: quit, start anew, or open another game."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from minegl.kit import Input

MOST_LISTED = 9  # Each saved game in the list has a digit key.


class SavedGame(NamedTuple):
    path: Path
    description: str


class Page(Enum):
    MAIN = auto()
    CONFIRM_NEW = auto()
    SAVED_GAMES = auto()


class Choice(Enum):
    QUIT = auto()
    NEW_GAME = auto()


class Menu:
    def __init__(self) -> None:
        self.page = Page.MAIN
        self.find_saved_games: Callable[[], list[SavedGame]] = list
        """Gives the other games, newest first."""
        self.saved_games: list[SavedGame] = []

    def tick(self, keys: Input) -> Choice | Path | None:
        """Turn the page, or return what the player has chosen. A path is that of a game to open."""
        if self.page is Page.MAIN:
            return self._main_page(keys)
        choice: Choice | Path | None = None
        if self.page is Page.SAVED_GAMES:
            numbered = enumerate(self.saved_games, 1)
            choice = next((saved.path for number, saved in numbered if keys.pressed(str(number))), None)
        elif keys.pressed("y"):
            choice = Choice.NEW_GAME
        if choice or keys.pressed("escape"):
            self.page = Page.MAIN
        return choice

    def _main_page(self, keys: Input) -> Choice | None:
        if keys.pressed("q"):
            return Choice.QUIT
        if keys.pressed("n"):
            self.page = Page.CONFIRM_NEW
        elif keys.pressed("o"):
            self.page, self.saved_games = Page.SAVED_GAMES, self.find_saved_games()
        return None
