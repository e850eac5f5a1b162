import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minegl import Block, Light, MineglError, Rect, World
from minegl.world.light.lamp import Lighting
from minegl.world.light.light_map import light_map
from minegl.world.light.packing import BRIGHTEST
from minegl.world.light.shadows import BOUNCE
from minegl.world.light.soft import DAYLIGHT_DEPTH, REACH


@pytest.fixture
def rock():
    return World.from_blocks(np.full((100, 80), Block.STONE))


@pytest.fixture
def two_caves(rock):
    """With six blocks of rock between them."""
    rock.fill(20, 50, 10, 6, Block.AIR)
    rock.fill(36, 50, 10, 6, Block.AIR)
    return rock


@pytest.fixture
def hall(rock):
    rock.fill(10, 45, 50, 40, Block.AIR)
    return rock


def lamplight(world, *lights):
    """The red of these lights alone."""
    return world.light(lights=lights, ambient=0, hour=0)[..., 0].astype(int)


DIM = 60, 60, 60  # a colour that never saturates `world.light`


def test_a_sealed_cave_is_darker_than_an_open_shaft(rock):
    rock.fill(10, 0, 1, 14, Block.AIR)
    rock.fill(50, 8, 1, 6, Block.AIR)
    rock.fill(60, 2, 9, 12, Block.AIR)
    light = rock.light().astype(int)
    assert (light[10, 10] > light[10, 50] + 30).all()
    assert np.abs(light[10, 50] - light[10, 64]).max() <= 8, "hardly any daylight comes through a thin roof"


def test_daylight_has_a_depth(rock):
    rock.fill(10, 1, 1, 99, Block.AIR)
    sealed = rock.light()
    rock.set_block(10, 0, Block.AIR)
    assert np.array_equal(rock.light()[DAYLIGHT_DEPTH + REACH :], sealed[DAYLIGHT_DEPTH + REACH :])
    assert np.array_equal(sealed[50, 0], sealed[50, 40]), "no daylight from beside the map"


def test_the_inside_of_rock_falls_away_but_stays_readable(two_caves):
    cave, rim, inside = two_caves.light()[[52, 56, 62], 25].astype(int)
    assert (cave > rim + 15).all() and (rim > inside + 15).all() and inside.min() > 35
    assert not two_caves.light(0, 40, ambient=0).any()
    assert np.abs(two_caves.light(ambient=0.5)[52, 25] - cave / 2).max() <= 2


def test_a_hole_in_the_wall_lets_daylight_in(two_caves):
    two_caves.set_wall(25, 52, None)
    assert np.abs(two_caves.light(25, 52, 1, 1)[0, 0] - np.array(two_caves.theme.daylight)).max() <= 16
    two_caves.fill_walls(24, 51, 3, 3, None)
    assert np.abs(two_caves.light(25, 52, 1, 1)[0, 0] - np.array(two_caves.theme.daylight)).max() <= 3


@pytest.mark.parametrize(("hour", "way"), [(7, 1), (12, 1), (17, -1), (22, 1), (4, -1)])
def test_a_sunbeam_slants_from_an_opening_away_from_the_sun_or_moon(rock, hour, way):
    rock.fill(10, 3, 40, 14, Block.AIR)
    rock.fill(29, 0, 2, 3, Block.AIR)
    floor = rock.light(hour=hour, ambient=0)[14, :, 2].astype(int)
    lands = floor.argmax()
    assert 1 <= (lands - 29.5) * way <= 0.4 * 12 and floor[lands] > floor[[lands - 7, lands + 7]].max() + 45


@pytest.mark.parametrize("hour", [6, 18])
def test_a_low_suns_beam_is_the_same_in_every_column_that_is_asked_for(rock, hour):
    rock.fill(2, 1, 56, 26, Block.AIR)
    rock.fill(27, 0, 6, 1, Block.AIR)
    columns = [rock.light(x, 0, 1, 28, hour=hour) for x in range(10, 50)]
    assert np.array_equal(np.hstack(columns), rock.light(10, 0, 40, 28, hour=hour))


