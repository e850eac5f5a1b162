"""Exports come back exactly, and other tools' splat maps are read as they really are."""

import json
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import NO_WALL, MineglError, MineglWarning, World, export_blendmaps, import_blendmap, load, save

WALLS = ["earth", "stone", "gold", "obsidian"]
MANIFEST_1 = Path(__file__).with_name("manifest1")
"""Exports that minegl 0.1.0 wrote."""

pytestmark = pytest.mark.filterwarnings("error")


def scene(theme=None, soft=True):
    """21x13, with cells that have no wall scattered through it."""
    random, count = np.random.default_rng(1), len(theme.walls) if theme else 4
    walls = random.choice([*range(count), NO_WALL], (13, 21))
    world = World.from_blocks(walls % 2, walls=walls, theme=theme, seed="7 dwarves", ground=3)
    if soft:
        world.set_weights(2, 1, random.random((9, 15, count)) * random.integers(2, size=(9, 15, 1)))
    return world


def rock(width=4, height=2, theme=None):
    return World.from_blocks(np.ones((height, width)), theme=theme)


def picture(path, pixels, size=(4, 2), dtype=np.uint8, **options):
    """Save an image of one value or colour, or of these pixels."""
    pixels = np.array(pixels, dtype)
    Path(path).parent.mkdir(exist_ok=True)
    Image.fromarray(pixels if pixels.ndim > 1 else np.full((*size[::-1], *pixels.shape), pixels)).save(
        path, **options
    )
    return path


def imported(path, layout=None, theme=None):
    """The weights that an image of one colour gives."""
    import_blendmap(world := rock(theme=theme), path, layout)
    [weights] = np.unique(world.weights().reshape(8, -1), axis=0).tolist()
    return weights


@pytest.mark.parametrize("bundle", [False, True])
@pytest.mark.parametrize(("scale", "soft"), [(1, True), (2, True), (3, True), (2, False), (5, False)])
@pytest.mark.parametrize(("layout", "count"), [("rgb", 1), ("rgb", 16), ("rgba", 7), ("gray", 4)])
def test_an_export_comes_back_exactly(layout, count, scale, soft, bundle, make_theme, recwarn):
    theme = make_theme({"earth": 1}, [f"wall{number}" for number in range(count)])
    world = scene(theme, soft)
    export_blendmaps(world, "out", layout=layout, scale=scale, bundle=bundle, chunks=scale == 3)
    loaded, other = load("out", theme=theme), rock(21, 13, theme)
    import_blendmap(other, "out/manifest.json")
    assert np.array_equal(loaded.weights(), world.weights())
    assert np.array_equal(other.weights(), world.weights()) and other.blocks().all()
    if bundle:
        assert loaded.cells(world.bounds) == world.cells(world.bounds)
        assert np.array_equal(other.walls(), world.walls())
        assert (loaded.seed, loaded.ground, len(recwarn)) == ("7 dwarves", 3, 0)
    else:
        assert not loaded.blocks().any() and "every block is air" in str(recwarn.pop().message)
    seen = world.revision
    import_blendmap(world, "out")
    assert world.revision == seen, "its own export changes nothing, and its sky stays open"


@pytest.mark.parametrize("layout", ["rgb", "rgba"])
def test_exports_of_the_first_release_load(layout):
    with pytest.warns(MineglWarning, match="only walls"):
        world = load(MANIFEST_1 / layout / "manifest.json")
    assert (world.seed, world.walls().tolist()) == (
        "old",
        [[0, 0, 1, 0, 0], [0, 1, 0, 2, 3], [3, 3, 2, 1, 0]],
    )
    assert np.array_equal(world.weights(), 255 * np.eye(4)[world.walls()])


def test_the_manifest_tells_an_all_obsidian_image_from_an_opaque_one():
    export_blendmaps(World.from_blocks([[4]]), "out", layout="rgba")
    assert imported("out/blendmap.png") == [0, 0, 0, 255]
    assert imported(shutil.copy("out/blendmap.png", "copy.png")) == [255, 0, 0, 0]
    assert imported("copy.png", "rgba") == [0, 0, 0, 255]


@pytest.mark.parametrize(("height", "top"), [(200, 70), (None, 900_000_000)])
def test_a_region_goes_back_to_its_place(height, top):
    world, region = World.generate(7, 100, height), (90, top, 20, 9)
    world.paint(95, top + 4, 4, "gold", 0.6)
    export_blendmaps(world, "out", region=region, scale=2, bundle=True)
    import_blendmap(again := World.generate(7, 100, height), "out")
    around = 80, top - 10, 40, 30
    assert np.array_equal(again.weights(*around), world.weights(*around))
    part = load("out")
    assert np.array_equal(part.weights(), world.weights(*region))
    assert np.array_equal(part.blocks(), world.blocks(*region))


