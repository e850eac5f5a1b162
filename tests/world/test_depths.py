import hashlib
from collections import deque
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
import pytest
from PIL import Image

import minegl
from minegl import Camera, MineglError, Theme, World
from minegl.cli import main
from minegl.generators.depths import zones
from minegl.generators.depths.lakes import Lake
from minegl.generators.depths.recipe import ROUGHNESS
from minegl.rect import Rect
from tools.make_depths import FOLDER, PICTURES

THEME = Theme.built_in("depths")
ID = THEME.block_ids
ZONES = ["soil", "old mine", "grotto", "crystal hollow", "magma floor"]
ROCKS = dict(zip(ZONES, ["earth", "stone", "limestone", "gneiss", "basalt"], strict=True))
WALLS = dict(zip(ZONES, ["earth", "stone", "flowstone", "crystal", "basalt"], strict=True))
SIZES = [(128, 512), (64, 300), (40, 150), (33, 200), (27, 700), (12, 60), (5, 30), (300, 90)]


def depths(seed, width=128, height=512):
    return World.generate(seed, width, height, generator="depths")


def zone_rows(world, rows):
    return [(zone, list(run)) for zone, run in groupby(rows, world.zone)]


def channels(world, *area):
    return [read(*area) for read in (world.blocks, world.walls, world.weights, world.liquids, world.levels)]


@pytest.mark.parametrize(
    ("seed", "size", "area", "digest"),
    [
        (7, (128, 512), (0, 0, 128, 512), "6db5a761ad5e7a23"),
        ("deep", (700, None), (0, 900_000_000, 700, 600), "decb6cf73a724f7e"),
        (-3, (31, 77), (0, 0, 31, 77), "a1d0597ec206b27a"),
    ],
)
def test_the_cells_never_change(seed, size, area, digest):
    """Saves hold only the seed. To change these cells, add a version 2 of the generator."""
    cells = b"".join(grid.tobytes() for grid in channels(depths(seed, *size), *area))
    assert hashlib.sha256(cells).hexdigest()[:16] == digest


@pytest.mark.parametrize("size", [(600, 300), (70, None)])
def test_any_rectangle_gives_the_same_cells(size):
    source, random = depths(3, *size).source, np.random.default_rng(3)
    whole = source.cells(Rect(0, 0, size[0], size[1] or 1000), THEME)
    for _ in range(60):
        corner = random.integers(whole.area[2:])
        area = whole.area & (*corner.tolist(), *random.integers(1, 90, 2).tolist())
        assert source.cells(area, THEME) == whole.cut(area)


