"""The editor's tools, history and file, with no window."""

import os
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from minegl import (
    Block,
    Headless,
    Liquid,
    MapObject,
    MineglError,
    Renderer,
    Shape,
    Wall,
    World,
    load,
    read_state,
    save,
)
from minegl.editor.document import Document
from minegl.editor.palette import PAINTED, Swatch, picture_of, swatches
from minegl.editor.soft_strokes import Softness
from minegl.editor.toolbox import Tool
from minegl.kit import Input
from minegl.world.channels import BLOCKS, LIQUIDS, SHAPES, WALLS
from minegl.world.flood import flood
from tests.kit.maps import drawn

GOLD, STONE_WALL, WATER = Swatch(BLOCKS, Block.GOLD), Swatch(WALLS, Wall.STONE), Swatch(LIQUIDS, Liquid.WATER)


def earth(width=150, height=100):
    return World.from_blocks(np.ones((height, width)), walls=np.zeros((height, width)))


def stroke(editor, tool, swatch, *points, erasing=False):
    if swatch:
        editor.toolbox.choose(swatch)
    editor.toolbox.choose_tool(tool)
    editor.press(points[0], erasing=erasing)
    for point in points[1:]:
        editor.move(point)
    editor.release()
    return editor.world


def everything(world):
    return world.cells(world.bounds), list(world.objects)


def test_a_soft_stroke_is_even_at_any_speed_and_as_strong_as_it_says(edit):
    def painted(points):
        editor = edit()
        editor.toolbox.softness = Softness(size=20, strength=0.4, hardness=0.5)
        return stroke(editor, Tool.BRUSH, STONE_WALL, *points).weights()[..., Wall.STONE].astype(int)

    fast, slow = painted([(20, 64), (130, 64)]), painted([(x / 4, 64) for x in range(80, 521)])
    assert np.abs(fast - slow).max() <= 1
    assert (fast[59:69, 20:130] == 102).all()
    assert fast[68:75, 70].tolist() == sorted(set(fast[68:75, 70].tolist()), reverse=True)
    assert not fast[74:].any() and not fast[:54].any() and not fast[:, :10].any()


def test_soft_strokes_leave_the_sky_open_and_erase_gives_back_the_first_walls(edit):
    editor = edit(World.generate(3, 64, 64, ground=0))
    editor.world.fill_walls(0, 0, 64, 20, None)
    first, editor.toolbox.softness = everything(editor.world), Softness(30, 1, 1)
    for tool in (Tool.BRUSH, Tool.SMOOTH):
        world = stroke(editor, tool, Swatch(WALLS, Wall.OBSIDIAN), (10, 20), (50, 20))
        assert (world.walls()[:20] == Wall.NONE).all() and world.wall(30, 21) == Wall.OBSIDIAN
    assert everything(stroke(editor, Tool.ERASE, Swatch(WALLS, Wall.NONE), (10, 20), (50, 20))) == first


@pytest.mark.parametrize("scale", [1, 4])
def test_erase_takes_away_only_the_chosen_wall(edit, scale):
    editor = edit(
        World.from_blocks(np.ones((40, 60)), walls=np.tile([Wall.GOLD] * 40 + [Wall.STONE] * 20, (40, 1)))
    )
    editor.world.blend_scale, editor.toolbox.softness = scale, Softness(30, 1, 1)
    editor.world.set_weights(10, 10, np.tile([50, 105, 0, 100], (10, 10, 1)))
    editor.world.fill_walls(20, 10, 10, 10, "stone")
    world = stroke(editor, Tool.ERASE, STONE_WALL, (10, 15), (50, 15))
    mixed, painted, natural = world.weights()[15, [15, 25, 50]].tolist()
    assert (mixed, painted, natural) == ([85, 0, 0, 170], [0, 0, 255, 0], [255, 0, 0, 0])


