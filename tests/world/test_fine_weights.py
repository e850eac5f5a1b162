"""Weights finer than a block: painting, reading, saving and sending them."""

import pickle

import numpy as np
import pytest
from PIL import Image

import minegl
from minegl import NO_WALL, MineglError, Rect, Wall, World
from minegl.world.channels import FINE
from minegl.world.fine import flipped


def earth(scale, width=80, height=40):
    world = World.from_blocks(np.ones((height, width)))
    world.blend_scale = scale
    return world


def cave(scale):
    """It has sky, borders between plain walls, and fine paint across two regions."""
    world = World.generate(3, 80, 40, ground=4)
    world.blend_scale = scale
    world.paint(62.3, 12.1, 9, "gold", 0.7, 0.2)
    world.paint(20.4, 30.4, 0.3, "obsidian", hardness=1)
    return world


def fine_cells(world):
    return world.cells(world.bounds).grid(FINE) != 0


def averaged(texels, step):
    height, width, count = texels.shape
    return texels.reshape(height // step, step, width // step, step, count).mean(axis=(1, 3))


@pytest.mark.parametrize("scale", [2, 4, 8])
def test_texels_read_back_exactly_and_no_others_change(scale):
    world, random = cave(scale), np.random.default_rng(scale)
    expected, has_wall = world.weights(scale=scale), world.walls() != NO_WALL
    for _ in range(30):
        area = Rect(*random.integers([0, 12, 1, 1], [70, 30, 10, 10]).tolist())
        assert has_wall[area.within(world.bounds)].all()
        grain = random.choice([1, scale, 10 * scale])
        given = random.multinomial(255, random.dirichlet([0.3] * 4), (80, 80))
        given *= random.random((80, 80, 1)) < 0.9
        given = given.repeat(grain, 0)[: area.height * scale].repeat(grain, 1)[:, : area.width * scale]
        seen = world.revision
        world.set_weights(area.x, area.y, given, scale=scale)
        np.copyto(expected[area.scaled(scale).within(world.bounds)], given, "unsafe", given.any(2)[..., None])
        assert np.array_equal(world.weights(scale=scale), expected) and set(world.changes(seen)) <= {area}
    is_fine = fine_cells(world)
    assert np.abs(world.weights() - averaged(expected, scale))[is_fine].max() <= 1
    assert np.array_equal(world.walls()[has_wall], world.weights().argmax(axis=2)[has_wall])
    half = world.weights(scale=2)
    assert (half.sum(axis=2) == 255).all()
    assert np.abs(half - averaged(expected, scale // 2))[is_fine.repeat(2, 0).repeat(2, 1)].max() <= 1


def test_plain_cells_read_bilinearly_and_writing_that_back_is_no_edit():
    world = earth(4)
    world.fill_walls(10, 0, 70, 40, "stone")
    seen, texels = world.revision, world.weights(scale=4)
    assert texels[9, 37:43, Wall.STONE].tolist() == [0, 32, 96, 159, 223, 255]
    world.set_weights(0, 0, texels, scale=4)
    assert world.revision == seen


def test_a_square_wall_keeps_to_its_cells_when_they_are_painted_finely(make_theme):
    theme = make_theme(
        'extends = "classic"\nwalls.brick = { id = 4, texture = "art.png", square = true }', art="red"
    )
    world = World.from_blocks(np.ones((3, 4)), walls=[[0, 1, 4, 4]] * 3, theme=theme)
    world.blend_scale = 4
    world.paint(2, 1.5, 9, "gold", 0.2, hardness=1)
    texels = world.weights(scale=4)[5]
    assert texels[:, 4].tolist() == [0] * 8 + [204] * 8 and not texels[8:, :2].any()
    assert (texels.sum(axis=1) == 255).all() and 0 < texels[4, Wall.EARTH] < texels[3, Wall.EARTH]


def test_texels_give_the_sky_a_wall_and_read_back_beside_it():
    world = earth(2, 4, 4)
    world.fill_walls(0, 0, 4, 2, None)
    given = np.zeros((4, 8, 4), int)
    given[:2, :4, Wall.GOLD] = given[2:, :, Wall.EARTH] = 255
    world.set_weights(0, 1, given, scale=2)
    assert world.walls(0, 1, 4, 1).tolist() == [[Wall.GOLD, Wall.GOLD, NO_WALL, NO_WALL]]
    assert np.array_equal(world.weights(0, 1, 4, 2, scale=2)[given.any(axis=2)], given[given.any(axis=2)])


def test_a_thin_line_leaves_no_halo_and_only_painted_cells_are_fine():
    world = earth(4)
    for x in np.arange(5, 15, 0.125):
        world.paint(x, 10.125, 0.125, "stone", hardness=1)
    assert world.weights(8, 9, 1, 3, scale=4)[:, 0, Wall.STONE].tolist() == [0] * 4 + [255] + [0] * 7
    assert world.weights(8, 10, 1, 1).tolist() == [[[191, 64, 0, 0]]]
    assert Rect.around(fine_cells(world)) == (4, 10, 11, 1)
    assert [edit.area.x for edit in world.packed_edits()] == [0]
    world.paint(40, 20, 15, "gold", hardness=1)
    assert not fine_cells(world)[12:28, 32:48].any() and world.wall(40, 20) == Wall.GOLD


def test_lowering_the_scale_is_refused_until_the_detail_is_gone():
    world = earth(2)
    world.paint(70, 10, 3, "stone")
    halves, world.blend_scale = world.weights(68, 8, 4, 4, scale=2), 8
    world.blend_scale = 2
    assert np.array_equal(world.weights(68, 8, 4, 4, scale=2), halves)
    with pytest.raises(MineglError, match="would lose the detail that is painted at x=68, y=7"):
        world.blend_scale = 1
    world.blend_scale = 8
    world.paint(70, 10, 3, "gold")
    world.set_weights(0, 0, world.weights(scale=2), scale=2)
    world.blend_scale = 2
    world.fill_walls(60, 0, 20, 20, "earth")
    world.blend_scale = 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: setattr(world, "blend_scale", 3), "1, 2, 4 or 8"),
        (lambda world: world.weights(scale=16), "1, 2, 4 or 8"),
        (lambda world: world.weights(0, 0, 4000, 4000, scale=8), "limit"),
        (lambda world: world.set_weights(0, 0, np.ones((8, 8, 4)), scale=8), "blend_scale is 4"),
        (lambda world: world.set_weights(0, 0, np.ones((8, 6, 4)), scale=4), "multiples of 4"),
        (lambda world: world.paint(5, 5, 3, 1, brush=Image.new("RGB", (4, 4))), "all black"),
        (lambda world: world.paint(5, 5, 3, 1, brush="missing.png"), "missing.png"),
        (lambda world: world.paint(5, 5, 3, 1, brush=7), "Pillow image"),
        (lambda world: world.paint(5, 5, 3, 1, scatter=2), "scatter"),
        (lambda world: world.paint(5, 5, 3, 1, angle=np.nan), "angle"),
    ],
)
def test_mistakes_change_nothing(mistake, message):
    seen = (world := earth(4)).revision
    with pytest.raises(MineglError, match=message):
        mistake(world)
    assert world.revision == seen


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("on_transparent", [False, True])
def test_an_image_is_printed_texel_for_pixel_and_turns_clockwise(turns, on_transparent):
    pixels = np.random.default_rng(0).integers(0, 256, (8, 16), np.uint8)
    image = Image.fromarray(np.dstack([0 * pixels, pixels]) if on_transparent else pixels)
    world = earth(4)
    world.paint(10, 10, 2, "gold", brush=image, angle=90 * turns)
    expected = np.rot90(np.pad(pixels, ((8, 8), (4, 4))), -turns)
    assert np.abs(world.weights(7, 7, 6, 6, scale=4)[..., Wall.GOLD] - expected.astype(int)).max() <= 1


