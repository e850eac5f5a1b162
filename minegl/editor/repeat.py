"""Repeats what a held key does. pyglet reports only a key's first press."""

from collections.abc import Callable

from minegl.kit import TICK_RATE

DELAY_TICKS = round(0.4 * TICK_RATE)  # This is more than one slow frame can hold, so a tap never repeats.
INTERVAL_TICKS = TICK_RATE // 15


class Repeat:
    def __init__(self) -> None:
        self._action: Callable[[], object] | None = None
        self._ticks_left = 0

    def start(self, action: Callable[[], object]) -> None:
        """Do it now, and after a pause again and again until `stop`."""
        self._action, self._ticks_left = action, DELAY_TICKS
        action()

    def stop(self) -> None:
        self._action = None

    def tick(self) -> None:
        self._ticks_left -= 1
        if self._action and self._ticks_left == 0:
            self._ticks_left = INTERVAL_TICKS
            self._action()
