"""`minegl view`."""

import sys
from argparse import ArgumentParser, Namespace

from minegl.cli.options import add_world, open_world


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "H lists the keys. WORLD is only read; F2 saves an edited copy in the current folder."
    add_world(parser)


def run(options: Namespace) -> None:
    from minegl.kit import Window
    from minegl.viewer import Viewer

    world = open_world(options, quiet=True)
    with Window(str(options.world or f"seed {world.seed}")) as window:
        if options.world is None:
            print(f"seed {world.seed}", file=sys.stderr)
        window.play(Viewer(world))
