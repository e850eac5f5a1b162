"""Where the benchmark's sprites are, for minegl and for its peer."""

import numpy as np
from numpy.typing import NDArray

from tools.bench.timing import scrolled

SPRITE_SIDE = 0.5  # blocks


def swarm(frame: int, count: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """x and y, in blocks. They fill the scrolling view, and each drifts across it at a speed of its own."""
    (x, y), each = scrolled(frame, 32), np.arange(count)
    across = (each * 0.618 + frame * (1 + each % 7) / 2000) % 1
    return x + 38 * (across - 0.5), y + 21 * (each / count - 0.5)
