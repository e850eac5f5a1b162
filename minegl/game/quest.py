"""The runes that are hidden on the way down, the camps that they leave, and the relic that they unseal."""

from collections.abc import Iterator
from math import hypot, sin

from minegl import Block, Sprite
from minegl.game import effects
from minegl.game.mine import MineActor
from minegl.game.miner import FALL_SPEED, GRAVITY, Miner
from minegl.game.progress import START_HEARTS
from minegl.kit import load_image

REACH = 1.6  # The miner takes a rune or the relic from this many blocks away.


class Prize(MineActor):
    def in_reach(self) -> bool:
        return any(hypot(one.x - self.x, one.y - self.y) <= REACH for one in self.stage.actors(Miner))


class Rune(Prize):
    image, scale, lit, front = "rune", 1.2, False, True
    glow, glow_colour = 6, effects.MYSTERIOUS

    def act(self) -> None:
        mine, progress = self.stage, self.stage.progress
        if not self.in_reach():
            return
        self.remove()
        progress.runes.remove(list(self.cell))
        progress.camps.append(list(self.cell))
        progress.hearts = max(progress.hearts, START_HEARTS)
        mine.add(Camp(self.x, self.y))
        mine.speaker.play("rune")
        mine.burst(effects.MAGIC, self.x, self.y)
        left = len(progress.runes)
        mine.announce(f"A rune! {left} more to find" if left else "The relic is unsealed")
        mine.hints.offer("camp")

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from super().sprites(x, y - 0.25 + 0.1 * sin(2.5 * self.age))


class Camp(MineActor):
    image, scale, lit, tint = "camp", 2.0, False, (225, 205, 185)
    glow, glow_colour = 6, (215, 160, 100)

    def act(self) -> None:
        self.vy = min(self.vy, FALL_SPEED)
        self.fly(GRAVITY)

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from super().sprites(x, y - 0.42)


class Relic(Prize):
    """The relic itself is a block of the world. This actor is its seal, and sees it taken."""

    def act(self) -> None:
        mine = self.stage
        if not self.in_reach():
            return
        if mine.progress.runes:
            mine.announce("Sealed, until you bring every rune")
        else:
            self.remove()
            mine.world.set_block(*self.cell, Block.AIR)
            mine.burst(effects.MAGIC, self.x, self.y)
            mine.progress.relic_taken = True

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        if self.stage.progress.runes:
            yield Sprite(
                load_image("ring"), x, y - 0.9, 4.4, 4.4, 20 * self.age, tint=effects.MYSTERIOUS, lit=False
            )
