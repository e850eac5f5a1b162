"""Film the scripted miner at work, with no display, into docs/images/game.webp."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PIL import Image

from minegl import Headless, Renderer, World
from minegl.game import Game, Progress, autopilot
from minegl.game.hints import HINTS
from minegl.kit import TICK_RATE, Input, zoomed

TARGET = Path(__file__).parents[1] / "docs" / "images" / "game.webp"
SEED, DEPTH = 7, 225  # the film starts at the first gold below this row
RESOLUTION, ZOOM, FPS = (640, 360), 68, 15


def script(pilot: Iterator[Input]) -> Iterator[Input]:
    yield from islice(pilot, 3 * TICK_RATE)
    yield Input.of("a", press="e")
    yield Input.of("d", press="space")  # He hops up a step, and runs clear.
    yield from [Input.of("d space")] * (TICK_RATE * 5 // 6) + [Input()] * (2 * TICK_RATE)
    yield from islice(pilot, 2 * TICK_RATE)


def main() -> None:
    game = Game(World.generate(SEED, generator="depths"), Progress(hints=list(HINTS)))
    game.camera = zoomed(game.camera, ZOOM)
    pilot = autopilot(game)
    while game.depth < DEPTH or game.speaker.played[-1] != "gold":
        game.tick(next(pilot))
    frames: list[Image.Image] = []
    with Headless(*RESOLUTION) as screen, Renderer(screen.ctx, game.world) as renderer:
        for record in script(pilot):
            game.tick(record)
            if game.ticks % (TICK_RATE // FPS) == 0:
                game.draw(renderer, RESOLUTION)
                frames.append(screen.image())
    TARGET.parent.mkdir(parents=True, exist_ok=True)
    frames[0].save(
        TARGET, save_all=True, append_images=frames[1:], duration=1000 // FPS, quality=40, method=4
    )


if __name__ == "__main__":
    main()
