"""What miners have left behind. Each function paints one variant on a sheet."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from tools.decor_art.minerals import STONE
from tools.decor_art.sheet import FOOT, Palette, Sheet, curve, oval, placed

WOOD = "#1a100c", "#3e281a", "#68482c", "#946e44", "#c8a470"
IRON = "#14141a", "#34323a", "#5c5658", "#8c8480", "#c8c0b4"
RUST = "#1c1010", "#48281e", "#78442c", "#a06c48", "#c8a078"
ROOF = "#281210", "#58261e", "#8c422e", "#b46c48", "#dca474"
ROPE = "#40301c", "#947848", "#dcc48c"
FLAME = "#c05818", "#ffb040", "#fff4c0"


def mine_head(sheet: Sheet, variant: int) -> None:
    """A timber headframe with its wheel, and the winding shed beside it."""
    foot, x = sheet.height - FOOT, 2.1
    hub = x, 0.95
    for left in np.arange(3.95, 5.9, 0.27):
        _beam(
            sheet,
            (left, foot + 0.15),
            (left, foot - 1.75 + 0.22 * (left - 3.95)),
            0.27,
            -0.1,
            streaks=(0.05, 0.6),
        )
    _beam(sheet, (4.45, foot + 0.1), (4.45, foot - 1.15), 0.6, -0.45)
    _beam(sheet, (5.1, foot - 0.85), (5.62, foot - 0.85), 0.44, 0.1)
    for pane_x, pane_y in (5.25, 0.94), (5.47, 0.94), (5.25, 0.76), (5.47, 0.76):
        sheet.lump(
            placed([(-1, -0.8), (1, -0.8), (1, 0.8), (-1, 0.8)], pane_x, foot - pane_y, 0, 0.085),
            FLAME,
            glow=1,
            bevel=0.01,
        )
    sheet.tube([(5.5, foot - 1.6), (5.5, foot - 2.3)], 0.08, IRON)
    _beam(sheet, (5.35, foot - 2.33), (5.65, foot - 2.33), 0.09, 0, IRON)
    for row in range(3):
        for left in np.arange(3.72 + 0.1 * row, 5.9 - 0.08 * row, 0.24):
            y = foot - 1.82 + 0.22 * (left - 3.95) - 0.16 * row
            shingle = placed([(0, -0.1), (0.24, -0.1), (0.24, 0.1), (0.12, 0.15), (0, 0.1)], left, y, 12)
            sheet.lump(shingle, ROOF, bevel=0.012, tilt=(0, -0.2), tone=sheet.between(-0.15, 0.08))
    sheet.tube([(x + 0.35, 0.33), (4.3, foot - 2.15)], 0.022, ROPE, ink=0.4)
    _beam(sheet, (x + 0.4, 1.75), (3.85, foot + 0.15), 0.17, -0.12)

    def leg(side: int, y: float) -> tuple[float, float]:
        return x + side * (0.5 + 0.17 * (y - 1.6)), y

    levels = 1.75, 2.85, 4.0
    for upper, lower in itertools.pairwise(levels):
        for side in -1, 1:
            _beam(sheet, leg(side, upper), leg(-side, lower), 0.11, -0.12)
    for side in -1, 1:
        _beam(sheet, leg(side, 1.6), leg(side, foot + 0.15), 0.22, streaks=(0.05, 0.6))
        sheet.lump(oval(leg(side, foot)[0], foot + 0.05, 0.3, 0.24), STONE)
    for y in levels:
        _beam(sheet, (leg(-1, y)[0] - 0.3, y), (leg(1, y)[0] + 0.3, y), 0.19, 0.08, streaks=(0.6, 0.05))
    _wheel(sheet, *hub, 0.7, 8, ROOF)
    for side in -1, 1:
        _beam(sheet, hub, (x + 0.42 * side, 1.68), 0.12)
    sheet.lump(oval(*hub, 0.12, 0.12), IRON, tone=0.15)
    sheet.tube([(x, 4.05), (x, 4.6)], 0.02, ROPE, ink=0.4)
    sheet.tube(oval(x, 4.85, 0.2, 0.25, 180, 360), 0.018, IRON)
    sheet.lump([(x - 0.26, 4.82), (x + 0.26, 4.82), (x + 0.2, 5.25), (x - 0.2, 5.25)], RUST, tone=0.08)
    _lantern(sheet, 0.98, 2.92)
    _barrel(sheet, 0.5, foot)


def headframe(sheet: Sheet, variant: int) -> None:
    """The tall winding tower over the shaft of `depths`, with its winch and some crates."""
    foot, x = sheet.height, sheet.width / 2
    hub, drum, levels = (x, 1.35), (8.05, 8.2), (2.9, 4.9, 6.9)

    def leg(side: int, y: float) -> tuple[float, float]:
        return x + side * (0.95 + 0.185 * (y - levels[0])), y

    _timber(sheet, (x + 0.7, 3.1), (7.55, foot + 0.1), 0.26, -0.06)
    _timber(sheet, leg(1, levels[2]), (6.85, levels[2]), 0.18, -0.06)
    for upper, lower in itertools.pairwise(levels):
        for side in -1, 1:
            _timber(sheet, leg(side, upper), leg(-side, lower), 0.17, -0.04)
    sheet.tube([(x + 1.02, 0.95), (drum[0] + 0.25, drum[1] - 0.15)], 0.028, ROPE, ink=0.5)
    for side in -1, 1:
        _timber(sheet, leg(side, 8.05), (x + 0.75 * side, levels[2]), 0.18, 0.02)
        _timber(sheet, leg(side, 2.8), leg(side, foot), 0.38, 0.14)
        leg_x = leg(side, foot)[0]
        sheet.lump(placed([(-0.3, -0.4), (0.3, -0.4), (0.42, 0.1), (-0.42, 0.1)], leg_x, foot), STONE)
    for y in levels:
        _timber(sheet, (leg(-1, y)[0] - 0.55, y), (leg(1, y)[0] + 0.55, y), 0.32, 0.24)
        for side in -1, 1:
            _bolted_plate(sheet, *leg(side, y))

    sheet.tube([(x - 1.08, 1.4), (x - 1.08, 2.75)], 0.028, ROPE, ink=0.5)
    _wheel(sheet, *hub, 1.1, 12, ROOF)
    for side in -1, 1:
        _timber(sheet, hub, (x + 0.68 * side, 2.78), 0.2, 0.14)
    sheet.lump(oval(*hub, 0.22, 0.22), IRON, tone=0.15)
    sheet.lump(oval(*hub, 0.1, 0.1), ROPE, bevel=0.03)
    sheet.tube([(x, 7.05), (x, 7.45)], 0.025, ROPE, ink=0.4)
    sheet.tube(oval(x, 7.75, 0.27, 0.32, 180, 360), 0.022, IRON)
    sheet.lump([(x - 0.34, 7.72), (x + 0.34, 7.72), (x + 0.26, 8.25), (x - 0.26, 8.25)], RUST, tone=0.12)
    _beam(sheet, (x - 0.38, 7.74), (x + 0.38, 7.74), 0.08, 0.15, IRON)

    for radius in 0.36, 0.29, 0.22, 0.15:
        sheet.tube(oval(*drum, radius, radius), 0.04, ROPE, ink=0.5)
    _wheel(sheet, *drum, 0.55, 6, IRON)
    for side in -1, 1:
        _timber(sheet, drum, (drum[0] + 0.5 * side, foot + 0.1), 0.16, 0.14)
    sheet.lump(oval(*drum, 0.1, 0.1), IRON, bevel=0.03, tone=0.2)
    _crate(sheet, 1.45, foot, 0.9)
    _crate(sheet, 1.35, foot - 0.92, 0.66)
    _barrel(sheet, 0.55, foot - 0.1)


def fences(sheet: Sheet, variant: int) -> None:
    """A length of fence, or a signpost."""
    foot, middle = sheet.height - FOOT, sheet.width / 2
    if variant == 0:
        _beam(sheet, (middle, foot + 0.2), (middle + 0.08, 0.1), 0.13)
        arrow = [(-0.45, -0.17), (0.33, -0.17), (0.55, 0), (0.33, 0.17), (-0.45, 0.17), (-0.38, 0)]
        sheet.lump(placed(arrow, middle + 0.08, 0.45, 14), WOOD, bevel=0.02, tone=0.2)
        sheet.tube(placed([(-0.25, 0), (0.25, 0)], middle + 0.08, 0.45, 14), 0.022, WOOD, tone=-0.4, ink=0)
        return
    for x in 0.25, middle, sheet.width - 0.25:
        _beam(
            sheet, (x, foot + 0.2), (x + sheet.between(-0.09, 0.09), foot - sheet.between(0.85, 1.05)), 0.14
        )
    _beam(sheet, (0.08, foot - 0.7), (sheet.width - 0.08, foot - 0.66), 0.11, 0.12)
    _beam(sheet, (0.08, foot - 0.38), (middle + 0.5 * variant - 0.2, foot - 0.6 + 0.25 * variant), 0.11, 0.08)


def pit_props(sheet: Sheet, variant: int) -> None:
    """A post with a cap and braces."""
    middle, top, bottom = sheet.width / 2, FOOT, sheet.height
    for side in -1, 1:
        _beam(sheet, (middle, top + 0.95), (middle + 0.52 * side, top + 0.2), 0.13, -0.08)
    _beam(sheet, (middle, top), (middle + sheet.between(-0.06, 0.06), bottom), 0.26, streaks=(0.04, 0.7))
    _beam(sheet, (0.06, top + 0.13), (sheet.width - 0.06, top + 0.13), 0.3, 0.06, streaks=(0.6, 0.04))
    for y in top + 0.98, bottom - 0.8:
        _beam(sheet, (middle - 0.16, y), (middle + 0.16, y), 0.12, 0, IRON)
    if variant == 1:
        _lantern(sheet, middle + 0.52, top + 0.4)
    sheet.shadow()


def rails(sheet: Sheet, variant: int) -> None:
    """A length of track, with a cart left on it or with its end bent up."""
    foot, middle = sheet.height - FOOT, sheet.width / 2
    for x in np.arange(0.3, sheet.width - 0.1, 0.48):
        _beam(sheet, (x - 0.13, foot), (x + 0.13, foot), 0.26, 0.05)
    y = foot - 0.17
    end = sheet.width - 0.08, y - (0.3 if variant == 1 else 0)
    sheet.tube(
        curve((0.08, y), (middle, y), (sheet.width - 0.7, y), (sheet.width - 0.4, y), end),
        0.048,
        IRON,
        tone=0.22,
    )
    if variant == 0:
        for x, radius in (-0.32, 0.2), (0.3, 0.18), (0, 0.26):
            sheet.lump(oval(middle + x, y - 0.9, radius, 0.85 * radius), STONE, tone=-0.15)
        sheet.lump(
            placed([(-0.66, -0.88), (0.66, -0.88), (0.52, -0.22), (-0.52, -0.22)], middle, y), RUST, tone=0.06
        )
        for x in -0.3, 0.3:
            _beam(sheet, (middle + 1.15 * x, y - 0.85), (middle + x, y - 0.25), 0.09, 0, IRON)
        _beam(sheet, (middle - 0.72, y - 0.88), (middle + 0.72, y - 0.88), 0.13, 0.15, IRON)
        for x in -0.33, 0.33:
            _wheel(sheet, middle + x, y - 0.22, 0.15, 4, IRON)
    sheet.shadow()


def stores(sheet: Sheet, variant: int) -> None:
    """A barrel, a pick, or a wheel. There is no crate, as that would look like a block."""
    foot, middle = sheet.height - FOOT, sheet.width / 2
    if variant == 0:
        _barrel(sheet, middle, foot)
    elif variant == 1:
        sheet.tube([(middle - 0.05, foot - 0.2), (middle + 0.36, foot - 0.9)], 0.04, WOOD, tone=0.2)
        head = curve((middle - 0.42, foot - 0.3), (middle, foot - 0.34), (middle + 0.25, foot + 0.1))
        sheet.tube(head, [0.012, 0.07, 0.02], IRON, tone=0.2)
    else:
        _wheel(sheet, middle, foot - 0.28, 0.38, 6, WOOD)
    sheet.shadow()


def boards(sheet: Sheet, variant: int) -> None:
    """Planks that are nailed to a wall."""
    for y, slope in ((0.4, 0.06), (0.72, -0.04), (1.05, 0.1)) if variant else ((0.75, 0.4), (0.75, -0.36)):
        ends = (sheet.between(0.15, 0.35), y - slope), (sheet.width - sheet.between(0.15, 0.35), y + slope)
        _beam(sheet, *ends, 0.22, -0.14, streaks=(0.6, 0.04))
    sheet.shadow()


def cobwebs(sheet: Sheet, variant: int) -> None:
    """Hung from the top of the sheet."""
    angles = np.radians(np.linspace(8, 172, 7) + sheet.chance.uniform(-7, 7, 7))
    spokes = np.column_stack([0.47 * sheet.width * np.cos(angles), 0.92 * sheet.height * np.sin(angles)])
    centre, silk = np.array([sheet.width / 2, 0.05]), ("#c8c8d0", "#e8e8f0")
    for spoke in spokes:
        sheet.tube([centre, centre + spoke], 0.009, silk, ink=0)
    for share in 0.35, 0.53, 0.71, 0.9:
        for one, other in zip(spokes * share, spokes[1:] * share, strict=False):
            if sheet.between(0, 1) < 0.88:
                sheet.tube(centre + curve(one, 0.42 * (one + other), other), 0.008, silk, ink=0)
    sheet.fade(np.full_like(sheet.x, 0.6))


def _beam(
    sheet: Sheet,
    start: ArrayLike,
    end: ArrayLike,
    width: float,
    tone: float = 0.0,
    palette: Palette = WOOD,
    streaks: tuple[float, float] | None = None,
) -> None:
    """`streaks` is the size of the wood's grain, across and down. A beam is nailed at each end."""
    if streaks:
        sheet.grain = 1.3 * sheet.noise(*streaks)
    first, last = np.array(start, float), np.array(end, float)
    along = (last - first) / np.hypot(*(last - first))
    across = width / 2 * np.array([-along[1], along[0]])
    outline = [first + across, last + across, last - across, first - across]
    sheet.lump(outline, palette, bevel=0.022, tone=tone + sheet.between(-0.05, 0.05))
    for x, y in (first + 0.1 * along, last - 0.1 * along) if width > 0.15 else ():
        sheet.lump(oval(x, y, 0.025, 0.025), IRON, bevel=0.01, ink=0.3)


