"""Reads theme.toml. Every mistake names the file and the key."""

import math
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from PIL import Image

from minegl.colours import WHITE, Colour, rgb
from minegl.errors import MineglError, suggest
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import FIRST_USER_BLOCK, Block
from minegl.theme.texture import Texture
from minegl.theme.theme import BlockType, Sky, Theme, WallType

TEXTURE_KEYS = ("id", "texture", "height", "scale", "tint")
BLOCK_KEYS = (*TEXTURE_KEYS, "wall", "colour", "solid", "square", "hardness", "glow", "frames", "fps")


def read_theme(path: Path, *, decode: bool) -> Theme:
    """With `decode`, images are read now, so that a broken one is a fault of the theme."""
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
    root.allow("sharpness", "pixel_art", "sky", "light", "overland", "walls", "blocks")
    walls = _read_walls(root)
    blocks = _read_blocks(root, {wall.name: wall.id for wall in walls})
    solid = {block.name: block.id for block in blocks.values() if block.solid}
    if not solid:
        root.fail("blocks", "needs at least one solid block, such as [blocks.earth]")
    first = min(solid.values())
    sky = root.table("sky", "zenith", "horizon", "deep", "image", "height")
    light = root.table("light", "daylight", "ambient")
    overland = root.table("overland", "low", "high")
    return Theme(
        path=root.path,
        blocks=blocks,
        walls=walls,
        sky=Sky(
            zenith=sky.colour("zenith", (74, 134, 208)),
            horizon=sky.colour("horizon", (222, 228, 226)),
            deep=sky.colour("deep", (12, 11, 18)),
            height=sky.number("height", 24.0, 1, 1024),
            image=sky.decoded("image", Texture(sky.file("image"))) if "image" in sky.values else None,
        ),
        daylight=light.colour("daylight", WHITE),
        ambient=light.colours("ambient", (140, 140, 150)),
        overland=(
            overland.choice("low", solid, solid.get("stone", first)),
            overland.choice("high", solid, solid.get("earth", first)),
        ),
        sharpness=root.number("sharpness", 0.5, 0, 1),
        pixel_art=root.flag("pixel_art", False),
    )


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
        texture = table.texture()
        blocks[number] = BlockType(
            id=number,
            name=name,
            texture=texture,
            wall=table.choice("wall", walls, walls.get(name, 0)),
            colour=table.colour("colour", WHITE) if "colour" in table.values else _average(texture),
            solid=table.flag("solid", True),
            square=table.flag("square", False),
            hardness=table.number("hardness", 0.5, 0, math.inf),
            glow=table.colour("glow", (0, 0, 0)),
            fps=table.number("fps", 10.0, 0, 1000),
        )
    return dict(sorted(blocks.items()))


def _average(texture: Texture) -> Colour:
    red, green, blue = texture.image.resize((1, 1), Image.Resampling.BOX).tobytes()[:3]
    return red, green, blue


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
        return self._colour(key, self.values[key]) if key in self.values else default

    def colours(self, key: str, default: Colour) -> tuple[Colour, ...]:
        given = self.values.get(key)
        if isinstance(given, list) and given and isinstance(given[0], str | list):
            return tuple(self._colour(key, value) for value in given)
        return (self.colour(key, default),)

    def _colour(self, key: str, value: Any) -> Colour:
        try:
            return rgb(value)
        except MineglError as error:
            self.fail(key, str(error))

    def file(self, key: str) -> Path:
        name: str = self.get(key, None, (str,), "an image's file name in quotes")
        path = self.path.parent / name.replace("\\", "/")
        if not path.is_file():
            beside = sorted(other.name for other in path.parent.glob("*.*") if other != self.path)
            self.fail(key, f"there is no file {name!r}; {suggest(path.name, beside)}")
        return path

    def texture(self) -> Texture:
        height = self.file("height") if "height" in self.values else None
        scale = self.number("scale", 1.0, 0.125, 256)
        frames = self.whole("frames", 1, 1, 64)
        return self.decoded(
            "texture", Texture(self.file("texture"), height, scale, frames, self.colour("tint", WHITE))
        )

    def decoded(self, key: str, texture: Texture) -> Texture:
        if self.decode:
            self._blame(key, lambda: texture.image)
        if self.decode and texture.height_path:
            self._blame("height", lambda: texture.heights)
        return texture

    def _blame(self, key: str, read: Callable[[], object]) -> None:
        try:
            read()
        except MineglError as error:
            self.fail(key, str(error))
