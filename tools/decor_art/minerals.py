"""Stone, crystal, bone, water and dust. Each function paints one variant on a sheet."""

import numpy as np

from tools.decor_art.sheet import FOOT, Palette, Sheet, curve, oval, placed
from tools.terrain_art.brushes import ramp, smooth

DRIPSTONE = "#14141e", "#343646", "#585c6c", "#84848c", "#bcb4a8"
STONE = "#1c1a24", "#403e48", "#686466", "#948c82", "#c8bca8"
BONE = "#2c1e18", "#725c48", "#ac9878", "#d4c4a0", "#f4e8cc"
SOCKET = "#140c0c", "#281814", "#38241c"
CLAY = "#30140c", "#70341c", "#a85830", "#d08850", "#ecb880"
AMETHYST = "#24124c", "#50289c", "#8c54d8", "#c494f4", "#f4e4ff"
WATER = "#3c6890", "#88c0e0", "#f0fcff"


def stalactites(sheet: Sheet, variant: int) -> None:
    _dripstones(sheet, 0, 1, thickness=0.36)


def stalagmites(sheet: Sheet, variant: int) -> None:
    _dripstones(sheet, sheet.height, -1, thickness=0.38)


def spires(sheet: Sheet, variant: int) -> None:
    """Great stalactites, dim enough to be further back."""
    _dripstones(sheet, 0, 1, thickness=0.46)


def columns(sheet: Sheet, variant: int) -> None:
    """A stalactite and a stalagmite that have met, with a waist too thin to be taken for a block."""
    sheet.grain = 0.7 * sheet.noise(0.06, 0.7) + 0.5 * sheet.noise(0.4, 0.09)
    middle, ys = sheet.width / 2, np.linspace(0, sheet.height, 30)
    waist = np.abs(ys / sheet.height - sheet.between(0.45, 0.58)) * 2
    radii = 0.07 + 0.36 * waist**1.6 + sheet.chance.uniform(0, 0.035, len(ys))
    sheet.tube(np.column_stack([middle + 0.03 * np.sin(2 * ys), ys]), radii, DRIPSTONE, rough=0.02)
    for side, root, way in (-1, 0, 1), (1, 0, 1), (1, sheet.height, -1):
        _spike(sheet, middle + 0.33 * side, root, way * sheet.between(0.8, 1.5), 0.17, 0.05)
    sheet.shadow()


def scree(sheet: Sheet, variant: int) -> None:
    middle, foot = sheet.width / 2, sheet.height - FOOT
    for index in range(7):
        radius = (0.3, 0.2, 0.17, 0.13, 0.11, 0.09, 0.08)[index] * sheet.between(0.7, 1.1)
        x = middle + (-1) ** index * min(0.16 * index, 0.5) * sheet.between(0.6, 1)
        _stone(sheet, x, foot - 0.5 * radius, radius, STONE)
    sheet.shadow()


def stones(sheet: Sheet, variant: int) -> None:
    """To bury: one large stone, and a few beside it."""
    x, y = sheet.width / 2, sheet.height / 2
    _stone(sheet, x, y, sheet.between(0.24, 0.4), STONE, -0.06)
    for _ in range(variant % 4):
        angle = sheet.between(0, 7)
        _stone(
            sheet, x + 0.45 * np.cos(angle), y + 0.3 * np.sin(angle), sheet.between(0.08, 0.16), STONE, -0.06
        )
    sheet.shadow(0.06, 0.55)


def strata(sheet: Sheet, variant: int) -> None:
    """A lens of other soil, which thins out at both ends."""
    along = sheet.x / sheet.width
    lens = np.maximum(np.sin(np.pi * along), 0) ** 0.7
    bend = 0.16 * np.sin(along * sheet.between(4, 7) + sheet.between(0, 6))
    across = sheet.y - sheet.height / 2 - bend + 0.04 * sheet.noise(0.5, 0.3) + 0.02 * sheet.noise(0.1)
    soils = ("#b48850", "#e0c088"), ("#5c2c1c", "#94482c"), ("#7c6448", "#b49c78")
    for offset, half, soil in (0, 0.3, variant), (0.36, 0.08, variant + 1):
        inside = half * lens * (1 + 0.3 * sheet.noise(1.3, 9)) - np.abs(across - offset * lens)
        colour = ramp(0.5 + 0.5 * sheet.noise(0.9, 0.05) + 0.3 * sheet.grain, *soils[soil % 3])
        sheet.stain(colour, 0.66 * smooth(0, 0.05, inside))
    for x in sheet.chance.uniform(1, sheet.width - 1, 12):
        y = sheet.height / 2 + bend[0, int(x / sheet.width * bend.shape[1])] + sheet.between(-0.12, 0.14)
        _stone(sheet, x, y, sheet.between(0.035, 0.09), STONE)


