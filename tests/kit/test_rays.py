import numpy as np
import pytest

from minegl import MineglError, World
from minegl.kit import raycast


def test_a_ray_meets_the_nearest_of_all_the_squares_that_it_crosses():
    random = np.random.default_rng(5)
    blocks = (random.random((16, 20)) < 0.08).astype(int)
    world, corners, hits = World.from_blocks(blocks), np.argwhere(blocks)[:, ::-1], 0
    for start, step in zip(random.uniform(-6, 26, (800, 2)), random.normal(0, 14, (800, 2)), strict=True):
        near, far = np.sort([(corners - start) / step, (corners + 1 - start) / step], axis=0)
        enter = near.max(axis=1).clip(0)
        enter[enter > far.min(axis=1).clip(max=1)] = np.inf
        hit, first = raycast(world, *start, *step), enter.argmin()
        assert bool(hit) == np.isfinite(enter[first])
        if hit:
            hits += 1
            assert hit.cell == tuple(corners[first])
            assert hit.point == pytest.approx(start + step * enter[first])
            assert [hit.x, hit.y] == list(np.sign(step) * (near[first] == enter[first]))
    assert 100 < hits < 700


def test_straight_empty_and_huge_rays():
    world = World.from_blocks([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    assert raycast(world, -1e9, 1.5, 2e9, 0).cell == (1, 1)
    assert raycast(world, 1.5, 3, 0, -1) == (0, -1, (1, 1))
    assert raycast(world, 1.5, 1.5, 0, 0) == (0, 0, (1, 1))
    assert not raycast(world, 0.5, 0.5, 0, 0)
    assert not raycast(world, 0.5, 0.5, 0, -1e15)
    with pytest.raises(MineglError, match="finite"):
        raycast(world, 0, 0, np.inf, 0)


@pytest.mark.parametrize("error", [0, 1e-9, -1e-9])
@pytest.mark.parametrize("outwards", [(0, -1), (0, 1), (-1, 0), (1, 0)])
def test_a_ray_hits_the_face_that_it_starts_on_only_if_it_points_into_it(outwards, error):
    world, out = World.from_blocks([[0, 0, 0], [0, 1, 0], [0, 0, 0]]), np.array(outwards)
    start, along = 1.5 + out * (0.5 + error), out[::-1]
    for way in (out, out + along, out - 3 * along, along, -along):
        assert not raycast(world, *start, *way)
    for corner in (start + along / 2, start - along / 2):
        assert not raycast(world, *corner, *out)
    assert raycast(world, *start, *-out) == (*-out, (1, 1))


def test_a_ray_along_a_floor_meets_a_wall_and_one_along_a_seam_is_in_rock():
    world = World.from_blocks([[0, 0, 1], [1, 1, 1], [1, 1, 1]])
    assert raycast(world, 0.5, 1, 5, 0) == (1, 0, (2, 0))
    assert raycast(world, 0.5, 2, 5, 0) == (0, 0, (0, 2))