def test_an_export_opens_with_its_generators_theme():
    world, region = World.generate(7, 64, 512, generator="depths"), (0, 200, 64, 90)
    export_blendmaps(world, "out", region=region, layout="gray")
    with pytest.warns(MineglWarning, match="only walls"):
        again = load("out")
    assert again.theme is world.theme and np.array_equal(again.weights(), world.weights(*region))


def test_walls_and_blocks_are_matched_by_name(make_theme):
    world = scene(make_theme({"earth": 1, "ice": 16}))
    world.set_block(0, 0, "ice")
    export_blendmaps(world, "out", bundle=True)
    again = load("out", theme=make_theme({"earth": 1, "ice": 20}, ["moss", *WALLS[::-1]]))
    walled = world.walls() != NO_WALL
    assert np.array_equal(again.weights()[walled][:, :0:-1], world.weights()[walled])
    assert again.block(0, 0) == 20 and np.array_equal(again.walls() != NO_WALL, walled)
    with pytest.raises(MineglError, match="has no wall 'gold', 'obsidian', which out uses"):
        load("out", theme=make_theme({"earth": 1, "ice": 16}, WALLS[:2]))
    with pytest.raises(MineglError, match="has no block 'ice', which out uses"):
        load("out")


@pytest.mark.parametrize("scale", [1, 4])
def test_an_export_that_was_painted_on_gives_what_its_images_show(scale):
    export_blendmaps(scene(), "out", layout="rgba", scale=scale, chunks=True)
    picture("out/blendmap.png", [10, 20, 0, 255], (21 * scale, 13 * scale))  # flattened by a paint program
    assert imported("out") == [85, 170, 0, 0]


@pytest.mark.parametrize(("scale", "pad"), [(1, 0), (2, 1)])
def test_a_chunk_that_was_painted_on_replaces_its_part_of_the_export(scale, pad):
    world = World.from_blocks(np.zeros((20, 20)), walls=np.ones((20, 20)))
    export_blendmaps(world, "out", region=(3, 2, 11, 14), scale=scale, chunks=True, pad=pad)
    picture("out/chunks/1_0.png", [0, 255, 0], ((8 + 2 * pad) * scale,) * 2)
    walls = np.ones((14, 11))
    walls[:6, 5:] = 2
    with pytest.warns(MineglWarning, match="holds only walls"):
        assert np.array_equal(load("out").walls(), walls)


def test_an_export_past_pillows_own_limit_loads(monkeypatch):
    export_blendmaps(world := scene(), "out", bundle=True)
    for limit in (200, 20):  # It warns past its limit, and refuses past twice that.
        monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", limit)
        assert np.array_equal(load("out").weights(), world.weights())


@pytest.mark.parametrize(
    ("colour", "layout", "weights"),
    [
        ([50, 100, 0], None, [105, 50, 100, 0]),
        ([50, 100, 0, 255], None, [105, 50, 100, 0]),
        ([255, 255, 255], None, [0, 85, 85, 85]),
        ([50, 100, 0, 0], None, [85, 170, 0, 0]),
        ([10, 0, 0, 40], None, [51, 0, 0, 204]),
        ([50, 100, 0, 255], "rgba", [85, 170, 0, 0]),
        ([50, 100, 0], "rgba", [85, 170, 0, 0]),
        ([50, 100, 0, 7], "rgb", [105, 50, 100, 0]),
    ],
)
@pytest.mark.parametrize("name", ["splat.png", "splat.TGA", "gold mine.tif"])
def test_colours_in_any_sum_and_with_any_alpha(name, colour, layout, weights):
    if name == "gold mine.tif" and len(set(colour)) == 1:
        weights = [0, 0, 255, 0]  # It is grey, and named after a wall.
    assert imported(picture(name, colour), layout) == weights


@pytest.mark.parametrize(("alpha", "weights"), [(255, [105, 50, 100, 0]), (105, [50, 100, 0, 105])])
def test_a_palette_image(alpha, weights):
    image = Image.new("P", (4, 2), 1)
    image.putpalette([0, 0, 0, 50, 100, 0])
    image.save("a.png", transparency=bytes([255, alpha]))
    assert imported("a.png") == weights


