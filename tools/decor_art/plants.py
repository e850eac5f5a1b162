"""What grows: grass, moss, roots, vines and mushrooms. Each function paints one variant on a sheet.

What stands on a floor has its foot FOOT blocks above the sheet's bottom, and the rest is inside the rock.
"""

import itertools

import numpy as np

from tools.decor_art.sheet import FOOT, Palette, Sheet, curve, oval, placed
from tools.terrain_art.brushes import Field, smooth

GRASS = "#1a2614", "#34481e", "#567028", "#849838", "#c4c468"
STRAW = "#3a2c14", "#756028", "#ad9442", "#d8c272", "#f4e8b0"
MOSS = "#0e1e18", "#1e3a26", "#385a30", "#5c803c", "#98b060"
ROOT = "#1c0e0a", "#42281a", "#78563a", "#b4946c", "#e4d0a8"
STEM = "#2c2020", "#6c584c", "#a8967c", "#dcd0b4"
RED_CAP = "#38100e", "#7c2418", "#b84426", "#e0763c", "#f8b870"
BROWN_CAP = "#2c1810", "#6a3e20", "#a86c34", "#d8a45c", "#f4dca0"
GLOWING_CAP = "#12284c", "#1c5898", "#3494d8", "#74d0f4", "#dcfcff"
PETALS = (
    ("#884434", "#f0e4c8", "#fffcf0"),
    ("#501c40", "#a868c8", "#e4c0f4"),
    ("#601414", "#dc4c30", "#ffa070"),
)


def turf(sheet: Sheet, variant: int) -> None:
    """Trim: a sod that hangs over the lip, with blades above it. The lip is half way down."""
    for x in np.arange(0, sheet.width, 0.11):
        radius = sheet.between(0.08, 0.13)
        drop = sheet.between(0.1, 0.24) + 0.13 * np.sin(x * 7 * np.pi / sheet.width) ** 2
        for at in _repeated(sheet, x):
            sheet.tube(
                [(at, 0.56), (at + 0.02, 0.56 + drop)], [radius, 0.02], GRASS, tone=[-0.05, -0.25], ink=0.4
            )
    sheet.stain("#20100a", 0.6 * smooth(0.5, 0.6, sheet.y) * smooth(0.98, 0.65, sheet.y), behind=True)
    for tone, foot, tallest in (-0.2, 0.54, 0.46), (0.02, 0.6, 0.32), (0.08, 0.68, 0.22):
        for x in np.arange(0, sheet.width, 0.05):
            swell = 0.72 + 0.28 * np.sin(x * 6 * np.pi / sheet.width) * np.cos(x * 4 * np.pi / sheet.width)
            look = (
                tallest * swell * sheet.between(0.5, 1.1),
                sheet.between(-0.1, 0.14),
                tone + sheet.between(-0.1, 0.1),
            )
            for at in _repeated(sheet, x):
                _blade(sheet, at, foot + 0.05 * np.sin(x * 14 * np.pi / sheet.width), *look, GRASS)


