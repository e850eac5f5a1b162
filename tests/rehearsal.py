"""Uses every feature that has a kernel, and writes the text of minegl/kernels.txt to the file that is named.

If a test says that a kernel is never reached, add a use of it here, through the interface that users call.
"""

# ruff: noqa: E402
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from minegl import kernel_cache, precompile

HEADER = """# Each kernel that Python calls, and the types of its arguments. precompile.py reads this.
# Do not edit it. Run: pytest tests/test_precompile.py --renew-kernels"""
SIZE = 160, 120
lines = []
compile_kernel = kernel_cache.KernelCache.compile


def record(cache, signature):
    if not cache._is_called_by_kernel():
        lines.append(precompile.line_for(cache._kernel, signature))
    return compile_kernel(cache, signature)


kernel_cache.KernelCache.compile = record  # This must come before any kernel is imported.

from minegl import Camera, Headless, Light, Renderer, Sprite, TiltedCamera, WalkCamera, World, snapshot
from minegl.game import Game
from minegl.kit import Input


def first_picture(generator):
    """As `minegl render` draws it, so that its kernels come first, in the order of their use."""
    renderer.world = World.generate(7, generator=generator)
    snapshot(renderer.world, resolution=SIZE)


def play():
    game = Game(renderer.world)
    for _ in range(3):
        game.tick(Input())
        game.draw(renderer, SIZE)


def edit():
    world = renderer.world
    x, y, walls = world.width // 2, world.ground + 20, len(world.theme.walls)
    world.fill(x - 4, y - 4, 8, 8, "air")
    world.set_block(x, y - 2, "torch")
    for size in 1, 4:  # A slice of one cell is contiguous where a larger one is not.
        world.pour(x, y, size, size, "water")
        world.flow(x, y, size, size)
        world.light(x, y, size, size)
        world.paint(x, y, size / 2, "stone", 0.5)
        for dtype in np.uint8, np.float64:
            world.set_weights(x, y, np.ones((size, size, walls), dtype))
    for camera in Camera(x, y, 16), Camera(x + 0.5, y + 0.5, 1), TiltedCamera(x, y, 16), WalkCamera(x, y):
        renderer.draw(camera, lights=[Light(x, y - 1, 4)])
    renderer.draw(Camera(x, y, 16), sprites=[Sprite(Image.new("RGB", (1, 1)), x + 2, y, 1, 1, shadow=True)])


def shaft():
    World.generate(7, generator="shaft").blocks(0, 0, 8, 64)


groups = [HEADER]
with Headless(*SIZE) as screen, Renderer(screen.ctx, World.from_blocks([[0]])) as renderer:
    for task in (lambda: first_picture("mine"), lambda: first_picture("depths"), play, edit, shaft):
        task()
        groups.append("\n".join(dict.fromkeys(lines)))  # Two threads may each ask for the same kernel.
        lines.clear()
Path(sys.argv[1]).write_text("\n\n".join(filter(None, groups)) + "\n", "utf-8", newline="\n")
