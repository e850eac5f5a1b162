"""How light is drawn: relief, highlights, emission, flames and the sky."""

import colorsys

import numpy as np
import pytest
from PIL import Image

from minegl import Block, Camera, Light, Sprite, Theme, TiltedCamera, WalkCamera, World

THEME = '[walls.a]\nid = 0\ntexture = "grey.png"\n{}\n[blocks.b]\nid = 16\ntexture = "grey.png"\n'
VIEWS = [Camera(30, 60, 20), TiltedCamera(30, 60, 20, pitch=0), WalkCamera(30, 60, -1.9)]
DIM = 90, 90, 90


@pytest.fixture
def hall(make_theme):
    """A world that is open in front of a grey wall, whose table in the theme has these lines."""

    def make(lines="", top="", grey="#808080", **images):
        blocks = np.full((100, 60), 16)
        blocks[45:80, 5:55] = 0
        return World.from_blocks(blocks, theme=make_theme(top + THEME.format(lines), grey=grey, **images))

    return make


def middle(picture):
    return picture[98:102, 158:162].mean()


@pytest.mark.parametrize("camera", VIEWS)
@pytest.mark.parametrize(("normal", "dx", "dy"), [((190, 128, 240), 3, 0), ((128, 190, 240), 0, -3)])
def test_a_slope_is_brighter_when_it_faces_the_light(draw, hall, camera, normal, dx, dy):
    world = hall('normal = "n.png"\nshine = 0', n=normal)
    facing, away = (
        middle(draw(world, camera, lights=[Light(30 + way * dx, 60 + way * dy, 9, DIM)], ambient=0))
        for way in (1, -1)
    )
    assert facing > 2.5 * away > 0


def test_a_colour_image_alone_gives_relief(draw, hall):
    ridges = np.tile(128 + 50 * np.sin(np.arange(64) * np.pi / 16), (64, 1)).astype(np.uint8)
    world = hall("scale = 1", grey=Image.fromarray(ridges))
    left, right = (
        draw(world, Camera(30, 60, 64), lights=[Light(x, 60, 30, DIM)], ambient=0)[100, 160:192, 0]
        for x in (24, 36)
    )
    assert left[0] > 1.5 * right[0] and right[16] > 1.5 * left[16], "each flank is lit from its own side"


def test_shine_adds_a_highlight_and_emission_shows_in_the_dark(draw, hall):
    lights = [Light(32, 60, 9, DIM)]
    dull, shiny = (
        middle(draw(hall(f'normal = "n.png"\nshine = {shine}', n=(180, 128, 245)), VIEWS[0], lights=lights))
        for shine in (0, 1)
    )
    assert shiny > dull + 20
    half = Image.fromarray(np.repeat([[0, 128]], 8, axis=1).astype(np.uint8))
    picture = draw(hall('emission = "e.png"', e=half), Camera(30.5, 60.5, 64), ambient=0)
    assert picture[100, 144].max() == 0 and abs(picture[100, 176, 0] - 64) <= 2


@pytest.mark.parametrize("camera", VIEWS)
def test_no_ambient_is_black(draw, hall, camera):
    world = hall(top='sky.deep = "black"\n')  # It is also the fog's colour.
    assert draw(world, camera, ambient=0, layers=["walls", "blocks", "light"]).max() == 0


@pytest.mark.parametrize("hour", [12, 18.5])
def test_world_light_is_what_a_sprite_gets(draw, mine, hour):
    lights = [Light(61, 5.3, 6, DIM, direction=80, spread=120), Light(57.5, 7.5)]
    options = {"lights": lights, "hour": hour, "ambient": 0.6}
    pink = np.array([200, 120, 90])
    image = Image.new("RGB", (4, 4), tuple(pink))
    cells = [(x, y) for x in range(54, 66) for y in range(-1, 9)]
    sprites = [Sprite(image, x + 0.5, y + 0.5, 0.9, 0.9) for x, y in cells]
    picture = draw(mine, Camera(60, 4, 20), layers=["light"], sprites=sprites, **options)
    drawn = sum(picture[y::20, 40 + x : 280 : 20] for x in (9, 10) for y in (9, 10)) / 4
    assert np.abs(drawn - pink * mine.light(54, -1, 12, 10, **options) / 255).max() < 4