def _timber(sheet: Sheet, start: ArrayLike, end: ArrayLike, width: float, tone: float) -> None:
    """A heavy beam, whose grain and splits run along it at any angle."""
    first, last = np.array(start, float), np.array(end, float)
    along = (last - first) / np.hypot(*(last - first))
    across = np.array([-along[1], along[0]])
    rings = (sheet.x * across[0] + sheet.y * across[1] + 0.035 * sheet.noise(0.5)) * 70
    sheet.grain = 0.45 * np.sin(rings) + 0.4 * np.sin(0.43 * rings) + 0.5 * sheet.noise(0.4)
    _beam(sheet, first, last, width, tone)
    for _ in range(int(np.hypot(*(last - first)) * width * 2.5)):
        middle = (
            first + (last - first) * sheet.between(0.15, 0.85) + across * width * sheet.between(-0.3, 0.3)
        )
        split = [middle - 0.25 * along, middle, middle + 0.25 * along]
        sheet.tube(split, [0.002, 0.013, 0.002], WOOD, tone=-0.3, ink=0)
    sheet.grain = 0.6 * sheet.noise(0.14)


def _bolted_plate(sheet: Sheet, x: float, y: float) -> None:
    sheet.lump(placed([(-1, -1), (1, -1), (1, 1), (-1, 1)], x, y, 0, 0.2), IRON, bevel=0.015)
    for dx, dy in itertools.product((-0.1, 0.1), repeat=2):
        sheet.lump(oval(x + dx, y + dy, 0.035, 0.035), IRON, bevel=0.015, tone=0.35, ink=0.4)


