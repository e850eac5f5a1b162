"""What `minegl view` adds to looking round: digging and placing single blocks, and saving a copy."""

from functools import partial
from math import hypot
from pathlib import Path

from minegl import Block, World, save
from minegl.editor import captions
from minegl.editor.backup import Backup
from minegl.editor.explorer import BACKUP_TICKS, Explorer
from minegl.editor.history import History
from minegl.kit import Hud
from minegl.rect import Rect

CLICK_SLOP = 4  # A press that moves no more pixels than this is a click, and not a drag.
REACH = 6.0  # How many blocks away the walker can edit.


class Viewer(Explorer):
    def __init__(self, world: World, backup: Backup | None = None) -> None:
        super().__init__(world)
        self.helping = True
        self._backup = backup
        self._saved = world, world.revision
        self._history = History(world)
        self._brush = 0
        self._held: frozenset[str] = frozenset()
        self._travel: dict[str, float] = {}  # The pixels moved since each held button went down.

    @property
    def brush(self) -> int:
        """The block that a right click places."""
        blocks = list(self.world.theme.blocks)
        return blocks[self._brush % len(blocks)]

    @property
    def has_unsaved_edits(self) -> bool:
        return self._saved != (self.world, self.world.revision)

    def on_input(self) -> None:
        keys = self.input
        held_before, self._held = self._held, keys.down
        if keys.pressed("escape") and not self.walker:
            self.stop()
        if keys.down != held_before:
            self.repeat.stop()
        super().on_input()
        if keys.pressed("q", "e"):
            self.repeat.start(partial(self._change_brush, 1 if keys.pressed("e") else -1))
        if keys.pressed("f2"):
            self.write_file(".mine", self._save)
        if self._history.world is not self.world:
            self._history = History(self.world)
        if keys.held("ctrl") and keys.pressed("z", "y"):
            self.repeat.start(self._redo if keys.held("shift", "y") else self._undo)

    def _change_brush(self, step: int) -> None:
        self._brush += step

    def _undo(self) -> None:
        with self.reporting():
            self._history.undo()

    def _redo(self) -> None:
        with self.reporting():
            self._history.redo()

    def act(self) -> None:
        super().act()
        if self._clicked("mouse_left"):
            self._edit(Block.AIR)
        if self._clicked("mouse_right"):
            self._edit(self.brush)
        if self.ticks % BACKUP_TICKS == 0 and self._backup and self.has_unsaved_edits:
            self._backup.write(self.world)

    def _clicked(self, button: str) -> bool:
        """True as the button comes up, unless it was dragged. In the walk there is no dragging."""
        if self.walker:
            return self.input.pressed(button)
        if button in self._travel or self.input.held(button):
            self._travel[button] = self._travel.get(button, 0.0) + hypot(*self.input.drag)
            return not self.input.held(button) and self._travel.pop(button) <= CLICK_SLOP
        return False

    def _edit(self, block: int) -> None:
        x, y = self.input.cell
        if self.walker:
            eye = self.walker.camera()
            x, y = eye.pick(self.world, (500, 500), (1001, 1001))  # The middle pixel lies straight ahead.
            if self.walker.occupies(x, y) or hypot(x + 0.5 - eye.x, y + 0.5 - eye.y, eye.z - 0.5) > REACH:
                return
        if not block:
            x, y = self.world.anchor(x, y)
        self._history.remember(Rect(x, y, 1, 1))
        self.world.fill(x, y, 1, 1, block)  # Unlike set_block, this ignores a click beside the map.
        self._history.end_step()

    def _save(self, path: Path) -> None:
        save(self.world, path)
        self._saved = self.world, self.world.revision
        if self._backup:
            self._backup.discard()

    def draw_hud(self, hud: Hud) -> None:
        brush, fps = self.world.theme.blocks[self.brush].name, self.frame_rate.per_second
        captions.read_outs(
            hud, fps=fps, place=self.place(), hour=self.hour, brush=brush, seed=self.world.seed
        )
        if self.walker:
            captions.cross(hud)
        if self.helping:
            captions.help_card(hud, self.view_name(), self.shown)
        captions.errors(hud, self.theme_watch.error, self._backup.error if self._backup else "")
        if self.notice:
            captions.notice(hud, self.notice)
