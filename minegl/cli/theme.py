"""`minegl theme`: a copy of a built-in theme to change, or a new theme for a Tiled tileset."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder to put the theme in")
    parser.add_argument(
        "--from",
        dest="name",
        default="classic",
        help="the built-in theme to copy (default: %(default)s), or a Tiled tileset that has terrains",
    )


def run(options: Namespace) -> None:
    from minegl.files.atomic import explaining, replacing
    from minegl.theme.tiles.starter import starter_files

    folder, source = options.folder, Path(options.name)
    copies = starter_files(source, folder) if source.suffix else _built_in_files(options.name, folder)
    toml = next(iter(copies))
    for path, contents in copies.items():
        # An identical image is no obstacle, so that a copy which was cut short can be run again.
        if path.exists() and (path == toml or path.read_bytes() != contents):
            raise MineglError(f"{path} is there already; name a new or empty folder")
    # The stack renames the drafts in reverse order, so theme.toml appears only once its images are there.
    with explaining("write", folder), ExitStack() as drafts:
        for path, contents in copies.items():
            if path.exists():
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            file = drafts.enter_context(replacing(path))
            file.write(contents)
            file.flush()
    print(f"wrote {toml}; see your changes as you save them with: minegl view --theme {folder}")


def _built_in_files(name: str, folder: Path) -> dict[Path, bytes]:
    """The contents of each file of the copy, with theme.toml first."""
    from minegl import Theme

    theme = Theme.built_in(name)
    # What it inherits from another built-in theme stays there, as the copy extends that theme too.
    own = [file for file in theme.files() if file.is_relative_to(theme.path.parent)]
    return {folder / file.relative_to(theme.path.parent): file.read_bytes() for file in own}
