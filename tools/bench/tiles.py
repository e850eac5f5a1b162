"""Autotiles: the same caves in tiles and in the built-in rock."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from minegl import Renderer, World
from tools.bench.frames import along, ours, peer
from tools.bench.report import Row, Setting
from tools.bench.timing import MAP, in_turns
from tools.make_tiles import write_theme


def worlds(setting: Setting) -> tuple[World, World]:
    """Tiled and plain. Each has one block and one wall."""
    is_solid = World.generate(setting.seed, MAP, MAP).blocks() > 0
    theme, walls = write_theme(setting.scratch), np.zeros(is_solid.shape, np.uint8)
    tiled = World.from_blocks(is_solid * theme.block_id("ground"), walls=walls, theme=theme)
    return tiled, World.from_blocks(is_solid.astype(np.uint8), walls=walls)


def rows(setting: Setting) -> Iterator[Row]:
    def scroll(renderer: Renderer, index: int) -> None:
        renderer.draw(along(index))

    contestants = (ours(setting, scroll, 200, world) for world in worlds(setting))
    tiled, plain, theirs = map(fmean, in_turns(*contestants, peer("arcade", setting)))
    yield Row("scrolling through autotiles", tiled, peer=("arcade", theirs))
    yield Row("the same, beside the built-in rock", tiled, peer=("plain blocks", plain))

    def mine(renderer: Renderer, index: int) -> None:
        world, camera = renderer.world, along(index)
        x, y = int(camera.x) + index * 7 % 31 - 15, int(camera.y) + index * 5 % 19 - 9
        world.set_block(x, y, 0 if world.block(x, y) else min(world.theme.blocks))
        renderer.draw(camera)

    tiled, plain = map(fmean, in_turns(*(ours(setting, mine, 100, world) for world in worlds(setting))))
    yield Row("digging or building autotiles in every frame", tiled, peer=("plain blocks", plain))