@pytest.mark.parametrize("scatter", [0, 0.5])
def test_an_image_brush_is_dabbed_as_the_world_does_and_undone(edit, scatter):
    editor, world, image = edit(), earth(), Image.linear_gradient("L")
    first = everything(editor.world)
    editor.world.blend_scale = world.blend_scale = 4
    editor.toolbox.softness = Softness(4, 0.8, image=image, angle=30, scatter=scatter, spacing=4)
    for x in (20, 36, 52):
        world.paint(x, 9, 2, "stone", 0.8, brush=image, angle=30, scatter=scatter)
    drawn = stroke(editor, Tool.BRUSH, STONE_WALL, (20, 9), (28, 9), (60, 9))
    assert np.abs(drawn.weights(scale=4).astype(int) - world.weights(scale=4)).max() <= 1
    editor.history.undo()
    assert everything(editor.world) == first


def test_smooth_turns_a_border_into_a_slope_with_no_seam_between_tiles(edit):
    editor = edit()
    editor.world.fill_walls(64, 0, 86, 100, "stone")
    editor.toolbox.softness = Softness(30, 1, 1)
    stone = stroke(editor, Tool.SMOOTH, None, (64, 30), (64, 90)).weights()[..., Wall.STONE].astype(int)
    assert (stone[35:85] == stone[64]).all()
    assert 0 < np.diff(stone[64, 58:70]).min() <= np.diff(stone[64]).max() < 40
    assert np.abs(stone[64, 58:64] + stone[64, 69:63:-1] - 255).max() <= 2


@pytest.mark.parametrize("tool", [Tool.PENCIL, Tool.LINE])
@pytest.mark.parametrize("end", [(140, 31), (140, 68), (3, 90), (97, 95), (5, 3)])
def test_a_line_has_one_cell_for_each_step_along_it(edit, tool, end):
    world = stroke(edit(), tool, GOLD, (5.9, 3.1), (end[0] + 0.2, end[1] + 0.7))
    cells, way = np.argwhere(world.blocks() == Block.GOLD)[:, ::-1] - (5, 3), np.subtract(end, (5, 3))
    along = np.abs(way).argmax()
    assert sorted(np.abs(cells[:, along])) == list(range(np.abs(way).max() + 1))
    assert np.abs(cells - cells[:, [along]] * way / (way[along] or 1)).max() <= 0.5


def test_rectangles_are_filled_hollow_or_square_and_clipped(edit):
    editor, expected = edit(), np.ones((100, 150))
    stroke(editor, Tool.RECTANGLE, GOLD, (9.5, 6.5), (-4, 2.5))
    expected[2:7, :10] = Block.GOLD
    editor.toolbox.hollow, editor.toolbox.size, editor.regular = True, 2, True
    stroke(editor, Tool.RECTANGLE, GOLD, (20.5, 20.5), (29.5, 22.5))
    expected[20:30, 20:30], expected[22:28, 22:28] = Block.GOLD, Block.EARTH
    assert (editor.world.blocks() == expected).all()


def test_a_fill_stops_at_corners_and_a_liquid_at_the_height_of_the_click(edit):
    editor = edit(drawn("#..#.. #..#.. #..#.. ###...", ground=0))
    assert stroke(editor, Tool.FILL, WATER, (1.5, 1.5)).liquids()[:, 1:5].tolist() == [
        [0, 0, 0, 0],
        [1, 1, 0, 0],
        [1, 1, 0, 0],
        [0, 0, 0, 0],
    ]
    world = stroke(editor, Tool.FILL, GOLD, (1.5, 1.5))
    assert np.argwhere(world.blocks() == Block.GOLD).tolist() == [[y, x] for y in range(3) for x in (1, 2)]
    assert not world.levels().any()


def test_a_walls_swatch_has_its_real_colour(make_theme):
    text = '[walls.sand]\nid = 0\ntexture = "sand.png"\n[blocks.one]\nid = 16\ntexture = "sand.png"'
    picture = picture_of(make_theme(text, sand=(180, 140, 90)), Swatch(WALLS, 0))
    assert picture.convert("RGB").getpixel((40, 40)) == (180, 140, 90)


