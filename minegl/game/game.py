"""The whole game: how it starts, its items, and how it is won, lost and saved."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minegl import Block, Bloom, ColourGrade, World
from minegl.game import effects, keys
from minegl.game import hud as panels
from minegl.game.beetle import keep_beetles_near
from minegl.game.hazards import Boulder, Dynamite, Splash
from minegl.game.menus import Choice, Menus
from minegl.game.mine import Mine
from minegl.game.miner import Miner
from minegl.game.minimap import Minimap
from minegl.game.progress import Progress
from minegl.game.prospect import starting_cell
from minegl.game.quest import Eruption, Relic, Rune, set_goal
from minegl.game.trials import TRIALS
from minegl.kit import TICK, TICK_RATE, Actor, Hud, is_solid, orbited, toggled, zoomed

if TYPE_CHECKING:
    from minegl import Renderer

LEAST_ZOOM, MOST_ZOOM = 24, 96  # Points a block.
ZOOM_STEP = 1.15  # The factor for one notch of the wheel.
TRIGGER_NOTCHES = 0.1  # In each tick that a trigger is held.
DYNAMITE_TOSS, WATER_TOSS = (3.0, -4.0), (9.0, -5.0)  # Ahead and down, in blocks a second.
MAP_SIGHT, TORCH_SIGHT = (15, 19, 24), 22  # The cells that are mapped round each lamp, and round a torch.
BRIGHTEST, DARKEST = 1.2, 0.6  # The ambient light with a full flame in his lamp, and with none.
DARK_TIME = 5.0  # Without oil, he loses a heart after each stretch of this many seconds.
TENT_OFFSET = -2  # The first camp is this many columns from where he starts.
CAMP_ROWS = 100  # Where there are no runes to leave camps, he pitches one after this many rows.
MISSED_BY = 20  # This many rows under a rune, he is told that he has passed it.
TITLE_HOUR, TITLE_OFFSET = 17.9, (1.0, -3.5)  # The title looks this far from the first camp.
SKY_ROOM, SKY_ROWS = 2.0, 8  # The camera looks this far over his head, and less so down to this depth.
LOSS_TIME, WIN_TICKS = 2.0, 4 * TICK_RATE  # Each is left in view for this long before its card.
BEETLE_TICKS, AUTOSAVE_TICKS = 3 * TICK_RATE, 10 * TICK_RATE
SAVED_ACTORS: dict[str, type[Actor]] = {"miner": Miner, "boulder": Boulder, "dynamite": Dynamite, **TRIALS}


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
        self.minimap = Minimap(self)
        self.speaker.muted = progress.muted
        self._results_due = -WIN_TICKS
        self._has_drawn = False
        self._seen_from: tuple[int, int] | None = None
        if not progress.actors:
            set_goal(world, progress)
        self.minimap.take_over(progress.seen)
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

    def _add_actors(self) -> None:
        progress = self.progress
        for name, x, y, age in progress.actors:
            if name in SAVED_ACTORS:
                self.add(SAVED_ACTORS[name](x, y)).age = age
        relics = [progress.relic] if progress.relic and not progress.relic_taken else []
        for kind, cells in ((Rune, progress.runes), (Relic, relics)):
            for x, y in cells:
                self.add(kind(x + 0.5, y + 0.5))
        for x, y in progress.camps:
            self.add(effects.Tent(x, y))
        self.miner = next(iter(self.actors(Miner)), None) or self._new_miner(*starting_cell(self.world))
        if self.miner.blocked() and len(progress.rope) < 2:  # The map was edited after the game was saved.
            self.miner.remove()
            self.miner = self._new_miner(*starting_cell(self.world))
        if not progress.rope:  # The game is new, or from before 0.3.
            self.pitch_camp(*starting_cell(self.world, TENT_OFFSET))
            self.miner.rope.tie(*self.miner.cell)

    def _new_miner(self, x: int, y: int) -> Miner:
        return self.add(Miner(x + 0.5, y + 1 - Miner.height / 2))

    def _show_miner(self) -> None:
        self.follow(self.miner)
        self._look_around()
        if not self.progress.hearts:
            self.miner.knock_out()
        elif self.progress.escaping:
            self.add(Eruption(self.miner.x, self.miner.y + Eruption.FURTHEST))
        else:
            self._visit_camp()
        self._set_light()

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
        elif record.pressed(keys.SHOP, keys.TRAVEL) and self.progress.hearts:
            if not self.at_camp:
                self.announce("Only at a camp")
            elif record.pressed(keys.SHOP):
                self.menus.shop()
            else:
                self.menus.travel()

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
        """Travel is free. A miner who is out of hearts loses his bag, and keeps all else."""
        progress = self.progress
        if not progress.hearts:
            progress.bag, progress.rescues = 0, progress.rescues + 1
            progress.rest()
        for actor in (self.miner, *self.actors(effects.Fallen)):
            actor.remove()
        self.miner = self._new_miner(*cell)
        self.miner.rope.tie(*cell)
        self.menus.close()
        self._show_miner()

    # Each tick.

    def act(self) -> None:
        super().act()
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.autosave()
        if self.progress.hearts:
            self.progress.seconds += TICK
            self._use_items()
            self._look_around()
            self._visit_camp()
            self._burn_oil()
            self._check_win()
            self.hints.tick(self.depth)
            if self.ticks % BEETLE_TICKS == 0:
                keep_beetles_near(self, *self.miner.cell)
        self._set_light()
        self._show_cards()

    def _visit_camp(self) -> None:
        progress, miner = self.progress, self.miner
        if progress.escaping:  # The lava has burnt his rope, and there is no time to rest.
            miner.rope.tie(*miner.cell)
            self.at_camp = False
            return
        far_down = not progress.goal and miner.cell[1] >= progress.camps[-1][1] + CAMP_ROWS
        if far_down and miner.grounded and not miner.liquid_at():
            self.pitch_camp(*miner.cell)
            self.announce("A new camp")
        camp = self.camp_at(*miner.cell)
        self.at_camp = camp is not None
        if not camp:
            return
        if progress.rope[0] != camp or miner.rope.seconds_back > 1:  # He has come by another way.
            miner.rope.tie(*camp)
            miner.rope.pay_out()
        if progress.bag:
            self.add(effects.Caption(miner.x, miner.y - 2, f"{progress.bag:,} gold is safe", effects.GOLDEN))
            self.speaker.play("prize")
        progress.empty_bag()
        progress.rest()

    def _burn_oil(self) -> None:
        progress = self.progress
        if self.depth and not (self.at_camp or progress.escaping):
            progress.oil -= TICK
        if progress.oil < -DARK_TIME:
            progress.oil = 0.0
            self.miner.hurt("The dark", self.miner.x)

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
        if (x, y) == self._seen_from:
            return
        self._seen_from = x, y
        self.minimap.reveal(x, y, MAP_SIGHT[self.progress.lamp])
        if y > self.progress.deepest:
            if (zone := self.world.zone(y)) != self.world.zone(self.progress.deepest):
                self.announce(f"The {zone}")
            self.progress.deepest = y
        if self.progress.runes and y > self.progress.goal[1] + MISSED_BY:
            self.hints.offer("missed")

    def _set_light(self) -> None:
        progress, flame = self.progress, self.progress.flame
        self.shows_relic = progress.relic_taken and (progress.escaping or self._celebrating)
        self.hour = TITLE_HOUR if self.menus.at_title or self.shows_relic else progress.hour
        self.ambient = DARKEST + (BRIGHTEST - DARKEST) * flame
        # Effects are slow without a GPU, so they are kept for the moments that need them.
        self.effects = [Bloom()] if self.shows_relic else []
        if flame < 1:
            self.effects = [ColourGrade(saturation=0.5 + flame / 2, vignette=1 - flame)]

    @property
    def _celebrating(self) -> bool:
        return self.ticks <= self._results_due + 1

    def _check_win(self) -> None:
        progress, (x, y) = self.progress, self.miner.cell
        escaped = progress.escaping and y < self.world.ground
        if escaped:  # The lava that reaches the daylight cools to gold, which he lands on.
            self.world.fill(x - 2, y + 1, 5, 2, Block.GOLD)
            progress.empty_bag()
        if (escaped or progress.mined >= progress.target > 0) and not progress.won_after:
            progress.won_after = progress.seconds
            self._results_due = self.ticks + WIN_TICKS
            self.speaker.play("win")

    def _show_cards(self) -> None:
        if self.ticks == self._results_due:
            self.menus.results()
        elif self.ticks < self._results_due and (self._results_due - self.ticks) % 40 == 0:
            self.burst(effects.GOLD_RAIN, self.miner.x, self.miner.y)
        elif any(fallen.age > LOSS_TIME for fallen in self.actors(effects.Fallen)):
            self.menus.home()

    # Each frame.

    def focus(self, blend: float) -> tuple[float, float]:
        if self.menus.at_title:
            column, row = self.progress.camps[0]
            return column + TITLE_OFFSET[0], row + TITLE_OFFSET[1]
        x, y = super().focus(blend)
        return x, y - SKY_ROOM * min(max(1 - (y - self.world.ground) / SKY_ROWS, 0), 1)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        if not self._has_drawn:  # Both views and the effects are compiled now, so that none stalls later.
            self._has_drawn, renderer.world = True, self.world
            for camera in (toggled(self.view(resolution)), self.view(resolution)):
                renderer.draw(camera, effects=[Bloom(), ColourGrade()])
        super().draw(renderer, resolution, blend)

    def draw_hud(self, hud: Hud) -> None:
        if not self.menus.at_title:
            panels.purse(hud, self.progress)
        if self.menus.page:
            self.menus.draw(hud)
        elif not self._celebrating:
            panels.in_play(hud, self, self.miner, self.minimap)
        if error := self.save_error or self.open_error:
            panels.error(hud, error)
