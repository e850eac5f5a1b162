"""The rocks and walls of the `depths` theme, zone by zone, and then what was built there."""

import numpy as np

from tools.terrain_art.brushes import (
    Brush,
    Field,
    Painting,
    X,
    Y,
    blur,
    cast_shadow,
    normals,
    over,
    ramp,
    rgb,
    smooth,
    sunlight,
)
from tools.terrain_art.heaps import Heap, boulders, columns, heap, pillows, prisms, ridges, shade, sheets
from tools.terrain_art.rocks import PEBBLE, SOFT, behind, rock_face, strew, warmed

CLAY = "#2e1814", "#623424", "#905438", "#b47c54", "#dab086"
MARL = "#341c14", "#744828", "#a8743e", "#cca060", "#ecd29c"
SHALE = "#1c1a1a", "#4c4842", "#78705e", "#a4987e", "#d4c8a8"
LIMESTONE = "#10242a", "#35585c", "#68908a", "#a2bca8", "#e2ead0"
MOSS = "#0a1c16", "#1e402e", "#3e6a3c", "#70984c", "#bcd480"
GNEISS = "#161428", "#403c60", "#6c6894", "#9c98bc", "#d8d4ec"
SAPPHIRE = "#080c30", "#1c3078", "#3858b8", "#6898e4", "#c0e4ff"
AMETHYST = "#2a0e52", "#6428aa", "#a654e0", "#e49af8", "#fff0ff"
BASALT = "#100c0e", "#383232", "#625852", "#908072", "#c8b49c"
ASH = "#180e16", "#402432", "#70404c", "#9c6464", "#c8988c"
FIRE = "#3c0806", "#981808", "#e03c10", "#ff7428", "#ffc878"
SANDSTONE = "#2a2018", "#6a563c", "#a48c62", "#ccb688", "#f0e4bc"
WOOD = "#1c120c", "#462e1c", "#765232", "#a47c4c", "#d4b07c"


def clay() -> Painting:
    """Smooth beds of red and ochre, which bulge and have cracked here and there as they dried."""
    brush, count = Brush(101), 9
    depth = count * (Y + 0.014 * brush.noise(2.5, 3) + 0.005 * brush.noise(7, 9) + 0.001 * brush.noise(30))
    depth += 0.3 * np.sin(2 * np.pi * depth * 3 / count)  # Some beds are thicker than others.
    bed, down = np.floor(depth).astype(int) % count, depth % 1
    lengths = 4 * X + brush.chance.rand(count)[bed] + 0.2 * brush.noise(5, 7) + 0.02 * brush.noise(26)
    cracks = smooth(0.12, 0, np.abs(lengths % 1 - 0.5)) ** 2 * smooth(-0.9, 0.3, brush.noise(8))
    proud = 0.35 + 0.65 * smooth(-1.2, 0.8, brush.noise(5, 6))
    relief = blur(0.011 * proud * np.sqrt(down * (1 - down**3)) * (1 - 0.8 * cracks), 0.001)
    tone = 0.6 + 0.9 * sunlight(relief) - 0.8 * shade(relief, 0.005) - 0.12 * cracks
    tone += 0.13 * (brush.chance.rand(count)[bed] - 0.5) + 0.02 * brush.noise(130) + 0.1 * (0.5 - down)
    layers = np.sin(2 * np.pi * 5 * depth + 1.2 * brush.noise(8, 20)) * smooth(-1, 1.2, brush.noise(6, 14))
    flakes = heap(brush, 16, 34, boulders(0.02, 0.05, squash=2.4), (0.07, 0.04), wobble=0.001, floor=0)
    flaking = smooth(-0.8, 1, brush.noise(5, 9))
    tone += 0.035 * layers + 0.4 * flaking * (flakes.tone(0.01) + 0.2 * flakes.traits[..., 0] + 0.08)
    colour = over(ramp(tone, *CLAY), ramp(tone, *MARL), blur(1.0 * np.isin(bed, (1, 5, 7)), 0.001) * 0.5)
    painting = Painting(
        colour,
        blur(relief, 0.003),
        relief + 0.00025 * layers + 0.25 * flaking * flakes.relief + 0.00008 * brush.noise(110),
    )
    strew(painting, brush.pebbles(12, 0.004, 0.012, share=0.3), 0.006, PEBBLE, 0.6)
    return painting


