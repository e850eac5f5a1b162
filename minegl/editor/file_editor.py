"""The part of the editor that opens and saves files, with the questions that keep work from being lost."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from minegl import Camera, MineglError, MineglWarning, World
from minegl.editor.document import Document, free_path
from minegl.editor.explorer import BACKUP_TICKS, ZOOM, Explorer
from minegl.editor.history import History
from minegl.editor.questions import Action, Question, nothing
from minegl.theme.theme import AnyTheme


class FileEditor(Explorer):
    def __init__(self, world: World, document: Document) -> None:
        super().__init__(world)
        self.document = document
        self.question: Question | None = None
        self.begin(world)

    @property
    def has_unsaved_edits(self) -> bool:
        return not self.history.is_saved

    def begin(self, world: World) -> None:
        """Start on a world that has just been opened or recovered."""
        self.world, self.history = world, History(world)
        self.show_world()
        if self.document.recovery.found:
            self._offer_recovery()

    def show_world(self) -> None:
        """Go back to where the editor last showed the world, or else to its ground."""
        if self.world.editor_camera:
            x, y, zoom = self.world.editor_camera
            self.camera = replace(self.camera, zoom=zoom)
            self.go_to(x, y)
            self.look_at(self.camera.x, self.camera.y)
        else:
            self.camera = Camera(zoom=ZOOM)
            self.look_at_ground()

    def release(self) -> None:
        """End whatever edit is under way."""
        self.history.end_step()

    def answer(self, label: str) -> None:
        """If the answer fails, the question stays and says why."""
        assert self.question
        question, self.question = self.question, None
        with warnings.catch_warnings(record=True, action="always", category=MineglWarning) as notices:
            try:
                question.answers[label]()
            except (MineglError, OSError) as error:
                self.question, question.problem, question.has_just_failed = question, str(error), True
                return
        if notices:
            self.tell("\n".join([self.notice, *(str(notice.message) for notice in notices)]).strip())

    def act(self) -> None:
        super().act()
        self.note_camera()
        if self.ticks % BACKUP_TICKS == 0:
            if self.has_unsaved_edits:
                self.document.recovery.keep(self.world, wait=False)
            else:
                with self.reporting():
                    self.document.recovery.discard()

    def note_camera(self) -> None:
        self.world.editor_camera = float(self.camera.x), float(self.camera.y), float(self.camera.zoom)

    def open(self, path: Path, read: Callable[[], World], *, theme: AnyTheme, read_with: str = "") -> None:
        """Go on to another file, and give up any unsaved edits. If `read` fails, nothing changes."""
        self.document, world = self.document.exchanged(path, read, theme=theme, read_with=read_with)
        self.begin(world)

    def close(self) -> None:
        self.after_saving(self._discard_and_stop)

    def after_saving(self, then: Action) -> None:
        """Do something that leaves this file, after asking about any unsaved edits."""
        self.release()
        if self.has_unsaved_edits and not self.document.recovery.found:
            answers = {"Save": lambda: self.save(then), "Don't save": then, "Cancel": nothing}
            self.question = Question(f"Save the changes to {self.document.path.name} first?", answers)
        else:
            then()

    def save(self, then: Action = nothing, path: Path | None = None) -> None:
        """Save, unless that would lose something, in which case ask. `then` follows a save that worked."""
        self.release()
        document = self.document
        target = path or document.path
        try:
            version, risks = document.version_on_disk(target), document.risks(self.world, target)
        except MineglError as error:
            self._offer_another_file(str(error), target, then)
            return

        def save_anyway() -> None:
            if document.has_changed_since(version, target):  # It changed while the question was open.
                self.save(then, target)
            else:
                self._write(target, then)

        if risks:
            self._offer_another_file("\n\n".join(risks), target, then, {"Save anyway": save_anyway})
        else:
            self._write(target, then)

    def _write(self, path: Path, then: Action) -> None:
        self.note_camera()
        try:
            self.document.save(self.world, path)
        except MineglError as error:
            self._offer_another_file(str(error), path, then)
            return
        self.history.mark_saved()
        self.tell(f"Saved {path}")
        then()

    def _offer_another_file(
        self, reason: str, beside: Path, then: Action, others: dict[str, Action] | None = None
    ) -> None:
        path = free_path(beside, self.document.data_folder)
        label = f"Save as {path.name if path.parent == beside.parent else path}"
        answers = {label: lambda: self._write(path, then), **(others or {}), "Cancel": nothing}
        self.question = Question(reason, answers)

    def _discard_and_stop(self) -> None:
        self.history.mark_saved()
        self.stop()
        self.document.recovery.discard()

    def _offer_recovery(self) -> None:
        document, recovery = self.document, self.document.recovery
        assert recovery.found
        name, when = document.path.name, datetime.fromtimestamp(recovery.found.stat().st_mtime)
        parts = [f"Changes to {name} from {when:%Y-%m-%d %H:%M} were never saved."]
        if document.has_changed_since(recovery.found_version, document.path):
            parts.append(
                f"{name} has itself changed since. If you recover them, you can save them beside it, "
                "and keep both."
            )
        answers = {"Recover": self._recover, "Delete them": recovery.delete_found, "Quit": self.stop}
        self.question = Question("\n\n".join(parts), answers)

    def _recover(self) -> None:
        self.begin(self.document.recover(self.world))
        self.history.mark_unsaved()
