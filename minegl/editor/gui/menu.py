"""The File menu. Its commands also have keys."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from minegl.editor import dialogs
from minegl.editor.editor import Editor

COMMANDS: list[tuple[str, str, Callable[[Editor], object]] | None] = [  # None is a line between groups.
    ("New\u2026", "Ctrl-N", dialogs.new),
    ("Open\u2026", "Ctrl-O", dialogs.open_file),
    ("Save", "Ctrl-S", Editor.save),
    ("Save as\u2026", "Ctrl-Shift-S", dialogs.save_as),
    None,
    ("Resize\u2026", "Ctrl-R", dialogs.resize),
    ("Import a mask\u2026", "Ctrl-I", dialogs.import_mask),
    ("Export\u2026", "Ctrl-E", dialogs.export),
    None,
    ("Quit", "Ctrl-Q", Editor.close),
]


def show_commands(editor: Editor) -> None:
    for command in COMMANDS:
        if command is None:
            imgui.separator()
        elif imgui.menu_item_simple(f"{command[0]}     ", command[1]):
            editor.perform(partial(command[2], editor))
