"""The mining game. Its rules run with no window: tick a `Game` with records of input."""

from minegl.game.autopilot import autopilot
from minegl.game.game import Game
from minegl.game.progress import Progress

__all__ = ["Game", "Progress", "autopilot"]
