"""`minegl convert`: a world as a save or a map file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minegl.cli.options import add_world, numbers, open_world_and_state
from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    formats = "a .mine save, or a .csv, .npy, .png, .tmx, .tmj or .json map"
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=formats)
    add(
        "--region",
        metavar="X,Y,W,H",
        type=numbers(int, "0,0,64,64"),
        help="crop or enlarge the world to this rectangle, which may reach past the map",
    )
    add("--force", action="store_true", help="replace the file if it is there")


def run(options: Namespace) -> None:
    from minegl.files import save
    from minegl.files.formats import SAVE, format_of

    holds_state = format_of(options.output) == SAVE
    if options.output.exists() and not options.force:
        raise MineglError(f"{options.output} is already there; add --force to replace it")
    world, state = open_world_and_state(options)
    if options.region:
        world = world.resized(*options.region)
    save(world, options.output, state=state if holds_state else None)
    print(f"wrote {options.output}")
