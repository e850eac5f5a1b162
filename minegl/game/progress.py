"""What a save holds of a game, beside its world."""

import math
import re
from dataclasses import dataclass, field, fields
from typing import Any, Self

from minegl import MineglError

KEY = "mining_game"  # This key in a save's state tells it from another program's.
START_HEARTS, MOST_HEARTS = 3, 5
START_DYNAMITE, START_TORCHES = 3, 25


def minutes_and_seconds(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"


@dataclass
class Progress:
    hearts: int = START_HEARTS
    gold: int = 0
    target: int = 0
    """The gold that wins, or 0 on a map that has none."""
    dynamite: int = START_DYNAMITE
    torches: int = START_TORCHES
    haste: float = 0.0
    """Seconds left of a burst of speed."""
    seconds: float = 0.0
    """The time played. A new try sets it back, unless the game has been won."""
    won_after: float = 0.0
    """`seconds` when the target was reached, and 0 until then."""
    muted: bool = False
    hints: list[str] = field(default_factory=list)
    """The names of the hints that have been shown."""
    seen: dict[str, str] = field(default_factory=dict)
    """The minimap's memory: for each square that has been near, its cells as bits in hex."""
    actors: list[tuple[str, float, float, float]] = field(default_factory=list)
    """The kind, x, y and age of the miner and each hazard, as they were at the last save."""

    def state(self) -> dict[str, Any]:
        """The progress in a form that can be written as JSON."""
        return {KEY: vars(self) | {"hints": list(self.hints), "seen": dict(self.seen)}}

    @classmethod
    def from_state(cls, state: Any, source: object) -> Self | None:
        """None if the save is only a map so far. `source` names it in an error."""
        if state is None or state == {}:
            return None
        try:
            progress = cls(**state[KEY])
            if progress._is_valid():
                return progress
        except (TypeError, ValueError, LookupError):
            pass
        raise MineglError(
            f"{source} holds another game's progress, or a newer minegl's; play a different file"
        )

    def _is_valid(self) -> bool:
        usual = Progress()
        return (
            all(type(getattr(self, each.name)) is type(getattr(usual, each.name)) for each in fields(self))
            and 0 <= self.hearts <= MOST_HEARTS
            and all(re.fullmatch("[0-9a-f]{256}", bits) for bits in self.seen.values())
            and all(isinstance(kind, str) and math.isfinite(x + y + age) for kind, x, y, age in self.actors)
        )
