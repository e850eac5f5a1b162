"""The kinds of decor that a theme has: sprites and trim that follow from the seed and the cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from minegl.errors import suggest
from minegl.limits import MAX_HEIGHT
from minegl.theme.blocks import NO_WALL
from minegl.theme.table import Table
from minegl.theme.texture import Texture

MAX_DECOR_SIZE = 8
"""Blocks, across and down."""

KEYS = (
    *("place", "style", "variants", "sink", "vary", "mirror"),
    *("blocks", "walls", "sky", "dry", "depth", "columns", "density", "cover", "cluster", "group"),
)
ANYWHERE = -MAX_HEIGHT, MAX_HEIGHT


class Place(IntEnum):
    FLOOR = 0
    CEILING = 1
    SIDE = 2
    """Its image has the rock on the left, and is mirrored where the rock is on the right."""
    PILLAR = 3
    """It is stretched from a floor to a ceiling."""
    WALL = 4
    BURIED = 5
    TOPSOIL = 6
    """It hangs from a floor, down into the rock."""


class Style(IntEnum):
    SPRITE = 0
    TRIM = 1
    """Its image repeats along an edge of the rock."""
    DRIP = 2
    DRIFT = 3


PLACES_OF_STYLE = {
    Style.SPRITE: tuple(Place),
    Style.TRIM: (Place.FLOOR, Place.CEILING, Place.SIDE),
    Style.DRIP: (Place.CEILING,),
    Style.DRIFT: (Place.WALL,),
}


@dataclass(frozen=True)
class DecorType:
    name: str
    texture: Texture
    place: Place
    style: Style
    blocks: frozenset[int]
    """Those that can hold it."""
    walls: frozenset[int]
    """Those that it can be in front of. NO_WALL stands for the open sky."""
    dry: bool
    """Whether a piece is left out while its cell is flooded."""
    depth: tuple[int, int]
    """Its first and last row, counted from the ground."""
    columns: tuple[int, int]
    """Its first and last column, counted from the middle of the map."""
    density: float
    """The chance of a piece at each cell that suits it, inside a cluster."""
    cover: float
    """About what share of the map its clusters cover."""
    cluster: float
    """About how many blocks across a cluster is."""
    group: str
    """Kinds of one group and one size of cluster are found together."""
    sink: float
    """Blocks of its image that lie inside the rock that holds it."""
    vary: float
    """The share of its size by which a sprite may be smaller."""
    mirror: bool


def read_decor(
    root: Table, texture_keys: tuple[str, ...], rocks: Mapping[str, int], walls: Mapping[str, int]
) -> tuple[DecorType, ...]:
    """The [decor.NAME] tables, in the order of painting. `rocks` are the blocks that can hold decor."""
    tables = root.materials("decor", "none", (*texture_keys, *KEYS))
    return tuple(_read_kind(name, table, rocks, walls) for name, table in tables.items())


def _read_kind(name: str, table: Table, rocks: Mapping[str, int], walls: Mapping[str, int]) -> DecorType:
    style = Style(table.choice("style", {one.name.lower(): one for one in Style}, Style.SPRITE))
    places = {one.name.lower(): one for one in PLACES_OF_STYLE[style]}
    place = Place(table.choice("place", places, PLACES_OF_STYLE[style][0]))
    table.number("scale", 1, 0.125, MAX_DECOR_SIZE)  # Decor has a lower limit than other textures.
    texture = table.texture()
    if table.decode and (height := texture.span[1]) > MAX_DECOR_SIZE:
        table.fail(
            "scale",
            f"makes it {height:g} blocks high, and the most is {MAX_DECOR_SIZE}; lower it, or set variants",
        )
    sky = table.flag("sky", False)
    if sky and "walls" in table.values:
        table.fail("sky", 'means that there is no wall; leave it out, and add "none" to the walls')
    behind = _ids(table, "walls", {**walls, "none": NO_WALL}) or frozenset(walls.values())
    return DecorType(
        name=name,
        texture=texture,
        place=place,
        style=style,
        blocks=_ids(table, "blocks", rocks) or frozenset(rocks.values()),
        walls=frozenset([NO_WALL]) if sky else behind,
        dry=table.flag("dry", style in (Style.DRIP, Style.DRIFT)),
        depth=_range(table, "depth"),
        columns=_range(table, "columns"),
        density=table.number("density", 1 if style == Style.TRIM else 0.1, 0, 1),
        cover=table.number("cover", 1, 0, 1),
        cluster=table.number("cluster", 12, 1, 1024),
        group=table.get("group", name, (str,), "a name in quotes").lower(),
        sink=table.number("sink", 0.25, 0, 1),
        vary=table.number("vary", 0, 0, 0.9),
        mirror=table.flag("mirror", True),
    )


def _ids(table: Table, key: str, ids: Mapping[str, int]) -> frozenset[int]:
    """Those of a list of names, or none if the key is left out."""
    names = [str(name) for name in table.get(key, [], (list,), "a list of names in quotes")]
    if key in table.values and not names:
        table.fail(key, "is empty; name at least one, or leave the key out for all")
    for name in names:
        if name.lower() not in ids:
            table.fail(key, f"there is no {name!r} that decor can use; {suggest(name, ids)}")
    return frozenset(ids[name.lower()] for name in names)


def _range(table: Table, key: str) -> tuple[int, int]:
    """From [first, last], or from one number, which is the first and has no last."""
    if type(table.values.get(key)) is not list:
        return table.whole(key, ANYWHERE[0], *ANYWHERE), ANYWHERE[1]
    first, last = table.wholes(key, {"first": ANYWHERE, "last": ANYWHERE})
    if first > last:
        table.fail(key, f"must have the lower number first, as in [{last}, {first}]")
    return first, last
