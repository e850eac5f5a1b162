"""The four rocks, as blocks and as walls. Each is a tone, from relief and chance, put through a palette."""

import numpy as np

from tools.terrain_art.brushes import (
    Brush,
    Field,
    Painting,
    blur,
    cast_shadow,
    over,
    ramp,
    rgb,
    smooth,
    sunlight,
)
from tools.terrain_art.heaps import Heap, boulders, heap, pillows, ridges, scars

EARTH = "#2c1c18", "#573927", "#81583a", "#a67a4e", "#cea46e"
STONE = "#1b1a22", "#4c4a52", "#7c7a7e", "#a8a49f", "#ddd8cc"
PEBBLE = "#33262a", "#6b5a52", "#9a8876", "#c2b197", "#e9dcc0"
GOLD = "#6c2406", "#cc5c0a", "#ff9c18", "#ffcc48", "#fff8d0"
HOST = "#1c1516", "#40322f", "#645046", "#8a7360", "#b8a184"  # the rock that gold lies in
OCHRE = "#241a10", "#54401e", "#80652e", "#a08648", "#c0a868"
SLATE = "#16141a", "#38343c", "#625c5c", "#8e847a", "#bcb09c"  # stone in the shade of a cave
LOAM = "#1c161e", "#40323a", "#6c544a", "#987860", "#bc9c7c"  # earth in the shade of a cave
OBSIDIAN = "#0c0816", "#1d1432", "#352458", "#64489c", "#cdb9f7"
SOFT = 0.001  # the haze of a cave's wall


def earth() -> Painting:
    """Soft clods of every size, with pebbles among them."""
    brush = Brush(11)
    clods = heap(brush, 13, 16, boulders(0.035, 0.075, rounding=0.16), (0.1, 0.09), wobble=0.003, floor=0.008)
    crumbs = heap(brush, 40, 44, pillows(0.008, 0.022), (0.03, 0.03), wobble=0.001, floor=0)
    loose = smooth(-1.3, 0.9, brush.noise(7, 9))  # Elsewhere the soil is packed smooth.
    crumbly = smooth(-0.3, 1.4, brush.noise(11))
    relief = (0.3 + 0.45 * loose) * blur(clods.relief, 0.0012) + 0.4 * crumbly * crumbs.relief
    tone = (
        0.68
        + (0.45 + 0.5 * loose) * (clods.tone(0.014) - 0.17 * blur(clods.sunk(), 0.002))
        + 0.3 * crumbly * crumbs.tone(0.004)
    )
    tone += 0.08 * blur(clods.traits[..., 0], 0.001) + 0.014 * brush.noise(120)
    colour = warmed(ramp(tone, *EARTH), 0.02 * brush.noise(6))
    soil = Painting(colour, blur(clods.nearness, 0.004) / 4, relief + 0.00008 * brush.noise(80))
    strew(soil, brush.pebbles(24, 0.003, 0.007, share=0.35), 0.004, EARTH, 0.8)
    strew(soil, brush.pebbles(7, 0.01, 0.024, share=0.6), 0.011, PEBBLE, 0.5)
    return soil


def stone() -> Painting:
    """Chiselled boulders, wedged one before another."""
    brush = Brush(23)
    stones = heap(brush, 10, 13, boulders(0.065, 0.12), (0.15, 0.13), wobble=0.0009)
    tone, relief = weathered(brush, stones)
    return Painting(
        warmed(ramp(0.7 + tone, *STONE), 0.07 * stones.traits[..., 1]), blur(stones.nearness, 0.003), relief
    )


def gold() -> Painting:
    brush = Brush(37)
    stones = heap(brush, 11, 13, boulders(0.06, 0.11), (0.14, 0.12), wobble=0.0009)
    tone, relief = weathered(brush, stones)
    ore = Painting(ramp(0.68 + tone, *HOST), 0.1 * blur(stones.nearness, 0.003), 0.7 * relief)
    seams = brush.cells(6, 7, wobble=0.008, rounding=0.002)
    vein = smooth(0, 0.007, 0.0065 + 0.003 * brush.noise(12) + 0.0008 * brush.noise(70) - seams.edge)
    nuggets = brush.pebbles(9, 0.026, 0.044, sharp=24)
    glow = blur(np.maximum(vein, smooth(0, 0.1, nuggets[0])), 0.012)
    ore.colour = ore.colour + glow[..., None] * rgb("#6a4008")
    veins = strew(ore, (vein, np.full_like(vein, 0.5)), 0.003, GOLD, 0.6, gloss=1.0)
    specks = strew(ore, brush.pebbles(19, 0.005, 0.013, share=0.5, sharp=24), 0.007, GOLD, 0.68, gloss=1.1)
    lumps = strew(ore, nuggets, 0.017, GOLD, 0.72, gloss=1.15)
    metal = np.maximum.reduce([veins, specks, lumps])
    ore.shine = 0.12 + 0.88 * metal
    ore.emission = 0.72 * metal  # so that a vein can be followed in the dark
    return ore


def obsidian() -> Painting:
    tone, relief = glass(Brush(41), 6)
    return Painting(ramp(tone, *OBSIDIAN), relief, 0.8 * relief)


