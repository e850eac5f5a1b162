import numpy as np
import pytest

from minegl import Block, Renderer, World

NAMES = "earth", "stone", "gold", "obsidian", "mystery", "torch"


@pytest.fixture
def mine():
    world = World.generate(7, 128, None)
    world.fill(60, 0, 2, 9, Block.AIR)
    world.fill(55, 7, 7, 2, Block.AIR)
    world.set_block(56, 7, Block.TORCH)
    return world


@pytest.fixture
def draw(screen):
    """Draw with one long-lived renderer on a cleared screen. Gives [y, x, 3] integers."""
    with Renderer(screen.ctx, World.from_blocks([[0]]), precompile=False) as renderer:

        def picture(world, camera, clear=(0, 0, 0, 0), **options):
            renderer.world = world
            screen.framebuffer.clear(*clear)
            renderer.draw(camera, **options)
            return np.asarray(screen.image()).astype(int)

        picture.renderer = renderer
        yield picture


@pytest.fixture
def flat_theme(make_theme):
    """The built-in ids in flat colours: magenta, but for those given, as stone= or stone_wall=."""

    def make(top="", **colours):
        blocks = [f'[blocks.{name}]\nid = {i}\ntexture = "{name}.png"' for i, name in enumerate(NAMES, 1)]
        walls = [f'[walls.{name}]\nid = {i}\ntexture = "{name}_wall.png"' for i, name in enumerate(NAMES[:4])]
        sky = '[sky]\nzenith = "magenta"\nhorizon = "magenta"\ndeep = "magenta"'
        images = {name + kind: "magenta" for name in NAMES for kind in ("", "_wall")}
        return make_theme("\n".join([top, sky, *blocks, *walls]), **images | colours)

    return make
