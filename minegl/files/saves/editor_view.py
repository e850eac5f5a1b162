"""editor.json, in which a save that has been in the editor remembers its theme and the editor's camera."""

import json
import os
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Self

from minegl.files.atomic import AnyPath
from minegl.files.notices import notice
from minegl.files.saves.header import of_type, require
from minegl.limits import FARTHEST, MAX_ZOOM, MIN_ZOOM
from minegl.theme.lookup import built_in_themes
from minegl.theme.theme import Theme
from minegl.world.world import World


class EditorView(NamedTuple):
    theme: str
    """The name of a built-in theme, or else the path of a theme's file from the save's folder."""
    camera: tuple[float, float, float]
    """x, y and zoom."""

    @classmethod
    def of(cls, world: World, save: Path) -> Self | None:
        if world.editor_camera is None:
            return None
        return cls(_theme_name(world.theme.path.resolve(), save.parent), world.editor_camera)

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        """Raises ValueError, TypeError or LookupError if the text is not as minegl writes it."""
        keys = json.loads(text)
        x, y, zoom = (of_type(number, int, float) for number in keys["camera"])
        require(abs(x) <= FARTHEST and abs(y) <= FARTHEST and MIN_ZOOM <= zoom <= MAX_ZOOM)
        return cls(of_type(keys["theme"], str), (x, y, zoom))

    def find_theme(self, save: AnyPath) -> Theme | None:
        """The theme, or None after a notice if it is no longer there."""
        if self.theme in built_in_themes():
            return Theme.built_in(self.theme)
        # A save may come from a stranger, so it must not make Windows connect to another machine.
        is_remote = PureWindowsPath(self.theme).drive.startswith("\\\\")
        path = Path(save).resolve().parent / self.theme
        if not is_remote and os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name too long.)
            return Theme.load(path)
        notice(f"{save} was edited with the theme {self.theme!r:.200}, which is not there; give --theme")
        return None


def _theme_name(theme: Path, folder: Path) -> str:
    for name, built_in in built_in_themes().items():
        if built_in.resolve() == theme:
            return name
    # On Windows, no relative path leads to another drive.
    return Path(os.path.relpath(theme, folder) if theme.drive == folder.drive else theme).as_posix()
