"""What miners and older builders left in the depths. Each fills a cell, unless its size says otherwise."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from tools.sprites.easel import Easel, Shape, blob, oval, polygon

WOOD, DARK_WOOD = "#8c5c32", "#5e3c24"
IRON, DARK_IRON = "#7c7c88", "#44424e"
SANDSTONE, BRASS = "#9c8862", "#e0a838"


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon(left, top, right, top, right, bottom, left, bottom)


def lantern(easel: Easel) -> None:
    easel.solid(DARK_IRON, box(48, 0, 52, 26))
    easel.solid("#ffb43c", blob(33, 36, 67, 36, 72, 60, 65, 80, 35, 80, 28, 60, softness=2), gloss=0.8)
    easel.dab("#fff6d0", oval(50, 60, 10, 15), blur=3)
    easel.solid(DARK_IRON, polygon(42, 22, 58, 22, 72, 38, 28, 38), box(32, 78, 68, 87))


def column(easel: Easel) -> None:
    easel.solid(SANDSTONE, box(17, 0, 83, 100))
    easel.dab("#342818", box(17, 0, 27, 100), box(69, 0, 83, 100), opacity=0.5, blur=4)
    easel.dab("#40321e", *(box(x - 3, 0, x + 3, 100) for x in (32, 50, 68)), opacity=0.65, blur=1.4)
    easel.dab("#2c2218", box(17, 48, 83, 52), polygon(70, 50, 83, 38, 83, 58), opacity=0.75)


def relic(easel: Easel) -> None:
    """A great gem in a cradle of gold, three cells each way."""
    easel.dab("#60f0e0", oval(50, 42, 26, 28), opacity=0.55, blur=8)
    easel.solid(BRASS, polygon(28, 100, 34, 90, 44, 86, 44, 74, 56, 74, 56, 86, 66, 90, 72, 100), gloss=0.8)
    easel.solid("#28c8c8", polygon(50, 10, 70, 30, 68, 56, 50, 78, 32, 56, 30, 30), gloss=0.6)
    easel.dab(
        "#b4fff4", polygon(50, 10, 58, 32, 42, 32), polygon(30, 30, 42, 32, 41, 53, 32, 56), opacity=0.7
    )
    easel.dab("#e8fffc", polygon(42, 32, 58, 32, 59, 53, 41, 53), opacity=0.85)
    easel.dab(
        "#106c90", polygon(59, 53, 68, 56, 50, 78), polygon(58, 32, 70, 30, 68, 56, 59, 53), opacity=0.6
    )
    for side in (-1, 1):
        horn = (0, 82), (20, 74), (30, 54), (27, 38), (27, 38), (23, 56), (14, 68), (0, 72)
        easel.solid(BRASS, blob(*(one for x, y in horn for one in (50 + side * x, y))), gloss=0.8)


def _painted(paint: Callable[[Easel], None], across: int = 1) -> Image.Image:
    easel = Easel(outline=2.4 / across**0.8, fine=4 * across)
    paint(easel)
    return easel.image(128 * across)


FITTINGS: dict[str, Callable[[], Image.Image]] = {
    "lantern": partial(_painted, lantern),
    "column": partial(_painted, column),
    "relic": partial(_painted, relic, 3),
}
