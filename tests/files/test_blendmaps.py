import json
import shutil
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, MineglWarning, World, export_blendmaps, load, save
from minegl.files.export import blendmaps

TOOL = Path(__file__).parents[2] / "tools" / "export_blendmaps.py"
WALLS = ["earth", "stone", "gold", "obsidian"]


def pixels(path):
    with Image.open(path) as image:
        assert not image.info, "gamma or a profile would bend the weights"
        return np.asarray(image).astype(int)


def manifest(folder="out"):
    return json.loads(Path(folder, "manifest.json").read_text())


def patchwork(count=4, theme=None, soft=False):
    walls = np.random.default_rng(1).choice([*range(count), 255], (13, 21))
    world = World.from_blocks(walls % 2, walls=walls, theme=theme)
    if soft:
        world.set_weights(3, 2, np.random.default_rng(2).random((7, 9, count)))
    return world


def filtered(world, area, scale):
    """[y, x, wall]: the bilinear weights by Pillow's resampling, as shares of those that have a wall."""
    x, y, width, height = area
    walls = world.walls(x - 1, y - 1, width + 2, height + 2)
    size, box = (width * scale, height * scale), (1, 1, width + 1, height + 1)
    cells = world.weights(x - 1, y - 1, width + 2, height + 2) * (walls != 255)[..., None]
    masks = (Image.fromarray(cells[..., wall.id].astype(np.float32)) for wall in world.theme.walls)
    weights = np.dstack([mask.resize(size, Image.Resampling.BILINEAR, box) for mask in masks])
    weights[weights.sum(axis=2) < 1e-3, 0] = 255
    return 255 * weights / weights.sum(axis=2, keepdims=True)


def test_the_whole_its_chunks_and_the_manifest():
    world = World.generate("7 dwarves", 13, 9)
    files = export_blendmaps(world, "out", chunks=True)
    assert np.array_equal(pixels("out/blendmap.png"), world.blendmap())
    for cx, cy in ((0, 0), (1, 0), (0, 1), (1, 1)):
        assert np.array_equal(pixels(f"out/chunks/{cx}_{cy}.png"), world.chunk(cx, cy).blend)
    listed = manifest()
    assert (listed["seed"], listed["size"], listed["origin"]) == ("7 dwarves", [13, 9], [0, 0])
    assert (listed["channels"], listed["remainder"]) == ({"blendmap.png": WALLS[1:]}, "earth")
    assert set(files) == {Path("out", name) for name in (*listed["files"], "manifest.json")}
    assert set(files) == {path for path in Path("out").rglob("*") if path.is_file()}


def test_an_f_stays_upright(f_shape):
    export_blendmaps(World.from_blocks(f_shape), "out")
    red, green, blue = pixels("out/blendmap.png").transpose(2, 0, 1) == 255
    assert np.argwhere(red).tolist() == [[0, 1], [0, 2], [1, 0]]
    assert (np.argwhere(green).tolist(), np.argwhere(blue).tolist()) == ([[0, 3], [2, 2]], [[0, 4]])


@pytest.mark.parametrize("scale", [1, 2, 3, 16])
@pytest.mark.parametrize(
    ("count", "soft"), [(1, False), (4, False), (4, True), (7, False), (16, False), (16, True)]
)
def test_every_layout_holds_the_same_filtered_weights(count, soft, scale, make_theme):
    names = [f"wall{number}" for number in range(count)]
    world = patchwork(count, make_theme({"earth": 1}, names), soft)
    found = {}
    for layout in ("rgb", "rgba", "gray"):
        export_blendmaps(world, layout, layout=layout, scale=scale)
        planes = {}
        for file, channels in manifest(layout)["channels"].items():
            planes |= zip(channels, np.atleast_3d(pixels(f"{layout}/{file}")).transpose(2, 0, 1), strict=True)
        assert not np.any(planes.get(None, 0))
        if layout == "rgb":
            planes[manifest(layout)["remainder"]] = 255 - sum(planes.values())
        found[layout] = np.dstack([planes[name] for name in names])
    assert np.array_equal(found["rgb"], found["rgba"]) and np.array_equal(found["gray"], found["rgba"])
    assert (found["rgba"].sum(axis=2) == 255).all()
    assert np.abs(found["rgba"] - filtered(world, world.bounds, scale)).max() < 1.001


def test_neither_the_sky_nor_the_edge_of_the_map_bleeds_earth_into_stone():
    export_blendmaps(World.from_blocks([[0, 0], [2, 2]]), "out", scale=4)
    assert (pixels("out/blendmap.png")[2:] == (255, 0, 0)).all()
    assert not pixels("out/blendmap.png")[:2].any()


@pytest.mark.parametrize("layout", ["rgb", "rgba", "gray"])
def test_no_image_of_an_export_passes_for_a_map(layout, make_theme):
    world = World.from_blocks([[1, 0]], theme=make_theme({"earth": 1}))
    paths = export_blendmaps(world, "out", layout=layout, chunks=True, bundle=True)
    for path in (path for path in paths if path.suffix == ".png"):
        shutil.copy(path, "copy.png")
        Image.fromarray(pixels(path).astype(np.uint8)).save(path)  # A paint program drops the mark.
        for name in (path, "copy.png"):
            with pytest.raises(MineglError, match="is part of a blendmap export"):
                load(name)
    with pytest.raises(MineglError, match="is not a Tiled map"):
        load(shutil.copy("out/manifest.json", "copy.json"))


