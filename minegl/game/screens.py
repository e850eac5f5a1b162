"""The HUD, and the cards for a pause, a win, a loss and the menu's pages."""

import textwrap
from math import ceil

from minegl.game.effects import GOLDEN, MYSTERIOUS
from minegl.game.hints import Hints
from minegl.game.menu import SavedGame
from minegl.game.minimap import Minimap
from minegl.game.progress import START_HEARTS, Progress, minutes_and_seconds
from minegl.kit import CREAM, Hud

MARGIN, LINE, ICON = 18, 34, 28  # Points.
ERROR_COLUMNS = 100  # An error is wrapped at this many characters, which fit the narrowest window.
FAINT, ALARM = (214, 200, 182), (255, 150, 130)

GAP = "", ""
KEYS = (
    ("[A] [D]", "walk, and dig sideways (or the arrows)"),
    ("[S] [W]", "dig down, dig up"),
    ("[Space]", "jump, and jump again off walls"),
    ("[Click]", "dig any block next to you"),
    ("[T]", "put up a torch"),
    ("[E]", "light dynamite"),
    ("[Tab]", "flat or tilted view; right-drag turns it"),
    ("[Wheel]", "zoom"),
)


def pause_card(hud: Hud, progress: Progress, seed: int | str, *, saved: bool) -> None:
    sound = "[M]", f"sound is {'off' if progress.muted else 'on'}"
    choices = ("[Esc]", "play on"), sound, *_ways_out(saved)
    hud.card("Paused", (*KEYS, GAP, *choices, GAP, ("Seed", str(seed)[:40])))


def loss_card(hud: Hud, progress: Progress, depth: int, *, saved: bool) -> None:
    summary = [("Gold", f"{progress.gold:,}"), ("Depth", f"{depth:,} m")]
    if progress.won_after:
        summary.append(("Won in", minutes_and_seconds(progress.won_after)))
    choices = ("[Enter]", "try again from the top"), *_ways_out(saved)
    hud.card("Out of hearts", (*summary, GAP, *choices), y=hud.height * 0.26)


def win_card(hud: Hud, progress: Progress) -> None:
    rows = ("Time", minutes_and_seconds(progress.won_after)), ("Next", "dig on for as long as you like")
    hud.card("You struck it rich!", rows, y=hud.height / 5, size=22)


def confirm_new_card(hud: Hud) -> None:
    rows = ("[Y]", "yes; this one is kept among the saved games"), ("[Esc]", "no, go back")
    hud.card("Start a new game?", rows)


def saved_games_card(hud: Hud, games: list[SavedGame]) -> None:
    rows = [(f"[{number}]", game.description) for number, game in enumerate(games, 1)]
    hud.card("Saved games", (*(rows or [("", "There is no other game yet")]), GAP, ("[Esc]", "go back")))


def hint(hud: Hud, hints: Hints) -> None:
    hud.label(hints.text, hud.width / 2, hud.height - 64, 21, opacity=hints.opacity)


def error(hud: Hud, message: str) -> None:
    lines = textwrap.wrap(message, ERROR_COLUMNS)
    hud.label("\n".join(lines), hud.width / 2, hud.height - MARGIN - 12 * len(lines), 16, ALARM)


def belongings(hud: Hud, progress: Progress, *, has_torches: bool) -> None:
    x, y = MARGIN + ICON / 2, MARGIN + ICON / 2
    for heart in range(max(progress.hearts, START_HEARTS)):
        hud.image("heart" if heart < progress.hearts else "heart_empty", x + heart * (ICON + 3), y, ICON)
    width = _counter(hud, "nugget", f"{progress.gold:,}", MARGIN, y + LINE, GOLDEN, 25)
    if progress.target:
        won = progress.won_after
        goal = f"won in {minutes_and_seconds(won)}" if won else f"of {progress.target:,}"
        hud.text(goal, MARGIN + width + 3, y + LINE + 2, 17, FAINT)
    width = _counter(hud, "dynamite", str(progress.dynamite), MARGIN, y + 2 * LINE)
    if has_torches:
        width += 8 + _counter(hud, "torch", str(progress.torches), MARGIN + width + 8, y + 2 * LINE)
    if progress.haste:
        _counter(hud, "bolt", str(ceil(progress.haste)), MARGIN + width + 8, y + 2 * LINE, MYSTERIOUS)


def whereabouts(hud: Hud, minimap: Minimap, depth: int) -> None:
    image = minimap.image(max(round(3 * hud.scale), 1))
    right, height = hud.width - MARGIN, image.height / hud.scale
    hud.paste(image, right, MARGIN + height / 2, align="right")
    y = MARGIN + height + LINE / 2
    width = hud.text(f"{depth:,} m", right, y, 21, align="right")
    hud.image("depth", right - width - 11, y, 20)


def _ways_out(saved: bool) -> list[tuple[str, str]]:
    leave = "save and quit" if saved else "quit, even if it cannot be saved"
    return [("[N]", "new game"), ("[O]", "open a saved game"), ("[Q]", leave)]


def _counter(
    hud: Hud, icon: str, count: str, x: float, y: float, colour: tuple[int, int, int] = CREAM, size: int = 21
) -> float:
    """Draw an icon and a number, and return their width."""
    hud.image(icon, x + ICON / 2, y, ICON)
    return ICON + 2 + hud.text(count, x + ICON + 2, y, size, colour)
