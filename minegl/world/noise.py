"""Randomness that has the same bits on every machine: an integer hash and float64 opensimplex."""

import threading
from functools import lru_cache

import numpy as np
from numba import get_num_threads, set_num_threads
from numpy.typing import NDArray
from opensimplex import OpenSimplex

from minegl.world.kernel import kernel
from minegl.world.seeds import subseed

# numba's fallback threading layer aborts the process if two threads enter a parallel function.
_PARALLEL = threading.Lock()
FEW = 8192  # samples that are not worth sharing out


@kernel
def chance(seed: int, x: int, y: int) -> float:
    """A number in [0, 1) that depends only on a 63-bit seed and two integers."""
    bits = np.uint64(seed) + np.uint64(x) * np.uint64(0x9E3779B97F4A7C15)
    bits += np.uint64(y) * np.uint64(0xD1B54A32D192ED03)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(40)) / 16777216.0


def field(seed: int, name: str, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.float64]:
    """One of a seed's smooth fields, [y, x], from about -0.865 to 0.865, with features about 1.5 across."""
    simplex, shift = _simplex(seed, name)
    with _PARALLEL:
        threads = get_num_threads()
        # numba's other threads spin for a while after their work, on cores that a frame needs.
        set_num_threads(threads if len(xs) * len(ys) > FEW else 1)
        try:
            return np.asarray(simplex.noise2array(xs + shift, ys + shift / 3))
        finally:
            set_num_threads(threads)


@lru_cache(maxsize=256)
def _simplex(seed: int, name: str) -> tuple[OpenSimplex, float]:
    # Every opensimplex field is 0 at its origin, so each is shifted away from it.
    bits = subseed(seed, name)
    return OpenSimplex(bits), bits % 65521 / 97
