import random
from dataclasses import replace
from functools import partial, update_wrapper

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Light, MineglError, Sprite, TiltedCamera, WalkCamera, World, snapshot
from minegl.render.frame import DEFAULT_LAYERS

F = np.array([[2, 2, 2, 2, 2], [2, 2, 2, 0, 0], [2, 0, 0, 0, 0]])
ONE_OF_EACH = '[walls.a]\nid = 0\ntexture = "art.png"\n[blocks.b]\nid = 16\ntexture = "art.png"\n'
MAGENTA = (1, 0, 1, 1)


def fresh(screen, world, camera, **options):
    """What a renderer that has drawn nothing before gives."""
    snapshot(World.from_blocks([[0]]), resolution=(1, 1), layers=[])
    return np.asarray(snapshot(world, camera, screen.framebuffer.size, **options)).astype(int)


@pytest.mark.parametrize("zoom", [1, 1.01, 1.94, 7.3])
def test_no_lines_between_tiles(draw, flat_theme, zoom):
    world = World.from_blocks(
        np.full((400, 400), Block.STONE), theme=flat_theme(stone="lime", stone_wall="lime")
    )
    for step in range(8):
        for layers in (None, ["walls"], ["blocks"]):
            camera = Camera(200 + step / 7 / zoom, 200 + step / 5 / zoom, zoom)
            assert draw(world, camera, MAGENTA, layers=layers)[..., 0].max() == 0


@pytest.mark.parametrize("zoom", [32, 7.3])
def test_far_down_a_one_pixel_pan_moves_the_picture_one_pixel(screen, draw, mine, zoom):
    before = draw(mine, Camera(64, 900_000_000, zoom))
    after = fresh(screen, mine, Camera(64 + 1 / zoom, 900_000_000 + 1 / zoom, zoom))
    assert np.array_equal(before[1:, 1:], after[:-1, :-1])
    assert np.abs(np.diff(before, axis=0)).mean() > 1.5, "it is as detailed as near the ground"


@pytest.mark.parametrize("seed", range(4))
def test_after_anything_the_frame_equals_a_new_renderers(screen, draw, mine, seed):
    chance, camera, options = random.Random(seed), Camera(60, 4, 16), {}
    for _ in range(70):
        x, y = round(camera.x) + chance.randint(-12, 12), round(camera.y) + chance.randint(-25, 8)
        match chance.choice("pppppeeeelllfwzrjo3s"):
            case "p":
                camera = replace(
                    camera, x=camera.x + chance.uniform(-3, 3), y=camera.y + chance.uniform(-2, 2)
                )
            case "e":
                mine.fill(x, y + 17, 1, 1, chance.choice([0, 0, 2, 5, 6]))
            case "l":
                options["lights"] = [Light(x + chance.random(), y + 17.3, 7), Light(60, 5, 5)][
                    chance.randint(0, 1) :
                ]
            case "f":
                mine.fill(x, y, chance.randint(1, 9), chance.randint(1, 30), chance.choice([0, 1, 6]))
            case "w":
                mine.fill_walls(x, y + 12, 3, 2, chance.choice([None, 2]))
            case "z":
                camera = replace(camera, zoom=chance.choice([3, 7.3, 16, 32, 75.5]))
            case "r":
                screen.resize(chance.randint(100, 450), chance.randint(50, 300))
            case "j":
                camera = replace(camera, x=chance.choice([0, 60, 128]), y=chance.choice([0, 8, 300]))
            case "o":
                options["layers"] = chance.choice([None, None, chance.sample(DEFAULT_LAYERS, 4)])
            case "3":
                mine.fill(x, y + 17, 2, 1, 0)
                draw(mine, chance.choice([TiltedCamera, WalkCamera])(camera.x, camera.y), **options)
            case "s":
                draw(mine, replace(camera, zoom=camera.zoom * 1.1), stretch=True, **options)
        picture = draw(mine, camera, **options)
        assert np.abs(picture - fresh(screen, mine, camera, **options)).max() <= 1


def test_a_map_stays_upright(draw, flat_theme):
    world = World.from_blocks(F, theme=flat_theme(stone="lime"))
    picture = draw(world, Camera(2.5, 1.5, 40), layers=["blocks"])
    assert np.array_equal(picture[60:141:40, 80:241:40, 1] > 0, F > 0)


