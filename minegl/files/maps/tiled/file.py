"""Loads a Tiled map, and saves a world either into the map that it came from or as a new one."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.atomic import explaining, replacing
from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.maps.tiled.document import encode_map, parse_map
from minegl.files.maps.tiled.extras import lost_by_replacing, unread_extras
from minegl.files.maps.tiled.read import TiledMap
from minegl.files.maps.tiled.tilesets import Tilesets
from minegl.files.maps.tiled.update import update_map
from minegl.files.maps.tiled.write import new_map
from minegl.files.notices import listed
from minegl.theme.theme import AnyTheme, Theme, theme_with_walls
from minegl.world.cells import Cells
from minegl.world.origin import Origin
from minegl.world.world import World


class TiledOrigin(Origin):
    """The map that a world was loaded from. Every save starts from it, so an undone edit leaves no trace."""

    def __init__(
        self, path: Path, extras: list[str], data: bytes, legend: Legend, map_layer: str | None
    ) -> None:
        super().__init__(path, extras)
        self.data, self.legend, self.map_layer = data, legend, map_layer
        self.digests = {sha256(data).digest()}
        """Of the file as it was loaded, and after each save. With any other, someone else has changed it."""


def load_tiled(path: Path, theme: AnyTheme, meanings: LegendLike | None, map_layer: str | None) -> World:
    data = path.read_bytes()
    with explaining_damage(path, "Tiled"):
        document = parse_map(path, data)
        if theme is None:
            theme = theme_with_walls(Tilesets(path, document.get("tilesets", [])).wall_names.values())
    legend = Legend.parse(meanings, Theme.of(theme))
    with explaining_damage(path, "Tiled"):
        tiled = TiledMap(path, document, legend, map_layer)
        world = tiled.world()
        extras = unread_extras(tiled.document) + [f"hidden layer {layer.name!r}" for layer in tiled.hidden]
    tiled.report_assumptions()
    world.origin = TiledOrigin(path, extras, data, legend, map_layer)
    return world


def save_tiled(path: Path, world: World, cells: Cells) -> bool:
    """Returns whether the file is the map that the world came from, which keeps all else that it holds."""
    with explaining("write", path):
        present = path.read_bytes() if path.is_file() else b""
    origin = world.origin if isinstance(world.origin, TiledOrigin) else None
    is_origin = origin is not None and sha256(present).digest() in origin.digests
    if origin and is_origin:
        legend = replace(origin.legend, theme=world.theme)
        with explaining("write", path), explaining_damage(path, "Tiled"):
            document = parse_map(path, origin.data)

            tileset = update_map(partial(TiledMap, path, document, legend, origin.map_layer), world, cells)
            data = encode_map(path, document)
        origin.digests.add(sha256(data).digest())
    else:
        _refuse_to_lose(path, present, world, origin)
        document, tileset = new_map(path, world, cells)
        data = encode_map(path, document)
    with replacing(path) as file:
        file.write(data)
        file.flush()  # A full disk shows here, before there is a tileset to leave behind.
        if tileset:
            tileset.write_picture(beside=path)
    return is_origin


def _refuse_to_lose(path: Path, data: bytes, world: World, origin: Origin | None) -> None:
    was_loaded = origin and origin.path == path.resolve()
    # In a map that has changed since it was loaded, the objects may be newer than the world's.
    if lost := lost_by_replacing(path, data, [] if was_loaded else world.objects):
        cause = "it has changed since it was loaded, and " if was_loaded else ""
        raise MineglError(
            f"{path} was left as it is, since {cause}saving over it would delete its {listed(lost)}; "
            "save under another name, or load that map and edit it"
        )
