"""numba's cache on disk, mended in three ways.

numba builds constants and other kernels into a kernel's machine code, but watches only the kernel's own file.
Two processes that save at once can leave its index naming the wrong code.
And in a game that PyInstaller has frozen, it would keep a separate cache for each working directory.
"""

import hashlib
import sys
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from numbers import Number
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self

import numpy as np
from numba.core import caching
from numba.extending import is_jitted


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """Raises RuntimeError if there is no folder that it can write to."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        if getattr(sys, "frozen", False):
            self._impl_class = _FrozenStorage
        super().__init__(kernel.py_func)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _FilesByKey(self._cache_path, self._impl.filename_base, stamp)

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
            text = repr(list(_ingredients(self._kernel, set())))
        return *super()._index_key(signature, codegen), hashlib.sha256(text.encode()).hexdigest()


class _FilesByKey(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Names each file of code by what it holds, and writes it before the index. numba only numbers them."""

    def save(self, key: Any, data: Any) -> None:
        name = self._data_name(int(hashlib.sha256(repr(key).encode()).hexdigest()[:12], 16))
        self._save_data(name, data)
        self._save_index(self._load_index() | {key: name})


def _ingredients(kernel: Any, seen: set[Any]) -> Iterator[object]:
    """The code, options and constants of a kernel, and of every kernel that it calls."""
    seen.add(kernel)
    function = kernel.py_func
    yield sorted(kernel.targetoptions.items()), function.__defaults__
    codes = [function.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        constants = [constant for constant in code.co_consts if not isinstance(constant, CodeType)]
        yield code.co_code, code.co_names, constants
        for value in _named_values(code.co_names, function.__globals__):
            if is_jitted(value) and value not in seen:
                yield from _ingredients(value, seen)
            elif isinstance(value, EnumType):
                yield value.__members__
            elif isinstance(value, Number | str | tuple | np.ndarray):
                yield value


def _named_values(names: tuple[str, ...], scope: dict[str, Any]) -> list[Any]:
    """What these names mean in a scope, and in the modules that they lead to, as in `lamp.REACH`."""
    values = [scope[name] for name in names if name in scope]
    modules = set()
    for value in values:
        if isinstance(value, ModuleType) and value not in modules:
            modules.add(value)
            values += [vars(value)[name] for name in names if name in vars(value)]
    return values


class _FrozenLocator(caching._CacheLocator):  # type: ignore[misc]
    """Gives each build of a game a folder in the player's cache, wherever the game is and is started from."""

    def __init__(self, function: Any, file: str) -> None:
        self._function, self._py_file = function, file

    @classmethod
    def from_function(cls, function: Any, file: str) -> Self | None:
        locator = cls(function, file)
        try:
            locator.ensure_cache_path()
        except OSError:
            return None
        return locator

    def get_cache_path(self) -> str:
        return str(_folder_of_build() / self._function.__module__)

    def get_source_stamp(self) -> str:
        return _folder_of_build().name

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


class _FrozenStorage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_FrozenLocator,)


@cache
def _folder_of_build() -> Path:
    """The executable holds all of a game's Python code, so its hash names the build."""
    from platformdirs import user_cache_path

    with Path(sys.executable).open("rb") as file:
        build = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return user_cache_path("minegl", appauthor=False) / "kernels" / build
