"""world.json, the part of a save that describes its world."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from minegl.generators.registry import GENERATORS, make_generator
from minegl.generators.seeds import clean_seed
from minegl.limits import MAX_HEIGHT, check_world_size, checked_blend_scale
from minegl.rect import Rect
from minegl.world.channels import BUILT_IN, CHANNELS, Channels, declared, read_declarations

FORMAT = "minegl save"
VERSION = 3


class FromNewerRelease(Exception):
    """The save has a format or a generator that this release does not know."""


@dataclass(frozen=True)
class Header:
    seed: int | str
    width: int
    height: int | None
    ground: int
    generator: dict[str, Any]
    ids: dict[str, dict[str, int]]
    """For each channel that holds ids, the ids by name, in the theme that the world was saved with."""
    channels: Channels
    blend_scale: int

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height or MAX_HEIGHT)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.seed,
            "width": self.width,
            "height": self.height,
            "ground": self.ground,
            "generator": self.generator,
            **self.ids,
            "channels": [channel.declaration() for channel in declared(self.channels)],
            "blend_scale": self.blend_scale,
        }

    @classmethod
    def from_json(cls, keys: Any) -> Self:
        """Raises ValueError, TypeError or LookupError if the keys are not as minegl writes them."""
        require(keys["format"] == FORMAT and of_type(keys["version"], int) >= 1)
        if keys["version"] > VERSION:
            raise FromNewerRelease
        # A save may be older than any channel after the blocks and walls.
        named = [channel for channel in CHANNELS if channel.ids and channel.name in keys]
        header = cls(
            seed=clean_seed(of_type(keys["seed"], int, str)),
            width=of_type(keys["width"], int),
            height=of_type(keys["height"], int, type(None)),
            ground=of_type(keys["ground"], int),
            generator=of_type(keys["generator"], dict),
            ids={channel.name: of_type(keys[channel.name], dict) for channel in named},
            channels=read_declarations(keys["channels"]) if keys["version"] > 2 else BUILT_IN,
            blend_scale=checked_blend_scale(of_type(keys["blend_scale"], int)) if keys["version"] > 2 else 1,
        )
        check_world_size(header.width, header.height)
        require(0 <= header.ground < header.bounds.height and header.ids.keys() >= {"blocks", "walls"})
        for channel in named:
            numbers = [of_type(number, int) for number in header.ids[channel.name].values()]
            require(len(set(numbers)) == len(numbers) and channel.empty in numbers)
            require(all(0 <= number <= 255 for number in numbers))
        expected = header.to_json().keys() - ({"channels", "blend_scale"} if keys["version"] == 2 else set())
        require(keys["version"] == 1 or keys.keys() == expected)
        header._check_generator(keys["version"])
        return header

    def _check_generator(self, format_version: int) -> None:
        generator = self.generator
        require(generator["kind"] in ("built-in", "function", "grid"))
        if generator["kind"] == "function":
            of_type(generator["name"], str)
            if format_version > 1:
                of_type(generator["ground_was_given"], bool)
            if format_version > 2:
                of_type(generator["open_under_islands"], bool)
        elif generator["kind"] == "built-in":
            name, version = of_type(generator["name"], str), of_type(generator["version"], int)
            require(version >= 1)
            if (name, version) not in GENERATORS:
                raise FromNewerRelease
            settings = of_type(generator["settings"], dict)
            built_in = make_generator(name, version, settings)
            # A setting that is missing would take its default, and so give another world.
            for setting, value in asdict(built_in).items():
                require(isinstance(settings[setting], bool) == isinstance(value, bool))
            for channel, ids in built_in.ids.items():
                require(set(ids.values()) <= set(self.ids[channel].values()))


def require(condition: object) -> None:
    if not condition:
        raise ValueError("this is not as minegl writes it")


def of_type(value: Any, *types: type) -> Any:
    """The value, if it has exactly one of these types. So `true` does not pass for 1."""
    require(type(value) in types)
    return value
