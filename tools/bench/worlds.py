"""Generating, reading, editing and files, through Python."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import count, cycle
from pathlib import Path

import numpy as np
from opensimplex import OpenSimplex
from PIL import Image

import minegl
from minegl import Block, Camera, World
from tools.bench.peers import plain_weights
from tools.bench.report import Row, Setting
from tools.bench.timing import call_time

LARGE = 8400, 2400
SPLAT_MAP = 4096, 4096


def rows(setting: Setting) -> Iterator[Row]:
    seeds = count(setting.seed)
    xs, ys = (np.arange(side) / 24 for side in LARGE)
    noise = "one `noise2array`", call_time(lambda: OpenSimplex(next(seeds)).noise2array(xs, ys))
    blocks = call_time(lambda: World.generate(next(seeds), *LARGE).blocks())
    yield Row("all blocks of 8400x2400", blocks, peer=noise)
    yield Row("all blocks of 128x512", call_time(lambda: World.generate(next(seeds)).blocks(), 21))
    for name, size, area, calls in (
        ("all of 8400x2400", LARGE, (0, 0, *LARGE), 3),
        ("a screen, 128x64", (128, 512), (0, 256, 128, 64), 101),
    ):
        mine, depths = (
            call_time(partial(_generate, setting.seed, generator, size, area), calls)
            for generator in ("mine", "depths")
        )
        yield Row(f"`depths`: {name}", depths, peer=("`mine`", mine))

    def first_frame(width: int, height: int | None) -> None:
        # Both worlds fill this view, so both draw as much.
        world = World.generate(next(seeds), width, height)
        minegl.snapshot(world, Camera(width / 2, 0, setting.resolution[0] / 32), setting.resolution)

    small, huge = (call_time(partial(first_frame, *size), 15) for size in ((32, 64), (65_536, None)))
    yield Row("a new 65536xinf world, to its first frame", huge, peer=("32x64", small))

    world = World.generate(setting.seed, 1000, 1000)
    cells = np.random.default_rng(setting.seed).integers(1000, size=(100_000, 2)).tolist()
    world.blocks()
    yield Row("100,000 calls of `block`", call_time(lambda: [world.block(x, y) for x, y in cells]))

    def dig() -> None:
        block = next(seeds) % 3
        for x, y in cells:
            world.set_block(x, y, block)

    yield Row("`blendmap` of 1000x1000", call_time(world.blendmap))
    yield Row("`light` of 1000x1000", call_time(world.light))
    yield Row("`light` of one cell", call_time(lambda: world.light(500, 500, 1, 1), 101))
    yield Row("100,000 calls of `set_block`", call_time(dig))
    fill = call_time(lambda: world.fill(0, 0, 1000, 1000, next(seeds) % 3))
    yield Row("`fill` of 1000x1000", fill)
    grids = cycle(np.random.default_rng(setting.seed).integers(6, size=(2, 1000, 1000)))
    placing = call_time(lambda: world.set_blocks(0, 0, next(grids)))
    yield Row("`set_blocks` of 1000x1000", placing, peer=("`fill`", fill))


def _generate(seed: int, generator: str, size: tuple[int, int], area: tuple[int, int, int, int]) -> None:
    """The seed stays the same, as setting up a new one's noise would outweigh a screen of cells."""
    World.generate(seed, *size, generator=generator).blocks(*area)


def files(setting: Setting) -> Iterator[Row]:
    warnings.simplefilter("ignore", minegl.MineglWarning)
    small, large = (World.generate(setting.seed, side, side) for side in (1000, 3163))
    for suffix in ("csv", "npy", "png", "tmx", "tmj"):
        path, writing, reading = setting.scratch / f"map.{suffix}", [], []
        for world in (small, large):
            writing.append(call_time(partial(minegl.save, world, path)))
            reading.append(call_time(partial(minegl.load, path)))
        yield Row(f"write 1000x1000 as .{suffix}", writing[0], larger=("10x the cells", writing[1]))
        yield Row("read it", reading[0], larger=("10x the cells", reading[1]))

    endless, path = World.generate(setting.seed, 65_536, None), setting.scratch / "endless.mine"
    endless.fill(100, 0, 2, 64_000, Block.AIR)
    yield Row(
        "save an endless world with a shaft 64,000 deep", call_time(partial(minegl.save, endless, path))
    )
    yield Row("load it", call_time(partial(minegl.load, path)))
    for layout in ("rgb", "rgba", "gray"):
        export = partial(minegl.export_blendmaps, small, setting.scratch / layout, layout=layout)
        yield Row(f"export 1000x1000 as {layout}", call_time(export))
    chunked = partial(
        minegl.export_blendmaps,
        World.generate(setting.seed),
        setting.scratch / "chunks",
        chunks=True,
        pad=1,
        scale=4,
        bundle=True,
    )
    yield Row("export 128x512 with chunks, padding, scale 4 and the bundle", call_time(chunked))


def weights(setting: Setting) -> Iterator[Row]:
    world, walls = World.generate(setting.seed), cycle(range(4))
    dab = call_time(lambda: world.paint(64.3, 100.3, 32, next(walls), 0.3), 201)
    yield Row("`paint`, 64 blocks wide", dab)

    # Every cell is mixed, in patches about 32 blocks across.
    patches = np.random.default_rng(setting.seed).random((4, 128, 128), np.float32)
    layers = [Image.fromarray(patch).resize(SPLAT_MAP, Image.Resampling.BICUBIC) for patch in patches]
    blocks = np.ones(SPLAT_MAP, np.uint8)
    painted = World.from_blocks(blocks)
    painted.set_weights(0, 0, np.dstack([np.asarray(layer) for layer in layers]).clip(0, 1) ** 3)
    grid = painted.weights()
    for layout in ("rgb", "rgba", "gray"):
        ours, theirs = setting.scratch / f"soft-{layout}", setting.scratch / f"plain-{layout}"
        export = call_time(partial(minegl.export_blendmaps, painted, ours, layout=layout))
        plain = call_time(partial(plain_weights.write, grid, theirs, layout))
        yield Row(f"export 4096x4096 weights as {layout}", export, peer=("a plain script", plain))

        # Both read the plain script's images. Each import gets a new world, so that it changes every cell.
        fresh = [World.from_blocks(blocks) for _ in range(3)]
        imported = call_time(partial(_import_into_next, fresh, theirs))
        peer = "a plain script", call_time(partial(plain_weights.read, theirs, layout))
        yield Row("import them", imported, peer=peer)


def _import_into_next(worlds: list[World], folder: Path) -> None:
    minegl.import_blendmap(worlds.pop(), folder)
