"""`minegl view`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from minegl.cli.options import add_world, open_world

if TYPE_CHECKING:
    from minegl import World


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "H lists the keys. WORLD is only read; F2 saves an edited copy in the current folder."
    add_world(parser)


def run(options: Namespace) -> None:
    from minegl.editor import Viewer
    from minegl.kit import Window

    world = open_world(options, quiet=True)
    with Window(str(options.world or f"seed {world.seed}")) as window:
        if options.world is None:
            print(f"seed {world.seed}", file=sys.stderr)
        viewer = Viewer(world)
        try:
            window.play(viewer)
        finally:
            if world.revision != viewer.saved_revision:
                _keep_edits(world)


def _keep_edits(world: "World") -> None:
    from minegl import save
    from minegl.game.session import new_save

    save(world, path := new_save("edits"))
    print(f"your edits are kept in {path}", file=sys.stderr)
