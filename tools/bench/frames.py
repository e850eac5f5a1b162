"""Frames of every view, beside the peers'."""

import math
import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

import numpy as np
from PIL import Image

from minegl import Block, Camera, Headless, Light, Renderer, Sprite, TiltedCamera, WalkCamera, World, snapshot
from tools.bench.peers.plain_cubes import PlainCubes
from tools.bench.report import Row, Setting
from tools.bench.timing import MAP, START, call_time, frame_time, output, scrolled

PEERS = {"arcade": ["arcade==3.3.*", "numpy"], "pyscroll": ["pyscroll==2.31", "pygame-ce", "numpy"]}


@cache
def peer(name: str, setting: Setting, zoom: int) -> list[float]:
    """Run a peer over the same map, with one tile a cell: the block, or else the wall."""
    world, folder = World.generate(setting.seed, MAP, MAP), setting.scratch / f"tiles{zoom}"
    folder.mkdir(exist_ok=True)
    np.save(folder / "tiles.npy", np.where(world.blocks(), world.blocks(), 100 + world.walls()))
    np.save(folder / "light.npy", world.light())
    textures = {block.id: block.texture for block in world.theme.blocks.values()}
    for number, texture in (textures | {100 + wall.id: wall.texture for wall in world.theme.walls}).items():
        texture.image.crop((0, 0, 64, 64)).resize((zoom, zoom)).save(folder / f"{number}.png")
    needs = [word for package in PEERS[name] for word in ("--with", package)]
    command = (
        "uv",
        "run",
        "--isolated",
        "--no-project",
        *needs,
        "python",
        "-m",
        f"tools.bench.peers.{name}_tiles",
    )
    return [float(figure) for figure in output(*command, folder, zoom, *setting.resolution).split()]


def arcade(setting: Setting, zoom: int = 32) -> tuple[str, float]:
    return "arcade", peer("arcade", setting, zoom)[0]


def timed(
    setting: Setting, frame: Callable[[Renderer, int], object], frames: int = 600, world: World | None = None
) -> float:
    """On a new world and renderer, so that generating and lighting what comes into view are counted."""
    world = world or World.generate(setting.seed, MAP, MAP)
    with Headless(*setting.resolution) as screen, Renderer(screen.ctx, world) as renderer:

        def finished(index: int) -> None:
            frame(renderer, index)
            screen.ctx.finish()

        return frame_time(finished, frames)


def along(index: int, zoom: float = 32) -> Camera:
    return Camera(*scrolled(index, zoom), zoom)


def flat(setting: Setting) -> Iterator[Row]:
    tiles, (plain, lit) = arcade(setting), peer("pyscroll", setting, 32)
    scrolling = timed(setting, lambda renderer, i: renderer.draw(along(i)))
    yield Row("scrolling underground, 32 px a block", scrolling, peer=tiles, times=8)
    yield Row("the same", scrolling, peer=("pyscroll, light map", lit), times=1)
    yield Row("the same", scrolling, peer=("pyscroll, plain tiles", plain))
    small = arcade(setting, 8)
    yield Row(
        "scrolling, 8 px a block", timed(setting, lambda r, i: r.draw(along(i, 8))), peer=small, times=16
    )

    def dig(renderer: Renderer, index: int) -> None:
        camera, world = along(index), renderer.world
        near = (
            (int(camera.x) + chance.randint(-15, 15), int(camera.y) + chance.randint(-9, 9))
            for _ in range(99)
        )
        x, y = next((cell for cell in near if world.block(*cell)), (int(camera.x), int(camera.y)))
        world.set_block(x, y, Block.AIR if world.block(x, y) else Block.STONE)
        renderer.draw(camera)

    chance = random.Random(setting.seed)
    yield Row("scrolling, and digging a block every frame", timed(setting, dig, 300), peer=tiles, times=3)

    surface = timed(setting, lambda r, i: r.draw(Camera(scrolled(i, 32)[0], 0)), 200)
    yield Row("scrolling along the surface", surface, peer=tiles, times=1)

    def lamps(number: int) -> Callable[[Renderer, int], object]:
        def frame(renderer: Renderer, index: int) -> None:
            camera, turns = along(index), (index / 30 + 2.4 * lamp for lamp in range(number))
            spread = math.sqrt(number)
            lights = [
                Light(camera.x + 3 * spread * math.cos(t), camera.y + 2 * spread * math.sin(t), 6)
                for t in turns
            ]
            renderer.draw(camera, lights=lights)

        return frame

    for number in (1, 20):
        yield Row(f"scrolling, moving lights: {number}", timed(setting, lamps(number), 200), peer=tiles)

    image = Image.new("RGBA", (16, 16), "orange")
    sprites = [
        Sprite(image, START[0] + i % 40 - 20, START[1] + i // 40 * 0.8 - 10, 0.5, 0.5, i) for i in range(1000)
    ]
    crowd = timed(setting, lambda r, i: r.draw(along(i % 2), sprites=sprites), 100)
    yield Row("1,000 lit, turned sprites", crowd, peer=tiles)

    endless = World.generate(setting.seed, 65_536, None)
    jump = timed(setting, lambda r, i: r.draw(Camera(100 + i * 311, 500 + i * 100_003)), 30, endless)
    yield Row("a frame after a jump to new ground", jump, peer=tiles, times=1 / 6)
    zoom = timed(setting, lambda r, i: r.draw(Camera(*START, 24 + i * 7 % 17)), 30)
    yield Row("a frame after a change of zoom", zoom, peer=tiles, times=1 / 6)
    gesture = timed(
        setting, lambda r, i: r.draw(Camera(*START, 16 * 1.03 ** abs(i % 100 - 50)), stretch=True), 100
    )
    yield Row("a frame of a zoom gesture, stretched", gesture, peer=tiles)

    places = count()
    pictures = call_time(lambda: snapshot(endless, Camera(100, 100 * next(places)), setting.resolution), 15)
    yield Row("`snapshot` of a new place, in a loop", pictures)


def solid(setting: Setting) -> Iterator[Row]:
    def tunnelled(width: int, height: int | None) -> World:
        world = World.generate(setting.seed, width, height)
        world.fill(2, 23, 60, 3, Block.AIR)
        return world

    views: dict[str, Callable[[int], TiltedCamera | WalkCamera]] = {
        "tilted": lambda i: TiltedCamera(26 + i % 100 / 8, 22 + i % 100 / 16),
        "tilted, at the surface": lambda i: TiltedCamera(26 + i % 100 / 8, 0),
        "walk, in a tunnel": lambda i: WalkCamera(10 + i % 100 / 8, 25.25, yaw=90 + 40 * math.sin(i / 9)),
        "walk, at the surface": lambda i: WalkCamera(10 + i % 100 / 8, -0.75, yaw=50 + 40 * math.sin(i / 9)),
    }
    for name, view in views.items():
        yield from _solid_view(setting, name, view, tunnelled(64, 48), tunnelled(65_536, None))


def _solid_view(
    setting: Setting, name: str, view: Callable[[int], TiltedCamera | WalkCamera], small: World, huge: World
) -> Iterator[Row]:
    with Headless(1, 1) as screen:
        cubes = PlainCubes(screen.ctx, small, setting.resolution)

        def plain(index: int) -> None:
            cubes.draw(view(index))
            screen.ctx.finish()

        baseline = "a draw call a cube", frame_time(plain, 15)
    ours, large = (timed(setting, lambda r, i: r.draw(view(i)), 15, world) for world in (small, huge))
    yield Row(f"{name}, 64x48", ours, peer=baseline, times=2)
    yield Row(f"{name}, 65536xinf", large, under=33.3)
