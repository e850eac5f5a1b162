"""Reads a Tiled tileset, .tsx or .tsj, for its terrains. Every mistake names the file and the key."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from minegl.colours import rgb
from minegl.errors import MineglError
from minegl.images import open_image
from minegl.theme.shapes import SHAPE_IDS, Shape
from minegl.theme.table import Table
from minegl.theme.tiles.tileset import Crop, Form, Marks, Tile, Tileset

JSON_SUFFIXES = ".tsj", ".json"
MOST = 2**31 - 1  # of any number in the file

# Where Tiled's JSON has a list, its XML has elements at these paths.
XML_LISTS = {
    "tiles": "tile",
    "animation": "animation/frame",
    "properties": "properties/property",
    "wangsets": "wangsets/wangset",
    "colors": "wangcolor",
    "wangtiles": "wangtile",
}
XML_TEXTS = "name", "type", "class", "value"  # Any other attribute that looks like a number is one.
HOW_TO_MARK = "in Tiled 1.5 or later, open it, mark its tiles under Terrain Sets, and save it"


class Terrain(NamedTuple):
    name: str
    set_name: str
    set_index: int
    mark: int


class TiledTileset:
    def __init__(self, path: Path) -> None:
        self.path, self._root = path, _parse(path)
        self._sets = _tables(self._root, "wangsets")
        self._tiles = {tile.whole("id", None, 0, MOST): tile for tile in _tables(self._root, "tiles")}
        self._image_sizes: dict[Path, tuple[int, int]] = {}
        self._marks = [self._read_marks(terrain_set) for terrain_set in self._sets]
        self.terrains = [
            Terrain(str(colour.values.get("name", "")), str(terrain_set.values.get("name", "")), index, mark)
            for index, terrain_set in enumerate(self._sets)
            for mark, colour in enumerate(_tables(terrain_set, "colors"), 1)
            if any(mark in marks for marks in self._marks[index].values())
        ]
        """Those that some tile is marked with."""
        if not self.terrains:
            self._root.fail("wangsets", f"this tileset has no terrains; {HOW_TO_MARK}")

    def tileset(self, terrain: Terrain) -> Tileset:
        terrain_set, own = self._sets[terrain.set_index], terrain.mark
        marked = self._marks[terrain.set_index]
        by_corners = not any(any(marks[::2]) for marks in marked.values())
        colours = _tables(terrain_set, "colors")
        chances = [1.0, *(colour.number("probability", 1, 0, MOST) for colour in colours)]
        tiles: list[Tile] = []
        for number, marks in marked.items():
            # In edge and mixed sets, a tile with several terrains shows the last of them lying on the others.
            if own in marks if by_corners else own == max(marks):
                tile = self.tile(number)
                weight = tile.weight * math.prod(chances[mark] for mark in marks)
                tiles.append(replace(tile, marks=marks, weight=weight))
        if terrain == self.terrains[0]:  # A slope that has no marks is the first terrain's.
            unmarked = (number for number in self._tiles if not any(number in one for one in self._marks))
            tiles += [self.tile(number) for number in unmarked if self._form(number)]
        on_maps = tuple(tiles)
        # A tile for a lone cell has no marks, but it is often the terrain's icon.
        if (icon := colours[own - 1].whole("tile", -1, -1, MOST)) >= 0 and icon not in marked:
            on_maps += (Tile(self._picture(icon), marks=(own,) * 8),)

        usable = [tile for tile in tiles if tile.weight] or [replace(tile, weight=1) for tile in tiles]
        if all(tile.form for tile in usable):
            terrain_set.fail(
                "wangtiles", f"no full tile is marked as {terrain.name!r} alone; mark one in Tiled"
            )
        usable += self._transformed([tile for tile in usable if not tile.form])
        source = self.path.resolve(), terrain.set_index
        return Tileset(tuple(usable), own, by_corners, source, on_maps=on_maps)

    def tile(self, number: int) -> Tile:
        """By its id in Tiled, without its marks."""
        table = self._tiles.get(number) or Table(self.path, "", {}, False, {})
        frames = tuple(
            (self._picture(frame.whole("tileid", None, 0, MOST)), frame.whole("duration", None, 0, MOST))
            for frame in _tables(table, "animation")
        )
        # Tiled stops an animation at a frame that has no length.
        if last := next((crop for crop, length in frames if not length), None):
            frames = ((last, 1),)
        weight = table.number("probability", 1, 0, MOST)
        return Tile(self._picture(number), form=self._form(number), weight=weight, frames=frames)

    def images(self) -> list[Path]:
        """Every one that it names and that is there."""
        names = (table.values.get("image") for table in (self._root, *self._tiles.values()))
        paths = (self.path.parent / name.replace("\\", "/") for name in names if isinstance(name, str))
        return [path for path in dict.fromkeys(paths) if path.is_file()]

    def _form(self, number: int) -> Form | None:
        """From the tile's property `shape`."""
        for one in _tables(self._tiles[number], "properties") if number in self._tiles else []:
            if str(one.values.get("name")).lower() == "shape":
                shape = SHAPE_IDS.get(
                    str(one.values.get("value")).strip().lower().replace(" ", "_").replace("-", "_")
                )
                return Form(Shape(shape)) if shape else None
        return None

    def _read_marks(self, terrain_set: Table) -> dict[int, Marks]:
        count = len(_tables(terrain_set, "colors"))
        marked = {}
        for tile in _tables(terrain_set, "wangtiles"):
            if not count or str(tile.values.get("wangid")).startswith("0x"):
                tile.fail(
                    "wangid", "is from an old Tiled; open the tileset in Tiled 1.5 or later, and save it"
                )
            places = (
                "top",
                "top right",
                "right",
                "bottom right",
                "bottom",
                "bottom left",
                "left",
                "top left",
            )
            marks = tile.wholes("wangid", dict.fromkeys(places, (0, count)))
            # A set that was changed to another type may still have marks that the type does not use.
            unused = {"corner": 0, "edge": 1}.get(str(terrain_set.values.get("type")))
            marks = tuple(0 if place % 2 == unused else mark for place, mark in enumerate(marks))
            marked[tile.whole("tileid", None, 0, MOST)] = marks
        return marked

    def _picture(self, number: int) -> Crop:
        root = self._root
        table = root if "image" in root.values else self._tiles.get(number)
        if table is None:
            root.fail("tiles", f"there is no tile {number}, which a terrain or an animation uses")
        path = table.file("image")
        if path not in self._image_sizes:
            self._image_sizes[path] = table.blaming("image", lambda: image_size(path))
        whole_width, whole_height = self._image_sizes[path]
        if table is root:
            width, height = (root.whole(key, None, 1, MOST) for key in ("tilewidth", "tileheight"))
            margin, gap = (root.whole(key, 0, 0, MOST) for key in ("margin", "spacing"))
            columns = root.whole("columns", 0, 0, MOST) or (whole_width - margin + gap) // (width + gap)
            row, column = divmod(number, max(columns, 1))
            x, y = margin + column * (width + gap), margin + row * (height + gap)
        else:
            x, y = (table.whole(key, 0, 0, MOST) for key in "xy")
            width, height = (
                table.whole("width", whole_width, 1, MOST),
                table.whole("height", whole_height, 1, MOST),
            )
        if x + width > whole_width or y + height > whole_height:
            table.fail(
                "image",
                f"tile {number} lies outside {path.name}, which is {whole_width}x{whole_height} pixels",
            )
        clear = table.parsed("transparentcolor", lambda code: rgb("#" + str(code).lstrip("#")), None)
        return Crop(path, (x, y, x + width, y + height), clear)

    def _transformed(self, tiles: list[Tile]) -> list[Tile]:
        """The mirrored and turned copies that the tileset allows."""
        allowed = self._root.table("transformations").values
        across, down, rotate = (bool(allowed.get(key)) for key in ("hflip", "vflip", "rotate"))
        width, height = tiles[0].picture.size
        if rotate and width == height:
            ways = [(mirrored, turns) for mirrored in {False, across or down} for turns in range(4)][1:]
        else:
            ways = [(True, 0)] * across + [(True, 2)] * down + [(False, 2)] * (across and down)
        taken = {tile.marks for tile in tiles} if allowed.get("preferuntransformed") else set()
        return [copy for tile in tiles for copy in _copies(tile, ways) if copy.marks not in taken]


