"""The decorator for tight loops. Importing it imports numba, so modules that use it load late."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar

import numba
from numba import njit
from numba.extending import is_jitted

from minegl.kernel_cache import KernelCache

P = ParamSpec("P")
T = TypeVar("T")


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Compile on first use, and keep the result on disk. No fastmath: the bits must match everywhere.

    Make its arrays outside it where that is easy: each kind that it makes adds about 0.1 s of compiling.
    """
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
        compiled: Callable[P, T] = njit(**options | {"cache": False})(function)
        if is_jitted(compiled):  # With NUMBA_DISABLE_JIT, it is still a plain function.
            with suppress(RuntimeError):  # The install and the home are both read-only.
                compiled._cache = KernelCache(compiled)  # type: ignore[attr-defined]
        return compiled

    return decorate
