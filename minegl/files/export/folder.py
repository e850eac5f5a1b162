"""An export's folder, in which only unchanged files that its earlier manifest lists are ever replaced.

The new files are written to a hidden folder, the stage. Once all are whole, the folder gets their manifest
with one more key, "unfinished", which lists the old files. Then they move in, and the final manifest last.
If that is cut short, the next export begins by completing it.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.atomic import beside, explaining, locked, patiently
from minegl.files.export.manifest import MANIFEST, Manifest, file_checksum, read_manifest, write_manifest


@contextmanager
def exporting(folder: Path, names: Sequence[str], manifest: Manifest) -> Iterator[Path]:
    """A place to write these files, from which they move into `folder` once all are whole."""
    stage = beside(folder / MANIFEST, "stage")
    with explaining("write", folder), _created(folder), locked(folder / MANIFEST):
        _complete_interrupted_export(stage, folder)
        old_files = _unchanged_files(folder)
        _refuse_collisions(folder, names, old_files)
        try:
            _make_subfolders(stage, names)
            yield stage
            manifest = manifest | {"files": {name: file_checksum(stage / name) for name in names}}
            write_manifest(stage / MANIFEST, manifest)
            write_manifest(unfinished := stage / "unfinished.json", manifest | {"unfinished": old_files})
            patiently(unfinished.replace, folder / MANIFEST)
        except BaseException:
            shutil.rmtree(stage, ignore_errors=True)
            raise
        _move_in(stage, folder, names, [name for name in old_files if name not in manifest["files"]])


def _complete_interrupted_export(stage: Path, folder: Path) -> None:
    """Move in the rest of an export that had begun to move, or discard one that had not."""
    manifest = read_manifest(folder) or {}
    listed = manifest.pop("unfinished", None)
    if listed is not None and manifest == read_manifest(stage):
        unchanged = _unchanged_files(folder)
        waiting = [name for name in manifest["files"] if (stage / name).exists()]
        _refuse_collisions(folder, waiting, unchanged)
        _move_in(stage, folder, waiting, [name for name in unchanged if name not in manifest["files"]])
        _remove_if_empty(folder / subfolder for subfolder in reversed(_subfolders(listed)))
    shutil.rmtree(stage, ignore_errors=True)


def _move_in(stage: Path, folder: Path, names: Sequence[str], obsolete: Sequence[str]) -> None:
    _make_subfolders(folder, names)
    for name in names:
        patiently((stage / name).replace, folder / name)
    for name in obsolete:
        patiently((folder / name).unlink)
    _remove_if_empty(folder / subfolder for subfolder in reversed(_subfolders(obsolete)))
    patiently((stage / MANIFEST).replace, folder / MANIFEST)
    shutil.rmtree(stage, ignore_errors=True)


@contextmanager
def _created(folder: Path) -> Iterator[None]:
    """Make the folder, and remove it again if it ends up empty."""
    if folder.exists() and not folder.is_dir():
        raise MineglError(f"{folder} is a file; an export needs a folder")
    new = [part for part in (folder, *folder.parents) if not part.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        _remove_if_empty(new)


def _unchanged_files(folder: Path) -> dict[str, str]:
    """The checksums of the files that an earlier export wrote, and that nobody has changed since."""
    if not os.path.lexists(folder / MANIFEST):
        return {}
    if (manifest := read_manifest(folder)) is None:
        raise _collision(folder / MANIFEST)
    return {
        name: checksum
        for name, checksum in (*manifest["files"].items(), *manifest.get("unfinished", {}).items())
        if (file := folder / name).is_file() and not file.is_symlink() and file_checksum(file) == checksum
    }


def _refuse_collisions(folder: Path, names: Sequence[str], replaceable: dict[str, str]) -> None:
    for subfolder in _subfolders(names):
        if os.path.lexists(folder / subfolder) and not (folder / subfolder).is_dir():
            raise _collision(folder / subfolder)
    for name in names:
        if name not in replaceable and os.path.lexists(folder / name):
            raise _collision(folder / name)


def _collision(path: Path) -> MineglError:
    return MineglError(
        f"{path} is in the way: no export wrote it, or it has been changed since; "
        "move it, or export to another folder"
    )


def _subfolders(names: Iterable[str]) -> list[Path]:
    """The folders that hold these files, outer ones first, from "." on."""
    innermost = {Path(folder) for folder in {name.rpartition("/")[0] for name in names}}
    return sorted({part for folder in innermost for part in (folder, *folder.parents)})


def _make_subfolders(folder: Path, names: Iterable[str]) -> None:
    for subfolder in _subfolders(names):
        (folder / subfolder).mkdir(exist_ok=True)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
