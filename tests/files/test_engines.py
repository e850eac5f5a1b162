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
from minegl.rect import Rect
from minegl.theme.shapes import shape_masks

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

PLAYABLE_THEME = """
walls.plain = { id = 0, texture = "0.png" }
blocks.rock = { id = 1, texture = "0.png", wall = "plain" }
blocks.plank = { id = 2, texture = "0.png", solid = false, platform = true }
blocks.ladder = { id = 3, texture = "0.png", solid = false, ladder = true }
"""

TILED_THEME = """
walls.plain = { id = 0, texture = "0.png" }
walls.paint = { id = 1, texture = "1.png" }
blocks.edges = { id = 1, texture = "edges.png", layout = "16" }
blocks.corners = { id = 2, texture = "corners.png", layout = "16 corners" }
"""

# Godot's editor takes ten seconds to start and import the images, so this script loads them in its place.
LOAD_SCENE = """extends SceneTree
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
"""
SCREENSHOTS = """
    for name in ["all", "walls"]:
        for _frame in 2:
            yield(VisualServer, "frame_post_draw")
        var image = root.get_texture().get_data()
        image.flip_y()
        image.save_png("res://" + name + ".png")
        for layer in scene.get_node("World").get_children():
            layer.visible = not layer.name in ["Blocks", "Tiles"]
    quit()
"""
# Each ball is pushed at a steady speed for 60 steps of the physics, or until it hits something.
PLAY = """
    var found = {"balls": [], "objects": [], "areas": []}
    var balls = []
    for throw in %s:
        var ball = KinematicBody2D.new()
        ball.collision_layer = 0
        ball.position = Vector2(throw[0], throw[1]) * 32
        ball.add_child(CollisionShape2D.new())
        ball.get_child(0).shape = CircleShape2D.new()
        ball.get_child(0).shape.radius = 8
        scene.add_child(ball)
        balls.append([ball, Vector2(throw[2], throw[3]) * 32 / 60])
    var crate = RigidBody2D.new()
    crate.position = Vector2(1.5, 6) * 32
    crate.gravity_scale = 10
    crate.add_child(CollisionShape2D.new())
    crate.get_child(0).shape = RectangleShape2D.new()
    crate.get_child(0).shape.extents = Vector2(8, 8)
    scene.add_child(crate)
    VisualServer.viewport_set_active(root.get_viewport_rid(), false)
    for _step in 60:
        yield(self, "physics_frame")
        for one in balls:
            if one[0].move_and_collide(one[1]):
                one[1] = Vector2()
    for one in balls:
        found.balls.append([one[0].position.x / 32, one[0].position.y / 32])
    found.crate = [crate.position.x / 32, crate.position.y / 32]
    for point in %s:
        var hits = scene.get_world_2d().direct_space_state.intersect_point(
            Vector2(point[0], point[1]) * 32, 8, [], 1, false, true)
        found.areas.append(hits[0].collider.name if hits else null)
    for one in scene.get_node("World/Objects").get_children():
        found.objects.append([one.name, one.object_name, one.kind, one.is_in_group(one.kind), one.text,
            one.properties, one.position.x, one.position.y, one.size.x, one.points.size(), one.visible])
    var file = File.new()
    file.open("res://found.json", File.WRITE)
    file.store_string(to_json(found))
    file.close()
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


def test_the_wall_mix_draws_fine_weights(screen):
    world, camera = World.generate(7, 24, 64), Camera(12, 42, 32)
    world.blend_scale = 4
    for step in range(40):
        world.paint(8 + step / 5, 40 + step / 12, 0.2, "obsidian", hardness=1)
    world.paint(12, 43, 2, "gold", 0.8)
    export_blendmaps(world, "out", bundle=True, scale=1, region=(3, 35, 20, 15))
    theirs = draw_wall_mix(screen.ctx, camera)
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
    """Run the project in "out" with a script. By default that takes screenshots."""

    def run(script=SCREENSHOTS):
        images = [f"res://{name}" for name in manifest()["files"] if name.endswith(".png")]
        Path("out/test.gd").write_text(LOAD_SCENE % json.dumps(images) + script)
        command = [program("godot3-runner"), "--path", "out", "--audio-driver", "Dummy"]
        command += ["--resolution", "{}x{}".format(*SIZE), "--fixed-fps", "60", "--script", "test.gd"]
        own = {"DISPLAY": display, "XDG_DATA_HOME": str(tmp_path), "LANG": "en_US", "LC_ALL": ""}
        result = subprocess.run(command, env=os.environ | own, capture_output=True, text=True, timeout=60)
        assert result.returncode == 0 and "SHADER ERROR" not in result.stderr, result.stderr
        assert "SCRIPT ERROR" not in result.stderr, result.stderr

    return run


def screenshots():
    """Of everything, and of the sky and walls alone."""
    return np.asarray(Image.open("out/all.png")), np.asarray(Image.open("out/walls.png"))


def test_godot_shows_our_walls_and_blocks(gl, godot):
    world, camera = World.generate(7, 64, 128), Camera(32, 80)
    world.fill(20, 70, 24, 20, "air")
    world.fill(20, 81, 24, 9, "stone")
    world.paint(30, 78, 4, "gold", 0.6)
    world.paint(35, 79, 4, "obsidian", 0.5)
    export_blendmaps(world, "out", region=(16, 64, 32, 32), godot=True)
    godot()
    everything, walls = screenshots()
    assert difference(walls, snapshot(world, camera, SIZE, layers=["walls"])) < 2
    ours = np.asarray(snapshot(world, camera, SIZE, layers=["walls", "blocks"]))
    assert np.array_equal(everything[:132], walls[:132])
    assert difference(everything[150:], ours[150:]) < 2 < difference(everything[150:], walls[150:])


def test_godot_takes_sixteen_walls_fine_weights_and_large_props(gl, godot, sixteen_walls):
    world, camera = sixteen_walls, Camera(12, 4)
    world.blend_scale = 4
    world.paint(12, 4, 2, 14, hardness=1)
    world.set_block(9, 5, "banner")
    world.set_block(14, 4, "banner")
    export_blendmaps(world, "out", layout="rgba", godot=True)
    godot()
    everything, walls = screenshots()
    assert difference(walls, snapshot(world, camera, SIZE, layers=["walls"])) < 2
    ours = snapshot(world, camera, SIZE, layers=["walls", "blocks"])
    assert difference(everything, ours) < 2 < difference(walls, ours)


@pytest.fixture
def playable(tmp_path):
    (tmp_path / "theme.toml").write_text(PLAYABLE_THEME)
    Image.new("RGB", (8, 8)).save(tmp_path / "0.png")
    return Theme.load(tmp_path)


def test_godot_shows_slopes_and_half_blocks_under_the_sky(godot, playable):
    world = World.from_blocks(np.zeros((12, 10)), walls=np.full((12, 10), 255), ground=0, theme=playable)
    world.fill(0, 4, 6, 1, "rock")
    world.set_shapes(0, 4, [range(6)])
    export_blendmaps(world, "out", godot=True)
    godot()
    everything, sky = screenshots()
    assert np.abs(sky[0, 0, :3] - np.array(world.theme.sky.horizon)).max() <= 1
    covered = (everything != sky).any(axis=2)[100:132, :192]
    assert (covered != np.hstack(shape_masks(32)[:6])).mean() < 0.002


def test_godot_shows_our_tiles_and_fine_weights(gl, godot, tmp_path):
    random = np.random.default_rng(0)
    for name, side in ("edges", 16), ("corners", 8):
        pixels = random.integers(0, 256, (4 * side, 4 * side, 4), np.uint8)
        pixels[..., 3] = 255 * (pixels[..., 3] > 40)
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    for wall, colour in enumerate(["navy", "yellow"]):
        Image.new("RGB", (8, 8), colour).save(tmp_path / f"{wall}.png")
    (tmp_path / "theme.toml").write_text(TILED_THEME)
    blocks = random.integers(0, 3, (12, 12)) * (np.arange(12) < 5)
    world = World.from_blocks(blocks, walls=np.zeros((12, 12)), ground=0, theme=Theme.load(tmp_path))
    world.set_shapes(0, 0, random.integers(0, 6, (12, 12)) * (random.random((12, 12)) < 0.3))
    world.blend_scale = 4
    world.set_weights(7, 2, np.eye(2)[np.tile([0, 1, 0, 0], (16, 2))], scale=4)  # lines of a quarter block
    export_blendmaps(world, "out", region=(1, 0, 10, 12), godot=True)
    godot()
    everything, walls = screenshots()
    ours = np.asarray(snapshot(world, Camera(6, 4), SIZE, layers=["walls", "blocks"]))
    assert difference(everything, ours) < 1 and difference(walls, ours) > 10
    assert np.ptp(walls[100, 192:224, 0]) > 200


def test_a_project_has_only_the_images_that_it_shows_or_that_bring_the_world_back(sixteen_walls):
    sixteen_walls.set_block(3, 3, "rock")
    export_blendmaps(sixteen_walls, "out", godot=True)
    images = {path.relative_to("out").as_posix() for path in Path("out").rglob("*.png")}
    shown = re.findall(r"res://(\S+\.png)", Path("out/godot/world.tscn").read_text())
    assert images == {*shown, "bundle/blocks.png"}
    width, height = Image.open("out/godot/block_colours.png").size
    assert width == 2 * height  # one texture and its mipmaps
    assert np.array_equal(load("out", theme=sixteen_walls.theme).blocks(), sixteen_walls.blocks())


TEXT = 'say "hi"\\n\n\r\t]\n[node name="é" $x] 😀 Camera .lock() # ;'


def test_bodies_in_godot_meet_the_ground_and_find_the_objects(godot, playable, monkeypatch):
    monkeypatch.setattr(Rect.bands, "__defaults__", (4 * 16,))  # There is a seam under every fourth row.
    world = World.from_blocks(np.zeros((30, 30)), theme=playable)
    world.fill(2, 11, 16, 8, "rock")  # The region starts at (2, 3), so in Godot the floor is row 8.
    world.fill(4, 13, 3, 4, "air")
    world.set_shapes(6, 11, [["bottom", "full", "bottom_right"]])
    world.fill(10, 7, 2, 1, "plank")
    world.fill(13, 6, 1, 5, "ladder")
    properties = {TEXT: TEXT, "all": [None, True, -3, 2.5, 1e-05, {"": []}], "huge": 2**70}
    world.objects = [
        MapObject(TEXT, TEXT, 3, 4, properties=properties, text=TEXT, shape="point"),
        MapObject("door", "exit", 16, 4, 2, 1, angle=90, visible=False),
        MapObject("door", x=2, y=3, shape="polyline", points=[(0, 0), (1, 0), (1, 1)]),
        MapObject("door2", x=2, y=3, width=np.float32(2)),
    ]
    export_blendmaps(world, "out", region=(2, 3, 16, 16), godot=True)
    throws = {  # x, y and the way to go: where a ball of radius 0.25 stops
        (3.5, 1, 0, 9): (3.5, 7.75),  # the floor
        (4.5, 1, 0, 9): (4.5, 8.25),  # a half block
        (6.6, 1, 0, 9): (6.6, 8.4 - 0.25 * 2**0.5),  # a slope
        (3.5, 10.5, 0, 9): (3.5, 13.75),  # the floor of a cave, through a seam
        (3.5, 13.5, 0, -9): (3.5, 10.25),  # its ceiling
        (3.5, 12.0, -9, 0): (2.25, 12),  # its side
        (9.0, 1, 0, 9): (9, 3.75),  # a platform
        (9.0, 7, 0, -6): (9, 1),  # through it from below
        (11.5, 1, 0, 9): (11.5, 2.75),  # the top of a ladder
    }
    areas = {(11.5, 7.5): "Ladders", (13.5, 2.5): "door", (14.5, 1.5): None, (0.9, 0.1): None}
    godot(PLAY % (json.dumps(list(throws)), json.dumps(list(areas))))
    found = json.loads(Path("out/found.json").read_text("utf-8"))
    assert np.abs(np.subtract(found["balls"], list(throws.values()))).max() < 0.03
    assert found["crate"] == pytest.approx([1.5, 7.75], abs=0.05)
    assert found["areas"] == list(areas.values())
    first, *others = found["objects"]
    assert first[1:] == [TEXT, TEXT, True, TEXT, properties | {"huge": str(2**70)}, 32, 32, 0, 0, True]
    assert others == [
        ["door", "door", "exit", True, "", {}, 448, 32, 64, 0, False],
        ["door3", "door", "", False, "", {}, 0, 0, 0, 3, True],
        ["door2", "door2", "", False, "", {}, 0, 0, 64, 0, True],
    ]


def test_a_new_export_leaves_the_project_as_godot_saved_it(sixteen_walls):
    own = export_blendmaps(sixteen_walls, "out", godot=True)[:2]
    assert [path.name for path in own] == ["main.tscn", "project.godot"]
    for path in own:
        path.write_text("saved")
    export_blendmaps(sixteen_walls, "out", region=(0, 0, 5, 6), godot=True)
    assert [path.read_text() for path in own] == ["saved", "saved"]
    assert "5, 6" in Path("out/godot/world.tscn").read_text()


def test_no_name_or_text_has_a_word_that_godot_4_would_rewrite(playable):
    """Its converter replaces the names of Godot 3's classes everywhere. These are the everyday words."""
    rewritten = {"Area", "Camera", "Directory", "Joint", "Light", "Listener", "Occluder", "Path", "Reference"}
    rewritten |= {"Shape", "Skeleton", "Spatial", "Sprite", "Tabs", "Texture", "Transform", "Viewport"}
    rewritten |= {"translation", "cancelled"}
    world = World.from_blocks([[1]], theme=playable)
    world.objects = [MapObject(word, f"é{word}", 0, 0, 1, 1, {word: f"a {word}."}) for word in rewritten]
    export_blendmaps(world, "out", godot=True)
    scenes = "".join(path.read_text("utf-8") for path in Path("out").rglob("*.tscn"))
    words = set(re.findall(r"\w+", re.sub(r'type="\w+"', "", scenes), re.ASCII))
    assert "Walls" in words and not words & rewritten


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
