"""`minegl view`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from minegl.cli.options import add_hour, add_world, open_world
from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "H lists the keys. WORLD is only read; F2 saves an edited copy in the current folder."
    add_world(parser)
    add_hour(parser)


def run(options: Namespace) -> None:
    from minegl.editor import Viewer
    from minegl.editor.backup import Backup
    from minegl.game.saves import new_save
    from minegl.kit import Window

    world, backup = open_world(options, quiet=True), Backup(lambda: new_save("edits"))
    with Window(str(options.world or f"seed {world.seed}")) as window, closing(backup):
        if options.world is None:
            print(f"seed {world.seed}", file=sys.stderr)
        viewer = Viewer(world, backup)
        viewer.hour = options.hour
        try:
            viewer.play_in(window)
        finally:
            if viewer.has_unsaved_edits:
                if not (path := backup.write(world)):
                    raise MineglError(backup.error)
                print(f"your edits are kept in {path}", file=sys.stderr)
