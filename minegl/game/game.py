"""The whole game: how it starts, its items, and how it is won, lost and saved."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from minegl import Block, World
from minegl.game import effects, keys
from minegl.game import hud as panels
from minegl.game.beetle import keep_beetles_near
from minegl.game.hazards import Boulder, Dynamite, Splash
from minegl.game.menus import Choice, Menus
from minegl.game.mine import Mine
from minegl.game.miner import Miner
from minegl.game.minimap import Minimap
from minegl.game.progress import START_HEARTS, Progress
from minegl.game.prospect import find_relic, gold_target, hide_runes
from minegl.game.quest import Camp, Relic, Rune
from minegl.kit import TICK, TICK_RATE, Actor, Hud, is_solid, orbited, toggled, zoomed

LEAST_ZOOM, MOST_ZOOM = 24, 96  # Points a block.
ZOOM_STEP = 1.15  # The factor for one notch of the wheel.
TRIGGER_NOTCHES = 0.1  # In each tick that a trigger is held.
DYNAMITE_TOSS, WATER_TOSS = (3.0, -4.0), (9.0, -5.0)  # Ahead and down, in blocks a second.
MAP_SIGHT, TORCH_SIGHT = (11, 16, 22), 20  # The cells that are mapped round each lamp, and round a torch.
DARKEST, DARK_FROM, DARK_STEPS = 0.8, 80, 16  # The ambient light falls in steps, down to this row.
MISSED_BY = 20  # This many rows under a rune, he is told that he has passed it.
TITLE_HOUR, TITLE_OFFSET = 17.9, (-7.0, -2.5)  # The title shows the start from this far to one side.
CARD_DELAY = 2 * TICK_RATE  # A win or a loss is left in view for this many ticks before its card.
BEETLE_TICKS, AUTOSAVE_TICKS = 3 * TICK_RATE, 10 * TICK_RATE
SAVED_ACTORS: dict[str, type[Actor]] = {"miner": Miner, "boulder": Boulder, "dynamite": Dynamite}


class Game(Mine):
    def __init__(self, world: World, progress: Progress | None = None) -> None:
        """A new game on any world, or with `progress`, one that goes on. That one starts paused."""
        super().__init__(world, progress := progress or Progress())
        self.autosave: Callable[[], None] = lambda: None
        """Saves the game, and sets or clears `save_error`."""
        self.save_error = ""
        self.open_error = ""
        """Why the game that the player last chose could not be opened."""
        self.choice: Choice | Path = Choice.QUIT
        """What the player wants next, once the game has stopped."""
        self.menus = Menus(self, self._leave, self._go_to_camp)
        self.minimap = Minimap(self, progress.seen)
        self.speaker.muted = progress.muted
        self._results_due = -1
        if not progress.actors:
            self._set_goal()
        if not progress.relic:
            self.hints.withhold("runes")
        if not (progress.relic or progress.target):
            self.hints.withhold("goal")
        self._add_actors()
        self._show_miner()
        if progress.seconds or not progress.hearts:
            self.menus.home()

    @property
    def depth(self) -> int:
        """Rows below the ground, counting the one that the miner is in."""
        return max(self.miner.cell[1] + 1 - self.world.ground, 0)

    def state(self) -> dict[str, Any]:
        """All that a save needs beside the world, as JSON."""
        actors = dict.fromkeys([self.miner, *self.actors(Actor)])  # A fallen miner is not on the stage.
        self.progress.actors = [
            (name, actor.x, actor.y, actor.age)
            for actor in actors
            for name, kind in SAVED_ACTORS.items()
            if isinstance(actor, kind)
        ]
        return self.progress.state()

    def undermine(self, x: int, y: int) -> None:
        """Set this cell shaking, if it is stone."""
        if self.world.block(x, y) == Block.STONE and is_solid(self.world, x, y):
            self.add(Boulder(x + 0.5, y + 0.5))
            self.speaker.play("rumble", 1 / len(self.actors(Boulder)))
            self.hints.offer("stone")

    def show_title(self) -> None:
        self.menus.title()
        self._set_light()

    # The start.

    def _set_goal(self) -> None:
        progress = self.progress
        progress.relic = find_relic(self.world)
        if progress.relic:
            progress.runes = hide_runes(self.world, progress.relic[1])
        else:
            progress.target = gold_target(self.world)

    def _add_actors(self) -> None:
        progress = self.progress
        for name, x, y, age in progress.actors:
            if name in SAVED_ACTORS:
                self.add(SAVED_ACTORS[name](x, y)).age = age
        relics = [progress.relic] if progress.relic and not progress.relic_taken else []
        camps = [self.landing(*cell) for cell in progress.camps]
        for kind, cells in ((Rune, progress.runes), (Camp, camps), (Relic, relics)):
            for x, y in cells:
                self.add(kind(x + 0.5, y + 0.5))
        self.miner = next(iter(self.actors(Miner)), None) or self._new_miner(*self.start_cell)
        if self.miner.blocked():  # The map has been edited since the game was saved.
            self.miner.remove()
            self.miner = self._new_miner(*self.start_cell)

    def _new_miner(self, x: int, y: int) -> Miner:
        return self.add(Miner(x + 0.5, y + 1 - Miner.height / 2))

    def _show_miner(self) -> None:
        self.follow(self.miner)
        self._look_around()
        if not self.progress.hearts:
            self.miner.knock_out()

    # Input.

    def on_input(self) -> None:
        record = self.input
        if record.fresh:
            self.open_error = ""
        if record.pressed(keys.MUTE):
            self.toggle_sound()
        self._steer_camera()
        if self.menus.page:
            self.menus.update()
            self._set_light()
            # The key that closes a menu must not also make him jump.
            self.input = replace(record, down=frozenset(), fresh=frozenset())
        elif record.pressed(keys.PAUSE):
            self.menus.home()
            self.autosave()
            # A quick second key, such as Q, can come in the same tick.
            self.input = replace(record, fresh=record.fresh - {*keys.PAUSE.split(), *keys.JUMP.split()})
            self.menus.update()
        elif record.pressed(keys.SHOP) and self.progress.hearts:
            self.menus.shop()

    def _steer_camera(self) -> None:
        record = self.input
        if record.pressed(keys.TILT):
            self.camera = toggled(self.camera)
        if record.held("mouse_right"):
            self.camera = orbited(self.camera, record.drag)
        notches = record.wheel + TRIGGER_NOTCHES * record.axis(keys.ZOOM_OUT, keys.ZOOM_IN)
        if notches and not self.menus.page:
            zoom = self.camera.zoom * ZOOM_STEP**notches
            self.camera = zoomed(self.camera, min(max(zoom, LEAST_ZOOM), MOST_ZOOM))

    def _leave(self, choice: Choice | Path) -> None:
        """An unsaved game is left only by quitting, and only once the player has been told."""
        warned = bool(self.save_error)
        self.autosave()
        self.menus.home()
        if not self.save_error or (warned and choice is Choice.QUIT):
            self.choice = choice
            self.stop()

    def _go_to_camp(self, cell: list[int]) -> None:
        """Travel is free. A miner who is out of hearts pays for his rescue, and keeps all else."""
        progress = self.progress
        if not progress.hearts:
            progress.spend(progress.rescue_fee)
            progress.hearts, progress.rescues = START_HEARTS, progress.rescues + 1
        for actor in (self.miner, *self.actors(effects.Fallen)):
            actor.remove()
        self.miner = self._new_miner(*cell)
        self.menus.close()
        self._show_miner()

    # Each tick.

    def act(self) -> None:
        super().act()
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.autosave()
        if self.progress.hearts:
            self._count_time()
            self._use_items()
            self._look_around()
            self.hints.tick(self.depth)
            if self.ticks % BEETLE_TICKS == 0:
                keep_beetles_near(self, *self.miner.cell)
        self._check_win()  # The blast that takes his last heart can also bring the last of the gold.
        self._show_cards()

    def _count_time(self) -> None:
        self.progress.seconds += TICK
        self.progress.haste = max(self.progress.haste - TICK, 0.0)

    def _use_items(self) -> None:
        progress = self.progress
        if self.input.pressed(keys.TORCH) and progress.torches and self.has_torches:
            self._place_torch()
        if self.input.pressed(keys.DYNAMITE) and progress.dynamite:
            progress.dynamite -= 1
            self._throw(Dynamite, *DYNAMITE_TOSS)
        if self.input.pressed(keys.WATER) and progress.water:
            progress.water -= 1
            self._throw(Splash, *WATER_TOSS)

    def _place_torch(self) -> None:
        x, y = self.miner.cell
        if y >= 0 and self.world.block(x, y) == Block.AIR and not self.miner.liquid_at():
            self.progress.torches -= 1
            self.world.set_block(x, y, Block.TORCH)
            self.minimap.reveal(x, y, TORCH_SIGHT)
            self.speaker.play("torch")

    def _throw(self, kind: type[Actor], ahead: float, down: float) -> None:
        thrown = self.add(kind(self.miner.x, self.miner.y))
        thrown.vx, thrown.vy = -ahead if self.miner.flip else ahead, down

    def _look_around(self) -> None:
        x, y = self.miner.cell
        if (x, y) != self.minimap.centre:
            self.minimap.centre = x, y
            self.minimap.reveal(x, y, MAP_SIGHT[self.progress.lamp])
            if y > self.progress.deepest:
                if (zone := self.world.zone(y)) != self.world.zone(self.progress.deepest):
                    self.announce(f"The {zone}")
                self.progress.deepest = y
            if self.progress.runes and y > self.progress.goal[1] + MISSED_BY:
                self.hints.offer("missed")
        self._set_light()

    def _set_light(self) -> None:
        """Each change of the ambient light relights the whole picture, so it changes in steps."""
        darkness = min(self.depth * DARK_STEPS // DARK_FROM / DARK_STEPS, 1)
        self.hour, self.ambient = self.progress.hour, 1 - (1 - DARKEST) * darkness
        if self.menus.at_title:
            self.hour, self.ambient = TITLE_HOUR, 1.0

    def _check_win(self) -> None:
        progress = self.progress
        if (progress.relic_taken or progress.mined >= progress.target > 0) and not progress.won_after:
            progress.won_after = progress.seconds
            self._results_due = self.ticks + CARD_DELAY
            self.speaker.play("win")
            self.burst(effects.GOLD_RAIN, self.miner.x, self.miner.y)

    def _show_cards(self) -> None:
        if self.ticks == self._results_due:
            self.menus.results()
        elif any(fallen.age > CARD_DELAY * TICK for fallen in self.actors(effects.Fallen)):
            self.menus.home()

    # Each frame.

    def focus(self, blend: float) -> tuple[float, float]:
        if self.menus.at_title:
            return self.start_cell[0] + TITLE_OFFSET[0], self.start_cell[1] + TITLE_OFFSET[1]
        return super().focus(blend)

    def draw_hud(self, hud: Hud) -> None:
        progress = self.progress
        if not self.menus.at_title:
            panels.purse(hud, progress)
        if self.menus.page:
            self.menus.draw(hud)
        else:
            panels.belt(hud, self)
            panels.goal(hud, progress, *self.miner.cell)
            panels.whereabouts(hud, self.minimap, progress, self.depth)
            if self.banner_opacity > 0:
                panels.banner(hud, self.banner, self.banner_opacity)
            if text := self.hints.text(self.input):
                panels.hint(hud, text, self.hints.opacity)
        if error := self.save_error or self.open_error:
            panels.error(hud, error)
