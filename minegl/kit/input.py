"""What the player does in one tick, as a record that can be kept, written by a script and replayed."""

from dataclasses import dataclass
from functools import lru_cache
from math import floor
from string import ascii_lowercase, digits
from typing import Literal, Self, TypeAlias

from minegl.errors import BadValue, suggest

Point: TypeAlias = tuple[float, float]
Device: TypeAlias = Literal["keys", "pad"]

PAD_KEYS = (
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_start"),
    *("pad_lb", "pad_rb", "pad_lt", "pad_rt", "pad_ls", "pad_rs"),
    *("pad_left", "pad_right", "pad_up", "pad_down", "stick_left", "stick_right", "stick_up", "stick_down"),
)
SYMBOLS = (*digits, "minus", "equal", "comma", "period", "slash")
"""The keys that Shift turns into other ones."""
KEYS = (
    *ascii_lowercase,
    *SYMBOLS,
    *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "delete"),
    *("home", "end", "pageup", "pagedown", "shift", "ctrl", "alt"),
    *(f"f{number}" for number in range(1, 13)),
    *("mouse_left", "mouse_middle", "mouse_right"),
    *PAD_KEYS,
)
CAPTIONS = {
    **{"escape": "Esc", "minus": "-", "equal": "=", "comma": ",", "period": ".", "slash": "/"},
    **{"mouse_left": "Click", "mouse_middle": "Middle click", "mouse_right": "Right click"},
    **{f"pad_{name}": name.upper() for name in ("lb", "rb", "lt", "rt", "ls", "rs")},
}
"""How keys are written in prompts, where that is not plain from their names."""


@dataclass(frozen=True, slots=True)
class Input:
    down: frozenset[str] = frozenset()
    """The keys and buttons that are held. A tap that is shorter than a tick counts for one."""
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
    pointer: Point = (0.0, 0.0)
    """The pointer, in the HUD's points from the top left."""
    hud_size: Point = (1280.0, 720.0)
    """The window's width and height in points."""
    left_stick: Point = (0.0, 0.0)
    right_stick: Point = (0.0, 0.0)
    """Right and down, with a length of at most 1. It is exactly 0 in the dead zone."""
    left_trigger: float = 0.0
    right_trigger: float = 0.0
    """From 0 to 1."""
    device: Device = "keys"
    """What the player used last. The mouse counts as "keys"."""

    @classmethod
    def of(
        cls, hold: str = "", *, press: str = "", mouse: Point = (0.0, 0.0), pointer: Point = (0.0, 0.0)
    ) -> Self:
        """A record for a script, from key names with spaces between: `Input.of("left up", press="space")`."""
        down, cell = frozenset(_names(f"{hold} {press}")), (floor(mouse[0]), floor(mouse[1]))
        device: Device = "keys" if down.isdisjoint(PAD_KEYS) else "pad"
        return cls(down, frozenset(_names(press)), mouse, cell, pointer=pointer, device=device)

    def held(self, *keys: str) -> bool:
        """Whether any of these is down. One string can name several: `held("space pad_a")`."""
        return not self.down.isdisjoint(_names(" ".join(keys)))

    def pressed(self, *keys: str) -> bool:
        """Whether any of these has just gone down."""
        return not self.fresh.isdisjoint(_names(" ".join(keys)))

    def axis(self, negative: str, positive: str) -> int:
        """-1, 0 or 1, from two sets of keys: `axis("a left", "d right")`."""
        return self.held(positive) - self.held(negative)

    def prompt(self, keys: str) -> str:
        """The first of these that is on the device last used, as the HUD draws a key: "[Space]" or "[A]"."""
        names = _names(keys)
        on_device = [name for name in names if (name in PAD_KEYS) == (self.device == "pad")]
        if not names:
            return ""
        name = (on_device or names)[0]
        return f"[{CAPTIONS.get(name) or name.removeprefix('pad_').replace('_', ' ').capitalize()}]"


@lru_cache(maxsize=256)
def _names(keys: str) -> tuple[str, ...]:
    names = tuple(keys.split())
    for name in names:
        if name not in KEYS:
            raise BadValue(f"there is no key {name!r}; {suggest(name, KEYS)}")
    return names
