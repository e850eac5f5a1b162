"""What is drawn over the mine: the miner's belongings, the way to go, the map, and the cards."""

import textwrap
from functools import lru_cache
from math import atan2, ceil, degrees, hypot, sin

from PIL import Image

from minegl.game import keys
from minegl.game.effects import GOLDEN, MYSTERIOUS
from minegl.game.mine import Mine
from minegl.game.minimap import Minimap
from minegl.game.progress import START_HEARTS, Progress, minutes_and_seconds
from minegl.game.shop import UPGRADES, upgrades
from minegl.kit import CREAM, Hud, Input, load_image

MARGIN, ICON, SLOT, BAR = 14, 28, 56, 46  # Points.
TOP = MARGIN + BAR / 2  # The middle of the bars along the top.
ERROR_COLUMNS = 100  # An error is wrapped at this many characters, which fit the narrowest window.
FAINT, ALARM = (214, 200, 182), (255, 150, 130)


def purse(hud: Hud, progress: Progress) -> None:
    hud.group(_hearts_and_gold, progress.hearts, progress.gold)
    if progress.haste:
        hud.image("bolt", MARGIN + 20, TOP + 44, ICON)
        hud.text(str(ceil(progress.haste)), MARGIN + 36, TOP + 44, 21, MYSTERIOUS)


def _hearts_and_gold(hud: Hud, hearts: int, gold: int) -> None:
    places, amount = max(hearts, START_HEARTS), f"{gold:,}"
    width, x = places * (ICON + 2) + 58 + hud.text_width(amount, 21), MARGIN + 26
    hud.panel(MARGIN + width / 2, TOP, width, BAR)
    for place in range(places):
        hud.image("heart" if place < hearts else "heart_empty", x, TOP, ICON)
        x += ICON + 2
    hud.image("nugget", x + 10, TOP, ICON - 2)
    hud.text(amount, x + 26, TOP, 21, GOLDEN)


def belt(hud: Hud, mine: Mine) -> None:
    """A slot for each item, with its count and its key. The shop's slot says when it has an upgrade."""
    progress, prompt = mine.progress, mine.input.prompt
    slots = [("torch", str(progress.torches), prompt(keys.TORCH))] if mine.has_torches else []
    slots.append(("dynamite", str(progress.dynamite), prompt(keys.DYNAMITE)))
    if mine.world.has_liquid or progress.water:
        slots.append(("flask", str(progress.water), prompt(keys.WATER)))
    hud.group(_slots, *slots, ("shop", "", prompt(keys.SHOP)))
    if offer := next((offer for offer in upgrades(progress) if offer.affordable(progress)), None):
        x = MARGIN + (len(slots) + 1) * (SLOT + 6) + 6 * abs(sin(4 * mine.time))
        hud.text(f"You can buy: {offer.ware.name}", x, hud.height - MARGIN - SLOT / 2, 17, GOLDEN)


def _slots(hud: Hud, *slots: tuple[str, str, str]) -> None:
    x, y = MARGIN + SLOT / 2, hud.height - MARGIN - SLOT / 2
    for icon, count, prompt in slots:
        hud.panel(x, y, SLOT, SLOT)
        hud.image(icon, x - 3 * bool(count), y + 1, 34, opacity=0.35 if count == "0" else 1)
        hud.text(count, x + SLOT / 2 - 2, y + 15, 16, align="right")
        hud.text(prompt, x, y - SLOT / 2 - 3, 14, align="centre", keys=True)
        x += SLOT + 6


def goal(hud: Hud, progress: Progress, x: int, y: int) -> None:
    """The runes that he has and the way from this cell to the next, or how much gold he still needs."""
    if progress.won_after:
        hud.label(f"Won in {minutes_and_seconds(progress.won_after)}", hud.width / 2, TOP, 17, GOLDEN)
    elif progress.goal:
        found = len(progress.camps)
        hud.group(_runes, found, found + len(progress.runes))
        dx, dy = progress.goal[0] - x, progress.goal[1] - y
        place = hud.width / 2 + (found + len(progress.runes)) * ICON / 2 - 34
        hud.image(_arrow(round(degrees(atan2(dy, dx)) / 10) * 10), place, TOP, 32)
        hud.text(f"{hypot(dx, dy):,.0f} m", place + 18, TOP, 18, MYSTERIOUS)
    elif progress.target:
        hud.label(f"{progress.mined:,} of {progress.target:,} gold dug", hud.width / 2, TOP, 17, GOLDEN)


