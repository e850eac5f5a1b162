"""Counts frames."""

import time

PERIOD = 0.5  # The rate is averaged over this many seconds, so that it can be read.


class FrameRate:
    def __init__(self) -> None:
        self.per_second = 0.0
        self._frames, self._since = 0, time.perf_counter()

    def count(self) -> None:
        self._frames += 1
        if (seconds := time.perf_counter() - self._since) >= PERIOD:
            self.per_second, self._frames, self._since = self._frames / seconds, 0, self._since + seconds
