"""`minegl edit`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

from minegl.cli.options import MAP_OPTIONS, add_hour, add_world, open_world
from minegl.errors import MineglError

if TYPE_CHECKING:
    from minegl import World


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Ctrl-S saves to WORLD. If there is no such file, a new world starts there."
    add_world(parser)
    add_hour(parser)


def run(options: Namespace) -> None:
    if options.world is None:
        raise MineglError("name the file to edit or to start, as in `minegl edit cave.mine`")
    if not find_spec("imgui_bundle"):
        raise MineglError("the editor needs imgui-bundle for its panels; install minegl's extra `editor`")
    from minegl.editor.document import Document
    from minegl.editor.editor import Editor
    from minegl.game.saves import data_folder
    from minegl.kit import Window

    given = [f"--{name.replace('_', '-')}" for name in MAP_OPTIONS if getattr(options, name)]
    document = Document(options.world, data_folder() / "recovery", read_with=" and ".join(given))
    with closing(document):
        editor = Editor(_open_or_start(options), document)
        editor.hour = options.hour
        if options.blendmap:
            editor.history.mark_unsaved()
        with Window(options.world.name) as window:
            from minegl.editor.gui import Gui  # It loads OpenGL, so it waits until there is a window.

            Gui(window, editor)
            try:
                window.play(editor)
            finally:
                if editor.has_unsaved_edits:
                    if not document.backup.write(editor.world):
                        raise MineglError(document.backup.error)
                    print(f"your edits are kept; edit {document.path} to recover them", file=sys.stderr)


def _open_or_start(options: Namespace) -> "World":
    from minegl.files.formats import format_of

    if options.world.exists():
        return open_world(options)
    format_of(options.world)
    if not options.world.parent.is_dir():
        raise MineglError(f"cannot start {options.world}: there is no folder {options.world.parent}")
    return open_world(Namespace(**vars(options) | {"world": None}))
