"""Frames of every view, beside the peers'."""

import math
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from statistics import fmean

import numpy as np

from minegl import Block, Bloom, Camera, Headless, Light, Renderer, TiltedCamera, WalkCamera, World, snapshot
from tools.bench.report import Row, Setting
from tools.bench.timing import MAP, ROOT, START, call_time, in_turns, rounds, scrolled, slowest

Frame = Callable[[Renderer, int], object]

# arcade is in the development environment. These peers get an environment of their own.
PEERS = {
    "pyscroll": ["pyscroll==2.31", "pygame-ce", "numpy"],
    "light2d": ["pygame-light2d==2.1.*", "pygame-ce"],
}


@cache
def _started(name: str, setting: Setting, zoom: int) -> subprocess.Popen[str]:
    """Start a peer over the same map, with one tile a cell: the block, or else the wall."""
    world, folder = World.generate(setting.seed, MAP, MAP), setting.scratch / f"tiles{zoom}"
    folder.mkdir(exist_ok=True)
    np.save(folder / "tiles.npy", np.where(world.blocks(), world.blocks(), 100 + world.walls()))
    np.save(folder / "light.npy", world.light())
    textures = {block.id: block.texture for block in world.theme.blocks.values()}
    for number, texture in (textures | {100 + wall.id: wall.texture for wall in world.theme.walls}).items():
        texture.image.crop((0, 0, 64, 64)).resize((zoom, zoom)).save(folder / f"{number}.png")
    python = [sys.executable]
    if name in PEERS:
        needs = [word for package in PEERS[name] for word in ("--with", package)]
        python = ["uv", "run", "--isolated", "--no-project", *needs, "python"]
    command = *python, "-m", f"tools.bench.peers.{name}_tiles"
    words = [str(word) for word in (*command, folder, zoom, *setting.resolution)]
    return subprocess.Popen(words, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def peer(name: str, setting: Setting, zoom: int = 32, kind: str = "plain") -> Iterator[list[float]]:
    """A peer's rounds of scrolling."""
    process = _started(name, setting, zoom)
    assert process.stdout
    while True:
        print(kind, file=process.stdin, flush=True)
        if not (times := process.stdout.readline().split()):
            raise RuntimeError(f"{name} has stopped")
        yield [float(time) for time in times]


def ours(setting: Setting, frame: Frame, frames: int, world: World | None = None) -> Iterator[list[float]]:
    """On a new world and renderer, so that generating and lighting what comes into view are counted."""
    world = world or World.generate(setting.seed, MAP, MAP)
    with Headless(*setting.resolution) as screen, Renderer(screen.ctx, world) as renderer:

        def finished(index: int) -> None:
            frame(renderer, index)
            screen.ctx.finish()

        yield from rounds(finished, frames)


def along(index: int, zoom: float = 32) -> Camera:
    return Camera(*scrolled(index, zoom), zoom)


def digging(seed: int) -> Callable[[World, Camera], None]:
    """Each call digs a block that is in view."""
    chance = random.Random(seed)

    def dig(world: World, camera: Camera) -> None:
        x, y = int(camera.x), int(camera.y)
        near = ((x + chance.randint(-15, 15), y + chance.randint(-9, 9)) for _ in range(99))
        x, y = next((cell for cell in near if world.block(*cell)), (x, y))
        world.set_block(x, y, Block.AIR if world.block(x, y) else Block.STONE)

    return dig


def beside_arcade(
    setting: Setting, work: str, frame: Frame, frames: int, zoom: int = 32, world: World | None = None
) -> Row:
    mine, theirs = in_turns(ours(setting, frame, frames, world), peer("arcade", setting, zoom))
    return Row(work, fmean(mine), slowest=slowest(mine), peer=("arcade", fmean(theirs)))


def scroll(renderer: Renderer, index: int) -> None:
    renderer.draw(along(index))


def play(setting: Setting) -> Iterator[Row]:
    """The frames of ordinary play."""
    row, dig = partial(beside_arcade, setting), digging(setting.seed)

    def depths() -> World:
        return World.generate(setting.seed, MAP, MAP, generator="depths")

    def with_digging(renderer: Renderer, index: int) -> None:
        dig(renderer.world, along(index))
        renderer.draw(along(index))

    def with_lamp_and_digging(renderer: Renderer, index: int) -> None:
        dig(renderer.world, camera := along(index))
        renderer.draw(camera, time=1 + index / 60, lights=[Light(camera.x, camera.y, 12)])

    yield row("scrolling underground, 32 px a block", scroll, 400)
    yield row("the same at 8 px a block", lambda r, i: r.draw(along(i, 8)), 400, zoom=8)
    yield row(
        "in `depths`, with `time` running",
        lambda r, i: r.draw(along(i), time=1 + i / 60),
        400,
        world=depths(),
    )
    yield row("scrolling, and digging a block in every frame", with_digging, 150)
    yield row(
        "the same in `depths`, with a moving lamp of radius 12", with_lamp_and_digging, 100, world=depths()
    )
    yield row("scrolling along the surface", lambda r, i: r.draw(Camera(scrolled(i, 32)[0], 0)), 200)
    yield row("scrolling with `Bloom`", lambda r, i: r.draw(along(i), effects=[Bloom()]), 30)


def flat(setting: Setting) -> Iterator[Row]:
    """Another peer, and frames that paint the whole view."""
    row = partial(beside_arcade, setting)
    pyscroll = (peer("pyscroll", setting, kind=kind) for kind in ("lit", "plain"))
    mine, lit, plain = map(fmean, in_turns(ours(setting, scroll, 400), *pyscroll))
    yield Row("scrolling underground", mine, peer=("pyscroll, light map", lit))
    yield Row("the same", mine, peer=("pyscroll, plain tiles", plain))

    def jump(renderer: Renderer, index: int) -> None:
        renderer.draw(Camera(100 + index * 311, 500 + index * 100_003))

    def gesture(renderer: Renderer, index: int) -> None:
        renderer.draw(Camera(*START, 16 * 1.03 ** abs(index % 100 - 50)), stretch=True)

    endless = World.generate(setting.seed, 65_536, None)
    yield row("a frame after a jump to new ground", jump, 15, world=endless)
    yield row(
        "a frame after a change of zoom",
        lambda r, i: r.draw(Camera(*START, 24 + i * 7 % 17)),
        17,
    )
    yield row("a frame of a zoom gesture, stretched", gesture, 50)

    places = count()
    pictures = call_time(lambda: snapshot(endless, Camera(100, 100 * next(places)), setting.resolution), 15)
    yield Row("`snapshot` of a new place, in a loop", pictures)


def solid(setting: Setting) -> Iterator[Row]:
    """No peer draws these views, so arcade's flat tiles serve only as a yardstick."""
    world = World.generate(setting.seed, 65_536, None)
    world.fill(2, 23, 60, 3, Block.AIR)

    def row(work: str, view: Callable[[int], TiltedCamera | WalkCamera]) -> Row:
        return beside_arcade(setting, work, lambda r, i: r.draw(view(i)), 17, world=world)

    def walker(y: float, yaw: float) -> Callable[[int], WalkCamera]:
        return lambda i: WalkCamera(10 + i % 100 / 8, y, yaw=yaw + 40 * math.sin(i / 9))

    yield row("tilted", lambda i: TiltedCamera(26 + i % 100 / 8, 22 + i % 100 / 16))
    yield row("tilted, at the surface", lambda i: TiltedCamera(26 + i % 100 / 8, 0))
    yield row("walk, in a tunnel", walker(25.25, 90))
    yield row("walk, at the surface", walker(-0.75, 50))
