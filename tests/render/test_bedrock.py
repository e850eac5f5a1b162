"""The rock round the map."""

import numpy as np
import pytest

from minegl import Block, Camera, TiltedCamera, World

UNLIT = ["sky", "overland", "walls", "blocks"]
SIZE = 320, 200


def greenness(picture, camera, x, y):
    across, down = camera.to_screen((x, y) if isinstance(camera, Camera) else (x, y, 1), SIZE)
    return picture[int(down), int(across), 1]


@pytest.fixture
def island(flat_theme):
    """Everything is magenta but the overland's low rock, which is green and which the map lacks."""
    theme = flat_theme('overland = { low = "stone", high = "earth" }', stone="lime")
    return World.from_blocks(np.full((40, 20), Block.EARTH), theme=theme)


@pytest.mark.parametrize("view", [Camera, TiltedCamera])
@pytest.mark.parametrize(
    ("x", "y", "dx", "dy"), [(0, 30, -1, 0), (20, 30, 1, 0), (10, 40, 0, 1), (20, 40, 0.7, 0.7)]
)
def test_it_fades_out_beside_and_under_the_map(draw, island, view, x, y, dx, dy):
    camera = view(x, y, 7)
    picture = draw(island, camera, layers=UNLIT)
    close, further, far = (greenness(picture, camera, x + dx * by, y + dy * by) for by in (1.5, 5, 9.5))
    assert close > further + 40 and further > 20 and far <= 1


def test_it_widens_from_the_surface_down(draw, island):
    camera = Camera(0, 8, 7)
    picture = draw(island, camera, layers=UNLIT)
    assert greenness(picture, camera, -3, 2) < 50 < 100 < greenness(picture, camera, -3, 16)


def test_no_sky_shows_where_a_cave_meets_the_side_or_a_pit_the_floor(draw, flat_theme):
    theme = flat_theme(
        'overland = { low = "stone", high = "earth" }', stone="lime", earth="lime", earth_wall="lime"
    )
    blocks = np.full((40, 21), Block.EARTH)
    blocks[25:30, :5] = blocks[:, 9:12] = Block.AIR
    world = World.from_blocks(blocks, theme=theme, ground=0)
    for camera in Camera(1.5, 27, 100), Camera(10.5, 39.5, 150):
        assert draw(world, camera, layers=UNLIT)[..., 2].max() < 60  # The haze in the pit has a little blue.


def test_it_is_left_out_with_the_overland_and_beside_a_map_without_walls(draw, island):
    camera = Camera(0, 36, 7)
    assert draw(island, camera, layers=["sky", "walls", "blocks"])[..., 1].max() <= 1
    island.fill_walls(0, 0, 20, 40, None)
    assert draw(island, camera, layers=UNLIT)[..., 1].max() <= 1
