"""Where the editor keeps a file's unsaved work, so that it outlasts a crash.

The work is an ordinary save, named `STEM-KEY-OPTIONS-VERSION.mine`. The last three parts are digests: of the
file's path, of the options that it was read with, and of what it held before the work. So a later run can
find the work, and can tell whether it is still safe to save it over the file.
"""

from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from minegl import MineglError, World
from minegl.editor.backup import Backup
from minegl.files.atomic import explaining, locked, patiently
from minegl.files.formats import SAVE


class Recovery:
    """Until it is closed, no other editor can open the same file."""

    def __init__(self, file: Path, folder: Path) -> None:
        self._folder, self._name = folder, f"{file.resolve().stem[:40]}-{_key(file)}"
        self._lock = ExitStack()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.enter_context(locked(folder / _key(file)))
        except MineglError:
            raise MineglError(f"{file} is open in another editor; close that first") from None
        self.options = self.version = ""
        """How the file was read, and what it held, when the work in the editor began."""
        self.found = next(folder.glob(f"*{_key(file)}*{SAVE}"), None)
        """An earlier run's work. Nothing is written or deleted until the user has decided about it."""
        self._backup = Backup(lambda: self.path)

    def close(self) -> None:
        with self._lock:
            self._backup.close()

    @property
    def path(self) -> Path:
        return self._folder / f"{self._name}-{self.options}-{self.version}{SAVE}"

    @property
    def found_version(self) -> str:
        assert self.found
        return self.found.stem.rpartition("-")[2]

    @property
    def error(self) -> str:
        """Why the latest edits are not kept."""
        return self._backup.error

    def adopt_found(self) -> None:
        """Go on from the earlier run's work, which is then this run's."""
        assert self.found
        rest, _, self.version = self.found.stem.rpartition("-")
        self.options = rest.rpartition("-")[2]
        with explaining("rename", self.found):
            patiently(self.found.replace, self.path)
        self.found = None

    def delete_found(self) -> None:
        assert self.found
        _delete(self.found)
        self.found = None

    def keep(self, world: World, *, wait: bool = True) -> bool:
        """Write the work, and return whether that was done."""
        return not self.found and self._backup.write(world, wait=wait) is not None

    def discard(self) -> None:
        """Delete this run's work, once it has been saved, undone or given up."""
        if not self.found:
            self._backup.close()
            _delete(self.path)


def is_claimed(file: Path, folder: Path) -> bool:
    """Whether a path has unsaved work or an open editor, as it may even if there is no such file yet."""
    return any(folder.glob(f"*{_key(file)}*"))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def _key(file: Path) -> str:
    return digest(bytes(file.resolve()))


def _delete(path: Path) -> None:
    with explaining("delete", path):
        patiently(lambda: path.unlink(missing_ok=True))
