"""What the player does in one tick, as a record that can be kept, written by a script and replayed."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import floor
from string import ascii_lowercase, digits
from typing import Self

from minegl.errors import BadValue, suggest

SYMBOLS = (*digits, "minus", "equal", "comma", "period", "slash")
"""The keys that Shift turns into other ones."""
KEYS = (
    *ascii_lowercase,
    *SYMBOLS,
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "delete"),
    *("home", "end", "pageup", "pagedown", "shift", "ctrl", "alt"),
    *(f"f{number}" for number in range(1, 13)),
    *("mouse_left", "mouse_middle", "mouse_right"),
)
_KNOWN = frozenset(KEYS)


@dataclass(frozen=True, slots=True)
class Input:
    down: frozenset[str] = frozenset()
    """The keys and mouse buttons that are held. A tap that is shorter than a tick counts for one."""
    fresh: frozenset[str] = frozenset()
    """Those among them that went down since the last tick."""
    mouse: tuple[float, float] = (0.0, 0.0)
    """The pointer, in blocks."""
    cell: tuple[int, int] = (0, 0)
    """The block under the pointer. In the tilted view it is the cube that the player sees there."""
    drag: tuple[float, float] = (0.0, 0.0)
    """Pixels that the pointer moved while a button was held, or while the stage captured it."""
    wheel: float = 0.0
    """Notches, positive away from the player."""

    @classmethod
    def of(cls, hold: str = "", *, press: str = "", mouse: tuple[float, float] = (0.0, 0.0)) -> Self:
        """A record for a script, from key names with spaces between: `Input.of("left up", press="space")`."""
        down, fresh = frozenset(hold.split()), frozenset(press.split())
        _check(down | fresh)
        return cls(down | fresh, fresh, mouse, (floor(mouse[0]), floor(mouse[1])))

    def held(self, *keys: str) -> bool:
        """Whether any of these is down."""
        _check(keys)
        return not self.down.isdisjoint(keys)

    def pressed(self, *keys: str) -> bool:
        """Whether any of these has just gone down."""
        _check(keys)
        return not self.fresh.isdisjoint(keys)

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, from two sets of keys: `axis("a left", "d right")`."""
        return self.held(*positive.split()) - self.held(*negative.split())


def _check(keys: Iterable[str]) -> None:
    if not _KNOWN.issuperset(keys):
        wrong = min(set(keys) - _KNOWN)
        raise BadValue(f"there is no key {wrong!r}; {suggest(wrong, KEYS)}")
