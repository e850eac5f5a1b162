"""The mining game's creature, its goals, the wares in its shop, and its logo."""

import math
from functools import partial

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from minegl.kit import text_image
from tools.sprites.easel import Easel, blob, limb, oval, polygon, strip
from tools.sprites.fittings import BRASS, DARK_IRON, DARK_WOOD, IRON, WOOD, box, relic
from tools.sprites.props import paint

HEMP = "#d8b070"
STONE = blob(50, 2, 84, 24, 82, 74, 50, 98, 18, 74, 16, 24, softness=1)
GLYPH = limb((42, 24), (42, 76), 4), limb((42, 26), (64, 40), 4), limb((64, 40), (42, 54), 4)
SPOTS = oval(27, 42, 3.2, 2.6), oval(39, 35, 3.6, 2.8), oval(52, 39, 3, 2.5)


def beetle(easel: Easel, stride: float) -> None:
    """It faces right, and its feet are at y = 69."""
    for colour, phase in (("#2c2038", math.pi), ("#5a4468", 0)):
        for index, x in enumerate((28, 44, 60)):
            swing = stride + phase + index * math.pi
            knee, foot = (
                (x - 4 + 2 * math.cos(swing), 60),
                (x + 6 * math.cos(swing), 69 - max(3 * math.sin(swing), 0)),
            )
            easel.solid(colour, limb((x, 54), knee, 2.4), limb(knee, foot, 2, 1.3))
    easel.solid("#3a2c48", oval(44, 53, 28, 7))
    easel.solid("#ecdcb8", blob(76, 50, 92, 46, 96, 26, 96, 26, 86, 40, 74, 42), gloss=0.6)
    easel.solid("#54406c", oval(73, 50, 12, 10), gloss=0.5)
    easel.solid("#a03c58", blob(10, 57, 10, 57, 13, 32, 40, 23, 66, 30, 68, 56, 68, 56), gloss=0.8)
    easel.dab("#4c1c38", limb((57, 31), (58, 54), 0.9), limb((14, 51), (57, 50), 0.8), opacity=0.7)
    easel.dab("#ffd8d0", limb((24, 35), (36, 29), 1.3), opacity=0.7, blur=0.6)
    easel.dab("#401428", *SPOTS, oval(77, 48, 4.2))


def beetle_glow(easel: Easel) -> None:
    """Its eye and spots, which are drawn unlit so that it shows in the dark."""
    easel.dab("#ff8c28", oval(77, 48, 6.5), *SPOTS, opacity=0.8, blur=2.2)
    easel.dab("#ffc850", *SPOTS)
    easel.dab("#fff0a0", oval(77, 48, 3.2))


def rune(easel: Easel) -> None:
    easel.solid("#2a8c9c", STONE, gloss=0.7)
    easel.dab("#60f0e0", *GLYPH, oval(50, 50, 16, 24), blur=5, opacity=0.8)
    easel.dab("#f0fffc", *GLYPH, limb((44, 54), (62, 74), 4))


def rune_empty(easel: Easel) -> None:
    easel.solid("#54485a", STONE, gloss=0.15)


def camp(easel: Easel) -> None:
    easel.solid(DARK_WOOD, limb((45, 94), (45, 14), 1.6))
    easel.solid("#38c8c0", polygon(46, 14, 68, 20, 46, 28))
    easel.solid("#d8b478", polygon(45, 36, 88, 96, 2, 96))
    easel.dab("#a8503c", polygon(10, 85, 80, 85, 84, 91, 6, 91))
    easel.solid("#48281c", polygon(45, 52, 60, 96, 30, 96))
    easel.dab("#ffc060", oval(45, 86, 6, 8), blur=2.5)


def pick(easel: Easel) -> None:
    easel.solid("#b07c44", limb((16, 88), (66, 30), 6))
    easel.solid("#b8c4d4", blob(22, 14, 22, 14, 60, 6, 88, 34, 92, 74, 92, 74, 72, 42, 54, 26), gloss=0.8)


def lamp(easel: Easel) -> None:
    easel.solid(
        "#f0b428", blob(10, 74, 10, 74, 12, 22, 78, 16, 82, 74, 82, 74), box(4, 66, 94, 79), gloss=0.7
    )
    easel.solid(IRON, oval(64, 44, 20))
    easel.dab("#fffbe0", oval(66, 44, 13))


def boots(easel: Easel) -> None:
    easel.solid("#ff8a28", polygon(22, 70, 52, 70, 37, 97))
    easel.solid("#a8603c", blob(20, 6, 20, 6, 56, 6, 56, 6, 56, 40, 92, 46, 92, 70, 20, 70, 20, 70))
    easel.solid(IRON, box(16, 62, 92, 74), box(16, 6, 60, 18))


def flask(easel: Easel) -> None:
    easel.solid(WOOD, box(41, 5, 59, 22))
    easel.solid("#c4e4f0", oval(50, 63, 32), box(39, 18, 61, 44), gloss=0.6)
    easel.dab("#2c9cd4", blob(22, 54, 22, 54, 78, 54, 78, 54, 78, 90, 22, 90))
    easel.dab("#ffffff", limb((32, 66), (38, 77), 3), opacity=0.7)


