"""Advice that is given once, at the moment when it is first of use."""

from minegl.kit import TICK

HINTS = {
    "move": "[A] [D] walk, and dig into rock      [S] digs down      [Space] jumps",
    "goal": "Dig for gold. The deeper it lies, the more it is worth",
    "climb": "To climb, jump against a wall, or hold [Space] in a narrow shaft",
    "mouse": "The mouse digs any block next to you, and [W] digs up",
    "torch": "[T] puts up a torch",
    "dynamite": "[E] lights a stick of dynamite. Then get clear!",
    "pause": "[Tab] tilts the view      [Esc] pauses, and lists the keys",
    "stone": "Undermined stone shakes, then falls. Don't stand under it!",
    "unbreakable": "Nothing breaks this rock. Go round it",
}
AT_DEPTH = {"goal": 1, "climb": 4, "mouse": 8, "torch": 14, "dynamite": 22, "pause": 30}
URGENT = ("stone", "unbreakable")
SHOWN_FOR, FADE = 6.0, 0.3  # Seconds.


class Hints:
    def __init__(self, shown: list[str]) -> None:
        """`shown` grows as hints are given."""
        self._shown = shown
        self._waiting: list[str] = []
        self._withheld: set[str] = set()
        self._age = 0.0
        self.offer("move")

    @property
    def text(self) -> str:
        return HINTS[self._waiting[0]] if self._waiting else ""

    @property
    def opacity(self) -> float:
        return min(self._age, SHOWN_FOR - self._age, FADE) / FADE

    def withhold(self, name: str) -> None:
        """Leave out a hint that does not apply to this game."""
        self._withheld.add(name)

    def offer(self, name: str) -> None:
        if name in self._shown or name in self._waiting or name in self._withheld:
            return
        if name in URGENT:
            self._waiting.insert(0, name)
            self._age = 0.0
        else:
            self._waiting.append(name)

    def tick(self, depth: int) -> None:
        for name, least in AT_DEPTH.items():
            if depth >= least:
                self.offer(name)
        if self._waiting:
            self._age += TICK
            if self._waiting[0] == "move" and not depth:  # This one stays until he has dug.
                self._age = min(self._age, SHOWN_FOR / 2)
            if self._age >= SHOWN_FOR:
                self._shown.append(self._waiting.pop(0))
                self._age = 0.0
