"""A progress bar that appears only on a terminal, and only when the work is long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(verb: str) -> Iterator[Callable[[float], object]]:
    """Yields a function to call with the share of the work that is done, from 0 to 1."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    shape = verb + " {percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=1000, bar_format=shape, delay=0.5, leave=False) as bar:
        yield lambda done: bar.update(int(done * 1000) - bar.n)
