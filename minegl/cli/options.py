"""The options that several commands share."""

import math
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minegl.errors import MineglError
from minegl.limits import BLEND_SCALES, check_world_size

if TYPE_CHECKING:
    from minegl import World

LAYOUTS = "rgb", "rgba", "gray"
BLENDMAP_OPTIONS = "blendmap_layout", "blendmap_wall", "blendmap_region", "blendmap_over"
MAP_OPTIONS = "legend", "map_layer", "level"  # These say how to read a map file.


def add_world(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the world")
    add = group.add_argument
    add(
        "world",
        metavar="WORLD",
        nargs="?",
        type=Path,
        help="a save, a map or an export (default: a new world)",
    )
    add("--seed", help="any whole number or text (default: a random one, which is shown)")
    add("--size", metavar="WxH", type=_world_size, help="in blocks; 256xinf is endless (default: 128x512)")
    add("--generator", metavar="NAME", help="mine (the default), shaft, depths, empty, or FILE.py:FUNCTION")
    add("--theme", metavar="THEME", help="a folder with a theme.toml, or the name of a built-in theme")
    add("--legend", metavar="TEXT", help='what a map\'s numbers mean, as in "0=air,7=stone,*=earth"')
    add("--map-layer", metavar="NAME", help="the one layer of a Tiled or LDtk map to read")
    add("--level", metavar="NAME", help="the one level of an LDtk project to read")
    add(
        "--blendmap",
        metavar="PATH",
        type=Path,
        action="append",
        help="take the walls from an image, a folder of them or an export; repeat it for more images",
    )
    add("--blendmap-layout", choices=LAYOUTS, help="how to read those images, if not by what they hold")
    add("--blendmap-wall", metavar="NAME", help="read that image as a grey mask of this wall")
    add(
        "--blendmap-region",
        metavar="X,Y,W,H",
        type=numbers(int, "0,0,64,64"),
        help="the blocks that the images cover (default: the whole map)",
    )
    add(
        "--blendmap-over",
        action="store_true",
        default=None,
        help="lay the images over the walls that are there",
    )
    add(
        "--blend-scale",
        type=int,
        choices=BLEND_SCALES,
        help="texels of wall weights a block (default: 1, or the file's own)",
    )


def add_hour(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--hour",
        metavar="H",
        type=_hour,
        default=12.0,
        help="the time of day, as 18.5 or 18:30 (default: 12)",
    )


def open_world(options: Namespace, *, quiet: bool = False) -> "World":
    """The world that the options of `add_world` ask for. Unless `quiet`, a random seed is printed."""
    return open_world_and_state(options, quiet=quiet)[0]


def open_world_and_state(options: Namespace, *, quiet: bool = False) -> "tuple[World, Any]":
    """As `open_world`, with the state if the world is a save."""
    if not options.blendmap:
        refuse(options, BLENDMAP_OPTIONS, "says how to read --blendmap, which is not given")
    world, state = (new_world(options, quiet=quiet), None) if options.world is None else _load_world(options)
    if options.blend_scale:
        world.blend_scale = options.blend_scale
    if options.blendmap:
        from minegl import import_blendmap

        import_blendmap(
            world,
            options.blendmap,
            options.blendmap_layout,
            region=options.blendmap_region,
            over=bool(options.blendmap_over),
            wall=options.blendmap_wall,
        )
    return world, state


def _load_world(options: Namespace) -> "tuple[World, Any]":
    refuse(
        options, ("seed", "size"), f"is for a new world, but {options.world} is given; leave one of them out"
    )
    from minegl.files.formats import load_with_state

    generator = open_generator(options)
    return load_with_state(
        options.world, options.theme, generator, options.legend, options.map_layer, options.level
    )


def new_world(options: Namespace, *, quiet: bool = False) -> "World":
    refuse(options, MAP_OPTIONS, "is for reading a map file, but none is given")
    from minegl import World

    generator = open_generator(options) or "mine"
    world = World.generate(options.seed, *options.size or (), generator=generator, theme=options.theme)
    if options.seed is None and not quiet:
        print(f"seed {world.seed}", file=sys.stderr)
    return world


def open_generator(options: Namespace) -> Any:
    """A built-in generator's name, a function from the file that the user named, or None."""
    file, _, name = (options.generator or "").rpartition(":")
    if name.endswith(".py"):
        raise MineglError(f"name the function too, as --generator {options.generator}:FUNCTION")
    if not file:
        return options.generator
    import runpy

    # Like a script, the file can import the modules beside it.
    sys.path.insert(0, str(Path(file).absolute().parent))
    try:
        function = runpy.run_path(file).get(name)
    except Exception as error:
        raise MineglError(
            f"{file} does not load ({type(error).__name__}: {error}); see `python {file}`"
        ) from error
    if not callable(function):
        raise MineglError(f"{file} has no function {name!r}; give the generator as FILE.py:FUNCTION")
    return function


def refuse(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    """Fail if any of these options is given, rather than ignore it."""
    for name in names:
        if getattr(options, name) is not None:
            raise MineglError(f"--{name.replace('_', '-')} {reason}")


def numbers(kind: type[int] | type[float], example: str) -> Callable[[str], tuple[Any, ...]]:
    """An argparse type for numbers that are written as in `example`: "1280x720" or "0,0,64,64"."""
    separator = "x" if "x" in example else ","

    def parse(text: str) -> tuple[Any, ...]:
        try:
            values = tuple(kind(part) for part in text.lower().split(separator))
            if len(values) == example.count(separator) + 1 and all(map(math.isfinite, values)):
                return values
        except (ValueError, OverflowError):
            pass
        raise ArgumentTypeError(f"{text!r} is not of the form {example}")

    return parse


def _hour(text: str) -> float:
    if clock := re.fullmatch(r"(\d\d?):([0-5]\d)", text):
        return int(clock[1]) + int(clock[2]) / 60
    try:
        return float(numbers(float, "18.5")(text)[0])
    except ArgumentTypeError:
        raise ArgumentTypeError(f"{text!r} is no time of day; write one as 18.5 or 18:30") from None


def _world_size(text: str) -> tuple[int, int | None]:
    try:
        across, down = text.lower().split("x")
        size = int(across), None if down.strip() == "inf" else int(down)
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not of the form 128x512, or 256xinf for an endless world"
        ) from None
    try:
        check_world_size(*size)
    except MineglError as error:
        raise ArgumentTypeError(str(error)) from None
    return size
