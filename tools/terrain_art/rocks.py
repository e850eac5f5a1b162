"""The four rocks, as blocks and as walls. Each is a tone, from relief and chance, put through a palette."""

import numpy as np

from tools.terrain_art.brushes import (
    Brush,
    Field,
    Painting,
    Y,
    blur,
    cast_shadow,
    over,
    ramp,
    rgb,
    smooth,
    sunlight,
)

EARTH = "#2c1c18", "#573927", "#81583a", "#a67a4e", "#cea46e"
STONE = "#1a1b26", "#434858", "#6c7484", "#949ca8", "#d0d4d4"
PEBBLE = "#33262a", "#6b5a52", "#9a8876", "#c2b197", "#e9dcc0"
GOLD = "#5c2c08", "#b86e10", "#f0ae22", "#ffdb52", "#fffad0"
HOST = "#1c1516", "#40322f", "#645046", "#8a7360", "#b8a184"  # the rock that gold lies in
OBSIDIAN = "#0c0816", "#1d1432", "#352458", "#64489c", "#cdb9f7"


def earth() -> Painting:
    brush = Brush(11)
    clods, crumbs = (
        brush.cells(15, 19, wobble=0.005, rounding=0.005, gaps=0.2),
        brush.cells(46, 54, wobble=0.002),
    )
    loose = smooth(-1.0, 1.1, brush.noise(9, 13))  # elsewhere the soil is packed smooth
    relief = 0.0056 * smooth(-0.002, 0.02, clods.edge) * (0.25 + loose) + 0.1 * clods.tilt() * smooth(
        0, 0.01, clods.edge
    )
    relief += 0.0006 * smooth(0, 0.006, crumbs.edge) * smooth(
        -0.5, 1.5, brush.noise(14)
    ) + 0.00009 * brush.noise(70)
    tone = 0.6 + 0.6 * sunlight(relief) + 0.045 * _strata(brush, 9) + 0.012 * brush.noise(120)
    tone += 0.07 * (clods.traits[..., 0] - 0.5) * smooth(0, 0.006, clods.edge) + 0.04 * (
        crumbs.traits[..., 0] - 0.5
    )
    tone -= 0.17 * loose * (1 - smooth(-0.002, 0.005, clods.edge))
    soil = Painting(
        ramp(tone, *EARTH) * (1 + 0.009 * brush.noise(7)[..., None] * [1, -0.4, -1]), blur(relief, 0.003)
    )
    _strew(soil, brush.pebbles(26, 0.003, 0.007, share=0.4), 0.004, EARTH, 0.74)
    _strew(soil, brush.pebbles(9, 0.008, 0.021, share=0.6), 0.011, PEBBLE, 0.42)
    return soil


def stone() -> Painting:
    brush = Brush(23)
    tone, height, traits = _masonry(brush, 9, 13)
    colour = ramp(tone, *STONE) * (1 + 0.06 * (traits[..., None] - 0.55) * [1, 0.25, -0.9])
    return Painting(colour, height)


def gold() -> Painting:
    brush = Brush(37)
    tone, height, _ = _masonry(brush, 11, 13)
    ore = Painting(ramp(tone, *HOST), 0.6 * height)
    seams = brush.cells(8, 8, wobble=0.008, rounding=0.002)
    vein = smooth(0, 0.007, 0.007 + 0.003 * brush.noise(16) + 0.0008 * brush.noise(70) - seams.edge)
    nuggets = brush.pebbles(9, 0.026, 0.044, sharp=24)
    glow = blur(np.maximum(vein, smooth(0, 0.1, nuggets[0])), 0.012)
    ore.colour = ore.colour + glow[..., None] * rgb("#6a4008")
    _strew(ore, (vein, np.full_like(vein, 0.5)), 0.003, GOLD, 0.6, gloss=1.0)
    _strew(ore, brush.pebbles(19, 0.005, 0.013, share=0.5, sharp=24), 0.007, GOLD, 0.66, gloss=1.1)
    _strew(ore, nuggets, 0.02, GOLD, 0.68, gloss=1.15)
    return ore


def obsidian() -> Painting:
    tone, height = _glass(Brush(41), 9, 8)
    return Painting(ramp(1.16 * tone, *OBSIDIAN), height)


def earth_wall() -> Painting:
    brush = Brush(53)
    beds = brush.cells(6, 24, wobble=0.004, rounding=0.003, gaps=0.2)
    cracked = smooth(-1.2, 1.2, brush.noise(7, 14))
    relief = 0.004 * smooth(-0.002, 0.014, beds.edge) * (0.15 + cracked) + 0.0002 * brush.noise(30, 70)
    tone = 0.58 + 0.75 * sunlight(relief) + 0.06 * _strata(brush, 13) + 0.02 * brush.noise(90)
    tone -= 0.14 * cracked * (1 - smooth(-0.002, 0.003, beds.edge))
    soil = Painting(ramp(tone, *EARTH), blur(relief, 0.003) + 0.001 * brush.noise(14))
    _strew(soil, brush.pebbles(17, 0.004, 0.013, share=0.45), 0.005, EARTH, 0.66)
    return _behind(soil, 0.6)


