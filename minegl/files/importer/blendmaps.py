"""From the layers of an export or of splat maps to the walls of a world."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath
from minegl.files.export.weights import check_layout
from minegl.files.grids import check_map_size
from minegl.files.importer.exports import Export, find_export
from minegl.files.importer.layers import Layer
from minegl.files.importer.splat_maps import read_splat_maps
from minegl.files.notices import notice
from minegl.limits import MAX_IMPORTED_CELLS
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block
from minegl.theme.theme import AnyTheme, Theme, theme_with_walls
from minegl.world.regions import PIECE
from minegl.world.world import World


def import_blendmap(world: World, path: AnyPath | Iterable[AnyPath], layout: str | None = None) -> None:
    """Replace a world's walls with those of an export, or of images of any size. The blocks stay.

    `path` is an image, a folder or a manifest, or a list of images. `layout` is "rgb", "rgba" or "gray", and
    by default comes from the manifest, or else from the images.
    """
    paths = [Path(path)] if isinstance(path, str | PathLike) else [Path(one) for one in path]
    if not paths:
        raise BadValue("there is no blendmap to import; give at least one path")
    if layout is not None:
        check_layout(layout)
    export, theme = find_export(paths, layout), world.theme
    area = _covered_area(world, export, paths[0])
    # Every file is read before any cell is changed.
    if export:
        layers, no_wall = export.layers(theme, *area[2:]), export.no_wall(*area[2:])
    else:
        layers, no_wall = read_splat_maps(paths, layout, theme, *area[2:]), None
    if not any(layer.any() for layer in layers.values()):
        notice(f"{paths[0]} has no weight anywhere, so it changes no wall")

    pieces = list((area & world.bounds).tiles(*PIECE))
    has_walls = any((world.walls(*piece) != NO_WALL).any() for piece in pieces)
    for piece in pieces:
        part = piece.within(area)
        shares = _stacked({wall: layer[part] for wall, layer in layers.items()}, piece, theme)
        if no_wall is not None:
            shares[no_wall[part]] = 0
        elif has_walls and (sky := world.walls(*piece) == NO_WALL).any():
            if export:  # It wrote the sky as its first wall, so any other weight there is a real wall.
                first = theme.wall_ids.get(export.first_wall)
                sky &= first is not None and shares[..., first] == 255
            shares[sky] = 0
        world.set_weights(piece.x, piece.y, shares)
        if no_wall is not None and no_wall[part].any():
            cells = world.cells(piece)
            cells.place_wall(no_wall[part], NO_WALL)
            world.set_cells(cells)


def load_export(path: Path, theme: AnyTheme) -> World:
    """The exported region as a world of its own. `path` is the export's folder or manifest."""
    export = Export(path)
    theme = theme_with_walls(export.walls) if theme is None else Theme.of(theme)
    size, bundle = export.area[2:], export.manifest["bundle"]
    check_map_size(path, *size)
    layers = export.layers(theme, *size)
    shares = _stacked(layers, export.area, theme)
    erased = np.ones(shares.shape[:2], bool)  # An artist may have left texels with no weight at all.
    for layer in layers.values():
        erased &= layer == 0
    shares[erased, 0] = 255
    ground = None
    if bundle:
        blocks = export.blocks(theme)
        shares[export.no_wall(*size)] = 0
        if export.area.y <= bundle["overland"]["ground"] < export.area.bottom:
            ground = bundle["overland"]["ground"] - export.area.y
    else:
        blocks = np.full(shares.shape[:2], Block.AIR, np.uint8)
        notice(f"{path} holds only walls, so every block is air; export with --bundle to keep the blocks")
    world = World.from_blocks(blocks, walls=shares, ground=ground, theme=theme, seed=export.manifest["seed"])
    world.objects = export.objects()
    return world


def _covered_area(world: World, export: Export | None, path: Path) -> Rect:
    """The whole map, except that an export keeps its place in an endless world or one of its own size."""
    if export and (world.height is None or export.manifest["world_size"] == [world.width, world.height]):
        check_map_size(path, export.area.width, export.area.height)
        return export.area
    if world.bounds.area > MAX_IMPORTED_CELLS:
        size = f"one of over {MAX_IMPORTED_CELLS:,} cells" if world.height else "an endless one"
        raise BadValue(f"{path} would cover the whole world, which it cannot for {size}; use a smaller world")
    return world.bounds


def _stacked(layers: Mapping[int, Layer], area: Rect, theme: Theme) -> Layer:
    """[y, x, wall] shares from layers that cover `area`."""
    shares = np.zeros((area.height, area.width, len(theme.walls)), np.result_type(np.uint8, *layers.values()))
    for wall, layer in layers.items():
        shares[..., wall] = layer
    return shares
