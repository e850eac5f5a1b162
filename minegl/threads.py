"""A pool of threads that also works while the program is ending."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import suppress
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")


class Pool(futures.Executor):
    """Use it in place of `ThreadPoolExecutor`, which refuses all work once the main script has ended.

    Programs still save and draw after that, in `atexit` or on a thread that outlives the script. This pool
    then does the work on the caller's own thread.
    """

    def __init__(self, size: int | None = None, name: str = "minegl") -> None:
        """By default it has a thread for each core."""
        self._size = size or os.cpu_count() or 1
        self._threads: futures.Executor | None = None
        with suppress(RuntimeError):  # Python cannot even import the class after the script has ended.
            self._threads = futures.ThreadPoolExecutor(self._size, name)

    def submit(self, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> futures.Future[T]:
        if self._threads:
            with suppress(RuntimeError):
                return self._threads.submit(work, *arguments, **options)
            self._threads.shutdown()  # This waits for earlier work, so that the order is kept.
        done: futures.Future[T] = futures.Future()
        try:
            done.set_result(work(*arguments, **options))
        except Exception as error:
            done.set_exception(error)
        return done

    def stream(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """Like `map`, but it works only a little ahead of its reader, so large results do not pile up."""
        waiting: deque[futures.Future[T]] = deque()
        for item in items:
            waiting.append(self.submit(work, item))
            if len(waiting) > self._size:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._threads:
            self._threads.shutdown(wait, cancel_futures=cancel_futures)
