"""A world from an LDtk project: its IntGrid layers are the blocks, and its entities the objects."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError, suggest
from minegl.files.grids import check_layer_sizes, check_map_size
from minegl.files.maps.contents import LIQUID
from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.ldtk.entities import EntityLayer, read_entities
from minegl.files.maps.ldtk.levels import Level, Node, choose_levels, read_json
from minegl.files.maps.legend import Label, Legend, encode, fold_case
from minegl.files.notices import notice
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.world.world import World


@dataclass(frozen=True, eq=False)
class _Layer:
    level: Level
    node: Node

    @property
    def name(self) -> str:
        return str(self.node["__identifier"])

    def offset(self, block_size: int) -> tuple[float, float]:
        """In blocks, from its level's corner."""
        return self.node["__pxTotalOffsetX"] / block_size, self.node["__pxTotalOffsetY"] / block_size


def load_ldtk(
    path: Path, legend: Legend, map_layer: str | None, level: str | None
) -> tuple[World, list[str]]:
    """The world, and the names of what else its levels hold."""
    project = read_json(path)
    if not (isinstance(project, dict) and "defs" in project):
        raise MineglError(f"{path} is not an LDtk project; give the .ldtk file that LDtk saved")
    with explaining_damage(path, "LDtk"):
        levels = choose_levels(path, project, level)
        layers = [_Layer(one, node) for one in levels for node in one.layers(path)]
        grids = _choose_grids(path, layers, map_layer)
        block_size = _block_size(path, grids or _with_entities(layers))
        areas = _level_areas(levels, block_size)
        blocks, liquids = _read_cells(path, project, legend, grids, areas, block_size)
        world = World.from_blocks(blocks, liquids=liquids, theme=legend.theme)
        entity_layers = []
        for layer in layers:
            if layer.node["__type"] == "Entities":
                area, (dx, dy) = areas[layer.level], layer.offset(block_size)
                entity_layers.append(EntityLayer(layer.node, (area.x + dx, area.y + dy), block_size))
        world.objects = read_entities(entity_layers)
        extras = [
            f"level field {field['__identifier']!r}" for one in levels for field in one.node["fieldInstances"]
        ]
        extras += [f"tile layer {layer.name!r}" for layer in layers if layer.node.get("gridTiles")]
        if map_layer is None:
            read = set(grids)
            extras += [f"hidden layer {layer.name!r}" for layer in _int_grids(layers) if layer not in read]
    if not grids and any(layer.node.get("gridTiles") for layer in layers):
        notice(f"{path} has no IntGrid layer, so every block is air; its tile layers are not read")
    return world, extras


def _int_grids(layers: list[_Layer]) -> list[_Layer]:
    return [layer for layer in layers if layer.node["__type"] == "IntGrid"]


def _with_entities(layers: list[_Layer]) -> list[_Layer]:
    return [layer for layer in layers if layer.node.get("entityInstances")]


def _choose_grids(path: Path, layers: list[_Layer], map_layer: str | None) -> list[_Layer]:
    if not ((grids := _int_grids(layers)) or _with_entities(layers)):
        raise MineglError(f"{path} has no IntGrid layer, which is where blocks come from; add one in LDtk")
    if map_layer is None:
        # People often hide their only IntGrid layer under the tiles that it makes.
        showing = {layer.level for layer in grids if layer.node["visible"]}
        return [layer for layer in grids if layer.node["visible"] or layer.level not in showing]
    if chosen := [layer for layer in grids if layer.name.lower() == map_layer.strip().lower()]:
        return chosen
    names = dict.fromkeys(layer.name.lower() for layer in grids)
    raise MineglError(f"{path} has no IntGrid layer {map_layer!r}; {suggest(map_layer, names)}")


def _block_size(path: Path, grids: list[_Layer]) -> int:
    """In pixels: the cell of the finest layer. A coarser layer's cell is a square of several blocks."""
    sizes = {layer.name: int(layer.node["__gridSize"]) for layer in grids}
    finest = min(sizes.values())
    if finest < 1:
        raise ValueError(f"a layer's cells cannot be {finest} pixels wide")
    if any(size % finest for size in sizes.values()):
        each = ", ".join(f"{name} {size}" for name, size in sizes.items())
        raise MineglError(f"{path} has layers whose cells do not line up ({each}); pick one with --map-layer")
    return finest


def _level_areas(levels: list[Level], block_size: int) -> dict[Level, Rect]:
    """Where each level is in the world. Its corner goes to the nearest whole block."""
    left, top = min(level.pixels.x for level in levels), min(level.pixels.y for level in levels)
    areas = {}
    for level in levels:
        x, y, width, height = level.pixels.moved(-left, -top)
        column, row = ((side + block_size // 2) // block_size for side in (x, y))
        areas[level] = Rect(column, row, ceil(width / block_size), ceil(height / block_size))
    return areas


def _read_cells(
    path: Path, project: Node, legend: Legend, grids: list[_Layer], areas: dict[Level, Rect], block_size: int
) -> tuple[Grid, Grid | None]:
    """The blocks, and the liquids if there are any. A liquid does not cover a block in a lower layer."""
    whole = Rect.holding(areas.values())
    check_map_size(path, whole.width, whole.height)
    check_layer_sizes(path, [areas[layer.level] for layer in grids])
    identifiers = {
        (definition["uid"], one["value"]): fold_case(one["identifier"] or "")
        for definition in project["defs"]["layers"]
        for one in definition["intGridValues"]
    }
    unnamed: list[Label] = []

    def meaning_of(layer: _Layer, value: int) -> int:
        name = identifiers.get((layer.node["layerDefUid"], value), "")
        meaning = legend.meaning_of_tile(value, name, name.replace("_", " "))
        if meaning is None:
            unnamed.append(name or value)
        return legend.filler if meaning is None else meaning

    empty = legend.meaning_of_tile(0) or 0
    blocks = np.full((whole.height, whole.width), 0 if empty > LIQUID else empty, np.uint8)
    liquids = np.full_like(blocks, legend.liquid_of_tile(0))
    for layer in grids:
        values, level = _values(layer), areas[layer.level]
        scale = int(layer.node["__gridSize"]) // block_size
        dx, dy = map(round, layer.offset(block_size))
        area = Rect(0, 0, values.shape[1], values.shape[0]).scaled(scale).moved(level.x + dx, level.y + dy)
        if (inside := area & level).area:
            rows, columns = (np.arange(part.start, part.stop) // scale for part in inside.within(area))
            values = values[np.ix_(rows, columns)]
            codes, distinct = encode(values, path)
            meanings = np.array([meaning_of(layer, value) for value in distinct], np.uint16)[codes]
            part, is_liquid = inside.within(whole), meanings > LIQUID
            np.copyto(blocks[part], meanings, where=(values > 0) & ~is_liquid, casting="unsafe")
            liquids[part][is_liquid] = meanings[is_liquid] - LIQUID
    legend.report_unnamed(path, unnamed, 0)
    return blocks, liquids if liquids.any() else None


def _values(layer: _Layer) -> NDArray[np.int64]:
    """[y, x] values of an IntGrid layer, where 0 is empty."""
    values, width, height = np.asarray(layer.node["intGridCsv"]), layer.node["__cWid"], layer.node["__cHei"]
    if values.dtype.kind != "i" or values.shape != (width * height,) or values.min() < 0:
        raise ValueError(
            f"layer {layer.name!r} of {layer.level.name} does not have a number for each of its cells"
        )
    return values.reshape(height, width)
