"""The file that is being edited: what saving to it would lose, and where unsaved work is kept meanwhile."""

import warnings
from contextlib import ExitStack
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from minegl import MineglError, MineglWarning, World, load, save
from minegl.editor.backup import Backup
from minegl.files.atomic import locked, stamp
from minegl.files.export.manifest import is_manifest
from minegl.files.formats import SAVE, TILED
from minegl.world.channels import CHANNELS, LEVELS, WEIGHTS

NAMES = {WEIGHTS: "the soft blends of its walls", LEVELS: "its liquids"}


class Document:
    def __init__(self, path: Path, recovery_folder: Path, *, read_with: str = "") -> None:
        """`read_with` names an option, such as a legend, by which the file was not read just as it is."""
        self._folder = recovery_folder
        self._lock = ExitStack()
        self._open(path)
        self._read_with = "" if path.suffix.lower() in TILED else read_with  # A Tiled map is edited in place.

    def close(self) -> None:
        with self._lock:
            self.backup.close()

    @property
    def is_map(self) -> bool:
        """Whether the file exists, and is not a save."""
        return self.path.exists() and self.path.suffix.lower() != SAVE

    @property
    def changed_on_disk(self) -> bool:
        """Whether another program has written the file since it was opened or saved."""
        return stamp(self.path) not in (self._stamp, None)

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
        ours, theirs = world.cells(world.bounds), kept.cells(world.bounds)
        lost = [f"whatever {self._read_with} renamed or left out"] if self._read_with else []
        for channel in CHANNELS:
            written = theirs.cut(theirs.area)
            written.paste(ours, [channel])
            if written != theirs:
                lost.append(NAMES.get(channel, f"its {channel.name}"))
        if len(kept.objects) < len(world.objects):
            lost.append("its objects")
        return list(dict.fromkeys(lost))

    def save(self, world: World) -> None:
        save(world, self.path)
        self._stamp, self._read_with = stamp(self.path), ""
        self.discard_recovery()

    def discard_recovery(self) -> None:
        self.backup.discard()
        # The file may be an earlier run's, which the backup never opened.
        self.recovery_path.unlink(missing_ok=True)

    def free_save_path(self) -> Path:
        """A name beside the file, for a save that holds everything and replaces nothing."""
        file = self.path if self.path.stem not in ("", "..") else self.path.resolve()
        names = (f"{file.stem}{f'-{number}' if number > 1 else ''}{SAVE}" for number in count(1))
        return next(path for name in names if not (path := file.with_name(name)).exists())

    def save_as(self, world: World, path: Path) -> None:
        """Save to another file, which is the one that is edited from then on."""
        save(world, path)
        self.discard_recovery()
        self._open(path)

    def _open(self, path: Path) -> None:
        key = sha256(bytes(path.resolve())).hexdigest()[:12]
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.enter_context(locked(self._folder / key))
        except MineglError:
            raise MineglError(f"{path} is open in another editor; close that first") from None
        self.path = path
        self.recovery_path = self._folder / f"{key}{SAVE}"
        self.backup = Backup(lambda: self.recovery_path)
        self._stamp = stamp(self.path)
