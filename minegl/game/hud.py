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

MARGIN, ICON, SLOT = 14, 28, 56  # Points.
ERROR_COLUMNS = 100  # An error is wrapped at this many characters, which fit the narrowest window.
FAINT, ALARM = (214, 200, 182), (255, 150, 130)


def purse(hud: Hud, progress: Progress) -> None:
    hearts = max(progress.hearts, START_HEARTS)
    width = hearts * (ICON + 2) + 50 + 13 * len(f"{progress.gold:,}")
    x, y = MARGIN + 26, MARGIN + 23
    hud.panel(MARGIN + width / 2, y, width, 46)
    for heart in range(hearts):
        hud.image("heart" if heart < progress.hearts else "heart_empty", x, y, ICON)
        x += ICON + 2
    hud.image("nugget", x + 10, y, ICON - 2)
    hud.text(f"{progress.gold:,}", x + 26, y, 21, GOLDEN)
    if progress.haste:
        hud.image("bolt", MARGIN + 20, y + 44, ICON)
        hud.text(str(ceil(progress.haste)), MARGIN + 36, y + 44, 21, MYSTERIOUS)


def belt(hud: Hud, mine: Mine) -> None:
    """A slot for each item, with its count and its key. The shop's slot beckons when it has an upgrade."""
    progress, y = mine.progress, hud.height - MARGIN - SLOT / 2
    slots = [("torch", progress.torches, keys.TORCH)] if mine.has_torches else []
    slots.append(("dynamite", progress.dynamite, keys.DYNAMITE))
    if mine.world.has_liquid or progress.water:
        slots.append(("flask", progress.water, keys.WATER))
    x = MARGIN + SLOT / 2
    for icon, count, key in slots:
        _slot(hud, x, y, mine.input.prompt(key))
        hud.image(icon, x - 3, y + 1, 34, opacity=1 if count else 0.35)
        hud.text(str(count), x + SLOT / 2 - 2, y + 15, 16, align="right")
        x += SLOT + 6
    _slot(hud, x, y, mine.input.prompt(keys.SHOP))
    tempting = any(offer.affordable(progress) for offer in upgrades(progress))
    hud.image("shop", x, y + 2 - tempting * 5 * abs(sin(5 * mine.time)), 38)
    if tempting:
        hud.text("An upgrade!", x + SLOT / 2 + 6, y, 17, GOLDEN)


def _slot(hud: Hud, x: float, y: float, prompt: str) -> None:
    hud.panel(x, y, SLOT, SLOT)
    hud.text(prompt, x, y - SLOT / 2 - 3, 14, align="centre", keys=True)


def goal(hud: Hud, progress: Progress, x: float, y: float) -> None:
    """The runes that he has and the way from (x, y) to the next, or how much gold he still needs."""
    middle, top = hud.width / 2, MARGIN + 23
    if progress.won_after:
        hud.label(f"Won in {minutes_and_seconds(progress.won_after)}", middle, top, 17, GOLDEN)
    elif progress.goal:
        found, runes = len(progress.camps), len(progress.camps) + len(progress.runes)
        width = runes * ICON + 136
        left = middle - width / 2 + 26
        hud.panel(middle, top, width, 46)
        for rune in range(runes):
            hud.image("rune" if rune < found else "rune_empty", left + rune * ICON, top, ICON + 2)
        dx, dy = progress.goal[0] + 0.5 - x, progress.goal[1] + 0.5 - y
        hud.image(_arrow(round(degrees(atan2(dy, dx)) / 10) * 10), left + runes * ICON + 8, top, 32)
        hud.text(f"{hypot(dx, dy):,.0f} m", left + runes * ICON + 26, top, 18, MYSTERIOUS)
    elif progress.target:
        hud.label(f"{progress.mined:,} of {progress.target:,} gold dug", middle, top, 17, GOLDEN)


@lru_cache(maxsize=40)
def _arrow(angle: int) -> Image.Image:
    return load_image("arrow").rotate(-angle, Image.Resampling.BICUBIC)


def whereabouts(hud: Hud, minimap: Minimap, depth: int, day: int, *, night: bool) -> None:
    image = minimap.image(max(round(3 * hud.scale), 1))
    width, height = image.width / hud.scale, image.height / hud.scale
    right, y = hud.width - MARGIN, MARGIN + height + 19
    hud.paste(image, right, MARGIN + height / 2, align="right")
    hud.panel(right - width / 2, y, width, 32)
    hud.image("moon" if night else "sun", right - width + 18, y, 20)
    hud.text(f"Day {day}", right - width + 30, y, 15, FAINT)
    hud.text(f"{depth:,} m", right - 8, y, 17, align="right")


def banner(hud: Hud, text: str, opacity: float) -> None:
    hud.text(text, hud.width / 2, hud.height * 0.22, 38, CREAM, align="centre", opacity=opacity)


def hint(hud: Hud, text: str, opacity: float) -> None:
    hud.label(text, hud.width / 2, hud.height - 122, 19, opacity=opacity)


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