def test_a_sprite_is_brighter_on_the_side_of_the_light(draw, hall):
    tile = Image.new("RGBA", (64, 64))
    tile.paste("white", (8, 8, 56, 56))
    options = {"layers": ["light"], "lights": [Light(10, 60, 64, (40, 40, 40))], "ambient": 0}
    for turned in ({}, {"flip": True}, {"angle": 90}):
        row = draw(hall(), Camera(30, 60, 64), sprites=[Sprite(tile, 30, 60, 1, 1, **turned)], **options)[100]
        assert row[139, 0] > 1.5 * row[180, 0] > 0


def test_pixel_art_stays_crisp_under_a_lamp(draw, hall):
    art = Image.fromarray(np.random.default_rng(0).integers(256, size=(8, 8), dtype=np.uint8))
    picture = draw(
        hall(top="pixel_art = true\n", grey=art), Camera(30, 60, 32), lights=[Light(31.3, 59.2, 4)]
    )
    assert np.array_equal(picture, picture[::4, ::4].repeat(4, 0).repeat(4, 1))


def test_a_flame_has_a_halo_that_flickers_and_relights_nothing(draw, mine):
    camera = Camera(56.5, 7.5, 32)
    draw(mine, camera)
    before = vars(draw.renderer.counters).copy()
    beside = [draw(mine, camera, time=time / 7)[96, 182, 0] for time in range(20)]
    after = vars(draw.renderer.counters)
    assert 4 < np.ptp(beside) < 40
    assert all(after[name] == before[name] for name in ("shaded_pixels", "relit_pixels", "uploaded_bytes"))


def test_the_hour_costs_nothing_underground(draw, mine):
    draw(mine, Camera(64, 300))
    before = vars(draw.renderer.counters).copy()
    for hour in range(24):
        draw(mine, Camera(64, 300), hour=hour)
    after = vars(draw.renderer.counters)
    assert all(after[name] == before[name] for name in ("shaded_pixels", "relit_pixels", "uploaded_bytes"))


def test_a_thousand_lights_light_each_pixel_about_once(draw, mine):
    draw(mine, Camera(64, 300))
    places = np.random.default_rng(0).uniform([58, 296], [70, 304], (1000, 2))
    draw(mine, Camera(64, 300), lights=(Light(x, y, 6) for x, y in places))
    assert 0 < draw.renderer.counters.relit_pixels < 1.3 * 320 * 200


@pytest.mark.parametrize(
    "camera", [Camera(64, -6, 12), TiltedCamera(64, -6, 18, 0), WalkCamera(64, -1, pitch=-25)]
)
def test_the_sky_goes_through_a_day(draw, mine, camera):
    noon, dusk, night = (draw(mine, camera, hour=hour, layers=["sky"])[:150] for hour in (12, 18.5, 0.5))
    assert noon.mean() > 150 and night.mean() < 60
    assert (dusk[..., 0] - dusk[..., 2]).max() > 60, "a red horizon"
    assert (night.min(axis=2) > 190).sum() > 8, "the moon"
    assert np.count_nonzero(night[:40, :100, 0] > night[:40, 1:101, 0] + 25) > 2, "stars"


def test_the_sun_crosses_from_left_to_right(draw, flat_theme):
    world = World.generate(1, theme=flat_theme())
    pictures = (draw(world, Camera(64, -6, 10), hour=hour, layers=["sky"]) for hour in (7, 12, 17))
    (low, left), (high, centre), (_, right) = (
        np.argwhere(one[..., 1] > 200).mean(axis=0) for one in pictures
    )
    assert left < 100 and abs(centre - 160) < 2 and right > 220 and high < low


@pytest.mark.parametrize(
    "camera", [Camera(64, -2, 24), TiltedCamera(64, -2, 24), WalkCamera(64, -1, -1, pitch=20)]
)
def test_a_lamp_lights_the_nearest_hills(draw, mine, camera):
    dark, lit = (
        draw(mine, camera, hour=0, layers=["overland", "light"], lights=one)
        for one in ([], [Light(64, -1.5, 9)])
    )
    assert (lit >= dark - 1).all() and (lit - dark).max() > 80


def test_the_hills_take_the_colour_of_the_hour(draw, mine):
    noon, dusk, night = (
        draw(mine, Camera(64, -2, 12), hour=hour, layers=["overland", "light"]).sum(axis=(0, 1))
        for hour in (12, 18, 0)
    )
    assert dusk[0] / dusk[2] > 1.15 * noon[0] / noon[2] and night.sum() < 0.4 * noon.sum()


