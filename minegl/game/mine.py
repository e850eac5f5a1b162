"""The stage as the miner and the hazards know it: rock that can be dug, and what it yields."""

from abc import ABC, abstractmethod
from math import inf, sin
from random import Random

from minegl import Block, World
from minegl.game import effects
from minegl.game.hints import Hints
from minegl.game.progress import MOST_HEARTS, Progress
from minegl.game.prospect import gold_value
from minegl.kit import TICK, Actor, Stage, is_solid

ZOOM = 48  # Points a block.
HASTE_TIME = 12.0  # Seconds.
PRIZE_DYNAMITE = 2
SHAKE_DECAY = 0.8  # The camera's shake shrinks by this many blocks a second.


class Mine(Stage, ABC):
    def __init__(self, world: World, progress: Progress) -> None:
        super().__init__(world, zoom=ZOOM)
        self.progress = progress
        self.hints = Hints(progress.hints)
        self._shake = 0.0

    @abstractmethod
    def undermine(self, x: int, y: int) -> None:
        """Called for a cell that has lost the block under it."""

    def hardness(self, x: int, y: int) -> float:
        """The seconds that a cell takes to dig: 0 for air, and infinity for the fence round the map."""
        if kind := self.world.theme.blocks.get(self.world.block(x, y)):
            return kind.hardness
        return inf if is_solid(self.world, x, y) else 0.0

    def break_block(self, x: int, y: int, chips: int = 9) -> None:
        kind = self.world.theme.blocks[self.world.block(x, y)]
        self.world.set_block(x, y, Block.AIR)
        self.burst(effects.debris(kind.colour, chips), x + 0.5, y + 0.5)
        if kind.id == Block.GOLD:
            self.progress.gold += (value := gold_value(y - self.world.ground))
            self.speaker.play("gold")
            self.burst(effects.GLITTER, x + 0.5, y + 0.5)
            self.add(effects.Caption(x + 0.5, y - 0.2, f"+{value}", effects.GOLDEN))
        elif kind.id == Block.MYSTERY:
            self.speaker.play("prize")
            self.burst(effects.MAGIC, x + 0.5, y + 0.5)
            self.add(effects.Caption(x + 0.5, y - 0.2, self._give_prize(x, y), effects.MYSTERIOUS))
        elif kind.id == Block.TORCH:
            self.progress.torches += 1
        if kind.solid:
            self.undermine(x, y - 1)

    def shake(self, blocks: float) -> None:
        """Shake the camera by this much."""
        self._shake = max(self._shake, blocks)

    def act(self) -> None:
        self._shake = max(self._shake - TICK * SHAKE_DECAY, 0.0)

    def focus(self, blend: float) -> tuple[float, float]:
        x, y = super().focus(blend)
        return x + self._shake * sin(self.ticks * 2.1), y + self._shake * sin(self.ticks * 2.9)

    def _give_prize(self, x: int, y: int) -> str:
        """What a block holds depends on its place, so that loading a save does not change it."""
        prize = Random(ascii((self.world.seed, x, y))).choice(("dynamite", "heart", "haste"))
        if prize == "heart" and 0 < self.progress.hearts < MOST_HEARTS:
            self.progress.hearts += 1
            return "A heart!"
        if prize == "haste":
            self.progress.haste += HASTE_TIME
            return "Speed!"
        self.progress.dynamite += PRIZE_DYNAMITE
        return "Dynamite!"


class MineActor(Actor):
    """An actor that can only be added to a `Mine`."""

    stage: Mine