def stone_wall() -> Painting:
    tone, height, _ = _masonry(Brush(67), 8, 20)
    return _behind(Painting(ramp(0.2 + 0.58 * tone, *STONE), height), 0.57)


def gold_wall() -> Painting:
    brush = Brush(71)
    tone, height, _ = _masonry(brush, 12, 18)
    ore = Painting(ramp(0.12 + 0.7 * tone, *HOST) * [1.25, 1.15, 0.66], height)
    threads = smooth(0, 0.004, 0.0036 + 0.0018 * brush.noise(14) - brush.cells(7, 10, wobble=0.01).edge)
    _strew(ore, (threads, np.full_like(threads, 0.5)), 0.0015, GOLD, 0.7)
    _strew(ore, brush.pebbles(22, 0.005, 0.014, share=0.6, sharp=24), 0.006, GOLD, 0.72)
    return _behind(ore, 0.66)


def obsidian_wall() -> Painting:
    tone, height = _glass(Brush(83), 15, 6)
    return _behind(Painting(ramp(0.2 + 0.7 * tone, *OBSIDIAN), height), 0.54)


def _strata(brush: Brush, count: int) -> Field:
    depth = 2 * np.pi * (Y + 0.009 * brush.noise(4) + 0.002 * brush.noise(20))
    return np.asarray(np.tanh(2.5 * (np.sin(count * depth) + 0.7 * np.sin((count // 2 + 1) * depth + 1))))


def _masonry(brush: Brush, across: int, down: int) -> tuple[Field, Field, Field]:
    """Chiselled stones with dark joints: tone, height, and a trait of each stone."""
    stones = brush.cells(across, down, wobble=0.0022, rounding=0.0032, gaps=0.22)
    chips = brush.cells(across * 5 // 2, down * 2, wobble=0.001)
    edge = stones.edge + 0.08 * chips.tilt()
    shoulder = 1 - (1 - np.clip(edge / 0.013, 0, 1)) ** 2
    relief = 0.0068 * shoulder + 0.00007 * brush.noise(80)
    facets = 0.075 * (chips.traits[..., 0] - 0.5) + 0.11 * (stones.traits[..., 0] - 0.5)
    tone = 0.57 + 0.72 * sunlight(relief) + facets - 0.13 * stones.dy * down + 0.012 * brush.noise(150)
    tone += 0.012 * brush.noise(22, 60)
    cracks = (1 - smooth(0.0002, 0.0016, chips.edge)) * smooth(0.7, 1.5, brush.noise(13))
    tone += 0.09 * np.roll(cracks, 3, 0) - 0.22 * cracks
    tone = 0.13 + (tone - 0.13) * smooth(-0.0008, 0.0026, edge)
    height = 0.007 * smooth(-0.003, 0.016, edge) * (0.6 + 0.4 * stones.traits[..., 0])
    return tone, height, stones.traits[..., 1]


def _glass(brush: Brush, across: int, down: int) -> tuple[Field, Field]:
    """Crystals whose facets each mirror a different part of the light: tone and height."""
    crystals = brush.cells(across, down, gaps=0.15)
    peak = np.minimum(crystals.edge, 0.016 + 0.016 * crystals.traits[..., 0] + 0.22 * crystals.tilt())
    relief = 0.7 * peak
    light = sunlight(relief)
    sheen = np.sin(70 * (crystals.dx + 0.8 * crystals.dy) + 6.3 * crystals.traits[..., 1])
    tone = 0.36 + 0.42 * light + 0.16 * (crystals.traits[..., 1] - 0.5) - 0.16 * crystals.dy * down
    tone += 0.11 * smooth(0.55, 0.95, sheen) * smooth(-0.25, 0.1, light)
    ridges = smooth(0.00008, 0.0005, relief - blur(relief, 0.0014))
    tone += ridges * (0.1 + 0.5 * smooth(-0.05, 0.2, blur(light, 0.003)) * smooth(-1, 1.3, brush.noise(14)))
    return tone * (0.25 + 0.75 * smooth(0, 0.0022, crystals.edge)), peak


def _strew(
    ground: Painting,
    shapes: tuple[Field, Field],
    height: float,
    palette: tuple[str, ...],
    tone: float,
    gloss: float = 0.7,
) -> None:
    """Set domes into a painting, each with its shadow."""
    domes, traits = shapes
    cover = smooth(0, 0.1, domes)
    relief = height * (1 - (1 - np.minimum(domes * 1.5, 1)) ** (2 if gloss < 1 else 1))
    shaded = ground.colour * (1 - 0.55 * cast_shadow(cover, 0.002 + 0.2 * height))[..., None]
    ground.colour = over(
        shaded, ramp(tone + gloss * 0.8 * sunlight(relief) + 0.16 * (traits - 0.5), *palette), cover
    )
    ground.height = ground.height + 0.002 * cover + 0.1 * relief


def _behind(painting: Painting, brightness: float) -> Painting:
    """Darker, greyer and a little cooler, as a wall is."""
    grey = painting.colour.mean(axis=-1, keepdims=True)
    return Painting(
        (0.76 * painting.colour + 0.24 * grey) * brightness * np.array([0.98, 0.98, 1.04]), painting.height
    )