def test_16_bit_colour():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBxxx", 1, 1, 16, 6)
    row = zlib.compress(struct.pack(">x4H", 13107, 0, 52428, 0))
    Path("a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", row) + chunk(b"IEND", b"")
    )
    assert imported("a.png") == [51, 0, 204, 0]


def test_an_image_of_any_size_covers_the_map():
    pixels = np.random.default_rng(0).integers(85, size=(2, 4, 3))
    import_blendmap(world := rock(), picture("large.png", pixels.repeat(5, 0).repeat(3, 1)))
    assert np.array_equal(world.blendmap(), pixels)
    # Pillow would drop the colour under no alpha if it resized these two pixels together.
    import_blendmap(world, picture("small.png", [[[255, 0, 0, 0], [0, 0, 0, 255]]]))
    assert world.weights()[1, :, ::3].tolist() == [[255, 0], [191, 64], [64, 191], [0, 255]]
    stripes = np.tile([[[200, 0, 0]], [[0, 0, 0]]], (4, 1, 1))
    assert imported(picture("tall.png", stripes)) == [155, 100, 0, 0]


def test_several_planes_go_in_order(make_theme):
    theme = make_theme({"earth": 1}, [*WALLS, *"abcde"])
    planes = [picture(f"in/map{n}.png", colour) for n, colour in ((2, [0, 1, 0, 1]), (10, [3, 0, 0, 255]))]
    Path("in/._map2.png").write_text("left by macOS")
    assert imported("in", theme=theme) == imported(planes, theme=theme) == [0, 51, 0, 51, 153, 0, 0, 0, 0]
    assert imported(planes, "rgb", theme) == [251, 0, 1, 0, 3, 0, 0, 0, 0]
    with pytest.raises(MineglError, match=r"map10\.png has weights in its R channel.* only 4 walls"):
        imported("in")


def test_a_grey_image_for_each_wall(make_theme):
    picture("in/Cave_Stone_mask.png", 51)
    assert imported("in/Cave_Stone_mask.png") == [204, 51, 0, 0]
    picture("in/GOLD.png", [102, 102, 102], (9, 9))
    picture("in/obsidian.png", [255, 51])  # white, and partly transparent
    assert imported("in") == [51, 51, 102, 51]
    dim = [picture(f"{name}.png", value, dtype=np.uint16) for name, value in (("earth", 20), ("gold", 80))]
    assert imported(dim) == [51, 0, 204, 0]
    theme = make_theme({"earth": 1}, ["earth", "stone", "dark_stone"])
    Image.new("1", (4, 2), 1).save("DarkStone_mask.png")
    assert imported("DarkStone_mask.png", theme=theme) == [0, 0, 255]


@pytest.mark.parametrize(
    ("white", "odd"), [(1, 1.0001), (1, 1.3), (1, 40), (1, np.nan), (1, np.inf), (255, 255.01), (65535, 0)]
)
def test_one_odd_pixel_does_not_change_the_range_of_a_float_mask(white, odd):
    pixels = np.full((12, 12), 0.75 * white)
    pixels[0, 0] = odd
    import_blendmap(world := rock(12, 12), picture("stone.tif", pixels, dtype=np.float32))
    assert world.weights()[5, 5].tolist() == [64, 191, 0, 0]


def test_a_splat_map_leaves_the_sky_and_texels_with_no_weight():
    world = World.from_blocks([[0, 0], [3, 3]])
    import_blendmap(world, picture("a.png", [[[0, 9, 0, 0], [0, 0, 0, 0]]]))
    assert world.walls().tolist() == [[NO_WALL, NO_WALL], [1, 2]]
    import_blendmap(empty := World.from_blocks([[0, 0]]), "a.png")
    assert empty.walls().tolist() == [[1, NO_WALL]]
    with pytest.warns(MineglWarning, match="no weight anywhere"):
        imported(picture("b.png", [0, 0, 0, 0]))


def edit_manifest():
    manifest = json.loads(Path("out/manifest.json").read_text())
    Path("out/manifest.json").write_text(json.dumps(manifest | {"scale": 2}))


