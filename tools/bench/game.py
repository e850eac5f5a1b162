"""Whole frames of the game and the kit."""

import random
import shutil
import sys
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from minegl import Headless, Renderer, SaveFile, World
from minegl.game import Game, autopilot, session
from minegl.kit import Actor, Input, Stage, toggled
from tools.bench.frames import peer
from tools.bench.report import Row, Setting
from tools.bench.timing import ROUNDS, WARM_UP, in_turns, output, rounds, slowest

DEPTH = 215  # rows that the miner digs before the clock starts, which takes him to the grotto's lakes
WINDOW = """
import sys, time
from minegl import World
from minegl.game import Game, autopilot
from minegl.kit import Window
game = Game(World.generate(int(sys.argv[1]), generator="depths"))
pilot = autopilot(game)
while game.depth < 215:
    game.tick(next(pilot))
with Window(size=(int(sys.argv[2]), int(sys.argv[3])), fps=None) as window:
    window.play(game, frames=20)
    start = time.perf_counter()
    window.play(game, frames=2000, script=pilot)
    print((time.perf_counter() - start) / 2)
"""


def with_display() -> list[str]:
    """What to put before a command that opens a window."""
    return ["xvfb-run", "-a", "-s", "-screen 0 3840x2160x24"] if shutil.which("xvfb-run") else []


def played(setting: Setting, frames: int, *, tilted: bool = False) -> Iterator[list[float]]:
    """A tick and a frame at a time, with autosave. The miner's planning is done beforehand."""

    def underground() -> Game:
        game = Game(World.generate(setting.seed, generator="depths"))
        pilot = autopilot(game)
        while game.depth < DEPTH:
            game.tick(next(pilot))
        return game

    def recorded(game: Game) -> Iterator[Input]:
        for record in autopilot(game):
            game.tick(record)
            yield record

    records, game = list(islice(recorded(underground()), WARM_UP + ROUNDS * frames)), underground()
    game.camera = toggled(game.camera) if tilted else game.camera
    with (
        Headless(*setting.resolution) as screen,
        Renderer(screen.ctx, game.world) as renderer,
        SaveFile(setting.scratch / "game.mine") as save,
    ):
        game.autosave = lambda: session.autosave(save, game)

        def frame(index: int) -> None:
            game.tick(records[index])
            game.draw(renderer, setting.resolution)
            screen.ctx.finish()

        yield from rounds(frame, frames)


class Bouncer(Actor):
    width = height = 0.5
    crowded = False

    def act(self) -> None:
        hit = self.move(self.vx / 60, self.vy / 60)
        self.vx, self.vy = -self.vx if hit.x else self.vx, -self.vy if hit.y else self.vy
        self.crowded = bool(self.touching(Bouncer))


def crowd(setting: Setting, count: int) -> float:
    side, chance = round((2 * count) ** 0.5), random.Random(setting.seed)
    stage = Stage(World.generate(setting.seed, side + 2, side + 3))
    stage.world.fill(1, 1, side, side, "air")
    for _ in range(count):
        actor = stage.add(Bouncer(chance.uniform(2, side), chance.uniform(2, side)))
        actor.vx, actor.vy = chance.uniform(-6, 6), chance.uniform(-6, 6)
    return fmean(next(rounds(lambda _: stage.tick(), 30)))


def rows(setting: Setting) -> Iterator[Row]:
    times, tiles = in_turns(played(setting, 1000), peer("arcade", setting))
    yield Row(
        "a game frame in depths, with autosave",
        fmean(times),
        slowest=slowest(times),
        peer=("arcade", fmean(tiles)),
    )
    yield Row("a game frame in the tilted view", fmean(*in_turns(played(setting, 100, tilted=True))))
    window = output(*with_display(), sys.executable, "-c", WINDOW, setting.seed, *setting.resolution)
    yield Row("a game frame in a window, uncapped", float(window))
    yield Row("a tick of 1,000 colliding actors", crowd(setting, 1000))
    yield Row("a tick of 10,000", crowd(setting, 10_000))
