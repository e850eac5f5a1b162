"""An export's folder, in which only unchanged files that its earlier manifest lists are ever replaced."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from minegl.errors import MineglError
from minegl.files.atomic import beside, explaining
from minegl.files.saves.lock import locked

MANIFEST = "manifest.json"
FORMAT = {"format": "minegl blendmaps", "version": 1}


@contextmanager
def exporting(folder: Path, names: Sequence[str], manifest: dict[str, Any]) -> Iterator[Path]:
    """A place to write these files, from which they move into `folder` once all are whole."""
    stage = beside(folder / MANIFEST, "stage")
    with explaining("write", folder), _created(folder), locked(folder / MANIFEST):
        earlier = _earlier_files(folder)
        _refuse_collisions(folder, names, earlier)
        shutil.rmtree(stage, ignore_errors=True)  # a killed export's
        try:
            for subfolder in _subfolders(names):
                (stage / subfolder).mkdir(parents=True, exist_ok=True)
            yield stage
            _move_in(
                stage, folder, FORMAT | manifest | {"files": {n: _digest(stage / n) for n in names}}, earlier
            )
        finally:
            shutil.rmtree(stage, ignore_errors=True)


@contextmanager
def _created(folder: Path) -> Iterator[None]:
    """Make the folder, and take it away again if nothing comes of it."""
    if folder.exists() and not folder.is_dir():
        raise MineglError(f"{folder} is a file; an export needs a folder")
    new = [part for part in (folder, *folder.parents) if not part.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        _remove_if_empty(new)


def _earlier_files(folder: Path) -> dict[str, str]:
    """The checksums of the files that an earlier export wrote, and nobody has changed since."""
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}
    try:
        manifest = json.loads(path.read_bytes())
        ours = manifest.pop("checksum") == _checksum(manifest) and FORMAT.items() <= manifest.items()
    except (ValueError, LookupError, TypeError, AttributeError):
        ours = False
    if not ours:
        raise _collision(path)
    listed = [*manifest["files"].items(), *manifest.get("unfinished", {}).items()]
    return {
        name: digest
        for name, digest in listed
        if not (Path(name).anchor or ".." in Path(name).parts or (file := folder / name).is_symlink())
        and file.is_file()
        and _digest(file) == digest
    }


def _refuse_collisions(folder: Path, names: Sequence[str], earlier: dict[str, str]) -> None:
    for subfolder in _subfolders(names):
        if os.path.lexists(folder / subfolder) and not (folder / subfolder).is_dir():
            raise _collision(folder / subfolder)
    for name in names:
        if name not in earlier and os.path.lexists(folder / name):
            raise _collision(folder / name)


def _collision(path: Path) -> MineglError:
    return MineglError(
        f"{path} is in the way: no export wrote it, or it has been changed since; "
        "move it, or export to another folder"
    )


def _move_in(stage: Path, folder: Path, manifest: dict[str, Any], earlier: dict[str, str]) -> None:
    # Until the last file is in, the manifest lists the old ones too, so an export can follow a killed one.
    unfinished = beside(stage / MANIFEST, "unfinished")
    for path, contents in ((unfinished, manifest | {"unfinished": earlier}), (stage / MANIFEST, manifest)):
        path.write_text(json.dumps(contents | {"checksum": _checksum(contents)}, indent=1) + "\n")
    unfinished.replace(folder / MANIFEST)
    for subfolder in _subfolders(manifest["files"]):
        (folder / subfolder).mkdir(exist_ok=True)
    for name in manifest["files"]:
        (stage / name).replace(folder / name)
    stale = [name for name in earlier if name not in manifest["files"]]
    for name in stale:
        (folder / name).unlink()
    _remove_if_empty([folder / subfolder for subfolder in reversed(_subfolders(stale))])
    (stage / MANIFEST).replace(folder / MANIFEST)


def _subfolders(names: Iterable[str]) -> list[Path]:
    """Outer ones first, from "." on."""
    innermost = {Path(folder) for folder in {name.rpartition("/")[0] for name in names}}
    return sorted({part for folder in innermost for part in (folder, *folder.parents)})


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum(manifest: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