def shale() -> Painting:
    """Thin plates that lie on a slant, with rust on some of them."""
    brush = Brush(103)
    plates = heap(brush, 6, 24, sheets(0.42, 0.085, -0.2), (0.3, 0.15), wobble=0.0007, floor=-0.02)
    grain = brush.noise(12, 90)
    tone = (
        0.66 + 1.1 * plates.tone(0.005) + 0.2 * plates.traits[..., 0] - 0.12 * plates.sunk() + 0.016 * grain
    )
    rust = 0.4 * smooth(0.2, 1.8, brush.noise(8, 16) + 2.5 * plates.traits[..., 1])
    colour = over(ramp(tone, *SHALE), ramp(tone - 0.05, *MARL), rust)
    return Painting(colour, blur(plates.nearness, 0.003), plates.relief + 0.00008 * grain)


def limestone() -> Painting:
    """Thick beds that water has worn round and eaten holes in."""
    brush = Brush(107)
    beds = heap(brush, 6, 12, boulders(0.11, 0.19, squash=2.1, rounding=0.11), (0.25, 0.17), wobble=0.0025)
    holes = heap(brush, 15, 17, pillows(0.004, 0.024), (0.035, 0.03), wobble=0.0015, jitter=1.3, floor=0)
    eaten = holes.relief * smooth(-0.06, -0.05, holes.traits[..., 0]) * smooth(0.004, 0.014, beds.relief)
    relief = 0.6 * beds.relief - 1.3 * eaten + 0.0004 * brush.noise(14, 26)
    tone = (
        0.7
        + sunlight(relief)
        - shade(beds.nearness, 0.022)
        - 0.7 * shade(-eaten, 0.003)
        - 26 * eaten
        - 0.2 * beds.sunk()
    )
    tone += 0.1 * beds.traits[..., 0] - 1.2 * beds.dy + 0.016 * brush.noise(9, 70) + 0.014 * brush.noise(140)
    colour = warmed(ramp(tone, *LIMESTONE), 0.04 + 0.07 * beds.traits[..., 1])
    return Painting(colour, blur(beds.nearness, 0.003), relief + 0.00006 * brush.noise(100))


def mossrock() -> Painting:
    """Limestone with moss on the top of each bed."""
    rock = limestone()
    upward = np.roll(rock.relief, -16, 0) - np.roll(rock.relief, 6, 0)
    return _mossy(rock, Brush(109), 0.2 + 110 * blur(upward, 0.004))


def gneiss() -> Painting:
    """Pale and dark bands, folded and then faulted, with flecks of mica."""
    brush = Brush(113)
    blocks = heap(brush, 6, 7, boulders(0.12, 0.2, squash=1.15), (0.26, 0.26), wobble=0.0008)
    depth = (X + 2 * Y + 0.04 * brush.noise(3.5) + 0.006 * brush.noise(12) + 0.09 * blocks.traits[..., 1]) % 1
    bands = np.interp(
        depth,
        np.sort(brush.chance.rand(22)),
        np.resize([-1, 1], 22) * brush.chance.uniform(0.3, 1, 22),
        period=1,
    )
    pale, dark = smooth(0.1, 0.22, bands), smooth(-0.2, -0.35, bands)
    relief = 0.7 * blocks.relief + 0.0007 * blur(pale - dark, 0.0015) + 0.00006 * brush.noise(100)
    tone = 0.68 + 1.1 * blocks.tone(0.02) - 0.2 * blocks.sunk() - 0.5 * blocks.dy
    tone += 0.15 * pale - 0.1 * dark + 0.015 * np.sin(2 * np.pi * 37 * depth) + 0.014 * brush.noise(130)
    painting = Painting(
        warmed(ramp(tone, *GNEISS), 0.06 * pale), 0.2 * blur(blocks.nearness, 0.003) + 0.003 * pale, relief
    )
    mica = strew(painting, brush.pebbles(15, 0.002, 0.006, share=0.35, sharp=24), 0.003, AMETHYST, 0.7, 1.1)
    painting.emission = 0.55 * mica
    return painting


