"""Every view is drawn with every set of layers, and every shader that this compiles is validated."""

import random
import re
import subprocess
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from minegl import (
    Bloom,
    Camera,
    ColourGrade,
    Headless,
    Light,
    Renderer,
    Sprite,
    Sprites,
    TiltedCamera,
    WalkCamera,
    World,
    snapshot,
)
from minegl.assets import SHADERS
from minegl.render.frame import LAYERS
from minegl.render.gl.driver import UNITS
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program

ALL_SETS = [chosen for count in range(len(LAYERS) + 1) for chosen in combinations(LAYERS, count)]
# Decor is hidden with the blocks, so without them it makes no new variant.
ALL_SETS = [chosen for chosen in ALL_SETS if "blocks" in chosen or "decor" not in chosen]
# Liquids are drawn the same whatever is behind them, so a few sets give all of their variants.
WET_SETS = [("liquids",), LAYERS]
ALL_SETS = [chosen for chosen in ALL_SETS if "liquids" not in chosen]
CAMERAS = Camera(8, 3, 10), Camera(8, -1, 4), TiltedCamera(8, 3, 10), WalkCamera(6.5, 5.5, yaw=70)
THEME = """
walls.a = { id = 0, texture = "art.png" }
walls.b = { id = 1, texture = "art.png" }
sky.layers = [{ image = "art.png" }]
blocks.rock = { id = 16, texture = "art.png" }
blocks.ore = { id = 17, texture = "art.png", frames = 2 }
blocks.vine = { id = 18, texture = "art.png", solid = false }
blocks.flame = { id = 19, texture = "art.png", solid = false, frames = 2, glow = "orange" }
decor.grass = { texture = "art.png", style = "trim", sky = true, emission = 0.5 }
decor.fossil = { texture = "art.png", place = "buried", emission = 0.5 }
decor.dust = { texture = "art.png", style = "drift", density = 0.3 }
"""
RICHER_BLOCKS = """
blocks.tile = { id = 20, texture = "art.png", variants = 2, frames = 2 }
blocks.glass = { id = 21, texture = "art.png", rect = [2, 0, 4, 4], opaque = false }
blocks.tree = { id = 22, texture = "art.png", size = [2, 3], variants = 2 }
blocks.fire = { id = 23, texture = "art.png", size = [2, 2], frames = 2, glow = "orange" }
blocks.turf = { id = 24, texture = "art.png", layout = "16 corners", bevel = 0.5, frames = 2 }
blocks.fence = { id = 25, parts.middle = "art.png", solid = false }
walls.brick = { id = 2, texture = "art.png", square = true, sharpness = 1 }
liquids.water = { texture = "art.png", surface = "art.png" }
"""
MORE_WALLS = "".join(f'walls.w{i} = {{ id = {i}, texture = "art.png" }}\n' for i in range(2, 16))