@pytest.mark.parametrize("camera", [Camera(60, 25, 6), TiltedCamera(60, 25, 6, pitch=0)])
@pytest.mark.parametrize("layers", [None, ["sky", "walls", "blocks"]])
def test_a_valley_under_the_ground_is_open_sky(draw, camera, layers):
    def valley(seed, x, y, width, height):
        ys, xs = np.mgrid[y : y + height, x : x + width]
        return (ys >= 5 + np.clip(45 - abs(xs - 60), 0, 35)) * Block.STONE

    world = World.generate(1, 256, None, generator=valley)
    picture = draw(world, camera, layers=layers)
    assert world.ground == 5 and picture[100, 160, 2] > 200 and picture[100, 160].argmax() == 2
    assert draw(world, Camera(200, 40), layers=["sky"]).max() < 30, "elsewhere the sky still fades to dark"


@pytest.mark.parametrize("camera", VIEWS)
def test_pale_greys_stay_apart_all_over_a_lamps_pool(draw, hall, camera):
    def pictures(grey):
        world = hall(grey=(grey,) * 3)
        card = Sprite(Image.new("RGB", (4, 4), (grey,) * 3), 30, 60, 30, 30)
        lamp = Light(30, 60)
        wall, under_three_lamps = (draw(world, camera, lights=[lamp] * count) for count in (1, 3))
        sprite = draw(world, camera, lights=[lamp], sprites=[card])
        world.fill(27, 61, 6, 1, 16)
        ledge = draw(world, camera, lights=[lamp])
        return np.array([wall, under_three_lamps, sprite, ledge])[:, 80:135, 120:200]

    # Red is the lamp's strongest channel, and so the first to run out of room.
    apart = (pictures(230) - pictures(190))[..., 0]
    assert apart[:3].min() >= 15
    assert (apart[3] >= 15).mean() > 0.9, "the ledge's bevel and its shadow may be closer"


@pytest.mark.parametrize("camera", VIEWS)
@pytest.mark.parametrize("skin", [(255, 224, 196), (224, 172, 138), (141, 85, 56)])
def test_skin_stays_skin_under_a_lamp(draw, hall, skin, camera):
    hue, saturation, _ = colorsys.rgb_to_hsv(*skin)
    card = Sprite(Image.new("RGB", (4, 4), skin), 30, 60, 30, 30)
    for sprites in ([], [card]):
        picture = draw(hall(grey=skin), camera, lights=[Light(30, 60)], sprites=sprites)
        for colour in picture[100, 160:240:10]:
            lit_hue, lit_saturation, _ = colorsys.rgb_to_hsv(*colour)
            assert abs(lit_hue - hue) < 10 / 360 and 0 <= lit_saturation - saturation < 0.22


@pytest.mark.parametrize(
    "camera", [Camera(30, 19, 20), TiltedCamera(30, 19, 20), WalkCamera(30, 19, -1.9, pitch=40)]
)
@pytest.mark.parametrize("grey", [40, 90, 190])
def test_a_lamp_adds_little_at_noon(draw, make_theme, grey, camera):
    blocks = np.zeros((40, 60), int)
    blocks[20:] = 16
    world = World.from_blocks(blocks, theme=make_theme(THEME.format(""), grey=(grey,) * 3))
    card = Sprite(Image.new("RGB", (4, 4), (grey,) * 3), 30, 19, 2, 2)
    options = {"layers": ["walls", "blocks", "light"], "sprites": [card]}
    without, lit = (draw(world, camera, lights=one, **options) for one in ([], [Light(30, 19)]))
    assert 0 < (lit - without)[:130].max() < 20


def test_exposure_multiplies_all_light(draw, hall):
    usual, halved = hall(), hall(top="light.exposure = 0.5\n")
    options = {"lights": [Light(30, 60, 9, (50, 50, 50))]}
    assert np.abs(halved.light(**options)[10:] - usual.light(**options)[10:] / 2).max() <= 3
    assert middle(draw(halved, VIEWS[0], **options)) == pytest.approx(
        middle(draw(usual, VIEWS[0], **options)) / 2, abs=2
    )


def test_exposure_is_inherited_by_a_theme_that_extends_another(make_theme, tmp_path):
    base = make_theme("light.exposure = 1.5\n" + THEME.format(""), grey="#808080")
    child = tmp_path / "child.toml"
    child.write_text(f'extends = "{base.path.as_posix()}"\n[light]\nambient = "#404040"\n')
    assert Theme.load(child).exposure == 1.5