def test_a_flood_reaches_what_pillows_does():
    random = np.random.default_rng(1)
    for _ in range(40):
        alike = random.random(random.integers(1, 30, 2)) < 0.6
        y, x = map(int, random.integers(alike.shape))
        alike[y, x] = True
        picture = Image.fromarray(alike.astype(np.uint8)).copy()
        ImageDraw.floodfill(picture, (x, y), 2)
        assert (flood(alike, x, y) == (np.asarray(picture) == 2)).all()


def test_a_click_of_the_brush_paints_as_the_world_does(edit):
    editor, world = edit(), earth()
    editor.toolbox.softness = Softness(size=21, strength=0.8, hardness=0.4)
    world.paint(60.3, 50.9, 10.5, "stone", 0.8, 0.4)
    clicked = stroke(editor, Tool.BRUSH, STONE_WALL, (60.3, 50.9))
    assert np.abs(clicked.weights().astype(int) - world.weights()).max() <= 1


def test_a_fill_of_an_endless_world_ends_and_says_so(edit):
    editor = edit(World.generate(1, 4, None, generator=lambda seed, x, y, w, h: np.ones((h, w))))
    world = stroke(editor, Tool.FILL, GOLD, (1, 10))
    assert (world.block(0, 1034), world.block(0, 1035)) == (Block.GOLD, Block.EARTH)
    assert "1,024" in editor.notice


def test_the_eyedropper_takes_what_is_seen(edit):
    editor = edit(World.from_blocks([[Block.GOLD, 0]], walls=[[Wall.STONE, 0]]))
    editor.world.pour(1, 0, 1, 1, "water")
    for x, see_walls, swatch in ((1, False, WATER), (0, False, GOLD), (0, True, STONE_WALL)):
        editor.toolbox.see_walls = see_walls
        stroke(editor, Tool.EYEDROPPER, None, (x, 0))
        assert editor.toolbox.swatch == swatch


def test_objects_are_placed_moved_and_removed(edit):
    editor = edit()
    stroke(editor, Tool.OBJECTS, None, (12.2, 12.9))
    stroke(editor, Tool.OBJECTS, None, (19.5, 14.5), (10.5, 10.5))
    point, area = MapObject(x=12.5, y=12.5, shape="point"), MapObject(x=10, y=10, width=10, height=5)
    assert editor.world.objects == [point, area]
    assert stroke(editor, Tool.OBJECTS, None, (12.6, 12.4), (30.4, 2.6)).objects == [
        replace(point, x=30.5, y=2.5),
        area,
    ]
    editor.perform(editor.toolbox.delete)
    assert editor.world.objects == [area]


def test_any_strokes_are_undone_and_redone_one_by_one(edit):
    editor, random = edit(World.generate(5, 90, 70)), Random(1)
    palette = [swatch for channel in PAINTED for swatch in swatches(editor.world.theme, channel)]
    states = [everything(editor.world)]
    for _ in range(120):
        editor.toolbox.size = random.choice([1, 2, 9, 40])
        points = [(random.uniform(-20, 110), random.uniform(-20, 90)) for _ in range(3)]
        stroke(
            editor, random.choice(list(Tool)), random.choice(palette), *points, erasing=random.random() < 0.2
        )
        if everything(editor.world) != states[-1]:
            states.append(everything(editor.world))
    assert len(states) - 1 == len(editor.history.done) > 50
    for state in reversed(states[:-1]):
        editor.undo()
        assert everything(editor.world) == state
    assert not editor.has_unsaved_edits
    for state in states[1:]:
        editor.redo()
        assert everything(editor.world) == state


def chest_world():
    world = earth(8, 8)
    world.add_channel("damage", "float32", with_block=True)
    world.add_channel("seen", "uint8")
    world.set_value("damage", 1, 1, 0.5)
    world.set_value("seen", 1, 1, 255)
    world.data[1, 1] = {"items": ["rope"]}
    return world


