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
    over,
    ramp,
    rgb,
    smooth,
    sunlight,
)
from tools.terrain_art.rocks import PEBBLE, behind, glass, masonry, rock_face, strata, strew

CLAY = "#2e1814", "#623424", "#905438", "#b47c54", "#dab086"
SHALE = "#1c1a1a", "#4c4842", "#78705e", "#a4987e", "#d4c8a8"
LIMESTONE = "#10242a", "#35585c", "#628c88", "#96b8aa", "#d8e8d2"
MOSS = "#0a1c16", "#1e402e", "#3e6a3c", "#70984c", "#bcd480"
GNEISS = "#161428", "#403c60", "#6c6894", "#9c98bc", "#d8d4ec"
SAPPHIRE = "#080c30", "#1c3078", "#3858b8", "#6898e4", "#c0e4ff"
AMETHYST = "#2a0e52", "#6428aa", "#a654e0", "#e49af8", "#fff0ff"
BASALT = "#100c0e", "#383032", "#605452", "#8c7a72", "#c0ac9c"
FIRE = "#3c0806", "#981808", "#e03c10", "#ff7428", "#ffc878"
SANDSTONE = "#2a2018", "#6a563c", "#a48c62", "#ccb688", "#f0e4bc"
WOOD = "#1e120c", "#4c2e1a", "#7c522c", "#a87a44", "#d4ac70"


def clay() -> Painting:
    """Red beds that have dried into flat lumps."""
    brush = Brush(101)
    beds, lumps = strata(brush, 11), brush.cells(8, 22, wobble=0.004, rounding=0.004, gaps=0.2)
    dry = smooth(-1.2, 0.8, brush.noise(6, 9))
    relief = 0.0045 * smooth(-0.002, 0.014, lumps.edge) * (0.3 + dry) + 0.0012 * blur(beds, 0.002)
    relief += 0.0003 * brush.noise(16, 40) + 0.00006 * brush.noise(110)
    tone = 0.55 + 0.6 * sunlight(relief) + 0.06 * beds + 0.025 * brush.noise(4, 50) + 0.012 * brush.noise(120)
    tone += 0.08 * (lumps.traits[..., 0] - 0.5) - 0.22 * dry * (1 - smooth(-0.002, 0.004, lumps.edge))
    painting = Painting(ramp(tone, *CLAY), blur(relief, 0.003), relief)
    strew(painting, brush.pebbles(14, 0.004, 0.012, share=0.35), 0.006, PEBBLE, 0.55)
    return painting


def shale() -> Painting:
    """Thin plates, stacked, with rust between some of them."""
    brush = Brush(103)
    plates = brush.cells(5, 30, wobble=0.002, rounding=0.001, gaps=0.2)
    joint = 1 - smooth(0, 0.0028, plates.edge)
    relief = smooth(0, 0.006, plates.edge) * (0.002 + 0.003 * plates.traits[..., 0] + 0.1 * plates.dy)
    relief += 0.00016 * brush.noise(10, 110) + 0.0002 * brush.noise(24)
    tone = 0.52 + 0.7 * sunlight(relief) + 0.2 * (plates.traits[..., 0] - 0.5) + 0.025 * brush.noise(8, 130)
    rust = 0.5 * smooth(0.5, 1.8, brush.noise(7, 24))
    colour = over(ramp(tone - 0.36 * joint, *SHALE), ramp(tone - 0.15 - 0.3 * joint, *CLAY), rust)
    return Painting(colour, blur(relief, 0.002), relief)


def limestone() -> Painting:
    """Boulders that water has rounded and pitted."""
    brush = Brush(107)
    stones = brush.cells(8, 11, wobble=0.005, rounding=0.007, gaps=0.25)
    pits = smooth(0, 0.6, brush.pebbles(24, 0.002, 0.008, share=0.45, sharp=2)[0])
    dome = 1 - (1 - np.clip((stones.edge + 0.002) / 0.03, 0, 1)) ** 2.5
    relief = 0.012 * dome - 0.0016 * pits + 0.0004 * brush.noise(14, 26) + 0.00006 * brush.noise(100)
    tone = 0.6 + 0.7 * sunlight(relief) + 0.13 * (stones.traits[..., 0] - 0.5) - 1.5 * stones.dy - 0.12 * pits
    tone += 0.018 * brush.noise(9, 70) + 0.014 * brush.noise(140)
    tone = 0.14 + (tone - 0.14) * smooth(-0.003, 0.003, stones.edge)
    warmth = 1 + 0.1 * (stones.traits[..., 1, None] - 0.5) * [1, 0.2, -0.6]
    return Painting(ramp(tone, *LIMESTONE) * warmth, dome, relief)


