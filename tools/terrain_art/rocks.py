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
STONE = "#1b1b24", "#484a55", "#757881", "#a0a1a5", "#d6d6d2"
PEBBLE = "#33262a", "#6b5a52", "#9a8876", "#c2b197", "#e9dcc0"
GOLD = "#5c2608", "#b85e10", "#f49a1e", "#ffcc4a", "#fff6c4"
HOST = "#1c1516", "#40322f", "#645046", "#8a7360", "#b8a184"  # the rock that gold lies in
OCHRE = "#241a10", "#54401e", "#80652e", "#a08648", "#c0a868"
OBSIDIAN = "#0c0816", "#1d1432", "#352458", "#64489c", "#cdb9f7"


def earth() -> Painting:
    brush = Brush(11)
    clods = brush.cells(15, 19, wobble=0.005, rounding=0.005, gaps=0.2)
    crumbs = brush.cells(46, 54, wobble=0.002)
    loose = smooth(-1.0, 1.1, brush.noise(9, 13))  # elsewhere the soil is packed smooth
    tilt = 0.1 * clods.tilt() * smooth(0, 0.01, clods.edge)
    relief = 0.0056 * smooth(-0.002, 0.02, clods.edge) * (0.25 + loose) + tilt
    crumbly = smooth(-0.5, 1.5, brush.noise(14))
    relief += 0.0006 * smooth(0, 0.006, crumbs.edge) * crumbly + 0.00009 * brush.noise(70)
    tone = 0.6 + 0.6 * sunlight(relief) + 0.045 * strata(brush, 9) + 0.012 * brush.noise(120)
    clod_tone = 0.07 * (clods.traits[..., 0] - 0.5) * smooth(0, 0.006, clods.edge)
    tone += clod_tone + 0.04 * (crumbs.traits[..., 0] - 0.5)
    tone -= 0.17 * loose * (1 - smooth(-0.002, 0.005, clods.edge))
    soil = Painting(
        ramp(tone, *EARTH) * (1 + 0.009 * brush.noise(7)[..., None] * [1, -0.4, -1]),
        blur(relief, 0.003),
        0.8 * relief,
    )
    strew(soil, brush.pebbles(26, 0.003, 0.007, share=0.4), 0.004, EARTH, 0.74)
    strew(soil, brush.pebbles(9, 0.008, 0.021, share=0.6), 0.011, PEBBLE, 0.42)
    return soil


def stone() -> Painting:
    brush = Brush(23)
    tone, height, relief, traits = masonry(brush, 9, 13)
    colour = ramp(tone, *STONE) * (1 + 0.06 * (traits[..., None] - 0.55) * [1, 0.25, -0.9])
    return Painting(colour, height, relief)


def gold() -> Painting:
    brush = Brush(37)
    tone, height, relief, _ = masonry(brush, 11, 13)
    ore = Painting(ramp(tone, *HOST), 0.6 * height, 0.7 * relief)
    seams = brush.cells(8, 8, wobble=0.008, rounding=0.002)
    vein = smooth(0, 0.007, 0.007 + 0.003 * brush.noise(16) + 0.0008 * brush.noise(70) - seams.edge)
    nuggets = brush.pebbles(9, 0.026, 0.044, sharp=24)
    glow = blur(np.maximum(vein, smooth(0, 0.1, nuggets[0])), 0.012)
    ore.colour = ore.colour + glow[..., None] * rgb("#6a4008")
    veins = strew(ore, (vein, np.full_like(vein, 0.5)), 0.003, GOLD, 0.6, gloss=1.0)
    specks = strew(ore, brush.pebbles(19, 0.005, 0.013, share=0.5, sharp=24), 0.007, GOLD, 0.68, gloss=1.1)
    lumps = strew(ore, nuggets, 0.017, GOLD, 0.72, gloss=1.15)
    metal = np.maximum.reduce([veins, specks, lumps])
    ore.shine = 0.12 + 0.88 * metal
    ore.emission = 0.6 * metal  # so that a vein can be followed in the dark
    return ore


def obsidian() -> Painting:
    tone, height = glass(Brush(41), 9, 8)
    return Painting(ramp(0.04 + 1.2 * tone, *OBSIDIAN), height, 0.6 * height)


def earth_wall() -> Painting:
    """Broad beds of clay that have weathered unevenly, with a few stones left in them."""
    brush = Brush(53)
    beds, dried = strata(brush, 7), brush.cells(7, 16, wobble=0.005, rounding=0.003, gaps=0.25)
    cracked = smooth(-0.6, 1.2, brush.noise(5, 9))
    crack = cracked * (1 - smooth(-0.001, 0.004, dried.edge))
    relief = (
        0.0028 * blur(beds, 0.002)
        + 0.0012 * brush.noise(7, 15)
        + 0.00016 * brush.noise(26, 60)
        - 0.0014 * crack
    )
    relief += 0.00008 * brush.noise(100) + 0.0022 * smooth(0, 0.016, dried.edge) * (0.3 + cracked)
    relief += 0.09 * blur(brush.cells(20, 38, wobble=0.002, gaps=0.2).edge, 0.001)
    tone = 0.58 + 0.5 * sunlight(relief) + 0.055 * beds + 0.02 * brush.noise(5, 40) + 0.012 * brush.noise(110)
    soil = Painting(ramp(tone - 0.14 * crack, *EARTH), blur(relief, 0.003) + 0.001 * brush.noise(14), relief)
    strew(soil, brush.pebbles(13, 0.003, 0.011, share=0.4), 0.004, PEBBLE, 0.36)
    return behind(soil, 0.56)


def stone_wall() -> Painting:
    tone, height, relief = rock_face(Brush(67), 4, 5)
    return behind(Painting(ramp(tone, *STONE) * [1.02, 1.0, 0.98], height, relief), 0.52)


