"""The stage as the miner and the hazards know it: rock that can be dug, and what it yields."""

from abc import ABC, abstractmethod
from math import floor, inf, sin
from random import Random

from minegl import Block, World
from minegl.game import effects
from minegl.game.hints import Hints
from minegl.game.progress import MOST_HEARTS, Progress
from minegl.game.prospect import gold_value, starting_cell
from minegl.kit import TICK, Actor, Box, Stage, is_solid, move_box

ZOOM = 52  # Points a block.
HASTE_TIME = 12.0  # Seconds.
PRIZE_DYNAMITE = 2
PICK_SPEEDS = 1.0, 1.35, 1.8, 2.3  # How fast each pick digs.
OBSIDIAN_HARDNESS = 3.0  # For the best pick, which is the only one that cuts it.
BANNER_TIME, BANNER_FADE = 3.5, 0.5  # Seconds.
LONGEST_FALL = 10_000  # Rows. The search for a floor must end in a world that has none.
SHAKE_DECAY = 0.8  # The camera's shake shrinks by this many blocks a second.


class Mine(Stage, ABC):
    def __init__(self, world: World, progress: Progress) -> None:
        super().__init__(world, zoom=ZOOM)
        self.progress = progress
        self.hints = Hints(progress.hints)
        self.start_cell = starting_cell(world)
        self.banner = ""
        self._banner_until = 0.0
        self._shake = 0.0

    @property
    def has_torches(self) -> bool:
        torch = self.world.theme.blocks.get(Block.TORCH)
        return torch is not None and not torch.solid

    @property
    def banner_opacity(self) -> float:
        return min((self._banner_until - self.time) / BANNER_FADE, 1.0)

    @abstractmethod
    def undermine(self, x: int, y: int) -> None:
        """Called for a cell that has lost the block under it."""

    def hardness(self, x: int, y: int) -> float:
        """The seconds that his pick takes for a cell: 0 for air, and infinity for the fence round the map."""
        kind, pick = self.world.theme.blocks.get(self.world.block(x, y)), self.progress.pick
        if not kind:
            return inf if is_solid(self.world, x, y) else 0.0
        if kind.name == "relic":
            return inf
        if kind.id == Block.OBSIDIAN and kind.hardness == inf and pick == len(PICK_SPEEDS) - 1:
            return OBSIDIAN_HARDNESS / PICK_SPEEDS[pick]
        return kind.hardness / PICK_SPEEDS[pick]

    def break_block(self, x: int, y: int, chips: int = 9) -> None:
        kind = self.world.theme.blocks[self.world.block(x, y)]
        self.world.set_block(x, y, Block.AIR)
        self.progress.dug += kind.solid
        self.burst(effects.debris(kind.colour, chips), x + 0.5, y + 0.5)
        if kind.id == Block.GOLD:
            self.gain(gold_value(y - self.world.ground), x + 0.5, y + 0.5)
        elif kind.id == Block.MYSTERY:
            self.speaker.play("prize")
            self.burst(effects.MAGIC, x + 0.5, y + 0.5)
            self.add(effects.Caption(x + 0.5, y - 0.2, self._give_prize(x, y), effects.MYSTERIOUS))
        elif kind.id == Block.TORCH:
            self.progress.torches += 1
        if kind.solid:
            self.undermine(x, y - 1)

    def gain(self, gold: int, x: float, y: float) -> None:
        self.progress.gold += gold
        self.speaker.play("gold")
        self.burst(effects.GLITTER, x, y)
        self.add(effects.Caption(x, y - 0.7, f"+{gold}", effects.GOLDEN))

    def camps(self) -> list[list[int]]:
        """Where he can wake: at the start, and at each camp that has not been flooded or buried."""
        world, start = self.world, list(self.start_cell)
        if self.landing(*start) != start:  # He has dug the ground away there.
            start = list(starting_cell(world))
        cells = [self.landing(*cell) for cell in self.progress.camps]
        return [start, *([x, y] for x, y in cells if not (world.liquid(x, y) or is_solid(world, x, y)))]

    def landing(self, x: int, y: int) -> list[int]:
        """The cell in which something that is dropped from this one comes to rest."""
        box, _ = move_box(self.world, Box(x + 0.5, y + 0.5, 1, 1), 0, LONGEST_FALL)
        return [x, floor(box.y)]

    def announce(self, text: str) -> None:
        self.banner, self._banner_until = text, self.time + BANNER_TIME

    def toggle_sound(self) -> None:
        self.progress.muted = self.speaker.muted = not self.progress.muted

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
