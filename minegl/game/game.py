"""The whole game: its keys and items, and how it is won, lost and saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from minegl import Block, World
from minegl.game import effects, screens
from minegl.game.hazards import Boulder, Dynamite
from minegl.game.menu import Choice, Menu, Page
from minegl.game.mine import Mine
from minegl.game.miner import Miner
from minegl.game.minimap import Minimap
from minegl.game.progress import Progress
from minegl.game.prospect import gold_target, starting_cell
from minegl.kit import TICK, TICK_RATE, Actor, Hud, is_solid, orbited, toggled, zoomed

LEAST_ZOOM, MOST_ZOOM = 24, 96  # Points a block.
ZOOM_STEP = 1.15  # The factor for one notch of the wheel.
TOSS = 3.0, -4.0  # Dynamite leaves the hand at this speed, ahead and down, in blocks a second.
WIN_SHOWN_FOR = 8.0  # Seconds.
AUTOSAVE_TICKS = 10 * TICK_RATE
SAVED_ACTORS: dict[str, type[Actor]] = {"miner": Miner, "boulder": Boulder, "dynamite": Dynamite}


class Game(Mine):
    def __init__(self, world: World, progress: Progress | None = None) -> None:
        """A new game on any world, or with `progress`, one that goes on."""
        super().__init__(world, progress or Progress())
        self.autosave: Callable[[], None] = lambda: None
        """Saves the game, and sets or clears `save_error`."""
        self.save_error = ""
        self.open_error = ""
        """Why the game that the player last chose could not be opened."""
        self.choice: Choice | Path = Choice.QUIT
        """What the player wants next, once the game has stopped."""
        self.menu = Menu()
        self.minimap = Minimap(self, self.progress.seen)
        self.speaker.muted = self.progress.muted
        if not self.progress.actors:
            self.progress.target = gold_target(world)
        for kind, x, y, age in self.progress.actors:
            if kind in SAVED_ACTORS:
                self.add(SAVED_ACTORS[kind](x, y)).age = age
        self.miner = next(iter(self.actors(Miner)), None) or self._new_miner()
        if self.miner.blocked():  # The map has been edited since the game was saved.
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

    @property
    def in_menu(self) -> bool:
        return self.paused or not self.progress.hearts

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

    # Input.

    def on_input(self) -> None:
        keys, progress = self.input, self.progress
        if keys.fresh:
            self.open_error = ""
        if keys.pressed("m"):
            progress.muted = self.speaker.muted = not progress.muted
        if self.menu.page is Page.MAIN:
            if progress.hearts and keys.pressed("escape", "p"):
                self.start() if self.paused else self.pause()
                self.autosave()
            elif not progress.hearts and keys.pressed("enter"):
                self._try_again()
        if self.in_menu and (choice := self.menu.tick(keys)):
            self._leave(choice)
        self._steer_camera()

    def _leave(self, choice: Choice | Path) -> None:
        """An unsaved game is left only by quitting, and only once the player has been told."""
        warned = bool(self.save_error)
        self.autosave()
        if not self.save_error or (warned and choice is Choice.QUIT):
            self.choice = choice
            self.stop()

    def _steer_camera(self) -> None:
        keys = self.input
        if keys.pressed("tab"):
            self.camera = toggled(self.camera)
        if keys.held("mouse_right"):
            self.camera = orbited(self.camera, keys.drag)
        if keys.wheel:
            zoom = self.camera.zoom * ZOOM_STEP**keys.wheel
            self.camera = zoomed(self.camera, min(max(zoom, LEAST_ZOOM), MOST_ZOOM))

    # Each tick.

    def act(self) -> None:
        super().act()
        if self.ticks % AUTOSAVE_TICKS == 0:
            self.autosave()
        if self.progress.hearts:
            self._count_time()
            self._use_items()
            self.minimap.look_from(*self.miner.cell)
            self.hints.tick(self.depth)
        self._check_win()  # The blast that takes his last heart can also bring the last of the gold.

    def _count_time(self) -> None:
        self.progress.seconds += TICK
        self.progress.haste = max(self.progress.haste - TICK, 0.0)

    def _use_items(self) -> None:
        if self.input.pressed("t"):
            self._place_torch()
        if self.input.pressed("e"):
            self._light_dynamite()

    def _check_win(self) -> None:
        progress = self.progress
        if progress.gold >= progress.target > 0 and not progress.won_after:
            progress.won_after = progress.seconds
            self.speaker.play("win")
            self.burst(effects.GOLD_RAIN, self.miner.x, self.miner.y)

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
        """Start from the top with no gold. The tunnels stay, and so does a win."""
        for fallen in self.actors(effects.Fallen):
            fallen.remove()
        old = self.progress
        new = self.progress = Progress(muted=old.muted, hints=old.hints, seen=old.seen)
        if old.won_after:
            new.target, new.seconds, new.won_after = old.target, old.seconds, old.won_after
        else:
            new.target = gold_target(self.world)  # There is less gold left than at first.
        self.miner = self._new_miner()
        self._show_miner()

    def _new_miner(self) -> Miner:
        x, y = starting_cell(self.world)
        return self.add(Miner(x + 0.5, y + 1 - Miner.height / 2))

    def _show_miner(self) -> None:
        self.follow(self.miner)
        self.minimap.look_from(*self.miner.cell)
        if not self.progress.hearts:
            self.miner.knock_out()

    # Each frame.

    def draw_hud(self, hud: Hud) -> None:
        progress, saved = self.progress, not self.save_error
        screens.belongings(hud, progress, has_torches=self.has_torches)
        screens.whereabouts(hud, self.minimap, self.depth)
        if self.menu.page is Page.CONFIRM_NEW:
            screens.confirm_new_card(hud)
        elif self.menu.page is Page.SAVED_GAMES:
            screens.saved_games_card(hud, self.menu.saved_games)
        elif not progress.hearts:
            screens.loss_card(hud, progress, self.depth, saved=saved)
        elif self.paused:
            screens.pause_card(hud, progress, self.world.seed, saved=saved)
        elif progress.won_after and progress.seconds - progress.won_after < WIN_SHOWN_FOR:
            screens.win_card(hud, progress)
        elif self.hints.text and saved:
            screens.hint(hud, self.hints)
        if error := self.save_error or self.open_error:
            screens.error(hud, error)
