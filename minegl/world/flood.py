"""Flood fill."""

import numpy as np
from numpy.typing import NDArray


def flood(alike: NDArray[np.bool_], x: int, y: int) -> NDArray[np.bool_]:
    """The cells that can be reached from (x, y), which is alike, through the sides of cells that are alike.

    It spreads from one run of such cells in a row to the next, since there are far fewer runs than cells.
    """
    padded = np.pad(alike, ((0, 0), (0, 1)))  # With the rows laid end to end, this keeps their runs apart.
    width = padded.shape[1]
    edges = np.flatnonzero(np.diff(padded.ravel(), prepend=False))
    starts, ends = edges[::2], edges[1::2]
    # For the row above and the row below: the first run that each run touches, and the one after the last.
    touching = [
        (ends.searchsorted(starts + shift, "right").tolist(), starts.searchsorted(ends + shift).tolist())
        for shift in (-width, width)
    ]
    waiting = [int(ends.searchsorted(y * width + x, "right"))]
    reached = set(waiting)
    while waiting:
        run = waiting.pop()
        for firsts, stops in touching:
            for neighbour in range(firsts[run], stops[run]):
                if neighbour not in reached:
                    reached.add(neighbour)
                    waiting.append(neighbour)
    padded[padded] = np.repeat(np.isin(np.arange(len(starts)), list(reached)), ends - starts)
    return padded[:, :-1]
