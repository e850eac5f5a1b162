"""Moving lights, beside pygame-light2d, and the time of day."""

from collections.abc import Iterator
from statistics import fmean

from minegl import Block, Camera, Light, Renderer, Sprite, World
from minegl.kit import load_image
from tools.bench.frames import along, beside_arcade, ours, peer
from tools.bench.report import Row, Setting
from tools.bench.timing import LIGHT_RADIUS, MAP, PILLARS, START, in_turns, light_places, scrolled


def rows(setting: Setting) -> Iterator[Row]:
    def in_hall(count: int, frames: int, casters: int = 0) -> Iterator[list[float]]:
        """Open space is the worst case, as rock would stop the light early."""
        world, (x, y) = World.generate(setting.seed, MAP, MAP), START
        world.fill(x - 30, y - 20, 60, 40, Block.AIR)
        for dx, dy in PILLARS:
            world.set_block(x + dx, y + dy, Block.STONE)

        def frame(renderer: Renderer, index: int) -> None:
            lights = [Light(x + dx, y + dy, LIGHT_RADIUS) for dx, dy in light_places(index, count)]
            places = light_places(-index, casters)  # They go round the other way.
            sprites = [
                Sprite(load_image("miner"), x + dx, y + dy, 1.5, 1.5, shadow=True) for dx, dy in places
            ]
            renderer.draw(Camera(x, y), lights=lights, sprites=sprites)

        return ours(setting, frame, frames, world)

    for count in (1, 20):
        mine, theirs = map(fmean, in_turns(in_hall(count, 60), peer("light2d", setting, kind=str(count))))
        yield Row(f"moving, shadowed lights: {count}", mine, peer=("pygame-light2d", theirs))
    mine, theirs = map(fmean, in_turns(in_hall(20, 60, casters=20), peer("light2d", setting, kind="20")))
    yield Row("20, with 20 moving sprites that cast shadows", mine, peer=("pygame-light2d", theirs))
    thousand, twenty = map(fmean, in_turns(in_hall(1000, 15), in_hall(20, 60)))
    yield Row("1,000 moving, shadowed lights", thousand, peer=("20 of them", twenty))

    def day(renderer: Renderer, index: int) -> None:
        renderer.draw(Camera(scrolled(index, 32)[0], 0), hour=index * 24 / 3600)

    # At 60 frames a second, the six rounds are one whole day.
    yield beside_arcade(setting, "scrolling along the surface, through a day of one minute", day, 600)
    still = [Light(START[0] + 8 * i, START[1] + 4 * i + 5 * (i % 3 - 1), LIGHT_RADIUS) for i in range(20)]
    yield beside_arcade(
        setting, "scrolling under 20 still lights", lambda r, i: r.draw(along(i), lights=still), 400
    )
