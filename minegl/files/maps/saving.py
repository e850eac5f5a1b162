"""What saving a world as a map needs in every format."""

from copy import copy
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from minegl.errors import MineglError
from minegl.files.atomic import explaining
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.notices import listed
from minegl.theme.blocks import Grid
from minegl.world.origin import Origin
from minegl.world.world import World


class Saved(NamedTuple):
    """What a map that has been written holds."""

    liquids: Grid
    """The liquid that fills each cell."""
    in_place: bool
    """Whether it is the map that the world came from, which keeps all else that it had."""


class MapOrigin(Origin):
    """The map that a world was loaded from. Every save starts from it, so an undone edit leaves no trace."""

    def __init__(
        self,
        path: Path,
        extras: list[str],
        data: bytes,
        legend: LegendLike | None,
        map_layer: str | None = None,
    ) -> None:
        super().__init__(path, extras)
        self.data, self.map_layer = data, map_layer
        self._legend = copy(legend)
        self._digests = {sha256(data).digest()}

    def after_resizing(self) -> Origin:
        """Such a world can only be saved as a new map."""
        return Origin(Path(self.name), self.extras)

    def legend(self, world: World) -> Legend:
        """The legend that it was read with, for the theme that the world has now."""
        return Legend.parse(self._legend, world.theme)

    def recognises(self, data: bytes) -> bool:
        """Whether a file is as it was loaded or saved. If it is not, someone else has changed it."""
        return sha256(data).digest() in self._digests

    def remember(self, data: bytes) -> None:
        self._digests.add(sha256(data).digest())


def present_bytes(path: Path) -> bytes:
    """The file that a save would replace."""
    with explaining("write", path):
        return path.read_bytes() if path.is_file() else b""


def was_loaded(path: Path, world: World) -> bool:
    return isinstance(world.origin, MapOrigin) and world.origin.path == path.resolve()


def refuse_to_lose(path: Path, world: World, lost: list[str]) -> None:
    """`lost` names what the file has and a new map of this world would not."""
    if lost:
        cause = "it has changed since it was loaded, and " if was_loaded(path, world) else ""
        raise MineglError(
            f"{path} was left as it is, since {cause}saving over it would delete its {listed(lost)}; "
            "save under another name, or load that map and edit it"
        )
