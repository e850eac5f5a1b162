"""Draw the pictures of docs/gallery.md: python -m tools.make_gallery"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from examples.ice_caves.generator import ice_caves
from minegl import Block, Camera, Light, Theme, TiltedCamera, WalkCamera, World, snapshot

ROOT = Path(__file__).parents[1]


def worked_mine() -> World:
    """A mine with a shaft, and a gallery that joins two caves."""
    world = World.generate(seed=209, width=256, height=512)
    for dug in ((192, 0, 2, 11), (185, 10, 7, 2), (194, 9, 2, 2), (189, 11, 4, 1)):
        world.fill(*dug, Block.AIR)
    for x, y in ((176, 12), (184, 11), (205, 12), (211, 11)):
        world.set_block(x, y, Block.TORCH)
    return world


def torch_lit() -> World:
    """A mine with torches along the floors of its caves."""
    world = World.generate(seed=7, width=256, height=512)
    blocks, torches = world.blocks(), list[tuple[int, int]]()
    for y, x in np.argwhere((blocks[:-2] == 0) & (blocks[1:-1] == 0) & (blocks[2:] > 0)).tolist():
        if all(abs(x - u) + abs(y - v) > 12 for u, v in torches):
            torches.append((x, y))
            world.set_block(x, y, Block.TORCH)
    return world


def four_walls(world: World) -> tuple[int, int]:
    """The middle of the 24x12 area that has most of its rarest wall."""
    walls = world.walls()
    places = [(x, y) for y in range(40, 480, 3) for x in range(20, 220, 3)]
    x, y = max(
        places, key=lambda at: np.bincount(walls[at[1] :, at[0] :][:12, :24].ravel(), minlength=4).min()
    )
    return x + 12, y + 6


def zones() -> Image.Image:
    """The mine head, a cave under a lamp in each of the lower zones, and the chamber."""
    world, sheet = World.generate(seed=7, generator="depths"), Image.new("RGB", (1600, 1500))
    for place, (x, y) in enumerate(((64, 13), (43, 159), (68, 265), (100, 370), (99, 434), (64, 499))):
        lamps = [Light(x, y, 12)] if 0 < place < 5 else []
        view = snapshot(world, Camera(x, y, 20), (800, 500), lights=lamps)
        sheet.paste(view, (place % 2 * 800, place // 2 * 500))
    return sheet


def pictures() -> Iterator[tuple[str, Image.Image]]:
    mine, deep = worked_mine(), torch_lit()
    yield "surface", snapshot(mine, Camera(192, 2, 28))
    yield "cave", snapshot(deep, Camera(127, 93, 32))
    yield "close-up", snapshot(deep, Camera(135, 88.5, 80))
    yield "tilted", snapshot(mine, TiltedCamera(190, 4.5, 34, yaw=12))
    yield "walk-overland", snapshot(mine, WalkCamera(176.5, -0.75, -1.5, yaw=32, pitch=-6))
    yield "walk-tunnel", snapshot(mine, WalkCamera(190.5, 11.25, -1.0, yaw=-82, pitch=3))
    yield "whole", snapshot(World.generate(seed=7, width=256, height=240), Camera(128, 112, 5), (1280, 1280))

    bare = World.generate(seed=7, width=256, height=512)
    x, y = four_walls(bare)
    for row in range(-7, 8):
        reach = round(14.5 * (1 - (row / 7.6) ** 4) ** 0.5)
        bare.fill(x - reach, y + row, 2 * reach, 1, Block.AIR)
    lamps = [Light(x + dx, y, 13, (255, 240, 215)) for dx in (-7, 7)]
    yield "walls", snapshot(bare, Camera(x, y, 42), lights=lamps)
    pair = Image.new("RGB", (1280, 384))
    pair.paste(
        Image.fromarray(bare.blendmap(x - 10, y - 6, 20, 12)).resize((640, 384), Image.Resampling.NEAREST)
    )
    pair.paste(snapshot(bare, Camera(x, y, 32), (640, 384), layers=["walls"]), (640, 0))
    yield "blendmap", pair

    ice = World.generate(3, generator=ice_caves, theme=Theme.load(ROOT / "examples" / "ice_caves"))
    yield "ice-caves", snapshot(ice, Camera(70, 16, 32), (1280, 1088))
    yield "depths", zones()


if __name__ == "__main__":
    for name, picture in pictures():
        picture.save(ROOT / "docs" / "images" / f"{name}.jpg", quality=90, subsampling=0)
