"""Liquids: a step of the flow, and frames with moving and with still liquid."""

from collections.abc import Iterator
from statistics import fmean, median

import numpy as np

from minegl import Block, Camera, Rect, Renderer, World
from tools.bench.frames import along, ours, peer
from tools.bench.report import Row, Setting
from tools.bench.timing import MAP, START, in_turns, rounds

HALL = Rect(START[0] - 64, START[1] - 64, 128, 128)  # as large as the area that a stage lets flow
LEAST_MOVING = 10_000


def rain(world: World, step: int) -> None:
    """Pour at the top of the hall and drain its floor. The amount varies, so every cell keeps changing."""
    world.pour(HALL.x + 22, HALL.y, 84, 1, "water", 40 + step * 37 % 100)
    world.pour(HALL.x, HALL.bottom - 1, HALL.width, 1, None)
    world.flow(*HALL)


def raining(seed: int) -> World:
    world = World.generate(seed, MAP, MAP)
    world.fill(*HALL, Block.AIR)
    for step in range(HALL.height):
        before = world.levels(*HALL)
        rain(world, step)
    if (moving := np.count_nonzero(before != world.levels(*HALL))) < LEAST_MOVING:
        raise RuntimeError(f"only {moving} cells move")
    return world


def rows(setting: Setting) -> Iterator[Row]:
    world = raining(setting.seed)
    steps = next(rounds(lambda step: rain(world, step), 200))
    yield Row("a step of the flow, with 10,000 cells moving", median(steps))

    # The rain covers the whole picture at the first zoom, and is all in sight at the second.
    for zoom in (32, 5):

        def frame(renderer: Renderer, index: int, zoom: int = zoom) -> None:
            rain(renderer.world, index)
            renderer.draw(Camera(*START, zoom), time=index / 60)

        contestants = ours(setting, frame, 30, raining(setting.seed)), peer("arcade", setting, zoom)
        mine, theirs = map(fmean, in_turns(*contestants))
        yield Row(f"that step and a frame, {zoom} px a block", mine, peer=("arcade", theirs))

    def dam_break(renderer: Renderer, index: int) -> None:
        world = renderer.world
        if index % 100 == 0:
            world.fill(*HALL, Block.AIR)
            world.pour(*HALL, None)
            world.pour(HALL.x, HALL.y, 80, HALL.height, "water")
        world.flow(*HALL)
        renderer.draw(Camera(START[0] + 16, START[1]), time=index / 60)

    mine, theirs = map(fmean, in_turns(ours(setting, dam_break, 100), peer("arcade", setting)))
    yield Row("a step and a frame as 10,000 cells of water collapse", mine, peer=("arcade", theirs))

    def scroll(renderer: Renderer, index: int) -> None:
        renderer.draw(along(index), time=index / 60)

    flooded = World.generate(setting.seed, MAP, MAP)
    flooded.pour(0, START[1], MAP, MAP, "water")
    mine, dry = map(fmean, in_turns(ours(setting, scroll, 200, flooded), ours(setting, scroll, 200)))
    yield Row("scrolling through flooded caves", mine, peer=("dry caves", dry))
