"""The fixed tick, and how real time is turned into ticks."""

TICK_RATE = 60  # Ticks a second.
TICK = 1 / TICK_RATE  # Seconds.
LONGEST_FRAME = 0.2  # After a stall of more seconds than this, the game slows down instead of leaping ahead.


class Clock:
    def __init__(self) -> None:
        self.blend = 0.0
        """How far real time has got from the last tick to the next, from 0 to 1."""

    def advance(self, seconds: float) -> int:
        """The number of ticks that fall due as this much time passes."""
        ticks, self.blend = divmod(self.blend + min(seconds, LONGEST_FRAME) * TICK_RATE, 1)
        return int(ticks)
