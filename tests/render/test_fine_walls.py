"""Walls that are painted more finely than a block."""

import random

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Renderer, TiltedCamera, WalkCamera, World

WALLS = ["walls"]


def room(scale, theme=None):
    world = World.from_blocks(np.zeros((80, 200)), walls=np.zeros((80, 200)), ground=0, theme=theme)
    world.blend_scale = scale
    return world


@pytest.mark.parametrize("y", [20.125, 20.25, 21])
def test_a_line_a_quarter_of_a_block_wide_is_unbroken_and_thin(screen, draw, flat_theme, y):
    world = room(4, flat_theme(earth_wall="black", stone_wall="white"))
    world.paint(20, y, 12, "stone", brush=Image.new("L", (96, 1), 255))
    screen.resize(640, 64)
    is_bright = draw(world, Camera(20, y, 32), layers=WALLS)[..., 1] > 70
    assert 6 <= is_bright.sum(axis=0).min() <= is_bright.sum(axis=0).max() <= 18
    assert not is_bright[:22].any() and not is_bright[42:].any()


def test_raising_the_scale_changes_no_pixel_and_only_fine_paint_is_uploaded(screen, draw):
    world, camera, uploads, pictures = World.generate(7), Camera(64, 100, 16), [], []
    screen.resize(320, 200)
    for scale in (1, 8):
        world.blend_scale = scale
        pictures.append(draw(world, camera, layers=WALLS))
    assert np.abs(pictures[0] - pictures[1]).max() <= 1
    for x, radius in ((64.5, 0), (64.5, 0.3), (60.5, 0.3)):
        before = draw.renderer.counters.uploaded_bytes
        world.paint(x, 100.5, radius, "obsidian")
        draw(world, camera, layers=WALLS)
        uploads.append(draw.renderer.counters.uploaded_bytes - before)
    assert uploads[0] == 0 < min(uploads[1:]) <= max(uploads) < 2000


@pytest.mark.parametrize("view", [Camera, TiltedCamera, WalkCamera])
def test_fine_paint_shows_in_every_view_and_is_never_stale(screen, draw, view):
    chance, world = random.Random(2), room(1)
    screen.resize(120, 90)
    layers = ["walls", "blocks"]  # With the blocks, each quad gets the least shader that its cells need.
    x, y, zoom, shown = 20, 20, 16, 0
    with Renderer(screen.ctx, world, precompile=False) as new:
        for step in range(24):
            world.blend_scale = 1 if step < 1 else 2 if step < 8 else 8
            x = x + chance.choice([0, 0, 3, -3]) if step % 6 else (x + 64) % 192
            zoom = chance.choice([zoom, zoom, 3, 5, 9, 24])
            camera = view(x, y) if view is WalkCamera else view(x, y, zoom)
            before = draw(world, camera, layers=layers)
            world.paint(
                x + chance.uniform(-1, 1),
                y + chance.uniform(-1, 1),
                chance.choice([0.2, 0.6, 3]),
                1 + step % 3,
            )
            if step % 5 == 4:
                world.fill_walls(x - 1, y - 1, 2, 1, chance.choice(["earth", "gold", None]))
            picture = draw(world, camera, layers=layers)
            shown += (picture != before).any()
            new._drop_passes()
            screen.framebuffer.clear()
            new.draw(camera, layers=layers)
            assert np.abs(picture - np.asarray(screen.image())).max() <= 1
    assert shown > 18