def mossrock() -> Painting:
    """Limestone with moss in its joints, and on the top of each boulder."""
    rock = limestone()
    upward = np.roll(rock.height, -14, 0) - np.roll(rock.height, 6, 0)
    return _mossy(rock, Brush(109), 0.25 + 1.3 * blur(upward, 0.003) + 0.5 * (0.7 - rock.height))


def gneiss() -> Painting:
    """Angular blocks with pale folded bands, and flecks of mica."""
    brush = Brush(113)
    blocks = brush.cells(8, 9, wobble=0.0006, rounding=0.0006, gaps=0.2)
    chips = brush.cells(19, 21, gaps=0.2)
    face = np.minimum(blocks.edge, 0.012 + 0.012 * blocks.traits[..., 0] + 0.25 * blocks.tilt())
    relief = 0.5 * face + 0.08 * chips.edge + 0.00005 * brush.noise(100)
    folds = np.sin(2 * np.pi * (14 * X + 31 * Y + 0.35 * brush.noise(7) + blocks.traits[..., 1]))
    tone = 0.5 + 0.7 * sunlight(relief) + 0.16 * (blocks.traits[..., 0] - 0.5) + 0.03 * folds
    tone += 0.05 * (chips.traits[..., 0] - 0.5) + 0.014 * brush.noise(130) - 0.8 * blocks.dy
    tone = 0.1 + (tone - 0.1) * smooth(-0.0005, 0.0028, blocks.edge)
    painting = Painting(ramp(tone, *GNEISS), face, relief)
    mica = strew(painting, brush.pebbles(15, 0.002, 0.006, share=0.35, sharp=24), 0.003, AMETHYST, 0.7, 1.1)
    painting.emission = 0.55 * mica
    return painting


def crystal() -> Painting:
    tone, height = glass(Brush(127), 11, 8)
    return Painting(ramp(0.06 + 1.25 * tone, *AMETHYST), height, 0.7 * height, emission=0.15 + 0.9 * tone)


def basalt() -> Painting:
    """The ends of columns, each broken off at its own height and full of bubbles."""
    brush = Brush(131)
    columns = brush.cells(13, 9, wobble=0.001, rounding=0.001, gaps=0.08)
    bubbles = smooth(0, 0.5, brush.pebbles(38, 0.0015, 0.004, share=0.4, sharp=2)[0])
    top = smooth(0, 0.009, columns.edge) * (0.004 + 0.004 * columns.traits[..., 0] + 0.1 * columns.tilt())
    relief = top - 0.0008 * bubbles + 0.0003 * brush.noise(30) + 0.00007 * brush.noise(110)
    tone = 0.55 + 0.75 * sunlight(relief) + 0.22 * (columns.traits[..., 0] - 0.5) - 0.16 * bubbles
    tone += 0.02 * brush.noise(120) - 1.1 * columns.dy
    joint = 1 - smooth(0, 0.003, columns.edge)
    heat = smooth(0.3, 1.8, brush.noise(6))
    colour = over(ramp(tone, *BASALT), ramp(heat, "#0a0608", "#8c200a"), joint)
    return Painting(colour, blur(top, 0.002), relief, emission=0.6 * heat * joint)


def magma() -> Painting:
    """A black crust that has broken up, with fire in the cracks."""
    brush = Brush(137)
    tone, height, relief, _ = masonry(brush, 12, 13)
    gaps = 1 - smooth(0.0002, 0.0032, height + 0.0004 * brush.noise(9))
    heat = gaps * (0.55 + 0.14 * brush.noise(8) + 0.04 * brush.noise(50))
    colour = ramp(tone - 0.1, *BASALT) + blur(heat, 0.007)[..., None] * rgb("#c83008")
    colour = over(colour, ramp(heat, *FIRE), smooth(0.1, 0.5, gaps))
    return Painting(colour, height, relief, emission=1.2 * heat + blur(heat, 0.007))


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
    return behind(Painting(ramp(tone, *LIMESTONE) * [0.85, 1.0, 1.04], blur(relief, 0.003), relief), 0.46)


def crystal_wall() -> Painting:
    """Great facets, with sparks in them that show in the dark."""
    brush = Brush(149)
    tone, height = glass(brush, 6, 4)
    rough, _, relief = rock_face(brush, 4, 5)
    wall = Painting(ramp(0.03 + 0.5 * tone + 0.5 * rough, *SAPPHIRE), height, 0.3 * height + 0.5 * relief)
    wall = behind(wall, 0.56)
    sparks = brush.pebbles(15, 0.0015, 0.0055, share=0.45, sharp=24)
    wall.emission = 0.15 + 0.7 * strew(wall, sparks, 0.002, ("#305090", "#70b8e8", "#e0a0ff"), 0.55)
    return wall


