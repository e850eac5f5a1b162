"""The miner, as a jointed figure who faces right. A frame is 1.6 blocks a side, about his box's centre."""

import math
from dataclasses import dataclass

from PIL import Image

from tools.sprites.easel import Easel, Point, blob, limb, oval, strip

SIDE = 144  # pixels a frame
HIP = 49.0, 63.0
SOLE = 14.0  # below the hip
SKIN, NOSE, BEARD, WHISKERS = "#f6bd90", "#f0906e", "#f3ead8", "#fffaf0"
SHIRT, FAR_SHIRT, OVERALLS, FAR_OVERALLS = "#f04a2c", "#b8342a", "#2c94d8", "#2168a4"
HELMET, LEATHER, WOOD, STEEL, BRASS = "#ffc41f", "#6e4126", "#c98d4e", "#c4d2e0", "#d9a441"


@dataclass(frozen=True)
class Pose:
    near_foot: Point = (-4.5, 0)
    far_foot: Point = (5.5, 0)
    """From where the hip would be above flat ground."""
    bob: float = 0.0
    lean: float = 0.0
    nod: float = 0.0
    arm: float = 35.0
    """Degrees clockwise from pointing forward, as for the pick."""
    pick: float = -138.0
    far_arm: float = 70.0
    eyes_shut: bool = False


def paint(pose: Pose) -> Image.Image:
    easel = Easel(outline=1.0)
    with easel.at(HIP[0], HIP[1] + pose.bob):
        with easel.at(0, 0, pose.lean), easel.at(4, -11, pose.far_arm):
            _arm(easel, FAR_SHIRT)
        _leg(easel, 3.5, pose.far_foot, pose.bob, FAR_OVERALLS)
        _leg(easel, -3.5, pose.near_foot, pose.bob, OVERALLS)
        with easel.at(0, 0, pose.lean):
            shoulder = -4, -11, pose.arm
            raised = not -50 < pose.pick < 120  # then it passes behind him, and leaves his face in view
            if raised:
                _pick(easel, shoulder, pose.pick)
            _body(easel)
            with easel.at(2, -17, pose.nod):
                _head(easel, pose.eyes_shut)
            if not raised:
                _pick(easel, shoulder, pose.pick)
            with easel.at(*shoulder):
                _arm(easel, SHIRT)
    easel.contour(1.25)
    return easel.image(SIDE)


def _leg(easel: Easel, hip: float, foot: Point, bob: float, colour: str) -> None:
    x, y = foot[0], SOLE + foot[1] - bob
    easel.solid(colour, limb((hip, 0), (x, y - 5), 4.8, 3.8))
    with easel.at(x, y, -foot[0] * foot[1] * -0.7):
        easel.solid(LEATHER, blob(-5, -7, 3, -7, 4, -5, 9, -5, 9.5, 0, 8, 0, -4, 0, -5, 0))


def _body(easel: Easel) -> None:
    easel.solid("#8d6a3c", blob(-20, -17, -8, -19, -8, -1, -21, -1))
    easel.solid("#5f9a62", oval(-15, -18.5, 5, 4))
    easel.solid(SHIRT, oval(0, -8, 12, 11))
    easel.solid(OVERALLS, blob(-13, -6, -2, -5, 2, -12, 13, -11, 14, 3, 4, 5, -12, 5))
    easel.solid(LEATHER, limb((-11, -2), (12, -1.5), 1.5), outlined=False)
    easel.solid(BRASS, oval(8, -1.6, 2.3), gloss=0.9, outlined=False)


def _head(easel: Easel, eyes_shut: bool) -> None:
    easel.solid(BEARD, oval(-8, -11, 5.5, 6.5))
    easel.solid(SKIN, oval(1.5, -11, 12.5, 11.5))
    easel.dab("#f07c64", oval(3, -7.5, 3.5, 2.5), opacity=0.6, blur=1)
    easel.solid(BEARD, blob(-7, -12, -2, -6, 6, -6, 16, -8, 17, 2, 13, 6, 11, 13, 6, 7, 3, 9, -1, 4, -8, 1))
    for x in (2.0, 7.0, 12.0):
        easel.dab("#b9a9a4", limb((x, 0), (x + 1.2 - x / 8, 5), 0.45), opacity=0.7)
    easel.solid(SKIN, oval(-6, -10, 2.6, 3.2))
    easel.solid(WHISKERS, blob(2, -2, 6, -8, 13, -8, 19, -6, 19, -1, 12, -4, 7, -1))
    if eyes_shut:
        easel.dab("#35202a", limb((4, -12), (8.5, -11.5), 0.8))
    else:
        easel.dab("#ffffff", oval(6, -12.3, 3, 3.4))
        easel.dab("#2a1a26", oval(7, -12.2, 2, 2.8))
        easel.dab("#ffffff", oval(7.6, -13.3, 0.7))
    easel.solid(NOSE, oval(14, -9.5, 4.6, 4), gloss=0.7)
    easel.solid(HELMET, blob(-14, -16, -14, -17, -13, -29, 1, -33, 14, -29, 15, -18, 15, -17), gloss=0.8)
    easel.dab("#fff6cf", limb((-6, -26), (0, -28.5), 1, 1.4), opacity=0.75, blur=0.4)
    easel.dab(LEATHER, limb((-12.5, -20.5), (12, -22.5), 1.2))
    easel.solid("#f09a14", limb((-15, -16.5), (19, -18), 1.7, 1.5), gloss=0.6)
    easel.solid("#7d8794", blob(9, -28, 18, -30, 18, -18.5, 9, -20, softness=2), gloss=0.8)
    easel.dab("#ffe9a0", oval(18, -24.2, 4.5, 6), opacity=0.7, blur=1.5)
    easel.dab("#fffdf0", oval(17.2, -24.2, 2.3, 4.3))


