"""Draw the pictures of the README and the manual: python -m tools.make_gallery [NAME ...]

The editor's picture is a screenshot of its window, and make_animation.py films the game.
"""

import re
import sys
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from examples import rain
from examples.ice_caves.generator import ice_caves
from examples.lighthouse.game import Game, Star
from minegl import Bloom, Camera, Light, Rect, Sprite, Theme, TiltedCamera, WalkCamera, World, snapshot
from minegl.kit import Input, load_image, text_image
from minegl.theme.tiles.layouts import LAYOUTS, UNUSED
from tools.make_tiles import ground_tile

ROOT = Path(__file__).parents[1]
TIME = 1.3  # Drips and dust show only while the clock runs.
MINER_SIZE, MINER_TINT = 1.6, (255, 240, 220)


def depths(seed: int, torches: Sequence[tuple[int, int]] = ()) -> World:
    world = World.generate(seed, generator="depths")
    for x, y in torches:
        world.set_block(x, y, "torch")
    return world


def miner(x: float, floor: int, *, flip: bool = False, beam: float = 14, up: float = 0) -> dict[str, Any]:
    """Options that stand the game's miner on the row `floor`, with his lamp raised by `up` degrees."""
    y = floor - 0.43
    body = Sprite(load_image("miner"), x, y, MINER_SIZE, MINER_SIZE, flip=flip, tint=MINER_TINT, lit=False)
    cone = Light(x, y - 0.2, beam, direction=180 + up if flip else -up, spread=60)
    return {"sprites": [body], "lights": [Light(x, y - 0.2, 5), cone], "time": TIME}


def flow(world: World, steps: int, x: int, y: int) -> None:
    """Let the liquids round a place run for a while."""
    for _ in range(steps):
        world.flow(x - 40, y - 30, 80, 60)


