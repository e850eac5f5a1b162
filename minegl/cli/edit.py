"""`minegl edit`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from minegl.cli.options import MAP_OPTIONS, add_hour, add_world, open_world, refuse
from minegl.errors import MineglError

if TYPE_CHECKING:
    from minegl import World
    from minegl.editor.editor import Editor


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Ctrl-S saves to WORLD. If there is no such file, a new world starts there."
    add_world(parser)
    add_hour(parser)


def run(options: Namespace) -> None:
    if options.world is None:
        raise MineglError("name the file to edit or to start, as in `minegl edit cave.mine`")
    if not find_spec("imgui_bundle"):
        raise MineglError("the editor needs imgui-bundle for its panels; install minegl's extra `editor`")
    from minegl.kit import Window

    with editing(options) as editor, Window(options.world.name) as window:
        from minegl.editor.gui import Gui  # It loads OpenGL, so it waits until there is a window.

        Gui(window, editor)
        editor.play_in(window)


@contextmanager
def editing(options: Namespace) -> "Iterator[Editor]":
    """An editor of the file that the options name. However it ends, its unsaved work is kept."""
    from minegl.editor.document import Document, describe_options
    from minegl.editor.editor import Editor
    from minegl.game.saves import data_folder

    read_with = describe_options({name: getattr(options, name) for name in MAP_OPTIONS})
    document = Document(options.world, data_folder(), read_with=read_with, theme=options.theme)
    with closing(document):
        found = document.recovery.found
        try:
            world = _open(options) if options.world.exists() else _start(options, quiet=bool(found))
        except MineglError as error:
            if found:
                raise MineglError(f"{error}. Your unsaved edits are kept in {found}") from error
            raise
        editor = Editor(world, document)
        editor.hour = options.hour
        if options.blendmap or options.blend_scale:
            editor.history.mark_unsaved()
        try:
            yield editor
        finally:
            _keep_unsaved_work(editor)


def _keep_unsaved_work(editor: "Editor") -> None:
    with closing(editor.document) as document:  # The user may have opened another file in the window.
        if not editor.has_unsaved_edits:
            document.recovery.discard()
        elif not document.recovery.found:
            if not document.recovery.keep(editor.world):
                raise MineglError(document.recovery.error)
            print(f"your edits are kept; edit {document.path} to recover them", file=sys.stderr)


def _open(options: Namespace) -> "World":
    """The command that started a world also opens it again, though `--seed` and `--size` are for new ones."""
    from minegl.generators.seeds import clean_seed

    world = open_world(Namespace(**vars(options) | {"seed": None, "size": None}))
    if options.seed is not None and clean_seed(options.seed) != world.seed:
        refuse(options, ("seed",), f"is for a new world, but {options.world} has the seed {world.seed}")
    if options.size not in (None, (world.width, world.height)):
        size = f"{world.width}x{world.height or 'inf'}"
        refuse(options, ("size",), f"is for a new world, but {options.world} is {size}")
    return world


def _start(options: Namespace, *, quiet: bool) -> "World":
    from minegl.files.formats import format_of

    format_of(options.world)
    if not options.world.parent.is_dir():
        raise MineglError(f"cannot start {options.world}: there is no folder {options.world.parent}")
    return open_world(Namespace(**vars(options) | {"world": None}), quiet=quiet)
