"""From a world to what a save holds, and back."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from minegl.errors import BadValue, MineglError
from minegl.files.saves.archive import Contents, Header, NewerSave, encode_state, start_archive, write_archive
from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid, Wall
from minegl.theme.theme import Theme
from minegl.world.regions import SIDE, Region
from minegl.world.terrain import (
    GENERATORS,
    BuiltInTerrain,
    CallerTerrain,
    Generator,
    GridTerrain,
    Terrain,
    find_recipe,
)
from minegl.world.world import World

UNCHANGED = np.arange(256, dtype=np.uint8)


class Recorder:
    """Keeps a copy of a world's edits, so that each snapshot copies only what is new."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._generator = describe_generator(world.terrain)
        if isinstance(world.terrain, CallerTerrain):
            self._generator["probes"] = _take_probes(world.terrain, world.theme)
        self._edits: dict[Rect, bytes] = {}
        self._revision = 0
        self._catch_up()

    def snapshot(self, state: object) -> Callable[[BinaryIO], None]:
        """A function that writes the world as it is now. Any thread may call it later."""
        self._catch_up()
        world, theme, edits, text = self.world, self.world.theme, self._edits.copy(), encode_state(state)

        def write(file: BinaryIO) -> None:
            areas = sorted(edits)
            header = Header(
                seed=world.seed,
                width=world.width,
                height=world.height,
                ground=world.ground,
                generator=self._generator,
                blocks=dict(theme.block_ids),
                walls=dict(theme.wall_ids),
                edits=[list(area) for area in areas],
            )
            write_archive(file, self._start, header, text, b"".join(edits[area] for area in areas))

        return write

    @cached_property
    def _start(self) -> bytes:
        terrain = self.world.terrain
        return start_archive((terrain.blocks, terrain.walls) if isinstance(terrain, GridTerrain) else None)

    def _catch_up(self) -> None:
        for region in self.world.regions.edited(self._revision):
            self._edits[region.area] = region.blocks.tobytes() + region.walls.tobytes()
        self._revision = self.world.revision


def describe_generator(terrain: Terrain) -> dict[str, Any]:
    """Where a world's unedited cells come from, as JSON."""
    if isinstance(terrain, BuiltInTerrain):
        recipe = terrain.recipe
        return {
            "kind": "built-in",
            "name": terrain.name,
            "version": recipe.version,
            "settings": asdict(recipe),
        }
    if isinstance(terrain, CallerTerrain):
        function = getattr(terrain.function, "func", terrain.function)  # inside a functools.partial
        return {"kind": "function", "name": getattr(function, "__name__", type(function).__name__)}
    return {"kind": "grid"}


def check_generator_version(path: Path, header: Header) -> None:
    """Refuse a save whose built-in generator would give another world here."""
    if header.generator["kind"] != "built-in":
        return
    name, saved = header.generator["name"], header.generator["version"]
    if name not in GENERATORS or saved > (ours := find_recipe(name, {}).version):
        raise NewerSave(path)
    if saved < ours:
        raise MineglError(
            f"{path} needs version {saved} of the {name} generator, not {ours}; open it with an older minegl"
        )


def restore(path: Path, saved: Contents, theme: Theme, generator: str | Generator | None) -> World:
    """The saved world. Blocks and walls are matched to the theme's by name."""
    header, source = saved.header, saved.header.generator
    check_generator_version(path, header)
    _check_generator_kind(path, source, generator)
    grids = [*saved.edits.values(), *([] if saved.grid is None else [saved.grid])]
    blocks = _Names(path, "block", header.blocks, theme.block_ids)
    walls = _Names(path, "wall", header.walls, theme.wall_ids)
    blocks.require(_ids_in(grid[0] for grid in grids))
    walls.require(_ids_in(grid[1] for grid in grids))

    common: dict[str, Any] = {"seed": header.seed, "ground": header.ground, "theme": theme}
    size: dict[str, Any] = {"width": header.width, "height": header.height}
    if saved.grid is not None:
        world = World.from_blocks(blocks.ours[saved.grid[0]], walls=walls.ours[saved.grid[1]], **common)
    elif callable(generator):
        try:
            world = World.generate(generator=generator, **size, **common)
            _check_probes(path, source, world, (blocks.saved, walls.saved))
        except MineglError:  # the likelier cause is a material that the generator makes and the theme lacks
            blocks.require(header.blocks.values())
            walls.require(header.walls.values())
            raise
    else:
        blocks.require(range(Block.MYSTERY + 1), same_ids=True)
        walls.require(range(Wall.OBSIDIAN + 1), same_ids=True)
        world = World.generate(generator=source["name"], **size, **common, **source["settings"])
    for area, cells in saved.edits.items():
        world.regions.keep([Region(area, blocks.ours[cells[0]], walls.ours[cells[1]])], None, area)
    return world


