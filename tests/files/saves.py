"""What the tests of saves share."""

import json
import zipfile
from pathlib import Path

import numpy as np

FORMAT_1 = Path(__file__).with_name("format1")
"""Saves that minegl 0.1.0 wrote: one for each kind of world, and a game after 15 seconds of play."""
FORMAT_2 = Path(__file__).with_name("format2")
"""The same from minegl 0.2.0, with mixed walls, liquids and an object."""


def terraces(seed, x, y, width, height):
    """The generator of function.mine. Its ground depends on the seed."""
    ys, xs = np.mgrid[y : y + height, x : x + width]
    surface = 10 + seed % 50 + xs // 150
    return np.select([ys < surface, (xs + ys) % 7 == 0, ys < surface + 6], [0, 0, 1], 2)


def cells(world, *area):
    return world.blocks(*area).tolist(), world.walls(*area).tolist()


def places(value, path=()):
    """The path of keys and indices to each value inside this one."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in inside:
        yield (*path, key)
        yield from places(child, (*path, key))


def rewrite(path, change):
    """Alter world.json, keeping every checksum right."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(header := json.loads(members["world.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"world.json": json.dumps(header)}).items():
            archive.writestr(name, data)