def earth_wall() -> Painting:
    """Great soft lumps, far greyer than the soil before them, with a few stones left in them."""
    brush = Brush(53)
    lumps = heap(brush, 7, 9, boulders(0.09, 0.17, squash=1.15, rounding=0.13), (0.21, 0.2), wobble=0.004)
    relief = 0.45 * blur(lumps.relief, 0.004) + 0.0004 * brush.noise(14, 26) + 0.0001 * brush.noise(80)
    tone = (
        0.66 + 0.6 * blur(lumps.tone(0.03), 0.002) - 0.1 * blur(lumps.sunk(), 0.004) + 0.012 * brush.noise(90)
    )
    soil = Painting(ramp(tone, *LOAM), 0.2 * blur(lumps.nearness, 0.004) + 0.001 * brush.noise(14), relief)
    strew(soil, brush.pebbles(11, 0.004, 0.013, share=0.4), 0.004, LOAM, 0.72)
    return behind(soil, 0.57, SOFT)


def stone_wall() -> Painting:
    tone, height, relief = rock_face(Brush(67), 5, 5)
    return behind(Painting(ramp(tone, *SLATE), height, relief), 0.55, SOFT)


def gold_wall() -> Painting:
    """Bare rock that is stained ochre, with nothing in it that could be taken for ore."""
    brush = Brush(71)
    tone, height, relief = rock_face(brush, 5, 6)
    stain = smooth(-1.1, 0.9, brush.noise(6, 4) + 0.3 * brush.noise(40, 9))
    colour = over(ramp(tone + 0.05, *SLATE), ramp(tone + 0.1, *OCHRE), 0.8 * stain)
    return behind(Painting(colour, height, relief), 0.5, SOFT)


def obsidian_wall() -> Painting:
    tone, relief = glass(Brush(83), 4)
    return behind(Painting(ramp(0.22 + 0.6 * tone, *OBSIDIAN), relief, 0.5 * relief), 0.66, SOFT)


def rock_face(brush: Brush, across: int, down: int) -> tuple[Field, Field, Field]:
    """A cliff of great upright slabs, one before another: tone, height and relief."""
    size = 1 / min(across, down)
    slabs = heap(
        brush,
        across + 2,
        down,
        boulders(0.5 * size, 0.85 * size, squash=0.7),
        (1.2 * size, 1.6 * size),
        wobble=0.0015,
    )
    facets = brush.cells(3 * across, 3 * down, wobble=0.002, gaps=0.25)
    relief = (
        blur(0.5 * slabs.relief + 0.13 * facets.edge, 0.001)
        + 0.0002 * brush.noise(16)
        + 0.00008 * brush.noise(100)
    )
    tone = 0.66 + 0.65 * slabs.tone(0.035) - 0.1 * slabs.sunk() + 0.07 * slabs.traits[..., 0]
    tone += 0.03 * (facets.traits[..., 0] - 0.5) + 0.012 * brush.noise(30, 4) + 0.012 * brush.noise(130)
    return tone, 0.2 * blur(slabs.nearness, 0.003), relief


def glass(brush: Brush, count: int) -> tuple[Field, Field]:
    """Rippled hollows between sharp ridges, about `count` across: tone and relief."""
    hollows = heap(brush, count, count + 2, scars(0.7 / count), (1.5 / count,) * 2, jitter=1, floor=-1)
    from_blow = np.hypot(hollows.dx + 0.4 / count, hollows.dy + 0.5 / count) * count
    ripples = np.sin(26 * from_blow**1.5 + 9 * hollows.traits[..., 1])
    light = sunlight(hollows.relief)
    tone = 0.5 + 0.6 * light + 0.12 * hollows.traits[..., 0] + 0.014 * ripples
    tone += 0.2 * smooth(-0.03, 0.04, light + 0.012 * ripples)  # The light is mirrored in a crescent.
    tone += ridges(hollows.relief) * (0.15 + 0.4 * smooth(-1, 1.3, brush.noise(12)))
    return tone, hollows.relief + 0.0001 * ripples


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


def behind(painting: Painting, brightness: float, haze: float = 0.0) -> Painting:
    """Darker, greyer and cooler, so that a wall lies back. `haze` is the radius of its blur."""
    colour = np.dstack([blur(channel, haze) for channel in np.moveaxis(painting.colour, -1, 0)])
    grey = colour.mean(axis=-1, keepdims=True)
    painting.colour = (0.76 * colour + 0.24 * grey) * brightness * np.array([0.94, 0.98, 1.08])
    painting.relief = blur(painting.relief, 0.7 * haze)
    return painting


def weathered(brush: Brush, stones: Heap) -> tuple[Field, Field]:
    """A heap of stones, chipped and grained: the tone round 0, and the relief."""
    chips = brush.cells(22, 26, wobble=0.001)
    cracks = (1 - smooth(0.0002, 0.0016, chips.edge)) * smooth(0.9, 1.7, brush.noise(13))
    tone = 1.15 * stones.tone(0.014) - 0.24 * stones.sunk() + 0.12 * stones.traits[..., 0] - 0.9 * stones.dy
    tone += 0.04 * (chips.traits[..., 0] - 0.5) + 0.012 * brush.noise(150) + 0.012 * brush.noise(22, 50)
    tone += 0.07 * np.roll(cracks, 3, 0) - 0.2 * cracks
    return tone, stones.relief + 0.06 * blur(chips.edge, 0.001) + 0.00006 * brush.noise(90)


def warmed(colour: Field, amount: Field) -> Field:
    """Redder where the amount is above 0, and bluer where it is under."""
    return np.asarray(colour * (1 + amount[..., None] * [1, 0.2, -0.9]))
