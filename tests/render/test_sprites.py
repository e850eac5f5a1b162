"""Sprites: many from arrays, and their normal maps, shadows and blending."""

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Light, MineglError, Sprite, Sprites, TiltedCamera, WalkCamera, World, snapshot
from minegl.kit import Actor, Animation, Input, Stage
from minegl.rect import Rect
from minegl.render.sprites.columns import checked_sprites
from minegl.render.sprites.silhouettes import casters_among
from minegl.world.light.lamp import Lighting
from minegl.world.light.light_map import light_map

FLAG = Image.new("RGB", (16, 16), "white")
FLAG.paste("red", (0, 0, 8, 8))
GREY, DIM = Image.new("RGB", (4, 4), "grey"), (70, 70, 70)


@pytest.mark.parametrize("camera", [Camera, TiltedCamera, lambda x, y: WalkCamera(x, y, -1.9)])
def test_they_are_drawn_as_so_many_single_sprites_are(draw, mine, camera):
    chance, deep = np.random.default_rng(0), 900_000_000
    x, y = chance.uniform(60, 68, 30), deep + chance.uniform(-3, 3, 30)
    angles, flips, tints = (
        chance.uniform(0, 360, 30),
        chance.random(30) < 0.5,
        chance.integers(256, size=(30, 4)),
    )
    under, over = Sprite(FLAG, 63, deep, 3, 3, tint="blue"), Sprite(FLAG, 65, deep, 1, 1, tint="lime")
    each = [Sprite(FLAG, x[i], y[i], 1.5, 1, angles[i], flips[i], tints[i], not flips[i]) for i in range(30)]
    many = Sprites(FLAG, x, list(y), 1.5, 1, angles, flips, tints, ~flips)
    together, apart = (
        draw(
            mine, camera(64, deep), layers=["light"], lights=[Light(62, deep)], sprites=[under, *middle, over]
        )
        for middle in ([many], each)
    )
    assert together.any(axis=2).mean() > 0.2 and (np.abs(together - apart).max(axis=2) > 1).mean() < 0.001


def test_small_ones_get_the_worlds_light_in_one_call(draw, mine):
    lights, white = [Light(58, 7.5, 6, (60, 60, 60))], Image.new("RGB", (2, 2), "white")
    sprites = [Sprites(white, np.arange(55, 62) + 0.5, 7.5, 0.4, 0.4)]
    row = draw(mine, Camera(58, 7.5, 20), layers=["light"], lights=lights, sprites=sprites)[100, 110:240:20]
    assert np.abs(row - mine.light(55, 7, 7, 1, lights=lights)[0]).max() <= 8
    assert draw.renderer.counters.draw_calls == 1


def test_none_at_all_and_mistakes(draw, mine):
    assert not draw(mine, Camera(), layers=[], sprites=[Sprites(FLAG, [], [], 1, 1)]).any()
    with pytest.raises(MineglError, match=r"x \(3,\), y \(2,\)"):
        draw(mine, Camera(), sprites=[Sprites(FLAG, [1, 2, 3], [1, 2], 1, 1)])
    with pytest.raises(MineglError, match="tint"):
        draw(mine, Camera(), sprites=[Sprites(FLAG, 1, 1, 1, 1, tint=[[300, 0, 0]])])
    with pytest.raises(MineglError, match="blend must be"):
        draw(mine, Camera(), sprites=[Sprite(FLAG, 1, 1, 1, 1, blend="multiply")])
    with pytest.raises(MineglError, match="for arrays, use Sprites"):
        draw(mine, Camera(), sprites=[Sprite(FLAG, np.arange(3), 1, 1, 1)])
    with pytest.raises(MineglError, match="the y of Sprites"):
        draw(mine, Camera(), sprites=[Sprites(FLAG, 1, "top", 1, 1)])
    with pytest.raises(MineglError, match="normal must be"):
        draw(mine, Camera(), sprites=[Sprite(FLAG, 1, 1, 1, 1, normal="flag_normal.png")])