def sheet(pictures: Sequence[Image.Image], columns: int) -> Image.Image:
    width, height = pictures[0].size
    whole = Image.new("RGB", (columns * width, len(pictures) // columns * height))
    for place, picture in enumerate(pictures):
        whole.paste(picture, (place % columns * width, place // columns * height))
    return whole


def write_label(picture: Image.Image, text: str, middle: tuple[float, float], size: int = 22) -> None:
    label = text_image(text, size, "white")
    picture.paste(label, (round(middle[0] - label.width / 2), round(middle[1] - label.height / 2)), label)


def mine_head() -> Image.Image:
    """What the README's first program draws."""
    world = World.generate(seed=9, width=128, height=128, generator="depths")
    world.fill(65, 21, 2, 3, "air")
    world.paint(58, 26, radius=7, wall="crystal", strength=0.8)
    world.pour(50, 28, 34, 12, "water")
    lamps = [Light(61, 25, radius=12), Light(79, 18, radius=10)]
    return snapshot(world, Camera(66, 17, zoom=22), lights=lamps, hour=17.8, ambient=1.3)


def hours() -> Image.Image:
    world, camera = depths(7), Camera(62, 11.2, 20)
    return sheet([snapshot(world, camera, (800, 450), hour=hour, time=TIME) for hour in (6, 12, 18.4, 23)], 2)


def waterfall() -> Image.Image:
    world = depths(7, torches=[(84, 240), (108, 241)])
    world.fill(97, 232, 1, 4, "air")
    flow(world, 40, 97, 238)
    return snapshot(world, Camera(96, 239.5, 30), (1280, 800), **miner(90.5, 240, up=10))


def shadows() -> Image.Image:
    world, options = World.generate(7, 256, 200, caves=2.5), miner(155.5, 85)
    options["lights"] = [Light(156.2, 83.4, 20), Light(167, 77.5, 14, "#80b8ff")]
    return snapshot(world, Camera(157, 82, 38), **options)


def sprite_light() -> Image.Image:
    world = World.generate(7, 128, None)
    world.fill(50, 34, 30, 10, "air")
    world.set_block(75, 41, "torch")
    down, across = np.mgrid[-1:1:96j, -1:1:96j]
    inside = np.clip(1 - across**2 - down**2, 0, 1)
    ball, fire = Image.new("RGBA", (96, 96), "#c8beb4"), Image.new("RGBA", (96, 96), "#ff7828")
    ball.putalpha(Image.fromarray(inside > 0))
    fire.putalpha(Image.fromarray((255 * inside**2).astype(np.uint8)))
    normal = Image.fromarray((np.dstack([across, -down, np.sqrt(inside)]) * 127 + 128).astype(np.uint8))
    sprites = [
        Sprite(load_image("miner"), 59, 43.2, MINER_SIZE, MINER_SIZE, shadow=True),
        Sprite(load_image("miner"), 72.5, 43.2, MINER_SIZE, MINER_SIZE, flip=True, shadow=True),
        Sprite(load_image("boulder"), 62.5, 43.5, 1, 1, shadow=True),
        Sprite(load_image("pod"), 73, 38.8, 1.5, 1.5, -15, shadow=True),
        *(Sprite(ball, x, y, 1.3, 1.3, normal=normal, shadow=True) for x, y in ((56, 40.5), (61, 39.5))),
        *(Sprite(fire, 67 + i / 2, 37.5 + i % 2 / 2, 2, 2, lit=False, blend="add") for i in range(3)),
    ]
    return snapshot(world, Camera(65, 39.8, 46), (1280, 520), lights=[Light(59.2, 42.7, 13)], sprites=sprites)


def shapes() -> Image.Image:
    y, x = np.mgrid[:40, :64]
    blocks = (y > 7 + 1.7 * np.sin(x / 2.2)) * (1 + (y > 13))
    blocks[np.hypot((x - 32) / 8.6, (y - 14 - np.sin(x / 1.7)) / 2.8) < 1] = 0
    world = World.from_blocks(blocks, seed=3)
    world.smooth()
    world.fill(33, 14, 3, 1, "stone")
    world.set_shapes(33, 14, [["bottom"] * 3])
    world.pour(20, 16, 24, 4, "water")
    cameras = Camera(32, 11.2, 32), TiltedCamera(32, 11.2, 31, pitch=18, yaw=14)
    options: dict[str, Any] = {"lights": [Light(31.5, 13, 12)], "hour": 15, "time": TIME}
    return sheet([snapshot(world, camera, (640, 480), **options) for camera in cameras], 2)


def soil() -> Image.Image:
    return snapshot(depths(21, torches=[(65, 101)]), Camera(55, 89.5, 27), **miner(57.5, 96, flip=True))


def old_mine() -> Image.Image:
    return snapshot(depths(34), Camera(79, 122, 36), **miner(76.5, 126, flip=True))


def grotto() -> Image.Image:
    return snapshot(depths(21), Camera(25, 234, 27), (1280, 800), lights=[Light(24, 241, 14)], time=TIME)


def crystal_hollow() -> Image.Image:
    return snapshot(depths(34), Camera(27, 375, 28), **miner(22.5, 374, up=35))


def magma_floor() -> Image.Image:
    return snapshot(depths(7), Camera(64, 500.5, 32), time=TIME)


def flooded_tunnel() -> Image.Image:
    world = depths(34)
    world.pour(60, 124, 34, 12, "water")
    return snapshot(world, Camera(79, 123, 44), time=TIME)


def lava() -> Image.Image:
    world = depths(7)
    world.fill(21, 429, 1, 4, "air")
    flow(world, 200, 21, 434)
    return snapshot(world, Camera(23, 437, 34), time=TIME)


def painted_cave(zoom: int) -> list[Image.Image]:
    """A cave's weights, with brick as red, moss as green and crystal as blue, and the cave as it is drawn."""
    world = World.generate(6, 256, 200, caves=2.5, theme=replace(Theme.built_in("depths"), sharpness=0.35))
    world.fill_walls(120, 30, 50, 36, "earth")
    world.paint(147, 49, 8.5, "brick", hardness=0.4)
    world.paint(157, 46, 8, "crystal", hardness=0.3)
    for step in range(22):
        world.paint(128 + step, 49 + step**2 / 70, 4.5, "moss", strength=0.3, hardness=0.1)
    area = Rect(130, 38, 32, 18)
    camera, size = Camera(146, 47, zoom), (area.width * zoom, area.height * zoom)
    walls = [world.theme.wall_id(name) for name in ("brick", "moss", "crystal")]
    weights = Image.fromarray(world.weights(*area)[..., walls]).resize(size, Image.Resampling.NEAREST)
    lamps = [Light(139, 51, 12), Light(147.5, 48, 14), Light(156, 45, 10, "white")]
    return [weights, snapshot(world, camera, size, lights=lamps, ambient=1.3)]


def blendmap() -> Image.Image:
    return sheet(painted_cave(zoom=25), 2)


def blend_scales() -> Image.Image:
    word, ring, leaf = Image.new("L", (400, 160)), Image.new("L", (200, 200)), Image.new("L", (60, 24))
    ImageDraw.Draw(word).text((200, 80), "EXIT", 255, anchor="mm", font_size=170, stroke_width=3)
    ImageDraw.Draw(ring).ellipse((0, 0, 199, 199), outline=255, width=12)
    ImageDraw.Draw(leaf).ellipse((0, 0, 59, 23), 255)
    pictures = []
    for scale in (1, 4, 8):
        world = World.from_blocks(np.zeros((12, 16)), walls=np.zeros((12, 16)), ground=0)
        world.blend_scale = scale
        world.paint(6.2, 4.4, 3.6, "obsidian", brush=word, angle=-8)
        world.paint(12, 4.4, 1.8, "obsidian", brush=ring)
        for x in np.arange(2.5, 14, 0.8):
            world.paint(x, 8.2, 0.7, "obsidian", brush=leaf, scatter=0.7)
        picture = snapshot(world, Camera(8, 6, 24), (312, 192), layers=["walls"])
        pictures.append(picture.point(lambda value: 2 * value))  # Walls are dark without their light.
    return sheet(pictures, 3)


def banner() -> Image.Image:
    picture = Image.new("RGB", (1928, 720), "white")
    picture.paste(mine_head())
    picture.paste(sheet(painted_cave(zoom=20), 1), (1288, 0))
    return picture


def close_up() -> Image.Image:
    return snapshot(depths(34), Camera(23, 373.5, 84), **miner(22.5, 374, up=15, beam=9))


def tilted() -> Image.Image:
    return snapshot(depths(21), TiltedCamera(63, 12.5, 30, pitch=18, yaw=14), hour=16.5, time=TIME)


def walk() -> Image.Image:
    return snapshot(depths(21), WalkCamera(49.5, 11.0, -1.5, yaw=47, pitch=-10), hour=17.2, time=TIME)


def whole() -> Image.Image:
    world = World.generate(7, 256, 256, generator="depths")
    return snapshot(world, Camera(128, 128, 5), (1280, 1280), ambient=1.8, parallax=False)


def ice() -> Image.Image:
    world = World.generate(3, generator=ice_caves, theme=ROOT / "examples" / "ice_caves")
    return snapshot(world, Camera(70, 16, 32), (1280, 1088))


def lighthouse() -> Image.Image:
    """Four places in the platformer, each with the stars that a player would have by then."""
    game, pictures = Game(), []
    stars = game.actors(Star)
    for x, y, found, hour in (
        (16.2, 12.5, 0, 10),
        (51.6, 14.5, 1, 15),
        (88.6, 14.5, 3, 18.3),
        (117.4, 10.5, 5, 22),
    ):
        for star in sorted(stars, key=lambda star: star.x)[:found]:
            star.remove()
        game.fox.stars, game.fox.earth, game.lighthouse.shining = found, found, found == 5
        game.fox.teleport(x, y)
        game.replay([Input.of()] * 70)
        game.set_hour(hour)
        pictures.append(game.snapshot((960, 540)))
    return sheet(pictures, 2)


def effects() -> Image.Image:
    size, world = (480, 360), depths(7)
    world.add_channel("seen")
    world.set_values("seen", 15, 428, np.interp(np.hypot(*np.mgrid[-8:9, -8:9]), (4, 7.5), (255, 0)).round())
    camera = Camera(23.5, 436.5, 24)
    pictures = [
        snapshot(rain.world, Camera(66, 0, 28), size, effects=rain.stage.effects, time=TIME),
        snapshot(world, camera, size, effects=[Bloom()], time=TIME),
        snapshot(world, camera, size, fog="seen", time=TIME),
    ]
    return sheet(pictures, 3)


def world_parts() -> Image.Image:
    """The things that a world is made of, each with its name."""
    world = World.generate(7)
    world.fill(57, 2, 14, 4, "air")
    world.fill(65, 6, 6, 2, "air")
    world.pour(65, 6, 6, 2, "water")
    world.set_block(59, 4, "torch")
    camera, size = Camera(66, -0.5, 32), (1000, 600)
    picture = snapshot(world, camera, size, ambient=2.5, time=TIME)
    names = {"sky": (70, -8), "overland": (63, -4), "decor": (57, -2), "blocks": (75, 4), "wall": (66, 3.5)}
    for name, point in (names | {"prop": (60.9, 4.5), "liquid": (68, 7)}).items():
        write_label(picture, name, camera.to_screen(point, size), 26)
    return picture


def decor_places() -> Image.Image:
    """One built-in kind of decor in each place, held to a few columns, and named."""
    blocks = np.ones((14, 26))
    blocks[:3] = blocks[7:11, 2:20] = 0
    classic = Theme.built_in()
    kinds = {kind.name: kind for kind in classic.decor}
    # Each has its kind, its first and last column, its rows under the ground, and its label's place.
    exhibits = {
        "topsoil": ("taproots", (3, 6), (-1, 0), (5, 2.2)),
        "floor, as trim": ("turf", (10, 24), (-1, 0), (17, 2.2)),
        "side": ("brackets", (2, 2), (5, 6), (1.2, 9)),
        "floor": ("mushrooms", (5, 7), (7, 7), (6.5, 11.7)),
        "ceiling": ("clay_stalactites", (6, 8), (4, 4), (7.5, 6.2)),
        "pillar": ("pit_props", (11, 11), (4, 7), (11.5, 11.7)),
        "wall": ("boards", (16, 16), (5, 5), (16.5, 10.3)),
        "buried": ("fossils", (22, 22), (5, 5), (22.7, 10.3)),
    }
    decor = tuple(
        replace(kinds[name], columns=(first - 13, last - 13), depth=rows, density=1, cover=1, vary=0)
        for name, (first, last), rows, _ in exhibits.values()
    )
    world = World.from_blocks(blocks, ground=3, theme=replace(classic, decor=decor), seed=2)
    camera, size = Camera(13, 7, 40), (1000, 480)
    picture = snapshot(world, camera, size, ambient=4, layers=["sky", "walls", "blocks", "decor", "light"])
    for place, (*_, point) in exhibits.items():
        write_label(picture, place, camera.to_screen(point, size))
    return picture


def tile_layouts() -> Image.Image:
    """Where each tile lies in the layouts whose tiles follow a cell's neighbours."""
    picture, left, step = Image.new("RGB", (1168, 272), "#607890"), 24, 52
    for name in ("3x3", "16", "47"):
        masks = np.array(LAYOUTS[name])
        for row, column in np.argwhere(masks != UNUSED).tolist():
            tile = Image.fromarray(ground_tile(masks[row, column]).astype(np.uint8))
            tile = tile.resize((48, 48), Image.Resampling.NEAREST)
            picture.paste(tile, (left + column * step, 52 + row * step), tile)
        write_label(picture, f'"{name}"', (left + masks.shape[1] * step / 2, 26))
        left += masks.shape[1] * step + 68
    return picture


def burrow() -> Image.Image:
    """What the tutorial's last step draws."""
    steps = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.M | re.S)
    with TemporaryDirectory() as folder, chdir(folder):
        exec("\n".join(steps), {"__name__": "tutorial"})
        return Image.open("burrow.png").resize((960, 540), Image.Resampling.LANCZOS)


PICTURES = (
    banner, hours, shadows, soil, old_mine, grotto, crystal_hollow, magma_floor, waterfall, flooded_tunnel,
    lava, blendmap, blend_scales, close_up, tilted, walk, whole, ice, effects, sprite_light, shapes,
    lighthouse,
    world_parts, decor_places, tile_layouts, burrow,
)  # fmt: skip

if __name__ == "__main__":
    for draw in PICTURES:
        name = draw.__name__.replace("_", "-")
        if name in sys.argv or len(sys.argv) == 1:
            draw().save(ROOT / "docs" / "images" / f"{name}.webp", quality=88, method=5)
