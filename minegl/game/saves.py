"""The saved games in the user's data folder."""

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from minegl import MineglError, read_state
from minegl.game.menus import SavedGame
from minegl.game.progress import Progress, minutes_and_seconds

SUFFIX = ".mine"


def data_folder() -> Path:
    return user_data_path("minegl", appauthor=False)


def new_save(inside: str = "") -> Path:
    """A name in the data folder that no other save has, even one that is made in the same second."""
    folder = data_folder() / inside
    with suppress(OSError):  # The check below gives a better message.
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise MineglError(
            f"nothing can be saved in {folder}; make that folder writable, "
            f"or name a save in another one, as in `minegl play FOLDER/game{SUFFIX}`"
        )
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(4)}{SUFFIX}"


def newest_first(others: Iterable[Path] = ()) -> list[Path]:
    """The saves in the data folder, with any `others` that exist, by when they were last played."""
    paths = {path.resolve(): path for path in (*others, *data_folder().glob(f"*{SUFFIX}")) if path.is_file()}
    return sorted(paths.values(), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def latest_save() -> Path | None:
    return next(iter(newest_first()), None)


def described(path: Path) -> SavedGame:
    """A save with a line that tells it from the rest."""
    try:
        played = datetime.fromtimestamp(path.stat().st_mtime)
        progress = Progress.from_state(read_state(path), path) or Progress()
    except (MineglError, OSError):  # Choosing it will show the player what is wrong.
        return SavedGame(path, path.name)
    gold = f"{progress.mined:,} gold after {minutes_and_seconds(progress.seconds)}"
    return SavedGame(path, f"{played:%Y-%m-%d %H:%M}     {gold}{', won' if progress.won_after else ''}")
