"""`minegl render`: a picture of a world, with no display."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from minegl.cli.options import add_hour, add_world, numbers, open_world, refuse
from minegl.cli.progress import progress_bar
from minegl.errors import MineglError
from minegl.limits import MAX_CELLS, check_area

if TYPE_CHECKING:
    from minegl import Camera, World
    from minegl.render.cameras.perspective import Perspective

ZOOM, WHOLE_ZOOM = 32, 8  # pixels a block


def configure(parser: ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE.png", type=Path, required=True, help="the picture to write")
    add(
        "--at",
        metavar="X,Y",
        type=numbers(float, "64,40"),
        help="the middle of the view (default: the ground)",
    )
    add(
        "--zoom",
        metavar="PX",
        type=float,
        help=f"pixels a block (default: {ZOOM}; with --whole, {WHOLE_ZOOM})",
    )
    add("--resolution", metavar="WxH", type=numbers(int, "1280x720"), help="in pixels (default: 1280x720)")
    add("--whole", action="store_true", help="draw the entire map")
    add(
        "--layers",
        metavar="A,B",
        help="of sky, overland, walls, blocks, decor, liquids and light (the default), and blendmap",
    )
    add_hour(parser)
    add("--view", choices=("flat", "tilted", "walk"), help="default: flat")


def run(options: Namespace) -> None:
    gc.set_threshold(500_000)  # This command is short, and most of it is imports, which leave no garbage.

    import numpy as np

    from minegl.files.atomic import replacing
    from minegl.files.png import write_png
    from minegl.render.frame import checked_layers

    _check(options)
    layers = checked_layers(None if options.layers is None else options.layers.replace(",", " ").split())
    # With no sky, what is left undrawn stays transparent.
    mode = "RGB" if "sky" in layers else "RGBA"
    world = open_world(options)
    if options.output.exists() and any(map(options.output.samefile, world.theme.files())):
        raise MineglError(f"{options.output} is one of the theme's images; write the picture to another file")

    from minegl.render.snapshots import bands, snapshot, whole_view

    with replacing(options.output) as file, progress_bar("drawing") as progress:
        if options.whole:
            zoom = _whole_zoom(world) if options.zoom is None else options.zoom
            view = whole_view(world, zoom)
            width, height = view.width, view.height
            parts = bands(world, view, zoom, mode, progress, layers=layers, hour=options.hour)
        else:
            width, height = options.resolution or (1280, 720)
            camera = _camera(world, options)
            picture = snapshot(world, camera, (width, height), mode=mode, layers=layers, hour=options.hour)
            parts = iter([picture])
        write_png(file, width, height, map(np.asarray, parts))
    print(f"wrote {options.output}, {width}x{height}")


def _check(options: Namespace) -> None:
    """Refuse what is wrong before a world is read."""
    from minegl.render.cameras.flat import check_zoom

    if options.output.suffix.lower() != ".png":
        raise MineglError(f"render writes a PNG; give {options.output} the ending .png")
    if options.world and options.output.exists() and options.output.samefile(options.world):
        raise MineglError(f"{options.output} is the map itself; write the picture to another file")
    for path in filter(None, [options.world, *(options.blendmap or ())]):
        if options.output.exists() and options.output.resolve().is_relative_to(path.resolve()):
            raise MineglError(f"{options.output} is part of what is drawn; write the picture to another file")
    if options.whole:
        refuse(options, ("at", "resolution"), "does not go with --whole, which fits the picture to the map")
        if options.view not in (None, "flat"):
            raise MineglError(f"--whole draws the flat view; leave out --view {options.view}")
    if options.view == "walk":
        refuse(options, ("zoom",), "does not go with --view walk, which sees from a walker's eye")
    if options.zoom is not None:
        check_zoom(options.zoom)
    if options.resolution:
        check_area(options.resolution[0], options.resolution[1], "pixels")


def _whole_zoom(world: "World") -> int:
    """The default for --whole, lowered until the picture is within the limit."""
    return max(min(WHOLE_ZOOM, int((MAX_CELLS / world.bounds.area) ** 0.5)), 1)


def _camera(world: "World", options: Namespace) -> "Camera | Perspective":
    from minegl import Camera, TiltedCamera, WalkCamera

    if options.view == "walk":
        x, y = options.at or (world.width / 2, world.ground - 1)
        return WalkCamera.standing(world, x, y)
    x, y = options.at or (world.width / 2, world.ground)
    camera_class = TiltedCamera if options.view == "tilted" else Camera
    return camera_class(x, y, options.zoom or ZOOM)