def image_size(path: Path) -> tuple[int, int]:
    with open_image(path) as image:
        return image.size


def _copies(tile: Tile, ways: list[tuple[bool, int]]) -> Iterator[Tile]:
    for mirrored, turns in ways:
        marks = tuple(tile.marks[(place - 2 * turns) * (-1 if mirrored else 1) % 8] for place in range(8))
        yield replace(tile, marks=marks, mirrored=mirrored, turns=turns)


def _tables(table: Table, key: str) -> list[Table]:
    table.get(key, [], (list,), "a list")
    return table.tables(key)


def _parse(path: Path) -> Table:
    try:
        data = path.read_bytes()
        if path.suffix.lower() in JSON_SUFFIXES:
            values = json.loads(data)
        else:
            root = ElementTree.fromstring(data.lstrip())
            values = _from_xml(root) | {"type": root.tag}
    except OSError as error:
        raise MineglError(f"{path} cannot be read: {error.strerror}") from error
    except (ValueError, LookupError, RecursionError, ElementTree.ParseError) as error:
        raise MineglError(f"{path} is damaged, or is not from Tiled: {error}") from error
    if not isinstance(values, dict) or values.get("type", "tileset") != "tileset":
        raise MineglError(
            f"{path} is not a Tiled tileset; if a map holds one, export it from there as a .tsx"
        )
    return Table(path, "", values, False, {})


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    """An element in the shape of Tiled's JSON."""
    values: dict[str, Any] = {
        key: text if key in XML_TEXTS else _number(text) for key, text in element.attrib.items()
    }
    if "," in element.get("wangid", ""):
        values["wangid"] = [_number(text) for text in values["wangid"].split(",")]
    for key, path in XML_LISTS.items():
        if children := element.findall(path):
            values[key] = [_from_xml(child) for child in children]
    if (image := element.find("image")) is not None:
        values["image"] = image.get("source", "")
        if "trans" in image.attrib:
            values["transparentcolor"] = image.get("trans")
    if (transformations := element.find("transformations")) is not None:
        values["transformations"] = _from_xml(transformations)
    return values


def _number(text: str) -> int | float | str:
    """Or the text itself, if it is none."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number
