"""Whatever was drawn before, a frame equals a new renderer's."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Light, Renderer, Sprite, TiltedCamera, WalkCamera, World
from minegl.world.light.fixed import FixedLight


@pytest.fixture
def check(screen, draw):
    """Draw with the long-lived renderer and with one that has forgotten everything, and compare."""
    with Renderer(screen.ctx, None, precompile=False) as new:

        def compare(world, camera, **options):
            picture = draw(world, camera, **options)
            new._drop_passes()  # It keeps only its compiled shaders and the theme's textures.
            new.world = world
            screen.framebuffer.clear()
            new.draw(camera, **options)
            assert np.abs(picture - np.asarray(screen.image())).max() <= 1

        yield compare


def test_an_edit_out_of_sight_in_a_narrow_window(screen, check):
    screen.resize(160, 720)
    world = World.from_blocks(np.full((600, 128), Block.STONE))
    for y in (305, 307, 328):
        check(world, Camera(64, y, 3))
    world.fill(60, 171, 8, 2, Block.AIR)
    for y in (328, 290.667):
        check(world, Camera(64, y, 3))


def test_digging_a_cell_that_has_no_wall_lets_daylight_in(check):
    world = World.from_blocks(np.full((200, 128), Block.STONE))
    world.fill(0, 100, 128, 4, Block.AIR)
    world.set_wall(50, 99, None)
    check(world, Camera(50, 101, 12))
    world.set_block(50, 99, Block.AIR)
    check(world, Camera(50, 101, 12))


def test_digging_near_a_buried_pool_lifts_its_gloom_and_dry_digging_leaves_it(check):
    world = World.from_blocks(np.full((64, 64), Block.STONE), ground=0)
    world.fill(30, 30, 4, 4, Block.AIR)
    world.pour(30, 30, 4, 4, "water")
    camera = Camera(32, 32, 8)
    check(world, camera, ambient=4)
    for x, y in ((14, 32), (36, 31), (31, 29), (31, 34)):
        world.set_block(x, y, Block.AIR)
        check(world, camera, ambient=4)


def test_painting_a_wall_that_has_its_own_ambient_colour_changes_the_light(check):
    world = World.generate(7, generator="depths")
    world.fill(56, 55, 16, 10, Block.AIR)
    for _ in range(3):
        check(world, Camera(64, 60, 12))
        world.paint(64, 60, 12, "scorch", 0.2)


def test_a_moving_lamp_reuses_the_fixed_light_until_anything_else_changes(check, draw, monkeypatch):
    hall, camera = World.from_blocks(np.full((100, 80), Block.STONE)), Camera(30, 60, 12)
    hall.fill(10, 45, 50, 40, Block.AIR)
    options = {"hour": 9, "ambient": 1}
    changes = [
        lambda: hall.set_block(32, 61, Block.STONE),
        lambda: hall.set_block(20, 60, Block.TORCH),
        lambda: hall.pour(42, 64, 1, 1, "lava"),
        lambda: options.update(ambient=0.5),
        lambda: hall.set_wall(28, 46, None),
        lambda: options.update(hour=17),
    ]
    for change in changes:
        change()
        draw(hall, camera, lights=[Light(30.5, 60.5, 5)], **options)
        with monkeypatch.context() as patched:
            patched.delattr(FixedLight, "work_out")
            draw(hall, camera, lights=[Light(31.2, 60.5, 5)], **options)
        check(hall, camera, lights=[Light(31.2, 60.5, 5)], **options)


def test_a_first_picture_loads_only_the_materials_in_sight_and_a_later_one_the_rest(screen, draw):
    world = World.from_blocks(np.full((64, 256), Block.STONE), ground=0)
    world.fill(20, 28, 8, 6, Block.AIR)
    world.fill(200, 28, 8, 6, Block.GOLD)
    world.paint(204, 31, 6, "obsidian")
    cameras = Camera(24, 31, 16), Camera(204, 31, 16)
    first = draw(world, cameras[0])
    assert not draw.renderer._materials.is_whole
    later = draw(world, cameras[1])
    with Renderer(screen.ctx, world) as whole:
        for camera, picture in zip(cameras, (first, later), strict=True):
            whole.draw(camera)
            assert whole._materials.is_whole and np.array_equal(picture, screen.image())


def test_a_dug_block_costs_one_query_and_one_small_read(draw, monkeypatch):
    world, camera, calls = World.generate(7, generator="depths"), Camera(64, 60, 12), []
    draw(world, camera, lights=[Light(64, 60)])
    world.set_block(64, 60, Block.AIR if world.block(64, 60) else Block.STONE)
    for name in ("changes", "cells"):
        plain = getattr(World, name)
        monkeypatch.setattr(World, name, lambda *given, plain=plain: calls.append(given[1]) or plain(*given))
    draw(world, camera, lights=[Light(64, 60)])
    assert calls == [world.revision - 1, (64, 60, 1, 1)]


RICHER_BLOCKS = """extends = "classic"
blocks.tile = { id = 16, texture = "art.png", variants = 4 }
blocks.glass = { id = 17, texture = "art.png", opaque = false, tint = "#ffffff80" }
blocks.tree = { id = 18, texture = "art.png", size = [5, 9], variants = 2 }
blocks.fire = { id = 19, texture = "art.png", size = [2, 3], frames = 2, glow = "orange" }
"""


@pytest.mark.parametrize("view", [Camera, TiltedCamera, WalkCamera])
def test_edits_of_glass_and_large_props_in_and_out_of_sight(screen, check, make_theme, view):
    chance, theme = random.Random(1), make_theme(RICHER_BLOCKS, art=Image.effect_noise((16, 16), 60))
    blocks = np.zeros((70, 70))
    blocks[40] = Block.STONE
    world = World.from_blocks(blocks, theme=theme)
    screen.resize(120, 90)
    x, y, placed = 32, 36, []
    for _ in range(12):
        x, y = x + chance.choice([0, 0, -2, 2]), y + chance.choice([0, 0, -2, 2])
        for block in (16, 17, 18, 19):
            placed.append((x + chance.randint(-8, 8), y + chance.randint(-4, 12)))
            world.set_block(*placed[-1], block)
        for _ in range(3):
            world.set_block(*placed.pop(chance.randrange(len(placed))), Block.AIR)
        check(world, view(x, y) if view is WalkCamera else view(x, y, 12))


@pytest.mark.parametrize("seed", range(8))
def test_journeys_zooms_narrow_windows_and_edits(screen, draw, check, seed):
    chance, world = random.Random(seed), World.generate(seed, 200, 400, caves=2)
    screen.resize(*chance.choice([(24, 400), (400, 20), (160, 120)]))
    camera, options = Camera(100, chance.choice([0, 8, 60]), chance.choice([1, 3, 7.3, 13, 32])), {}
    for _ in range(60):
        # Up to twice as far as the window's edge, or as far as light goes past it.
        across, down = (int(side / camera.zoom) + chance.choice([2, 40]) for side in screen.framebuffer.size)
        x, y = int(camera.x) + chance.randint(-across, across), int(camera.y) + chance.randint(-down, down)
        match chance.choice("ppppjeeeeeffwwlllhaz3qqqsss"):
            case "p":
                dx, dy = (chance.uniform(-70, 70) / camera.zoom for _ in range(2))
                camera = replace(camera, x=camera.x + dx, y=max(camera.y + dy, -9))
            case "j":
                camera = replace(camera, x=min(max(x, 0), 200), y=min(max(y, 0), 400))
            case "e":
                world.fill(x, y, 1, 1, chance.choice([0, 0, 2, 3, 5, 6, 6]))
            case "f":
                world.fill(
                    x,
                    chance.choice([0, y]),
                    chance.randint(1, 9),
                    chance.randint(1, 30),
                    chance.choice([0, 0, 1, 6]),
                )
            case "q":
                x, y = chance.choice([(x, y), (int(camera.x) - 3, int(camera.y) - 3)])
                area = x, y, chance.randint(1, 14), chance.randint(1, 14)
                if chance.random() < 0.7:
                    world.fill(*area, Block.AIR)
                world.pour(
                    *area, chance.choice(["water", "water", "lava", None]), chance.choice([255, 255, 70])
                )
            case "s":
                for _ in range(chance.choice([1, 1, 9])):
                    world.flow(int(camera.x) - 40, int(camera.y) - 40, 80, 80)
            case "w":
                world.fill_walls(x, y, chance.randint(1, 3), 1, chance.choice([None, None, 2]))
            case "l":
                light = Light(
                    x + chance.random(), y + 0.3, chance.choice([0.4, 6, 50]), spread=chance.choice([80, 360])
                )
                options["lights"] = [light, *options.get("lights", [])][: chance.randint(0, 4)]
            case "h":
                options["hour"] = chance.uniform(0, 24)
            case "a":
                options["ambient"] = chance.random()
            case "z":
                camera = replace(camera, zoom=chance.choice([1, 1.6, 3, 6, 11.9, 12, 50]))
            case "3":
                check(world, chance.choice([TiltedCamera, WalkCamera])(camera.x, camera.y), **options)
        check(world, camera, **options)


def test_a_pixel_art_sky_is_rounded_alike_wherever_the_view_came_from(screen, check, make_theme):
    text = 'extends = "classic"\npixel_art = true\nsky = { image = "art.png", height = 4 }'
    world = World.generate(1, 200, 20, theme=make_theme(text, art=Image.effect_noise((192, 64), 90)))
    for x in range(10, 60, 3):
        check(world, Camera(x, -4, 24), layers=["sky"])


def test_the_canvas_is_smoothed_again_when_the_light_is_switched_off(check, mine):
    for layers in (None, ["sky", "overland", "walls", "blocks", "decor"], None):
        check(mine, TiltedCamera(58, 7, 20), layers=layers)


@pytest.mark.parametrize("camera", [Camera(60, 8, 12), Camera(52.5, 19, 60)])
def test_a_beam_follows_the_hour_also_into_a_view_that_had_none(check, camera):
    world = World.from_blocks(np.full((60, 128), Block.STONE), ground=0)
    world.fill(59, 0, 2, 1, Block.AIR)
    world.fill(40, 1, 40, 22, Block.AIR)
    for hour in (14, 14.05, 14.1, 16, 17.5, 17.52, 7):
        check(world, camera, hour=hour)


def test_shadows_follow_their_sprites_under_lamps_flames_and_sunbeams(check):
    chance, world = random.Random(2), World.from_blocks(np.zeros((40, 60)), walls=np.ones((40, 60)), ground=0)
    world.fill_walls(27, 14, 2, 1, None)
    world.set_block(22, 19, Block.TORCH)
    images = [Image.new("RGBA", (4, 4), (9, 9, 9, alpha)) for alpha in (255, 100)]
    sprites = [Sprite(images[0], 24 + 4 * i, 18 + i, 1.5, 0.7, 40 * i, shadow=True) for i in range(4)]
    lights = [Light(34, 17, 9), Light(46, 22, 20)]
    for step in range(14):
        one = sprites[index := chance.randrange(len(sprites))]
        sprites[index] = chance.choice(
            [
                one._replace(x=one.x + chance.uniform(-2, 2), y=one.y + chance.uniform(-2, 2)),
                one._replace(image=images[one.image is images[0]]),
                one._replace(angle=one.angle + 50),
            ]
        )
        shown = sprites[: (4, 4, 4, 3, 4, 0, 4)[step % 7]]
        check(world, Camera(30 + step // 5, 20, 12), lights=lights, sprites=shown)


@pytest.mark.parametrize("camera", [Camera(16, 16, 12), TiltedCamera(16, 16, 12), WalkCamera(16, 16, 0, 80)])
def test_edits_of_shapes_among_water_decor_and_a_lamp(screen, check, camera):
    chance, world = random.Random(2), World.from_blocks(np.random.default_rng(2).random((32, 32)) < 0.5)
    world.fill(14, 14, 5, 3, Block.AIR)
    world.pour(0, 17, 32, 15, "water")
    screen.resize(160, 120)
    for _ in range(6):
        check(world, camera, lights=[Light(16, 15, 9)], time=1)
        for _ in range(5):
            world.set_shapes(chance.randint(8, 24), chance.randint(10, 22), [[chance.randrange(6)] * 2])
        world.fill_walls(chance.randint(10, 20), chance.randint(11, 20), 4, 1, chance.choice([None, None, 1]))
        world.flow()


TILED_BLOCKS = """walls.plain = { id = 0, texture = "art.png" }
blocks.rock = { id = 16, texture = "art.png" }
blocks.turf = { id = 17, texture = "art.png", layout = "47", joins = ["rock"] }
blocks.snow = { id = 18, texture = "art.png", layout = "16 corners", frames = 2, joins = ["turf"] }
blocks.fence = { id = 19, texture = "art.png", layout = "16", variants = 2, solid = false }
"""


def test_tiles_join_up_again_after_edits(screen, check, make_theme):
    random = np.random.default_rng(3)
    art = Image.fromarray(random.integers(0, 256, (16, 48, 4), np.uint8))
    blocks = [0, 0, 16, 17, 17, 18, 18, 19]
    world = World.from_blocks(random.choice(blocks, (24, 40)), theme=make_theme(TILED_BLOCKS, art=art))
    world.pour(0, 13, 40, 11, "water")
    screen.resize(160, 120)
    for x in range(8, 26, 3):
        check(world, Camera(x, 12, 12), time=x / 10)
        for _ in range(6):
            world.set_block(x + random.integers(-7, 8), random.integers(6, 18), random.choice(blocks))
            world.set_shapes(x + random.integers(-7, 8), random.integers(6, 18), [[random.integers(6)]])