def test_a_blendmap_from_elsewhere_is_told_and_a_legend_reads_any():
    export_blendmaps(world := World.from_blocks([[1, 2, 3]]), "out")
    save(world, "out/map.png")
    assert load("out/map.png").blocks().tolist() == [[1, 2, 3]]
    assert load("out/blendmap.png", legend="#ff0000=stone,*=air").blocks().tolist() == [[0, 2, 0]]
    Image.fromarray(world.blendmap()).save("plain.png")
    with pytest.warns(MineglWarning, match="looks like a blendmap"):
        load("plain.png")


def test_further_planes_are_the_worlds_own(make_theme):
    world = patchwork(7, make_theme({"earth": 1}, [*WALLS, "ice", "moss", "salt"]))
    export_blendmaps(world, "out", chunks=True)
    assert manifest()["channels"]["blendmap_1.png"] == ["ice", "moss", "salt"]
    assert np.array_equal(pixels("out/blendmap_1.png"), world.blendmap(plane=1))
    assert np.array_equal(pixels("out/chunks/1_0_1.png"), world.blendmap(8, 0, 8, 8, plane=1))


def test_rgba_keeps_colour_under_no_alpha_and_has_an_opaque_preview():
    export_blendmaps(world := World.from_blocks([[1, 2, 3, 4]]), "out", layout="rgba")
    assert np.array_equal(pixels("out/blendmap.png")[0], 255 * np.eye(4))
    assert np.array_equal(pixels("out/preview.png")[0], world.theme.map_colours[1:5, :3])


@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize("top", [0, 900_000_003])
def test_parts_and_bands_stitch_into_exactly_the_whole(scale, top, monkeypatch):
    world = World.generate(7, 50, None)
    world.paint(15, top + 12, 9, "gold", 0.7)

    def part(x, y, width, height):
        export_blendmaps(world, "out", region=(x, top + y, width, height), scale=scale)
        assert manifest()["origin"] == [x, top + y]
        return pixels("out/blendmap.png")

    whole = part(0, 0, 50, 40)
    assert np.abs(whole - filtered(world, (0, top, 50, 40), scale)[..., 1:]).max() < 1.001
    monkeypatch.setattr(blendmaps, "BAND", 300)
    monkeypatch.setattr(blendmaps, "STRIP", 100)
    rows = [np.hstack([part(0, y, 13, height), part(13, y, 37, height)]) for y, height in ((0, 11), (11, 29))]
    assert np.array_equal(np.vstack(rows), whole)


@pytest.mark.parametrize(("pad", "scale"), [(1, 1), (2, 4), (1, 40)])
def test_a_padded_chunk_is_cut_from_the_whole(pad, scale):
    world = patchwork(soft=True)
    export_blendmaps(world, "out", region=(5, 7, 12, 2), chunks=True, pad=pad, scale=scale)
    export_blendmaps(world, "all", region=(-pad, -pad, 30, 22), scale=scale)
    side, whole = (8 + 2 * pad) * scale, pixels("all/blendmap.png")
    assert {"first": [0, 0], "count": [3, 2], "texels": side}.items() <= manifest()["chunks"].items()
    for cx, cy in np.ndindex(3, 2):
        expected = whole[8 * cy * scale :, 8 * cx * scale :][:side, :side]
        assert np.array_equal(pixels(f"out/chunks/{cx}_{cy}.png"), expected)


def test_a_bundle_has_the_rest_of_the_scene(make_theme):
    world, area = patchwork(theme=make_theme({"earth": 1})), (3, 1, 11, 9)
    export_blendmaps(world, "out", region=area, bundle=True, scale=2)
    bundle = manifest()["bundle"]
    assert np.array_equal(pixels(f"out/{bundle['block_grid']}"), world.blocks(*area))
    assert np.array_equal(pixels(f"out/{bundle['coverage']}"), 255 * (world.walls(*area) != 255))
    assert [wall["span"] for wall in bundle["walls"]] == [[2, 1], [3, 1.5], [4, 2], [5, 2.5]]
    for material in (*bundle["walls"], *bundle["blocks"]):
        assert np.array_equal(pixels(f"out/{material['texture']}"), world.theme.walls[0].texture.image)
    overland = bundle["overland"]
    cubes = pixels(f"out/{overland['cubes']}").reshape(overland["rows"], overland["levels"], -1)
    assert np.array_equal(cubes, world.overland.cubes[:, :, 3:14])
    assert np.array_equal(pixels(f"out/{overland['heights']}"), world.overland.heights[:, 3:14])


def test_progress_rises_to_one():
    shares = []
    export_blendmaps(patchwork(), "out", chunks=True, progress=shares.append)
    assert (len(shares), shares[-1], shares) == (7, 1, sorted(shares))