def gold_wall() -> Painting:
    """Bare rock that is stained ochre, with nothing in it that could be taken for ore."""
    brush = Brush(71)
    tone, height, relief = rock_face(brush, 5, 6)
    stain = smooth(-1.1, 0.9, brush.noise(13, 4) + 0.4 * brush.noise(50, 9))
    colour = over(ramp(tone + 0.05, *HOST), ramp(tone, *OCHRE), 0.85 * stain)
    return behind(Painting(colour, height, relief), 0.56)


def obsidian_wall() -> Painting:
    tone, height = glass(Brush(83), 15, 4)
    return behind(Painting(ramp(0.24 + 0.7 * tone, *OBSIDIAN), height, 0.4 * height), 0.62)


def rock_face(brush: Brush, across: int, down: int) -> tuple[Field, Field, Field]:
    """A cliff of great slabs, which flake into smaller facets: tone, height and relief."""
    slabs = brush.cells(across, down, wobble=0.004, rounding=0.001, gaps=0.15)
    facets = brush.cells(3 * across, 4 * down, wobble=0.002, gaps=0.25)
    flakes = brush.cells(7 * across, 10 * down, wobble=0.001, gaps=0.25)
    open_crack = smooth(-0.9, 0.9, brush.noise(7))  # Elsewhere the slabs meet at a ridge.
    crack = open_crack * (1 - smooth(0, 0.0035, slabs.edge))
    relief = 0.13 * np.minimum(slabs.edge, 0.04) + 0.0024 * open_crack * smooth(0, 0.008, slabs.edge)
    relief += (
        blur(0.12 * facets.edge + 0.035 * flakes.edge, 0.001)
        + 0.0003 * brush.noise(16)
        + 0.00007 * brush.noise(120)
    )
    tone = (
        0.56
        + 0.6 * sunlight(relief)
        + 0.12 * (slabs.traits[..., 0] - 0.5)
        + 0.05 * (facets.traits[..., 0] - 0.5)
    )
    tone += 0.018 * brush.noise(30, 4) + 0.016 * brush.noise(130) - 0.3 * crack  # Water has streaked it.
    return tone, blur(relief, 0.003), relief


def strata(brush: Brush, count: int) -> Field:
    depth = 2 * np.pi * (Y + 0.009 * brush.noise(4) + 0.002 * brush.noise(20))
    return np.asarray(np.tanh(2.5 * (np.sin(count * depth) + 0.7 * np.sin((count // 2 + 1) * depth + 1))))


def masonry(brush: Brush, across: int, down: int) -> tuple[Field, Field, Field, Field]:
    """Chiselled stones with dark joints: tone, height, relief, and a trait of each stone."""
    stones = brush.cells(across, down, wobble=0.0022, rounding=0.0032, gaps=0.22)
    chips = brush.cells(across * 5 // 2, down * 2, wobble=0.001)
    edge = stones.edge + 0.08 * chips.tilt()
    shoulder = 1 - (1 - np.clip(edge / 0.013, 0, 1)) ** 2
    relief = 0.0068 * shoulder + 0.00007 * brush.noise(80)
    facets = 0.075 * (chips.traits[..., 0] - 0.5) + 0.11 * (stones.traits[..., 0] - 0.5)
    tone = 0.57 + 0.72 * sunlight(relief) + facets - 0.13 * stones.dy * down + 0.012 * brush.noise(150)
    tone += 0.012 * brush.noise(22, 60)
    cracks = (1 - smooth(0.0002, 0.0016, chips.edge)) * smooth(0.7, 1.5, brush.noise(13))
    tone += 0.09 * np.roll(cracks, 3, 0) - 0.3 * cracks
    tone = 0.13 + (tone - 0.13) * smooth(-0.0008, 0.0026, edge)
    height = 0.007 * smooth(-0.003, 0.016, edge) * (0.6 + 0.4 * stones.traits[..., 0])
    # Each stone leans its own way, and is chipped, so that it catches a passing lamp at its own moment.
    inside = smooth(0, 0.012, edge)
    relief += (
        inside * (0.14 * stones.tilt() + 0.07 * blur(np.minimum(chips.edge, 0.012), 0.001)) - 0.0003 * cracks
    )
    relief += 0.13 * blur(np.maximum(stones.edge, 0), 0.004)
    return tone, height, relief, stones.traits[..., 1]


def glass(brush: Brush, across: int, down: int) -> tuple[Field, Field]:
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


def strew(
    ground: Painting,
    shapes: tuple[Field, Field],
    height: float,
    palette: tuple[str, ...],
    tone: float,
    gloss: float = 0.7,
) -> Field:
    """Set domes into a painting, each with its shadow. Gives how much they cover each pixel."""
    domes, traits = shapes
    cover = smooth(0, 0.1, domes)
    relief = height * (1 - (1 - np.minimum(domes * 1.5, 1)) ** (2 if gloss < 1 else 1))
    shaded = ground.colour * (1 - 0.55 * cast_shadow(cover, 0.002 + 0.2 * height))[..., None]
    ground.colour = over(
        shaded, ramp(tone + gloss * 0.8 * sunlight(relief) + 0.16 * (traits - 0.5), *palette), cover
    )
    ground.height = ground.height + 0.002 * cover + 0.1 * relief
    ground.relief = ground.relief + 0.8 * blur(relief, 0.0008)
    return cover


def behind(painting: Painting, brightness: float) -> Painting:
    """Darker, greyer and a little cooler, as a wall is."""
    grey = painting.colour.mean(axis=-1, keepdims=True)
    painting.colour = (0.76 * painting.colour + 0.24 * grey) * brightness * np.array([0.98, 0.98, 1.04])
    return painting
