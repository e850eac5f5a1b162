"""Randomness that has the same bits on every machine: an integer hash and float64 opensimplex."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minegl.generators.seeds import subseed
from minegl.kernel import kernel, optional_cache

with optional_cache():
    from opensimplex import OpenSimplex
    from opensimplex.internals import _noise2

simplex_at = _noise2


@kernel
def chance_at(seed: int, x: int, y: int) -> float:
    """A number in [0, 1) that depends only on a 63-bit seed and two integers."""
    # The position is mixed into the seed, and then scrambled by two rounds of SplitMix64's finaliser.
    bits = np.uint64(seed) + np.uint64(x) * np.uint64(0x9E3779B97F4A7C15)
    bits += np.uint64(y) * np.uint64(0xD1B54A32D192ED03)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(40)) / 16777216.0


def field(seed: int, name: str, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.float64]:
    """One of a seed's smooth fields, [y, x], from about -0.865 to 0.865, with features about 1.5 across."""
    permutation, shift = simplex(seed, name)
    values = np.empty((len(ys), len(xs)))
    _sample(permutation, xs + shift, ys + shift / 3, values)
    return values


@lru_cache(maxsize=256)
def simplex(seed: int | str, name: str) -> tuple[NDArray[np.int64], float]:
    """A field's permutation for `simplex_at`, and a shift away from the origin, where every field is 0."""
    bits = subseed(seed, name)
    return OpenSimplex(bits)._perm, bits % 65521 / 97


@kernel
def _sample(
    permutation: NDArray[np.int64],
    xs: NDArray[np.float64],
    ys: NDArray[np.float64],
    values: NDArray[np.float64],
) -> None:
    """Like `noise2array`, but without numba's thread pool, which breaks `fork` and can crash in threads."""
    for j in range(len(ys)):
        for i in range(len(xs)):
            values[j, i] = simplex_at(xs[i], ys[j], permutation)