@pytest.mark.parametrize("size", [(1, 1), (13, 9)])
def test_odd_sizes(gl, flat_theme, size):
    world = World.from_blocks(np.full(size[::-1], Block.STONE), theme=flat_theme(stone="lime"))
    picture = snapshot(world, Camera(size[0] / 2, size[1] / 2, 8), (333, 77), layers=["blocks"], mode="RGBA")
    left, top, right, bottom = picture.getbbox()
    assert picture.size == (333, 77)
    assert abs(right - left - 8 * size[0]) <= 2 and abs(bottom - top - 8 * size[1]) <= 2


def test_the_rim_is_rough_but_stays_near_the_cell(screen, draw):
    blocks = np.zeros((6, 200))
    blocks[3:] = np.repeat([1, 2, 3, 4], 50)
    screen.resize(6400, 64)
    draw(World.from_blocks(blocks), Camera(100, 3, 32), layers=["blocks"])
    edge = np.asarray(screen.image("RGBA"))[:, 32:-32, 3].sum(axis=0) / 255 / 32 - 1
    assert np.abs(edge).max() < 0.16 and edge.std() > 0.02


def test_what_the_layers_leave_out_is_left_alone(draw, mine):
    picture = draw(mine, Camera(60, 0, 16), MAGENTA, layers=["walls", "blocks", "light"])
    assert (picture[:90] == [255, 0, 255]).all() and not (picture[110:] == [255, 0, 255]).all(axis=2).any()
    assert (draw(mine, Camera(60, 0, 16), MAGENTA, layers=[]) == [255, 0, 255]).all()


def test_digging_lets_light_in_on_the_next_frame(draw):
    world = World.from_blocks(np.full((40, 40), Block.STONE))
    world.fill(20, 1, 1, 12, Block.AIR)
    before = draw(world, Camera(20.5, 9, 16))
    world.set_block(20, 0, Block.AIR)
    assert draw(world, Camera(20.5, 9, 16))[95:105, 156:164].mean() > 1.2 * before[95:105, 156:164].mean()


def test_animated_blocks_change_with_time_and_upload_nothing(draw, mine):
    camera = Camera(56.5, 7.5, 64)
    draw = update_wrapper(partial(draw, layers=["walls", "blocks"]), draw)  # With light, a halo flickers too.
    first, uploaded = draw(mine, camera), draw.renderer.counters.uploaded_bytes
    changed = np.argwhere((draw(mine, camera, time=0.2) != first).any(axis=2))
    assert len(changed) > 50 and (np.abs(changed - [99.5, 159.5]) < 32).all()
    assert np.array_equal(draw(mine, camera, time=8 / 12), first), "eight frames at twelve a second"
    assert draw.renderer.counters.uploaded_bytes == uploaded


@pytest.mark.parametrize("camera", [Camera(4, 4), TiltedCamera(4, 4)])
def test_solid_blocks_can_be_animated(draw, make_theme, camera):
    film = Image.new("RGB", (16, 8), "red")
    film.paste("lime", (8, 0, 16, 8))
    text = ONE_OF_EACH + "frames = 2\nfps = 1"
    world = World.from_blocks(np.full((8, 8), 16), theme=make_theme(text, art=film))
    assert [draw(world, camera, time=time)[100, 160].argmax() for time in (0, 1, 2.5)] == [0, 1, 0]


def test_pixel_art_is_crisp(draw, make_theme):
    art = np.random.default_rng(0).integers(256, size=(16, 16, 3), dtype=np.uint8)
    text = (
        'pixel_art = true\n[walls.a]\nid = 0\ntexture = "art.png"\n[blocks.b]\nid = 16\ntexture = "art.png"'
    )
    world = World.from_blocks(np.full((9, 9), 16), theme=make_theme(text, art=Image.fromarray(art)))
    assert np.array_equal(
        draw(world, Camera(4, 4, 64), layers=["walls"])[100:164, 160:224], art.repeat(4, 0).repeat(4, 1)
    )


def test_a_new_theme_shows_on_the_next_frame(draw, mine, flat_theme):
    draw(mine, Camera(30, 1))
    mine.theme = flat_theme()
    assert draw(mine, Camera(30, 1), layers=["sky", "walls", "blocks"])[..., 1].max() <= 1


