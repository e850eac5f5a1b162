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
LAMP_TIMES = 90.0, 130.0, 180.0  # Each lamp burns for this many seconds.
GUTTER_TIME, GUTTER_STEPS = 20.0, 8  # In its last seconds, it dims by this many steps.
DAY_LENGTH, FIRST_HOUR = 240.0, 9.0  # A whole day takes this many seconds of play.


def minutes_and_seconds(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"


@dataclass
class Progress:
    hearts: int = START_HEARTS
    gold: int = 0
    """What he has brought to a camp, and can spend."""
    bag: int = 0
    """The gold that he has found since. It is lost with his last heart."""
    oil: float = LAMP_TIMES[0]
    """The seconds that his lamp has left. Under 0, it counts the time in the dark."""
    rope: list[list[int]] = field(default_factory=list)
    """The cells that his rope runs through, from the camp to his own."""
    spent: int = 0
    target: int = 0
    """The gold to bring to a camp for a win, or 0 on a map that has a relic or has no gold."""
    relic: list[int] = field(default_factory=list)
    """The relic's cell, if the map has one."""
    relic_taken: bool = False
    runes: list[list[int]] = field(default_factory=list)
    """The cells of the runes that are still to be found, from the top down."""
    runes_found: int = 0
    has_rooms: bool = False
    """Whether each rune lies in the room of a trial."""
    camps: list[list[int]] = field(default_factory=list)
    """The cells of the camps, from the top down."""
    pick: int = 0
    lamp: int = 0
    boots: int = 0
    """How many upgrades he has bought of each."""
    water: int = 0
    dynamite: int = START_DYNAMITE
    torches: int = START_TORCHES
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
    """The minimap of a game from before 0.3: for each square of 32 cells a side, their bits in hex."""
    actors: list[tuple[str, float, float, float]] = field(default_factory=list)
    """The kind, x, y and age of the miner and each hazard, as they were at the last save."""

    @property
    def mined(self) -> int:
        """All the gold that he has brought to a camp. Spending it does not put off a win."""
        return self.gold + self.spent

    @property
    def goal(self) -> list[int]:
        """The cell to make for next. It is empty in a game for gold, and after a win."""
        return self.runes[0] if self.runes else [] if self.relic_taken else self.relic

    @property
    def escaping(self) -> bool:
        """Whether he has the relic, and has yet to bring it to the surface."""
        return self.relic_taken and not self.won_after

    @property
    def flame(self) -> float:
        """How brightly his lamp burns, from 0 to 1. It falls in steps, as each change relights the view."""
        return min(max(math.ceil(self.oil / GUTTER_TIME * GUTTER_STEPS) / GUTTER_STEPS, 0), 1)

    @property
    def hour(self) -> float:
        return (FIRST_HOUR + 24 * self.seconds / DAY_LENGTH) % 24

    @property
    def night(self) -> bool:
        return not 5 <= self.hour < 19

    def rest(self) -> None:
        """Fill his lamp, and heal him."""
        self.oil, self.hearts = LAMP_TIMES[self.lamp], max(self.hearts, START_HEARTS)

    def empty_bag(self) -> None:
        self.gold, self.bag = self.gold + self.bag, 0

    def state(self) -> dict[str, Any]:
        """The progress in a form that can be written as JSON."""
        return {KEY: deepcopy(vars(self))}

    @classmethod
    def from_state(cls, state: Any, source: object) -> Self | None:
        """None if the save is only a map so far. `source` names it in an error."""
        if state is None or state == {}:
            return None
        try:
            progress = cls(**_upgraded(state[KEY]))
            if progress._is_valid():
                return progress
        except (TypeError, ValueError, LookupError, OverflowError):
            pass
        raise MineglError(
            f"{source} holds another game's progress, or a newer minegl's; play a different file"
        )

    def _is_valid(self) -> bool:
        usual = Progress()
        cells = [*self.runes, *self.camps, *self.rope, self.relic or [0, 0]]
        return (
            all(type(getattr(self, each.name)) is type(getattr(usual, each.name)) for each in fields(self))
            and 0 <= self.hearts <= MOST_HEARTS
            and all(0 <= getattr(self, name) <= most for name, most in MOST_LEVELS.items())
            and all(type(x) is type(y) is int for x, y in cells)
            and math.isfinite(self.oil)
            and all(re.fullmatch(r"-?\d+,-?\d+ [0-9a-f]{256}", " ".join(pair)) for pair in self.seen.items())
            and all(isinstance(kind, str) and math.isfinite(x + y + age) for kind, x, y, age in self.actors)
        )


def _upgraded(saved: dict[str, Any]) -> dict[str, Any]:
    """A game from before 0.3 has no rope to go back by, so it is given a camp where the miner stands."""
    if "rope" in saved:
        return saved
    saved = dict(saved)
    saved.pop("haste", None)
    camps = saved.get("camps", [])
    here = [[math.floor(x), math.floor(y)] for kind, x, y, _ in saved.get("actors", []) if kind == "miner"]
    return saved | {"runes_found": len(camps), "camps": camps + here, "oil": LAMP_TIMES[saved.get("lamp", 0)]}
