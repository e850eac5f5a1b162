"""The runes on the way down, the relic that they unseal, and the eruption that follows it."""

from collections.abc import Iterator
from math import floor, hypot, sin

from minegl import Block, Rect, Sprite, World
from minegl.game import effects
from minegl.game.mine import MineActor
from minegl.game.miner import Miner
from minegl.game.progress import MOST_HEARTS, Progress
from minegl.game.prospect import find_relic, gold_target, hide_runes
from minegl.game.trials import ROOM, TRIALS
from minegl.kit import TICK, load_image

REACH = 1.6  # The miner takes a rune or the relic from this many blocks away.


def set_goal(world: World, progress: Progress) -> None:
    """Begin a game: for the relic if the world has one, and otherwise for gold."""
    progress.relic = find_relic(world)
    if not progress.relic:
        progress.target = gold_target(world)
        return
    progress.runes = hide_runes(world, progress.relic[1], ROOM)
    # The rooms must leave the mine head, the map's sides and the relic's chamber as they are.
    space = Rect.between(1, world.ground + ROOM.height, world.width - 1, progress.relic[1] - ROOM.height)
    if all(world.zone(y) in TRIALS and space.holds(ROOM.moved(x, y)) for x, y in progress.runes):
        progress.has_rooms = True
        for x, y in progress.runes:
            TRIALS[str(world.zone(y))].build(world, x, y)
        world.smooth()  # With slopes for steps, he can walk through a cave without jumping.


class Prize(MineActor):
    def act(self) -> None:
        for miner in self.stage.actors(Miner):
            if hypot(miner.x - self.x, miner.y - self.y) <= REACH:
                self.meet(miner)

    def meet(self, miner: Miner) -> None:
        """Called in each tick in which he can reach it."""


class Rune(Prize):
    image, scale, lit, front = "rune", 1.2, False, True
    glow, glow_colour = 6, effects.MYSTERIOUS

    def meet(self, miner: Miner) -> None:
        mine, progress = self.stage, self.stage.progress
        self.remove()
        progress.runes.remove(list(self.cell))
        progress.runes_found += 1
        progress.rest()
        mine.burst(effects.MAGIC, self.x, self.y)
        if progress.has_rooms:
            mine.add(TRIALS[str(mine.world.zone(self.y))](self.x, self.y)).begin(miner)
        else:
            mine.claim_rune(*self.cell)

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from super().sprites(x, y - 0.25 + 0.1 * sin(2.5 * self.age))


class Relic(Prize):
    """The relic itself is a block of the world. This actor is its seal, and sees it taken."""

    def meet(self, miner: Miner) -> None:
        mine, progress = self.stage, self.stage.progress
        if progress.runes:
            mine.announce("Sealed, until you bring every rune")
            return
        self.remove()
        mine.world.set_block(*self.cell, Block.AIR)
        progress.rest()
        progress.relic_taken, progress.hearts = True, MOST_HEARTS
        mine.add(Eruption(self.x, self.y + Eruption.FURTHEST))
        mine.burst(effects.MAGIC, self.x, self.y)
        mine.speaker.play("rune")
        mine.announce("The mountain wakes!")

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        if self.stage.progress.runes:
            yield Sprite(
                load_image("ring"), x, y - 0.9, 4.4, 4.4, 20 * self.age, tint=effects.MYSTERIOUS, lit=False
            )


class Eruption(MineActor):
    """The top of the lava that chases the miner to the surface. It drains behind, so the mine is spared."""

    DELAY = 4.0  # Seconds.
    SLOWEST, FASTEST, SPEEDING_UP = 1.0, 11.0, 2.0  # In rows a second, and what each second adds to that.
    FURTHEST = 6  # It is never more rows than this under him, so that he can see it.
    ACROSS, DEPTH = 16, 8  # It fills this many cells to each side of him, and this many rows.

    def act(self) -> None:
        mine = self.stage
        miner = next(iter(mine.actors(Miner)), None)
        if not (miner and mine.progress.escaping):
            mine.world.pour(*self._filled().grown(self.DEPTH), None)
            self.remove()
            return
        mine.shake(0.06)
        if mine.ticks % 45 == 0:
            mine.speaker.play("rumble")
        before = self.cell[1]
        if self.age > self.DELAY:
            self.y -= min(self.SLOWEST + self.SPEEDING_UP * (self.age - self.DELAY), self.FASTEST) * TICK
        # It never passes him by, so he can always get ahead of it again.
        self.x, self.y = miner.x, min(max(self.y, miner.y), miner.y + self.FURTHEST)
        if self.cell[1] < before:
            filled = self._filled()
            mine.world.pour(*filled.moved(0, self.DEPTH).grown(self.DEPTH // 2), None)
            mine.world.pour(*filled, "lava")

    def _filled(self) -> Rect:
        top = max(floor(self.y), self.stage.world.ground)
        return Rect(floor(self.x) - self.ACROSS, top, 2 * self.ACROSS + 1, self.DEPTH)
