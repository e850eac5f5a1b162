"""Shows the editor's question in the middle of the window, with its fields and its buttons."""

import os
import sys
from pathlib import Path

from imgui_bundle import imgui, portable_file_dialogs

from minegl.editor.editor import Editor
from minegl.editor.gui.look import ALARM, FLOATING, button, em
from minegl.editor.questions import Checkbox, Field, PathField, Question

WIDTH, LABEL_WIDTH, BROWSE_WIDTH = 36, 7, 5.5  # In font sizes.
BROWSE_HINT = "This needs zenity or kdialog" if sys.platform == "linux" else ""


class QuestionBox:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._shown: Question | None = None
        self._browser: Browser | None = None

    def show(self) -> None:
        question = self._editor.question
        is_new, self._shown = question is not self._shown, question
        if self._browser and (is_new or self._browser.poll()):
            self._browser.close()
            self._browser = None
        if question:
            imgui.open_popup("question")
        imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.5))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (em(1.4), em(1.2)))
        if imgui.begin_popup_modal("question", flags=FLOATING)[0]:
            if question:
                self._contents(question, is_new=is_new)
            else:
                imgui.close_current_popup()
            imgui.end_popup()
        imgui.pop_style_var()

    def _contents(self, question: Question, *, is_new: bool) -> None:
        imgui.push_text_wrap_pos(em(WIDTH))
        imgui.text(question.text)
        imgui.dummy((0, em(0.6)))
        # Enter ends the typing, so after an answer that failed the first field takes the keys again.
        wants_focus, question.has_just_failed = is_new or question.has_just_failed, False
        imgui.push_id(question.text)  # Text that was being typed must not pass to the next question.
        for index, field in enumerate(question.fields):
            if isinstance(field, Checkbox):
                imgui.set_cursor_pos_x(em(LABEL_WIDTH + 1))
                _, field.checked = imgui.checkbox(field.label, field.checked)
            else:
                self._field(field, focus=wants_focus and index == 0)
        imgui.pop_id()
        if question.problem:
            imgui.text_colored(ALARM, f"That did not work: {question.problem}")
        if question.fields or question.problem:
            imgui.dummy((0, em(0.6)))
        imgui.pop_text_wrap_pos()
        for index, label in enumerate(question.answers):
            if button(f"  {label}  ", "", lit=index == 0):
                self._editor.answer(label)
            imgui.same_line()

    def _field(self, field: Field, *, focus: bool) -> None:
        imgui.push_id(field.label)
        imgui.align_text_to_frame_padding()
        imgui.text_disabled(field.label)
        imgui.same_line(em(LABEL_WIDTH + 1))
        imgui.set_next_item_width(em(WIDTH - LABEL_WIDTH - BROWSE_WIDTH))
        if field.choices:
            _, index = imgui.combo("##choice", field.choices.index(field.text), list(field.choices))
            field.text = field.choices[index]
        else:
            if focus:
                imgui.set_keyboard_focus_here()
            _, field.text = imgui.input_text_with_hint("##text", field.hint, field.text)
        if isinstance(field, PathField):
            imgui.same_line()
            if button("Browse\u2026", BROWSE_HINT, enabled=not self._browser):
                self._browser = Browser(field)
        imgui.pop_id()


class Browser:
    """The system's own dialog for a file or a folder. The window goes on drawing while it is open."""

    def __init__(self, field: PathField) -> None:
        dialogs = portable_file_dialogs
        self._field = field
        self._dialog: dialogs.open_file | dialogs.save_file | dialogs.select_folder
        if field.kind == "save":  # The editor asks about replacing a file, so the dialog need not.
            start = str(field.folder / field.text)
            self._dialog = dialogs.save_file(field.label, start, options=dialogs.opt.force_overwrite)
        else:
            dialog = dialogs.open_file if field.kind == "open" else dialogs.select_folder
            self._dialog = dialog(field.label, f"{field.folder}{os.sep}")

    def poll(self) -> bool:
        """Once the dialog has been closed, put its path in the field and return True."""
        if not self._dialog.ready(0):
            return False
        if chosen := self._dialog.result():
            self._field.text = str(Path(chosen if isinstance(chosen, str) else chosen[0]))
        return True

    def close(self) -> None:
        if not self._dialog.ready(0):
            self._dialog.kill()
