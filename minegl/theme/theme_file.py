"""Reads theme.toml. Every mistake names the file and the key."""

import math
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from minegl.colours import WHITE, Colour, rgb, rgb_list, rgba
from minegl.errors import MineglError, suggest
from minegl.images import read_image
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import FIRST_USER_BLOCK, Block
from minegl.theme.materials import BlockType, WallType
from minegl.theme.sky import COLOUR_KEYS, NOON, Keyframe, Sky, interpolate, usual_day
from minegl.theme.texture import NO_TINT, Texture

TEXTURE_KEYS = ("id", "texture", "height", "normal", "relief", "shine", "emission", "scale", "tint")
BLOCK_KEYS = (*TEXTURE_KEYS, "wall", "colour", "solid", "square", "hardness", "glow", "frames", "fps")

T = TypeVar("T")


def read_theme(path: Path, *, decode: bool) -> dict[str, Any]:
    """The fields of a Theme. With `decode`, images are read now, so that a broken one is named by its key."""
    path = path / "theme.toml" if path.is_dir() else path
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        raise MineglError(
            f"there is no theme at {path}; `minegl theme DIR` makes one to start from"
        ) from None
    except UnicodeDecodeError:
        raise MineglError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise MineglError(f"{path}: {error}") from error

    root = _Table(path.absolute(), "", document, decode)
    root.allow("sharpness", "pixel_art", "sky", "light", "day", "overland", "walls", "blocks")
    walls = _read_walls(root)
    blocks = _read_blocks(root, {wall.name: wall.id for wall in walls})
    solid = {block.name: block.id for block in blocks.values() if block.solid}
    if not solid:
        root.fail("blocks", "needs at least one solid block, such as [blocks.earth]")
    first = min(solid.values())
    sky = _read_sky(root.table("sky", "zenith", "horizon", "deep", "image", "height"))
    light = root.table("light", "daylight", "ambient", "cycle")
    daylight = light.colour("daylight", WHITE)
    overland = root.table("overland", "low", "high")
    return {
        "path": root.path,
        "blocks": blocks,
        "walls": walls,
        "sky": sky,
        "daylight": daylight,
        "ambient": light.parsed("ambient", rgb_list, rgb_list("#6e7088")),
        "ambient_cycles": light.flag("cycle", False),
        "day": _read_day(root, Keyframe(NOON, sky.zenith, sky.horizon, daylight)),
        "overland": (
            overland.choice("low", solid, solid.get("stone", first)),
            overland.choice("high", solid, solid.get("earth", first)),
        ),
        "sharpness": root.number("sharpness", 0.5, 0, 1),
        "pixel_art": root.flag("pixel_art", False),
    }


def _read_sky(table: "_Table") -> Sky:
    image = table.optional_image("image")
    return Sky(
        zenith=table.colour("zenith", (74, 134, 208)),
        horizon=table.colour("horizon", (222, 228, 226)),
        deep=table.colour("deep", (12, 11, 18)),
        height=table.number("height", 24.0, 1, 1024),
        image=Texture(image) if image else None,
    )


def _read_day(root: "_Table", noon: Keyframe) -> tuple[Keyframe, ...]:
    """What a keyframe leaves out is as in an ordinary day at that hour."""
    day: dict[float, Keyframe] = {}
    for table in root.tables("day", "hour", *COLOUR_KEYS, "stars"):
        hour = table.number("hour", None, 0, 24) % 24
        if hour in day:
            table.fail("hour", f"there is a keyframe for hour {hour:g} already; give each its own")
        usual = interpolate(usual_day(noon), hour)
        zenith, horizon, daylight, clouds = (table.colour(key, getattr(usual, key)) for key in COLOUR_KEYS)
        day[hour] = Keyframe(
            hour, zenith, horizon, daylight, clouds, table.number("stars", usual.stars, 0, 1)
        )
    return tuple(day.values())


def _read_walls(root: "_Table") -> tuple[WallType, ...]:
    walls: dict[int, WallType] = {}
    for name, table in root.materials("walls", "none", TEXTURE_KEYS).items():
        number = table.whole("id", None, 0, MAX_WALLS - 1)
        if number in walls:
            table.fail("id", f"{number} is taken by {walls[number].name}; give each wall its own")
        walls[number] = WallType(number, name, table.texture())
    if gap := [number for number in range(max(len(walls), 1)) if number not in walls]:
        root.fail("walls", f"has no wall with id {gap[0]}; number the walls 0, 1, 2 and so on")
    return tuple(walls[number] for number in range(len(walls)))


def _read_blocks(root: "_Table", walls: Mapping[str, int]) -> dict[int, BlockType]:
    blocks: dict[int, BlockType] = {}
    for name, table in root.materials("blocks", "air", BLOCK_KEYS).items():
        number = table.whole("id", None, 1, 255)
        if max(Block) < number < FIRST_USER_BLOCK:
            table.fail("id", f"{number} is reserved; number your own blocks from {FIRST_USER_BLOCK} to 255")
        if number in blocks:
            table.fail("id", f"{number} is taken by {blocks[number].name}; give each block its own")
        solid, glow = table.flag("solid", True), table.colour("glow", (0, 0, 0))
        texture = table.texture(emission=1.0 if any(glow) and not solid else 0.0)  # A flame is its own light.
        colour = (
            table.colour("colour", WHITE) if "colour" in table.values else texture.average_colour(solid=solid)
        )
        blocks[number] = BlockType(
            id=number,
            name=name,
            texture=texture,
            wall=table.choice("wall", walls, walls.get(name, 0)),
            colour=colour,
            solid=solid,
            square=table.flag("square", False),
            hardness=table.number("hardness", 0.5, 0, math.inf),
            glow=glow,
            fps=table.number("fps", 10.0, 0, 1000),
        )
    return dict(sorted(blocks.items()))