def crystals(sheet: Sheet, variant: int) -> None:
    middle, foot = sheet.width / 2, sheet.height - FOOT / 2
    for angle, length in (-20, 0.85), (24, 0.75), (2, 1.15), (-48, 0.58), (52, 0.52), (-12, 0.45), (22, 0.36):
        length *= sheet.between(0.75, 1.08)
        at = middle + angle / 260, foot, angle + sheet.between(-8, 8)
        half, shoulder = 0.06 + 0.075 * length, 0.16 + 0.08 * length - length
        edges = [
            (-half, shoulder),
            (-0.4 * half, shoulder + 0.04),
            (0.45 * half, shoulder + 0.04),
            (half, shoulder),
        ]
        outline = [(-0.7 * half, 0), edges[0], (0, -length), edges[3], (0.7 * half, 0)]
        sheet.lump(placed(outline, *at), AMETHYST, glow=0.6)
        for left, right, slope in zip(edges, edges[1:], (-0.65, 0.0, 0.65), strict=False):
            side = [(0.7 * left[0], 0), left, right, (0.7 * right[0], 0)]
            for face, rise in (side, 0.0), ([left, (0, -length), right], -0.6):
                sheet.lump(
                    placed(face, *at),
                    AMETHYST,
                    bevel=0.004,
                    tilt=(slope, rise),
                    tone=-0.18 * slope - 0.2 * rise,
                    glow=0.8,
                    ink=0,
                )
    sheet.halo("#a068f0")


def bones(sheet: Sheet, variant: int) -> None:
    """Lying on a floor."""
    middle, foot = sheet.width / 2, sheet.height - FOOT
    if variant % 2:
        for index in range(5):
            x, height = middle - 0.5 + 0.2 * index, 0.66 - 0.07 * abs(index - 1) ** 1.4
            rib = curve(
                (x, foot + 0.1),
                (x - 0.16, foot - 0.5 * height),
                (x - 0.02, foot - height),
                (x + 0.16, foot - height),
            )
            sheet.tube(rib, [0.05, 0.04, 0.015], BONE)
        _bone(sheet, middle + 0.3, foot - 0.07, -10, 0.55)
    else:
        _bone(sheet, middle + 0.22, foot - 0.2, -32, 0.7)
        _bone(sheet, middle + 0.26, foot - 0.07, 5, 0.6)
        _skull(sheet, middle - 0.25, foot - 0.33, sheet.between(-18, 8))
    sheet.shadow()


def relics(sheet: Sheet, variant: int) -> None:
    """To bury: a skull, bones and a pot."""
    x, y = sheet.width / 2, sheet.height / 2
    if variant == 0:
        _bone(sheet, x + 0.1, y + 0.25, -20, 0.8)
        _skull(sheet, x - 0.1, y - 0.1, 20)
    elif variant == 1:
        _bone(sheet, x, y, 30, 0.85)
        _bone(sheet, x + 0.05, y + 0.1, -35, 0.6)
    else:
        for side in -1, 1:
            handle = curve((0.1 * side, -0.33), (0.36 * side, -0.36), (0.25 * side, -0.05))
            sheet.tube(placed(handle, x, y, 55), 0.035, CLAY)
        body = placed([(0, height) for height in np.linspace(-0.36, 0.42, 9)], x, y, 55)
        sheet.tube(body, [0.1, 0.09, 0.16, 0.27, 0.26, 0.21, 0.15, 0.09, 0.05], CLAY, tone=0.1)
        sheet.tube(placed([(-0.12, -0.43), (0.12, -0.43)], x, y, 55), 0.045, CLAY, tone=0.15)
        zigzag = [(0.07 * index, 0.03 * (-1) ** index) for index in range(-3, 4)]
        sheet.tube(placed(zigzag, x, y, 55), 0.018, SOCKET, ink=0)
    sheet.shadow(0.06, 0.55)


