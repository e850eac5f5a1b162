"""Draws a small tileset, and with it the pictures of docs/tiles.md and docs/themes.md."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from minegl import Camera, Light, Theme, World, snapshot
from minegl.theme.tiles.layouts import LAYOUTS, UNUSED
from minegl.theme.tiles.tileset import marks_of

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIDE = 16  # pixels of a tile
Y, X = np.mgrid[:SIDE, :SIDE]

THEME = """pixel_art = true
light.ambient = "#b8b0c8"
sky = { zenith = "#58a8f0", horizon = "#c8ecf8" }
walls.soil = { id = 0, texture = "ground.png", rect = [144, 32, 16, 16], tint = "#786878", relief = 0.2 }
walls.brick = { id = 1, texture = "brick.png", square = true, relief = 0.4 }
walls.moss = { id = 2, texture = "moss.png", scale = 4, sharpness = 1, relief = 0.4 }
blocks.ground = { id = 16, texture = "ground.png", layout = "47" }
blocks.crate = { id = 17, texture = "crate.png", square = true, bevel = 0, relief = 0.4 }
liquids.water = { texture = "water.png", surface = "waves.png", opacity = 0.8 }
"""
LEVEL = """
........................
..............###...#...
...##...................
..#####............c....
.#######...........cc...
#########~~~~###########
#########~~~~###########
##########~~####.....###
###.....#######.......##
##.........###......c.##
###.......######.#######
########################
"""


def ground_tile(mask: int) -> np.ndarray:
    """Earth with a dark outline and round corners where it ends, and grass where it ends at the top."""
    top, top_right, right, bottom_right, bottom, bottom_left, left, top_left = marks_of(mask)
    near_x, near_y = np.minimum(X, SIDE - 1 - X), np.minimum(Y, SIDE - 1 - Y)
    from_side = np.where(np.where(X < SIDE // 2, left, right), SIDE, near_x)
    from_end = np.where(np.where(Y < SIDE // 2, top, bottom), SIDE, near_y)
    corners = np.array([[top_left, top_right], [bottom_left, bottom_right]])[2 * Y // SIDE, 2 * X // SIDE]
    depth = np.minimum(np.minimum(from_side, from_end), from_side + from_end - 2)
    depth = np.minimum(depth, np.where(corners, SIDE, near_x + near_y))

    specks = np.random.default_rng(1).random((SIDE // 2, SIDE // 2)).repeat(2, 0).repeat(2, 1)
    blades = 4 + np.array([0, 1, 2, 1, 0, 0, 1, 1])[X % 8]
    layers = [
        (depth < 0, (0, 0, 0, 0)),
        ((depth == 0) & (blades > Y) & (not top), (40, 104, 56, 255)),
        (depth == 0, (84, 50, 46, 255)),
        ((Y == 1) & (not top), (172, 228, 92, 255)),
        ((blades > Y) & (not top), (96, 188, 72, 255)),
        ((depth == 1) | ((blades == Y) & (not top)) | (specks < 0.1), (150, 96, 62, 255)),
        (specks > 0.92, (208, 152, 98, 255)),
    ]
    return painted(layers, (184, 126, 78, 255))


def painted(layers: Sequence[tuple[np.ndarray, tuple[int, ...]]], rest: tuple[int, ...]) -> np.ndarray:
    """Each pixel takes the colour of the first layer that covers it."""
    return np.select([where[..., None] for where, _ in layers], [colour for _, colour in layers], rest)


def write_theme(folder: Path) -> Theme:
    wave = np.rint(1 + np.sin(2 * np.pi * X / SIDE))
    ripples = ((Y + wave) % 8 == 7) & (X % 16 < 9), (104, 192, 248, 255)
    rim = np.minimum(np.minimum(X, SIDE - 1 - X), np.minimum(Y, SIDE - 1 - Y))
    tufts = np.random.default_rng(2).integers(0, 256, (16, 16), np.uint8)
    tufts = np.asarray(Image.fromarray(tufts).resize((4 * SIDE, 4 * SIDE), Image.Resampling.BICUBIC))
    tiles = [[ground_tile(max(mask, 0)) * (mask != UNUSED) for mask in row] for row in LAYOUTS["47"]]
    pictures = {
        "ground": np.vstack([np.hstack(row) for row in tiles]),
        "brick": painted(
            [((Y % 4 == 3) | ((X + Y // 4 * 4) % 8 == 0), (62, 60, 84)), (Y % 4 == 0, (124, 122, 148))],
            (102, 100, 128),
        ),
        "moss": painted([(tufts > 170, (104, 164, 76)), (tufts > 90, (70, 130, 66))], (50, 100, 60)),
        "crate": painted(
            [
                (rim == 0, (92, 54, 36)),
                ((rim < 3) | (abs(X - Y) < 2), (236, 180, 96)),
                (X % 4 == 0, (150, 98, 54)),
            ],
            (192, 132, 68),
        ),
        "water": painted([ripples], (56, 148, 228, 255)),
        "waves": painted(
            [(wave > Y, (0, 0, 0, 0)), (wave + 2 > Y, (232, 250, 255, 255)), ripples], (56, 148, 228, 255)
        ),
    }
    for name, pixels in pictures.items():
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"{name}.png")
    (folder / "theme.toml").write_text(THEME, "utf-8")
    return Theme.load(folder)


def level(theme: Theme) -> World:
    letters = np.array([list(row) for row in LEVEL.split()])
    blocks = 16 * (letters == "#") + 17 * (letters == "c")
    world = World.from_blocks(blocks, liquids=letters == "~", ground=5, theme=theme)
    world.smooth(0, 1, 9, 4)
    world.smooth(1, 8, 11, 3)
    world.fill_walls(14, 6, 9, 5, "brick")
    world.paint(16, 9, 2.5, "moss", 0.8)
    return world


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        world = level(write_theme(Path(folder)))
        layers = ["sky", "walls", "blocks", "liquids"]
        lit = snapshot(
            world, Camera(12, 6, 32), (768, 384), layers=[*layers, "light"], lights=[Light(6, 9, 6)]
        )
        lit.save(IMAGES / "tiles.webp", lossless=True)
        snapshot(world, Camera(16, 7, 48), (768, 384), layers=layers).save(
            IMAGES / "own-art.webp", lossless=True
        )


if __name__ == "__main__":
    main()
