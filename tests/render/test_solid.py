"""The tilted and walk views."""

import math

import numpy as np
import pytest
from PIL import Image

from minegl import Block, MineglError, Sprite, TiltedCamera, WalkCamera, World, snapshot
from minegl.theme.shapes import EMPTY
from minegl.world.space import WalkSpace

SIZE = 320, 200
UNLIT = ["sky", "walls", "blocks"]


def rock(theme, block=Block.STONE):
    return World.generate(
        0, 200, None, generator=lambda seed, x, y, w, h: np.full((h, w), block), theme=theme
    )


@pytest.mark.parametrize("depth", [40, 1_000_000, 900_000_000])
@pytest.mark.parametrize("yaw", [0, 20])
def test_a_block_lands_where_the_matrices_say_and_picking_finds_it(draw, flat_theme, depth, yaw):
    world, camera = rock(flat_theme(stone="blue", gold="lime")), TiltedCamera(100.3, depth + 0.2, 20, yaw=yaw)
    world.set_block(104, depth - 2, Block.GOLD)
    picture = draw(world, camera, layers=UNLIT)
    found = np.argwhere(picture[..., 1] > picture[..., 2]).mean(axis=0)[::-1] + 0.5
    x, y, _, w = np.array([4.5, -1.5, 0, 1]) @ camera.matrix(SIZE)
    assert np.abs(found - [160 * (1 + x / w), 100 * (1 - y / w)]).max() < 2
    assert np.abs(found - camera.to_screen((104.5, depth - 1.5, 0), SIZE)).max() < 2
    assert camera.pick(world, found, SIZE) == (104, depth - 2)


def test_the_tilt_is_25_degrees_down():
    camera = TiltedCamera(10, 10, 40)
    (left, _), (right, _) = (camera.to_screen((x, 10), SIZE) for x in (9.5, 10.5))
    (_, top), (_, bottom) = (camera.to_screen((10, y), SIZE) for y in (9.9, 10.1))
    assert right - left == pytest.approx(40)
    assert bottom - top == pytest.approx(8 * math.cos(math.radians(25)), rel=1e-3)
    assert camera.to_world(camera.to_screen((12.25, 8.5), SIZE), SIZE) == pytest.approx((12.25, 8.5))


def test_picking_agrees_with_every_pixel(draw, flat_theme):
    world, camera = rock(flat_theme(stone="blue", stone_wall="lime")), TiltedCamera(100, 40, 30, 35, -25)
    for x, y in np.random.default_rng(0).integers([92, 34], [108, 46], (90, 2)):
        world.fill(x, y, 2, 1, Block.AIR)
    shows_rock = draw(world, camera, layers=UNLIT)[3::9, 3::9].argmax(axis=2) == 2
    picks_rock = [
        [world.block(*camera.pick(world, (x, y), SIZE)) > 0 for x in range(3, 320, 9)]
        for y in range(3, 200, 9)
    ]
    assert 0.05 < shows_rock.mean() < 0.97 and (shows_rock == picks_rock).mean() > 0.995


@pytest.mark.parametrize("depth", [300, 1_000_000])
def test_there_are_no_cracks_between_faces(screen, draw, depth):
    world = World.generate(2, 200, None)
    for step in range(6):
        eye = WalkCamera.standing(world, 60 + 13 * step, depth)
        cameras = TiltedCamera(96 + step / 3, depth + step / 7, 23.3, yaw=step * 7 - 17), eye
        for camera in cameras:
            draw(world, camera, layers=["walls", "blocks"])
            assert screen.image("RGBA").getchannel("A").getextrema() == (255, 255)


def test_no_wall_shows_between_a_cubes_front_and_its_top(draw, flat_theme):
    world = rock(flat_theme(stone="blue", stone_wall="lime"))
    world.fill(0, 1_000_000 - 20, 200, 20, Block.AIR)
    for step in range(8):
        wall = (
            draw(world, TiltedCamera(96, 1_000_000 + step / 9, 31.7, yaw=step * 4), layers=UNLIT)[..., 1] > 0
        )
        assert wall.any() and (np.diff(wall.astype(int), axis=0) <= 0).all()


def test_fog_thickens_with_distance(draw, flat_theme):
    world = rock(flat_theme(stone="lime", stone_wall="lime"))
    fog = []
    for length in (3, 10, 25, 60):
        world.fill(20, 99, length, 3, Block.AIR)
        fog.append(draw(world, WalkCamera(20.5, 100.5, -0.5, yaw=90), layers=UNLIT)[100, 160, 0])
    assert fog[0] + 20 < fog[1] < fog[2] - 20 and fog[3] >= 254


@pytest.mark.parametrize("camera", [TiltedCamera(100.5, 40.5, 40), WalkCamera(100.5, 40.5, -0.5)])
def test_the_wall_survives_digging_and_shows_on_the_next_frame(draw, flat_theme, camera):
    world = rock(flat_theme(gold="blue", gold_wall="lime"), Block.GOLD)
    draw(world, camera, layers=UNLIT)
    world.fill(99, 39, 3, 3, Block.AIR)
    assert draw(world, camera, layers=UNLIT)[100, 160].argmax() == 1


@pytest.mark.parametrize("kind", [TiltedCamera, WalkCamera])
def test_an_edited_frame_equals_a_new_renderers(draw, mine, kind):
    for x, y in ((63, 1), (64, 31), (32, 32), (64, 300), (63, 31)):
        camera = kind(x - 0.5, y + 0.5, yaw=30)
        draw(mine, camera)
        mine.fill(x - 1, y, 2, 1, Block.AIR)
        mine.fill(62, 29, 2, 3, y % 3)
        snapshot(World.from_blocks([[0]]), resolution=(1, 1), layers=[])
        assert np.abs(draw(mine, camera) - np.asarray(snapshot(mine, camera, SIZE))).max() <= 1


def test_a_walker_turns_all_the_way_round(draw, mine):
    ahead, behind, round_ = (draw(mine, WalkCamera(50, -0.75, yaw=yaw)) for yaw in (10, 190, 370))
    assert np.abs(ahead - round_).max() <= 1 and np.abs(ahead - behind).mean() > 10


def test_a_walker_starts_in_air_on_rock(mine):
    for y in (-50, 3, 90, 5000):
        eye = WalkCamera.standing(mine, 40, y)
        x, y, z = map(math.floor, (eye.x, eye.y, eye.z))
        assert WalkSpace(mine).shape_at(x, y, z) == EMPTY != WalkSpace(mine).shape_at(x, y + 1, z)


def test_angles_have_limits():
    with pytest.raises(MineglError, match="pitch"):
        TiltedCamera(pitch=80)


def test_sprites_face_a_walker(draw, mine):
    sprites = [Sprite(Image.new("RGB", (4, 4), "white"), 64, 41, 1, 1)]
    along, across = (
        draw(mine, camera, layers=[], sprites=sprites).any(axis=2).sum()
        for camera in (WalkCamera(61, 41, 0.35, yaw=90), WalkCamera(64, 41, 0.35 - 3))
    )
    assert along == pytest.approx(across, rel=0.05) and along > 2000


def test_a_walker_deep_down_sees_no_sky(draw, mine):
    assert draw(mine, WalkCamera(64, 200), layers=["sky"]).max() < 30
    assert draw(mine, WalkCamera(64, 3, pitch=-90), layers=["sky"]).max() > 150, "but does up a short shaft"