class _Names:
    """Tables between a save's ids and a theme's, for blocks or for walls."""

    def __init__(self, path: Path, kind: str, saved: Mapping[str, int], ours: Mapping[str, int]) -> None:
        self._path, self._kind, self._ids = path, kind, ours
        self._names = {number: name for name, number in saved.items()}
        self.ours, self.saved = UNCHANGED.copy(), UNCHANGED.copy()
        for name in saved.keys() & ours.keys():
            self.ours[saved[name]], self.saved[ours[name]] = ours[name], saved[name]
        # A new name is not what the save meant by that id, so a probe that meets it must not match.
        self.saved[[ours[name] for name in ours.keys() - saved.keys()]] ^= 0x80

    def require(self, numbers: Iterable[int], *, same_ids: bool = False) -> None:
        names = {number: self._names.get(number, str(number)) for number in numbers}
        if missing := [repr(name) for name in names.values() if name not in self._ids]:
            raise MineglError(
                f"this theme has no {self._kind} {', '.join(missing)}, which {self._path} uses; "
                "open it with the theme that it was made with (--theme)"
            )
        for number, name in names.items():
            if same_ids and self._ids[name] != number:
                raise MineglError(
                    f"{self._path} needs the {self._kind} {name!r} to have id {number} in the theme"
                )


def _ids_in(grids: Iterable[Grid]) -> list[int]:
    present = np.zeros(256, bool)
    for grid in grids:
        present[grid] = True
    return [int(number) for number in np.flatnonzero(present)]


def _check_generator_kind(path: Path, source: dict[str, Any], generator: str | Generator | None) -> None:
    if source["kind"] == "function":
        if not callable(generator):
            name = source["name"]
            raise MineglError(
                f"{path} was made by the generator {name!r}, which a save does not hold; "
                f"pass it again, as generator={name} or --generator FILE.py:{name}"
            )
    elif generator not in (None, source.get("name")):
        origin = f"the {source['name']} generator" if "name" in source else "a grid of blocks"
        raise BadValue(f"{path} was made from {origin}, not by this generator; leave the generator out")


def _probe_areas(bounds: Rect) -> list[Rect]:
    """Where a function is sampled to know it again: the start, then ever further right and down."""
    width, height = bounds.width, bounds.height
    corners = [(width - SIDE, 0), (width // 2, 0), (0, height - SIDE), (width - SIDE, height - SIDE)]
    corners += [(step * 7919 % width, 2**step) for step in range(7, (height - 1).bit_length())]
    start = Rect(0, 0, 128, 512) & bounds
    areas = [Rect(x, y, SIDE, SIDE) & bounds for x, y in corners]
    return [start, *(area for area in areas if not start.holds(area))]


def _take_probes(terrain: CallerTerrain, theme: Theme) -> list[list[int]]:
    def probe(area: Rect) -> list[int]:
        return [*area, _checksum(terrain.call(area, theme), (UNCHANGED, UNCHANGED))]

    areas = _probe_areas(terrain.bounds)
    probes = [probe(area) for area in areas]
    if probe(areas[0]) != probes[0]:
        raise BadValue(
            "this world's generator gives other cells at each call, so its save could never be opened; "
            "make it depend only on its arguments"
        )
    return probes


def _check_probes(path: Path, source: dict[str, Any], world: World, tables: tuple[Grid, Grid]) -> None:
    assert isinstance(world.terrain, CallerTerrain)
    for *area, checksum in source["probes"]:
        if _checksum(world.terrain.call(Rect(*area), world.theme), tables) != checksum:
            raise MineglError(
                f"{path} was made by a different generator: this one gives other cells near "
                f"x={area[0]}, y={area[1]}; pass {source['name']!r} as it was when the world was saved"
            )


def _checksum(cells: tuple[Grid, Grid | None], tables: tuple[Grid, Grid]) -> int:
    layers = (table[grid] for grid, table in zip(cells, tables, strict=True) if grid is not None)
    return zlib.crc32(b"".join(layer.tobytes() for layer in layers))
