"""Digging: which block the miner is working on, and how far he has got."""

from collections.abc import Iterator
from math import atan2, cos, isinf, sin
from typing import TYPE_CHECKING

from PIL import Image

from minegl import Block
from minegl.game import effects
from minegl.kit import TICK, Animation, load_image
from minegl.render import Sprite

if TYPE_CHECKING:
    from minegl.game.miner import Miner

HASTE = 2.5  # times the digging speed
SWING_TIME = 0.22  # seconds
SOFT = 0.3  # the hardness up to which a blow is a thud, and not a ring

CRACKS = Animation.from_strip("cracks", fps=5, loop=False)  # so that a "second" is a whole block
SWINGS = {
    down: Animation.from_strip(name, fps=5 / SWING_TIME)
    for down, name in ((-1, "miner_dig_up"), (0, "miner_dig"), (1, "miner_dig_down"))
}


class Pick:
    def __init__(self, miner: "Miner") -> None:
        self.swinging = False
        self._miner = miner
        self._cell = (0, -1)
        self._done = 0.0  # the share of that block's hardness that has been dug
        self._swing = 0.0  # seconds
        self._clicked: tuple[int, int] | None = None

    def work(self, pushed: tuple[int, int] | None) -> None:
        """One tick on the block that the mouse chose, or else on the one that the keys push at."""
        game = self._miner.stage
        if pushed and not game.world.theme.solid[game.world.block(*pushed)]:
            pushed = None  # a torch is taken back only on purpose, with the mouse
        if game.input.held("mouse_left"):
            self._clicked = self._aim()
        elif self._clicked and (
            pushed or not self._reaches(self._clicked) or isinf(game.hardness(*self._clicked))
        ):
            self._clicked = None  # otherwise one click sees the block through
        cell = self._clicked or pushed
        self.swinging = cell is not None and game.world.block(*cell) != Block.AIR
        if cell is None or not self.swinging:
            self._swing, self._clicked = 0.0, None
            return
        if cell != self._cell:
            self._cell, self._done = cell, 0.0
        if across := cell[0] - self._miner.cell[0]:
            self._miner.flip = across < 0

        effort = TICK * (HASTE if game.progress.haste else 1)
        self._done += effort / max(game.hardness(*cell), effort)
        self._swing += effort
        if self._done >= 1 - 1e-9:
            self._done = 0.0
            game.speaker.play("crumble")
            game.break_block(*cell)
        elif self._swing % SWING_TIME >= SWING_TIME * 0.8 > (self._swing - effort) % SWING_TIME:
            self._strike(*cell)

    def pose(self) -> Image.Image:
        (x, y), (own_x, own_y) = self._cell, self._miner.cell
        return SWINGS[max(min(y - own_y, 1), -1) if x == own_x else 0].at(self._swing)

    def sprites(self) -> Iterator[Sprite]:
        """The cracks, and a mark on the block that the mouse would dig."""
        game, (x, y) = self._miner.stage, self._cell
        if self._done and game.world.block(x, y) != Block.AIR:
            yield Sprite(CRACKS.at(self._done), x + 0.5, y + 0.5, 1, 1, 90 * (x + 3 * y) % 360, front=True)
        x, y = self._clicked or game.input.cell
        if self._reaches((x, y)) and game.world.block(x, y) != Block.AIR:
            yield Sprite(
                load_image("cursor"),
                x + 0.5,
                y + 0.5,
                1.05,
                1.05,
                tint=(255, 255, 255, 200),
                lit=False,
                front=True,
            )

    def _aim(self) -> tuple[int, int]:
        """The block under the pointer if it is a neighbour, or else the neighbour that lies towards it."""
        pointed, (x, y) = self._miner.stage.input.cell, self._miner.cell
        if self._reaches(pointed):
            return pointed
        heading = atan2(pointed[1] - y, pointed[0] - x)
        return x + round(cos(heading)), y + round(sin(heading))

    def _reaches(self, cell: tuple[int, int]) -> bool:
        x, y = self._miner.cell
        return abs(cell[0] - x) <= 1 and abs(cell[1] - y) <= 1

    def _strike(self, x: int, y: int) -> None:
        miner, game = self._miner, self._miner.stage
        kind = game.world.theme.blocks[game.world.block(x, y)]
        face = min(max(miner.x, x), x + 1), min(max(miner.y, y), y + 1)
        if isinf(kind.hardness):
            game.speaker.play("clang")
            game.burst(effects.SPARKS, *face)
            game.hints.offer("unbreakable")
        else:
            game.speaker.play("dig" if kind.hardness <= SOFT else "pick")
            game.burst(effects.debris(kind.colour, 3), *face)
