"""`minegl theme`: a copy of the built-in theme, to change."""

import shutil
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minegl.errors import MineglError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the folder to put the theme in")


def run(options: Namespace) -> None:
    from minegl import Theme
    from minegl.files.atomic import explaining

    theme, folder = Theme.built_in(), options.folder
    # theme.toml goes last: until it is there, the folder is no theme.
    names = [file.relative_to(theme.path.parent) for file in theme.files()][::-1]
    if taken := [folder / name for name in names if (folder / name).exists()]:
        raise MineglError(f"{taken[-1]} is there already; name a new or empty folder")
    with explaining("write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            for name in names:
                (folder / name).parent.mkdir(exist_ok=True)
            copies = [
                shutil.copyfile(theme.path.parent / name, Path(drafts, str(i)))
                for i, name in enumerate(names)
            ]
            for copy, name in zip(copies, names, strict=True):
                copy.replace(folder / name)
    print(
        f"wrote {folder / 'theme.toml'}; see your changes as you save them with: minegl view --theme {folder}"
    )