def test_sprites_are_placed_flipped_turned_and_lit(draw, mine):
    flag = Image.new("RGB", (64, 64), "white")
    flag.paste("red", (0, 0, 32, 32))
    camera = Camera(64, 200, 20)

    def red_quarter(**options):
        picture = draw(mine, camera, layers=[], sprites=[Sprite(flag, 65, 201, 2, 2, **options)])
        assert picture[100:140, 160:200].any(axis=2).all() and picture.any(axis=2).sum() == 1600
        return int(picture[110:131:20, 170:191:20, 1].argmin())

    assert [red_quarter(), red_quarter(flip=True), red_quarter(angle=90), red_quarter(angle=180)] == [
        0,
        1,
        1,
        3,
    ]
    lit = draw(mine, camera, layers=["light"], sprites=[Sprite(flag, 64, 200, 2, 2)])[110, 170]
    assert np.abs(lit - mine.light(64, 200, 1, 1)[0, 0]).max() <= 4


def test_the_overlay_is_exact_even_when_the_atlas_overflows(draw, mine):
    for round_ in range(12):
        images = [Image.effect_noise((200, 101), 60 + round_).convert("RGB") for _ in range(25)]
        picture = draw(
            mine, Camera(), layers=[], overlay=[Sprite(image, 110, 70.5, 200, 101) for image in images]
        )
        assert np.abs(picture[20:121, 10:210] - np.asarray(images[-1])).max() <= 1


def test_the_grid_marks_chunk_borders(draw, mine):
    picture = draw(mine, Camera(64, 64, 10), layers=[], grid=True)
    assert np.flatnonzero(picture[5, :, 0]).tolist() == [0, 80, 160, 240]


def test_stretching_paints_nothing_and_is_close(draw, mine):
    draw(mine, Camera(60, 8, 16))
    shaded = draw.renderer.counters.shaded_pixels
    stretched = draw(mine, Camera(60, 8, 20), stretch=True)
    assert draw.renderer.counters.shaded_pixels == shaded
    assert np.abs(stretched - draw(mine, Camera(60, 8, 20))).mean() < 5


def test_the_camera_maps_both_ways():
    camera = Camera(10, 900_000_000, 32)
    assert camera.to_screen((10, 900_000_000), (640, 480)) == (320, 240)
    assert camera.to_world((336, 208), (640, 480)) == (10.5, 899_999_999)
    assert camera.pick(None, (319, 240), (640, 480)) == (9, 900_000_000)


def test_mistakes(draw, mine):
    for bad in ({"zoom": 0.5}, {"zoom": 257}, {"zoom": np.nan}, {"x": np.inf}):
        with pytest.raises(MineglError):
            Camera(**bad)
    with pytest.raises(MineglError, match="did you mean 'walls'"):
        draw(mine, Camera(), layers=["wall"])
    with pytest.raises(MineglError, match="region"):
        snapshot(mine, resolution=(20_000, 20_000))


@pytest.mark.parametrize("zoom", [11, 32, 57.3])
def test_single_edits_leave_nothing_stale(screen, draw, zoom):
    world, camera, chance = World.generate(4, 64, 200, gold=3), Camera(30, 30, zoom), random.Random(zoom)
    world.fill(33, 0, 1, 29, Block.AIR)
    for _ in range(40):
        draw(world, camera)
        x, y = 30 + chance.randint(-4, 4), 30 + chance.randint(-3, 3)
        if chance.random() < 0.25:
            world.set_wall(x, y, chance.choice([0, 1, 2, 3, None]))
        else:
            world.set_block(x, y, chance.choice([0, 0, 0, 1, 2, 3, 5, 6]))
        assert np.abs(draw(world, camera) - fresh(screen, world, camera)).max() <= 1


def test_a_far_edit_lets_a_wide_light_through(screen, draw):
    world = World.from_blocks(np.full((100, 128), Block.STONE))
    world.fill(10, 60, 100, 3, Block.AIR)
    world.fill(84, 60, 6, 3, Block.STONE)
    camera, lights = Camera(58, 61, 64), [Light(91, 61.5, 64)]
    dark = draw(world, camera, lights=lights)
    world.fill(84, 60, 6, 3, Block.AIR)
    lit = draw(world, camera, lights=lights)
    assert (
        lit.mean() > 1.2 * dark.mean()
        and np.abs(lit - fresh(screen, world, camera, lights=lights)).max() <= 1
    )