def test_a_beam_moves_smoothly_and_fades_out_as_the_sun_sets(rock):
    rock.fill(2, 1, 56, 22, Block.AIR)
    rock.fill(28, 0, 3, 1, Block.AIR)
    rows = [rock.light(10, 14, 40, 1, hour=hour, ambient=0) for hour in np.arange(13, 20, 0.01)]
    assert np.abs(np.diff(np.array(rows, int), axis=0)).max() <= 14
    assert rows[600].max() < rows[550].max() / 2 and rows[600].max() < rows[690].max()


def test_the_hour_changes_daylight_alone_and_wraps(two_caves):
    noon, dusk, night = (two_caves.light(0, -1, 80, 101, hour=hour).astype(int) for hour in (12, 18, 0))
    assert noon[0, 9].sum() > dusk[0, 9].sum() > night[0, 9].sum() > 0
    assert dusk[0, 9].argmax() == 0 and night[0, 9].argmax() == 2
    assert np.array_equal(noon[30:], night[30:])
    assert np.array_equal(dusk, two_caves.light(0, -1, 80, 101, hour=-6))
    day = np.array([two_caves.light(9, -1, 1, 1, hour=hour)[0, 0] for hour in np.arange(0, 24.1, 0.1)], int)
    assert np.abs(np.diff(day, axis=0)).max() < 20


def test_ambient_colours_stay_at_the_last_unless_they_cycle():
    world = World.generate(1, 8, None, generator=lambda seed, x, y, w, h: np.zeros((h, w)) + (y >= 0))
    world.theme = replace(world.theme, ambient=["white", "#a0a0a0", "#404040"])
    steps = np.diff(world.light(4, 20, 1, 900)[:, 0, 0].astype(int))
    assert steps.max() == 0 and not steps[200:].any()
    world.theme = replace(world.theme, ambient_cycles=True)
    assert np.array_equal(world.light(4, 96, 1, 192), world.light(4, 96 + 192 * 1000, 1, 192))


def test_a_torch_lights_its_cave_and_not_the_next(two_caves):
    dark = two_caves.light()
    two_caves.set_block(29, 53, Block.TORCH)
    light = two_caves.light()
    assert light[53, 25, 0] > dark[53, 25, 0] + 60 and light[53, 25, 0] > light[53, 25, 2]
    assert light[53, 31, 0] > dark[53, 31, 0], "a little way into rock"
    assert np.array_equal(light[:, 36:], dark[:, 36:])


def test_lava_lights_the_air_over_it_more_than_daylight_would_and_fades_upwards(rock):
    rock.fill(10, 40, 30, 14, Block.AIR)
    rock.pour(10, 53, 30, 1, "lava")
    texels = light_map(rock, Rect(25, 44, 1, 9), 1, Lighting.checked([], 12, 1))[0, :, 0]
    red, haze = BRIGHTEST * (texels[:, 0] / 255) ** 2, texels[:, 3]
    assert red[-1] > 1.5 and (np.diff(red) > 0).all() and haze[-1] > 10 > 2 > haze[0]


def test_a_torch_casts_a_shadow(hall):
    hall.set_block(30, 60, Block.TORCH)
    hall.fill(33, 59, 1, 3, Block.STONE)
    light = lamplight(hall)
    assert 0 < light[60, 35] < 0.6 * light[60, 25]


@pytest.mark.parametrize("radius", [6, 20, 64])
def test_a_moving_light_does_not_cross_thick_rock(two_caves, radius):
    dark, light = two_caves.light(), two_caves.light(lights=[Light(29.9, 53.5, radius)])
    assert light[53, 27, 0] > dark[53, 27, 0] + 40
    assert np.array_equal(light[:, 36:], dark[:, 36:])


