"""Advice that is given once, at the moment when it is first of use."""

from minegl.game import keys
from minegl.kit import TICK, Input

HINTS = {
    "move": "{walk} walks and digs     {down} digs down     {jump} jumps",
    "runes": "Follow the arrow to the runes. They unseal the relic far below",
    "goal": "Bring gold to a camp. The deeper it lies, the more it is worth",
    "lamp": "Your lamp burns oil. A camp fills it, and makes your gold safe",
    "rope": "Hold {rope} to climb your rope back to camp",
    "climb": "To climb, jump against a wall, or hold {jump} in a narrow shaft",
    "mouse": "{aim} digs any block next to you",
    "torch": "{torch} puts up a torch, which lights and maps the cave round it",
    "dynamite": "{dynamite} lights a stick of dynamite. Then get out of its ring!",
    "missed": "You have passed a rune. Hold {rope} to climb back",
    "stone": "Loose stone holds while you dig on. Don't rest under it!",
    "unbreakable": "Only a diamond pick cuts this rock",
    "beetle": "It is about to charge! Jump on it, or put up a torch with {torch}",
    "swim": "Hold {jump} to swim up, before your bubbles run out",
    "lava": "Lava burns. {water} throws water, which turns it to rock",
    "magma": "This rock is hot. Keep moving!",
    "spikes": "You can walk through spikes, but don't meet their points",
}
AT_DEPTH = {
    "runes": 1,
    "goal": 1,
    "lamp": 8,
    "rope": 8,
    "mouse": 30,
    "climb": 50,
    "torch": 55,
    "dynamite": 70,
}
URGENT = "stone", "unbreakable", "beetle", "swim", "lava", "magma", "spikes"
SHOWN_FOR, FADE = 6.0, 0.3  # Seconds.
PROMPTS = "jump", "torch", "dynamite", "water", "rope"


class Hints:
    def __init__(self, shown: list[str]) -> None:
        """`shown` grows as hints are given."""
        self._shown = shown
        self._waiting: list[str] = []
        self._withheld: set[str] = set()
        self._age = 0.0
        self.offer("move")

    def text(self, record: Input) -> str:
        """The hint to show now, with the keys of the device that is in use."""
        if not self._waiting:
            return ""
        prompts = {name: record.prompt(getattr(keys, name.upper())) for name in PROMPTS}
        if record.device == "pad":
            prompts |= {"walk": "[Left stick]", "down": "[Down]", "aim": "[Right stick]"}
        else:
            prompts |= {"walk": "[A] or [D]", "down": "[S]", "aim": "[Click]"}
        return HINTS[self._waiting[0]].format_map(prompts)

    @property
    def opacity(self) -> float:
        return min(self._age, SHOWN_FOR - self._age, FADE) / FADE

    def withhold(self, name: str) -> None:
        """Leave out a hint that does not apply to this game."""
        self._withheld.add(name)

    def offer(self, name: str) -> None:
        if name in self._shown or name in self._waiting or name in self._withheld:
            return
        if name in URGENT:  # It takes the place of any other urgent hint, whose moment has passed.
            self._waiting = [name, *(other for other in self._waiting if other not in URGENT)]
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
