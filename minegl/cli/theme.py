"""`minegl theme`: a copy of a built-in theme, to change."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder to put the theme in")
    parser.add_argument(
        "--from", dest="name", default="classic", help="the built-in theme to copy (default: %(default)s)"
    )


def run(options: Namespace) -> None:
    from minegl import Theme
    from minegl.files.atomic import explaining, replacing

    theme, folder = Theme.built_in(options.name), options.folder
    # What it inherits from another built-in theme stays there, as the copy extends that theme too.
    own = [file for file in theme.files() if file.is_relative_to(theme.path.parent)]
    copies = {folder / file.relative_to(theme.path.parent): file.read_bytes() for file in own}
    toml = folder / theme.path.name
    for path, contents in copies.items():
        # An identical image is no obstacle, so that a copy which was cut short can be run again.
        if path.exists() and (path == toml or path.read_bytes() != contents):
            raise MineglError(f"{path} is there already; name a new or empty folder")
    # The stack renames the drafts in reverse order, so theme.toml appears only once its images are there.
    with explaining("write", folder), ExitStack() as drafts:
        for path, contents in copies.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            file = drafts.enter_context(replacing(path))
            file.write(contents)
            file.flush()
    print(f"wrote {toml}; see your changes as you save them with: minegl view --theme {folder}")