def divide(hall, slope):
    """Build a wall, one block thick, through (35, 65). Gives each cell's columns to the right of it."""
    ys, xs = np.mgrid[:100, :80]
    beyond = xs - 35 - slope * (ys - 65)
    for y, x in np.argwhere(beyond == 0).tolist():
        hall.set_block(x, y, Block.STONE)
    return beyond


@pytest.mark.parametrize("density", [1, 2, 4])
@pytest.mark.parametrize("slope", [0, 1, -1])
def test_only_bounced_light_crosses_a_thin_wall_wherever_the_lamp_is(hall, slope, density):
    area = Rect(27, 57, 17, 17)
    beyond = divide(hall, slope)[57:74, 27:44].repeat(density, 0).repeat(density, 1)
    for column, dx, dy in product([31, 33, 34, 36, 37], *[[0.01, 0.3, 0.5, 0.8, 0.99]] * 2):
        lighting = Lighting.checked([Light(column + dx, 65 + dy, 12, DIM)], 0, 0)
        brightness = light_map(hall, area, density, lighting)[0, ..., 0].astype(float) ** 2
        far_side = beyond * (column - 35) < 0
        assert brightness[far_side].max() < BOUNCE * brightness.max(), (column + dx, dy)


@pytest.mark.parametrize("slope", [1, -1])
@pytest.mark.parametrize("source", ["lamp", "torch", "lava", "morning", "evening"])
def test_a_diagonal_wall_stops_light_about_as_well_as_a_straight_one(hall, source, slope):
    def far_side(slope):
        hall.fill(10, 45, 50, 40, Block.AIR)
        beyond = divide(hall, slope)
        if source == "torch":
            hall.set_block(31, 65, Block.TORCH)
        elif source == "lava":
            hall.pour(31, 65, 1, 1, "lava")
        elif source != "lamp":
            hall.fill_walls(31, 65, 1, 1, None)
        lights = [Light(31.5, 65.5)] if source == "lamp" else []
        light = hall.light(lights=lights, ambient=0, hour=7 if source == "morning" else 17)
        return int(light[50:80][beyond[50:80] > 0].max())

    # The far side of the diagonal wall is a little nearer to the source.
    assert 0 < far_side(slope) < far_side(0) + 35


def test_a_moving_light_is_round_in_the_open(hall):
    light = lamplight(hall, Light(30.5, 60.5, 8, DIM))
    assert light[60, 35] > 20 and np.ptp([light[60, 35], light[64, 33], light[57, 26], light[55, 30]]) <= 3
    assert light[60, 38] <= 1 and light[60, 39] == 0


@pytest.mark.parametrize("angle", range(0, 360, 25))
def test_shadows_fall_where_straight_lines_say(hall, angle):
    """A line from the lamp to a cell is sampled, and the length of it that is in the pillar is counted."""
    lamp = np.array([35, 65]) + 6.3 * np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    clear = lamplight(hall, Light(*lamp, 24, DIM))
    hall.fill(34, 64, 2, 2, Block.STONE)
    share = lamplight(hall, Light(*lamp, 24, DIM))[57:73, 27:43] / np.maximum(clear[57:73, 27:43], 1)
    centres = np.dstack(np.meshgrid(np.arange(27, 43), np.arange(57, 73))) + 0.5
    points = lamp + (centres - lamp) * np.linspace(0, 1, 200)[:, None, None, None]
    closest = np.abs(points - [35, 65]).max(axis=-1).min(axis=0)  # to the pillar's middle; its side is at 1
    behind = (closest < 0.3) & (np.abs(centres - [35, 65]).max(axis=-1) > 1)
    assert behind.any() and share[behind].max() < 0.5 and share[behind].min() > 0, "dark, with some bounce"
    assert share[closest > 2].min() > 0.9


