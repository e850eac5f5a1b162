"""The `minegl` command.

Each subcommand is a module with `configure` and `run`. It imports the library only inside `run`, so that
`--help` is quick.
"""

import argparse
import atexit
import gc
import io
import re
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from minegl import compiling
from minegl.errors import MineglError, suggest

COMMANDS = {
    "play": "play the mining game (the default)",
    "view": "look around a world in a window",
    "edit": "paint a world in a window, and save it to its file",
    "render": "draw a world to a PNG, with no display",
    "export": "write a world's blendmaps as PNG",
    "convert": "write a world as a save or a map file",
    "theme": "copy a built-in theme, to make your own",
    "info": "report versions and the OpenGL driver, or describe a save or a map",
}


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # At the usual 700, collections take a tenth of the time of a start.
    atexit.register(gc.freeze)  # Collecting numba's objects on the way out would take a tenth of a second.
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe has a legacy code page, which cannot hold most names of files.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings(), compiling.ctrl_c_cancels():
            warnings.showwarning = lambda message, *_: print(f"minegl: {message}", file=sys.stderr)
            options = _parse(list(sys.argv[1:] if arguments is None else arguments))
            import_module(f"minegl.cli.{options.command}").run(options)
    except MineglError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    except compiling.Cancelled:  # Either Ctrl-C was pressed, or a window was closed while it loaded.
        return 130 if compiling.interrupted.is_set() else 0
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"minegl: {message} (see `{self.prog} --help`)\n")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="minegl", description="A terrain and blendmap renderer for 2D mining games.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    if words == ["--version"]:
        from importlib.metadata import version

        print("minegl", version("minegl"))
        parser.exit()
    if not words or words[0] not in (*COMMANDS, "-h", "--help"):
        if words and words[0].isalpha():
            parser.error(f"there is no command {words[0]!r}; {suggest(words[0], COMMANDS)}")
        words.insert(0, "play")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            import_module(f"minegl.cli.{name}").configure(command)
    return parser.parse_args(_attach_negatives(words))


def _attach_negatives(words: list[str]) -> list[str]:
    """Make `--at -3,4` into `--at=-3,4`, as argparse would take the value for an option."""
    joined: list[str] = []
    for word in words:
        if joined and re.fullmatch(r"--[a-z-]+", joined[-1]) and re.match(r"-\.?\d", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _fail(message: str) -> int:
    print(f"minegl: {message}", file=sys.stderr)
    return 1