@pytest.mark.parametrize(
    ("spoil", "path", "message"),
    [
        (lambda: None, "missing.png", "cannot read missing.png"),
        (lambda: None, [], "at least one"),
        (lambda: None, "out/preview.png", "not its blendmap"),
        (lambda: Path("a.png").write_text("text"), "a.png", "cannot be read as an image"),
        (lambda: Path("in").mkdir(), "in", "no images"),
        (lambda: picture("mask.png", 9), "mask.png", "name it after one of earth, stone"),
        (lambda: picture("gold_on_stone.png", 9), "gold_on_stone.png", "does not say which"),
        (lambda: [picture(f"in/{name}.png", 9) for name in ("gold", "gold 2")], "in", "the same wall"),
        (lambda: [picture(f"in/{name}.png", 9) for name in range(17)], "in", "more images than walls"),
        (lambda: [picture("in/a.png", [9, 0, 0]), picture("in/height.png", 9)], "in", "height.png is grey"),
        (edit_manifest, "out", "is damaged, was edited"),
        (edit_manifest, "out/blendmap.png", "is damaged, was edited"),
        (lambda: Path("out/manifest.json").write_text(""), "out", "is damaged"),
        (lambda: Path("out/bundle/coverage.png").unlink(), "out", "cannot read .*coverage.png"),
        (lambda: (png := Path("out/blendmap.png")).write_bytes(png.read_bytes()[:200]), "out", "as an image"),
    ],
)
def test_a_file_that_cannot_be_used_changes_nothing(spoil, path, message):
    export_blendmaps(scene(), "out", layout="rgba", bundle=True)
    spoil()
    with pytest.raises(MineglError, match=message):
        import_blendmap(world := rock(), path)
    assert world.revision == 0


def test_wrong_requests():
    export_blendmaps(scene(), "out", bundle=True)
    image = picture("a.png", [1, 2, 3])
    picture("out/bundle/blocks.png", 99, (21, 13))
    for request, message in (
        (lambda: import_blendmap(World.generate(1, 9, None), image), "an endless one"),
        (lambda: import_blendmap(World.generate(1, 65_536, 65_536), image), "give a region"),
        (lambda: import_blendmap(rock(), image, "grey"), "did you mean 'gray'"),
        (lambda: import_blendmap(rock(), "out", "rgba"), "in the layout rgb, not rgba"),
        (lambda: load("out", legend="0=air"), "a legend is for maps"),
        (lambda: load("out/bundle"), "there is no .*manifest.json"),
        (lambda: load("ot"), "there is no .*manifest.json"),
        (lambda: load("out"), "blocks.png must be 21x13, with the manifest's block ids"),
    ):
        with pytest.raises(MineglError, match=message):
            request()


def test_a_tiled_map_may_still_be_called_manifest():
    save(rock(), "manifest.json")
    assert load("manifest.json").blocks().shape == (2, 4)


def test_the_command_line(cli):
    export_blendmaps(world := scene(), "out", bundle=True)
    assert cli("convert", "out", "-o", "a.mine")[0] == 0
    assert load("a.mine").cells(world.bounds) == world.cells(world.bounds)
    greys = "--blendmap", picture("stone.png", 51), "--blendmap", picture("gold.png", 102)
    assert cli("export", "--seed", 1, "--size", "9x9", *greys, "-o", "new")[0] == 0
    assert imported("new") == [102, 51, 102, 0]
    colour = "--blendmap", picture("a.png", [0, 9, 0]), "--blendmap-layout", "rgba"
    assert cli("convert", "a.mine", *colour, "-o", "b.mine")[0] == 0
    assert set(np.unique(load("b.mine").walls())) == {1, NO_WALL}
    for words, message in (
        (("convert", "a.mine", "--blendmap-layout", "rgb", "-o", "c.mine"), "which is not given"),
        (("play", "a.mine", *colour), "would paint over"),
        (("render", "a.mine", *colour, "-o", "a.png"), "part of what is drawn"),
        (("render", "out", "-o", "out/blendmap.png"), "part of what is drawn"),
    ):
        status, _, said = cli(*words)
        assert status and message in said


@pytest.mark.parametrize("stray_alpha", [254, 0])
def test_a_stray_pixel_does_not_make_an_opaque_alpha_a_wall(stray_alpha):
    pixels = np.full((4, 4, 4), (51, 102, 0, 255), np.uint8)
    pixels[0, 0, 3] = stray_alpha
    Image.fromarray(pixels).save("splat.png")
    import_blendmap(world := World.from_blocks(np.ones((4, 4), int)), "splat.png")
    assert (world.weights() == [102, 51, 102, 0]).all()


def test_opaque_paint_on_a_transparent_ground_needs_a_layout():
    Image.fromarray(np.uint8([[[255, 0, 0, 255], [0, 0, 0, 0]]])).save("splat.png")
    with pytest.raises(MineglError, match="give the layout"):
        import_blendmap(World.from_blocks([[1, 1]]), "splat.png")
