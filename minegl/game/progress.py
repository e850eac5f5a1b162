"""What a save holds of a game, beside its world."""

import math
import re
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, Self

from minegl import MineglError

KEY = "mining_game"  # This key in a save's state tells it from another program's.
START_HEARTS, MOST_HEARTS = 3, 5
START_DYNAMITE, START_TORCHES = 3, 25
MOST_WATER = 3
MOST_LEVELS = {"pick": 3, "lamp": 2, "boots": 2}
RESCUE_SHARE = 0.25  # A rescue costs this share of the gold that he carries.
DAY_LENGTH, FIRST_HOUR = 240.0, 9.0  # A whole day takes this many seconds of play.


def minutes_and_seconds(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"


@dataclass
class Progress:
    hearts: int = START_HEARTS
    gold: int = 0
    spent: int = 0
    target: int = 0
    """The gold to dig for a win, or 0 on a map that has a relic or has no gold."""
    relic: list[int] = field(default_factory=list)
    """The relic's cell, if the map has one."""
    relic_taken: bool = False
    runes: list[list[int]] = field(default_factory=list)
    """The cells of the runes that are still to be found, from the top down."""
    camps: list[list[int]] = field(default_factory=list)
    """The cells where runes have been found, in that order."""
    pick: int = 0
    lamp: int = 0
    boots: int = 0
    """How many upgrades he has bought of each."""
    water: int = 0
    dynamite: int = START_DYNAMITE
    torches: int = START_TORCHES
    haste: float = 0.0
    """Seconds left of a burst of speed."""
    seconds: float = 0.0
    """The time played."""
    won_after: float = 0.0
    """`seconds` when the game was won, and 0 until then."""
    dug: int = 0
    beetles: int = 0
    rescues: int = 0
    """Counts for the results card."""
    deepest: int = 0
    """The lowest row that he has reached."""
    hurt_by: str = ""
    """What last took a heart."""
    muted: bool = False
    hints: list[str] = field(default_factory=list)
    """The names of the hints that have been shown."""
    seen: dict[str, str] = field(default_factory=dict)
    """The minimap's memory: for each square that has been near, its cells as bits in hex."""
    actors: list[tuple[str, float, float, float]] = field(default_factory=list)
    """The kind, x, y and age of the miner and each hazard, as they were at the last save."""

    @property
    def mined(self) -> int:
        """All the gold that he has found. Spending it does not put off a win."""
        return self.gold + self.spent

    @property
    def goal(self) -> list[int]:
        """The cell to make for next. It is empty in a game for gold, and after a win."""
        return self.runes[0] if self.runes else [] if self.relic_taken else self.relic

    @property
    def rescue_fee(self) -> int:
        return int(self.gold * RESCUE_SHARE)

    @property
    def hour(self) -> float:
        return (FIRST_HOUR + 24 * self.seconds / DAY_LENGTH) % 24

    @property
    def day(self) -> int:
        return 1 + int(FIRST_HOUR / 24 + self.seconds / DAY_LENGTH)

    @property
    def night(self) -> bool:
        return not 5 <= self.hour < 19

    def spend(self, gold: int) -> None:
        self.gold, self.spent = self.gold - gold, self.spent + gold

    def state(self) -> dict[str, Any]:
        """The progress in a form that can be written as JSON."""
        return {KEY: deepcopy(vars(self))}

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
        cells = [*self.runes, *self.camps, self.relic or [0, 0]]
        return (
            all(type(getattr(self, each.name)) is type(getattr(usual, each.name)) for each in fields(self))
            and 0 <= self.hearts <= MOST_HEARTS
            and all(0 <= getattr(self, name) <= most for name, most in MOST_LEVELS.items())
            and all(type(x) is type(y) is int for x, y in cells)
            and all(re.fullmatch("[0-9a-f]{256}", bits) for bits in self.seen.values())
            and all(isinstance(kind, str) and math.isfinite(x + y + age) for kind, x, y, age in self.actors)
        )
