"""Gives a world its theme again whenever the theme's files are saved."""

from concurrent.futures import Future
from pathlib import Path

from minegl import MineglError, Theme, World
from minegl.files.atomic import stamp
from minegl.threads import Pool
from minegl.world.channels import CHANNELS


class ThemeWatch:
    def __init__(self, world: World) -> None:
        self.error = ""
        """Why the theme's files could not be loaded."""
        self.world = world
        self._stamps = self._read_stamps()
        self._thread = Pool(1, "minegl-theme")
        self._loading: Future[Theme] | None = None

    def poll(self) -> bool:
        """Call it a few times a second. It never waits. True if the world has just got a new theme."""
        if self._loading is None:
            # After an error the cure may be a file that the theme in use does not name, so keep trying.
            if (stamps := self._read_stamps()) != self._stamps or self.error:
                self._stamps, self._loading = stamps, self._thread.submit(Theme.load, self.world.theme.path)
            return False
        if not self._loading.done():
            return False
        loaded, self._loading = self._loading, None
        try:
            _refuse_new_ids(self.world.theme, loaded.result())
            self.world.theme, self.error = loaded.result(), ""
        except MineglError as error:
            self.error = str(error)
        return not self.error

    def _read_stamps(self) -> dict[Path, tuple[int, int] | None]:
        return {path: stamp(path) for path in self.world.theme.files()}


def _refuse_new_ids(old: Theme, new: Theme) -> None:
    """The cells hold ids, so they would turn into other blocks or walls, and be saved as those."""
    for channel in CHANNELS:
        if channel.ids:
            for name, number in channel.ids(old).items():
                if channel.ids(new).get(name, number) != number:
                    raise MineglError(
                        f"{new.path} gives the {channel.noun} {name!r} another id; "
                        "to use that, save the world and open it again"
                    )
