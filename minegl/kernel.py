"""The decorator for tight loops. Importing it imports numba, so modules that use it load late."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import numba
from numba import njit

P = ParamSpec("P")
T = TypeVar("T")


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Compile on first use, and keep the result on disk. No fastmath: the bits must match everywhere."""
    return _njit_cached_if_possible(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)


@contextmanager
def optional_cache() -> Iterator[None]:
    """For importing a library whose own numba functions insist on a cache, as opensimplex's do."""
    numba.njit = _njit_cached_if_possible
    try:
        yield
    finally:
        numba.njit = njit


def _njit_cached_if_possible(**options: Any) -> Callable[[Callable[P, T]], Callable[P, T]]:
    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        compiled: Callable[P, T]
        try:
            compiled = njit(**options | {"cache": True})(function)
        except RuntimeError:  # numba found no folder to write to: the install and the home are read-only.
            compiled = njit(**options | {"cache": False})(function)
        return compiled

    return decorate