@pytest.mark.parametrize("pixel_art", ["false", "true"])
def test_a_sprite_looks_the_same_whatever_others_are_drawn_with_it(draw, make_theme, pixel_art):
    world = World.from_blocks(
        np.zeros((9, 9)), theme=make_theme(f'extends = "classic"\npixel_art = {pixel_art}')
    )
    noise, options = Image.effect_noise((48, 48), 90), {"layers": ["light"], "lights": [Light(2, 2)]}
    alone = draw(world, Camera(4, 4, 32), sprites=[Sprite(noise, 4.01, 4, 0.9, 0.9, 20)], **options)
    large = Sprite(Image.new("RGB", (1100, 300)), 900, 4, 50, 50)  # This moves the others in a larger atlas.
    for other_side in (0.1, 1.01, 30):
        pair = Sprites(noise, [4.01, 900], 4, [0.9, other_side], [0.9, other_side], 20)
        assert (draw(world, Camera(4, 4, 32), sprites=[large, pair], **options) == alone).all()


def test_an_overlay_takes_arrays(draw, mine):
    many, each = [Sprites(FLAG, [20.3, 60], 30, 16, 16)], [Sprite(FLAG, x, 30, 16, 16) for x in (20.3, 60)]
    together, apart = (draw(mine, Camera(), layers=[], overlay=sprites) for sprites in (many, each))
    assert (together == apart).all() and (together[22:38, 12:28] == np.asarray(FLAG)).all()


def test_an_added_sprite_brightens_what_is_behind_it_by_its_opacity(draw, mine):
    glow = Sprite(Image.new("RGBA", (2, 2), (200, 100, 0, 128)), 0, 0, 2, 2, blend="add")
    picture = draw(mine, Camera(0, 0), clear=(0.2, 0.2, 0.2, 1), layers=[], sprites=[glow, glow])
    assert np.abs(picture[100, 160] - [251, 151, 51]).max() <= 2


@pytest.fixture
def hall():
    world = World.from_blocks(np.zeros((40, 40)), walls=np.ones((40, 40)), ground=0)
    world.fill(0, 0, 40, 6, "stone")
    return world


@pytest.mark.parametrize(
    ("normal", "angle", "flip", "faces"),
    [
        ((200, 128, 230), 0, False, (1, 0)),
        ((128, 200, 230), 0, False, (0, -1)),
        ((200, 128, 230), 0, True, (-1, 0)),
        ((200, 128, 230), 90, True, (0, -1)),
        ((128, 200, 230), 90, False, (1, 0)),
    ],
)
def test_a_normal_map_is_brightest_under_a_lamp_that_it_faces(draw, hall, normal, angle, flip, faces):
    def brightness(side, normal):
        sprite = Sprite(GREY, 20, 20, 1, 1, angle, flip, normal=normal and Image.new("RGB", (3, 3), normal))
        lights = [Light(20 + 3 * side[0], 20 + 3 * side[1], colour=DIM)]
        picture = draw(hall, Camera(20, 20), layers=["light"], lights=lights, sprites=[sprite], ambient=0)
        return picture[100, 160, 0]

    sides = (1, 0), (-1, 0), (0, 1), (0, -1)
    assert max(sides, key=lambda side: brightness(side, normal)) == faces
    assert brightness(faces, normal) > 1.2 * brightness(faces, None)
    assert brightness(faces, (128, 128, 255)) == brightness(faces, None)


def light_on(draw, world, *sprites, lights=()):
    """A function from a place near (20, 20) to the red light that a white sheet over the sprites gets."""
    sheet = Sprite(Image.new("RGB", (1, 1), "white"), 20, 20, 99, 99)
    options = {"layers": ["light"], "lights": lights, "sprites": [*sprites, sheet], "ambient": 0}
    picture = draw(world, Camera(20, 20, 16), **options)
    return lambda x, y: picture[round(100 + 16 * (y - 20)), round(160 + 16 * (x - 20)), 0]