def basalt_wall() -> Painting:
    """Columns that stand side by side."""
    brush = Brush(151)
    across = 13 * (X + 0.006 * brush.noise(9, 1) + 0.004 * brush.noise(3))
    column, side = np.floor(across).astype(int) % 13, across % 1
    down = 3 * Y + brush.chance.rand(13)[column] + 0.02 * brush.noise(14) + 0.05 * np.abs(side - 0.5)
    trait = brush.chance.rand(13, 3)[column, np.floor(down).astype(int) % 3]
    edge = np.minimum(np.minimum(side, 1 - side) / 13, np.minimum(down % 1, 1 - down % 1) / 2)
    relief = 0.3 * np.minimum(edge, 0.012 + 0.014 * trait) + 0.004 * trait * smooth(0, 0.004, edge)
    relief += 0.0003 * brush.noise(22) + 0.00007 * brush.noise(100)
    tone = 0.58 + 0.7 * sunlight(relief) + 0.18 * (trait - 0.5) + 0.02 * brush.noise(50, 9)
    tone -= 0.3 * (1 - smooth(0, 0.003, edge)) + 0.1 * (down % 1 - 0.5)
    return behind(Painting(ramp(tone, *BASALT) * [1.15, 0.95, 0.9], blur(relief, 0.003), relief), 0.5)


def scorch_wall() -> Painting:
    """Rock that has baked red, and still smoulders in its cracks."""
    brush = Brush(157)
    tone, height, relief = rock_face(brush, 6, 5)
    heat = smooth(0.45, 0.3, tone) * smooth(-1, 1, brush.noise(5))
    wall = behind(Painting(ramp(tone - 0.18, *CLAY) * [1.0, 0.74, 0.72], height, relief), 0.5)
    wall.colour = over(wall.colour + blur(heat, 0.008)[..., None] * rgb("#801804"), "#c8400c", 0.8 * heat)
    wall.emission = 0.6 * heat + blur(heat, 0.008)
    return wall


def moss_wall() -> Painting:
    brush = Brush(163)
    tone, height, relief = rock_face(brush, 4, 5)
    bare = Painting(ramp(tone - 0.12, *LIMESTONE) * [1.05, 0.98, 0.75], height, relief)
    return behind(_mossy(bare, brush, 0.2 + 240 * (blur(relief, 0.02) - relief)), 0.56)


def damp_wall() -> Painting:
    """Dark rock that water runs down."""
    brush = Brush(167)
    tone, _, relief = rock_face(brush, 4, 4)
    runs = brush.noise(34, 2.5) + 0.5 * brush.noise(80, 6)
    colour = ramp(tone + 0.04 * runs, "#080c14", "#1c2636", "#364860", "#5c7894", "#a8c0d4")
    return behind(Painting(colour, blur(runs, 0.01), relief + 0.00012 * runs), 0.54)


def soot_wall() -> Painting:
    brush = Brush(173)
    tone, _, relief = rock_face(brush, 5, 5)
    plumes = brush.noise(9, 4) + 0.5 * brush.noise(30, 14) + 0.3 * brush.noise(90)
    return behind(Painting(ramp(tone - 0.03 * plumes, *BASALT), plumes, relief), 0.36)


def brick() -> Painting:
    return _ashlar(Brush(179), 4, 8)


def brick_wall() -> Painting:
    return behind(_ashlar(Brush(181), 5, 8), 0.48)


def timber() -> Painting:
    return _boards(Brush(191), 4, 1)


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
    """Level boards, with their grain."""
    edge, trait = _courses(brush, lengths, count, brush.chance.rand(count))
    grain = np.sin(2 * np.pi * (70 * Y + 0.9 * brush.noise(3, 12) + 9 * trait)) + 0.7 * brush.noise(6, 160)
    relief = 0.005 * smooth(0, 0.012, edge) + 0.00012 * grain
    tone = 0.52 + 0.7 * sunlight(relief) + 0.22 * (trait - 0.5) + 0.035 * grain + 0.03 * brush.noise(4, 14)
    return Painting(
        ramp(0.08 + (tone - 0.08) * smooth(0.001, 0.005, edge), *WOOD), smooth(0, 0.02, edge), relief
    )
