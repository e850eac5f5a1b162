"""`minegl convert`: a world as a save or a map file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minegl.cli.options import add_world, open_world
from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    formats = "a .mine save, or a .csv, .npy, .png, .tmx, .tmj or .json map"
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=formats)
    add("--force", action="store_true", help="replace the file if it is there")


def run(options: Namespace) -> None:
    from minegl.files import read_state, save
    from minegl.files.formats import SAVE, format_of

    keeps_state = format_of(options.output) == SAVE and options.world and format_of(options.world) == SAVE
    if options.output.exists() and not options.force:
        raise MineglError(f"{options.output} is already there; add --force to replace it")
    world = open_world(options)
    save(world, options.output, state=read_state(options.world) if keeps_state else None)
    print(f"wrote {options.output}")
