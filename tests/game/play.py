"""Sets up a game on a small map, and plays it."""

import json

from minegl.game import Game, Progress
from minegl.kit import Input
from tests.kit.maps import drawn


def game_at(text, x, y, **progress):
    """Unless `camps` are given, the only one is far overhead."""
    progress = {"camps": [[x, -30]], "rope": [[x, y]]} | progress
    return Game(drawn(text), Progress(actors=[("miner", x + 0.5, y + 0.57, 0.0)], **progress))


def reopened(game):
    return Game(game.world, Progress.from_state(json.loads(json.dumps(game.state())), "test"))


def hold(game, keys, ticks, **record):
    return game.replay([Input.of(keys, **record)] * ticks)


def press(game, keys):
    return game.replay([Input.of(press=keys)])
