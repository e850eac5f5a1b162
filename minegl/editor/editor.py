"""What `minegl edit` does: strokes, undo, saving, and the questions that keep work from being lost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from minegl import MineglError, World
from minegl.editor.document import Document
from minegl.editor.explorer import BACKUP_TICKS, Explorer
from minegl.editor.history import TILE, History
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import Stroke
from minegl.editor.toolbox import Toolbox
from minegl.kit.stage import FLOW_TICKS
from minegl.render.cameras.flat import Point

if TYPE_CHECKING:
    from minegl import Renderer

GRAB_MARGIN = 8  # A click this many pixels beside an object still takes hold of it.
OVER_WALLS = {"blocks", "decor", "liquids", "light"}  # The layers that are left out to show the walls.
FLOW_REACH = 128  # Liquids flow this many blocks each way from the camera.

Action = Callable[[], object]


def nothing() -> None:
    """The action of a Cancel button."""


@dataclass(frozen=True)
class Question:
    text: str
    answers: Mapping[str, Action]
    """By the button's label. Enter gives the first and Escape the last, so neither may lose anything."""


class Editor(Explorer):
    def __init__(self, world: World, document: Document) -> None:
        super().__init__(world)
        self.document = document
        self.history = History(world)
        self.toolbox = Toolbox(self.history)
        self.shown.discard("light")
        self.stroke: Stroke | None = None
        self.regular = False
        """Whether Shift is held, which makes lines straight and rectangles square."""
        self.flowing = False
        self.question: Question | None = None
        self.draw_gui: Callable[[tuple[int, int]], None] = lambda resolution: None
        self._path: list[Point] = []  # Where the pointer has been since the stroke was last extended.
        if document.recovery.found:
            self._offer_recovery()

    @property
    def has_unsaved_edits(self) -> bool:
        return not self.history.is_saved

    # Strokes. Points are in blocks.

    def press(self, point: Point, *, erasing: bool = False) -> None:
        self.release()
        with self.reporting():
            self.stroke = self.toolbox.begin(point, erasing=erasing, margin=GRAB_MARGIN / self.camera.zoom)
            self._path = [point, point]

    def move(self, point: Point) -> None:
        if self.stroke and point != self._path[-1]:
            self._path.append(point)

    def release(self) -> None:
        self._extend_stroke()
        if self.stroke:
            with self.reporting():
                self.stroke.finish()
        self.stroke = None
        self.history.end_step()

    def cancel(self) -> None:
        """Take back the stroke that is under way, or else let go of the selected object."""
        if self.stroke:
            self.history.cancel_step()
        self.stroke = self.toolbox.selected = None

    def undo(self) -> None:
        self._undo_or_redo(self.history.undo)

    def redo(self) -> None:
        self._undo_or_redo(self.history.redo)

    def delete(self) -> None:
        self.release()
        self.toolbox.delete_selection()
        self.history.end_step()

    def switch_flow(self) -> None:
        """All that flows between switching on and off is one step to undo."""
        self.release()
        self.flowing = not self.flowing

    def _undo_or_redo(self, action: Action) -> None:
        self.release()
        self.flowing = False
        count = len(self.world.objects)
        with self.reporting():
            action()
        if len(self.world.objects) != count:  # The selected index would now mean another object.
            self.toolbox.selected = None

    def _extend_stroke(self) -> None:
        if self.stroke and len(self._path) > 1:
            with self.reporting():
                self.stroke.extend(self._path, regular=self.regular)
            del self._path[:-1]

    # The file.

    def answer(self, label: str) -> None:
        assert self.question
        action, self.question = self.question.answers[label], None
        with self.reporting():
            action()

    def save(self, then: Action = nothing) -> None:
        """Save, unless that would lose something, in which case ask. `then` follows a save that worked."""
        self.release()
        document, name, risks = self.document, self.document.path.name, []
        try:
            if lost := document.losses(self.world):
                risks.append(f"{name} cannot hold all of this world. It would lose {' and '.join(lost)}.")
            version = document.version_on_disk()
            if document.has_changed_since(document.recovery.version):
                risks.append(f"Another program has changed {name}, and saving over it would lose that.")
            if document.was_read_differently:
                risks.append(
                    f"These edits were made while {name} was open with another --legend, --map-layer or "
                    "--level, so they could replace the wrong tiles."
                )
        except MineglError as error:
            self._offer_another_file(str(error), then)
            return

        def save_anyway() -> None:
            if document.has_changed_since(version):  # It changed while the question was open.
                self.save(then)
            else:
                self._write(then)

        if risks:
            self._offer_another_file("\n\n".join(risks), then, {"Save anyway": save_anyway})
        else:
            self._write(then)

    def close(self) -> None:
        """Stop, after asking about any unsaved edits."""
        self.release()
        if self.has_unsaved_edits and not self.document.recovery.found:
            answers = {
                "Save": lambda: self.save(self.stop),
                "Don't save": self._discard_and_stop,
                "Cancel": nothing,
            }
            self.question = Question(
                f"Save the changes to {self.document.path.name} before closing?", answers
            )
        else:
            self.stop()

    def _write(self, then: Action, *, elsewhere: bool = False) -> None:
        try:
            if elsewhere:
                self.document.save_as(self.world, self.document.free_save_path())
            else:
                self.document.save(self.world)
        except MineglError as error:
            self._offer_another_file(str(error), then)
            return
        self.history.mark_saved()
        self.tell(f"Saved {self.document.path}")
        then()

    def _offer_another_file(self, reason: str, then: Action, others: dict[str, Action] | None = None) -> None:
        path = self.document.free_save_path()
        label = f"Save as {path.name if path.parent == self.document.path.parent else path}"
        answers = {label: lambda: self._write(then, elsewhere=True), **(others or {}), "Cancel": nothing}
        self.question = Question(reason, answers)

    def _discard_and_stop(self) -> None:
        self.history.mark_saved()
        self.stop()
        self.document.recovery.discard()

    def _offer_recovery(self, problem: str = "") -> None:
        document, recovery = self.document, self.document.recovery
        assert recovery.found
        name, when = document.path.name, datetime.fromtimestamp(recovery.found.stat().st_mtime)
        parts = [f"Changes to {name} from {when:%Y-%m-%d %H:%M} were never saved."]
        if document.has_changed_since(recovery.found_version):
            parts.append(
                f"{name} has itself changed since. If you recover them, you can save them beside it, "
                "and keep both."
            )
        if problem:
            parts.append(f"That did not work: {problem}")

        def attempt(action: Action) -> None:
            try:
                action()
            except MineglError as error:
                self._offer_recovery(str(error))

        answers: dict[str, Action] = {
            "Recover": lambda: attempt(self._recover),
            "Delete them": lambda: attempt(recovery.delete_found),
            "Quit": self.stop,
        }
        self.question = Question("\n\n".join(parts), answers)

    def _recover(self) -> None:
        self.world = self.document.recover(self.world)
        self.history = self.toolbox.history = History(self.world)
        self.history.mark_unsaved()
        self.look_at_ground()

    # Ticks and frames.

    def act(self) -> None:
        super().act()
        if self.flowing and not self.question and self.ticks % FLOW_TICKS == 0:
            area = cell_at((self.camera.x, self.camera.y)).grown(FLOW_REACH).aligned(TILE)
            self.history.remember(area)
            self.world.flow(*area)
        if self.ticks % BACKUP_TICKS == 0:
            if self.has_unsaved_edits:
                self.document.recovery.keep(self.world, wait=False)
            else:
                with self.reporting():
                    self.document.recovery.discard()

    def drawn_layers(self) -> set[str]:
        layers = super().drawn_layers()
        return layers - OVER_WALLS if self.toolbox.see_walls and not self.walker else layers

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        self._extend_stroke()
        super().draw(renderer, resolution, blend)
        self.draw_gui(resolution)
