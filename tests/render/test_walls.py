"""The wall mix, against calculations that share no code with the shaders."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Theme, World


def bilinear(grid, xs, ys):
    """Sample a [y, x, channel] grid that repeats, with texel centres at halves."""
    xs, ys = xs - 0.5, ys - 0.5
    left, top = np.floor(xs).astype(int), np.floor(ys).astype(int)
    u, v = (xs - left)[None, :, None], (ys - top)[:, None, None]

    def texels(dy, dx):
        return grid[(top + dy) % grid.shape[0]][:, (left + dx) % grid.shape[1]].astype(float)

    return (texels(0, 0) * (1 - u) + texels(0, 1) * u) * (1 - v) + (
        texels(1, 0) * (1 - u) + texels(1, 1) * u
    ) * v


def pixel_centres(camera):
    left, top = round(camera.x * camera.zoom) - 160, round(camera.y * camera.zoom) - 100
    return (left + np.arange(320) + 0.5) / camera.zoom, (top + np.arange(200) + 0.5) / camera.zoom


def weighted_sum(world, camera):
    xs, ys = pixel_centres(camera)
    total = 0
    for wall in world.theme.walls:
        texture = np.asarray(Image.open(wall.texture.path).convert("RGB"))
        density = texture.shape[1] / wall.texture.scale
        total += bilinear((world.walls() == wall.id)[..., None], xs, ys) * bilinear(
            texture, xs * density, ys * density
        )
    return total


def patchwork(theme, seed=0):
    walls = np.random.default_rng(seed).integers(len(theme.walls), size=(40, 40))
    return World.from_blocks(np.zeros((40, 40)), walls=walls, theme=theme)


@pytest.mark.parametrize("camera", [Camera(8, 8, 90), Camera(16.3, 23.9, 101.7), Camera(32, 16, 256)])
def test_at_sharpness_0_it_is_the_weighted_sum_across_chunk_borders(draw, camera):
    world = patchwork(replace(Theme.built_in(), sharpness=0))
    assert np.abs(draw(world, camera, layers=["walls"]) - weighted_sum(world, camera)).max() <= 2


def test_any_of_16_walls_blends_with_any_other_and_shows_in_the_blendmap_layer(draw, make_theme):
    colours = np.random.default_rng(1).integers(70, 170, (16, 3)).tolist()
    walls = "".join(f'[walls.w{i}]\nid = {i}\ntexture = "w{i}.png"\n' for i in range(16))
    text = f'sharpness = 0\n{walls}[blocks.one]\nid = 16\ntexture = "w0.png"'
    world = patchwork(make_theme(text, **{f"w{i}": tuple(colour) for i, colour in enumerate(colours)}))
    camera = Camera(20, 20, 12)
    assert np.abs(draw(world, camera, layers=["walls"]) - weighted_sum(world, camera)).max() <= 2
    world.set_walls(0, 0, np.tile(np.arange(16).repeat(2), (40, 1)))
    shown = draw(world, Camera(16, 20, 10), layers=["blendmap"])[100, 10::20].astype(int)
    assert np.abs(shown[:, None] - shown).max(axis=2)[np.triu_indices(16, 1)].min() >= 100


def test_the_blendmap_layer_shows_the_filtered_weights(draw):
    world, camera = patchwork(Theme.built_in()), Camera(20, 20, 11)
    expected = bilinear(world.blendmap(), *pixel_centres(camera))
    assert np.abs(draw(world, camera, layers=["blendmap", "light"]) - expected).max() <= 3


def test_walls_are_pure_at_centres_and_sharpness_narrows_the_way_between(draw, flat_theme):
    theme = flat_theme(earth_wall="black", stone_wall="red", gold_wall="lime", obsidian_wall="blue")
    mixed = []
    for sharpness in (0, 0.5, 1):
        world = patchwork(replace(theme, sharpness=sharpness))
        picture = draw(world, Camera(20.5, 20.5, 33), layers=["walls"])
        centres = picture[99 - 66 : 190 : 33, 159 - 132 :: 33]
        assert np.abs(centres - world.blendmap(16, 18, 9, 5)).max() <= 3
        mixed.append(((picture > 30) & (picture < 225)).any(axis=2).mean())
    assert mixed[0] > mixed[1] > mixed[2] > 0.02


def test_the_higher_wall_gains_ground(draw, make_theme):
    text = """
    [walls.low]
    id = 0
    texture = "black.png"
    height = "black.png"
    [walls.high]
    id = 1
    texture = "white.png"
    height = "white.png"
    [blocks.one]
    id = 16
    texture = "white.png"
    """
    theme = make_theme(text, black="black", white="white")
    world = World.from_blocks(np.zeros((20, 20)), walls=np.tile([0, 1], (20, 10)), theme=theme)
    assert draw(world, Camera(10, 10, 32), layers=["walls"]).mean() > 165


def test_blocks_cast_a_shadow_and_a_dug_block_leaves_its_wall(draw, flat_theme):
    world = World.from_blocks(
        np.full((20, 20), Block.STONE), theme=flat_theme(stone="red", stone_wall="lime")
    )
    world.fill(5, 8, 10, 8, Block.AIR)
    picture = draw(world, Camera(10, 10, 32), layers=["walls", "blocks"])
    under_the_roof, in_the_open = picture[46, 160], picture[150, 160]
    assert under_the_roof[0] == in_the_open[0] == 0
    assert under_the_roof[1] < 0.8 * in_the_open[1]


def bumps(seed):
    """Heights whose greys are far from evenly spread."""
    noise = Image.fromarray(np.random.default_rng(seed).integers(256, size=(16, 16), dtype=np.uint8))
    return noise.resize((128, 128), Image.Resampling.BICUBIC).point(lambda grey: grey**3 // 255**2)


@pytest.mark.parametrize("heights", [("", ""), ("a", "b"), ("a", "a"), ("a", "")])
@pytest.mark.parametrize(("zoom", "sharpness"), [(2, 0.5), (10, 0.5), (24, 0.2), (24, 1)])
def test_a_wall_takes_as_much_area_as_its_weight_says(screen, draw, make_theme, heights, zoom, sharpness):
    text = f'sharpness = {sharpness}\nblocks.one = {{id = 16, texture = "black.png"}}\n'
    for number, (colour, height) in enumerate(zip(("black", "red"), heights, strict=True)):
        text += f'[walls.{colour}]\nid = {number}\ntexture = "{colour}.png"\nscale = 5\n'
        text += f'height = "{height}.png"\n' if height else ""
    theme = make_theme(text, black="black", red=(200, 0, 0), a=bumps(1), b=bumps(2))
    world = World.from_blocks(np.zeros((64, 64)), walls=np.zeros((64, 64)), theme=theme)
    screen.resize(40 * zoom, 40 * zoom)
    for share in (0.1, 0.3, 0.8):
        world.set_weights(0, 0, np.tile([1 - share, share], (64, 64, 1)))
        red = draw(world, Camera(32, 32, zoom), layers=["walls"])[..., 0] / 200
        assert red.mean() == pytest.approx(share, abs=0.05)
        if zoom == 24 and sharpness == 1:
            assert ((red < 0.1) | (red > 0.8)).mean() > 0.7, "as patches, and not as a tint"
