"""Sets up a game on a small map, and plays it."""

from minegl.game import Game, Progress
from minegl.kit import Input
from tests.kit.maps import drawn


def game_at(text, x, y, **progress):
    return Game(drawn(text), Progress(actors=[("miner", x + 0.5, y + 0.57, 0.0)], **progress))


def hold(game, keys, ticks, **record):
    return game.replay([Input.of(keys, **record)] * ticks)


def press(game, keys):
    return game.replay([Input.of(press=keys)])
