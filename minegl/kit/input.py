"""What the player does in one tick, as a record that can be kept, written by a script and replayed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import floor, hypot
from string import ascii_lowercase, digits
from typing import Literal, Self, TypeAlias

from minegl.errors import BadValue, suggest
from minegl.limits import check_numbers

Point: TypeAlias = tuple[float, float]
Device: TypeAlias = Literal["keys", "pad"]

PAD_KEYS = (
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_start"),
    *("pad_lb", "pad_rb", "pad_lt", "pad_rt", "pad_ls", "pad_rs"),
    *("pad_left", "pad_right", "pad_up", "pad_down", "stick_left", "stick_right", "stick_up", "stick_down"),
)
KEYS = (
    *ascii_lowercase,
    *digits,
    *("minus", "equal", "comma", "period", "slash"),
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
    text: str = ""
    """What was typed, in the player's own layout."""
    erased: int = 0
    """How many characters Backspace took off what was typed in earlier ticks."""
    pads: tuple["Input | None", ...] = ()
    """A record for each pad alone. A pad that has been pulled out leaves None in its place."""
    _used: set[str] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        hold: str = "",
        *,
        press: str = "",
        mouse: Point = (0.0, 0.0),
        pointer: Point = (0.0, 0.0),
        text: str = "",
        pads: Iterable["Input | None"] = (),
    ) -> Self:
        """A record for a script, from key names with spaces between: `Input.of("left up", press="space")`."""
        check_numbers("the mouse's place", *mouse, *pointer)
        down, cell = frozenset(_names(f"{hold} {press}")), (floor(mouse[0]), floor(mouse[1]))
        record = cls(down, frozenset(_names(press)), mouse, cell, pointer=pointer, text=text).with_pads(pads)
        return record if record.down.isdisjoint(PAD_KEYS) else replace(record, device="pad")

    def with_pads(self, pads: Iterable["Input | None"]) -> Self:
        """This record with those of pads added. Of several sticks, the one that is pushed furthest counts."""
        pads = tuple(pads)
        if not pads:
            return self
        records: list[Input] = [self, *filter(None, pads)]
        return replace(
            self,
            down=self.down.union(*(record.down for record in records)),
            fresh=self.fresh.union(*(record.fresh for record in records)),
            left_stick=max((record.left_stick for record in records), key=_length),
            right_stick=max((record.right_stick for record in records), key=_length),
            left_trigger=max(record.left_trigger for record in records),
            right_trigger=max(record.right_trigger for record in records),
            pads=pads,
        )

    def pad(self, number: int) -> "Input":
        """The record of one pad, counting from 0. Nothing is held on a pad that is not plugged in."""
        record = self.pads[number] if 0 <= number < len(self.pads) else None
        return record or Input(device="pad")

    @property
    def keyboard(self) -> "Input":
        """The record of the keyboard and the mouse alone."""
        return replace(
            self,
            down=self.down.difference(PAD_KEYS),
            fresh=self.fresh.difference(PAD_KEYS),
            left_stick=(0.0, 0.0),
            right_stick=(0.0, 0.0),
            left_trigger=0.0,
            right_trigger=0.0,
            device="keys",
            pads=(),
        )

    def edited(self, line: str) -> str:
        """A line of text after this tick's typing and Backspaces."""
        return line[: max(len(line) - self.erased, 0)] + self.text

    def use(self, *keys: str) -> None:
        """Mark those of these keys that are down as used up, as a menu does with the press that works it.

        The stage then hides them from its actors, and from later ticks, until they are let go.
        """
        if self._used is not None:
            self._used.update(self.down.intersection(_names(" ".join(keys))))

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


class UsedKeys:
    """Keeps, for a stage, the keys that `Input.use` has marked. Each pad has a set of its own."""

    def __init__(self) -> None:
        self._of_all: set[str] = set()
        self._of_pads: defaultdict[int, set[str]] = defaultdict(set)

    @property
    def names(self) -> set[str]:
        """The keys that are used on any device."""
        return self._of_all.union(*self._of_pads.values())

    def forget_released(self, record: Input) -> None:
        self._of_all &= record.down - record.fresh
        for number, used in self._of_pads.items():
            used &= record.pad(number).down - record.pad(number).fresh

    def hidden_in(self, record: Input) -> Input:
        """The record without the used keys. Its `use` adds to them."""
        pads = tuple(
            pad and _without(pad, self._of_all | self._of_pads[number], self._of_pads[number], ())
            for number, pad in enumerate(record.pads)
        )
        return _without(record, self.names, self._of_all, pads)


def _without(record: Input, hidden: set[str], used: set[str], pads: tuple[Input | None, ...]) -> Input:
    return replace(record, down=record.down - hidden, fresh=record.fresh - hidden, pads=pads, _used=used)


def _length(stick: Point) -> float:
    return hypot(*stick)


@lru_cache(maxsize=256)
def _names(keys: str) -> tuple[str, ...]:
    names = tuple(keys.split())
    for name in names:
        if name not in KEYS:
            raise BadValue(f"there is no key {name!r}; {suggest(name, KEYS)}")
    return names
