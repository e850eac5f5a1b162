"""The decorator for tight loops. Importing it imports numba, so modules that use it load late."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar

import numba
from numba import njit
from numba.core import event
from numba.extending import is_jitted

from minegl import compiling

P = ParamSpec("P")
T = TypeVar("T")


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    """Compile on first use, and keep the result on disk. No fastmath: the bits must match everywhere.

    It cannot make arrays. So it counts no references to them, which makes it quicker to compile and to run.
    After adding one or changing its arguments, run `pytest tests/test_precompile.py --renew-kernels`.
    """
    return _njit_cached_if_possible(nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)(
        function
    )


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
            # Kernels run uncached if every folder is read-only, or if numba has changed its internals.
            with suppress(Exception):
                from minegl.kernel_cache import attach_cache

                attach_cache(compiled)
        return compiled

    return decorate


class _Checkpoints(event.Listener):  # type: ignore[misc]
    def on_start(self, _: Any) -> None:
        compiling.checkpoint()

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:run_pass", _Checkpoints())