@pytest.mark.parametrize("radius", [0.3, 1, 2.5, 9])
def test_a_light_of_any_radius_moves_without_flicker(hall, radius):
    hall.set_block(33, 62, Block.STONE)
    lights = [[Light(30 + step / 50, 60 + step / 80, radius, DIM)] for step in range(60)]
    maps = [light_map(hall, Rect(20, 50, 22, 22), 4, Lighting.checked(one, 0, 0)) for one in lights]
    brightness = np.array([one[0, ..., 0] for one in maps], float) ** 2
    energy = (brightness**2).sum(axis=(1, 2))
    assert np.ptp(energy) < 0.08 * energy.mean()
    assert np.abs(np.diff(brightness, axis=0)).max() < 0.1 * brightness.max()


def test_a_cone_points_clockwise_from_the_right(hall):
    whole = lamplight(hall, Light(30.5, 60.5, 12, DIM))
    cone = lamplight(hall, Light(30.5, 60.5, 12, DIM, direction=90, spread=60))
    assert cone[66, 30] == whole[66, 30] and cone[66, 32] == whole[66, 32] > 50
    assert cone[66, 36] == cone[54, 30] == cone[60, 35] == 0
    wide = lamplight(hall, Light(30.5, 60.5, 12, DIM, direction=-360, spread=300))
    assert wide[54, 30] == whole[54, 30] and wide[60, 25] == 0
    assert not lamplight(hall, Light(30.5, 60.5, spread=0))[45:].any()


@pytest.mark.parametrize("spread", [2, 5, 20])
def test_a_narrow_cone_is_a_steady_beam(hall, spread):
    lights = [[Light(30 + step / 16, 60 + step / 23, 8, spread=spread, direction=37)] for step in range(8)]
    maps = [light_map(hall, Rect(25, 55, 16, 16), 4, Lighting.checked(one, 0, 0)) for one in lights]
    totals = [(one[0, ..., 0].astype(float) ** 4).sum() for one in maps]
    assert np.ptp(totals) < 0.15 * np.mean(totals)


def test_a_row_of_torches_is_lit_alike_at_both_ends(hall):
    hall.fill(27, 60, 16, 1, Block.TORCH)
    row = lamplight(hall)[52, 20:50]
    assert row.max() > 50 and np.abs(row - row[::-1]).max() <= 1


def test_lights_add_up(hall):
    one, two = (lamplight(hall, *[Light(30.5, 60.5, 8, DIM)] * count)[60, 33] for count in (1, 2))
    assert two == pytest.approx(one * math.sqrt(2), abs=3), "their energy adds, and brightness is its root"


@given(st.integers(0, 99), st.integers(-5, 70), st.integers(-5, 70), st.integers(1, 30))
def test_light_is_the_same_however_it_is_asked_for(seed, x, y, side):
    world = World.generate(seed, 80, 120, caves=2)
    world.fill(x + 3, 0, 2, 50, Block.AIR)
    world.fill(x - 9, y + 4, 1, 1, Block.TORCH)
    lights = [Light(x - 2.3, y + 7.6, 9), Light(x + 30, y - 20, 50, direction=140, spread=90)]
    whole = world.light(-5, -5, 110, 110, lights=lights)
    assert np.array_equal(world.light(x, y, side, side, lights=lights), whole[y + 5 :, x + 5 :][:side, :side])


@pytest.mark.parametrize(
    "arguments",
    [
        (np.nan, 0),
        (0, 0, -1),
        (0, 0, 65),
        (0, 0, 5, (300, 0, 0)),
        (0, 0, 5, "red", np.inf),
        (0, 0, 5, "red", 0, 361),
    ],
)
def test_bad_lights(arguments):
    with pytest.raises(MineglError):
        Light(*arguments)


@pytest.mark.parametrize("options", [{"hour": np.nan}, {"ambient": -1}, {"ambient": np.inf}])
def test_bad_hours_and_ambients(rock, options):
    with pytest.raises(MineglError, match=next(iter(options))):
        rock.light(**options)
