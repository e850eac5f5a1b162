from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Renderer, TiltedCamera, WalkCamera, World
from minegl.render.constants import LOOK_DOWN
from minegl.render.overland.land import Land
from minegl.render.scene.panorama import Panorama

MAGENTA = (1, 0, 1, 1)
LAND = ["overland", "light"]


def skyline(picture):
    """For each column of a picture on black, the pixels from its bottom to the highest that is drawn."""
    return len(picture) - picture.any(axis=2).argmax(axis=0)


@pytest.mark.parametrize("zoom", [2, 7.3, 32, 200])
def test_the_overland_meets_the_map_without_a_gap(draw, zoom):
    world = World.generate(3, 65_536, 64)
    for x in (300.3, 65_000.7):
        picture = draw(world, Camera(x, 0.1, zoom), MAGENTA, layers=["overland", "walls", "blocks"])
        bare = (picture == [255, 0, 255]).all(axis=2)
        assert not bare[int(100 - 0.4 * zoom) :].any()
        overhung = bare & np.logical_or.accumulate(~bare, axis=0)
        assert overhung.mean() < 0.002, "under the skyline, the sky shows only beneath a few crags"


def test_the_overland_has_parallax(draw, mine):
    before, after = (draw(mine, Camera(x, -5, 12), layers=["overland"]).any(axis=2) for x in (60, 64))
    shifts = [(before[:, 60:260] != after[:, 60 - shift : 260 - shift]).sum() for shift in range(60)]
    assert 36 < np.argmin(shifts) < 45, "the skyline moves less than the map's 48 pixels"


def test_no_sky_shows_beside_the_pillars_of_a_valley(draw):
    blocks = np.zeros((9, 60))
    blocks[2:, :26] = blocks[2:, 40:] = blocks[7:] = blocks[2:, 29] = blocks[2, 32:35] = Block.EARTH
    picture = draw(
        World.from_blocks(blocks), Camera(31, 5, 26), MAGENTA, layers=["overland", "walls", "blocks"]
    )
    assert not (picture[30:180] == [255, 0, 255]).all(axis=2).any()


def test_the_hills_come_down_to_the_maps_sides(draw):
    for seed in range(4):
        world = World.generate(seed, 90, 8)
        for side in (0.5, 89.5):
            picture = draw(world, Camera(side, -4, 10), layers=["overland"], parallax=False)
            # The plain alone rises by 16 rows of 0.27 blocks.
            assert picture[:, 160].any(axis=1).argmax() >= 140 - 44


@pytest.mark.parametrize(
    ("camera", "rise"),
    [(Camera(300, -50, 2), LOOK_DOWN), (TiltedCamera(300, 0, 4, pitch=0), 0)],
)
def test_the_skyline_follows_the_heights_of_the_cubes(draw, camera, rise):
    world = World.generate(21, 600, 8)
    picture = draw(world, camera, layers=LAND, parallax=False)
    ground = camera.to_screen((300, 0), (320, 200))[1]
    drawn = (skyline(picture) - (200 - ground)) / camera.zoom
    shrink = 1 if rise else 1 / (1 + 14 * camera.zoom / camera.focal_length((320, 200)))
    columns = (300 + (np.arange(320) - 159.5) / camera.zoom / shrink).astype(int)
    expected = (world.overland.heights[:, columns] + rise * np.arange(1, 17)[:, None]).max(axis=0) * shrink
    assert np.ptp(expected) > 4 and np.abs(drawn - expected).mean() < 0.8


def test_the_rock_is_the_low_block_below_and_the_high_one_above(draw, flat_theme):
    theme = flat_theme('overland = { low = "stone", high = "earth" }', stone="lime", earth="red")
    world = World.from_blocks(np.full((4, 400), Block.GOLD), seed=3, theme=theme)
    picture = draw(world, Camera(200, -12.5, 8), layers=LAND, parallax=False)
    greener = (picture[..., 1] > picture[..., 0]).sum(axis=1) / picture.any(axis=2).sum(axis=1).clip(1)
    assert greener[-28:-12].mean() > 0.15 and not greener[:-56].any() and picture[:-56].any()


def test_shadows_fall_away_from_the_sun(draw, mine):
    mine.theme = replace(mine.theme, day=(mine.theme.at_hour(12),))  # Only the sun's place changes.
    camera = Camera(64, -12.5, 8)
    morning, evening = (
        draw(mine, camera, layers=LAND, hour=hour, parallax=False)[-24:].mean(axis=(0, 2)) for hour in (7, 17)
    )
    heights = skyline(draw(mine, camera, layers=LAND, parallax=False))
    higher_on_the_right = heights[32:] - heights[:-32]
    assert np.corrcoef(higher_on_the_right, (morning - evening)[16:-16])[0, 1] > 0.4


