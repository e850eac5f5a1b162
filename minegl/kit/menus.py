"""Buttons and menus. They take input in a tick and only draw in a frame, so a replay works them too."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops

from minegl.errors import BadValue
from minegl.kit.hud import AMBER, Hud
from minegl.kit.images import Animation, Source
from minegl.kit.input import Input, Point
from minegl.kit.text import CREAM, plate
from minegl.limits import check_numbers

UP, DOWN = "up w pad_up stick_up", "down s pad_down stick_down"
CONFIRM, BACK = "enter space pad_a", "escape pad_b"
REPEAT_AFTER, REPEAT_EVERY = 24, 6  # Ticks, for a direction that is held.
MOST_ROWS = 7  # A longer menu scrolls.
# These are in points.
ROW, GAP, MARGIN, TITLE, LINE = 48, 8, 26, 62, 28
TEXT_SIZE = 20

# A button's face and its rim.
PLAIN = (84, 58, 46, 255), (140, 104, 70, 255)
SELECTED = (178, 106, 36, 255), (*AMBER, 255)
DISABLED_OPACITY = 0.45


@dataclass(eq=False)
class Button:
    """It stands alone at `x` and `y`, or in a `Menu`, which places it."""

    text: str
    action: Callable[[], object] | None = None
    _: KW_ONLY
    keys: str = ""
    """Keys and pad buttons that press it, wherever the pointer is."""
    icon: Source | Animation | None = None
    detail: str = ""
    """Written at its right end, such as a price or a setting."""
    enabled: bool = True
    x: float = 0
    y: float = 0
    """Its centre, in points from the anchor."""
    anchor: Point = (0, 0)
    """A place in the window, from (0, 0) at the top left to (1, 1) at the bottom right."""
    width: float = 180
    height: float = ROW
    selected: bool = field(default=False, init=False)

    def update(self, record: Input) -> bool:
        """Call it once a tick. If the button is pressed, it runs its action and returns True."""
        self.selected = self.under_pointer(record)
        clicked = self.selected and record.pressed("mouse_left")
        if not (clicked or record.pressed(self.keys)):
            return False
        record.use("mouse_left" if clicked else self.keys)
        return self.press()

    def press(self) -> bool:
        if self.enabled and self.action:
            self.action()
        return self.enabled

    def centre(self, hud_size: Point) -> Point:
        """In points from the top left of a window of this size."""
        return self.anchor[0] * hud_size[0] + self.x, self.anchor[1] * hud_size[1] + self.y

    def under_pointer(self, record: Input) -> bool:
        x, y = self.centre(record.hud_size)
        return abs(record.pointer[0] - x) <= self.width / 2 and abs(record.pointer[1] - y) <= self.height / 2

    def draw(self, hud: Hud) -> None:
        x, y = self.centre((hud.width, hud.height))
        check_numbers("a button's size", self.width, self.height)
        opacity = 1.0 if self.enabled else DISABLED_OPACITY
        pixels = max(round(self.width * hud.scale), 1), max(round(self.height * hud.scale), 1)
        hud.paste(_face(*pixels, self.selected), x, y, opacity=opacity)
        inset = self.height / 4
        left, right = x - self.width / 2 + inset, x + self.width / 2 - inset
        if self.icon is not None:
            side = self.height * 0.7
            hud.image(self.icon, left + side / 2 if self.text else x, y, side, opacity=opacity)
            left += side + inset
        if self.detail:
            right -= hud.text(
                self.detail, right, y, TEXT_SIZE, AMBER, align="right", keys=True, opacity=opacity
            )
        # Long text is made smaller, so that it stays on the button.
        room = (right - left) / hud.text_width(self.text, TEXT_SIZE, keys=True)
        size = TEXT_SIZE if room >= 1 else int(TEXT_SIZE * room)
        if self.icon is not None or self.detail:
            hud.text(self.text, left, y, size, keys=True, opacity=opacity)
        else:
            hud.text(self.text, x, y, size, align="centre", keys=True, opacity=opacity)


class Menu:
    """A column of buttons on a panel, of which one is selected."""

    def __init__(
        self,
        title: str,
        buttons: Iterable[Button],
        *,
        text: str = "",
        back: Callable[[], object] | None = None,
        width: float = 420,
        anchor: Point = (0.5, 0.5),
    ) -> None:
        """`text` goes under the title. Escape and the pad's B call `back`. `anchor` is the menu's centre."""
        self.title, self.text, self.buttons = title, text, list(buttons)
        if not self.buttons:
            raise BadValue("a menu needs a button; for text alone, use hud.card")
        self.back, self.width, self.anchor = back, width, anchor
        self.index = next((index for index, button in enumerate(self.buttons) if button.enabled), 0)
        """Which button is selected."""
        self._first_shown = 0
        self._held_for = 0
        self._wheel = 0.0  # The part of a notch that a touchpad or a fine wheel has turned so far.
        self._steering: frozenset[str] = frozenset()  # The keys that moved the selection, and are still held.
        self._pointer: Point | None = None

    def update(self, record: Input) -> Button | None:
        """Call it once a tick. If a button is pressed, it runs its action and returns the button."""
        self.index = (self.index + self._step(record)) % len(self.buttons)
        self.index = min(max(self.index - self._notches(record), 0), len(self.buttons) - 1)
        pointed = next((button for button in self._lay_out() if button.under_pointer(record)), None)
        # A pointer that lies still on a button must not take the selection from the keys.
        has_moved, self._pointer = self._pointer not in (None, record.pointer), record.pointer
        clicked = record.pressed("mouse_left")
        if pointed and (has_moved or clicked):
            self.index = self.buttons.index(pointed)
        if pointed and clicked:
            record.use("mouse_left")

        chosen = next((button for button in self.buttons if record.pressed(button.keys)), None)
        if not chosen and (record.pressed(CONFIRM) or (pointed and clicked)):
            chosen = self.buttons[self.index]
        if chosen:
            record.use(chosen.keys, CONFIRM, *self._steering)
            return chosen if chosen.press() else None
        if self.back and record.pressed(BACK):
            record.use(BACK, *self._steering)
            self.back()
        return None

    def draw(self, hud: Hud) -> None:
        x, y, height = self.anchor[0] * hud.width, self.anchor[1] * hud.height, self._height()
        hud.panel(x, y, self.width, height)
        top, bottom = y - height / 2, y + height / 2
        if self.title:
            hud.text(self.title, x, top + TITLE * 0.7, 32, AMBER, align="centre")
        for row, line in enumerate(self.text.splitlines()):
            line_y = top + self._title_height() + MARGIN / 2 + (row + 0.5) * LINE
            hud.text(line, x, line_y, 18, CREAM, align="centre", keys=True)
        for button in self._lay_out():
            button.draw(hud)
        if len(self.buttons) > MOST_ROWS:
            place = f"{self.index + 1} / {len(self.buttons)}"
            hud.text(place, x, bottom - MARGIN / 2, 13, align="centre", opacity=0.7)

    def _step(self, record: Input) -> int:
        self._steering = (self._steering & record.down) | record.fresh.intersection(f"{UP} {DOWN}".split())
        direction = record.axis(UP, DOWN)
        self._held_for = self._held_for + 1 if direction and not record.pressed(UP, DOWN) else 0
        if self._held_for >= REPEAT_AFTER and self._held_for % REPEAT_EVERY == 0:
            return direction
        return record.pressed(DOWN) - record.pressed(UP)

    def _notches(self, record: Input) -> int:
        """The whole notches that the wheel has turned. The rest is kept for later ticks."""
        check_numbers("a turn of the wheel", record.wheel)
        turned = round(self._wheel + record.wheel, 9)  # Ten steps of 0.1 add up to just under 1.
        self._wheel = turned - int(turned)
        return int(turned)

    def _lay_out(self) -> list[Button]:
        """Scroll to the selected button, and place those that are in view."""
        self._first_shown = min(max(self._first_shown, self.index - MOST_ROWS + 1), self.index)
        shown = self.buttons[self._first_shown : self._first_shown + MOST_ROWS]
        top = self._heading_height() - self._height() / 2
        for row, button in enumerate(shown):
            button.anchor, button.x, button.y = self.anchor, 0, top + row * (ROW + GAP) + ROW / 2
            button.width, button.height = self.width - 2 * MARGIN, ROW
            button.selected = self._first_shown + row == self.index
        return shown

    def _title_height(self) -> float:
        return TITLE if self.title else 0

    def _heading_height(self) -> float:
        return MARGIN + self._title_height() + LINE * len(self.text.splitlines())

    def _height(self) -> float:
        return self._heading_height() + min(len(self.buttons), MOST_ROWS) * (ROW + GAP) - GAP + MARGIN


@lru_cache(maxsize=32)
def _face(width: int, height: int, selected: bool) -> Image.Image:
    """A plate that darkens downwards, with a lip along the bottom."""
    face = plate(width, height, max(height // 5, 1), *(SELECTED if selected else PLAIN))
    shade = np.interp(np.linspace(0, 1, face.height), [0, 0.88, 0.92, 1], [255, 195, 125, 160])
    column = Image.fromarray(shade.astype(np.uint8)[:, None])
    return ImageChops.multiply(face, column.resize(face.size).convert("RGBA"))
