"""The decorator for tight loops. Importing it imports numba, so modules that use it load late."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba import njit

P = ParamSpec("P")
T = TypeVar("T")


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Compile on first use, and keep the result on disk. No fastmath: the bits must match everywhere."""
    compiled = njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    return cast(Callable[P, T], compiled)
