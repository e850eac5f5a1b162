"""The viewer's help, read-outs and messages."""

import textwrap
from collections.abc import Container

from minegl.kit import Hud

MARGIN, SIZE = 16, 17  # Points.
ERROR_COLUMNS = 90  # An error is wrapped at this many characters, which fit the narrowest window.
ALARM = (255, 160, 140)

SWITCHES = {
    "1": "sky",
    "2": "overland",
    "3": "walls",
    "4": "blocks",
    "5": "light",
    "6": "decor",
    "7": "liquids",
    "b": "blendmap",
    "g": "grid",
}
PAN_KEYS = ("[W] [A] [S] [D]", "pan, or drag"), ("[Wheel]", "zoom")
VIEW_KEYS = {
    "Flat": PAN_KEYS,
    "Tilted": (*PAN_KEYS, ("[Right-drag]", "orbit")),
    "Walk": (("[W] [A] [S] [D]", "walk"), ("[Mouse]", "look, or the arrows"), ("[Space]", "jump")),
}
OTHER_KEYS = (
    ("[Click]", "dig"),
    ("[Right-click]", "place"),
    ("[Ctrl] [Z]", "undo"),
    ("[Q] [E]", "choose the block"),
    ("[,] [.]", "time of day"),
    ("[Tab]", "flat, tilted, walk"),
    ("[P]", "screenshot"),
    ("[F2]", "save a copy"),
    ("[H]", "hide this"),
    ("", ""),
)


def clock(hour: float) -> str:
    return f"{int(hour % 24):02}:{int(hour * 60 % 60):02}"


def read_outs(hud: Hud, *, fps: float, place: str, hour: float, brush: str, seed: int | str) -> None:
    right, bottom = hud.width - MARGIN, hud.height - MARGIN - 4
    hud.text(f"{clock(hour)}   ·   {fps:.0f} fps", right, MARGIN + 4, SIZE, align="right")
    hud.text(place, MARGIN, bottom, SIZE)
    status = f"placing {brush}   ·   seed {str(seed)[:40]}   ·   [H] help"
    hud.text(status, right, bottom, SIZE, align="right", keys=True)


def cross(hud: Hud) -> None:
    hud.text("+", hud.width / 2, hud.height / 2, align="centre")


def help_card(hud: Hud, view: str, shown: Container[str]) -> None:
    switches = [
        (f"[{key.upper()}]", f"{name}: {'on' if name in shown else 'off'}") for key, name in SWITCHES.items()
    ]
    hud.card(view, (*VIEW_KEYS[view], *OTHER_KEYS, *switches), MARGIN, size=14, align="left")


def errors(hud: Hud, *messages: str) -> None:
    if lines := [line for message in messages for line in textwrap.wrap(message, ERROR_COLUMNS)]:
        hud.label("\n".join(lines), hud.width / 2, 44 + 13 * len(lines), SIZE, ALARM)


def notice(hud: Hud, message: str) -> None:
    hud.label(message, hud.width / 2, hud.height - MARGIN - 44, SIZE)
