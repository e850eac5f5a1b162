"""Things to carry, fly and show in a HUD."""

from collections.abc import Callable

from PIL import Image

from tools.sprites.easel import Easel, blob, limb, oval, polygon

HEART = blob(50, 30, 50, 30, 62, 8, 92, 12, 96, 50, 50, 92, 50, 92, 4, 50, 8, 12, 38, 8)


def heart(easel: Easel) -> None:
    easel.solid("#f03c48", HEART, gloss=0.5)
    easel.dab("#ffe4dc", limb((22, 36), (30, 25), 4, 5), opacity=0.85, blur=1)


def heart_empty(easel: Easel) -> None:
    easel.solid("#54404a", HEART, gloss=0.15)


def nugget(easel: Easel) -> None:
    easel.solid("#f7b420", blob(6, 58, 22, 26, 50, 10, 82, 24, 96, 60, 76, 90, 24, 90, softness=1), gloss=0.7)
    easel.dab("#ffe680", polygon(28, 34, 50, 19, 72, 28, 62, 48, 38, 52))
    easel.dab("#ffcf40", polygon(62, 48, 72, 28, 87, 56, 74, 68))
    easel.dab("#c4740e", polygon(38, 52, 62, 48, 74, 68, 62, 86, 34, 85), opacity=0.55)
    easel.dab("#fffbe6", limb((42, 32), (52, 26), 3))


def dynamite(easel: Easel) -> None:
    easel.solid("#e8d8b0", limb((50, 32), (53, 17), 2.4), limb((53, 17), (64, 9), 2.4))
    for x, colour in ((31, "#c8322a"), (69, "#c8322a"), (50, "#f04830")):
        easel.solid(colour, limb((x, 39), (x, 84), 10.5), gloss=0.5)
    easel.solid("#4a3830", polygon(20, 56, 80, 56, 80, 67, 20, 67))


def torch(easel: Easel) -> None:
    easel.solid("#a86c38", limb((47, 54), (38, 90), 8, 5))
    easel.solid("#ff7a1e", blob(30, 50, 30, 28, 40, 30, 56, 2, 56, 2, 62, 24, 78, 32, 68, 60, 42, 62))
    easel.dab("#ffe27a", blob(40, 52, 42, 36, 54, 22, 58, 36, 66, 42, 58, 58), blur=1)
    easel.solid("#6a6470", limb((37, 58), (57, 63), 4.5))


def bolt(easel: Easel) -> None:
    easel.solid("#54eadc", polygon(64, 6, 20, 57, 45, 57, 36, 94, 82, 40, 55, 40), gloss=0.9)


def depth(easel: Easel) -> None:
    easel.solid("#c9d6e6", polygon(37, 12, 63, 12, 63, 48, 85, 48, 50, 90, 15, 48, 37, 48), gloss=0.7)


def flag(easel: Easel) -> None:
    easel.solid(
        "#f04830",
        blob(28, 10, 28, 10, 50, 2, 66, 18, 92, 12, 92, 12, 90, 46, 90, 46, 66, 52, 48, 38, 28, 46, 28, 46),
    )
    easel.dab("#fff0c8", oval(57, 27, 8))
    easel.solid("#d8dee8", limb((26, 8), (26, 96), 2.4), gloss=0.8)


def lander(easel: Easel) -> None:
    for side in (-1, 1):
        hip, knee, foot = (50 + 18 * side, 62), (50 + 33 * side, 73), (50 + 38 * side, 94)
        easel.solid(
            "#aab4c4", limb(hip, knee, 2.4), limb(knee, foot, 2), limb(knee, (50 + 14 * side, 74), 1.2)
        )
        easel.solid("#d8dee8", oval(foot[0], 96, 8, 2.6))
    easel.solid("#5a5e6c", polygon(43, 72, 57, 72, 62, 86, 38, 86), gloss=0.7)
    easel.solid("#aab4c4", limb((64, 22), (72, 6), 1))
    easel.solid("#f04830", oval(72, 6, 3))
    easel.solid("#eeeadf", oval(50, 38, 27, 26), gloss=0.8)
    easel.solid("#f2ae2a", blob(22, 52, 78, 52, 80, 64, 72, 77, 28, 77, 20, 64, softness=1), gloss=0.9)
    easel.dab("#a8641a", *(limb((x, 56), (x, 73), 0.7) for x in (37, 50, 63)), opacity=0.7)
    _porthole(easel, 50, 34)


def pod(easel: Easel) -> None:
    """A drilling machine, nose down."""
    for side in (-1, 1):
        easel.solid(
            "#d8482e", blob(50 + 16 * side, 44, 50 + 44 * side, 34, 50 + 42 * side, 2, 50 + 16 * side, 18)
        )
    easel.solid("#5a5e6c", polygon(38, 4, 62, 4, 58, 18, 42, 18))
    easel.solid("#b8c6d6", blob(27, 62, 27, 62, 73, 62, 73, 62, 50, 98, 50, 98), gloss=0.9)
    easel.dab(
        "#4a5266", limb((34, 72), (67, 68), 1.1), limb((40, 81), (61, 77), 1.1), limb((46, 89), (55, 86), 1)
    )
    easel.solid("#ffb81f", blob(22, 10, 78, 10, 80, 56, 76, 66, 24, 66, 20, 56), gloss=0.8)
    easel.solid("#7d8794", limb((26, 62), (74, 62), 3.2), gloss=0.7)
    _porthole(easel, 50, 35)


def _porthole(easel: Easel, x: float, y: float) -> None:
    easel.solid("#7d8794", oval(x, y, 15), gloss=0.8)
    easel.solid("#2c9ad0", oval(x, y, 11), gloss=0.6)
    easel.dab("#e8fbff", limb((x - 6, y - 1), (x - 1, y - 6), 1.6, 2), opacity=0.9)


def paint(painter: Callable[[Easel], None], side: int, outline: float) -> Image.Image:
    painter(easel := Easel(outline))
    return easel.image(side)


def sprites() -> dict[str, Image.Image]:
    icons = (heart, heart_empty, nugget, dynamite, torch, bolt, depth)
    return {icon.__name__: paint(icon, 56, 3.6) for icon in icons} | {
        thing.__name__: paint(thing, 112, 1.6) for thing in (flag, lander, pod)
    }