def fossils(sheet: Sheet, variant: int) -> None:
    """To bury: an ammonite, a fish and a trilobite."""
    x, y = sheet.width / 2, sheet.height / 2
    if variant == 0:
        for turn in np.arange(0, 17, 0.3):
            radius = 0.045 * np.exp(0.133 * turn)
            rib = placed([(0.75 * radius, 0), (1.12 * radius, 0)], x, y - 0.03, np.degrees(turn))
            sheet.tube(rib, [0.16 * radius, 0.23 * radius], BONE, ink=0.45, tone=-0.04)
    elif variant == 1:
        for along in np.arange(-0.3, 0.3, 0.11):
            height = 0.28 - 0.5 * abs(along - 0.1) ** 1.2
            sheet.tube(
                placed([(along - 0.1, -height), (along, 0), (along - 0.1, height)], x, y, -14),
                [0.012, 0.028, 0.012],
                BONE,
            )
        sheet.tube(placed([(-0.5, 0), (0.35, 0)], x, y, -14), 0.03, BONE)
        sheet.lump(placed([(-0.45, 0), (-0.7, -0.22), (-0.62, 0), (-0.7, 0.22)], x, y, -14), BONE, bevel=0.02)
        sheet.lump(
            placed(
                [(0.3, -0.22), (0.52, -0.17), (0.69, 0), (0.52, 0.04), (0.63, 0.13), (0.3, 0.2)], x, y, -14
            ),
            BONE,
        )
        sheet.lump(placed(oval(0.46, -0.06, 0.045, 0.045), x, y, -14), SOCKET, ink=0)
    else:
        for along in np.arange(0.42, -0.2, -0.09):
            half = 0.3 * np.sqrt(1 - (along / 0.46) ** 2)
            sheet.tube(
                placed([(along + 0.1, -half), (along, 0), (along + 0.1, half)], x, y, 35),
                [0.025, 0.07, 0.025],
                BONE,
                tone=-0.08,
            )
        sheet.lump(placed([*oval(-0.15, 0, 0.28, 0.33, 70, 290), (-0.2, 0)], x, y, 35), BONE, tone=-0.05)
    sheet.shadow(0.07, 0.55)


def skeletons(sheet: Sheet, variant: int) -> None:
    """To bury: some great lizard."""
    spine = curve((0.2, 0.7), (0.7, 1.3), (1.4, 0.6), (2.2, 0.4), (2.9, 0.8), (3.2, 0.62))
    xs = np.arange(0.25, 3.15, 0.135)
    ys = np.interp(xs, *spine.T)
    for x, y in zip(xs, ys, strict=True):
        if 1.7 < x < 2.7:
            length = 0.78 - 0.9 * (x - 2.25) ** 2
            sheet.tube(
                curve((x, y), (x + 0.16, y + length / 2), (x - 0.1, y + length)),
                [0.04, 0.035, 0.012],
                BONE,
                tone=-0.05,
            )
        size = 0.03 + 0.045 * np.sin(min(x, 2.6))
        sheet.tube([(x, y + 0.02), (x - 0.05, y - 2.6 * size)], [size, 0.015], BONE)
    for x, y, angle, length in (
        (1.5, 1.0, 70, 0.5),
        (1.42, 1.45, 135, 0.42),
        (2.9, 1.12, 60, 0.32),
        (3.15, 1.38, 15, 0.26),
    ):
        _bone(sheet, x, y, angle, length)
    sheet.tube([(3.2, 0.8), (3.76, 1.02)], [0.07, 0.035], BONE)
    for x in np.arange(3.42, 3.85, 0.09):
        sheet.tube([(x, 0.68), (x - 0.01, 0.84)], [0.035, 0.008], BONE, tone=0.2)
    sheet.lump(
        curve((3.1, 0.7), (3.05, 0.34), (3.45, 0.34), (3.6, 0.5), (3.92, 0.52), (3.9, 0.73), (3.1, 0.74)),
        BONE,
    )
    sheet.lump(oval(3.32, 0.53, 0.085, 0.075), SOCKET, ink=0)
    sheet.lump(oval(3.72, 0.6, 0.05, 0.025), SOCKET, ink=0)
    sheet.shadow(0.07, 0.55)


def drip(sheet: Sheet, variant: int) -> None:
    sheet.tube(
        [(sheet.width / 2, 0.04), (sheet.width / 2, sheet.height - 0.08)],
        [0.008, 0.055],
        WATER,
        ink=0,
        glow=0.5,
    )


