"""From what a save holds to a world, with a given theme and generator."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

import numpy as np

from minegl.errors import BadValue, MineglError
from minegl.files.atomic import AnyPath
from minegl.files.json_text import decode_objects
from minegl.files.notices import notice, wrong_theme
from minegl.files.saves.archive import Contents
from minegl.generators.seeds import seed_number
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import AnyTheme, Theme, theme_with_walls
from minegl.world.channels import CHANNELS, Channel
from minegl.world.packing import Packed
from minegl.world.sources import BuiltInSource, FunctionSource, Generator, GridSource, Source
from minegl.world.world import World

COMPARED = 256  # kept regions, at most, that a user's generator is asked for again when a save is opened


def restore(path: AnyPath, saved: Contents, theme: AnyTheme, generator: str | Generator | None) -> World:
    """The saved world. Its blocks and walls are matched to the theme's by name. `path` is for messages."""
    header, described = saved.header, saved.header.generator
    _check_generator_argument(path, described, generator)
    if theme is None and saved.editor_view:
        theme = saved.editor_view.find_theme(path)
    theme = theme_with_walls(header.ids["walls"]) if theme is None else Theme.of(theme)
    ids, seed = _IdMatch(path, header.ids, theme), seed_number(header.seed)
    stored, edits = ids.converted(saved.source), ids.converted(saved.edits)
    source: Source
    if callable(generator):
        source = FunctionSource(generator, seed, header.bounds, stored)
        source.open_under_islands = described.get("open_under_islands", False)  # Only format 3 says.
        _compare_function(path, source, saved, ids, theme)
        given = described.get("ground_was_given")  # format 1 does not say
        source.ground_was_given = header.ground != source.find_ground(theme) if given is None else given
    elif described["kind"] == "grid":
        source = GridSource(stored[0])
    else:
        name, version, settings = described["name"], described["version"], described["settings"]
        source = BuiltInSource(name, version, settings, seed, header.bounds)
        ids.require_unchanged(source.generator.ids)
    world = World(
        source,
        header.width,
        header.height,
        header.seed,
        theme,
        header.ground,
        edits,
        header.channels,
        header.blend_scale,
    )
    world.objects = decode_objects(saved.objects)
    if saved.editor_view:
        world.editor_camera = saved.editor_view.camera
    return world


class _IdMatch:
    """Matches the ids in a save to those of a theme, by their names."""

    def __init__(self, path: AnyPath, saved: Mapping[str, Mapping[str, int]], theme: Theme) -> None:
        self._path = path
        self._channels = [
            (channel, saved[channel.name], channel.ids(theme))
            for channel in CHANNELS
            if channel.ids and channel.name in saved
        ]
        self.to_theme = {channel.name: _table(old, new) for channel, old, new in self._channels}
        self.to_save = {channel.name: _table(new, old) for channel, old, new in self._channels}

    def converted(self, pieces: list[Packed]) -> list[Packed]:
        """The pieces with the theme's ids. The theme may lack names that they do not use."""
        if all(old.items() <= new.items() for _, old, new in self._channels):
            return pieces
        converted = []
        for piece in pieces:
            cells = piece.cells()
            for channel, old, new in self._channels:
                matched = [number for name, number in old.items() if name in new]
                self._require(channel, old, new, cells.other_ids(channel.name, matched))
            converted.append(Packed(piece.area, cells.renumbered(self.to_theme)))
            converted[-1].compress()  # now, so that it takes little memory
        return converted

    def require_all(self) -> None:
        """Refuse a theme that lacks any name in the save."""
        for channel, old, new in self._channels:
            self._require(channel, old, new, set(old.values()))

    def require_unchanged(self, needed: Mapping[str, Mapping[str, int]]) -> None:
        """Refuse a theme in which any of these ids, given for each channel, has changed its name."""
        for channel, old, new in self._channels:
            numbers = set(needed.get(channel.name, {}).values())
            self._require(channel, old, new, numbers)
            for name, number in old.items():
                if number in numbers and new[name] != number:
                    raise MineglError(
                        f"{self._path} needs the {channel.noun} {name!r} to have id {number} in the theme"
                    )

    def _require(
        self, channel: Channel, old: Mapping[str, int], new: Mapping[str, int], numbers: set[int]
    ) -> None:
        if missing := [repr(name) for name, number in old.items() if number in numbers and name not in new]:
            raise wrong_theme(channel.noun, ", ".join(missing), self._path)


def _table(given: Mapping[str, int], wanted: Mapping[str, int]) -> Grid:
    """A table from one set of ids to another. A name that `wanted` lacks gets an id that it does not use."""
    unused = max(set(range(256)) - set(wanted.values()), default=0)
    table = np.zeros(256, np.uint8)
    table[list(given.values())] = [wanted.get(name, unused) for name in given]
    return table


def _check_generator_argument(
    path: AnyPath, described: dict[str, Any], given: str | Generator | None
) -> None:
    name = described.get("name")
    if described["kind"] == "function":
        if not callable(given):
            raise MineglError(
                f"{path} was made by the generator {name!r}, which a save does not hold; "
                f"pass it again, as generator={name} or --generator FILE.py:{name}"
            )
    elif given not in (None, name, f"{name}@{described.get('version')}"):
        origin = f"the {name} generator" if name else "a grid of blocks"
        raise BadValue(f"{path} was made from {origin}, not by this generator; leave the generator out")


def _compare_function(
    path: AnyPath, source: FunctionSource, saved: Contents, ids: _IdMatch, theme: Theme
) -> None:
    """Give a notice if the user's function no longer gives the cells that it gave."""
    try:
        area = next(_changed_areas(source, saved, ids, theme), None)
    except BadValue:
        ids.require_all()  # a block that the theme lacks is the likelier cause, and this names it
        raise
    if area is None:
        return
    if saved.probes:
        ids.require_all()
    stays = "the edited regions stay" if saved.probes else "what has been seen stays"
    notice(
        f"{path} was made by a different generator: this one gives other cells near x={area.x}, y={area.y}; "
        f"{stays}, and the rest comes from this one"
    )


def _changed_areas(source: FunctionSource, saved: Contents, ids: _IdMatch, theme: Theme) -> Iterator[Rect]:
    for probe in saved.probes:
        if not probe.matches(source.call(probe.area, theme), ids.to_save):
            yield probe.area
    kept = source.stored()
    for region in kept[:: ceil(len(kept) / COMPARED) or 1]:
        if region.cells() != source.call(region.area, theme):
            yield region.area
