"""Loads a Tiled map, and saves a world either into the map that it came from or as a new one."""

from functools import partial
from pathlib import Path

from minegl.files.atomic import explaining, replacing
from minegl.files.maps.contents import whole_liquids
from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.legend import Legend, LegendLike
from minegl.files.maps.saving import MapOrigin, Saved, present_bytes, refuse_to_lose, was_loaded
from minegl.files.maps.tiled.document import encode_map, parse_map
from minegl.files.maps.tiled.extras import lost_by_replacing, remember_as_read, unread_extras
from minegl.files.maps.tiled.read import TiledMap
from minegl.files.maps.tiled.tilesets import Tilesets
from minegl.files.maps.tiled.update import update_map
from minegl.files.maps.tiled.write import new_map
from minegl.theme.theme import AnyTheme, Theme, theme_with_walls
from minegl.world.cells import Cells
from minegl.world.world import World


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
    remember_as_read(world.objects)
    tiled.report_assumptions()
    world.origin = MapOrigin(path, extras, data, meanings, map_layer)
    return world


def save_tiled(path: Path, world: World, cells: Cells) -> Saved:
    present, origin, liquids = present_bytes(path), world.origin, whole_liquids(cells)
    if isinstance(origin, MapOrigin) and origin.recognises(present):
        with explaining("write", path), explaining_damage(path, "Tiled"):
            document = parse_map(path, origin.data)
            read = partial(TiledMap, path, document, origin.legend(world), origin.map_layer)
            tileset = update_map(read, world, cells, liquids)
            data, in_place = encode_map(path, document), True
        origin.remember(data)
    else:
        # In a map that has changed since it was loaded, the objects may be newer than the world's.
        objects = [] if was_loaded(path, world) else world.objects
        refuse_to_lose(path, world, lost_by_replacing(path, present, objects))
        document, tileset = new_map(path, world, cells, liquids)
        data, in_place = encode_map(path, document), False
    with replacing(path) as file:
        file.write(data)
        file.flush()  # A full disk shows here, before there is a tileset to leave behind.
        if tileset:
            tileset.write_picture(beside=path)
    return Saved(liquids, in_place)
