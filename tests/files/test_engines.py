"""The bundle's wall mix and the Godot project draw what minegl draws."""

import json
import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import moderngl
import numpy as np
import pytest
from PIL import Image

from minegl import Camera, MapObject, MineglError, Theme, World, export_blendmaps, load, snapshot

SIZE = 320, 200

VERTEX = """#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
"""
MAIN = """
uniform vec2 corner;
uniform float zoom;
out vec4 colour;
void main() { colour = wall_colour(corner + gl_FragCoord.xy / zoom, 1.0 / zoom); }
"""

# Godot's editor takes ten seconds to start and import the images, so this script loads them in its place.
SCREENSHOTS = """extends SceneTree
var textures = []

func _initialize():
    for path in %s:
        var image = Image.new()
        image.load(ProjectSettings.globalize_path(path))
        var texture = ImageTexture.new()
        texture.create_from_image(image, Texture.FLAG_FILTER)
        texture.take_over_path(path)
        textures.append(texture)
    var scene = load(ProjectSettings.get_setting("application/run/main_scene")).instance()
    root.add_child(scene)
    for name in ["all", "walls"]:
        for _frame in 2:
            yield(VisualServer, "frame_post_draw")
        var image = root.get_texture().get_data()
        image.flip_y()
        image.save_png("res://" + name + ".png")
        scene.get_node("World/Blocks").hide()
    quit()
"""


def manifest():
    return json.loads(Path("out/manifest.json").read_text())


def difference(one, other):
    return np.abs(np.asarray(one, int)[..., :3] - np.asarray(other, int)[..., :3]).mean()


@pytest.fixture
def sixteen_walls(tmp_path):
    """Soft weights of sixteen walls, whose textures differ in size, shape and scale."""
    random, tables = np.random.default_rng(1), []
    for wall in range(16):
        specks = random.integers(0, 90, (12, 12, 3)) + random.integers(0, 160, 3)
        Image.fromarray(specks.astype(np.uint8)).resize((32, 8 << wall % 3)).save(tmp_path / f"{wall}.png")
        tables.append(f'[walls.w{wall}]\nid = {wall}\ntexture = "{wall}.png"\nscale = {1 + wall / 3}')
    tables.append('[blocks.rock]\nid = 1\ntexture = "0.png"\nwall = "w0"')
    tables.append('[blocks.banner]\nid = 2\ntexture = "2.png"\nsolid = false\nsize = [2, 3]\nvariants = 2')
    (tmp_path / "theme.toml").write_text("\n".join(tables))
    weights = random.random((24, 24, 16)) ** 8
    return World.from_blocks(np.zeros((24, 24)), walls=weights, ground=0, theme=Theme.load(tmp_path))


def draw_wall_mix(ctx, camera):
    """With nothing of minegl's but the files of the export."""
    mix, origin = manifest()["bundle"]["wall_mix"], manifest()["origin"]
    program = ctx.program(VERTEX, "#version 330 core\n" + Path("out", mix["glsl"]).read_text() + MAIN)
    for unit, (name, file) in enumerate(mix["uniforms"].items()):
        image = Image.open(Path("out", file)).convert("RGB")
        ctx.texture(image.size, 3, image.tobytes()).use(unit)
        if name in program:  # At a sharpness of 0, the compiler drops the heights.
            program[name] = unit
    program["corner"] = tuple(np.subtract(camera.to_world((0, 0), SIZE), origin))
    program["zoom"] = camera.zoom
    target = ctx.simple_framebuffer(SIZE)
    target.use()
    ctx.vertex_array(program, []).render(moderngl.TRIANGLES, vertices=3)
    return np.frombuffer(target.read(components=4), np.uint8).reshape(SIZE[1], SIZE[0], 4)


@pytest.mark.parametrize(
    ("changes", "options", "zoom"),
    [
        ({}, {}, 32),
        ({"sharpness": 0}, {"layout": "rgba"}, 16),
        ({"sharpness": 1}, {"scale": 2, "region": (3, 5, 20, 15)}, 50),
        ({"pixel_art": True}, {"layout": "gray"}, 64),
    ],
)
def test_the_wall_mix_draws_our_walls_by_itself(screen, sixteen_walls, changes, options, zoom):
    theme, camera = replace(sixteen_walls.theme, **changes), Camera(12, 12, zoom)
    world = World.from_blocks(sixteen_walls.blocks(), walls=sixteen_walls.weights(), theme=theme)
    export_blendmaps(world, "out", bundle=True, **options)
    theirs = draw_wall_mix(screen.ctx, camera)
    assert (theirs[..., 3] == 255).all()
    assert difference(theirs, snapshot(world, camera, SIZE, layers=["walls"])) < 1


def test_the_wall_mix_is_exact_far_down_and_clear_where_the_sky_shows(screen):
    world, camera = World.generate(7, 64, None), Camera(32, 10**8 + 8)
    world.paint(32, 10**8 + 8, 4, "gold", 0.5)
    world.set_wall(28, 10**8 + 6, None)
    export_blendmaps(world, "out", region=(24, 10**8, 16, 16), bundle=True)
    theirs = draw_wall_mix(screen.ctx, camera)
    ours = np.asarray(snapshot(world, camera, SIZE, mode="RGBA", layers=["walls"]))
    assert theirs[52, 48, 3] == 0 and difference(theirs[..., 3:], ours[..., 3:]) < 0.1
    assert difference(theirs[ours[..., 3] == 255], ours[ours[..., 3] == 255]) < 1


