"""Where decor goes, and how a theme declares it."""

import numpy as np
import pytest
from PIL import Image

from minegl import Block, MineglError, Theme, World, load, save
from minegl.rect import Rect
from minegl.theme.decor import Place, Style
from minegl.world.decor import REACH, Placement

BASE = """
walls.a = { id = 0, texture = "art.png" }
walls.b = { id = 1, texture = "art.png" }
blocks.clay = { id = 16, texture = "art.png" }
blocks.slate = { id = 17, texture = "art.png" }
[decor.thing]
texture = "art.png"
"""
ART = Image.new("RGBA", (8, 8), "green")


def pieces(world, area):
    return Placement(world).pieces(Rect(*area))


def as_set(found):
    return {piece.tobytes() for piece in found}


@pytest.fixture
def tunnel(make_theme):
    """Sky above row 4, and a tunnel in rows 10 to 12. The right half is slate. Odd columns have wall b."""

    def make(keys, width=40):
        blocks = np.full((20, width), 16)
        blocks[:, width // 2 :], blocks[:4], blocks[10:13] = 17, 0, 0
        walls = np.where(np.arange(20)[:, None] < 4, 255, np.arange(width) % 2)
        return World.from_blocks(blocks, walls=walls, theme=make_theme(BASE + keys, art=ART))

    return make


@pytest.mark.parametrize("top", [-8, 10**9 - 100])
def test_any_rectangle_has_the_pieces_that_a_larger_one_has_there(top):
    world, chance = World.generate(5, 128, None, caves=2), np.random.default_rng(0)
    whole = pieces(world, (0, top, 128, 90))
    assert len(whole) > 300
    for x, y, width, height in chance.integers(1, 45, (60, 4)).tolist():
        cells = whole["cell"] - (x, top + y)
        inside = whole[((cells >= 0) & (cells < (width, height))).all(axis=1)]
        assert as_set(pieces(world, (x, top + y, width, height))) == as_set(inside)


def test_an_edit_changes_no_piece_beyond_the_reach():
    world, chance, changes = World.generate(6, 128, 64, caves=2), np.random.default_rng(0), 0
    placement, area = Placement(world), Rect(0, -4, 128, 68)
    before = placement.pieces(area)
    for x, y in chance.integers(0, (128, 40), (150, 2)).tolist():
        world.set_block(x, y, Block.AIR if world.block(x, y) else Block.EARTH)
        after = placement.pieces(area)
        changed = np.frombuffer(b"".join(as_set(before) ^ as_set(after)), after.dtype)
        assert (np.abs(changed["cell"] - (x, y)) <= REACH).all()
        before, changes = after, changes + len(changed)
    assert changes > 20


def test_the_classic_theme_places_every_kind_and_each_rests_on_rock():
    world = World.generate(3, 400, 200)
    found, solid = pieces(world, (0, -4, 400, 200)), world.theme.solid
    assert set(found["kind"]) == set(range(len(world.theme.decor)))
    for piece in found:
        kind, (x, y) = world.theme.decor[piece["kind"]], piece["cell"].tolist()
        if kind.place in (Place.FLOOR, Place.CEILING) and kind.style != Style.DRIP:
            _, top, _, height = piece["box"]
            assert not solid[world.block(x, y)]
            assert world.block(x, y + (1 if kind.place == Place.FLOOR else -1)) in kind.blocks
            assert top + height > 1 if kind.place == Place.FLOOR else top < 0  # It reaches into the rock.


def test_another_seed_has_other_decor_on_the_same_cells():
    blocks = World.generate(1, 64, 64).blocks()
    first, again, other = (pieces(World.from_blocks(blocks, seed=seed), (0, 0, 64, 64)) for seed in (1, 1, 2))
    assert as_set(first) == as_set(again) != as_set(other)


@pytest.mark.parametrize(
    ("keys", "columns", "rows"),
    [
        ("", range(40), [12]),
        ("sky = true", range(40), [3]),
        ('walls = ["a", "b", "none"]', range(40), [3, 12]),
        ('place = "ceiling"\nblocks = ["Slate"]', range(20, 40), [10]),
        ('walls = ["b"]', range(1, 40, 2), [12]),
        ('place = "wall"\ndepth = [7, 7]\ncolumns = [-2, 1]', range(18, 22), [11]),
        ('place = "wall"\ndepth = 7', range(40), [11, 12]),
        ('style = "trim"\nscale = 4', range(40), [12]),
        ("scale = 4", [], []),  # It is higher than the tunnel.
        ("cover = 0", [], []),
    ],
)
def test_the_keys_choose_the_cells(tunnel, keys, columns, rows):
    found = pieces(tunnel("density = 1\n" + keys), (0, 0, 40, 20))
    assert set(map(tuple, found["cell"].tolist())) == {(x, y) for x in columns for y in rows}


def test_density_is_a_chance_and_clusters_leave_empty_stretches(tunnel):
    even, clustered = (
        pieces(tunnel(keys, 4000), (0, 12, 4000, 1))["cell"][:, 0]
        for keys in ("density = 0.3", "density = 1\ncover = 0.3")
    )
    assert len(even) == pytest.approx(1200, rel=0.1)
    assert len(clustered) == pytest.approx(1200, rel=0.25)
    assert (np.diff(even) == 1).mean() < 0.4 and (np.diff(clustered) == 1).mean() > 0.85


def test_a_floor_holds_only_the_first_kind_that_wants_it(tunnel):
    world = tunnel('density = 0.5\n[decor.later]\ntexture = "art.png"\ndensity = 1')
    found = pieces(world, (0, 12, 40, 1))
    assert sorted(found["cell"][:, 0]) == list(range(40)) and set(found["kind"]) == {0, 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("densty = 1", "densty: unknown key.*density"),
        ('place = "roof"', "place: there is no 'roof'"),
        ('style = "drip"\nplace = "floor"', "place: .*ceiling"),
        ('blocks = ["cley"]', "blocks: .*clay"),
        ('blocks = "clay"', "blocks: must be a list"),
        ("walls = []", "walls: is empty"),
        ('sky = true\nwalls = ["a"]', "sky: "),
        ("depth = [9, 2]", r"depth: .*\[2, 9\]"),
        ('depth = "deep"', "depth: must be"),
        ("density = 30", "density: must be"),
        ("scale = 9", "scale: must be"),
        ("scale = 4\nrect = [0, 0, 2, 8]", "scale: makes it 16 blocks high"),
        ("variants = 3", "texture: .*3 variants"),
    ],
)
def test_a_mistake_names_its_file_and_key(make_theme, keys, message):
    with pytest.raises(MineglError, match=rf"theme\.toml: decor\.thing\.{message}"):
        make_theme(BASE + keys, art=ART)


