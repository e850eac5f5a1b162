"""The stage as the miner and the hazards know it: rock that can be dug, and what it yields."""

from abc import ABC, abstractmethod
from math import dist, floor, inf, sin
from random import Random

from minegl import Block, World
from minegl.game import effects
from minegl.game.hints import Hints
from minegl.game.progress import LAMP_TIMES, MOST_HEARTS, Progress
from minegl.game.prospect import gold_value
from minegl.kit import TICK, Actor, Box, Stage, is_solid, move_box

ZOOM = 56  # Points a block.
CRYSTAL_WORTH, RUNE_WORTH = 0.25, 10  # In blocks of gold at the same depth.
PRIZE_DYNAMITE, PRIZE_OIL = 2, 30.0  # In sticks, and in seconds.
CAMP_REACH = 2.5  # Blocks.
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
        self.at_camp = False
        self.shows_relic = False
        """Whether the ending is being played, in which he holds the relic over his head."""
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
            self.gain(1, x + 0.5, y + 0.5)
        elif kind.name == "crystal":
            self.gain(CRYSTAL_WORTH, x + 0.5, y + 0.5)
        elif kind.id == Block.MYSTERY:
            self.speaker.play("prize")
            self.burst(effects.MAGIC, x + 0.5, y + 0.5)
            self.add(effects.Caption(x + 0.5, y - 0.2, self._give_prize(x, y), effects.MYSTERIOUS))
        elif kind.id == Block.TORCH:
            self.progress.torches += 1
        if kind.solid:
            self.undermine(x, y - 1)

    def gain(self, blocks: float, x: float, y: float) -> None:
        """Put in his bag what this many blocks of gold are worth here."""
        gold = round(blocks * gold_value(floor(y) - self.world.ground))
        self.progress.bag += gold
        self.speaker.play("gold")
        self.burst(effects.GLITTER, x, y)
        self.add(effects.Caption(x, y - 0.7, f"+{gold}", effects.GOLDEN))

    def claim_rune(self, x: int, y: int) -> None:
        """Pay for the rune that lay here, and pitch a camp in its place."""
        self.gain(RUNE_WORTH, x + 0.5, y - 0.5)
        self.pitch_camp(x, y)
        self.speaker.play("rune")
        left = len(self.progress.runes)
        self.announce(f"A rune! {left} more to find" if left else "The relic is unsealed")

    def pitch_camp(self, x: int, y: int) -> None:
        self.progress.camps.append([x, y])
        self.progress.camps.sort(key=lambda camp: camp[1])
        self.add(effects.Tent(x, y))

    def camp_at(self, x: int, y: int) -> list[int] | None:
        return next((camp for camp in self.progress.camps if dist(camp, (x, y)) <= CAMP_REACH), None)

    def camps(self) -> list[list[int]]:
        """A place to wake at each camp that is not flooded or buried, and always one at the surface."""
        places = [self._bed(*camp) for camp in self.progress.camps]
        return [places[0] or self.progress.camps[0], *filter(None, places[1:])]

    def _bed(self, x: int, y: int) -> list[int] | None:
        """A dry, open cell at a camp. If it can be, it is one whose floor he has not dug away."""
        cells = [[x + dx, y] for dx in (0, 1, -1, 2, -2)]
        free = [cell for cell in cells if not (self.world.liquid(*cell) or is_solid(self.world, *cell))]
        return min(free, key=lambda cell: self.landing(*cell)[1], default=None)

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
        prize = Random(ascii((self.world.seed, x, y))).choice(("dynamite", "heart", "oil"))
        if prize == "heart" and 0 < self.progress.hearts < MOST_HEARTS:
            self.progress.hearts += 1
            return "A heart!"
        if prize == "oil":
            self.progress.oil = min(max(self.progress.oil, 0) + PRIZE_OIL, LAMP_TIMES[self.progress.lamp])
            return "Lamp oil!"
        self.progress.dynamite += PRIZE_DYNAMITE
        return "Dynamite!"


class MineActor(Actor):
    """An actor that can only be added to a `Mine`."""

    stage: Mine
