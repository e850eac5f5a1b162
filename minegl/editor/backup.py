"""Keeps unsaved edits in a file as they are made, so that they outlast even a crash."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from minegl import MineglError, SaveFile, World


class Backup:
    def __init__(self, new_path: Callable[[], Path]) -> None:
        """`new_path` names the file. It is not called until there is an edit to keep."""
        self.error = ""
        """Why the latest edits are not in the file."""
        self._new_path = new_path
        self._file: SaveFile | None = None
        self._written: object = None

    def write(self, world: World, *, wait: bool = True) -> Path | None:
        """Bring the file up to date and return its path. On a failure, set `error` and return None."""
        version = world, world.revision, list(world.objects), wait
        try:
            self._file = self._file or SaveFile(self._new_path())
            if self._written != version:
                # After a failure, only a write that is waited for shows that all is well again.
                (self._file.write if wait or self.error else self._file.write_in_background)(world)
                self._written = version
        except (MineglError, OSError) as error:
            self.error = f"Your edits are not backed up: {error}"
            return None
        self.error = ""
        return self._file.path

    def discard(self) -> None:
        """Delete the file, once the user has saved the edits elsewhere."""
        file = self._file
        self.close()
        if file:
            file.path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._file:
            with suppress(MineglError):  # Whoever still needs the file has waited for a later write.
                self._file.close()
        self._file = self._written = None
        self.error = ""