def test_the_classic_decor_passes_the_checks_of_a_users_theme():
    assert len(Theme.load(Theme.built_in().path).decor) == len(Theme.built_in().decor) > 0


@pytest.mark.parametrize("keys", ["scale = 2", 'place = "wall"'])
def test_sprites_keep_off_props(tunnel, keys):
    world = tunnel(keys + '\ndensity = 1\n[blocks.ladder]\nid = 18\ntexture = "art.png"\nladder = true')
    assert len(pieces(world, (0, 10, 40, 3)))
    world.fill(0, 10, 40, 3, "ladder")
    assert not len(pieces(world, (0, 10, 40, 3)))


def test_side_sprites_face_away_from_their_rock_and_pillars_span_the_gap(tunnel):
    world = tunnel('place = "side"\ndensity = 1')
    world.fill(10, 10, 1, 3, "clay")
    world.decorate()
    found = pieces(world, (5, 11, 10, 1))
    assert found["cell"][:, 0].tolist() == [9, 11] and found["crop"][:, 0].tolist() == [1, 0]
    world = tunnel('place = "pillar"\ndensity = 1\nrect = [0, 0, 2, 8]')
    (pillar,) = pieces(world, (5, 0, 1, 20))
    assert pillar["cell"][1] + pillar["box"][1] == 9.75 and pillar["box"][3] == 3.5


@pytest.mark.parametrize("generator", ["mine", "depths"])
def test_digging_and_building_add_no_piece_until_the_cells_are_decorated(generator):
    world, area = World.generate(3, 128, 128, generator=generator), (0, 0, 128, 128)

    def placed():
        return {(piece["kind"], *piece["cell"]) for piece in pieces(world, area)}

    before = placed()
    world.fill(4, 40, 120, 3, "air")
    assert placed() < before
    world.fill(4, 70, 120, 1, "stone")
    # A piece that no longer has room can leave its ceiling to a smaller one.
    assert all(world.theme.decor[kind].place == Place.CEILING and y < 70 for kind, _, y in placed() - before)
    world.decorate(*area)
    assert len(placed() - before) > 20
    world.clear_decor(*area)
    assert not placed()


def test_a_torch_leaves_the_decor_and_a_save_keeps_what_is_bare(tunnel, tmp_path):
    world = tunnel('style = "trim"\n[blocks.lamp]\nid = 18\ntexture = "art.png"\nsolid = false')
    world.set_block(5, 12, "lamp")
    world.set_block(7, 13, "air")
    world.clear_decor(9, 12, 31, 1)
    save(world, tmp_path / "a.mine")
    found = pieces(load(tmp_path / "a.mine", theme=world.theme), (0, 0, 40, 20))
    assert found["cell"].tolist() == [[x, 12] for x in (0, 1, 2, 3, 4, 5, 6, 8)]


def test_a_game_can_ask_what_grows_in_a_cell(tunnel, make_theme):
    world = tunnel('style = "trim"')
    (kind,) = world.theme.decor
    world.set_block(7, 13, "air")
    assert [world.decor_at(*cell) for cell in ((6, 12), (7, 12), (6, 11), (-5, 12))] == [
        [kind.name],
        [],
        [],
        [],
    ]
    world.theme = make_theme(BASE + 'style = "trim"\nplace = "ceiling"', art=ART)
    assert (world.decor_at(6, 12), world.decor_at(6, 10)) == ([], [kind.name])
