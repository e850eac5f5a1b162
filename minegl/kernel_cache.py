"""Keeps compiled kernels on disk, in place of numba's own cache.

numba builds constants and other kernels into a kernel's machine code, but its cache watches only the kernel's
own file. It also fails on a damaged file or a full disk, and its index goes wrong when two processes save
at once.

Here each signature of a kernel has one file, and there is no index. The file holds a digest of everything
that the kernel was compiled from, a digest of the code, and the code. So a file that is out of date, damaged
or half written fails a check, and the kernel is compiled again.
"""

import hashlib
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from enum import EnumType
from functools import cache
from numbers import Number
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

import numba
import numpy as np
from filelock import BaseFileLock, FileLock, Timeout
from numba.core import caching, compiler, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from numba.extending import is_jitted

from minegl import compiling, precompile

Signature: TypeAlias = tuple[Any, ...]

DIGEST_SIZE = 32  # bytes
SHIPPED = Path(__file__).with_name("compiled")  # Only a frozen game has this folder.


def attach_cache(kernel: Any) -> None:
    """Raises an error, and changes nothing, if there is no folder to write to."""
    cache = KernelCache(kernel)
    kernel._cache, kernel.compile, kernel.is_claimed = cache, cache.compile, cache.is_claimed


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """No failure to load or save is an error, whether the disk causes it or a change in numba's internals."""

    def __init__(self, kernel: Any) -> None:
        self._kernel, self._compile = kernel, kernel.compile
        self._is_called_by_kernel = global_compiler_lock.is_locked  # This thread is compiling the caller.
        if getattr(sys, "frozen", False):
            self._folder, self._source = None, b""
        else:
            # numba chooses the folder, and raises an error if there is none that it can write to.
            self._folder = Path(caching.FunctionCache(kernel.py_func).cache_path)
            self._source = Path(kernel.py_func.__code__.co_filename).read_bytes()

    def compile(self, signature: Signature) -> Any:
        """numba calls this when a kernel gets arguments of new types, from Python or from another kernel."""
        if self._is_called_by_kernel():
            # numba would compile it again for each constant that is passed to it.
            return self._compile(tuple(map(numba.types.unliteral, signature)))
        with ExitStack() as held:
            with suppress(Exception):  # Without a lock, the worst is that two processes do the same work.
                if signature not in self._kernel.overloads and not self._read(signature):
                    precompile.on_missing(self._kernel, signature)
                    lock = self._lock(signature)
                    while not _acquire(lock):
                        compiling.checkpoint()
                        time.sleep(0.02)
                    held.callback(lock.release)
            return self._compile(signature)

    def is_claimed(self, signature: Signature) -> bool:
        """Whether another process is compiling it now."""
        with suppress(Exception):
            if not self._read(signature):
                if not _acquire(lock := self._lock(signature)):
                    return True
                lock.release()
        return False

    def load_overload(self, signature: Signature, target_context: Any) -> Any:
        with suppress(Exception):
            if code := self._read(signature):
                # Compiled code needs only numba's runtime. Loading all of its compiler would take 0.2 s.
                rtsys.initialize(target_context)
                return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Signature, result: Any) -> None:
        with suppress(Exception):
            if not result.library.has_dynamic_globals:  # Their addresses hold only in this process.
                code, path = serialize.dumps(result._reduce()), self._path(signature)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(self._recipe() + _digest(code) + code)

    def _read(self, signature: Signature) -> bytes | None:
        with suppress(Exception):
            # A frozen game's own kernels were compiled from its very code, so any recipe will do.
            return _checked(SHIPPED / self._name(signature), recipe=b"")
        with suppress(Exception):
            return _checked(self._path(signature), self._recipe())
        return None

    def _lock(self, signature: Signature) -> BaseFileLock:
        return FileLock(self._path(signature).with_suffix(".lock"))

    def _path(self, signature: Signature) -> Path:
        """Several Pythons and processors may share a cache, so each has a folder of its own."""
        return (self._folder or _folder_of_build()) / _machine(self._kernel.targetctx) / self._name(signature)

    def _name(self, signature: Signature) -> str:
        line = precompile.line_for(self._kernel, signature)
        return f"{self._kernel.py_func.__name__}-{_digest(line.encode()).hex()[:16]}.nbc"

    def _recipe(self) -> bytes:
        """A digest of all that the kernel is compiled from."""
        with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
            text = repr([numba.__version__, *_ingredients(self._kernel, set())])
        return _digest(text.encode() + self._source)


def _checked(path: Path, recipe: bytes) -> bytes:
    stored = path.read_bytes()
    digest, code = stored[DIGEST_SIZE : 2 * DIGEST_SIZE], stored[2 * DIGEST_SIZE :]
    if not stored.startswith(recipe) or digest != _digest(code):
        raise ValueError(f"{path} is out of date or damaged")
    return code


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _machine(target_context: Any) -> str:
    processor = repr(target_context.codegen().magic_tuple())
    return f"{sys.implementation.cache_tag}-{_digest(processor.encode()).hex()[:16]}"


def _acquire(lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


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


@cache
def _folder_of_build() -> Path:
    """The folder for a game that PyInstaller has frozen, which stays the same wherever the game is moved.

    The executable holds all of the game's Python code, so its hash names the build.
    """
    from platformdirs import user_cache_path

    with Path(sys.executable).open("rb") as file:
        build = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return user_cache_path("minegl", appauthor=False) / "kernels" / build
