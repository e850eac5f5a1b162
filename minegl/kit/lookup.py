"""Finds the file that the name of an image or a sound stands for."""

from pathlib import Path

from minegl.errors import MineglError, suggest


def find_file(name: str, kind: str, built_in: Path) -> Path:
    """A bare word is one of the files in `built_in`. Anything with a suffix or a folder is a path."""
    path = Path(name)
    if name == path.stem:
        files = {file.stem: file for file in sorted(built_in.iterdir())}
        if name not in files:
            raise MineglError(f"there is no built-in {kind} {name!r}; {suggest(name, files)}")
        return files[name]
    return existing_file(path, kind)


def existing_file(path: Path, kind: str) -> Path:
    if not path.is_file():
        beside = sorted(file.name for file in path.parent.glob(f"*{path.suffix}"))
        raise MineglError(f"there is no {kind} {path.absolute()}; {suggest(path.name, beside)}")
    return path