def test_a_cells_own_data_goes_with_its_block_and_comes_back_with_undo(edit):
    def held():
        return world.value("damage", 1, 1), world.value("seen", 1, 1), world.data.get((1, 1))

    editor = edit(world := chest_world())
    for swatch in (STONE_WALL, WATER, Swatch(BLOCKS, Block.EARTH)):
        stroke(editor, Tool.FILL, swatch, (1, 1))
    assert held() == (0.5, 255, {"items": ["rope"]})
    stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    assert held() == (0, 255, None)
    editor.undo()
    assert held() == (0.5, 255, {"items": ["rope"]})
    editor.redo()
    assert held() == (0, 255, None)


def test_saving_to_a_map_names_the_data_that_it_would_lose(edit):
    editor = edit(chest_world(), "map.tmx")
    editor.save()
    assert all(words in editor.question.text for words in ("its damage", "its seen", "data in its cells"))
    editor = edit(world := earth(8, 8), "map.tmx")
    world.set_block(1, 1, "air")
    editor.save()
    assert editor.question is None


def test_a_drawn_cave_is_decorated_and_undo_leaves_a_dug_one_bare(edit):
    dug, decorated = earth(), earth()
    for world in (dug, decorated):
        world.fill(10, 10, 100, 4, "air")
    decorated.decorate()
    bare = everything(dug)
    assert bare != everything(decorated)
    for world in (earth(), dug):
        editor = edit(world)
        stroke(editor, Tool.RECTANGLE, GOLD, (10, 10), (109, 13), erasing=True)
        assert everything(world) == everything(decorated)
    editor.undo()
    assert everything(dug) == bare


def test_escape_takes_back_a_stroke_and_leaves_redo_alone(edit):
    editor = edit()
    stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    editor.undo()
    editor.toolbox.choose_tool(Tool.FILL)
    editor.press((5, 5))
    editor.cancel()
    editor.redo()
    assert np.argwhere(editor.world.blocks() == Block.GOLD).tolist() == [[1, 1]]


def test_liquids_flow_only_when_asked_and_as_one_step(edit):
    editor = edit(drawn("#...# #...# #...# #####", ground=0))
    poured = everything(stroke(editor, Tool.PENCIL, WATER, (2, 0)))
    assert everything(editor.replay([Input()] * 5).world) == poured
    editor.switch_flow()
    assert editor.replay([Input()] * 60).world.levels()[2].sum() == 255
    editor.undo()
    assert everything(editor.replay([Input()] * 5).world) == poured


def test_closing_asks_first_and_saving_keeps_a_games_state(edit, tmp_path):
    save(earth(), "map.mine", state={"gold": 3})
    editor = edit(load("map.mine"))
    stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    for answer, stopped, block in (("Cancel", False, Block.EARTH), ("Save", True, Block.GOLD)):
        editor.close()
        editor.answer(answer)
        assert (editor.stopped, load("map.mine").block(1, 1)) == (stopped, block)
    assert read_state("map.mine") == {"gold": 3}


@pytest.mark.parametrize(
    ("name", "tool", "swatch", "lost"),
    [
        ("map.csv", Tool.PENCIL, STONE_WALL, "its walls"),
        ("map.tmx", Tool.BRUSH, STONE_WALL, "soft blends"),
        ("map.npy", Tool.FILL, WATER, "lose its liquids."),
        ("map.png", Tool.OBJECTS, None, "its objects"),
    ],
)
def test_a_format_that_cannot_hold_the_work_says_so_first(edit, tmp_path, name, tool, swatch, lost):
    editor = edit(drawn("#### #..# #..# ####", ground=0), name)
    stroke(editor, Tool.PENCIL, Swatch(BLOCKS, Block.TORCH), (1, 1))
    editor.save()
    assert (editor.question, editor.has_unsaved_edits, load(name).block(1, 1)) == (None, False, Block.TORCH)
    written = (tmp_path / name).read_bytes()
    (tmp_path / "map.mine").write_text("another's")
    work = everything(stroke(editor, tool, swatch, (2, 2)))
    editor.save()
    assert lost in editor.question.text
    editor.answer("Save as map-2.mine")
    assert (everything(load("map-2.mine")), editor.document.path.name) == (work, "map-2.mine")
    assert ((tmp_path / name).read_bytes(), (tmp_path / "map.mine").read_text()) == (written, "another's")


