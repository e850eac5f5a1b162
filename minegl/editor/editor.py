"""What `minegl edit` does: strokes, undo, saving, and the questions that keep work from being lost."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from math import sqrt
from typing import TYPE_CHECKING

from minegl import MineglError, World, load
from minegl.editor.document import Document
from minegl.editor.explorer import BACKUP_TICKS, Explorer
from minegl.editor.history import TILE, History
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import SoftStroke, Stroke
from minegl.editor.toolbox import Toolbox
from minegl.kit.stage import FLOW_TICKS
from minegl.render.cameras.flat import Point
from minegl.world.sources import FunctionSource

if TYPE_CHECKING:
    from minegl import Renderer

GRAB_MARGIN = 8  # A click this many pixels beside an object still takes hold of it.
OVER_WALLS = {"blocks", "decor", "liquids", "light"}  # The layers that are left out to show the walls.
SOFTWARE = re.compile("llvmpipe|softpipe|SwiftShader|Software|Basic Render")  # Drivers that use the CPU.
SOFTWARE_PIXELS = 2**18  # Such a driver can paint a brush of about this many pixels in each frame.
STRETCHED_PIXELS = 2**17  # A larger brush is painted with this many, since stretching takes time too.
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
        if document.recovery_path.exists():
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
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def delete(self) -> None:
        self.release()
        self.toolbox.delete_selection()
        self.history.end_step()

    def switch_flow(self) -> None:
        """All that flows between switching on and off is one step to undo."""
        self.release()
        self.flowing = not self.flowing

    def _travel(self, through_history: Action) -> None:
        self.release()
        self.flowing = False
        count = len(self.world.objects)
        with self.reporting():
            through_history()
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
        name = self.document.path.name
        try:
            risks = []
            if self.document.changed_on_disk:
                risks.append(f"Another program has changed {name}, and saving over it would lose that.")
            if lost := self.document.losses(self.world):
                risks.append(f"{name} cannot hold all of this world. It would lose {' and '.join(lost)}.")
        except MineglError as error:
            self._offer_another_file(str(error), then)
            return
        if risks:
            self._offer_another_file("\n\n".join(risks), then, {"Save anyway": lambda: self._write(then)})
        else:
            self._write(then)

    def close(self) -> None:
        """Stop, after asking about any unsaved edits."""
        self.release()
        if self.has_unsaved_edits:
            answers = {"Save": lambda: self.save(self.stop), "Don't save": self._abandon, "Cancel": nothing}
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
        label = f"Save as {self.document.free_save_path().name}"
        answers = {label: lambda: self._write(then, elsewhere=True), **(others or {}), "Cancel": nothing}
        self.question = Question(reason, answers)

    def _abandon(self) -> None:
        self.history.mark_saved()
        self.document.discard_recovery()
        self.stop()

    def _offer_recovery(self, problem: str = "") -> None:
        path = self.document.recovery_path
        when = datetime.fromtimestamp(path.stat().st_mtime)
        text = f"Changes to {self.document.path.name} from {when:%Y-%m-%d %H:%M} were never saved. {problem}"
        self.question = Question(
            text, {"Recover": self._recover, "Delete them": self.document.discard_recovery, "Quit": self.stop}
        )

    def _recover(self) -> None:
        source, path = self.world.source, self.document.recovery_path
        function = source.function if isinstance(source, FunctionSource) else None
        try:
            recovered = load(path, theme=self.world.theme, generator=function)
        except MineglError as error:
            self._offer_recovery(f"They could not be recovered: {error}")
            return
        if self.document.is_map and recovered.bounds == self.world.bounds:
            # Only the world that was read from a Tiled map can be saved into it with all else that it holds.
            self.world.set_cells(recovered.cells(recovered.bounds))
            self.world.objects = recovered.objects
        else:
            self.world = recovered
        self.history = self.toolbox.history = History(self.world)
        self.history.mark_unsaved()

    # Ticks and frames.

    def act(self) -> None:
        super().act()
        if self.flowing and not self.question and self.ticks % FLOW_TICKS == 0:
            area = cell_at((self.camera.x, self.camera.y)).grown(FLOW_REACH).aligned(TILE)
            self.history.remember(area)
            self.world.flow(*area)
        if self.ticks % BACKUP_TICKS == 0:
            if self.has_unsaved_edits:
                self.document.backup.write(self.world, wait=False)
            else:
                self.document.backup.discard()

    def drawn_layers(self) -> set[str]:
        layers = super().drawn_layers()
        return layers - OVER_WALLS if self.toolbox.see_walls and not self.walker else layers

    def stretch(self, renderer: "Renderer", resolution: tuple[int, int]) -> float:
        """With no GPU, a brush that fills the window is drawn more coarsely until it is lifted."""
        if isinstance(self.stroke, SoftStroke) and SOFTWARE.search(renderer.ctx.info["GL_RENDERER"]):
            width, height = (min(self.toolbox.size * self.camera.zoom, side) for side in resolution)
            if width * height > SOFTWARE_PIXELS:
                return sqrt(width * height / STRETCHED_PIXELS)
        return super().stretch(renderer, resolution)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        self._extend_stroke()
        super().draw(renderer, resolution, blend)
        self.draw_gui(resolution)