def test_memory_does_not_follow_the_picture():
    tracemalloc.start()
    export_blendmaps(patchwork(), "out", scale=256)  # 54 MB of pixels
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25 * 2**20


def test_an_export_replaces_its_own_files_and_leaves_the_users(contents):
    export_blendmaps(patchwork(), "out", chunks=True, layout="rgba")
    Path("out/notes.txt").write_text("mine")
    Path("out/preview.png").write_text("painted over")
    export_blendmaps(World.from_blocks([[2]]), "out")
    assert sorted(contents()) == [
        "out",
        "out/blendmap.png",
        "out/manifest.json",
        "out/notes.txt",
        "out/preview.png",
    ]
    assert pixels("out/blendmap.png").tolist() == [[[255, 0, 0]]]


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["blendmap.png", "manifest.json", "chunks"])
def test_a_users_file_in_the_way_stops_the_export(name, earlier, contents):
    Path("out").mkdir()
    text = "{}"
    if earlier:
        export_blendmaps(patchwork(), "out")
        text = json.dumps(manifest() | {"note": "mine"})
    Path("out", name).write_text(text)
    before = contents()
    with pytest.raises(MineglError, match=f"{name} is in the way"):
        export_blendmaps(patchwork(), "out", chunks=True)
    assert contents() == before


@pytest.mark.parametrize("earlier", [False, True])
def test_a_full_disk_changes_nothing(earlier, full_disk, contents):
    if earlier:
        export_blendmaps(World.from_blocks([[2]]), "new/out")
    before, world = contents(), patchwork()
    for room in (50, 600):  # for no picture; for all but the manifest
        with full_disk(room), pytest.raises(MineglError, match="cannot write new/out"):
            export_blendmaps(world, "new/out", chunks=True)
        assert contents() == before


KILLED = """
import itertools, os, minegl
replace, calls = os.replace, itertools.count()
os.replace = lambda *paths: os._exit(9) if next(calls) == 2 else replace(*paths)
minegl.export_blendmaps(minegl.World.from_blocks([[2] * 20]), "out", chunks=True)
"""


def test_an_export_can_follow_one_that_died_halfway(python, contents):
    export_blendmaps(patchwork(), "out", chunks=True)
    before = contents()
    assert python("-c", KILLED).returncode == 9
    assert pixels("out/blendmap.png").shape == (1, 20, 3)
    export_blendmaps(patchwork(), "out", chunks=True)
    assert contents() == before


def test_the_next_export_completes_one_that_died_even_if_it_fails_itself(python, contents):
    export_blendmaps(World.from_blocks([[2] * 20]), "out", chunks=True)
    complete = contents()
    export_blendmaps(patchwork(), "out", chunks=True, layout="rgba")
    assert python("-c", KILLED).returncode == 9
    with pytest.raises(ZeroDivisionError):
        export_blendmaps(patchwork(), "out", progress=lambda _: 1 / 0)
    assert contents() == complete


def test_completing_an_export_spares_a_file_that_was_painted_meanwhile(python):
    export_blendmaps(patchwork(), "out", chunks=True)
    assert python("-c", KILLED).returncode == 9
    Path("out/chunks/1_0.png").write_text("painted over")
    with pytest.raises(MineglError, match=r"1_0\.png is in the way"):
        export_blendmaps(patchwork(), "out")
    assert Path("out/chunks/1_0.png").read_text() == "painted over"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size 64xinf", "--region 0,0,64,512"),
        ("--size 65536x65536", "smaller region"),
        ("--size 4096x4096 --chunks", "65,536"),
        ("--size 2048x2048 --chunks --layout gray", "65,536"),
        ("--scale 100", "texels"),
        ("--scale 0", "scale must be"),
        ("--pad 1", "--chunks"),
        ("--chunks --pad -1", "pad must be"),
        ("--region 0,0,0,5", "at least 1x1"),
        ("--region -9,0,5,5", "outside"),
        ("--region 1,2,3", "0,0,64,64"),
    ],
)
def test_a_bad_request_gets_one_line_and_no_folder(cli, words, message, contents):
    status, _, said = cli("export", "--seed", 1, *words.split(), "-o", "out")
    assert (bool(status), said.count("\n"), contents()) == (True, 1, {})
    assert message in said


def test_the_tool_is_the_command_and_a_map_needs_neither_gl_nor_numba(python, cli):
    Path("a.csv").write_text("1,2\n3,4\n")
    options = ["a.csv", "--layout", "gray", "--scale", 2, "--chunks", "--pad", 1, "--region", "0,1,2,1"]
    assert cli("export", *options, "-o", "command")[:2] == (0, "wrote 9 files to command\n")
    imports = python("-X", "importtime", TOOL, *options, "-o", "out").stderr
    assert manifest() == manifest("command")
    assert (pixels("out/gold.png").shape, manifest()["chunks"]["texels"]) == ((2, 4), 20)
    assert "numpy" in imports and not any(name in imports for name in ("moderngl", "pyglet", "numba"))