@dataclass
class _Table:
    path: Path
    prefix: str
    values: dict[str, Any]
    decode: bool

    def fail(self, key: str, problem: str) -> NoReturn:
        raise MineglError(f"{self.path}: {self.prefix}{key}: {problem}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.fail(key, f"unknown key; {suggest(key, keys)}")

    def get(self, key: str, default: object, kinds: tuple[type, ...], wanted: str) -> Any:
        if key not in self.values:
            return self.fail(key, f"is missing; it must be {wanted}") if default is None else default
        if type(self.values[key]) not in kinds:
            self.fail(key, f"must be {wanted}, not {self.values[key]!r}")
        return self.values[key]

    def table(self, key: str, *keys: str) -> "_Table":
        values = self.get(key, {}, (dict,), f"a table, headed [{self.prefix}{key}]")
        table = _Table(self.path, f"{self.prefix}{key}.", values, self.decode)
        table.allow(*keys or values)
        return table

    def tables(self, key: str, *keys: str) -> list["_Table"]:
        """Those that are each headed [[key]]. In a message they count from 1."""
        given = self.get(key, [], (list,), f"tables, each headed [[{key}]]")
        numbered = _Table(
            self.path, self.prefix, {f"{key}[{n}]": one for n, one in enumerate(given, 1)}, self.decode
        )
        return [numbered.table(name, *keys) for name in numbered.values]

    def materials(self, key: str, reserved: str, keys: tuple[str, ...]) -> dict[str, "_Table"]:
        group, tables = self.table(key), {}
        for given in group.values:
            name = given.lower()
            # Names stand in CSV cells, legends and file names.
            if not name.replace("-", "_").replace(" ", "_").isidentifier() or name != name.strip():
                group.fail(
                    given, "a name has only letters, digits, spaces, - and _, and starts with a letter"
                )
            if name == reserved or name in tables:
                group.fail(given, "that name is taken, in any letter case; choose another")
            tables[name] = group.table(given, *keys)
        return tables

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.get(key, default, (bool,), "true or false"))

    def number(self, key: str, default: float | None, low: float, high: float, kind: str = "number") -> float:
        wanted = f"a {kind} from {low} to {high}"
        value = self.get(key, default, (int, float), wanted)
        if not low <= value <= high or (kind != "number" and value % 1):
            self.fail(key, f"must be {wanted}, not {value}")
        return float(value)

    def whole(self, key: str, default: int | None, low: int, high: int) -> int:
        return int(self.number(key, default, low, high, "whole number"))

    def choice(self, key: str, ids: Mapping[str, int], default: int) -> int:
        if key not in self.values:
            return default
        name = self.get(key, None, (str,), "a name in quotes")
        if name.lower() not in ids:
            self.fail(key, f"there is no {name!r}; {suggest(name, ids)}")
        return ids[name.lower()]

    def colour(self, key: str, default: Colour) -> Colour:
        return self.parsed(key, rgb, default)

    def parsed(self, key: str, parse: Callable[[Any], T], default: T) -> T:
        return self._blaming(key, lambda: parse(self.values[key])) if key in self.values else default

    def file(self, key: str) -> Path:
        name: str = self.get(key, None, (str,), "an image's file name in quotes")
        path = self.path.parent / name.replace("\\", "/")
        if not path.is_file():
            beside = sorted(other.name for other in path.parent.glob("*.*") if other != self.path)
            self.fail(key, f"there is no file {name!r}; {suggest(path.name, beside)}")
        return path

    def optional_image(self, key: str) -> Path | None:
        if key not in self.values:
            return None
        path = self.file(key)
        if self.decode:
            self._blaming(key, lambda: read_image(path))
        return path

    def amount(self, key: str, default: float) -> float | Path:
        """A number from 0 to 1, or a grey image of such numbers."""
        image = isinstance(self.values.get(key), str) and self.optional_image(key)
        return image or self.number(key, default, 0, 1)

    def texture(self, emission: float = 0.0) -> Texture:
        texture = Texture(
            path=self.file("texture"),
            height_path=self.optional_image("height"),
            scale=self.number("scale", 1.0, 0.125, 256),
            frame_count=self.whole("frames", 1, 1, 64),
            tint=self.parsed("tint", rgba, NO_TINT),
            normal_path=self.optional_image("normal"),
            relief=self.number("relief", 1.0, 0, 4),
            shine=self.amount("shine", 0.1),
            emission=self.amount("emission", emission),
        )
        if self.decode:
            self._blaming("texture", lambda: texture.image)
        return texture

    def _blaming(self, key: str, read: Callable[[], T]) -> T:
        try:
            return read()
        except MineglError as error:
            self.fail(key, str(error))
