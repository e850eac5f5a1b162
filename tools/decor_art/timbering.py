"""The props that the galleries of `depths` are fitted with.

They are painted at `CELL` of the sheet's blocks to a cell, which gives them finer lines than decor has.
Beams run on past the sheet's sides, so that the props of neighbouring cells join.
"""

import numpy as np

from tools.decor_art.minerals import STONE
from tools.decor_art.sheet import Sheet, oval, placed
from tools.decor_art.workings import IRON, WOOD

STEEL = "#181820", "#50525e", "#9094a4", "#c4c8d4", "#f4f4f8"
PAINT = "#280c08", "#6c2010", "#b0401c", "#dc6c34", "#f8b070"
CELL = 2
PAST = 0.3  # how far a beam runs on outside the sheet
RAIL_TOP = 0.42  # above the floor


def post(sheet: Sheet, variant: int) -> None:
    """A round log."""
    _grain(sheet, upright=True)
    sheet.tube([(1, -PAST), (1, CELL + PAST)], 0.36, WOOD, tone=0.13, ink=1)
    for x, top, bottom in (0.82, 0.1, 1.0), (1.03, 0.9, 1.9), (1.18, 0.2, 0.8):
        sheet.tube(
            [(x, top), (x + 0.02, (top + bottom) / 2), (x, bottom)],
            [0.004, 0.02, 0.004],
            WOOD,
            tone=-0.3,
            ink=0,
        )


def ladder(sheet: Sheet, variant: int) -> None:
    rungs = 0.5, 1.5
    _grain(sheet, upright=False)
    for y in rungs:
        sheet.tube([(0.4, y), (1.6, y)], 0.1, WOOD, tone=0.26, ink=1)
    _grain(sheet, upright=True)
    for x in 0.4, 1.6:
        _bar(sheet, x - 0.13, -PAST, x + 0.13, CELL + PAST, WOOD, 0.12)
        for y in rungs:
            _bolt(sheet, x, y)


def platform(sheet: Sheet, variant: int) -> None:
    """A plank on a light truss, which reaches down to any post that stands under it."""
    _grain(sheet, upright=False)
    for x in 0, CELL:
        sheet.tube([(x, 0.3), (1, 1.9)], 0.065, WOOD, tone=-0.04, ink=1)
    _bar(sheet, -PAST, 1.83, CELL + PAST, 1.98, WOOD, 0)
    _bar(sheet, -PAST, 0.04, CELL + PAST, 0.48, WOOD, 0.3)
    for y in 0.26, 1.9:
        _bolt(sheet, 1, y)


def rail(sheet: Sheet, variant: int) -> None:
    """Track across the whole sheet, on the ends of its sleepers."""
    foot, top = sheet.height, sheet.height - RAIL_TOP
    _grain(sheet, upright=False)
    sleepers = np.arange(0.5, sheet.width)
    for x in sleepers:
        _bar(sheet, x - 0.27, foot - 0.2, x + 0.27, foot + PAST, WOOD, 0.12)
    _bar(sheet, -PAST, top + 0.05, sheet.width + PAST, top + 0.22, IRON, -0.1)
    sheet.tube([(-PAST, top + 0.05), (sheet.width + PAST, top + 0.05)], 0.075, STEEL, tone=0.2, ink=1)
    for x in sleepers:
        _bolt(sheet, x, top + 0.23)


def cart(sheet: Sheet, variant: int) -> None:
    """A riveted tub that is heaped with stone, on its own length of track."""
    rail(sheet, variant)
    middle, axle = sheet.width / 2, sheet.height - RAIL_TOP - 0.42
    rim, bottom = axle - 1.65, axle - 0.05
    sheet.grain = 0.6 * sheet.noise(0.3) + 0.4 * sheet.noise(0.07)
    for rise, reach in (0.7, 0.5), (0.42, 1.0), (0.1, 1.4):
        for x in np.linspace(-reach, reach, round(2.6 * reach) + 2):
            corners = oval(0, 0, 1, 0.85)[:-1:4] * sheet.chance.uniform(0.75, 1.15, (6, 1))
            outline = placed(corners, middle + x, rim - rise, sheet.between(0, 360), 0.42)
            sheet.lump(outline, STONE, bevel=0.07, tone=sheet.between(-0.15, 0.1), ink=1)

    sheet.grain = 0.7 * sheet.noise(0.12, 0.9) + 0.5 * sheet.noise(0.5) + 0.3 * sheet.noise(0.06)
    tub = [(-1.8, rim), (1.8, rim), (1.45, bottom), (-1.45, bottom)]
    sheet.lump(placed(tub, middle, 0), PAINT, bevel=0.12, tone=0.06, ink=1)
    for x in -1.68, -0.58, 0.58, 1.68:
        strap = [(x - 0.11, rim), (x + 0.11, rim), (0.8 * x + 0.11, bottom), (0.8 * x - 0.11, bottom)]
        sheet.lump(placed(strap, middle, 0), IRON, bevel=0.025, tone=-0.08)
        for share in 0.25, 0.5, 0.75:
            _bolt(sheet, middle + x * (1 - 0.2 * share), rim + share * (bottom - rim))
    _bar(sheet, middle - 1.95, rim - 0.12, middle + 1.95, rim + 0.14, STEEL, 0.05)
    _bar(sheet, middle - 1.75, bottom - 0.1, middle + 1.75, bottom + 0.14, WOOD, 0.1)
    for x in middle - 0.95, middle + 0.95:
        sheet.lump(oval(x, axle, 0.4, 0.4), IRON, tone=-0.3, ink=1)
        sheet.tube(oval(x, axle, 0.36, 0.36), 0.08, STEEL, tone=0.1)
        sheet.lump(oval(x, axle, 0.13, 0.13), PAINT, tone=0.2)


def _grain(sheet: Sheet, *, upright: bool) -> None:
    """Streaks of wood. They are the same at opposite sides of the sheet, so no seam shows between cells."""
    streaks = sheet.noise(0.04, 0.9) if upright else sheet.noise(0.9, 0.04)
    sheet.grain = 0.8 * (streaks + np.flip(streaks, 0 if upright else 1))


def _bar(
    sheet: Sheet, left: float, top: float, right: float, bottom: float, palette: tuple[str, ...], tone: float
) -> None:
    sheet.lump(
        [(left, top), (right, top), (right, bottom), (left, bottom)], palette, bevel=0.03, tone=tone, ink=1
    )


def _bolt(sheet: Sheet, x: float, y: float) -> None:
    sheet.lump(oval(x, y, 0.05, 0.05), IRON, bevel=0.02, tone=0.25, ink=0.5)