def _crate(sheet: Sheet, x: float, foot: float, side: float) -> None:
    left, right, top = x - side / 2, x + side / 2, foot - side
    for board in np.linspace(left + side / 8, right - side / 8, 4):
        _timber(sheet, (board, top), (board, foot), side / 4 - 0.02, 0.04)
    _timber(sheet, (left + 0.06, foot - 0.08), (right - 0.06, top + 0.08), 0.12, 0.2)
    for y in top + 0.07, foot - 0.07:
        _timber(sheet, (left, y), (right, y), 0.14, 0.26)


def _wheel(sheet: Sheet, x: float, y: float, radius: float, spokes: int, palette: Palette) -> None:
    for angle in np.arange(spokes) * 360 / spokes + 10:
        sheet.tube(placed([(0, 0), (radius, 0)], x, y, angle), 0.02 + 0.02 * radius, palette)
    sheet.tube(oval(x, y, radius, radius), 0.04 + 0.05 * radius, palette, tone=0.08)
    sheet.lump(oval(x, y, 0.06, 0.06), IRON, bevel=0.02, tone=0.2)


def _barrel(sheet: Sheet, x: float, foot: float) -> None:
    sheet.grain = sheet.noise(0.05, 0.6)
    heights = np.linspace(-1, 1, 9)
    bulge = 0.33 - 0.08 * heights**2
    for left in -1, 0.6, -0.6, 0.2, -0.2:
        sides = [
            np.column_stack([x + bulge * share, foot - 0.33 + 0.45 * heights]) for share in (left, left + 0.4)
        ]
        sheet.lump(
            np.vstack([sides[0], sides[1][::-1]]),
            WOOD,
            bevel=0.012,
            tilt=(0.8 * (left + 0.2), 0),
            tone=0.1,
            ink=0.4,
        )
    for y in foot - 0.6, foot - 0.14:
        sheet.tube(curve((x - 0.29, y), (x, y + 0.04), (x + 0.29, y)), 0.035, IRON, tone=0.1)


def _lantern(sheet: Sheet, x: float, y: float) -> None:
    """It hangs from (x, y)."""
    sheet.tube([(x, y - 0.1), (x, y + 0.2)], 0.014, IRON)
    sheet.lump(oval(x, y + 0.42, 0.12, 0.16), FLAME, glow=1, tone=0.15)
    sheet.lump([(x, y + 0.15), (x + 0.16, y + 0.32), (x - 0.16, y + 0.32)], IRON, bevel=0.02)
    sheet.tube([(x - 0.1, y + 0.57), (x + 0.1, y + 0.57)], 0.03, IRON)
