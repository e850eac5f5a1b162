"""What is drawn over the mine: the miner's belongings, the way to go, the map, and the cards."""

import textwrap
from functools import lru_cache
from math import atan2, ceil, degrees, hypot

from PIL import Image

from minegl.game import keys
from minegl.game.effects import GOLDEN, MYSTERIOUS
from minegl.game.mine import Mine
from minegl.game.miner import Miner
from minegl.game.minimap import ACROSS, DOWN, Minimap
from minegl.game.progress import LAMP_TIMES, START_HEARTS, Progress, minutes_and_seconds
from minegl.game.shop import UPGRADES, upgrades
from minegl.game.trials import Trial
from minegl.kit import CREAM, Hud, Input, load_image

MARGIN, ICON, SLOT, BAR = 14, 28, 56, 46  # Points.
TOP = MARGIN + BAR / 2  # The middle of the bars along the top.
ERROR_COLUMNS = 100  # An error is wrapped at this many characters, which fit the narrowest window.
GAUGE_WIDTH, GAUGE_HEIGHT, MAP_CELL = 150, 14, 4  # Points.
WARNING_TIME = 8.0  # He is told to turn back when he has this many seconds of oil to spare.
FAINT, ALARM = (214, 200, 182), (255, 150, 130)
# The lamp's gauge shows the oil that is burnt, what he can spare, and what the way back will take.
BURNT, SPARE, NEEDED = (58, 46, 50), (255, 200, 90), (226, 72, 50)


def in_play(hud: Hud, mine: Mine, miner: Miner, minimap: Minimap) -> None:
    """All that is shown beside the purse while no menu is open."""
    seconds_back = miner.rope.seconds_back
    _trip(hud, mine.progress, seconds_back)
    _belt(hud, mine)
    _offer(hud, mine)
    _whereabouts(hud, minimap, mine, miner.cell)
    _goal(hud, mine, *miner.cell)
    _advice(hud, mine, seconds_back)
    if (opacity := mine.banner_opacity) > 0:
        hud.text(mine.banner, hud.width / 2, hud.height * 0.26, 38, CREAM, align="centre", opacity=opacity)


def purse(hud: Hud, progress: Progress) -> None:
    hud.group(_hearts_and_gold, progress.hearts, progress.gold)


def _hearts_and_gold(hud: Hud, hearts: int, gold: int) -> None:
    places, amount = max(hearts, START_HEARTS), f"{gold:,}"
    width, x = places * (ICON + 2) + 58 + hud.text_width(amount, 21), MARGIN + 26
    hud.panel(MARGIN + width / 2, TOP, width, BAR)
    for place in range(places):
        hud.image("heart" if place < hearts else "heart_empty", x, TOP, ICON)
        x += ICON + 2
    hud.image("nugget", x + 10, TOP, ICON - 2)
    hud.text(amount, x + 26, TOP, 21, GOLDEN)


def _trip(hud: Hud, progress: Progress, seconds_back: float) -> None:
    """What he weighs up before one more block: the oil that is left, and the gold that he could lose."""
    full = LAMP_TIMES[progress.lamp]
    oil, needed = (round(GAUGE_WIDTH * min(max(part / full, 0), 1)) for part in (progress.oil, seconds_back))
    hud.group(_lamp, oil, needed)
    if progress.bag:
        hud.group(_bag, progress.bag)


def _lamp(hud: Hud, oil: int, needed: int) -> None:
    y, left = TOP + BAR, MARGIN + 46
    hud.panel(MARGIN + GAUGE_WIDTH / 2 + 30, y, GAUGE_WIDTH + 60, BAR - 8)
    hud.image("lamp", MARGIN + 25, y, ICON)
    for points, colour in ((GAUGE_WIDTH, BURNT), (oil, SPARE), (min(needed, oil), NEEDED)):
        size = round(points * hud.scale), ceil(GAUGE_HEIGHT * hud.scale)
        if all(size):
            hud.paste(Image.new("RGB", size, colour), left, y, align="left")
    hud.image("camp", left + needed, y - 3, 24)