def dust(sheet: Sheet, variant: int) -> None:
    gap = np.hypot(sheet.x - sheet.width / 2, sheet.y - sheet.height / 2)
    sheet.stain("#ffecc0", 0.85 * smooth(sheet.width / 2, 0, gap))


def _dripstones(sheet: Sheet, root: float, way: int, thickness: float) -> None:
    sheet.grain = 0.9 * sheet.noise(0.08, 0.6) + 0.9 * sheet.noise(0.5, 0.09)
    flip = sheet.chance.choice([-1, 1])
    for offset, share, tone in (
        (-0.2, 0.62, -0.16),
        (0.24, 0.5, -0.12),
        (0, 0.95, 0.02),
        (-0.27, 0.3, 0.06),
        (0.17, 0.26, 0.08),
    ):
        share *= sheet.between(0.75, 1)
        x = sheet.width * (0.5 + flip * offset + sheet.between(-0.03, 0.03))
        _spike(sheet, x, root, way * share * sheet.height, thickness * (0.3 + 0.7 * share), tone)
    sheet.shadow()


def _spike(sheet: Sheet, x: float, root: float, length: float, radius: float, tone: float) -> None:
    """A negative length runs up, and then the tip is blunt."""
    shares = np.linspace(0, 1, 14)
    tip = 0.075 if length < 0 else 0.022
    radii = radius * (1 - shares) ** 0.95 * sheet.chance.uniform(0.76, 1.08, len(shares)) + tip
    path = np.column_stack([x + 0.015 * np.sin(6 * shares + 9 * x), root + 0.96 * length * shares])
    sheet.tube(path, radii, DRIPSTONE, tone=[tone - 0.08, tone + 0.2], rough=0.03, ink=0.9)


def _stone(sheet: Sheet, x: float, y: float, radius: float, palette: Palette, tone: float = 0.0) -> None:
    """A few flat faces round a top one."""
    angles = (np.arange(7) + sheet.chance.uniform(0, 0.7, 7)) * 2 * np.pi / 7
    rim = np.column_stack([1.15 * np.cos(angles), 0.85 * np.sin(angles)])
    rim *= sheet.chance.uniform(0.85, 1.1, (7, 1))
    top = 0.58 * rim + (-0.1, -0.14)
    tone += sheet.between(-0.08, 0.08)
    sheet.lump(rim * radius + (x, y), palette, bevel=0.1 * radius, tone=tone + 0.06)
    for index in range(7):
        face = np.array([rim[index - 1], rim[index], top[index], top[index - 1]])
        tilt_x, tilt_y = 0.3 * (rim[index - 1] + rim[index])
        sheet.lump(
            face * radius + (x, y), palette, bevel=0.004, tilt=(tilt_x, tilt_y), tone=tone + 0.04, ink=0
        )


def _bone(sheet: Sheet, x: float, y: float, angle: float, length: float) -> None:
    for end in -length / 2, length / 2:
        for side in -0.045, 0.045:
            sheet.tube(placed([(0.7 * end, 0), (end, side)], x, y, angle), [0.03, 0.055], BONE, tone=0.06)
    sheet.tube(
        placed([(-0.42 * length, 0), (0, 0), (0.42 * length, 0)], x, y, angle),
        [0.048, 0.036, 0.048],
        BONE,
        tone=0.06,
        ink=0.4,
    )


def _skull(sheet: Sheet, x: float, y: float, angle: float) -> None:
    outline = [*oval(0, 0, 0.27, 0.24, 140, 400), (0.14, 0.2), (0.13, 0.32), (-0.13, 0.32), (-0.14, 0.2)]
    sheet.lump(placed(outline, x, y, angle), BONE, bevel=0.07, tone=0.12)
    for hole in (
        oval(-0.11, 0.06, 0.075, 0.07),
        oval(0.11, 0.06, 0.075, 0.07),
        [(0, 0.13), (0.035, 0.21), (-0.035, 0.21)],
    ):
        sheet.lump(placed(hole, x, y, angle), SOCKET, ink=0, bevel=0.01)
    for gap in -0.065, 0, 0.065:
        sheet.tube(placed([(gap, 0.25), (gap, 0.31)], x, y, angle), 0.008, SOCKET, ink=0)