def everything(theme):
    """A small world with each kind of block beside each other kind, two walls, sky and a valley."""
    chance = np.random.default_rng(0)
    blocks = chance.choice([0, 0, 16, 16, *theme.blocks], (9, 16))
    blocks[:2], blocks[2], blocks[2, 9], blocks[5, 4:9] = 0, 16, 0, 0
    walls = np.where(np.arange(9)[:, None] < 2, 255, np.arange(16) // 8)
    return World.from_blocks(blocks, walls=walls, theme=theme, ground=2)


def flooded(world):
    """With a lake and a fall of each liquid."""
    world.fill(0, 3, 7, 6, 0)
    for x, liquid in ((0, "lava"), (4, "water")):
        world.pour(x, 6, 3, 3, liquid)
        world.pour(x + 1, 3, 2, 3, liquid, 20)
    world.pour(7, 4, 2, 3, "water", 20)
    return world


def draw_variants(screen, renderer, layer_sets):
    overlay = [Sprite(Image.new("RGB", (2, 2), "red"), 8, 5, 1, 1)]
    sprites = [*overlay, Sprites(*overlay[0])]
    for camera in CAMERAS:
        for index, layers in enumerate(layer_sets):
            screen.framebuffer.clear()
            options = {
                "layers": layers,
                "lights": [Light(8, 5)],
                "hour": 12 * (index % 2),
                "time": 1,
                "grid": index == 1,
            }
            renderer.draw(camera, sprites=sprites * bool(layers), overlay=overlay * bool(layers), **options)
            assert screen.ctx.error == "GL_NO_ERROR"
            assert bool(screen.image("RGBA").getbbox()) == bool(layers or options["grid"]), (camera, layers)
    renderer.draw(CAMERAS[0])
    renderer.draw(Camera(8, 3, 11), stretch=True)


@pytest.fixture
def set_when_drawn(monkeypatch):
    """For each program, the uniforms that had been set when it first drew."""
    set_so_far, result, plain_set, plain_array = defaultdict(set), {}, Program.set, Gpu._array

    def noting_set(program, **values):
        set_so_far[program].update(values)
        return plain_set(program, **values)

    def noting_array(gpu, program, *arguments):
        result.setdefault(program, set(set_so_far[program]))
        return plain_array(gpu, program, *arguments)

    monkeypatch.setattr(Program, "set", noting_set)
    monkeypatch.setattr(Gpu, "_array", noting_array)
    return result


def test_every_view_draws_every_set_of_layers_with_valid_shaders_whose_uniforms_are_set(
    gl, make_theme, program, tmp_path, set_when_drawn
):
    art = Image.effect_noise((8, 4), 60)
    world = everything(make_theme(THEME, art=art))
    with Headless(96, 64) as screen, Renderer(screen.ctx, world, precompile=False) as renderer:
        draw_variants(screen, renderer, ALL_SETS)
        flooded(renderer.world)
        draw_variants(screen, renderer, WET_SETS)
        renderer.world = flooded(everything(make_theme("pixel_art = true" + THEME + MORE_WALLS, art=art)))
        draw_variants(screen, renderer, [LAYERS[:-1]])
        renderer.world = everything(make_theme(THEME + RICHER_BLOCKS, art=art))
        renderer.world.blend_scale = 2
        draw_variants(screen, renderer, [LAYERS[:-1]])
        renderer.world.add_channel("seen")
        for camera in CAMERAS:
            renderer.draw(camera, fog="seen", effects=[Bloom(), ColourGrade()])
        renderer.draw_light(CAMERAS[0])
    used = set().union(*(one.files for one in set_when_drawn))
    unused = {path.relative_to(SHADERS).as_posix() for path in SHADERS.rglob("*.*")} - used
    assert all(re.fullmatch(r"effects/\w+\.glsl", name) for name in unused)  # These are read as a user's are.

    validator = program("glslangValidator")
    missing = set()
    for one, were_set in set_when_drawn.items():
        paths = tmp_path / "shader.vert", tmp_path / "shader.frag"
        for path, source in zip(paths, one.sources, strict=True):
            path.write_text(source.text, "utf-8")
        result = subprocess.run([validator, "-l", "-q", *paths], capture_output=True, text=True)
        assert result.returncode == 0, f"{one.name}: {result.stdout}"
        # A driver may keep any uniform that glslang lists, whatever this one has dropped.
        listed = result.stdout.partition("Uniform reflection:")[2].partition("Uniform block reflection:")[0]
        if one.name != "an effect":
            missing |= {
                (one.name, name)
                for name in re.findall(r"^(\w+):", listed, re.M)
                if name not in {*were_set, *UNITS}
            }
    assert not missing


@pytest.mark.parametrize(
    ("view", "shapes"), [(Camera, None), (TiltedCamera, None), (WalkCamera, None), (Camera, [[0, 1]])]
)
def test_no_shader_compiles_after_the_first_frame(screen, view, shapes):
    chance, world = random.Random(0), World.generate(3, generator="depths")
    world.add_channel("seen")
    screen.resize(160, 100)
    sprites = [Sprite(Image.new("RGB", (2, 2)), 0, 0, 1, 1)]
    plain = World.from_blocks([[1, 1]], shapes=shapes, theme=world.theme)
    with Renderer(screen.ctx, plain) as renderer:
        renderer.draw(view(1, -1))
        assert np.abs(np.asarray(screen.image(), int) - snapshot(plain, view(1, -1), (160, 100))).max() <= 1
        compiled, renderer.world = set(renderer._gpu.programs), world
        for step in range(30):
            x, y = chance.randrange(2, 128), chance.choice([world.ground, chance.randrange(512)])
            world.fill(x - 4, y - 2, 5, 6, "air")
            world.set_block(x - 2, y, chance.choice(list(world.theme.blocks)))
            if shapes:
                world.set_shapes(x - 6, y - 3, np.random.default_rng(step).integers(0, 6, (8, 8)))
            world.pour(x - 4, y - 2, 3, 2, chance.choice(["water", "lava"]))
            for _ in range(3):
                world.flow(x - 8, y - 8, 16, 16)
            options = {
                "hour": chance.uniform(0, 24),
                "time": step,
                "lights": [Light(x, y - 1)],
                "grid": step == 9,
            }
            options |= {"fog": chance.choice(["seen", None]), "stretch": step % 4 == 0}
            camera = view(x, y) if view is WalkCamera else view(x, y, chance.choice([3, 7, 11, 13]))
            renderer.draw(camera, sprites=sprites, overlay=sprites, **options)
        assert [key[:2] + key[3:] for key in renderer._gpu.programs.keys() - compiled] == []


def test_vertices_have_the_types_that_the_shaders_declare(draw, mine, monkeypatch):
    """Metal converts neither between signed and unsigned, nor from whole numbers to floats."""
    plain, checked = Gpu._array, set()

    def checking(gpu, program, buffer, layout, indices):
        for name, form in layout:
            if program.compiled.get(name, None):
                declared = re.search(rf"^in (\w+) {name};", program.sources[0].text, re.MULTILINE)[1]
                assert declared[0].replace("v", "f") == form.strip("1234"), name
                checked.add(name)
        return plain(gpu, program, buffer, layout, indices)

    monkeypatch.setattr(Gpu, "_array", checking)
    draw(mine, TiltedCamera(58, 5))
    assert {"in_face", "in_corner", "in_cell", "in_prop"} <= checked


def test_a_wrong_name_is_an_error(screen):
    gpu = Gpu(screen.ctx)
    gpu.gl.begin()
    show = gpu.program("lib/screen", "lib/show").set(scale=2)  # Only another variant uses it, which is fine.
    with pytest.raises(KeyError, match="no uniform 'shfit'"):
        show.set(shfit=(0, 0))
    with pytest.raises(KeyError, match="no switch STRECH"):
        gpu.program("lib/screen", "lib/show", STRECH=True)
    gpu.gl.end()