def _bag(hud: Hud, gold: int) -> None:
    y, amount = TOP + 2 * BAR - 4, f"+{gold:,}"
    width = 54 + hud.text_width(amount, 19)
    hud.panel(MARGIN + width / 2, y, width, BAR - 8)
    hud.image("shop", MARGIN + 25, y, ICON - 2)
    hud.text(amount, MARGIN + 42, y, 19, GOLDEN)


def _belt(hud: Hud, mine: Mine) -> None:
    """A slot for each item, with its count and its key."""
    progress, prompt = mine.progress, mine.input.prompt
    slots = [("torch", str(progress.torches), prompt(keys.TORCH))] if mine.has_torches else []
    slots.append(("dynamite", str(progress.dynamite), prompt(keys.DYNAMITE)))
    if mine.world.has_liquid or progress.water:
        slots.append(("flask", str(progress.water), prompt(keys.WATER)))
    slots.append(("rope", "", prompt(keys.ROPE)))
    hud.group(_slots, *slots)


def _offer(hud: Hud, mine: Mine) -> None:
    """What he can do at a camp, or else what his gold would buy there."""
    progress, prompt = mine.progress, mine.input.prompt
    wares = [offer.ware for offer in upgrades(progress) if not offer.sold_out]
    ware = next((ware for ware in wares if ware.price <= progress.gold + progress.bag), None)
    if mine.at_camp:
        text = f"{prompt(keys.SHOP)} Shop" + (f": you can buy the {ware.name.lower()}" if ware else "")
        if len(progress.camps) > 1:
            text += f"     {prompt(keys.TRAVEL)} Travel"
        hud.label(text, hud.width / 2, hud.height * 0.78, 19, GOLDEN if ware else CREAM)
    elif ware and not progress.relic_taken:
        text = f"Enough for the {ware.name.lower()}, at a camp"
        hud.label(text, hud.width - 200, hud.height - MARGIN - SLOT / 2, 17, GOLDEN)


def _slots(hud: Hud, *slots: tuple[str, str, str]) -> None:
    x, y = MARGIN + SLOT / 2, hud.height - MARGIN - SLOT / 2
    for icon, count, prompt in slots:
        hud.panel(x, y, SLOT, SLOT)
        hud.image(icon, x - 3 * bool(count), y + 1, 34, opacity=0.35 if count == "0" else 1)
        hud.text(count, x + SLOT / 2 - 2, y + 15, 16, align="right")
        hud.text(prompt, x, y - SLOT / 2 - 3, 14, align="centre", keys=True)
        x += SLOT + 6


def _goal(hud: Hud, mine: Mine, x: int, y: int) -> None:
    """The runes that he has and the way from this cell to the next, or how much gold he still needs."""
    progress = mine.progress
    if trials := mine.actors(Trial):
        hud.label(f"Hold out for {ceil(trials[0].seconds - trials[0].age)}", hud.width / 2, TOP, 22, ALARM)
    elif progress.won_after:
        hud.label(f"Won in {minutes_and_seconds(progress.won_after)}", hud.width / 2, TOP, 17, GOLDEN)
    elif progress.escaping:
        hud.label("Bring the relic to the surface", hud.width / 2, TOP, 18, MYSTERIOUS)
    elif progress.goal:
        found = progress.runes_found
        hud.group(_runes, found, found + len(progress.runes))
        dx, dy = progress.goal[0] - x, progress.goal[1] - y
        place = hud.width / 2 + (found + len(progress.runes)) * ICON / 2 - 34
        hud.image(_arrow(round(degrees(atan2(dy, dx)) / 10) * 10), place, TOP, 32)
        hud.text(f"{hypot(dx, dy):,.0f} m", place + 18, TOP, 18, MYSTERIOUS)
    elif progress.target:
        hud.label(f"{progress.mined:,} of {progress.target:,} gold at camp", hud.width / 2, TOP, 17, GOLDEN)