@pytest.mark.parametrize("height", [5, 6, 9, 23, 100, 512, 999_999_999])
def test_a_finite_world_has_every_zone_in_order(height):
    world = depths(1, 64, height)
    assert [zone for zone, _ in zone_rows(world, range(0, height, height // 100 or 1))] == ZONES


@pytest.mark.parametrize("size", [(128, 512), (200, 60), (90, None)])
def test_each_zone_is_mostly_its_own_rock_and_has_its_own_wall(size):
    world = depths(4, *size)
    for zone, rows in zone_rows(world, range(world.ground, size[1] or 2000)):
        area = 0, rows[0], world.width, len(rows)
        counts = np.bincount(world.blocks(*area).ravel(), minlength=256)
        assert max(ROCKS.values(), key=lambda rock: counts[ID[rock]]) == ROCKS[zone]
        assert world.weights(*area).sum(axis=(0, 1)).argmax() == THEME.wall_id(WALLS[zone])


def test_an_endless_world_keeps_varying():
    for top in 0, 999_000_000:
        runs = zone_rows(depths(5, 64, None), range(top, top + 20_000, 4))
        assert max(len(rows) for _, rows in runs[1:]) == 112 / 4
        assert len(set(pairwise(zone for zone, _ in runs[5:]))) == 12
    assert World.generate(5).zone(100) is None


def test_walls_fade_from_zone_to_zone_and_into_stains():
    world = depths(6, 400)
    weights = world.weights().astype(int)
    assert (weights.sum(axis=2) == 255).all()
    natural = ~np.isin(world.walls(), [THEME.wall_id(wall) for wall in ("brick", "plank", "obsidian", None)])
    assert np.abs(np.diff(weights, axis=0)).max(axis=2)[natural[1:] & natural[:-1]].max() < 64
    for stain in "moss", "damp", "soot":
        share = weights[..., THEME.wall_id(stain)]
        assert ((share > 20) & (share < 200)).mean() > 0.04


def test_gold_is_at_every_depth_and_richer_deeper_and_rock_is_harder():
    gold = np.array([depths(seed).blocks(0, 12, 128, 500) == ID["gold"] for seed in range(12)])
    assert gold.reshape(12, 20, -1).any(axis=2).all()
    by_zone = gold.reshape(12, 5, -1).mean(axis=(0, 2))
    assert by_zone[0] < by_zone[2] < by_zone[4]
    hardness = [THEME.blocks[ID[rock]].hardness for rock in ROCKS.values()]
    assert all(upper < lower for upper, lower in pairwise(hardness))


def test_there_are_landmarks_and_lakes():
    for seed in range(10):
        world = depths(seed)
        assert set(np.unique(world.blocks())) == set(ID.values())
        assert world.block(64, world.ground - 1) == ID["headframe"]
        for zone, rows in zone_rows(world, range(512))[2::2]:
            liquids = world.liquids(0, rows[0], 128, len(rows))
            assert (liquids == (1 if zone == "grotto" else 2)).sum() > 200


@pytest.mark.parametrize("size", [*SIZES, (1500, 400)])
def test_lakes_are_at_rest(size):
    for seed in range(6):
        world = depths(seed, *size)
        assert not world.flow(0, 0, *size)
        assert world.revision == 0


def test_no_cave_can_breach_a_lake():
    for lake in {site for zone in zones.ZONES for site in zone.sites if isinstance(site, Lake)}:
        hollow = np.full((lake.height + 2, lake.width + 2), 9, np.float32)
        liquids = np.zeros(hollow.shape, np.uint8)
        lake.sink(hollow, liquids, 0, 0, 1, 1)
        may_be_open = hollow >= -ROUGHNESS
        wet, dry = may_be_open & (liquids > 0), may_be_open & (liquids == 0)
        assert wet.any()
        assert not (wet & (np.roll(dry, 1, 1) | np.roll(dry, -1, 1) | np.roll(dry, -1, 0))).any()


@pytest.mark.parametrize("size", SIZES)
def test_the_relic_can_be_reached_without_lava_or_what_cannot_be_dug(size):
    barriers = [block.id for block in THEME.blocks.values() if block.hardness == np.inf]
    for seed in range(25):
        world = depths(seed, *size)
        blocks = world.blocks()
        ((y, x),) = np.argwhere(blocks == ID["relic"])
        assert (x, world.zone(y)) == (world.width // 2, "magma floor")
        free = np.pad(~np.isin(blocks, barriers) & (world.liquids() != 2), 1)
        step, goal = free.shape[1], np.ravel_multi_index((y + 1, x + 1), free.shape)
        unseen, waiting = bytearray(free), deque([step + x + 1])
        while waiting and unseen[goal]:
            cell = waiting.pop()
            for near in cell - step, cell - 1, cell + 1, cell + step:
                if unseen[near]:
                    unseen[near] = False
                    waiting.append(near)
        assert free.flat[goal]
        assert not unseen[goal], seed


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (1, 300), (3, 3), (300, 1), (7, 8), (65_536, 2)])
def test_tiny_worlds_are_made(size):
    assert (depths(1, *size).weights().sum(axis=2) == 255).all()


def test_its_theme_is_the_default_for_new_worlds_saves_and_commands(tmp_path):
    world, path = depths(8), tmp_path / "a.mine"
    world.set_block(5, 300, "magma")
    world.paint(9, 300, 4, "moss")
    minegl.save(world, path)
    with minegl.SaveFile(path) as file:
        read, _ = file.read()
    for opened in minegl.load(path), read:
        assert (opened.theme, opened.ground) == (THEME, 12)
        assert all(map(np.array_equal, channels(opened), channels(world)))
    assert world.another().theme is THEME
    for given in [str(path)], ["--generator", "depths", "--seed", "8"]:
        assert main(["convert", *given, "--force", "-o", str(tmp_path / "a.npy")]) == 0
        assert np.array_equal(np.load(tmp_path / "a.npy")[:300], world.blocks()[:300])
    assert World.generate(8).theme is Theme.built_in()
    with pytest.raises(MineglError, match="needs a theme with the blocks clay"):
        World.generate(8, generator="depths", theme="classic")


def test_ambient_light_is_blended_by_the_weights_of_walls():
    classic = Theme.built_in()
    walls = (classic.walls[0], replace(classic.walls[1], ambient="#f00000"), *classic.walls[2:])
    theme = replace(classic, walls=walls, ambient="#0000a0")
    world = World.from_blocks(np.zeros((90, 30), int), walls=np.zeros((90, 30), int), theme=theme, ground=0)
    world.set_weights(10, 0, np.tile([1, 3, 0, 0], (90, 10, 1)))
    world.fill_walls(20, 0, 10, 90, "stone")
    found = world.light(0, 80, 30, 1)[0, 5::10].astype(float)  # far under the daylight
    assert np.allclose(found / found.max() * 240, [[0, 0, 160], [180, 0, 40], [240, 0, 0]], atol=4)


def test_a_screenshot_tells_the_zones_apart():
    world = depths(9)
    views = (minegl.snapshot(world, Camera(64, y, 2), (192, 96)) for y in range(62, 512, 100))
    colours = np.array([np.median(np.asarray(view), axis=(0, 1)) for view in views])
    hues = colours / colours.sum(axis=1, keepdims=True)
    assert np.linalg.norm(hues[:, None] - hues, axis=2)[np.triu_indices(5, 1)].min() > 0.04


@pytest.mark.parametrize("name", ["blocks/timber", "props/lantern", "decor/hanging_quartz"])
def test_the_script_draws_the_committed_textures(name):
    for ending, image in PICTURES[name]().items():
        committed = Image.open(FOLDER / f"{name}{ending}.png")
        assert np.abs(np.asarray(image.convert("RGBA"), int) - committed.convert("RGBA")).mean() < 2