@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_picture_does_not_depend_on_what_was_drawn_before(screen, draw, make_theme, pixel_art):
    text = f'pixel_art = {str(pixel_art).lower()}\nsky = {{ image = "art.png", wind = 1 }}\n'
    text += 'walls.a = { id = 0, texture = "art.png" }\nblocks.b = { id = 16, texture = "art.png" }'
    theme = make_theme(text, art=Image.effect_noise((8, 8), 60))
    blocks = np.full((12, 65_536), 16, np.uint8)
    blocks[:6, 65_010:65_030] = Block.AIR
    world = World.from_blocks(blocks, theme=theme, ground=0)
    cameras = [Camera(64_900 + 7.3 * step, -2 + step % 3, 21) for step in range(18)]
    cameras += [
        TiltedCamera(65_020, -2, 21),
        cameras[-1],
        WalkCamera(65_000, -1, yaw=40),
        Camera(65_001, -2, 21),
    ]
    for index, camera in enumerate(cameras):
        options = {"hour": index, "time": index * 1.7, "layers": ["sky", *LAND]}
        picture = draw(world, camera, **options)
        if index >= 16:
            with Renderer(screen.ctx, world, precompile=False) as fresh:
                fresh.draw(camera, **options)
            assert np.abs(picture - np.asarray(screen.image())).max() <= 1, camera


def test_an_island_floats_in_open_sky(draw):
    blocks = np.zeros((60, 120))
    blocks[50:] = blocks[5:12, 45:75] = Block.EARTH
    blocks[7:9, 55:60] = Block.AIR
    world = World.from_blocks(blocks, ground=5)
    assert world.wall(57, 8) == world.wall(57, 55) != world.wall(57, 20) == world.wall(5, 20)
    layers = ["sky", "overland", "walls", "blocks"]
    under = draw(world, Camera(60, 24, 8), layers=layers)[40:160]
    assert under[..., 2].min() > 200


def test_clouds_drift_and_come_round_when_the_time_starts_again(draw, mine):
    camera = Camera(64, -12, 8)
    start, later, last = (
        draw(mine, camera, layers=["sky"], time=time, hour=5, parallax=False) for time in (0, 40, 7199.9)
    )
    errors = [np.abs(start[:, 20:280] - later[:, 20 + shift : 280 + shift]).mean() for shift in range(41)]
    assert np.argmin(errors) == 40 and np.abs(start - last).max() <= 1


def test_an_image_that_replaces_the_clouds_stands_still_and_is_not_hidden(draw, make_theme):
    theme = make_theme('extends = "classic"\nsky.image = "art.png"', art=Image.new("RGB", (4, 4), "blue"))
    assert theme.sky.wind == 0
    world = World.from_blocks([[Block.STONE]], theme=theme)
    picture = draw(world, Camera(0, -8, 16), layers=["sky", "overland"])
    assert np.abs(picture[:175] - (0, 0, 255)).max() <= 1


@pytest.mark.parametrize("zoom", [12, 30])
def test_the_sun_sets_within_the_view(draw, mine, zoom):
    mine.theme = replace(mine.theme, sky=replace(mine.theme.sky, image=None))

    def sun(hour):
        picture = draw(mine, Camera(64, -8 if zoom == 12 else -6.5, zoom), layers=["sky"], hour=hour)
        rows, columns = np.nonzero((picture[..., 0] == 255) & (picture[..., 1] > 170))
        return columns.mean(), rows.mean()

    (x, y), (later_x, later_y) = sun(18.4), sun(18.85)
    assert 200 < x < later_x < 310 and y < later_y - zoom


def test_the_evening_sun_is_usually_over_the_hills(draw, mine):
    mine.theme = replace(mine.theme, sky=replace(mine.theme.sky, image=None))
    pictures = [draw(mine, Camera(x, -8, 12), layers=["sky", *LAND], hour=18.25) for x in range(10, 120, 5)]
    assert np.mean([(one[..., 0] == 255).sum() > 50 for one in pictures]) > 0.7


@pytest.mark.parametrize("zoom", [3, 20, 70])
def test_the_sky_is_left_out_only_where_the_land_covers_it(draw, zoom):
    blocks = np.ones((12, 300))
    blocks[:7, 200:240] = Block.AIR
    world = World.from_blocks(blocks, ground=0)
    for x in range(-8, 300, 22):
        picture = draw(world, Camera(x, -0.5, zoom), MAGENTA, layers=["sky", "overland"])
        assert (picture == draw(world, Camera(x, -0.5, zoom), layers=["sky", "overland"])).all()


@pytest.mark.parametrize(
    "camera", [Camera(1, 50, 20), TiltedCamera(1, 50, 20), WalkCamera(1.5, 50.5, yaw=80)]
)
def test_a_view_deep_underground_prepares_no_sky_and_no_land(draw, mine, monkeypatch, camera):
    loaded = []
    monkeypatch.setattr(Panorama, "__init__", lambda *arguments, **_: loaded.append(arguments))
    monkeypatch.setattr(Land, "cover", lambda *arguments, **_: loaded.append(arguments))
    mine.fill(0, 49, 30, 3, Block.AIR)
    assert draw(mine, camera).any() and not loaded


def test_exposure_brightens_the_land(draw, mine):
    usual = draw(mine, Camera(64, -6, 12), layers=LAND, hour=0).sum()
    mine.theme = replace(mine.theme, exposure=2)
    assert draw(mine, Camera(64, -6, 12), layers=LAND, hour=0).sum() > 1.5 * usual