def _runes(hud: Hud, found: int, runes: int) -> None:
    width = runes * ICON + 136
    hud.panel(hud.width / 2, TOP, width, BAR)
    for rune in range(runes):
        x = (hud.width - width) / 2 + 26 + rune * ICON
        hud.image("rune" if rune < found else "rune_empty", x, TOP, ICON + 2)


@lru_cache(maxsize=40)
def _arrow(angle: int) -> Image.Image:
    return load_image("arrow").rotate(-angle, Image.Resampling.BICUBIC)


def _whereabouts(hud: Hud, minimap: Minimap, mine: Mine, cell: tuple[int, int]) -> None:
    """The map, with the camps that are on it. The goal is shown at its edge until it comes into view."""
    zoom = max(round(MAP_CELL * hud.scale), 1)
    image, points = minimap.image(cell, zoom), zoom / hud.scale
    width, height = image.width / hud.scale, image.height / hud.scale
    x, y = hud.width - MARGIN - width / 2, MARGIN + height / 2
    hud.paste(image, x, y)
    marks = [("camp", camp) for camp in mine.progress.camps]
    if mine.progress.goal:
        marks.append(("rune" if mine.progress.runes else "relic", mine.progress.goal))
    for icon, (column, row) in marks:
        dx, dy = column - minimap.centre[0], row - minimap.centre[1]
        beyond = max(abs(dx) / (ACROSS / 2 - 2), abs(dy) / (DOWN / 2 - 2), 1)
        if beyond == 1 or icon != "camp":
            hud.image(icon, x + dx / beyond * points, y + dy / beyond * points, 20)
    hud.image("marker", x, y, 13)
    zone = (mine.world.zone(cell[1]) or "depth").capitalize()
    hud.group(_place, x, MARGIN + height + 19, width, zone, max(cell[1] + 1 - mine.world.ground, 0))


def _place(hud: Hud, x: float, y: float, width: float, zone: str, depth: int) -> None:
    hud.panel(x, y, width, 32)
    hud.text(zone if depth else "Surface", x - width / 2 + 8, y, 15, FAINT)
    hud.text(f"{depth:,} m", x + width / 2 - 8, y, 17, align="right")


def _advice(hud: Hud, mine: Mine, seconds_back: float) -> None:
    progress, prompt, place = mine.progress, mine.input.prompt, (hud.width / 2, TOP + 48)
    if progress.escaping:
        hud.label(f"Hold {prompt(keys.JUMP)} and the relic lifts you through the rock", *place, 18, ALARM)
    elif progress.oil < seconds_back + WARNING_TIME:
        lamp = "Your oil is low" if progress.oil > 0 else "The dark hurts"
        hud.label(f"{lamp}! Hold {prompt(keys.ROPE)} to climb back to camp", *place, 18, ALARM)
    elif text := mine.hints.text(mine.input):
        hud.label(text, *place, 18, opacity=mine.hints.opacity)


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
        (prompt(keys.ROPE), "climb the rope back to camp"),
        (prompt(keys.TILT), "flat or tilted view"),
        ("[LT] [RT]" if on_pad else "[Wheel]", "zoom"),
    )
    hud.card("Controls", rows, hud.width * 0.26, hud.height * 0.5, 19)


def results(hud: Hud, progress: Progress) -> None:
    owned = sum(getattr(progress, stock) for stock in UPGRADES)
    rows = (
        ("Time", minutes_and_seconds(progress.won_after)),
        ("Gold found", f"{progress.mined:,}"),
        ("Blocks dug", f"{progress.dug:,}"),
        ("Upgrades", f"{owned} of {sum(map(len, UPGRADES.values()))}"),
        ("Beetles outwitted", str(progress.beetles)),
        ("Rescues", str(progress.rescues)),
    )
    x, y = hud.width * 0.27, hud.height * 0.55
    hud.card("The relic is yours!" if progress.relic else "You struck it rich!", rows, x, y, 22)
    hud.image("relic" if progress.relic else "nugget", x, y - 228, 130)
