"""From a world to what its save holds."""

from dataclasses import asdict
from typing import Any

from minegl.files.json_text import encode_objects
from minegl.files.saves.archive import Contents
from minegl.files.saves.header import Header
from minegl.world.channels import CHANNELS
from minegl.world.sources import BuiltInSource, FunctionSource, Source
from minegl.world.world import World


def take_snapshot(world: World, state: bytes) -> Contents:
    """The world as it is now. This is quick, and another thread may write it while the world changes."""
    generator = describe_generator(world.source)
    if isinstance(world.source, FunctionSource):
        generator["ground_was_given"] = world.source.ground_was_given
        generator["open_under_islands"] = world.source.open_under_islands
    ids = {channel.name: dict(channel.ids(world.theme)) for channel in CHANNELS if channel.ids}
    header = Header(
        world.seed, world.width, world.height, world.ground, generator, ids, world.channels, world.blend_scale
    )
    return Contents(header, state, world.source.stored(), world.packed_edits(), encode_objects(world.objects))


def describe_generator(source: Source) -> dict[str, Any]:
    """Where a world's unedited cells come from, as JSON. An export's manifest holds this too."""
    if isinstance(source, BuiltInSource):
        settings = asdict(source.generator)
        return {"kind": "built-in", "name": source.name, "version": source.version, "settings": settings}
    if isinstance(source, FunctionSource):
        function = getattr(source.function, "func", source.function)  # inside a functools.partial
        return {"kind": "function", "name": getattr(function, "__name__", type(function).__name__)}
    return {"kind": "grid"}