@pytest.mark.parametrize("header", ["330 core", "300 es\nprecision highp float;\nprecision highp int;"])
def test_the_wall_mix_is_valid_glsl(program, sixteen_walls, header):
    export_blendmaps(sixteen_walls, "out", bundle=True)
    Path("mix.frag").write_text(f"#version {header}\n{Path('out/bundle/wall_mix.glsl').read_text()}{MAIN}")
    result = subprocess.run([program("glslangValidator"), "-l", "mix.frag"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.fixture
def godot(program, display, tmp_path):
    """Run the project in "out". Gives its screenshots: of everything, and of the walls alone."""

    def run():
        images = [f"res://{name}" for name in manifest()["files"] if name.endswith(".png")]
        Path("out/screenshots.gd").write_text(SCREENSHOTS % json.dumps(images))
        command = [program("godot3-runner"), "--path", "out", "--audio-driver", "Dummy"]
        command += ["--resolution", "{}x{}".format(*SIZE), "--script", "screenshots.gd"]
        own = {"DISPLAY": display, "XDG_DATA_HOME": str(tmp_path), "LANG": "en_US", "LC_ALL": ""}
        result = subprocess.run(command, env=os.environ | own, capture_output=True, text=True, timeout=60)
        assert result.returncode == 0 and "SHADER ERROR" not in result.stderr, result.stderr
        assert "SCRIPT ERROR" not in result.stderr, result.stderr
        return np.asarray(Image.open("out/all.png")), np.asarray(Image.open("out/walls.png"))

    return run


def test_godot_shows_our_walls_and_blocks(gl, godot):
    world, camera = World.generate(7, 64, 128), Camera(32, 80)
    world.fill(20, 70, 24, 20, "air")
    world.fill(20, 81, 24, 9, "stone")
    world.paint(30, 78, 4, "gold", 0.6)
    world.paint(35, 79, 4, "obsidian", 0.5)
    export_blendmaps(world, "out", region=(16, 64, 32, 32), godot=True)
    everything, walls = godot()
    assert difference(walls, snapshot(world, camera, SIZE, layers=["walls"])) < 2
    ours = np.asarray(snapshot(world, camera, SIZE, layers=["walls", "blocks"]))
    assert np.array_equal(everything[:132], walls[:132])
    assert difference(everything[150:], ours[150:]) < 2 < difference(everything[150:], walls[150:])


def test_godot_takes_sixteen_walls_and_large_props(gl, godot, sixteen_walls):
    world, camera = sixteen_walls, Camera(12, 4)
    world.set_block(9, 5, "banner")
    world.set_block(14, 4, "banner")
    export_blendmaps(world, "out", layout="rgba", godot=True)
    everything, walls = godot()
    assert difference(walls, snapshot(world, camera, SIZE, layers=["walls"])) < 2
    ours = snapshot(world, camera, SIZE, layers=["walls", "blocks"])
    assert difference(everything, ours) < 2 < difference(walls, ours)


def test_a_new_export_leaves_the_project_as_godot_saved_it(sixteen_walls):
    own = export_blendmaps(sixteen_walls, "out", godot=True)[:2]
    assert [path.name for path in own] == ["main.tscn", "project.godot"]
    for path in own:
        path.write_text("saved")
    export_blendmaps(sixteen_walls, "out", region=(0, 0, 5, 6), godot=True)
    assert [path.read_text() for path in own] == ["saved", "saved"]
    assert "5, 6" in Path("out/godot/world.tscn").read_text()


def test_no_node_has_a_name_that_godot_4_would_rewrite():
    """Its converter replaces the names of Godot 3's classes everywhere. These are the everyday words."""
    rewritten = {"Area", "Camera", "Directory", "Joint", "Light", "Listener", "Occluder", "Path", "Reference"}
    rewritten |= {"Shape", "Skeleton", "Spatial", "Sprite", "Tabs", "Texture", "Transform", "Viewport"}
    export_blendmaps(World.from_blocks([[1]]), "out", godot=True)
    scenes = "".join(path.read_text() for path in Path("out").rglob("*.tscn"))
    names = set(re.findall(r'\[node name="(\w+)"', scenes))
    assert "Walls" in names and not names & rewritten


def test_a_world_too_large_for_godot_is_refused(cli):
    status, _, error = cli("export", "--size", "8xinf", "--region", "0,0,8,16385", "--godot", "-o", "out")
    assert status and "at most 16,384 blocks a side" in error and not Path("out").exists()


def test_the_bundle_has_normal_maps():
    world = World.from_blocks([[1]])
    export_blendmaps(world, "out", bundle=True)
    ours = Image.open(Path("out", manifest()["bundle"]["walls"][1]["normal"]))
    texture = world.theme.walls[1].texture
    given = np.asarray(Image.open(texture.normal_path), float)[..., :2] - 128
    assert np.abs(np.asarray(ours)[..., :2] - (128 + texture.relief * given)).max() <= 1


def test_objects_are_in_the_manifest_and_come_back(sixteen_walls):
    name = '"]\n[node name="é$x\\'
    sixteen_walls.objects = [MapObject(name, "chest", 5.5, 7, 1, 2, {"gold": [1, None]})]
    export_blendmaps(sixteen_walls, "out", region=(2, 3, 9, 9), godot=True)
    [stored] = manifest()["bundle"]["objects"]
    assert (stored["name"], stored["x"], stored["y"]) == (name, 5.5, 7)
    assert load("out", theme=sixteen_walls.theme).objects == [replace(sixteen_walls.objects[0], x=3.5, y=4)]

    sixteen_walls.objects[0].properties["gold"] = object()
    with pytest.raises(MineglError, match="fit for JSON"):
        export_blendmaps(sixteen_walls, "other", bundle=True)
    assert not Path("other").exists()