def crystal() -> Painting:
    """A thicket of prisms, which pale towards their points."""
    points = heap(Brush(127), 14, 12, prisms(0.13, 0.28, spread=0.55), (0.17, 0.17), floor=0)
    tone = (
        0.55
        + 1.1 * points.tone(0.02)
        + 0.2 * ridges(points.relief)
        + 0.14 * points.traits[..., 0]
        - 1.7 * points.dy
    )
    tone *= smooth(-0.01, 0.02, points.nearness)
    colour = warmed(ramp(tone, *AMETHYST), 0.12 * points.traits[..., 1] - 0.02)
    return Painting(colour, blur(points.nearness, 0.002), 0.8 * points.relief, emission=0.2 + 0.65 * tone)


def basalt() -> Painting:
    """Columns, each broken off at its own height, with heat still deep between some of them."""
    brush = Brush(131)
    tone, stack = _colonnade(brush, 11, 5)
    bubbles = smooth(0, 0.5, brush.pebbles(34, 0.0015, 0.004, share=0.35, sharp=2)[0])
    heat = smooth(0.4, 1.8, brush.noise(6)) * smooth(
        0.001, 0.005, blur(stack.nearness, 0.003) - stack.nearness
    )
    colour = over(ramp(0.77 + tone - 0.14 * bubbles, *BASALT), "#b02c0c", heat)
    relief = 0.6 * stack.relief - 0.0006 * bubbles + 0.0002 * brush.noise(30) + 0.00006 * brush.noise(110)
    return Painting(colour, blur(stack.nearness, 0.002), relief, emission=0.7 * heat)


def magma() -> Painting:
    """Lobes of lava that have skinned over in ropy folds, with fire still under them."""
    brush = Brush(137)
    lobes = heap(brush, 8, 12, pillows(0.08, 0.13, squash=1.5), (0.17, 0.14), wobble=0.003, floor=0.004)
    ropes = np.sin(280 * np.hypot(0.7 * lobes.dx, lobes.dy + 0.07) + 0.7 * brush.noise(10))
    relief = 0.7 * lobes.relief + 0.0007 * ropes + 0.00008 * brush.noise(100)
    sunk = smooth(-0.0006, 0.003, blur(lobes.nearness, 0.008) - lobes.nearness) + smooth(
        0.004, 0, lobes.relief
    )
    heat = blur(np.minimum(sunk, 1), 0.001) * np.clip(0.74 + 0.18 * brush.noise(6), 0.35, 0.98)
    glow = blur(heat, 0.011) + 0.12 * smooth(0, 0.05, lobes.dy) * (1 - ropes)
    tone = (
        0.42 + 0.9 * sunlight(relief) + 0.1 * lobes.traits[..., 0] - 1.5 * lobes.dy + 0.015 * brush.noise(120)
    )
    colour = over(
        ramp(tone, *BASALT) + glow[..., None] * rgb("#d83008"), ramp(heat, *FIRE), smooth(0.1, 0.4, heat)
    )
    return Painting(colour, blur(lobes.nearness, 0.003), relief, emission=1.2 * heat + 1.2 * glow)


def flowstone_wall() -> Painting:
    """Curtains that dripping water has left, one over another."""
    brush = Brush(139)
    relief, tone = np.zeros_like(X), np.full_like(X, 0.5)
    ribs = np.abs(brush.noise(17, 1.6)) + 0.3 * np.abs(brush.noise(46, 4))
    for tier in range(3):
        down = (Y + tier / 3 + 0.05 * brush.noise(3, 1) - 0.03 * np.roll(ribs, 300 * tier, 1)) % 1
        there = smooth(-0.9, 0.6, brush.noise(3))
        relief = relief + 0.009 * there * down**4
        tone = tone + there * (0.1 * down**6 - 0.16 * (1 - smooth(0, 0.07, down)))
    relief = blur(relief + 0.0026 * ribs, 0.0016) + 0.0002 * brush.noise(40) + 0.00005 * brush.noise(120)
    tone = blur(tone, 0.001) + 0.5 * sunlight(relief) + 0.06 * ribs + 0.012 * brush.noise(110)
    return behind(
        Painting(ramp(tone, *LIMESTONE) * [0.9, 0.98, 1.04], blur(relief, 0.003), relief), 0.52, SOFT
    )