def _arm(easel: Easel, sleeve: str) -> None:
    easel.solid(sleeve, limb((0, 0), (7, 0), 4.2, 3.5))
    easel.solid("#e9c58c", oval(11, 0, 4))


def _pick(easel: Easel, shoulder: tuple[float, float, float], angle: float) -> None:
    length = 36 if -140 < angle < -50 else 23  # overhead he holds it by its end, to clear his helmet
    head = blob(-8, -16, -8, -16, 2, -8, 3, 0, 2, 8, -8, 16, -8, 16, -3.5, 6, -4, 0, -3.5, -6)
    with easel.at(*shoulder), easel.at(11, 0, angle - shoulder[2]):
        easel.solid(WOOD, limb((-5, 0), (length, 0), 1.7))
        with easel.at(length, 0):
            easel.solid(STEEL, head, gloss=0.9)


def _stride(turn: float) -> Pose:
    swing, lift = math.sin(turn), math.cos(turn)
    return Pose(
        near_foot=(9.5 * swing - 1, -5 * max(lift, 0)),
        far_foot=(-9.5 * swing + 1, -5 * max(-lift, 0)),
        bob=1 - 2.2 * abs(lift),
        lean=6,
        nod=-4,
        arm=35 + 14 * swing,
        pick=-138 + 1.5 * swing,
        far_arm=65 - 45 * swing,
    )


def _swing(*keys: tuple[float, float, float, float, float]) -> list[Pose]:
    """From (arm, pick, lean, nod, bob). The last frame is the blow."""
    return [Pose((-7, 0), (7, 0), bob, lean, nod, arm, pick, arm + 15) for arm, pick, lean, nod, bob in keys]


POSES = {
    "miner": [Pose()],
    "miner_idle": [
        Pose(bob=bob, arm=35 + 5 * bob, eyes_shut=frame == 7)
        for frame, bob in enumerate((0, 0.4, 0.9, 0.4) * 2)
    ],
    "miner_walk": [_stride(math.tau * frame / 8) for frame in range(8)],
    "miner_jump": [Pose((-8, -1), (8, -6), -1, 3, -12, arm=135, pick=150, far_arm=-15)],
    "miner_fall": [Pose((-7, -4), (7, -1), 0, -3, 8, arm=185, pick=235, far_arm=-25)],
    "miner_slide": [Pose((5, -1), (11, -7), 0, -7, -10, arm=30, pick=8, far_arm=-20)],
    "miner_hurt": [Pose((3, -3), (11, -6), 0, -20, -12, arm=175, pick=215, far_arm=-20, eyes_shut=True)],
    "miner_dig": _swing(
        (25, 5, 6, -2, 0.5),
        (0, -70, -2, 0, 0),
        (-150, -140, -9, 4, -0.5),
        (-5, -58, 5, 0, 0),
        (18, 0, 13, -6, 1.5),
    ),
    "miner_dig_down": _swing(
        (30, 15, 12, 8, 1),
        (0, -70, 2, 8, 0),
        (-145, -130, -6, 12, -1),
        (0, -56, 12, 8, 0.5),
        (50, 32, 22, 6, 3),
    ),
    "miner_dig_up": _swing(
        (-150, -120, -6, -14, 0),
        (170, -165, -9, -14, 1),
        (150, 170, -10, -12, 2),
        (-140, -125, -6, -16, 0),
        (-115, -80, -3, -20, -2),
    ),
}


def sprites() -> dict[str, Image.Image]:
    return {name: strip([paint(pose) for pose in poses]) for name, poses in POSES.items()}
