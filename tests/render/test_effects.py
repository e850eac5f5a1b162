"""A game's own drawing: effects, fog of war, and the light by itself."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import (
    Block,
    Bloom,
    Camera,
    ColourGrade,
    Effect,
    Light,
    MineglError,
    Sprite,
    TiltedCamera,
    WalkCamera,
    World,
    snapshot,
)

CAMERA = Camera(58, 5, 20)  # The cell (50, 0) is at the top left of the 320x200 screen.
WHITE = Image.new("RGB", (2, 2), "white")


def showing(expression, declarations="", **uniforms):
    return Effect(
        f"{declarations}\nvec4 effect(vec2 pixel) {{ return vec4({expression}, 1.0); }}", **uniforms
    )


def by_cell(picture):
    return picture[10::20, 10::20]


@pytest.mark.parametrize("camera", [CAMERA, TiltedCamera(58, 5, 20)])
def test_effects_run_in_order_over_the_world_and_under_the_overlay(draw, mine, camera):
    plain = draw(mine, camera)
    shift, halve = showing("picture_at(pixel + vec2(3, 7)).rgb"), showing("0.5 * picture_at(pixel).rgb")
    invert = showing("1.0 - picture_at(pixel).rgb")
    picture = draw(mine, camera, effects=[shift, halve, invert], overlay=[Sprite(WHITE, 315, 195, 10, 10)])
    assert np.abs(picture[:-10, :-10] - (255 - plain[7:-3, 3:-7] / 2)).max() <= 2
    assert (picture[-10:, -10:] == 255).all()


def test_an_effect_keeps_to_the_viewport_and_to_what_the_layers_draw(screen, draw, mine):
    same = Effect("vec4 effect(vec2 pixel) { return picture_at(pixel); }")
    screen.framebuffer.viewport = 30, 20, 200, 150
    plain = draw(mine, CAMERA, clear=(0, 1, 0, 1), layers=["blocks"])
    assert (
        np.abs(draw(mine, CAMERA, clear=(0, 1, 0, 1), layers=["blocks"], effects=[same]) - plain).max() <= 1
    )


def test_uniforms_take_numbers_tuples_arrays_and_images(draw, mine):
    glsl = """uniform float a, b = 0.2; uniform vec2 c[3]; uniform int d; uniform bool e;
    uniform sampler2D picture; // uniform float not_this;
    float noise(vec2 p) { return a + b; }"""
    image = Image.new("RGB", (2, 2))
    image.putpixel((0, 0), (255, 255, 255))
    colour = "noise(pixel), c[1].y * float(d) * float(e), texture(picture, pixel / resolution).r"
    values = {"a": 0.4, "c": [(0, 0), (0, 0.2), (9, 9)], "d": 4, "e": True, "picture": image}
    picture = draw(mine, CAMERA, effects=[showing(colour, glsl, b=0.6, **values)])
    assert np.abs(picture[50, 80] - (255, 204, 255)).max() <= 3 and picture[150, 80, 2] < 3
    # One that is left out has its own default, not the value that the last effect gave it.
    assert draw(mine, CAMERA, effects=[showing(colour, glsl, **values)])[50, 80, 0] == 153


@pytest.mark.parametrize("top", [0, 900_000_000])
def test_lookups_agree_with_the_world_and_follow_its_edits(draw, mine, top):
    chance, camera, area = np.random.default_rng(0), Camera(58, top + 5, 20), (50, top, 16, 10)
    mine.add_channel("heat", "float32", default=0.5)
    mine.add_channel("owner", "int32")
    cells = showing("vec3(block_at(pixel), liquid_at(pixel), owner_at(pixel) + 100000) / 255.0")
    lamp = [Light(58.5, top + 7.5, 6)]
    for _ in range(2):
        mine.fill(54, top + 6, 8, 3, Block.AIR)
        mine.pour(int(chance.integers(54, 60)), top + 8, 2, 1, "water")
        mine.set_values("owner", 50, top, chance.integers(-100_000, -99_750, (10, 16)))
        mine.set_value("heat", 55, top + 3, chance.random())
        wanted = np.dstack([mine.blocks(*area), mine.liquids(*area), mine.values("owner", *area) + 100_000])
        assert np.array_equal(by_cell(draw(mine, camera, effects=[cells])), wanted)
        heat = by_cell(draw(mine, camera, effects=[showing("vec3(heat_at(pixel))")]))
        assert np.abs(heat[..., 0] - 255 * mine.values("heat", *area)).max() <= 1
    light = by_cell(draw(mine, camera, lights=lamp, effects=[showing("light_at(pixel - 0.5)")]))
    assert np.abs(light - mine.light(*area, lights=lamp)).max() <= 3


def test_the_sky_is_open_down_to_the_first_roof_even_one_out_of_sight(draw):
    world, effects = World.from_blocks(np.zeros((200, 80))), [showing("vec3(open_sky_at(pixel))")]
    world.set_block(52, 104, Block.STONE)
    for roof in (Block.STONE, Block.AIR):
        world.set_block(60, 10, roof)
        is_open = ~np.maximum.accumulate(world.blocks() > 0)[100:110, 50:66]
        assert np.array_equal(by_cell(draw(world, Camera(58, 105, 20), effects=effects))[..., 0] > 0, is_open)


def test_making_an_effect_again_compiles_and_keeps_nothing(screen, draw, mine, monkeypatch):
    def frame(step):
        image = showing("texture(a, pixel).rgb", "uniform sampler2D a;", a=Image.new("RGB", (1, 1)))
        draw(mine, CAMERA, effects=[Bloom(step), ColourGrade(contrast=step), image])
        return draw.renderer.counters.objects

    objects = max(frame(0), frame(1))
    monkeypatch.setattr(screen.ctx, "program", None)
    assert frame(2) == frame(3) <= objects


@pytest.mark.parametrize(
    ("glsl", "camera", "message"),
    [
        ("#version 330\n\nvec4 effect(vec2 p) {\n  return nonsense;\n}", CAMERA, "line 4 .*return nonsense"),
        ("vec4 effect(vec2 p) {\r\n  return vec4(seen_at(p));\r\n}", CAMERA, "line 2 .*no channel 'seen'"),
        ("vec4 effect(vec2 p) { return vec4(block_at(p)); }", TiltedCamera(58, 5), "line 1 .*3D views"),
        ("void main() {}", CAMERA, r"vec4 effect\(vec2 pixel\)"),
    ],
)
def test_a_mistake_in_the_glsl_names_the_users_own_line(draw, mine, glsl, camera, message):
    before = draw(mine, camera)
    with pytest.raises(MineglError, match=message):
        draw(mine, camera, effects=[Effect(glsl)])
    assert np.abs(draw(mine, camera) - before).max() <= 1


@pytest.mark.parametrize(
    ("uniforms", "message"),
    [
        ({"tnit": 1}, "did you mean 'tint'"),
        ({"tint": (1, 2)}, "needs 3 numbers"),
        ({"tint": (1, 2, 3, 4, 5, 6)}, "needs 3 numbers"),
        ({"tint": [(1, 2), (3,)]}, "differ in length"),
        ({"tint": "red"}, "numbers"),
        ({"tint": (0, 0, 1e300)}, "does not fit"),
        ({"count": 0.9}, "0.9 does not fit"),
        ({"count": 2**40}, "does not fit"),
        ({"lamp": 1}, "struct"),
    ],
)
def test_a_wrong_uniform_is_named(draw, mine, uniforms, message):
    glsl = "uniform vec3 tint; uniform int count; struct Lamp { float power; }; uniform Lamp lamp;"
    with pytest.raises(MineglError, match=message):
        draw(mine, CAMERA, layers=[], effects=[showing("tint * float(count) * lamp.power", glsl, **uniforms)])


def test_an_image_that_cannot_be_bound_is_refused(draw, mine):
    with pytest.raises(MineglError, match="array of samplers"):
        showing("vec3(0)", "uniform sampler2D maps[2];", maps=WHITE)
    hidden = showing("texture(map, pixel).rgb", "#define IMAGE sampler2D\nuniform IMAGE map;")
    with pytest.raises(MineglError, match="uniform sampler2D map"):
        draw(mine, CAMERA, layers=[], effects=[hidden])


def test_glsl_that_was_written_for_another_program_works(draw, mine):
    glsl = """#version 330 core
    #extension GL_ARB_texture_rectangle : enable
    uniform float time;  /* Größe
    */ uniform vec2 resolution;
    uniform sampler2D self; uniform float[8] levels; uniform int last;"""
    colour = "time, levels[1] + levels[last], texture(self, pixel / resolution).r"
    for levels, green in (([1] * 8, 255), ([0, 0.4], 102), ([], 0)):
        effect = showing(colour, glsl, self=WHITE, levels=levels, last=7)
        assert tuple(draw(mine, CAMERA, layers=[], time=0.2, effects=[effect])[5, 5]) == (51, green, 255)


def test_a_discarded_pixel_does_not_show_an_earlier_frame(draw, mine):
    same = Effect("vec4 effect(vec2 pixel) { return picture_at(pixel); }")
    half = Effect("vec4 effect(vec2 pixel) { if (pixel.x < 160.0) discard; return vec4(1.0); }")
    draw(mine, CAMERA, effects=[same, same])
    picture = draw(mine, CAMERA, effects=[half, same])
    assert not picture[:, :160].any() and picture[:, 160:].all()


def test_bloom_glows_from_what_emits_and_not_from_what_is_pale(draw, make_theme):
    text = """extends = "classic"
    blocks.chalk = { id = 16, texture = "pale.png" }
    blocks.ember = { id = 17, texture = "red.png", emission = 1 }"""
    theme = make_theme(text.replace("    ", ""), pale=(225, 225, 225), red=(200, 60, 20))
    world = World.from_blocks(np.zeros((10, 80)), theme=theme)
    world.fill(52, 4, 2, 2, "chalk")
    world.fill(57, 4, 2, 2, "ember")
    world.pour(62, 4, 2, 2, "lava")
    options = {"layers": ["blocks", "liquids"], "clear": (0, 0, 0, 1)}
    gain = (draw(world, CAMERA, effects=[Bloom()], **options) - draw(world, CAMERA, **options))[76, :, 0]
    assert gain[60] <= 1 and gain[160] > 15 and gain[260] > 15


def test_bloom_glows_from_a_sprite_that_is_brighter_than_its_light(draw, mine):
    camera = Camera(58, 100, 20)
    options = {"sprites": [Sprite(WHITE, 58, 100, 2, 2, lit=False)], "ambient": 0}
    assert (draw(mine, camera, effects=[Bloom()], **options) - draw(mine, camera, **options))[76, 160, 0] > 15


def test_a_colour_grade_changes_only_what_it_is_asked_to(draw, mine):
    plain = draw(mine, CAMERA)
    assert np.abs(draw(mine, CAMERA, effects=[ColourGrade()]) - plain).max() <= 1
    red = draw(mine, CAMERA, effects=[ColourGrade(saturation=0, tint="red")])
    assert np.abs(red - (plain @ (0.299, 0.587, 0.114))[..., None] * (1, 0, 0)).max() <= 1.5


def test_fog_hides_cells_and_all_in_them_and_follows_edits(draw, mine):
    mine.add_channel("seen")
    options = {"sprites": [Sprite(WHITE, 62.5, 7.5, 1, 1, lit=False)], "time": 1}
    plain = draw(mine, CAMERA, **options)
    assert not draw(mine, CAMERA, fog="seen", **options).any()
    mine.set_values("seen", 45, 0, np.tile([255] * 10 + [128] * 5, (12, 1)))
    picture = draw(mine, CAMERA, fog="seen", **options)
    assert np.array_equal(picture[:, :90], plain[:, :90]) and not picture[:, 200:].any()
    assert np.abs(picture[:, 110:190] - plain[:, 110:190] / 2).max() <= 2
    border = picture[:, 190:200].sum(axis=(0, 2)) / plain[:, 190:200].sum(axis=(0, 2))
    assert (np.diff(border) < 0).all()


@pytest.mark.parametrize(
    "camera", [Camera(58, -6, 20), TiltedCamera(58, 20, 20), WalkCamera(56.5, 8, yaw=90)]
)
def test_fog_hides_nothing_that_was_seen_nor_the_sky_in_any_view(draw, mine, camera):
    mine.add_channel("seen", default=255)
    mine.add_channel("unseen")
    plain = draw(mine, camera)
    assert np.array_equal(draw(mine, camera, fog="seen"), plain)
    assert np.array_equal(draw(mine, camera, fog="unseen"), plain * (camera.y < 0))


@pytest.mark.parametrize("camera", [TiltedCamera(150, -2, 8, yaw=20), WalkCamera(150, -1.5, yaw=40)])
def test_fog_leaves_the_sky_and_the_overland_above_the_map_in_3d(draw, camera):
    world = World.from_blocks(np.full((70, 300), Block.STONE))
    world.add_channel("unseen")
    assert np.array_equal(draw(world, camera, fog="unseen")[:75], draw(world, camera)[:75])


def test_fog_needs_a_channel_of_bytes(mine):
    mine.add_channel("heat", "float32")
    for name, message in (("heat", "uint8"), ("haet", "did you mean 'heat'")):
        with pytest.raises(MineglError, match=message):
            snapshot(mine, CAMERA, (8, 8), fog=name)


def test_draw_light_multiplies_the_target_by_the_worlds_light(screen, draw, mine):
    options = {"lights": [Light(58.5, 7.5, 6)], "hour": 20, "ambient": 0.5}
    draw.renderer.world = mine
    for _ in range(2):
        screen.framebuffer.clear(1, 0.5, 1, 1)
        draw.renderer.draw_light(Camera(58 - 0.5 / 21, 4.5, 21), **options)
        pixels = np.asarray(screen.image("RGBA")).astype(int)[15:190:21, 2::21]
        wanted = mine.light(50, 0, 16, 9, **options) * (1, 0.5, 1)
        assert np.abs(pixels[..., :3] - wanted).max() <= 6 and (pixels[..., 3] == 255).all()
        mine.fill(52, 0, 2, 6, Block.AIR)


def test_draw_light_between_frames_leaves_nothing_stale(screen, draw, mine):
    draw(mine, CAMERA)
    draw.renderer.draw_light(Camera(20, 500))
    mine.set_block(60, 4, Block.TORCH)
    draw.renderer.draw_light(Camera(20, 500))
    assert np.abs(draw(mine, CAMERA) - np.asarray(snapshot(mine, CAMERA, (320, 200)))).max() <= 1


@pytest.mark.parametrize(
    ("name", "changed", "spared"), [("rain", (70, 6), (62, 5)), ("heat_shimmer", (64, 46), (64, 41))]
)
def test_the_examples_change_only_the_cells_that_they_should(draw, name, changed, spared):
    stage = runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"))["stage"]
    effects = [effect for effect in stage.effects if type(effect) is Effect]
    camera = Camera(stage.camera.x, stage.camera.y + 1, 12)
    differs = np.abs(draw(stage.world, camera, effects=effects) - draw(stage.world, camera)).max(axis=2) > 2

    def round_cell(cell):
        x, y = map(int, camera.to_screen(cell, (320, 200)))
        return differs[y - 12 : y + 12, x - 18 : x + 18]

    assert round_cell(changed).any() and not round_cell(spared).any()
