"""Digging: which block the miner is working on, and how far he has got."""

from collections.abc import Iterator
from math import atan2, cos, hypot, isinf, sin

from PIL import Image

from minegl import Block, Sprite
from minegl.game import effects
from minegl.game.mine import MineActor
from minegl.kit import TICK, Animation, load_image

SWING_TIME = 0.22  # Seconds.
STRIKE_AT = 0.8 * SWING_TIME  # The moment in a swing when the pick meets the block.
STICK_TRAVEL = 0.6  # The right stick digs once it is pushed this far.
SOFT = 0.3  # Up to this hardness a blow sounds as a thud, and above it as a ring.

CRACKS = Animation.from_strip("cracks", fps=5, loop=False)  # Its one second stands for one whole block.
SWINGS = {
    down: Animation.from_strip(name, fps=5 / SWING_TIME)
    for down, name in ((-1, "miner_dig_up"), (0, "miner_dig"), (1, "miner_dig_down"))
}


class Pick:
    def __init__(self, miner: MineActor) -> None:
        self.swinging = False
        self._miner = miner
        self._cell = (0, -1)
        self._done = 0.0  # The share of that cell's block that has been dug.
        self._swing = 0.0  # Seconds since he began to swing.
        self._clicked: tuple[int, int] | None = None

    def work(self, pushed: tuple[int, int] | None) -> None:
        """One tick on the block that he aims at, or else on the one that the keys push at."""
        mine = self._miner.stage
        if pushed and not mine.world.theme.solid[mine.world.block(*pushed)]:
            pushed = None  # A torch is taken back only on purpose, with the mouse.
        if mine.input.held("mouse_left"):
            self._clicked = self._aim()
        elif hypot(*mine.input.right_stick) > STICK_TRAVEL:
            self._clicked = self._towards(*mine.input.right_stick)
        elif self._clicked and (
            pushed or not self._reaches(self._clicked) or isinf(mine.hardness(*self._clicked))
        ):
            self._clicked = None  # Until now, one click has kept him digging.
        cell = mine.world.anchor(*self._clicked) if self._clicked else pushed
        self.swinging = cell is not None and mine.world.block(*cell) != Block.AIR
        if cell is None or not self.swinging:
            self._swing, self._clicked = 0.0, None
            return
        if cell != self._cell:
            self._cell, self._done = cell, 0.0
        if across := cell[0] - self._miner.cell[0]:
            self._miner.flip = across < 0

        self._done += TICK / max(mine.hardness(*cell), TICK)
        self._swing += TICK
        if self._done >= 1 - 1e-9:
            self._done = 0.0
            mine.speaker.play("crumble")
            mine.break_block(*cell)
        elif self._swing % SWING_TIME >= STRIKE_AT > (self._swing - TICK) % SWING_TIME:
            self._strike(*cell)

    def pose(self) -> Image.Image:
        (x, y), (own_x, own_y) = self._cell, self._miner.cell
        return SWINGS[max(min(y - own_y, 1), -1) if x == own_x else 0].at(self._swing)

    def sprites(self) -> Iterator[Sprite]:
        """The cracks, and a mark on the block that the mouse would dig."""
        mine, (x, y) = self._miner.stage, self._cell
        if self._done and mine.world.block(x, y) != Block.AIR:
            yield Sprite(CRACKS.at(self._done), x + 0.5, y + 0.5, 1, 1, 90 * (x + 3 * y) % 360, front=True)
        x, y = self._clicked or mine.input.cell
        if self._reaches((x, y)) and mine.world.block(x, y) != Block.AIR:
            cursor, tint = load_image("cursor"), (255, 255, 255, 200)
            yield Sprite(cursor, x + 0.5, y + 0.5, 1.05, 1.05, tint=tint, lit=False, front=True)

    def _aim(self) -> tuple[int, int]:
        """The block under the pointer if it is a neighbour, or else the neighbour that lies towards it."""
        pointed, (x, y) = self._miner.stage.input.cell, self._miner.cell
        return pointed if self._reaches(pointed) else self._towards(pointed[0] - x, pointed[1] - y)

    def _towards(self, dx: float, dy: float) -> tuple[int, int]:
        heading, (x, y) = atan2(dy, dx), self._miner.cell
        return x + round(cos(heading)), y + round(sin(heading))

    def _reaches(self, cell: tuple[int, int]) -> bool:
        x, y = self._miner.cell
        return abs(cell[0] - x) <= 1 and abs(cell[1] - y) <= 1

    def _strike(self, x: int, y: int) -> None:
        miner, mine = self._miner, self._miner.stage
        kind = mine.world.theme.blocks[mine.world.block(x, y)]
        face = min(max(miner.x, x), x + 1), min(max(miner.y, y), y + 1)
        if isinf(mine.hardness(x, y)):
            mine.speaker.play("clang")
            mine.burst(effects.SPARKS, *face)
            mine.hints.offer("unbreakable")
        else:
            mine.speaker.play("dig" if kind.hardness <= SOFT else "pick")
            mine.burst(effects.debris(kind.colour, 3), *face)
