import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minegl import Block, Light, MineglError, World
from minegl.world.light import DAYLIGHT_DEPTH, REACH


@pytest.fixture
def rock():
    return World.from_blocks(np.full((100, 80), Block.STONE))


@pytest.fixture
def two_caves(rock):
    """With six blocks of rock between them."""
    rock.fill(20, 50, 10, 6, Block.AIR)
    rock.fill(36, 50, 10, 6, Block.AIR)
    return rock


def test_a_sealed_cave_is_darker_than_an_open_shaft(rock):
    rock.fill(10, 0, 1, 14, Block.AIR)
    rock.fill(50, 8, 1, 6, Block.AIR)
    light = rock.light().astype(int)
    assert (light[10, 10] > light[10, 50] + 30).all()
    assert np.array_equal(light[10, 50], light[10, 60])


def test_daylight_has_a_depth_and_unlit_rock_stays_readable(rock):
    dark = rock.light()
    rock.fill(10, 0, 1, 100, Block.AIR)
    assert np.array_equal(rock.light()[DAYLIGHT_DEPTH + REACH :], dark[DAYLIGHT_DEPTH + REACH :])
    assert dark.min() > 100
    assert np.array_equal(dark[50, 0], dark[50, 40]), "no daylight from beside the map"


def test_a_hole_in_the_wall_lets_daylight_in(two_caves):
    two_caves.set_wall(25, 52, None)
    assert np.abs(two_caves.light(25, 52, 1, 1)[0, 0] - np.array(two_caves.theme.daylight)).max() <= 2


def test_a_torch_lights_its_cave_and_not_the_next(two_caves):
    dark = two_caves.light()
    two_caves.set_block(29, 53, Block.TORCH)
    light = two_caves.light()
    assert light[53, 25, 0] > dark[53, 25, 0] + 60 and light[53, 25, 0] > light[53, 25, 2]
    assert light[53, 31, 0] > dark[53, 31, 0], "a little way into rock"
    assert np.array_equal(light[:, 36:], dark[:, 36:])


@pytest.mark.parametrize("radius", [6, 20, 64])
def test_a_moving_light_does_not_cross_thick_rock(two_caves, radius):
    dark, light = two_caves.light(), two_caves.light(lights=[Light(29.9, 53.5, radius)])
    assert light[53, 27, 0] > dark[53, 27, 0] + 40
    assert np.array_equal(light[:, 36:], dark[:, 36:])


def test_a_moving_light_is_round_in_the_open(rock):
    rock.fill(10, 40, 40, 40, Block.AIR)
    gain = rock.light(lights=[Light(30.5, 60.5, 8)])[..., 0].astype(int) - rock.light()[..., 0]
    assert gain[60, 35] > 20 and np.ptp([gain[60, 35], gain[64, 33], gain[57, 26], gain[55, 30]]) <= 3
    assert gain[60, 38] == 0


@given(st.integers(0, 99), st.integers(-5, 70), st.integers(-5, 70), st.integers(1, 30))
def test_light_is_the_same_however_it_is_asked_for(seed, x, y, side):
    world = World.generate(seed, 80, 120, caves=2)
    world.fill(x + 3, 0, 2, 50, Block.AIR)
    world.fill(x - 9, y + 4, 1, 1, Block.TORCH)
    lights = [Light(x - 2.3, y + 7.6, 9)]
    whole = world.light(-5, -5, 110, 110, lights=lights)
    assert np.array_equal(world.light(x, y, side, side, lights=lights), whole[y + 5 :, x + 5 :][:side, :side])


@pytest.mark.parametrize("arguments", [(np.nan, 0), (0, 0, -1), (0, 0, 65), (0, 0, 5, (300, 0, 0))])
def test_bad_lights(arguments):
    with pytest.raises(MineglError):
        Light(*arguments)
