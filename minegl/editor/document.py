"""The file that is being edited: what saving to it would lose, and the unsaved work that belongs to it."""

import os
import warnings
from contextlib import closing
from dataclasses import replace
from hashlib import file_digest
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from minegl import MineglError, MineglWarning, World, load, save
from minegl.editor.recovery import Recovery, digest, is_claimed
from minegl.files.atomic import explaining
from minegl.files.export.manifest import is_manifest
from minegl.files.formats import SAVE
from minegl.theme.theme import AnyTheme
from minegl.world.channels import BARE, DATA, LEVELS, WEIGHTS
from minegl.world.sources import FunctionSource

NAMES = {WEIGHTS: "the soft blends of its walls", LEVELS: "its liquids", DATA: "the data in its cells"}
NO_FILE = "new"  # The version of a file that does not exist.


class Document:
    def __init__(
        self, path: Path, recovery_folder: Path, *, read_with: str = "", theme: AnyTheme = None
    ) -> None:
        """Make this before reading the file, so that no change by another program is missed.

        `read_with` has any options that say how to read a map, such as a legend, with their values.
        `theme` is the one that the user asked for, if any.
        """
        self.path, self._folder, self._theme = path, recovery_folder, theme
        self._options = digest(os.fsencode(read_with))
        self.recovery = self._new_recovery()

    def close(self) -> None:
        self.recovery.close()

    def version_on_disk(self) -> str:
        """A digest of the file's bytes. Its date would not do, since copying and syncing can keep that."""
        if not self.path.is_file():
            return NO_FILE
        with explaining("read", self.path), self.path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()[:16]

    def has_changed_since(self, version: str) -> bool:
        """Whether the file now holds something else. One that is gone holds nothing that could be lost."""
        return self.version_on_disk() not in (version, NO_FILE)

    @property
    def was_read_differently(self) -> bool:
        """Whether recovered work was made with other options, and so with another layer or other meanings."""
        return self.path.suffix.lower() != SAVE and self.recovery.options != self._options

    def recover(self, opened: World) -> World:
        """The world as an earlier run left it. `opened` is the one that this run began with."""
        assert self.recovery.found
        function = opened.source.function if isinstance(opened.source, FunctionSource) else None
        world = load(self.recovery.found, theme=self._theme, generator=function)
        if self.path.suffix.lower() != SAVE and world.bounds == opened.bounds:
            world.origin = opened.origin  # With this, a save into a map keeps all else that the map holds.
        self.recovery.adopt_found()
        return world

    def losses(self, world: World) -> list[str]:
        """What a save would lose. This is found by a trial, so it holds for any format and channel."""
        if self.path.suffix.lower() == SAVE:
            return []
        if self.path.is_dir() or is_manifest(self.path):
            raise MineglError(f"{self.path} is an export. Save the world, and export it again from there.")
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore", category=MineglWarning):
            trial = Path(folder, self.path.name)
            try:
                save(world, trial)
                kept = load(trial, theme=world.theme)
            except MineglError as error:
                raise MineglError(str(error).replace(str(trial), str(self.path))) from None
        ours = world.cells(world.bounds)
        theirs = replace(kept.cells(world.bounds), channels=ours.channels)
        lost = []
        for channel in world.channels.values():
            written = theirs.cut(theirs.area)
            written.paste(ours, [channel])
            if written != theirs and channel is not BARE:  # No map says where decor may grow.
                lost.append(NAMES.get(channel, f"its {channel.name}"))
        if len(kept.objects) < len(world.objects):
            lost.append("its objects")
        return list(dict.fromkeys(lost))

    def save(self, world: World) -> None:
        save(world, self.path)
        self.recovery.discard()
        self.recovery.options, self.recovery.version = self._options, self.version_on_disk()

    def free_save_path(self) -> Path:
        """An unused name for a save: beside the file, or in the home folder if that is read-only."""
        file = self.path if self.path.stem not in ("", "..") else self.path.resolve()
        folder = file.parent if os.access(file.parent, os.W_OK) else Path.home()
        paths = (folder / f"{file.stem}{f'-{number}' if number > 1 else ''}{SAVE}" for number in count(1))
        return next(path for path in paths if not (path.exists() or is_claimed(path, self._folder)))

    def save_as(self, world: World, path: Path) -> None:
        """Save to another file, which is the one that is edited from then on."""
        save(world, path)
        self.path = path
        earlier, self.recovery = self.recovery, self._new_recovery()
        with closing(earlier):
            earlier.discard()

    def _new_recovery(self) -> Recovery:
        version = self.version_on_disk()
        recovery = Recovery(self.path, self._folder)
        recovery.options, recovery.version = self._options, version
        return recovery
