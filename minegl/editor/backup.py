"""Keeps the viewer's unsaved edits in a file as they are made, so that they outlast even a crash."""

from collections.abc import Callable
from pathlib import Path

from minegl import MineglError, SaveFile, World


class Backup:
    def __init__(self, new_path: Callable[[], Path]) -> None:
        """`new_path` names the file. It is not called until there is an edit to keep."""
        self.error = ""
        """Why the latest edits are not in the file."""
        self._new_path = new_path
        self._file: SaveFile | None = None
        self._written: tuple[World, int] | None = None

    def write(self, world: World) -> Path | None:
        """Bring the file up to date and return its path. On a failure, set `error` and return None."""
        try:
            self._file = self._file or SaveFile(self._new_path())
            if self._written != (world, world.revision):
                self._file.write(world)
                self._written = world, world.revision
        except (MineglError, OSError) as error:
            self.error = f"Your edits are not backed up: {error}"
            return None
        self.error = ""
        return self._file.path

    def discard(self) -> None:
        """Delete the file, once the user has saved the edits elsewhere."""
        if self._file:
            self._file.path.unlink(missing_ok=True)
        self.close()
        self.error = ""

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._written = None
