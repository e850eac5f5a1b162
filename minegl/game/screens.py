"""The HUD, and the cards for a pause, a win and a loss."""

from math import ceil
from typing import TYPE_CHECKING

from minegl.game.effects import GOLDEN, MYSTERIOUS
from minegl.game.progress import START_HEARTS
from minegl.kit import CREAM, Hud

if TYPE_CHECKING:
    from minegl.game.game import Game

MARGIN, LINE, ICON = 18, 34, 28  # points
WIN_SHOWN_FOR = 8.0  # seconds
FAINT, ALARM = (214, 200, 182), (255, 150, 130)

KEYS = (
    ("[A] [D]", "walk, and dig sideways (or the arrows)"),
    ("[S] [W]", "dig down, dig up"),
    ("[Space]", "jump, and jump again off walls"),
    ("[Click]", "dig any block next to you"),
    ("[T]", "put up a torch"),
    ("[E]", "light dynamite"),
    ("[Tab]", "flat or tilted view; right-drag turns it"),
    ("[Wheel]", "zoom"),
    ("", ""),
)
LEAVING = ("[N]", "new game (this one is kept)"), ("[Q]", "save and quit")


def draw(game: "Game", hud: Hud) -> None:
    progress = game.progress
    _belongings(game, hud)
    _whereabouts(game, hud)
    if game.trouble:
        hud.text(game.trouble, hud.width / 2, hud.height - MARGIN, 16, ALARM, align="centre")
    if not progress.hearts:
        summary = ("Gold", f"{progress.gold:,}"), ("Depth", f"{game.depth:,} m"), ("", "")
        hud.card(
            "Out of hearts", (*summary, ("[Enter]", "try again from the top"), *LEAVING), y=hud.height / 4
        )
    elif game.paused:
        sound = "[M]", f"sound is {'off' if progress.muted else 'on'}"
        seed = ("", ""), ("Seed", str(game.world.seed)[:40])
        hud.card("Paused", (*KEYS, ("[Esc]", "play on"), sound, *LEAVING, *seed))
    elif progress.won_after and progress.seconds - progress.won_after < WIN_SHOWN_FOR:
        rows = ("Time", clock(progress.won_after)), ("Next", "dig on for as long as you like")
        hud.card("You struck it rich!", rows, y=hud.height / 5, size=22)
    elif game.hints.text:
        y = hud.height - 64
        hud.label(game.hints.text, hud.width / 2, y, 21, opacity=game.hints.opacity)


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}"


def _belongings(game: "Game", hud: Hud) -> None:
    progress, x, y = game.progress, MARGIN + ICON / 2, MARGIN + ICON / 2
    for heart in range(max(progress.hearts, START_HEARTS)):
        hud.image("heart" if heart < progress.hearts else "heart_empty", x + heart * (ICON + 3), y, ICON)
    width = _counter(hud, "nugget", f"{progress.gold:,}", MARGIN, y + LINE, GOLDEN, 25)
    if progress.target:
        goal = f"won in {clock(progress.won_after)}" if progress.won_after else f"of {progress.target:,}"
        hud.text(goal, MARGIN + width + 3, y + LINE + 2, 17, FAINT)
    width = _counter(hud, "dynamite", str(progress.dynamite), MARGIN, y + 2 * LINE)
    if game.has_torches:
        width += 8 + _counter(hud, "torch", str(progress.torches), MARGIN + width + 8, y + 2 * LINE)
    if progress.haste:
        _counter(hud, "bolt", str(ceil(progress.haste)), MARGIN + width + 8, y + 2 * LINE, MYSTERIOUS)


def _whereabouts(game: "Game", hud: Hud) -> None:
    image = game.minimap.image(max(round(3 * hud.scale), 1))
    right, height = hud.width - MARGIN, image.height / hud.scale
    hud.paste(image, right, MARGIN + height / 2, align="right")
    y = MARGIN + height + LINE / 2
    width = hud.text(f"{game.depth:,} m", right, y, 21, align="right")
    hud.image("depth", right - width - 11, y, 20)


def _counter(
    hud: Hud, icon: str, count: str, x: float, y: float, colour: tuple[int, int, int] = CREAM, size: int = 21
) -> float:
    """An icon and a number. Gives their width."""
    hud.image(icon, x + ICON / 2, y, ICON)
    return ICON + 2 + hud.text(count, x + ICON + 2, y, size, colour)