def tufts(sheet: Sheet, variant: int) -> None:
    """Long grass, some of it dry and some in flower."""
    middle, foot = sheet.width / 2, sheet.height - FOOT / 2
    for index in range(22):
        side = sheet.between(-1, 1)
        height = sheet.between(0.55, 1.1) * (1 - 0.4 * abs(side))
        palette = STRAW if variant % 3 == 1 and index % 4 else GRASS
        _blade(sheet, middle + 0.17 * side, foot, height, 0.36 * side, index / 70 - 0.15, palette)
    for index in range(4 if variant % 3 != 1 and variant else 0):
        x, y = middle + 0.2 * (index - 1.5) + sheet.between(-0.05, 0.05), sheet.between(0.2, 0.55)
        sheet.tube(curve((middle, foot), (x, y + 0.3), (x, y)), 0.014, GRASS, ink=0.3)
        for angle in range(0, 360, 72):
            sheet.tube(placed([(0.03, 0), (0.06, 0)], x, y, angle), 0.034, PETALS[variant // 2], ink=0.3)
        sheet.lump(oval(x, y, 0.03, 0.03), STRAW, tone=0.25, ink=0)


def shrubs(sheet: Sheet, variant: int) -> None:
    middle, foot = sheet.width / 2, sheet.height - FOOT
    for layer in range(3):
        for _ in range(46):
            angle, reach = sheet.between(0, np.pi), sheet.between(0.3, 1) * (1 - 0.22 * layer)
            reach *= 1 + 0.18 * np.sin(5 * angle + 2 * variant)
            x, y = middle + 0.72 * reach * np.cos(angle), foot - 0.05 - 0.85 * reach * np.sin(angle)
            tone = 0.1 * layer - 0.32 + 0.34 * (foot - y)
            _leaf(sheet, x, y, -np.degrees(angle) + sheet.between(-50, 50), 0.24, GRASS, tone)
    for _ in range(9 * (variant % 2)):
        x, y = middle + sheet.between(-0.5, 0.5), foot - sheet.between(0.2, 0.7)
        sheet.lump(oval(x, y, 0.04, 0.04), RED_CAP, bevel=0.02, tone=0.1)


def moss(sheet: Sheet, variant: int) -> None:
    """Trim: soft cushions along a floor, which is half way down."""
    edge = sheet.height / 2
    for x in np.arange(0, sheet.width, 0.13):
        drop = 0.1 + 0.22 * sheet.between(0, 1) ** 2
        for at in _repeated(sheet, x):
            sheet.tube(
                [(at, edge + 0.05), (at, edge + drop)], [0.11, 0.03], MOSS, tone=-0.15, ink=0.3, rough=0.04
            )
    for x in np.arange(0, sheet.width, 0.25):
        radius = sheet.between(0.07, 0.17)
        for at in _repeated(sheet, x):
            sheet.lump(oval(at, edge + 0.01, 0.23, radius), MOSS, bevel=0.07, tone=0.04, ink=0)
    for x in np.arange(0, sheet.width, 0.012):
        y = edge + sheet.between(-0.08, 0.14)
        lean, tone = sheet.between(-0.04, 0.04), sheet.between(-0.1, 0.1)
        for at in _repeated(sheet, x):
            sheet.tube(
                [(at, y), (at + lean, y - 0.07)],
                [0.02, 0.01],
                MOSS,
                tone=tone + 0.12 + 1.3 * (edge - y),
                ink=0,
            )


def hanging_moss(sheet: Sheet, variant: int) -> None:
    """Trim: beards along a ceiling, which is a quarter of the way down."""
    for tone, longest in (-0.18, 0.7), (0.05, 0.36):
        for x in np.arange(0, sheet.width, 0.065):
            top, length = sheet.between(0.13, 0.22), 0.15 + (longest - 0.15) * sheet.between(0, 1) ** 3
            for at in _repeated(sheet, x):
                path = [(at, top), (at + 0.015, top + length / 2), (at, top + length)]
                sheet.tube(path, [0.07, 0.035, 0.012], MOSS, tone=[tone, tone + 0.15], ink=0.25, rough=0.025)


def roots(sheet: Sheet, variant: int) -> None:
    """They hang from the top of the sheet."""
    for x, share in (0.36, 0.5), (0.64, 0.62), (0.5, 0.9):
        _root(
            sheet,
            np.array([x * sheet.width, 0]),
            0,
            share * sheet.height,
            0.045 * share * sheet.height + 0.02,
        )
    sheet.shadow()


def vines(sheet: Sheet, variant: int) -> None:
    for x, share in (0.3, 0.55), (0.7, 0.7), (0.5, 0.95):
        ys = np.arange(0, share * sheet.height * sheet.between(0.75, 1) - 0.15, 0.13)
        xs = x * sheet.width + 0.06 * np.sin(3.5 * ys + sheet.between(0, 6))
        sheet.tube(np.column_stack([xs, ys]), [0.025, 0.012], MOSS, tone=-0.2, ink=0.4)
        for index, (leaf_x, y) in enumerate(zip(xs, ys, strict=True)):
            angle = 90 + (-1) ** index * sheet.between(30, 70)
            _leaf(
                sheet, leaf_x, y, angle, 0.23 - 0.03 * y, MOSS, share * 0.4 - 0.25 + sheet.between(-0.1, 0.1)
            )
    sheet.shadow()


def ivy(sheet: Sheet, variant: int) -> None:
    """Strands that hang from a crack in a wall, over a damp stain."""
    xs = np.linspace(0.3, sheet.width - 0.3, 12)
    ys = 0.5 + np.cumsum(sheet.chance.uniform(-0.12, 0.13, len(xs)))
    below = sheet.y - np.interp(sheet.x, xs, ys)
    damp = smooth(-0.05, 0.05, below) * smooth(1.5 + 0.7 * sheet.noise(0.15, 9), 0, below)
    sheet.stain("#14201a", 0.6 * damp * np.maximum(np.sin(np.pi * sheet.x / sheet.width), 0))
    sheet.tube(np.column_stack([xs, ys]), [0.008, 0.05, 0.04, 0.008], ("#0c080a", "#1c1416"), ink=0)
    for x, top in zip(xs[2:-2], ys[2:-2], strict=True):
        for step in range(int(2 + 13 * sheet.between(0, 1) ** 2)):
            angle, tone = 90 + (-1) ** step * sheet.between(30, 70), sheet.between(-0.3, -0.05)
            _leaf(
                sheet,
                x + 0.04 * np.sin(step + 9 * x),
                top + 0.12 * step,
                angle,
                0.23 - 0.007 * step,
                MOSS,
                tone,
            )


def ferns(sheet: Sheet, variant: int) -> None:
    middle, foot = sheet.width / 2, sheet.height - FOOT / 2
    for index, side in enumerate((-0.3, 0.35, -0.7, 0.7, -1, 1)):
        height = (1.05 - 0.5 * abs(side)) * sheet.between(0.8, 1)
        tip = middle + 0.62 * side, foot - height + 0.2 * abs(side)
        path = curve(
            (middle, foot),
            (middle + 0.1 * side, foot - 0.6 * height),
            (middle + 0.4 * side, foot - height),
            tip,
        )
        for step, (start, end) in enumerate(itertools.pairwise(path)):
            heading = np.degrees(np.arctan2(*(end - start)[::-1]))
            for turn in -55, 55:
                _leaf(
                    sheet, start[0], start[1], heading + turn, 0.2 - 0.013 * step, MOSS, 0.05 * index - 0.05
                )
        sheet.tube(path, 0.012, MOSS, tone=0.2, ink=0)


def mushrooms(sheet: Sheet, variant: int) -> None:
    _troop(sheet, BROWN_CAP if variant % 2 else RED_CAP, spots=not variant % 2, glow=0)
    sheet.shadow()


def glowcaps(sheet: Sheet, variant: int) -> None:
    _troop(sheet, GLOWING_CAP, spots=True, glow=0.9)
    sheet.halo("#48a8f0")


def brackets(sheet: Sheet, variant: int) -> None:
    """Shelves of fungus, on rock at the left."""
    for y in 0.78, 0.54, 0.3:
        reach = sheet.between(0.45, 0.78)
        sheet.lump(oval(0.1, y, reach - 0.16, 0.13, 0, 180), STEM, tone=-0.15, bevel=0.03)
        sheet.lump(oval(0.1, y + 0.02, reach - 0.1, 0.13, 170, 370), BROWN_CAP, bevel=0.04, tone=0.05)
    sheet.shadow()


def _troop(sheet: Sheet, cap: Palette, *, spots: bool, glow: float) -> None:
    middle, foot = sheet.width / 2, sheet.height - FOOT / 3
    flip = sheet.chance.choice([-1, 1])
    for offset, size in (0.03, 1.0), (-0.26, 0.66), (0.29, 0.48), (-0.08, 0.34):
        size *= sheet.between(0.78, 1.05)
        x, y = middle + flip * offset * 1.25 + sheet.between(-0.04, 0.04), foot - 0.2 - 0.62 * size
        lean, radius, dome = flip * offset * 55, 0.33 * size, sheet.between(0.2, 0.32) * size
        stem = curve((middle + flip * offset * 0.6, foot), (x, y + 0.3 * size), (x, y))
        sheet.tube(
            stem, np.array([0.1, 0.06, 0.055]) * size + 0.01, STEM, tone=[0.15, 0.1, -0.2], glow=0.5 * glow
        )
        sheet.lump(
            placed(oval(0, 0, 0.92 * radius, 0.07 * size), x, y, lean), STEM, tone=-0.2, glow=glow, bevel=0.01
        )
        sheet.lump(
            placed(oval(0, 0, radius, dome, 175, 365), x, y, lean),
            cap,
            bevel=0.08 * size,
            tone=0.08,
            glow=glow,
        )
        for across, up in ((-0.5, 0.35), (0.0, 0.68), (0.45, 0.3)) if spots else ():
            spot = placed(oval(across * radius, -up * dome, 0.045 * size, 0.032 * size), x, y, lean)
            sheet.lump(spot, STEM, tone=0.4, ink=0, bevel=0.01, glow=glow)


def _root(sheet: Sheet, start: Field, heading: float, length: float, radius: float) -> None:
    """`heading` is in radians from straight down. A root bends back towards that, and forks as it goes."""
    path, steps = [start], max(int(length / 0.12), 2)
    for step in range(steps):
        heading = 0.8 * heading + sheet.between(-0.45, 0.45) - 0.25 * (path[-1][0] / sheet.width - 0.5)
        ahead = path[-1] + length / steps * np.array([np.sin(heading), np.cos(heading)])
        path.append(np.clip(ahead, 0.06, (sheet.width - 0.06, sheet.height - 0.06)))
        left = 1 - step / steps
        if radius * left > 0.03 and step and sheet.between(0, 1) < 0.3:
            fork = heading + sheet.chance.choice([-1.3, 1.3])
            _root(sheet, path[-1], fork, 0.55 * length * left, 0.55 * radius * left)
    sheet.tube(path, [radius, 0.55 * radius, 0.008], ROOT, ink=0.85, tone=[-0.05, 0.12])


def _blade(
    sheet: Sheet, x: float, y: float, height: float, lean: float, tone: float, palette: Palette
) -> None:
    path = [(x + lean * share**2, y - height * share) for share in (0, 0.4, 0.75, 1)]
    sheet.tube(path, [0.036, 0.028, 0.006], palette, tone=[tone - 0.12, tone + 0.32], ink=0.15)


def _leaf(sheet: Sheet, x: float, y: float, angle: float, size: float, palette: Palette, tone: float) -> None:
    radii = np.array([0.06, 0.24, 0.2, 0.03]) * size
    sheet.tube(
        placed([(0, 0), (0.35, 0), (0.6, 0), (1, 0)], x, y, angle, size),
        radii,
        palette,
        tone=tone + 0.05,
        ink=0.3,
    )


def _repeated(sheet: Sheet, x: float) -> list[float]:
    """Trim repeats, so what is near one side is painted past the other too."""
    return [at for at in (x - sheet.width, x, x + sheet.width) if -0.25 < at < sheet.width + 0.25]