@pytest.mark.parametrize("red", ["red", "#f00", (255, 0, 0), [255, 0, 0, 255], np.array([255.0, 0, 0])])
def test_colours_as_people_write_them(draw, mine, red):
    sprite = Sprite(Image.new("RGB", (4, 4), "white"), 0, 0, 2, 2, tint=red)
    assert draw(mine, Camera(), layers=[], sprites=[sprite])[100, 160].tolist() == [255, 0, 0]
    assert Light(0, 0, colour=red) == Light(0, 0, colour=(255, 0, 0))


def test_sprites_and_the_overlay_may_be_generators(draw, mine):
    sprites = [Sprite(Image.new("RGB", (4, 4), "white"), 9, 9, 8, 8)]
    for camera in (Camera(9, 9, 8), TiltedCamera(9, 9, 8)):
        listed = draw(mine, camera, sprites=sprites, overlay=sprites)
        assert np.array_equal(listed, draw(mine, camera, sprites=iter(sprites), overlay=iter(sprites)))


def test_a_16_bit_sprite_keeps_its_grey(draw, mine):
    sprites = [Sprite(Image.new("I;16", (4, 4), 32768), 0, 0, 2, 2)]
    assert draw(mine, Camera(), layers=[], sprites=sprites)[100, 160].tolist() == [128] * 3


@pytest.mark.parametrize("hidden", [(200, 100, 50, 0), (200, 100, 50, 60), (0, 0, 0, 0)])
def test_the_alpha_of_a_solid_texture_never_makes_it_black(draw, make_theme, hidden):
    art = Image.new("RGBA", (8, 8), hidden)
    art.putpixel((0, 0), (200, 100, 50, 255))
    world = World.from_blocks(np.full((20, 20), 16), theme=make_theme(ONE_OF_EACH, art=art))
    for layer in ("walls", "blocks"):
        assert (draw(world, Camera(10, 10), layers=[layer]) == [200, 100, 50]).all()
    assert world.theme.blocks[16].colour == (200, 100, 50)


@pytest.mark.parametrize("parallax", [True, False])
@pytest.mark.parametrize("zoom", [1, 3.7, 12, 50])
def test_the_sky_is_left_out_only_where_the_overland_covers_it(screen, draw, zoom, parallax):
    blocks = np.full((30, 900), Block.STONE)
    blocks[:9, 600:640] = Block.AIR
    world = World.from_blocks(blocks, ground=0)
    for x in (-1, 3, 300, 596, 620, 898):
        draw(world, Camera(x, -1.3, zoom), parallax=parallax, hour=x)
        assert screen.image("RGBA").getchannel("A").getextrema() == (255, 255)


def test_a_scroll_paints_thin_strips_and_a_wobble_paints_nothing(screen, draw, mine):
    screen.resize(640, 400)
    draw(mine, Camera(20, 100))

    def painted_at(places):
        totals = [draw.renderer.counters.shaded_pixels]
        for x, y in places:
            draw.renderer.draw(Camera(20 + x / 32, 100 + y / 32))
            totals.append(draw.renderer.counters.shaded_pixels)
        return np.diff(totals)

    strips, seen = painted_at((10 * step, 5 * step) for step in range(1, 161)), 160 * (10 * 400 + 5 * 640)
    assert strips[1:].max() < 0.2 * 640 * 400 and seen <= strips.sum() <= 1.4 * seen
    for middle in range(1600, 1640, 7):
        assert not painted_at([(middle - 3, 800), (middle + 3, 800)] * 3)[2:].any()
    # Here the view needs new columns and new rows in different frames, so no frame paints both.
    strips = painted_at((4 * step, 2 * step) for step in range(100))
    assert 0 < strips[20:].max() <= max(24 * (640 + 2 * 88), 40 * (400 + 2 * 72))


@pytest.mark.parametrize("sharpness", [0, 0.2, 1])
def test_the_quick_variants_of_the_terrain_shader_agree_with_the_general_one(
    draw, mine, monkeypatch, sharpness
):
    mine.theme = replace(mine.theme, sharpness=sharpness)
    mine.fill(56, 1, 14, 8, Block.AIR)
    mine.paint(66, 4, 2, "gold", strength=0.4)
    mine.fill_walls(58, 2, 2, 2, "stone")
    mine.fill_walls(61, 5, 3, 2, None)
    camera, layers = Camera(63, 3, 16), ["walls", "blocks"]
    quick = draw(mine, camera, layers=layers)
    monkeypatch.setattr("minegl.render.passes.terrain.SORTING_ZOOM", 99)
    draw.renderer._drop_passes()
    assert np.abs(quick - draw(mine, camera, layers=layers)).max() <= 1
