"""Cracks, debris, smoke and fire. The pale ones are tinted where they are used."""

import math
from random import Random

import numpy as np
from PIL import Image

from tools.sprites.easel import Easel, Point, blob, limb, oval, polygon, strip

CRACK_STAGES, BLAST_FRAMES = 5, 8


def cracks() -> Image.Image:
    """Each stage has the lines of the one before, grown longer and wider."""
    random = Random(3)
    lines: list[tuple[int, Point, Point]] = []

    def grow(start: Point, course: float, stage: int) -> None:
        length, heading = random.uniform(9, 14), course + (-1) ** stage * random.uniform(0.2, 0.6)
        end = start[0] + length * math.cos(heading), start[1] + length * math.sin(heading)
        if stage < CRACK_STAGES and max(abs(end[0] - 50), abs(end[1] - 50)) < 48:
            lines.append((stage, start, end))
            grow(end, course, stage + 1)
            if stage == 1 and random.random() < 0.7:
                grow(end, course + 1.3, stage + 2)

    for arm in range(5):
        grow((50, 50), arm * math.tau / 5 + random.uniform(0.1, 0.6), 0)
    frames = []
    for stage in range(CRACK_STAGES):
        widths = [(a, b, 1.1 + 0.35 * (stage - born)) for born, a, b in lines if born <= stage]
        shapes = [limb(a, b, width + 0.4, width - 0.2) for a, b, width in widths]
        easel = Easel()
        with easel.at(0, 2):
            easel.dab("#ffeccc", *shapes, opacity=0.45)
        easel.dab("#1c0f10", *shapes, opacity=0.92)
        frames.append(easel.image(80))
    return strip(frames)


def boulder() -> Image.Image:
    """Multiplied by a theme's own stone."""
    easel = Easel(2.2)
    easel.solid(
        "#ffffff", blob(4, 24, 18, 4, 56, 3, 88, 5, 97, 30, 96, 78, 82, 97, 42, 96, 14, 96, 3, 70, softness=1)
    )
    easel.dab(
        "#2a2028",
        limb((60, 5), (52, 28), 1.6),
        limb((52, 28), (61, 44), 1.3, 0.5),
        limb((5, 66), (26, 60), 1.5, 0.5),
    )
    return easel.image(96)


def chip() -> Image.Image:
    easel = Easel(5)
    easel.solid("#ffffff", polygon(14, 40, 48, 12, 86, 30, 80, 76, 34, 86))
    return easel.image(24)


def spark() -> Image.Image:
    easel = Easel()
    easel.dab("#ffffff", oval(50, 50, 22), opacity=0.6, blur=10)
    easel.dab("#ffffff", polygon(50, 2, 59, 41, 98, 50, 59, 59, 50, 98, 41, 59, 2, 50, 41, 41), blur=1)
    return easel.image(32)


def puff() -> Image.Image:
    easel = Easel()
    easel.dab("#ffffff", oval(40, 56, 23), oval(62, 54, 20), oval(50, 38, 20), opacity=0.6, blur=6)
    return easel.image(32)


def flame() -> Image.Image:
    """Pointing down from the top edge."""
    frames = []
    for length, sway in ((92, 0), (76, 4), (86, -3), (70, 1)):
        easel = Easel()
        for colour, share in (("#ff5a1a", 1.0), ("#ffb030", 0.72), ("#fff6d0", 0.42)):
            half, tip = 24 * share, (50 + sway * share, length * share)
            root = 50 - half / 2, 2, 50 + half / 2, 2
            easel.dab(colour, blob(*root, 50 + half, half, *tip, *tip, 50 - half, half), blur=1.5)
        frames.append(easel.image(64))
    return strip(frames)


def blast() -> Image.Image:
    """A white flash that swells into fire, and thins into smoke."""
    random = np.random.default_rng(8)
    lumps = [Image.fromarray(random.random((cells, cells), np.float32)) for cells in (7, 14, 28)]
    billows = sum(
        (np.asarray(lump.resize((160, 160), Image.Resampling.BICUBIC)) - 0.5) * 7 / lump.width
        for lump in lumps
    )
    distance = np.hypot(*np.mgrid[-1:1:160j, -1:1:160j])
    fire = np.array(
        [(58, 48, 54), (96, 66, 62), (214, 62, 26), (255, 150, 36), (255, 222, 110), (255, 252, 230)]
    )
    frames = []
    for spent in np.linspace(0, 0.92, BLAST_FRAMES):
        inside = 1 - distance / (0.48 + 0.36 * spent**0.5) + billows * (0.16 + 0.14 * spent)
        heat = (inside * 1.3 + 0.35 + billows * 0.3 * spent) * (1 - spent) ** 1.3
        colours = [np.interp(heat, np.linspace(0, 1, len(fire)), channel) for channel in fire.T]
        thickness = np.clip(2.6 * (1 - spent) + billows * spent, 0, 1)
        cover = np.clip(inside * 14 * (1.1 - spent), 0, 1) * thickness
        frames.append(Image.fromarray(np.dstack([*colours, cover * 255]).astype(np.uint8)))
    return strip(frames)


def beam() -> Image.Image:
    """The helmet lamp's haze, shining right from the middle of the left edge."""
    down, along = np.mgrid[-1:1:48j, 0:1:96j]
    haze = np.clip(1 - (down / (0.1 + 0.9 * along)) ** 2, 0, 1) ** 1.5 * (1 - along) ** 1.7
    image = Image.new("RGBA", (96, 48), (255, 236, 180))
    image.putalpha(Image.fromarray((haze * 150).astype(np.uint8)))
    return image


def cursor() -> Image.Image:
    easel = Easel(2)
    for turn in range(0, 360, 90):
        with easel.at(50, 50, turn):
            easel.solid("#fff4de", limb((-43, -43), (-24, -43), 2.6), limb((-43, -43), (-43, -24), 2.6))
    return easel.image(64)


def sprites() -> dict[str, Image.Image]:
    return {
        paint.__name__: paint() for paint in (cracks, boulder, chip, spark, puff, flame, blast, beam, cursor)
    }