def test_a_shadow_falls_behind_the_opaque_pixels_only(draw, hall):
    corner, lights = Image.new("RGBA", (8, 8)), [Light(15, 20, 14, DIM)]
    corner.paste("white", (0, 0, 3, 3))
    plain, sprite = light_on(draw, hall, lights=lights), Sprite(corner, 19, 20, 2, 2, shadow=True)
    for changes, dark, clear in (
        ({}, 18.5, 21.5),
        ({"angle": 270}, 21.5, 18.5),
        ({"angle": 90, "flip": True}, 21.5, 18.5),
    ):
        light = light_on(draw, hall, sprite._replace(**changes), lights=lights)
        assert light(23, dark) < 0.3 * plain(23, dark) and light(23, clear) == plain(23, clear)
        assert light(17, 19.5) == plain(17, 19.5)
    faint = light_on(draw, hall, sprite._replace(tint=(255, 255, 255, 128)), lights=lights)
    assert 0.5 < faint(23, 18.5) / plain(23, 18.5) < 0.65


def test_a_sprite_is_not_in_its_own_shadow_and_a_lamp_that_it_carries_casts_none(draw, hall):
    crate, lights = Sprite(GREY, 19, 20, 2, 2, shadow=True), [Light(15, 20, 14, DIM)]
    plain, light = light_on(draw, hall, lights=lights), light_on(draw, hall, crate, lights=lights)
    assert all(light(x, y) > 0.85 * plain(x, y) for x in (18.1, 19, 19.8) for y in (19.2, 20, 20.8))
    carried = light_on(draw, hall, crate._replace(x=15.5), lights=lights)
    assert all(carried(x, y) == plain(x, y) for x in range(12, 26) for y in range(16, 25))


def test_an_actor_passes_on_its_shadow_its_blend_and_the_frame_of_its_normal_map(hall):
    class Ghost(Actor):
        image, normal, shadow, blend = GREY, Animation([GREY, FLAG], fps=1), True, "add"

    stage = Stage(hall)
    stage.add(ghost := Ghost(20, 20))
    for _ in range(70):
        stage.tick(Input())
    (sprite,) = ghost.sprites(20, 20)
    assert sprite.normal is FLAG and sprite.shadow and sprite.blend == "add"


def test_flames_cast_shadows_and_an_array_chooses_which_sprites_do(draw, hall):
    hall.set_block(20, 20, "torch")
    plain = light_on(draw, hall)
    light = light_on(draw, hall, Sprites(GREY, [18.5, 22.5], 20.4, 1, 1, shadow=[True, False]))
    assert light(15.5, 20.4) < 0.8 * plain(15.5, 20.4) and light(25.5, 20.4) == plain(25.5, 20.4)


def test_a_shadow_moves_smoothly_even_as_its_sprite_passes_over_the_lamp(hall):
    def texels(step):
        sprite = Sprite(GREY, 17.5 + step / 100, 19 + step / 400, 0.6, 1, step / 4, shadow=True)
        lighting = Lighting.checked([Light(20, 20, 6, DIM)], 0, 0)
        lighting = lighting._replace(casters=casters_among(checked_sprites([sprite])))
        return light_map(hall, Rect(14, 14, 12, 12), 4, lighting)[0, ..., 0].astype(int)

    frames = np.array([texels(step) for step in range(400)])
    assert np.abs(np.diff(frames, axis=0)).max() < 0.15 * np.ptp(frames, axis=0).max()


def test_each_of_thousands_is_drawn_in_its_own_place_and_colour(draw, mine):
    rows, columns = np.divmod(np.arange(7000), 100)
    tints = np.random.default_rng(0).integers(256, size=(7000, 3))
    dots = Sprites(Image.new("RGB", (1, 1), "white"), columns + 0.5, rows + 0.5, 1, 1, tint=tints)
    assert (draw(mine, Camera(), layers=[], overlay=[dots])[:70, :100] == tints.reshape(70, 100, 3)).all()


def test_an_overlay_of_arrays_keeps_its_place_in_a_snapshot_that_is_drawn_in_parts(mine):
    flags = Sprites(FLAG, [8, 2048, 7000], 8, 16, 16)  # The second lies across two parts.
    picture = np.asarray(snapshot(mine, Camera(), (7700, 16), layers=[], overlay=[flags]))
    assert all((picture[:, x - 8 : x + 8] == np.asarray(FLAG)).all() for x in flags.x)
    assert picture.any(axis=2).sum() == 3 * 16 * 16
