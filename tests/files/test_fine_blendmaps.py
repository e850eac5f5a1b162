"""Finely painted worlds through export and import, and imports that add to a world."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import (
    NO_WALL,
    MineglError,
    MineglWarning,
    Rect,
    Wall,
    World,
    export_blendmaps,
    import_blendmap,
    load,
)
from minegl.world.channels import FINE
from tests.world.test_fine_weights import averaged, cave, earth, fine_cells

pytestmark = pytest.mark.filterwarnings("ignore:.*holds only walls")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pixels(path):
    return np.asarray(Image.open(path))


def saved(name, values):
    Image.fromarray(np.asarray(values, np.uint8)).save(name)
    return name


def unpainted(scale):
    world = World.generate(3, 80, 40, ground=4)
    world.blend_scale = scale
    return world


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        ("rgb", {}),
        ("rgba", {}),
        ("gray", {}),
        ("rgb", {"scale": 1}),
        ("gray", {"scale": 3}),
        ("rgba", {"scale": 8}),
    ],
)
def test_an_export_comes_back_exactly_at_any_scale(layout, options):
    world, other = cave(4), unpainted(4)
    export_blendmaps(world, "out", layout=layout, **options)
    other.paint(30, 20, 20, "stone", 0.5)
    import_blendmap(other, "out")
    for again in (load("out"), other):
        assert again.blend_scale == 4 and np.array_equal(again.weights(scale=4), world.weights(scale=4))
        assert np.array_equal(again.walls(), world.walls()) and np.array_equal(
            again.weights(), world.weights()
        )
        assert not (fine_cells(again) & ~fine_cells(world)).any()


def test_the_images_are_the_weights_and_parts_and_chunks_stitch():
    world = cave(4)
    for scale in (1, 2, 4, 3, 16):
        export_blendmaps(world, "whole", layout="rgba", scale=scale)
        export_blendmaps(world, "part", layout="rgba", scale=scale, region=(57, 9, 6, 5), chunks=True, pad=1)
        whole = pixels("whole/blendmap.png")
        assert (whole.sum(axis=2) == 255).all()
        assert scale not in (1, 2, 4) or np.array_equal(whole, world.weights(scale=scale))
        for file, area in (("blendmap.png", Rect(57, 9, 6, 5)), ("chunks/7_1.png", Rect(55, 7, 10, 10))):
            assert np.array_equal(pixels(f"part/{file}"), whole[area.scaled(scale).within(world.bounds)])
    texels = Image.fromarray(world.weights(50, 12, 20, 12, scale=4)[..., Wall.GOLD])
    bilinear = np.asarray(texels.resize((320, 192), Image.Resampling.BILINEAR), int)
    assert np.abs(whole[192:384, 800:1120, Wall.GOLD] - bilinear)[4:-4, 4:-4].max() <= 2


def test_only_a_finely_painted_world_needs_a_reader_of_version_2():
    for scale, version in ((1, 1), (2, 2)):
        export_blendmaps(earth(scale), "out")
        assert json.loads(Path("out/manifest.json").read_text())["version"] == version


@pytest.mark.parametrize("scale", [1, 2])
def test_a_coarser_world_takes_the_averages_with_a_notice(scale):
    world, coarser = cave(4), unpainted(scale)
    export_blendmaps(world, "out")
    with pytest.warns(MineglWarning, match="raise blend_scale"):
        import_blendmap(coarser, "out")
    difference = np.abs(coarser.weights(scale=scale) - averaged(world.weights(scale=4), 4 // scale))
    assert coarser.blend_scale == scale and difference[12 * scale :].max() <= 3


def test_paint_on_an_exported_image_comes_back_finely():
    export_blendmaps(cave(4), "out")
    painted = pixels("out/blendmap.png").copy()
    painted[101, 10:200] = 0, 0, 255
    saved("out/blendmap.png", painted)
    assert np.array_equal(load("out").weights(scale=4)[60:, :, 1:], painted[60:])


def test_a_splat_map_keeps_a_thin_line_and_the_rest_stays_plain():
    world, image = earth(4), np.tile([255, 0, 0], (640, 1280, 1))
    image[324:328] = 0, 255, 0
    import_blendmap(world, saved("splat.png", image))
    assert np.array_equal(world.weights(scale=4)[..., 1:], image[::4, ::4])
    assert not fine_cells(world)[3:18, 3:-3].any()


@pytest.mark.parametrize("scale", [1, 4])
def test_a_mask_is_laid_over_a_region_as_one_edit(scale):
    world, area = cave(scale), Rect(60, -2, 30, 20)
    mask = np.random.default_rng(0).integers(-100, 256, (20 * scale, 30 * scale)).clip(0)
    before, seen, sky = world.weights(scale=scale), world.revision, world.walls() == NO_WALL
    import_blendmap(world, saved("rune.png", mask), region=area, over=True, wall="stone")
    share = np.zeros(before.shape[:2])
    share[: 18 * scale, 60 * scale :] = mask[2 * scale :, : 20 * scale] / 255
    expected = before * (1 - share[..., None]) + share[..., None] * [0, 255, 0, 0]
    difference = np.abs(world.weights(scale=scale) - expected)[~sky.repeat(scale, 0).repeat(scale, 1)]
    assert difference.max() < 1.01 and np.array_equal(world.walls() == NO_WALL, sky)
    assert world.revision == seen + 1 and world.changes(seen) == [area & world.bounds]


def test_every_layout_lets_the_walls_under_it_show():
    for name, pixel, layout in (
        ("a.png", [0, 51, 0], None),
        ("b.png", [0, 255, 0, 51], "rgb"),
        ("c.png", [0, 0, 51, 0], None),
        ("gold.png", 51, None),
    ):
        world = World.generate(1, 8, None)
        world.fill_walls(0, 900, 8, 8, "stone")
        import_blendmap(world, saved(name, [[pixel]]), layout, region=(2, 902, 2, 1), over=True)
        assert world.weights(1, 902, 2, 1).tolist() == [[[0, 255, 0, 0], [0, 204, 51, 0]]]


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (200, 30, 0)])
def test_a_mask_may_be_a_shape_of_any_colour_on_a_transparent_ground(colour):
    world, mask = earth(1, 3, 1), saved("shape.png", [[(*colour, alpha) for alpha in (0, 51, 255)]])
    import_blendmap(world, mask, over=True, wall="gold")
    assert world.weights()[0, :, Wall.GOLD].tolist() == [0, 51, 255]


@pytest.mark.parametrize("scale", [1, 4])
def test_a_region_is_replaced_and_nothing_round_it_changes(scale):
    world, area = cave(scale), Rect(55, 14, 12, 6)
    expected = world.weights(scale=scale)
    expected[area.scaled(scale).within(world.bounds)] = 0, 0, 0, 255
    import_blendmap(world, saved("obsidian.png", np.full((50, 50), 255)), region=area)
    assert np.array_equal(world.weights(scale=scale), expected)


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ("mask.png", {"over": True}, "or give the wall"),
        ("mask.png", {"wall": "mos"}, "mos"),
        ("colour.png", {"wall": "gold"}, "in colour"),
        (["mask.png"] * 2, {"wall": "gold"}, "one grey image"),
        (["colour.png", "cut.png"], {"over": True}, "cut.png cannot be read"),
        ("colour.png", {"region": (90, 0, 5, 5)}, "outside"),
        ("colour.png", {"region": (0, 0, 0, 5)}, "at least 1x1"),
        ("colour.png", {"region": (0, 0, 5)}, r"\(x, y, width, height\)"),
        ("colour.png", {"region": (0, 0, 9000, 9000)}, "limit"),
    ],
)
def test_an_import_that_cannot_be_used_changes_nothing(files, options, message):
    saved("mask.png", [[9]])
    Path("cut.png").write_bytes(Path(saved("colour.png", [[[1, 2, 3]]])).read_bytes()[:45])
    seen = (world := earth(4)).revision
    with pytest.raises(MineglError, match=message):
        import_blendmap(world, files, **options)
    assert world.revision == seen and FINE.name not in world.cells(world.bounds).grids


def test_the_command_line_lays_a_mask_over_a_region(cli):
    saved("rune.png", np.eye(8) * 255)
    words = "--blendmap rune.png --blendmap-wall gold --blendmap-region 4,30,2,2 --blendmap-over"
    cli(*f"convert --seed 3 --size 16x40 --blend-scale 4 {words} -o cave.mine".split())
    expected = World.generate(3, 16, 40).weights(scale=4)
    expected[120:128, 16:24][np.eye(8, dtype=bool)] = 0, 0, 255, 0
    cli("export", "cave.mine", "--layout", "rgba", "-o", "out")
    assert np.array_equal(pixels("out/blendmap.png"), expected)
