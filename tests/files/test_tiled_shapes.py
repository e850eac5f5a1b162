"""Tiled maps keep slopes and half blocks."""

import json
import zlib
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest

from minegl import MineglWarning, export_blendmaps, load, save
from tests.shaped import SIGNS, random_world

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

TILESET = """<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="6" columns="0">
<tile id="0" type="stone"/>
<tile id="1" type="stone"><properties><property name="Shape" value="Bottom right"/></properties></tile>
<tile id="2" type="stone"><objectgroup><object id="1" x="1" y="0">
<polygon points="0,0 15,1 -1,15.5"/></object></objectgroup></tile>
<tile id="3" type="gold"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
<tile id="4" type="stone"><objectgroup><object id="1" x="0" y="8" width="16" height="8"><ellipse/></object>
</objectgroup><properties><property name="shape" value="round"/></properties></tile>
</tileset>"""
HORIZONTAL, VERTICAL, DIAGONAL = 2**31, 2**30, 2**29


def write(*gids):
    size = f'width="{len(gids)}" height="1"'
    layer = (
        f'<layer id="1" name="ground" {size}><data encoding="csv">{",".join(map(str, gids))}</data></layer>'
    )
    Path("a.tmx").write_text(
        f'<map orientation="orthogonal" tilewidth="16" tileheight="16" {size}>{TILESET}{layer}</map>'
    )
    return "a.tmx"


def exported(tiled, name):
    """A map as the real editor reads it."""
    tiled("tiled", "--export-map", "json", name, "a.json")
    return json.loads(Path("a.json").read_text())


def gids_of(layer):
    data = layer["data"]
    return data if isinstance(data, list) else np.frombuffer(zlib.decompress(b64decode(data)), "<u4").tolist()


def signs(world):
    return "".join({shape: sign for sign, shape in SIGNS.items()}[shape] for shape in world.shapes()[0])


def test_tiles_give_shapes_by_a_property_or_a_collision_shape_and_with_their_flips(tiled):
    turned = 2 | DIAGONAL | HORIZONTAL  # Tiled's quarter turn to the right
    write(1, 2, 3, 4, 5, 2 | HORIZONTAL, 2 | VERTICAL, turned, 4 | HORIZONTAL, 4 | VERTICAL)
    exported(tiled, "a.tmx")
    assert signs(load("a.tmx")) == signs(load("a.json")) == "#JF_#L7L_#"


@pytest.mark.parametrize("name", ["new.tmx", "new.tmj"])
def test_a_new_map_keeps_shapes_and_the_liquid_in_them_through_later_edits(name):
    world = random_world(0, 8, 0.6)
    world.pour(0, 4, 8, 4, "water")
    for seed in range(3):
        save(world, name)
        kept = load(name)
        for read in ("blocks", "shapes", "levels"):
            assert np.array_equal(getattr(kept, read)(), getattr(world, read)())
        world = kept
        world.fill(seed, 0, 1, 8, "air")
        world.set_shapes(0, 0, np.random.default_rng(seed).integers(0, 6, (8, 8)))
        world.pour(0, 4, 8, 4, "water")
    assert "minegl shapes" not in Path(name).read_text()


def test_an_edit_uses_the_maps_own_slopes_and_a_marker_only_where_it_has_none(tiled):
    world = load(write(1, 1, 2, 2, 0, 1))
    world.set_block(4, 0, "stone")
    world.set_shapes(0, 0, [[SIGNS[sign] for sign in "JL#J#_"]])
    save(world, "a.tmx")
    assert signs(load("a.tmx")) == "JL#J#_"
    layers = {layer["name"]: gids_of(layer) for layer in exported(tiled, "a.tmx")["layers"]}
    assert layers["ground"] == [2, 2 | HORIZONTAL, 1, 2, 1, 1]
    assert [gid > 0 for gid in layers["minegl shapes"]] == [False] * 5 + [True]


def test_a_bundle_keeps_shapes():
    export_blendmaps(world := random_world(0, 8, 0.6), "out", bundle=True)
    assert world.shapes().any() and (load("out").shapes() == world.shapes()).all()


def test_a_map_of_blocks_alone_says_that_it_loses_shapes():
    with pytest.warns(MineglWarning, match="holds no shapes"):
        save(random_world(0, 8, 0.6), "a.csv")
