"""The file that is being edited: what saving to it would lose, and the unsaved work that belongs to it."""

import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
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
from minegl.files.maps.saving import MapOrigin
from minegl.files.saves.archive import read_archive
from minegl.theme.theme import AnyTheme
from minegl.world.channels import BARE, DATA, FINE, LEVELS, WEIGHTS
from minegl.world.sources import FunctionSource

NAMES = {
    WEIGHTS: "the soft blends of its walls",
    FINE: "the soft blends of its walls",
    LEVELS: "its liquids",
    DATA: "the data in its cells",
}
NO_FILE = "new"  # The version of a file that does not exist.
RECOVERY = "recovery"  # The folder for unsaved work, in the data folder.


class Document:
    def __init__(self, path: Path, data_folder: Path, *, read_with: str = "", theme: AnyTheme = None) -> None:
        """Make this before reading the file, so that no change by another program is missed.

        `read_with` is what `describe_options` gives. `theme` is the one that the user asked for, if any.
        """
        self.path, self.data_folder, self._theme = path, data_folder, theme
        self._options = digest(os.fsencode(read_with))
        self.recovery = self._new_recovery(path)

    def close(self) -> None:
        self.recovery.close()

    def is_at(self, path: Path) -> bool:
        return path.resolve() == self.path.resolve()

    def exchanged(
        self, path: Path, read: Callable[[], World], *, theme: AnyTheme, read_with: str
    ) -> tuple["Document", World]:
        """Another document and its world. Only once that is read is this one closed, and its work deleted."""
        if self.is_at(path):  # A second document could not lock the file, so this one starts again.
            version, world = self.version_on_disk(path), read()
            self.recovery.discard()
            self._theme, self._options = theme, digest(os.fsencode(read_with))
            self.recovery.options, self.recovery.version = self._options, version
            return self, world
        with ExitStack() as on_failure:
            other = Document(path, self.data_folder, read_with=read_with, theme=theme)
            on_failure.callback(other.close)
            world = read()
            self.recovery.discard()
            on_failure.pop_all()
        self.close()
        return other, world

    @staticmethod
    def version_on_disk(path: Path) -> str:
        """A digest of a file's bytes. Its date would not do, since copying and syncing can keep that."""
        if not path.is_file():
            return NO_FILE
        with explaining("read", path), path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()[:16]

    def has_changed_since(self, version: str, path: Path) -> bool:
        """Whether a file now holds something else. One that is gone holds nothing that could be lost."""
        return self.version_on_disk(path) not in (version, NO_FILE)

    def recover(self, opened: World) -> World:
        """The world as an earlier run left it. `opened` is the one that this run began with."""
        found, function = self.recovery.found, None
        assert found
        # A world that was resized has become a grid, and no longer needs the user's generator.
        if (
            isinstance(opened.source, FunctionSource)
            and read_archive(found).header.generator["kind"] != "grid"
        ):
            function = opened.source.function
        world = load(found, theme=self._theme, generator=function)
        if self.path.suffix.lower() != SAVE and opened.origin:
            # With this, a save into a map keeps all else that the map holds.
            world.origin = opened.origin if world.bounds == opened.bounds else opened.origin.after_resizing()
        self.recovery.adopt_found()
        return world

    def risks(self, world: World, path: Path) -> list[str]:
        """A sentence for each thing that saving the world to a path would lose."""
        name, risks = path.name, []
        if lost := _losses(world, path):
            risks.append(f"{name} cannot hold all of this world. It would lose {' and '.join(lost)}.")
        if not self.is_at(path):
            return [f"{name} is already there, and would be replaced.", *risks] if path.exists() else risks
        if self.has_changed_since(self.recovery.version, path):
            risks.append(f"Another program has changed {name}, and saving over it would lose that.")
        if path.suffix.lower() != SAVE and self.recovery.options != self._options:
            risks.append(
                f"These edits were made while {name} was open with another --legend, --map-layer or "
                "--level, so they could replace the wrong tiles."
            )
        if self._is_resized_map(world):
            risks.append(
                f"The map has been resized, so {name} would be written anew, with minegl's own tiles."
            )
        return risks

    def save(self, world: World, path: Path) -> None:
        """Save to a file, which is the one that is edited from then on."""
        if self.is_at(path):
            save(world, path)
            if self._is_resized_map(world):
                world.origin = None  # The map that it came from is gone.
        else:
            with ExitStack() as on_failure:
                recovery = on_failure.enter_context(closing(self._new_recovery(path)))
                if recovery.found:
                    raise MineglError(f"{path} has unsaved work from before; open it to see that work")
                save(world, path)
                on_failure.pop_all()
            self.path, earlier, self.recovery = path, self.recovery, recovery
            with closing(earlier):
                earlier.discard()
        self.recovery.discard()
        self.recovery.options, self.recovery.version = self._options, self.version_on_disk(path)

    def _is_resized_map(self, world: World) -> bool:
        origin, is_map = world.origin, self.path.suffix.lower() != SAVE
        return is_map and origin is not None and self.is_at(origin.path) and not isinstance(origin, MapOrigin)

    def _new_recovery(self, path: Path) -> Recovery:
        version = self.version_on_disk(path)
        recovery = Recovery(path, self.data_folder / RECOVERY)
        recovery.options, recovery.version = self._options, version
        return recovery


def describe_options(values: Mapping[str, str | None]) -> str:
    """The options that say how to read a map, such as a legend, as one text."""
    return " and ".join(f'--{name.replace("_", "-")} "{value}"' for name, value in values.items() if value)


def free_path(beside: Path, data_folder: Path) -> Path:
    """An unused name for a save: beside a file, or in the home folder if that is read-only."""
    file = beside if beside.stem not in ("", "..") else beside.resolve()
    folder = file.parent if os.access(file.parent, os.W_OK) else Path.home()
    paths = (folder / f"{file.stem}{f'-{number}' if number > 1 else ''}{SAVE}" for number in count(1))
    return next(path for path in paths if not (path.exists() or is_claimed(path, data_folder / RECOVERY)))


def _losses(world: World, path: Path) -> list[str]:
    """What a save would lose. This is found by a trial, so it holds for any format and channel."""
    if path.suffix.lower() == SAVE:
        return []
    if path.is_dir() or is_manifest(path):
        raise MineglError(f"{path} is an export. Save the world, and export it again from there.")
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore", category=MineglWarning):
        trial = Path(folder, path.name)
        try:
            save(world, trial)
            kept = load(trial, theme=world.theme)
        except MineglError as error:
            raise MineglError(str(error).replace(str(trial), str(path))) from None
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
