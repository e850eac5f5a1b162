import numpy as np
import pytest
from opensimplex import OpenSimplex

from minegl import MineglError
from minegl.generators import Picture, chance, noise, scatter, stamp, veins
from minegl.generators.seeds import subseed

HUT = Picture(
    """
     ###
    #...#
    """,
    {"#": (2, 1), ".": (0, None)},
)
DOT = Picture("o", {"o": 3})


def huts(seed, x, y, width, height):
    grids = np.full((2, height, width), 9, np.uint8)
    for thing, left, top in scatter(seed, x, y, width, height, [HUT, DOT, None], (7, 4)):
        stamp(list(grids), x, y, thing, left, top)
    return np.moveaxis(grids, 0, 2)


@pytest.mark.parametrize(
    "tool",
    [noise, chance, veins, huts, lambda *given: noise(*given, (37.5, 2), 4, name="beds")],
)
@pytest.mark.parametrize("top", [-50, 999_999_800])
def test_any_rectangle_is_a_slice_of_any_larger_one(tool, top):
    whole, random = tool(7, -40, top, 140, 120), np.random.default_rng(1)
    assert len(np.unique(whole)) > 1
    assert not np.array_equal(whole, tool(8, -40, top, 140, 120))
    for x, y, width, height in random.integers(0, 60, (60, 4)):
        assert np.array_equal(tool(7, x - 40, top + y, width, height), whole[y : y + height, x : x + width])


def test_noise_follows_opensimplex_between_its_samples():
    bits = subseed(3, "noise 0 ")
    shift, places = bits % 65521 / 97, np.arange(200) / 24
    exact = OpenSimplex(bits).noise2array(places + shift, places + shift / 3) / 0.866
    found = noise(3, 0, 0, 200, 200, 24)
    assert np.allclose(found[::8, ::8], exact[::8, ::8], atol=1e-6)
    assert np.abs(found - exact).mean() < 0.06


def test_octaves_add_detail_and_names_give_unrelated_fields():
    plain, detailed = (noise("text", 0, 0, 400, 400, 24, octaves) for octaves in (1, 4))
    assert max(np.abs(plain).max(), np.abs(detailed).max()) <= 1
    assert np.abs(np.diff(detailed, 2)).mean() > 3 * np.abs(np.diff(plain, 2)).mean()
    assert abs(np.corrcoef(plain.ravel(), noise("text", 0, 0, 400, 400, 24, name="b").ravel())[0, 1]) < 0.2


def test_chance_is_even():
    counts, _ = np.histogram(chance(1, 0, 0, 500, 200), 10, (0, 1))
    assert counts.sum() == 100_000
    assert np.abs(counts - 10_000).max() < 400


def test_veins_grow_with_richness_which_may_differ_by_row():
    none, poor, rich = (veins(1, 0, 0, 300, 300, richness=richness) for richness in (0, 0.3, 0.6))
    assert not none.any()
    assert 0 < 3 * poor.sum() < rich.sum()
    assert (rich >= poor).all()
    by_row = np.repeat([0.3, 0.6], 150)[:, None]
    assert np.array_equal(veins(1, 0, 0, 300, 300, richness=by_row), np.vstack([poor[:150], rich[150:]]))


def test_a_stamp_is_clipped_and_leaves_spaces_and_none_alone():
    blocks, walls = np.full((2, 2, 4), 9, np.uint8)
    stamp((blocks, walls), 100, 50, HUT, 100, 50)
    assert blocks.tolist() == [[9, 2, 2, 2], [2, 0, 0, 0]]
    assert walls.tolist() == [[9, 1, 1, 1], [1, 9, 9, 9]]
    for left, top in (95, 50), (90, 50), (104, 50), (100, 48), (100, 40), (100, 52):
        stamp((blocks, walls), 100, 50, HUT, left, top)
    assert blocks.tolist() == [[9, 2, 2, 2], [2, 0, 0, 0]]


def test_a_stamp_makes_weights_pure():
    blocks, weights = np.zeros((2, 2), np.uint8), np.full((2, 2, 3), 0.5)
    stamp((blocks, weights), 0, 0, HUT, 0, 0)
    assert weights[1].tolist() == [[0, 1, 0], [0.5, 0.5, 0.5]]


def test_scattered_things_are_equally_common_and_keep_apart_and_within():
    covered, found = np.zeros((100, 100), int), []
    for thing, left, top in scatter(5, 0, 0, 100, 100, [HUT, DOT, None], (6, 3), (10, 20, 60, 45)):
        covered[top : top + thing.height, left : left + thing.width] += 1
        found.append(thing)
    assert found.count(HUT) == found.count(DOT) == 50
    assert covered.max() == 1
    assert covered[20:65, 10:70].sum() == covered.sum()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: noise(1, 0, 0, 4, 4, 0), "scale must be"),
        (lambda: noise(1, 0, 0, 4, 4, octaves=0), "octaves must be"),
        (lambda: chance(1, 0, 0, -4, 4), "negative"),
        (lambda: noise(1, 0, 0, 10**6, 10**6), "past the limit"),
        (lambda: Picture("#x", {"#": 1}), "'x' in row 1, column 2"),
        (lambda: Picture("#", {"#": "stone"}), "use an id"),
        (lambda: stamp(np.zeros((4, 4)), 0, 0, HUT, 0, 0), "2 grids"),
        (lambda: list(scatter(1, 0, 0, 9, 9, [HUT], (4, 4))), "larger than the spacing"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(MineglError, match=message):
        mistake()