def test_scatter_moves_each_dab_in_its_own_repeatable_way():
    def offset(x):
        (world := earth(4)).paint(x, 20, 2, "gold", scatter=0.5)
        ys, xs = np.nonzero(world.weights(scale=4)[..., Wall.GOLD])
        return round((xs.mean() + 0.5) / 4 - x, 1), round((ys.mean() + 0.5) / 4 - 20, 1)

    offsets = [offset(x) for x in range(10, 20)]
    assert len(set(offsets)) == 10 and offset(10) == offsets[0]
    assert 1 < max(np.hypot(*one) for one in offsets) <= 2.1


def test_saves_packets_pickles_and_copied_cells_keep_the_texels_and_the_scale(tmp_path):
    world = cave(8)
    minegl.save(world, tmp_path / "cave.mine")
    sent, pasted = World.generate(3, 80, 40, ground=4), earth(1)
    sent.apply(world.diff(0))
    pasted.set_cells(world.cells(world.bounds))
    for other in (minegl.load(tmp_path / "cave.mine"), sent, pasted, pickle.loads(pickle.dumps(world))):
        assert other.blend_scale == 8 and np.array_equal(other.weights(scale=8), world.weights(scale=8))
    assert (tmp_path / "cave.mine").stat().st_size < np.count_nonzero(fine_cells(world)) * 8 * 8 * 2
    seen = world.revision
    world.set_wall(62, 12, "stone")
    sent.apply(world.diff(seen))
    assert sent.cells(sent.bounds) == world.cells(world.bounds) and not fine_cells(sent)[12, 62]


def test_fine_cells_are_mirrored_and_renumbered():
    world = cave(4)
    cells, texels = world.cells(world.bounds), world.weights(scale=4)
    cells.grids = {
        name: flipped(grid, 1) if name == FINE.name else grid[:, ::-1] for name, grid in cells.grids.items()
    }
    table = np.arange(256, dtype=np.uint8)
    table[2:4] = 3, 2
    world.set_cells(cells.renumbered({"walls": table}))
    assert np.abs(world.weights(scale=4).astype(int) - texels[:, ::-1][..., [0, 1, 3, 2]]).max() <= 1


@pytest.mark.parametrize(
    "value", [b"", b"\x03", b"\x02\xff\xff\xff\xff\xfe", b"\x02\x00" + bytes(4) + b"\xff" * 5, "text"]
)
def test_fine_weights_that_no_edit_could_store_are_refused(value):
    cells = (world := earth(2)).cells(Rect(3, 4, 1, 1))
    cells.grids[FINE.name] = np.array([[value]], object)
    with pytest.raises(MineglError, match="fine weights at x=3, y=4"):
        world.set_cells(cells)
