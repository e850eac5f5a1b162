"""Loads and saves a world in the format that a path's suffix names."""

from pathlib import Path

from minegl.files.atomic import AnyPath
from minegl.files.saves import SaveFile, read_save
from minegl.world.terrain import Generator
from minegl.world.theme import Theme
from minegl.world.world import World


def load(
    path: AnyPath,
    *,
    theme: Theme | None = None,
    generator: str | Generator | None = None,
    legend: str | None = None,
    map_layer: str | None = None,
) -> World:
    return read_save(Path(path), theme=theme, generator=generator)[0]


def save(world: World, path: AnyPath, *, state: object = None) -> None:
    with SaveFile(path) as file:
        file.write(world, state)
