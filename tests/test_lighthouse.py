"""The platformer in examples/lighthouse."""

from pathlib import Path

import numpy as np
from PIL import Image

from examples.lighthouse import make_art
from examples.lighthouse.game import Crab, Game
from minegl.kit import Input

ART = Path(make_art.__file__).parent / "art"


class Player:
    """Plays by keys alone, and keeps the records."""

    def __init__(self):
        self.game, self.records = Game(), []

    def hold(self, keys="", ticks=1, press=""):
        for tick in range(ticks):
            self.records.append(Input.of(keys, press=press if tick == 0 else ""))
            self.game.tick(self.records[-1])

    def go(self, x, keys=""):
        fox = self.game.fox
        for _ in range(600):
            if abs(fox.x - x) < 0.2:
                return
            self.hold(f"{keys} {'right' if x > fox.x else 'left'}")
        raise AssertionError(f"the fox is stuck at {fox.x:.1f}, {fox.y:.1f} on its way to {x}")

    def leap(self, x):
        self.hold(press="space")
        self.go(x, "space")
        self.hold("space", 30)


def test_a_replay_finds_the_stars_and_lights_the_lighthouse():
    player = Player()
    game, fox, hold, go, leap = player.game, player.game.fox, player.hold, player.go, player.leap

    go(16)  # Up the hill, and by the planks to the island.
    leap(18.5)
    leap(22)
    go(44.2)  # Over the half blocks, and up the ruin's ladder.
    hold("up", 100)
    go(51)
    assert fox.stars == 2

    go(44.8)  # Down again, and through the floor into the cellar.
    hold("down", 100)
    go(48.2)
    for _ in range(2):
        hold("down", 25, press="x")
    go(52)
    leap(54)
    go(58.2)
    hold("up", 80)
    assert fox.stars == 3

    go(73.4)  # Through the crates in the tunnel.
    for _ in range(3):
        hold("right", 20, press="x")
    go(83)
    while abs(game.actors(Crab)[0].x - fox.x) > 3:
        hold("right")
    leap(fox.x + 5)
    go(99.3)
    hold("down", 70)
    assert fox.stars == 4

    go(104.5)
    hold("", 120)
    leap(105.6)
    while fox.x < 111.4 and game.ticks < 6000:  # Hop, so as not to be thrown back by the crab.
        hold("right space", 20, press="space")
    hold("", 10)
    for _ in range(2):  # Jump, and build underfoot.
        hold("space", 7, press="space")
        hold("down", 30, press="c")
    leap(114)
    go(116)
    leap(116.5)
    assert fox.stars == 5 and not game.lighthouse.shining
    go(120)
    assert game.lighthouse.shining and "win" in game.speaker.played

    again = Game().replay(player.records)
    assert again.lighthouse.shining and np.array_equal(again.world.blocks(), game.world.blocks())


def test_the_art_is_what_its_script_draws():
    drawn = dict(make_art.pictures())
    assert set(drawn) == {path.stem for path in ART.iterdir()}
    for name, image in drawn.items():
        # Pillow's versions round the edges of ovals differently.
        assert np.abs(np.asarray(image, np.int16) - Image.open(ART / f"{name}.png")).mean() < 1, name
