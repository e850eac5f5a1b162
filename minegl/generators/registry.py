"""The built-in generators, by name and version.

A save holds only a generator's name, version and settings, so a released version must never change its cells.
To improve a generator, add a class with the next version, and leave the old one here.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import fields
from pkgutil import resolve_name
from typing import Any, ClassVar, Protocol

from minegl.errors import BadValue, suggest
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.lookup import built_in_themes
from minegl.theme.theme import Theme

# The classes are imported on first use, because they bring in numba.
GENERATORS = {
    ("mine", 1): "minegl.generators.mine:Mine",
    ("shaft", 1): "minegl.generators.shaft:Shaft",
    ("depths", 1): "minegl.generators.depths.generator:Depths",
    ("empty", 1): "minegl.generators.empty:Empty",
}


class BuiltInGenerator(Protocol):
    """A frozen dataclass whose fields are the generator's settings."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    ids: ClassVar[Mapping[str, Mapping[str, int]]]
    """For each channel, the ids that the generator makes, under their usual names."""

    @abstractmethod
    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, ...]:
        """The blocks, the walls and any further channels of `area`, as they are stored in a world."""

    def ground(self, bounds: Rect) -> int:
        """The first row of rock."""
        return 0

    def zone(self, seed: int, y: int, bounds: Rect) -> str | None:
        """The name of the zone that a row is in, if the generator has zones."""
        return None


def default_theme(generator: object) -> Theme:
    """The built-in theme that has a built-in generator's name, or else the usual one."""
    name = parse_generator(generator)[0] if isinstance(generator, str) else None
    return Theme.built_in(name) if name and name in built_in_themes() else Theme.built_in()


def parse_generator(text: str) -> tuple[str, int]:
    """The name and version in "mine@2". A bare name is version 1 for ever, so old seeds keep their worlds."""
    known = {f"{name}@{version}": (name, version) for name, version in GENERATORS}
    if found := known.get(text) or known.get(f"{text}@1"):
        return found
    names = [name.removesuffix("@1") for name in known]
    raise BadValue(f"there is no generator {text!r}; {suggest(text, names)}")


def make_generator(name: str, version: int, settings: Mapping[str, object]) -> BuiltInGenerator:
    generator_class: type[BuiltInGenerator] = resolve_name(GENERATORS[name, version])
    known = [setting.name for setting in fields(generator_class)]
    for setting in settings:
        if setting not in known:
            raise BadValue(f"the {name} generator has no setting {setting!r}; {suggest(setting, known)}")
    return generator_class(**settings)