def crystal_wall() -> Painting:
    """Giant prisms far back in the gloom, with sparks in them that show in the dark."""
    brush = Brush(149)
    points = heap(brush, 9, 6, prisms(0.24, 0.44, spread=0.4), (0.26, 0.26), floor=0.01)
    tone = 0.52 + 0.6 * points.tone(0.05) - 0.14 * points.sunk() - 0.35 * points.dy + 0.01 * brush.noise(60)
    wall = behind(
        Painting(ramp(tone, *SAPPHIRE), blur(points.nearness, 0.003), 0.45 * points.relief), 0.62, SOFT
    )
    sparks = brush.pebbles(15, 0.0015, 0.0055, share=0.45, sharp=24)
    wall.emission = 0.15 + 0.7 * strew(wall, sparks, 0.002, ("#305090", "#70b8e8", "#e0a0ff"), 0.55)
    return wall


def basalt_wall() -> Painting:
    """A colonnade that is taller and duskier than the rock's."""
    brush = Brush(151)
    tone, stack = _colonnade(brush, 7, 3)
    relief = 0.4 * blur(stack.relief, 0.002) + 0.0004 * brush.noise(22, 14) + 0.00012 * brush.noise(70)
    wall = Painting(ramp(0.6 + 0.5 * tone, *ASH), blur(stack.nearness, 0.003), relief)
    return behind(wall, 0.52, SOFT)


def scorch_wall() -> Painting:
    """Rock that has baked red, and still smoulders deep in its cracks."""
    brush = Brush(157)
    tone, height, relief = rock_face(brush, 6, 5)
    heat = smooth(0.44, 0.28, tone) * smooth(-0.6, 1.4, brush.noise(5))
    wall = behind(Painting(ramp(tone - 0.14, *CLAY) * [0.95, 0.72, 0.85], height, relief), 0.56, SOFT)
    wall.colour = over(wall.colour + blur(heat, 0.012)[..., None] * rgb("#801804"), "#a8300c", 0.6 * heat)
    wall.emission = 0.5 * heat + blur(heat, 0.012)
    return wall


def moss_wall() -> Painting:
    brush = Brush(163)
    tone, height, relief = rock_face(brush, 4, 5)
    bare = Painting(ramp(tone - 0.2, *LIMESTONE) * [0.8, 0.95, 0.95], height, relief)
    wall = _mossy(bare, brush, 0.42 + 130 * (blur(relief, 0.02) - relief))
    wall.colour *= [0.95, 1.0, 1.1]
    return behind(wall, 0.56, 0.4 * SOFT)


def damp_wall() -> Painting:
    """Dark rock that water runs down."""
    brush = Brush(167)
    tone, _, relief = rock_face(brush, 4, 4)
    runs = brush.noise(34, 2.5) + 0.5 * brush.noise(80, 6)
    colour = ramp(tone + 0.04 * runs, "#0c1018", "#28323e", "#4c5c6c", "#788c9c", "#b8c8d4")
    return behind(Painting(colour, blur(runs, 0.01), relief + 0.00012 * runs), 0.54, SOFT)


def soot_wall() -> Painting:
    brush = Brush(173)
    tone, _, relief = rock_face(brush, 5, 5)
    plumes = brush.noise(9, 4) + 0.5 * brush.noise(30, 14) + 0.3 * brush.noise(90)
    return behind(Painting(ramp(tone - 0.03 * plumes, *ASH) * [0.78, 1.15, 1.05], plumes, relief), 0.44, SOFT)


def brick() -> Painting:
    return _ashlar(Brush(179), 4, 8)


def brick_wall() -> Painting:
    return behind(_ashlar(Brush(181), 5, 8), 0.48)


def timber() -> Painting:
    """Hewn beams, with a bolt in every second cell."""
    beams = _boards(Brush(191), 4, 1)
    from_bolt = np.hypot((4 * X + np.floor(4 * Y) % 2) % 2 - 0.5, 4 * Y % 1 - 0.5) / 4
    bolts = np.maximum(1 - from_bolt / 0.019, 0)
    strew(beams, (bolts, np.full_like(bolts, 0.5)), 0.008, BASALT, 0.55, gloss=0.95)
    return beams


def plank_wall() -> Painting:
    boards = _boards(Brush(193), 11, 2)
    upright = (np.swapaxes(one, 0, 1) for one in (boards.colour, boards.height, boards.relief))
    return behind(Painting(*upright), 0.52)


