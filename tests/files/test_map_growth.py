"""Ten times as many levels or layers take about ten times the work, counted in function calls."""

import cProfile
import pstats

from minegl import MapObject, World, load, save
from tests.files.editor_files import int_grid, ldtk_level, write_ldtk


def calls(function, *arguments):
    profile = cProfile.Profile()
    profile.runcall(function, *arguments)
    return pstats.Stats(profile).total_calls


def test_joining_ldtk_levels():
    def work(count):
        rock = int_grid([[1, 0], [1, 1]])
        return calls(load, write_ldtk(*(ldtk_level(f"L{n}", rock, at=(16 * n, 0)) for n in range(count))))

    work(1)  # The first load also reads the theme.
    assert work(300) < 12 * work(30)


def test_saving_object_layers():
    def work(count):
        world = World.from_blocks([[1]])
        world.objects = [MapObject(layer=f"layer {n}") for n in range(count)]
        return calls(save, world, f"{count}.tmx")

    work(1)  # The first save also prepares the theme's textures.
    assert work(500) < 12 * work(50)