def shop(easel: Easel) -> None:
    easel.solid(
        "#b07c44", blob(38, 32, 8, 62, 12, 96, 88, 96, 92, 62, 62, 32), polygon(28, 8, 72, 8, 58, 36, 42, 36)
    )
    easel.solid(DARK_WOOD, limb((37, 33), (63, 33), 4))
    easel.solid("#ffd040", oval(50, 67, 16), gloss=0.8)


def rope(easel: Easel) -> None:
    easel.solid(HEMP, limb((66, 70), (88, 90), 5))
    for radius in (38, 27, 16):
        easel.solid(HEMP, oval(46, 48, radius))
    easel.solid(DARK_WOOD, oval(46, 48, 5))


def marker(easel: Easel) -> None:
    easel.solid("#ffffff", oval(50, 50, 42))
    easel.dab("#e23424", oval(50, 50, 29))


def cord() -> Image.Image:
    """A piece of rope that lies from left to right, and can be stretched to any length."""
    rows = np.array(
        [ImageColor.getrgb(colour) for colour in ("#50341c", "#f4dca4", HEMP, "#50341c")], np.uint8
    )
    return Image.fromarray(rows[:, None]).resize((8, 8)).convert("RGBA")


def arrow(easel: Easel) -> None:
    easel.solid("#6ef5e6", polygon(92, 50, 22, 18, 38, 50, 22, 82), gloss=0.6)


def alarm(easel: Easel) -> None:
    easel.solid("#ffc428", blob(50, 0, 50, 0, 100, 90, 100, 90, 0, 90, 0, 90, softness=1), gloss=0.5)
    easel.dab("#38181c", limb((50, 32), (50, 58), 6, 4), oval(50, 75, 6))


def bubble(easel: Easel) -> None:
    easel.dab("#d8f4ff", oval(50, 50, 44))
    easel.dab("#58b0e0", oval(52, 53, 34))
    easel.dab("#ffffff", oval(38, 36, 11))


def sun(easel: Easel) -> None:
    turns = np.linspace(0, math.tau, 8, endpoint=False)
    easel.solid(BRASS, *(limb((50, 50), (50 + 40 * math.cos(t), 50 + 40 * math.sin(t)), 9, 3) for t in turns))
    easel.solid("#ffdc60", oval(50, 50, 25))


def moon(easel: Easel) -> None:
    easel.solid("#d8e0f8", blob(60, 6, 60, 6, 8, 20, 10, 86, 66, 98, 92, 66, 92, 66, 50, 70, 38, 36))


def ring() -> Image.Image:
    """A dashed white circle, to be tinted."""
    image = Image.new("RGBA", (1024, 1024), (255, 255, 255, 0))
    for start in range(0, 360, 15):
        ImageDraw.Draw(image).arc((8, 8, 1016, 1016), start, start + 9, "white", 16)
    return image.reduce(4)


def logo() -> Image.Image:
    """The name in thick gold letters, under two picks and the relic."""
    size = 880, 400
    words = text_image("minegl", 230, "white")
    letters = Image.new("L", size)
    bright = ImageChops.multiply(words.getchannel("R"), words.getchannel("A"))
    letters.paste(bright, ((size[0] - words.width) // 2, 255 - words.height // 2))
    face, rim = (
        letters.filter(ImageFilter.GaussianBlur(blur)).point(lambda v: min(max(v - 30, 0) * 9, 255))
        for blur in (4, 13)
    )
    image = Image.new("RGBA", size)
    tool = paint(pick, 150, 2.2)
    image.alpha_composite(tool, (495, 30))
    image.alpha_composite(tool.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (235, 30))
    image.alpha_composite(paint(relic, 180, 1.6), (350, 0))
    for shift in (10, 5, 0):
        image.paste(DARK_IRON if shift == 10 else "#30181a", (0, shift), rim)
    image.paste("#9c5410", (0, 5), face)
    rows = np.linspace(0, 1, size[1])
    gold = np.stack([np.interp(rows, (0.48, 0.8), ends) for ends in ((255, 236), (240, 150), (160, 30))], 1)
    image.paste(Image.fromarray(gold[:, None].astype(np.uint8)).resize(size), (0, 0), face)
    return image


def sprites() -> dict[str, Image.Image]:
    icons = rune_empty, pick, lamp, boots, flask, shop, rope, marker, arrow, alarm, bubble, sun, moon
    strides = np.linspace(0, math.tau, 6, endpoint=False)
    return {
        **{icon.__name__: paint(icon, 56, 3.2) for icon in icons},
        **{thing.__name__: paint(thing, 112, 1.6) for thing in (rune, camp, beetle_glow)},
        "relic": paint(relic, 192, 1.2),
        "beetle_walk": strip([paint(partial(beetle, stride=stride), 112, 1.3) for stride in strides]),
        "ring": ring(),
        "cord": cord(),
        "logo": logo(),
    }
