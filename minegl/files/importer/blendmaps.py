"""From the layers of an export or of splat maps to the walls of a world."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath
from minegl.files.export.weights import check_layout, checked_region
from minegl.files.grids import check_map_size
from minegl.files.importer.exports import Export, find_export
from minegl.files.importer.layers import Layer, remainder, resized
from minegl.files.importer.splat_maps import read_mask, read_splat_maps
from minegl.files.notices import notice
from minegl.limits import MAX_IMPORTED_CELLS, check_area
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block
from minegl.theme.theme import AnyTheme, Theme, theme_with_walls
from minegl.world.cells import Mask
from minegl.world.patch import Patch, enlarged, pieces
from minegl.world.world import World

Layers: TypeAlias = Mapping[int, Layer]
"""By wall id."""


def import_blendmap(
    world: World,
    path: AnyPath | Iterable[AnyPath],
    layout: str | None = None,
    *,
    region: Sequence[int] | None = None,
    over: bool = False,
    wall: int | str | None = None,
) -> None:
    """Replace a world's walls with those of an export, or of images of any size, as one edit.

    `path` is an image, a folder or a manifest, or a list of images. `layout` is "rgb", "rgba" or "gray", and
    by default comes from the manifest, or else from the images. With `wall`, one grey image is that wall's.

    `region` is the (x, y, width, height) that they are stretched over. With `over`, they are laid on the
    walls that are there, which show through wherever the images have less than full weight.
    """
    paths = [Path(path)] if isinstance(path, str | PathLike) else [Path(one) for one in path]
    if not paths:
        raise BadValue("there is no blendmap to import; give at least one path")
    if layout is not None:
        check_layout(layout)
    export = find_export(paths, layout) if wall is None else None
    area = _covered_area(world, export, paths[0], region)
    if export and export.blend_scale > world.blend_scale and export.has_fine_images:
        notice(
            f"{paths[0]} is painted at {export.blend_scale} texels a block, and is averaged to this world's "
            f"{world.blend_scale}; to keep the detail, raise blend_scale first (--blend-scale)"
        )
    with world.editing_walls(area) as patch:
        job = _Import(patch, area, area & world.bounds, world.blend_scale)
        if export and not over:
            job.replace_with_export(export, world.theme)
            return
        if export:
            layers = export.finest_layers(world.theme)
            layers.pop(world.theme.wall_ids.get(export.first_wall, NO_WALL), None)
        elif wall is None:
            layers = read_splat_maps(paths, layout, world.theme, over=over)
        else:
            layers = read_mask(paths, layout, world.theme, wall)
        if (over or 0 in layers) and not any(layer.any() for layer in layers.values()):
            notice(f"{paths[0]} has no weight anywhere, so it changes no wall")
        elif over and not patch.has_wall(area & world.bounds).any():
            notice(f"{paths[0]} lies where there is no wall to paint over, so it changes nothing")
        elif over:
            job.lay_over(layers)
        else:
            job.replace(layers)


def load_export(path: Path, theme: AnyTheme) -> World:
    """The exported region as a world of its own. `path` is the export's folder or manifest."""
    export = Export(path)
    theme = theme_with_walls(export.walls) if theme is None else Theme.of(theme)
    size, bundle = export.area[2:], export.manifest["bundle"]
    check_map_size(path, *size)
    layers = export.layers(theme, *size)
    shares = _stacked(layers, len(theme.walls))
    shares[~_has_weight(layers), 0] = 255  # An artist may have left texels with no weight at all.
    if (no_wall := export.no_wall(*size)) is not None:
        shares[no_wall] = 0
    ground = None
    if bundle:
        blocks = export.blocks(theme)
        if export.area.y <= bundle["overland"]["ground"] < export.area.bottom:
            ground = bundle["overland"]["ground"] - export.area.y
    else:
        blocks = np.full(shares.shape[:2], Block.AIR, np.uint8)
        notice(f"{path} holds only walls, so every block is air; export with --bundle to keep the blocks")
    world = World.from_blocks(
        blocks, walls=shares, shapes=export.shapes(), ground=ground, theme=theme, seed=export.manifest["seed"]
    )
    world.objects, world.blend_scale = export.objects(), export.blend_scale
    if world.blend_scale > 1:
        with world.editing_walls(world.bounds) as patch:
            _Import(patch, world.bounds, world.bounds, world.blend_scale).add_texels_of(export, theme)
    return world