def test_saving_asks_before_it_replaces_another_programs_work(edit, tmp_path):
    editor = edit(drawn("## ##", ground=0), "map.csv")
    (tmp_path / "map.csv").write_text("7")
    editor.save()
    assert "Another program" in editor.question.text
    assert (tmp_path / "map.csv").read_text() == "7"
    editor.answer("Save anyway")
    editor.save()
    assert (editor.question, load("map.csv").width) == (None, 2)


def test_a_change_on_disk_is_told_by_its_bytes_up_to_the_moment_of_writing(edit, tmp_path):
    (path := tmp_path / "map.csv").write_text("1,1")
    editor = edit(load(path), path)
    path.write_text("1,1")
    editor.save()
    assert editor.question is None
    written = path.stat()
    path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))
    editor.save()
    path.write_text("3,3")
    editor.answer("Save anyway")
    assert "Another program" in editor.question.text and path.read_text() == "3,3"


def test_a_save_that_fails_leaves_the_editor_open(edit, tmp_path):
    editor = edit(World.generate(1, 8, None), "map.csv")
    stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    editor.close()
    editor.answer("Save")
    assert "endless" in editor.question.text and str(tmp_path / "map.csv") in editor.question.text
    assert not editor.stopped and editor.has_unsaved_edits


def test_two_editors_cannot_share_a_file(edit, tmp_path):
    edit()
    with pytest.raises(MineglError, match="another editor"):
        Document(tmp_path / "map.mine", tmp_path)


def test_an_export_is_never_saved_over(edit, cli, tmp_path):
    cli("export", "--seed", 1, "--size", "8x8", "--bundle", "-o", "out")
    (manifest,) = (tmp_path / "out").glob("*.json")
    for path in (manifest, manifest.parent):
        editor = edit(load(path), path)
        editor.save()
        assert list(editor.question.answers) == [f"Save as {path.stem}.mine", "Cancel"]


def test_a_slope_cuts_a_block_or_brings_one_and_a_block_drawn_over_it_is_whole(edit):
    editor, slope = edit(World.from_blocks([[0, 0, 0, 0], [2, 0, 0, 2], [2, 2, 2, 2]])), Shape.BOTTOM_LEFT
    editor.toolbox.choose(GOLD)
    world = stroke(editor, Tool.LINE, Swatch(SHAPES, slope), (0, 1), (1, 1))
    assert (world.blocks()[1].tolist(), world.shapes()[1].tolist()) == ([2, 3, 0, 2], [slope, slope, 0, 0])
    stroke(editor, Tool.FILL, WATER, (2, 1))
    assert world.liquid(1, 1) == Liquid.WATER
    stroke(editor, Tool.PENCIL, GOLD, (1, 1))
    stroke(editor, Tool.PENCIL, Swatch(SHAPES, slope), (0, 1), (0, 0), erasing=True)
    assert not (world.shapes().any() or world.blocks()[0].any() or world.liquid(1, 1))


def test_a_worlds_first_slope_compiles_no_shader(gl, edit):
    editor = edit()
    with Headless(160, 100) as screen, Renderer(screen.ctx, editor.world) as renderer:
        editor.draw(renderer, (160, 100))
        compiled = set(renderer._gpu.programs)
        editor.world.set_shape(int(editor.camera.x), int(editor.camera.y), Shape.BOTTOM_LEFT)
        editor.draw(renderer, (160, 100))
        assert set(renderer._gpu.programs) == compiled
