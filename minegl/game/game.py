"""The rules: what digging yields, what items do, and how a game is won and lost."""

from collections.abc import Callable
from math import inf, sin
from random import Random
from typing import Any

from minegl import Block, World
from minegl.game import effects, screens
from minegl.game.hazards import Boulder, Dynamite
from minegl.game.hints import Hints
from minegl.game.miner import Miner
from minegl.game.minimap import Minimap
from minegl.game.progress import MOST_HEARTS, Progress
from minegl.game.prospect import gold_target, gold_value, starting_cell
from minegl.kit import TICK, TICK_RATE, Actor, Hud, Stage, is_solid, orbited, toggled, zoomed

ZOOM, LEAST_ZOOM, MOST_ZOOM = 48, 24, 96  # points a block
ZOOM_STEP = 1.15  # a notch of the wheel
HASTE_TIME = 12.0  # seconds
PRIZE_DYNAMITE = 2
CALMING = 0.8  # blocks a second by which a shaking camera settles
TOSS = 3.0, -4.0  # blocks a second that dynamite leaves the hand with, ahead and down
AUTOSAVE_TICKS = 10 * TICK_RATE
SAVED_ACTORS: dict[str, type[Actor]] = {"miner": Miner, "boulder": Boulder, "dynamite": Dynamite}


class Game(Stage):
    def __init__(self, world: World, progress: Progress | None = None) -> None:
        """A new game on any world, or with `progress`, one that goes on."""
        super().__init__(world, zoom=ZOOM)
        self.progress = progress or Progress()
        self.autosave: Callable[[], None] = lambda: None
        self.trouble = ""
        """Shown to the player, such as why the game cannot be saved."""
        self.wants_new_game = False
        self.hints = Hints(self.progress.hints)
        self.minimap = Minimap(world, self.progress.seen)
        self.speaker.muted = self.progress.muted
        self._tremor = 0.0  # blocks
        if not self.progress.actors:
            self.progress.target = gold_target(world)
        for kind, x, y, age in self.progress.actors:
            if kind in SAVED_ACTORS:
                self.add(SAVED_ACTORS[kind](x, y)).age = age
        self.miner = next(iter(self.actors(Miner)), None) or self._new_miner()
        if self.miner.blocked():  # the map was edited while he was away
            self.miner.remove()
            self.miner = self._new_miner()
        if not self.progress.target:
            self.hints.withhold("goal")
        self._show_miner()

    @property
    def depth(self) -> int:
        """Rows below the ground, counting the one that the miner is in."""
        return max(self.miner.cell[1] + 1 - self.world.ground, 0)

    @property
    def has_torches(self) -> bool:
        torch = self.world.theme.blocks.get(Block.TORCH)
        return torch is not None and not torch.solid

    def hardness(self, x: int, y: int) -> float:
        """Seconds of digging: none for air, and no end of them for the fence round the map."""
        kind = self.world.theme.blocks.get(self.world.block(x, y))
        return kind.hardness if kind else inf if is_solid(self.world, x, y) else 0.0

    def state(self) -> dict[str, Any]:
        """All that a save needs beside the world, as JSON."""
        cast = dict.fromkeys([self.miner, *self.actors(Actor)])
        self.progress.actors = [
            (name, actor.x, actor.y, actor.age)
            for actor in cast
            for name, kind in SAVED_ACTORS.items()
            if isinstance(actor, kind)
        ]
        return self.progress.state()

    # Each tick.

    def on_input(self) -> None:
        keys, progress = self.input, self.progress
        if keys.pressed("escape", "p") and progress.hearts:
            self.start() if self.paused else self.pause()
            self.autosave()
        if keys.pressed("m"):
            progress.muted = self.speaker.muted = not progress.muted
        if (self.paused or not progress.hearts) and keys.pressed("n", "q"):
            self.wants_new_game = keys.pressed("n")
            self.stop()
        if not progress.hearts and keys.pressed("enter"):
            self._try_again()
        if keys.pressed("tab"):
            self.camera = toggled(self.camera)
        if keys.held("mouse_right"):
            self.camera = orbited(self.camera, keys.drag)
        if keys.wheel:
            zoom = self.camera.zoom * ZOOM_STEP**keys.wheel
            self.camera = zoomed(self.camera, min(max(zoom, LEAST_ZOOM), MOST_ZOOM))

    def act(self) -> None:
        progress = self.progress
        self._tremor = max(self._tremor - TICK * CALMING, 0.0)
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.autosave()
        if not progress.hearts:
            return
        progress.seconds += TICK
        progress.haste = max(progress.haste - TICK, 0.0)
        if self.input.pressed("t"):
            self._place_torch()
        if self.input.pressed("e"):
            self._light_dynamite()
        if progress.gold >= progress.target > 0 and not progress.won_after:
            progress.won_after = progress.seconds
            self.speaker.play("win")
            self.burst(effects.GOLD_RAIN, self.miner.x, self.miner.y)
        self.minimap.look_from(*self.miner.cell)
        self.hints.tick(self.depth)

    def focus(self, blend: float) -> tuple[float, float]:
        x, y = super().focus(blend)
        return x + self._tremor * sin(self.ticks * 2.1), y + self._tremor * sin(self.ticks * 2.9)

    def draw_hud(self, hud: Hud) -> None:
        screens.draw(self, hud)

    # What the miner and the hazards bring about.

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

    def undermine(self, x: int, y: int) -> None:
        """Set this cell shaking, if it is stone."""
        if self.world.block(x, y) == Block.STONE and is_solid(self.world, x, y):
            self.add(Boulder(x + 0.5, y + 0.5))
            self.speaker.play("rumble", 1 / len(self.actors(Boulder)))
            self.hints.offer("stone")

    def lose_heart(self) -> None:
        self.progress.hearts -= 1
        self.shake(0.2)
        self.speaker.play("hurt")
        if not self.progress.hearts:
            self.speaker.play("lose")
            self._knock_out()

    def shake(self, blocks: float) -> None:
        self._tremor = max(self._tremor, blocks)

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

    def _place_torch(self) -> None:
        x, y = self.miner.cell
        if self.has_torches and self.progress.torches and y >= 0 and self.world.block(x, y) == Block.AIR:
            self.progress.torches -= 1
            self.world.set_block(x, y, Block.TORCH)
            self.speaker.play("torch")

    def _light_dynamite(self) -> None:
        if self.progress.dynamite:
            self.progress.dynamite -= 1
            stick = self.add(Dynamite(self.miner.x, self.miner.y))
            stick.vx, stick.vy = -TOSS[0] if self.miner.flip else TOSS[0], TOSS[1]

    def _try_again(self) -> None:
        """From the top with empty pockets. The tunnels stay, so the target suits the gold that is left."""
        for fallen in self.actors(effects.Fallen):
            fallen.remove()
        kept = self.progress
        self.progress = Progress(
            target=gold_target(self.world), muted=kept.muted, hints=kept.hints, seen=kept.seen
        )
        self.miner = self._new_miner()
        self._show_miner()

    def _new_miner(self) -> Miner:
        x, y = starting_cell(self.world)
        return self.add(Miner(x + 0.5, y + 1 - Miner.height / 2))

    def _show_miner(self) -> None:
        self.follow(self.miner)
        self.minimap.look_from(*self.miner.cell)
        if not self.progress.hearts:
            self._knock_out()

    def _knock_out(self) -> None:
        self.miner.remove()
        self.followed = self.add(effects.Fallen(self.miner.x, self.miner.y))