def _mossy(rock: Painting, brush: Brush, amount: float | Field) -> Painting:
    """The rock under cushions of moss. An amount of 0 covers half of it."""
    tufts = brush.cells(44, 44, wobble=0.003, rounding=0.002)
    growth = amount + 0.4 * brush.noise(5, 6) + 0.14 * brush.noise(44) + 0.14 * brush.noise(150)
    cover = smooth(-0.1, 0.25, growth)
    relief = 0.003 * blur(smooth(0, 1.2, growth), 0.003) + 0.16 * tufts.edge + 0.00012 * brush.noise(140)
    tone = 0.46 + 0.6 * sunlight(relief + 0.8 * rock.relief) + 0.11 * growth + 0.035 * brush.noise(190)
    tone += 0.08 * (tufts.traits[..., 0] - 0.5)
    shaded = rock.colour * (1 - 0.4 * cast_shadow(cover, 0.004))[..., None]
    return Painting(over(shaded, ramp(tone, *MOSS), cover), blur(growth, 0.002), rock.relief + cover * relief)


def _courses(brush: Brush, across: int, down: int, shifts: Field) -> tuple[Field, Field]:
    """Rows of rectangles, each row shifted: the distance to a joint, and a trait of each rectangle."""
    row = (Y * down).astype(int)
    u, v = X * across + shifts[row], Y * down
    edge = np.minimum((0.5 - np.abs(u % 1 - 0.5)) / across, (0.5 - np.abs(v % 1 - 0.5)) / down)
    return edge, brush.chance.rand(down, across)[row, u.astype(int) % across]


def _ashlar(brush: Brush, across: int, down: int) -> Painting:
    """Dressed stone whose edges have worn away."""
    edge, trait = _courses(brush, across, down, np.arange(down) % 2 / 2)
    edge = blur(edge, 0.003) - 0.002 * np.abs(brush.noise(16)) - 0.0006 * brush.noise(60)
    cracks = (1 - smooth(0, 0.002, brush.cells(7, 7, wobble=0.004).edge)) * smooth(0.3, 1.2, brush.noise(6))
    relief = 0.008 * smooth(0, 0.018, edge) + 0.0005 * brush.noise(16) + 0.00012 * brush.noise(70)
    tone = (
        0.56 + 0.7 * sunlight(relief) + 0.2 * (trait - 0.5) + 0.03 * brush.noise(9) + 0.018 * brush.noise(120)
    )
    tone = 0.14 + (tone - 0.14 - 0.25 * cracks) * smooth(0, 0.005, edge)
    return Painting(ramp(tone, *SANDSTONE), smooth(0, 0.02, edge), relief - 0.001 * cracks)


def _boards(brush: Brush, count: int, lengths: int) -> Painting:
    """Level boards with worn edges, which have split along their grain here and there."""
    edge, trait = _courses(brush, lengths, count, brush.chance.rand(count))
    edge = blur(edge, 0.003) - 0.0016 * np.abs(brush.noise(14))
    rings = (44 * Y + 0.8 * brush.noise(3, 9) + 9 * trait) % 1
    grain = blur(1 - 2 * rings**2, 0.001) + 0.5 * brush.noise(6, 160)
    splits = smooth(1.9, 2.5, brush.noise(3, 70))
    relief = 0.036 / count * smooth(0, 0.1 / count, edge) + 0.0002 * grain - 0.0012 * splits
    tone = 0.54 + 1.1 * sunlight(relief) + 0.2 * (trait - 0.5) + 0.055 * grain + 0.035 * brush.noise(4, 14)
    tone -= 0.25 * splits + 0.14 * (count * Y % 1 - 0.5)
    return Painting(ramp(0.06 + (tone - 0.06) * smooth(0, 0.006, edge), *WOOD), smooth(0, 0.02, edge), relief)


def _colonnade(brush: Brush, across: int, down: int) -> tuple[Field, Heap]:
    """Columns of basalt: the tone round 0, and their heap."""
    length = 2.2 / down
    stack = heap(
        brush,
        across,
        down,
        columns(1.04 / across, length),
        (0.7 / across, length / 2),
        wobble=0.0007,
        jitter=1.0,
    )
    tone = 1.2 * stack.tone(0.02) + 0.12 * stack.traits[..., 0] - 0.4 * (stack.dy + length / 4)
    tops = smooth(0.5, 0.7, -normals(stack.relief)[1])
    tone += tops * (0.1 + 0.035 * brush.noise(45))
    return tone + 0.015 * brush.noise(70, 12) + 0.014 * brush.noise(130), stack