class _Import:
    """Writes layers, which are stretched over `area`, into the part of it that is `inside` the map."""

    def __init__(self, patch: Patch, area: Rect, inside: Rect, scale: int) -> None:
        self._patch, self._area, self._inside, self._scale = patch, area, inside, scale
        self._is_sky = ~patch.has_wall(inside)
        """The cells that must stay open. If none has a wall, the import would do nothing, so all get one."""
        if self._is_sky.all():
            self._is_sky[:] = False

    def replace(self, layers: Layers) -> None:
        """For splat maps, which do not say where the sky is."""
        area = self._area
        has_detail = any(len(one) > area.height or len(one[0]) > area.width for one in layers.values())
        if self._scale == 1 or not has_detail:
            self._write(self._resized(layers, 1), 1, self._is_sky)
            return
        texels = self._resized(layers, self._scale)
        # Writing the averages first lets every cell that has no detail stay plain. The cells at the edge, and
        # those with texels that keep their old weights, are left out, since nothing round them may change.
        is_left_out = np.ones_like(self._is_sky)
        is_left_out[1:-1, 1:-1] = self._is_sky[1:-1, 1:-1]
        if 0 in texels:
            has_gap = resized(~_has_weight(texels) * np.uint8(255), area.width, area.height) > 0
            is_left_out |= has_gap[self._inside.within(area)]
        self._write(self._resized(texels, 1), 1, is_left_out)
        self._write(texels, self._scale, self._is_sky)

    def replace_with_export(self, export: Export, theme: Theme) -> None:
        area, part = self._area, self._inside.within(self._area)
        # In a world that cannot hold the texels, or at another size, the cells take their averages.
        is_exact = export.area[2:] == area[2:] and export.blend_scale <= self._scale
        if is_exact or not export.has_fine_images:
            layers = export.layers(theme, area.width, area.height)
        else:
            layers = self._resized(export.finest_layers(theme), 1)
        if not any(layer.any() for layer in layers.values()):
            notice(f"{export.folder} has no weight anywhere, so it changes no wall")
        if (no_wall := export.no_wall(area.width, area.height)) is not None:
            self._is_sky = no_wall[part]
            self._patch.remove_walls(self._inside, self._is_sky)
        else:  # It wrote the sky as its first wall, so any other weight there is a real wall.
            first = layers.get(theme.wall_ids.get(export.first_wall, NO_WALL))
            self._is_sky &= first is not None and first[part] == 255
        self._write(layers, 1, self._is_sky)
        self.add_texels_of(export, theme)

    def add_texels_of(self, export: Export, theme: Theme) -> None:
        """Write the detail of an export whose plain weights are in place already."""
        if self._scale > 1 and (export.has_fine_images or export.is_painted_over):
            is_own_size = export.area[2:] == self._area[2:] and not export.is_painted_over
            scale = min(export.blend_scale, self._scale) if is_own_size else self._scale
            layers = self._resized(export.finest_layers(theme), scale)
            self._write(layers, scale, ~self._patch.has_wall(self._inside))

    def lay_over(self, layers: Layers) -> None:
        """What the layers leave of full weight is shared among the walls that were there."""
        patch, scale = self._patch, self._scale
        layers = self._resized(layers, scale)
        before = Patch(patch.cells.cut(patch.cells.area), patch.theme)
        for piece in pieces(self._inside, scale):
            part = piece.scaled(scale).within(self._area.scaled(scale))
            left = remainder(layer[part] for layer in layers.values())
            if (is_covered := (left < 255) & patch.has_wall(piece, scale)).any():
                kept = before.read(piece, scale) * (left * is_covered / np.float32(255))[..., None]
                for wall, layer in layers.items():
                    kept[..., wall] += layer[part] * is_covered
                patch.write(piece, kept, scale)

    def _resized(self, layers: Layers, scale: int) -> dict[int, Layer]:
        _, _, width, height = self._area.scaled(scale)
        check_area(width, height, "texels")
        return {wall: resized(layer, width, height) for wall, layer in layers.items()}

    def _write(self, layers: Layers, scale: int, left_alone: Mask) -> None:
        """If wall 0 has no layer of its own, it gets what the others leave."""
        for piece in pieces(self._inside, scale):
            part = piece.scaled(scale).within(self._area.scaled(scale))
            parts = {wall: layer[part] for wall, layer in layers.items()}
            if 0 not in parts:
                parts[0] = remainder(parts.values())
            shares = _stacked(parts, self._patch.wall_count)
            if (skipped := left_alone[piece.within(self._inside)]).any():
                shares[enlarged(skipped, scale)] = 0
            self._patch.write(piece, shares, scale)


def _covered_area(world: World, export: Export | None, path: Path, region: Sequence[int] | None) -> Rect:
    """By default the whole map, but an export keeps its place in an endless world or one of its own size."""
    if region is not None:
        area = checked_region(world, region)
    elif export and (world.height is None or export.manifest["world_size"] == [world.width, world.height]):
        area = export.area
    elif world.bounds.area > MAX_IMPORTED_CELLS:
        size = f"one of over {MAX_IMPORTED_CELLS:,} cells" if world.height else "an endless one"
        raise BadValue(
            f"{path} would cover the whole world, which it cannot for {size}; "
            "give a region (--blendmap-region)"
        )
    else:
        area = world.bounds
    if area.area > MAX_IMPORTED_CELLS:
        raise BadValue(
            f"{path} would cover {area.width:,}x{area.height:,} cells, past the limit of "
            f"{MAX_IMPORTED_CELLS:,}; give a smaller region"
        )
    return area


def _has_weight(layers: Layers) -> Mask:
    return np.asarray(reduce(np.logical_or, layers.values()), np.bool_)


def _stacked(layers: Layers, wall_count: int) -> Layer:
    """[y, x, wall] shares from layers of one size."""
    shape = next(iter(layers.values())).shape
    shares = np.zeros((*shape, wall_count), np.result_type(np.uint8, *layers.values()))
    for wall, layer in layers.items():
        shares[..., wall] = layer
    return shares
