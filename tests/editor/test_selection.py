"""Selecting, moving, flipping, the clipboard, stamps, resizing and objects' handles, with no window."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from minegl import Block, MapObject, Rect, Shape, Theme, Wall, World
from minegl.editor import dialogs
from minegl.editor.clips import HORIZONTAL, VERTICAL
from minegl.editor.palette import Swatch
from minegl.editor.toolbox import Tool
from minegl.world.channels import BARE, BLOCKS
from minegl.world.objects import outline
from tests.editor.test_editor import GOLD, everything, stroke
from tests.world.test_resizing import furnished

ROOM = Rect(10, 10, 12, 8)  # All that `furnished` puts in a world is in here.


def empty(theme=None):
    return World.generate(1, 70, 40, generator="empty", theme=theme)


def select(editor, area=ROOM):
    editor.cancel()
    stroke(editor, Tool.SELECT, None, (area.x + 0.5, area.y + 0.5), (area.right - 0.5, area.bottom - 0.5))
    assert editor.toolbox.selection.area == area
    return editor


def held(world, area):
    """What a rectangle holds, wherever it is."""
    part = world.resized(*area)
    return part.cells(part.bounds), part.objects


def flip(editor, axis):
    editor.perform(lambda: editor.toolbox.flip(axis))


def test_a_move_takes_everything_along_and_uncovers_what_it_passed_over(edit):
    editor = edit(furnished())
    world = editor.world
    world.fill(30, 5, 10, 30, "obsidian")
    editor.history.mark_saved()
    before, room, pillar = everything(world), held(world, ROOM), held(world, Rect(30, 5, 10, 30))
    stroke(select(editor), Tool.SELECT, None, (12, 12), (20, 12), (32, 14))
    assert held(world, ROOM.moved(20, 2)) == room and held(world, ROOM) == held(empty(), ROOM)
    stroke(editor, Tool.SELECT, None, (32, 14), (68, 38))  # Most of it is off the map now.
    stroke(editor, Tool.SELECT, None, (68, 38), (52, 22))
    assert held(world, ROOM.moved(40, 10)) == room and held(world, Rect(30, 5, 10, 30)) == pillar
    assert [one.id for one in world.objects] == [7, None]
    for _ in range(3):
        editor.undo()
    assert everything(world) == before and not editor.has_unsaved_edits


def test_an_edit_to_a_floating_selection_moves_on_with_it_and_escape_takes_a_move_back(edit):
    editor = select(edit(furnished()))
    stroke(editor, Tool.SELECT, None, (12, 12), (32, 12))
    editor.world.set_block(35, 11, "mystery")
    before = everything(stroke(editor, Tool.SELECT, None, (32, 12), (32, 22)))
    assert editor.world.block(35, 21) == Block.MYSTERY
    editor.press((32, 22))
    editor.move((5, 5))
    editor._extend_stroke()
    assert everything(editor.world) != before
    editor.cancel()
    assert everything(editor.world) == before


def test_cut_leaves_air_and_a_plain_wall_and_each_paste_is_whole(edit):
    editor = edit(world := furnished("mine"))
    room, sky = held(world, ROOM), Rect(0, 0, 5, 8)
    world.objects.append(zone := MapObject("larger than the room", x=9, y=9, width=20, height=20))
    select(editor).perform(editor.cut)
    assert held(world, ROOM)[0] == held(empty(), ROOM)[0] and world.objects == [zone] and not world.data
    for x in (46, 60):
        editor.perform(lambda x=x: editor.paste((x, 34)))
        assert held(world, ROOM._replace(x=x - 6, y=30)) == room
    assert [one.id for one in world.objects if one.name == "chest"] == [7, None]
    world.fill_walls(*sky, "gold")
    select(editor, sky).perform(editor.toolbox.delete)
    assert world.walls(*sky)[:, 0].tolist() == [Wall.NONE] * world.ground + [0] * 3


@pytest.mark.parametrize("axis", [HORIZONTAL, VERTICAL])
def test_a_flip_mirrors_cells_slopes_and_objects_and_two_change_nothing(edit, axis):
    editor = edit(world := furnished())
    world.objects += [
        MapObject(x=14, y=11, width=3, height=2, angle=30),
        MapObject(x=15, y=12, angle=10, shape="polygon", points=[(0, 0), (4, 1), (1, 3)]),
    ]

    def grids():
        reads = world.blocks, world.levels, lambda *area: world.values("heat", *area)
        return [*(read(*ROOM) for read in reads), world.weights(*ROOM, scale=4)]

    def corners(mirror=False):
        points = np.array([corner for one in world.objects for corner in outline(one)])
        if mirror:
            points[:, 1 - axis] = (28, 32)[axis] - points[:, 1 - axis]
        return sorted(points.round(6).tolist())

    cells, before, mirrored = world.cells(ROOM), grids(), corners(mirror=True)
    flip(select(editor), axis)
    assert all(np.array_equal(np.flip(old, axis), new) for old, new in zip(before, grids(), strict=True))
    assert corners() == mirrored and list(world.data) == [(20, 12) if axis == HORIZONTAL else (11, 15)]
    x, y, shape = (13, 17, Shape.BOTTOM_RIGHT) if axis == HORIZONTAL else (18, 10, Shape.TOP_LEFT)
    assert world.shapes(x, y, 1, 1).item() == shape
    flip(editor, axis)
    assert world.cells(ROOM) == cells


def test_a_large_prop_is_placed_once_and_flips_within_its_own_cells(edit):
    depths = Theme.built_in("depths")
    prop = replace(next(one for one in depths.blocks.values() if one.size == (3, 2)), size=(4, 2))
    editor = edit(empty(replace(depths, blocks={**depths.blocks, prop.id: prop})))
    world = stroke(editor, Tool.PENCIL, Swatch(BLOCKS, prop.id), (11, 17), (15, 17))
    assert np.count_nonzero(world.blocks()) == 1
    for axis in (HORIZONTAL, VERTICAL):
        covered = world.drawn_cells(ROOM).blocks
        flip(select(editor), axis)
        assert (world.drawn_cells(ROOM).blocks == np.flip(covered, axis)).all()


def test_another_editor_pastes_by_name_and_refuses_what_it_cannot_hold(edit):
    first, classic = select(edit(furnished())), Theme.built_in()
    first.perform(first.copy)
    walls = tuple(replace(wall, id=number) for number, wall in enumerate(classic.walls[::-1]))
    blocks = {40 if number == Block.GOLD else number: block for number, block in classic.blocks.items()}
    theme = replace(classic, walls=walls, blocks=blocks | {40: replace(blocks[40], id=40)})
    second = edit(empty(theme), "other.mine", beside=True)
    second.perform(lambda: second.paste((16, 14)))
    world = second.world
    assert (world.block(11, 12), world.value("heat", 12, 11)) == (40, 451.5)
    painted = [one.weights(11, 11, 8, 5, scale=4) for one in (world, first.world)]
    assert (painted[0][..., ::-1] == painted[1]).all()
    assert (dict(world.data), world.objects) == (dict(first.world.data), first.world.objects)
    second.undo()
    assert world.blend_scale == 1

    clashing = empty()
    clashing.add_channel("heat", "uint8")
    lacking = empty(replace(classic, blocks={key: one for key, one in blocks.items() if key != 40}))
    for world, cause in ((clashing, "'heat' is already uint8"), (lacking, "no block 'gold'")):
        editor, before = edit(world, "other.mine"), everything(world)
        editor.perform(editor.paste)
        assert cause in editor.notice and everything(world) == before and not editor.has_unsaved_edits


def test_a_lone_object_is_cut_and_pasted_without_any_cells(edit):
    editor = edit(world := furnished())
    world.objects = [door := MapObject("door", x=30.25, y=20, width=2, height=3, properties={"key": 4})]
    cells = world.cells(world.bounds)
    stroke(editor, Tool.OBJECTS, None, (31, 21))
    editor.perform(editor.cut)
    assert world.objects == []
    editor.perform(lambda: editor.paste((12.5, 12.5)))
    assert world.objects == [editor.toolbox.selected_object] == [replace(door, x=11.25, y=11)]
    assert world.cells(world.bounds) == cells


def test_a_stamp_is_kept_for_other_maps_and_can_leave_out_its_air(edit):
    editor = select(edit(furnished()))
    room = held(editor.world, ROOM)
    dialogs.keep_stamp(editor)
    for name, problem in (("../room", "a stamp's name"), ("room", "")):
        question = editor.question
        question.fields[0].text, question.problem = name, ""
        editor.answer("Keep")
        assert problem in question.problem and (editor.question is None) == (not problem)
    editor = edit(World.from_blocks(np.ones((40, 70))))
    editor.toolbox.choose_stamp(*editor.clip_files.stamps())
    assert held(stroke(editor, Tool.STAMP, None, (50, 30), (16, 14)), ROOM) == room
    editor.toolbox.selection.with_air = False
    cells = stroke(editor, Tool.STAMP, None, (46, 14)).blocks(*ROOM.moved(30, 0))
    assert (cells == np.where(room[0].blocks | room[0].liquids, room[0].blocks, Block.EARTH)).all()
    assert len(editor.history.done) == 2 and (editor.world.blocks(0, 20, 70, 20) == Block.EARTH).all()


def test_any_commands_are_undone_and_redone_one_by_one(edit):
    editor, random = edit(furnished("mine")), Random(2)
    toolbox = editor.toolbox

    def point():
        return random.uniform(-5, 45), random.uniform(-5, 30)

    commands = [
        *[lambda: stroke(editor, Tool.SELECT, None, point(), point())] * 4,
        lambda: stroke(editor, Tool.LINE, GOLD, point(), point()),
        lambda: toolbox.flip(random.randrange(2)),
        lambda: editor.paste(point()),
        lambda: editor.resize(editor.world.bounds.grown(random.choice([-1, 2]))),
        *(editor.cut, editor.copy, toolbox.duplicate, toolbox.delete),
    ]
    states = [everything(editor.world)]
    for _ in range(120):
        editor.perform(random.choice(commands))
        if everything(editor.world) != states[-1]:
            states.append(everything(editor.world))
    assert len(states) - 1 == len(editor.history.done) > 30
    for step, expected in ((editor.undo, states[-2::-1]), (editor.redo, states[1:])):
        for state in expected:
            step()
            assert everything(editor.world) == state


def test_resizing_continues_the_sky_and_the_wall_and_keeps_the_view_on_the_same_cells(edit):
    editor = edit(World.from_blocks([[0, 0], [1, 2]]))
    before = editor.camera
    editor.resize(Rect(-1, -1, 4, 4))
    assert editor.world.walls().tolist() == [[Wall.NONE] * 4] * 2 + [[0, 0, 1, 1]] * 2
    assert (editor.camera.x, editor.camera.y, editor.has_unsaved_edits) == (before.x + 1, before.y + 1, True)
    editor.undo()
    assert (editor.camera, editor.has_unsaved_edits) == (before, False)


def test_handles_reshape_a_box_a_turned_box_and_a_polygon_and_a_duplicate_shares_nothing(edit):
    editor = edit(world := empty())

    def dragged(thing, *points):
        editor.toolbox.choose_tool(Tool.OBJECTS)
        world.objects, editor.toolbox.selected = [thing], 0
        return stroke(editor, Tool.OBJECTS, None, *points).objects[0]

    box = MapObject("door", "", 10, 10, 4, 2, {"keys": [1]}, id=3)
    assert dragged(box, (14.1, 12.1), (17.2, 15)) == replace(box, width=7, height=5)
    assert dragged(box, (10, 11), (16, 30)) == replace(box, x=14, width=2)
    assert dragged(box, (11, 11), (12, 11)) == replace(box, x=11)
    turned = dragged(replace(box, angle=90), (9, 10), (9, 7))
    assert (turned.x, turned.y, turned.width, turned.height) == pytest.approx((10, 7, 7, 2))
    polygon = MapObject(x=5, y=5, shape="polygon", points=[(0, 0), (4, 0), (0, 4)])
    assert dragged(polygon, (9, 5), (11, 4)).points == [(0, 0), (6, -1), (0, 4)]
    world.objects = [box]
    editor.perform(editor.toolbox.duplicate)
    copy = editor.toolbox.selected_object
    assert (copy, copy.id) == (replace(box, x=11, y=11), None)
    assert copy.properties["keys"] is not box.properties["keys"]


def test_the_decor_brush_clears_and_regrows_and_the_status_names_the_mix(edit):
    editor = edit()
    bare = stroke(editor, Tool.DECOR, None, (20, 20), (40, 20), erasing=True).cells(Rect(0, 0, 60, 40))
    assert bare.grid(BARE)[16:24, 20:40].all() and not bare.grid(BARE)[:15].any()
    assert not stroke(editor, Tool.DECOR, None, (20, 20), (40, 20)).cells(bare.area).grid(BARE).any()
    editor.world.set_weights(0, 0, [[[1, 0, 3, 0]]])
    assert editor.place().endswith("0, 0: earth   ·   wall gold 75%, earth 25%")
