"""Random grids, [height, width], in which each value depends only on the seed, a name and its place.

Saves of `depths` depend on every number here.
"""

from functools import lru_cache
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.generators.randomness import chance_at, simplex, simplex_at
from minegl.generators.seeds import subseed
from minegl.kernel import kernel
from minegl.limits import check_area

Field: TypeAlias = NDArray[np.float32]
Scale: TypeAlias = float | tuple[float, float]
"""Blocks from a peak to the next trough, roughly: one number, or one across and one down."""

SIMPLEX_PEAK = 0.866  # the greatest value that opensimplex gives
SAMPLES = 3  # Noise is sampled this often in the length of its scale, and interpolated in between.
LONGEST_STEP = 8  # blocks between samples
MAX_OCTAVES = 16


def noise(
    seed: int | str, x: int, y: int, width: int, height: int,
    scale: Scale = 16, octaves: int = 1, *, name: str = "",
) -> Field:  # fmt: skip
    """Smooth hills and hollows, from -1 to 1. Each further octave adds detail of half the size and strength.

    Another `name` gives an unrelated field from the same seed.
    """
    check_area(width, height)
    values = np.zeros((height, width), np.float32)
    above, below = np.empty((2, width + 2 * LONGEST_STEP), np.float32)
    for octave in _octaves(seed, name, tuple(scale) if isinstance(scale, list) else scale, octaves):
        _add_octave(values, above, below, index(x), index(y), *octave)
    return values


def chance(seed: int | str, x: int, y: int, width: int, height: int, *, name: str = "") -> Field:
    """A separate roll for each cell, from 0 up to 1. So `chance(...) < 0.02` picks one cell in fifty."""
    check_area(width, height)
    values = np.empty((height, width), np.float32)
    _roll(values, index(x), index(y), subseed(seed, f"chance {name}"))
    return values


def veins(
    seed: int | str, x: int, y: int, width: int, height: int,
    scale: Scale = 10, richness: float | NDArray[Any] = 0.5, *, name: str = "",
) -> NDArray[np.bool_]:  # fmt: skip
    """True along winding streaks that taper at both ends, as ore lies.

    `richness` is from 0 (none) to 1 (an unbroken net). It may be an array, such as a value for each row.
    """
    lines = noise(seed, x, y, width, height, scale, name=f"vein lines {name}")
    wider = (1.5 * scale[0], 1.5 * scale[1]) if isinstance(scale, tuple | list) else 1.5 * scale
    lodes = noise(seed, x, y, width, height, wider, name=f"vein lodes {name}")
    # A vein follows a line where one field is 0, and the other field decides how thick it is there.
    return np.asarray(4 * np.abs(lines) - lodes < 2 * richness - 1)


@lru_cache(maxsize=256)
def _octaves(seed: int | str, name: str, scale: Scale, count: int) -> list[tuple[Any, ...]]:
    """For each octave, the arguments of `_add_octave` that do not depend on the rectangle."""
    scales = scale if isinstance(scale, tuple) else (scale, scale)
    if len(scales) != 2 or not all(0 < one < np.inf for one in scales):
        raise BadValue(f"scale must be a number of blocks above 0, or two as (across, down), not {scale!r}")
    if not 1 <= index(count) <= MAX_OCTAVES:
        raise BadValue(f"octaves must be from 1 to {MAX_OCTAVES}, not {count}")
    octaves = []
    for octave in range(count):
        sizes = [float(one) / (1 << octave) for one in scales]
        steps = [min(max(int(size / SAMPLES), 1), LONGEST_STEP) for size in sizes]
        strength = (1 << (count - 1 - octave)) / ((1 << count) - 1)  # The strengths add to 1.
        octaves.append((*simplex(seed, f"noise {octave} {name}"), *sizes, *steps, strength / SIMPLEX_PEAK))
    return octaves


@kernel
def _add_octave(
    values: Field, above: Field, below: Field, left: int, top: int, permutation: NDArray[np.int64],
    shift: float, across: float, down: float, step_x: int, step_y: int, strength: float,
) -> None:  # fmt: skip
    """The samples lie on a lattice that is fixed to the world, so the rectangle does not change them.

    `above` and `below` are room for the lattice rows round a row of cells, already interpolated across.
    """
    height, width = values.shape
    skipped = left % step_x
    spans = (skipped + width) // step_x + 1
    for y in range(top - top % step_y, top + height + step_y, step_y):
        above, below = below, above
        last = 0.0
        for span in range(spans + 1):
            x = left - skipped + span * step_x
            sample = strength * simplex_at(x / across + shift, y / down + shift / 3, permutation)
            slope = (sample - last) / step_x
            for i in range(step_x if span else 0):
                below[(span - 1) * step_x + i] = last + slope * i
            last = sample
        for row in range(max(y - step_y, top), min(y, top + height)):
            share = np.float32(row % step_y / step_y)
            for i in range(width):
                at = np.uint64(skipped + i)  # An unsigned index lets the loop use vector instructions.
                values[row - top, i] += above[at] + (below[at] - above[at]) * share


@kernel
def _roll(values: Field, left: int, top: int, seed: int) -> None:
    for j in range(values.shape[0]):
        for i in range(values.shape[1]):
            values[j, i] = chance_at(seed, left + i, top + j)
