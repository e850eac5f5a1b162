"""Reads the values of a table in theme.toml. Every mistake names the file and the key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from minegl.colours import NO_TINT, Colour, rgb, rgba
from minegl.errors import MineglError, suggest
from minegl.images import read_image
from minegl.theme.texture import Texture

T = TypeVar("T")

RECT_RANGES = {"x": (0, 65535), "y": (0, 65535), "width": (1, 65535), "height": (1, 65535)}


@dataclass
class Table:
    path: Path
    """The last file that gave any of it."""
    prefix: str
    """The keys that lead to it, such as "blocks.gold."."""
    values: dict[str, Any]
    decode: bool
    """Whether images are read at once, so that a broken one is named by its key."""
    sources: Mapping[str, Path]
    """The file that gave each key, by its whole name. They differ where one theme extends another."""

    def source(self, key: str) -> Path:
        return self.sources.get(self.prefix + key, self.path)

    def fail(self, key: str, problem: str) -> NoReturn:
        raise MineglError(f"{self.source(key)}: {self.prefix}{key}: {problem}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.fail(key, f"unknown key; {suggest(key, keys)}")

    def get(self, key: str, default: object, kinds: tuple[type, ...], wanted: str) -> Any:
        """A value of one of these types. With a default of None, the key must be given."""
        if key not in self.values:
            return self.fail(key, f"is missing; it must be {wanted}") if default is None else default
        if type(self.values[key]) not in kinds:
            self.fail(key, f"must be {wanted}, not {self.values[key]!r}")
        return self.values[key]

    def table(self, key: str, *keys: str) -> "Table":
        """A table inside this one, which may hold only `keys`, or anything if none are given."""
        values = self.get(key, {}, (dict,), f"a table, headed [{self.prefix}{key}]")
        table = replace(self, path=self.source(key), prefix=f"{self.prefix}{key}.", values=values)
        table.allow(*keys or values)
        return table

    def tables(self, key: str, *keys: str) -> list["Table"]:
        """Those that are each headed [[key]]. In a message they count from 1."""
        given = self.get(key, [], (list,), f"tables, each headed [[{self.prefix}{key}]]")
        numbered = replace(
            self, path=self.source(key), values={f"{key}[{n}]": one for n, one in enumerate(given, 1)}
        )
        return [numbered.table(name, *keys) for name in numbered.values]

    def materials(self, key: str, reserved: str, keys: tuple[str, ...]) -> dict[str, "Table"]:
        """The tables that are headed [key.NAME], by their names in lower case."""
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

    def wholes(self, key: str, ranges: Mapping[str, tuple[int, int]]) -> Any:
        """A tuple of whole numbers, given the name and the range of each."""
        wanted = f"a list, [{', '.join(ranges)}]"
        given = self.get(key, None, (list,), wanted)
        if len(given) != len(ranges):
            self.fail(key, f"must be {wanted}, not {given!r}")
        values = dict(zip(ranges, given, strict=True))
        parts = replace(self, path=self.source(key), prefix=f"{self.prefix}{key}.", values=values)
        return tuple(parts.whole(name, None, *limits) for name, limits in ranges.items())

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
        return self.blaming(key, lambda: parse(self.values[key])) if key in self.values else default

    def file(self, key: str) -> Path:
        name: str = self.get(key, None, (str,), "an image's file name in quotes")
        path = self.source(key).parent / name.replace("\\", "/")
        if not path.is_file():
            beside = sorted(other.name for other in path.parent.glob("*.*") if other.suffix != ".toml")
            self.fail(key, f"there is no file {name!r}; {suggest(path.name, beside)}")
        return path

    def optional_image(self, key: str) -> Path | None:
        if key not in self.values:
            return None
        path = self.file(key)
        if self.decode:
            self.blaming(key, lambda: read_image(path))
        return path

    def amount(self, key: str, default: float) -> float | Path:
        """A number from 0 to 1, or a grey image of such numbers."""
        image = isinstance(self.values.get(key), str) and self.optional_image(key)
        return image or self.number(key, default, 0, 1)

    def texture(self, emission: float = 0.0, key: str = "texture") -> Texture:
        """The image that `key` names, as the table's other keys describe it."""
        return self.checked(key, self.texture_of(self.file(key), emission))

    def texture_of(self, path: Path, emission: float = 0.0) -> Texture:
        return Texture(
            path=path,
            height_path=self.optional_image("height"),
            scale=self.number("scale", 1.0, 0.125, 256),
            frame_count=self.whole("frames", 1, 1, 64),
            tint=self.parsed("tint", rgba, NO_TINT),
            normal_path=self.optional_image("normal"),
            relief=self.number("relief", 1.0, 0, 4),
            shine=self.amount("shine", 0.1),
            emission=self.amount("emission", emission),
            rect=self.wholes("rect", RECT_RANGES) if "rect" in self.values else None,
            variant_count=self.whole("variants", 1, 1, 64),
            margin=self.whole("margin", 0, 0, 65535),
            gap=self.whole("gap", 0, 0, 65535),
        )

    def checked(self, key: str, texture: Texture) -> Texture:
        if self.decode:
            self.blaming(key, lambda: texture.image)
        return texture

    def blaming(self, key: str, read: Callable[[], T]) -> T:
        """What `read` gives. If it fails, the message names this key."""
        try:
            return read()
        except MineglError as error:
            self.fail(key, str(error))