def _runes(hud: Hud, found: int, runes: int) -> None:
    width = runes * ICON + 136
    hud.panel(hud.width / 2, TOP, width, BAR)
    for rune in range(runes):
        x = (hud.width - width) / 2 + 26 + rune * ICON
        hud.image("rune" if rune < found else "rune_empty", x, TOP, ICON + 2)


@lru_cache(maxsize=40)
def _arrow(angle: int) -> Image.Image:
    return load_image("arrow").rotate(-angle, Image.Resampling.BICUBIC)


def whereabouts(hud: Hud, minimap: Minimap, progress: Progress, depth: int) -> None:
    image = minimap.image(max(round(3 * hud.scale), 1))
    width, height = image.width / hud.scale, image.height / hud.scale
    right, y = hud.width - MARGIN, MARGIN + height + 19
    hud.paste(image, right, MARGIN + height / 2, align="right")
    hud.group(_calendar, right - width, y, width, progress.day, progress.night)
    hud.text(f"{depth:,} m", right - 8, y, 17, align="right")


def _calendar(hud: Hud, left: float, y: float, width: float, day: int, night: bool) -> None:
    hud.panel(left + width / 2, y, width, 32)
    hud.image("moon" if night else "sun", left + 18, y, 20)
    hud.text(f"Day {day}", left + 30, y, 15, FAINT)


def banner(hud: Hud, text: str, opacity: float) -> None:
    hud.text(text, hud.width / 2, hud.height * 0.26, 38, CREAM, align="centre", opacity=opacity)


def hint(hud: Hud, text: str, opacity: float) -> None:
    hud.label(text, hud.width / 2, TOP + 48, 18, opacity=opacity)


def error(hud: Hud, message: str) -> None:
    lines = textwrap.wrap(message, ERROR_COLUMNS)
    hud.label("\n".join(lines), hud.width / 2, hud.height - MARGIN - 12 * len(lines), 16, ALARM)


def logo(hud: Hud) -> None:
    hud.image("logo", hud.width / 4, hud.height * 0.24, 200)


def controls(hud: Hud, record: Input) -> None:
    prompt, on_pad = record.prompt, record.device == "pad"
    rows = (
        ("[Left stick]" if on_pad else "[W] [A] [S] [D]", "walk, climb and dig"),
        ("[Right stick]" if on_pad else "[Click]", "dig any block beside you"),
        (prompt(keys.JUMP), "jump, also off walls; swim"),
        (prompt(keys.TORCH), "put up a torch"),
        (prompt(keys.DYNAMITE), "light dynamite"),
        (prompt(keys.WATER), "throw water"),
        (prompt(keys.SHOP), "shop"),
        (prompt(keys.TILT), "flat or tilted view"),
        ("[LT] [RT]" if on_pad else "[Wheel]", "zoom"),
    )
    hud.card("Controls", rows, hud.width * 0.26, hud.height * 0.5, 19)


def results(hud: Hud, progress: Progress) -> None:
    owned = sum(getattr(progress, stock) for stock in UPGRADES)
    rows = (
        ("Time", minutes_and_seconds(progress.won_after)),
        ("Days in the mine", str(progress.day)),
        ("Gold found", f"{progress.mined:,}"),
        ("Blocks dug", f"{progress.dug:,}"),
        ("Upgrades", f"{owned} of {sum(map(len, UPGRADES.values()))}"),
        ("Beetles outwitted", str(progress.beetles)),
        ("Rescues", str(progress.rescues)),
    )
    x, y = hud.width * 0.27, hud.height * 0.55
    hud.card("The relic is yours!" if progress.relic else "You struck it rich!", rows, x, y, 22)
    hud.image("relic" if progress.relic else "nugget", x, y - 228, 130)
