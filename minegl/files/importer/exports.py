"""Reads an export back, by its manifest."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.files.atomic import explaining
from minegl.files.export.manifest import MANIFEST, export_holding, file_checksum, is_manifest, read_manifest
from minegl.files.importer.layers import Layer, layers_of, read_images, remainder, resized
from minegl.files.json_text import decode_objects
from minegl.files.notices import listed, notice, wrong_theme
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.shapes import Shape
from minegl.theme.theme import Theme
from minegl.world.channels import other_values
from minegl.world.objects import MapObject


class Export:
    def __init__(self, path: Path) -> None:
        """`path` is the export's folder or its manifest."""
        self.folder = folder = path.parent if path.name == MANIFEST else path
        if not (folder / MANIFEST).exists():
            raise MineglError(
                f"there is no {folder / MANIFEST}; give an export's folder, or bring in plain images "
                "with --blendmap"
            )
        if (manifest := read_manifest(folder)) is None:
            raise MineglError(
                f"{folder / MANIFEST} is damaged, was edited, or is not from this minegl; export it again, "
                "or remove it and bring in the images with --blendmap"
            )
        if "unfinished" in manifest:
            raise MineglError(f"the export to {folder} was cut short; run it again")
        self.manifest = manifest
        self.area = Rect(*manifest["origin"], *manifest["size"])
        """The cells that were exported."""
        names = [name for channels in manifest["channels"].values() for name in channels]
        self.first_wall: str = manifest["remainder"] or names[0]
        """The wall that a cell with no wall was written as."""
        self.walls = {self.first_wall, *filter(None, names)}
        """The names of all the walls that its theme had."""
        self.blend_scale: int = manifest.get("blend_scale", 1)
        self._read_already: dict[tuple[str, ...], dict[str, Layer]] = {}
        self._names: list[str | None] = names

    @property
    def has_fine_images(self) -> bool:
        """Whether it has finely painted cells. They count only while its blendmaps are unchanged."""
        return bool(self.manifest.get("fine")) and not self._blendmaps_changed

    @property
    def is_painted_over(self) -> bool:
        """Whether its blendmaps have more than a texel a block, and have been changed since the export."""
        return self.manifest["scale"] > 1 and self._blendmaps_changed

    @cached_property
    def _blendmaps_changed(self) -> bool:
        return bool(self._changed_chunks) or any(map(self._has_changed, self.manifest["channels"]))

    @cached_property
    def _changed_chunks(self) -> dict[Rect, list[str]]:
        """The cells and the files of each chunk that has been painted on since the export."""
        if not (chunks := self.manifest["chunks"]):
            return {}
        changed, side = {}, chunks["blocks"]
        for chunk in self.area.aligned(side).tiles(side, side):
            patterns = (chunks["files"][file] for file in self.manifest["channels"])
            names = [pattern.format(cx=chunk.x // side, cy=chunk.y // side) for pattern in patterns]
            if any((self.folder / name).exists() and self._has_changed(name) for name in names):
                changed[chunk] = names
        return changed

    def layers(self, theme: Theme, width: int, height: int) -> dict[int, Layer]:
        """The plain weights by the theme's wall ids, at this size. Fine cells have their bases."""
        return self._matched(self._exact_layers(), theme, width, height)

    def finest_layers(self, theme: Theme) -> dict[int, Layer]:
        """The weights by the theme's wall ids, with all the detail that the export has."""
        files, scale = list(self.manifest["channels"]), self.manifest["scale"]
        if self.has_fine_images:
            files, scale = [self.manifest["fine"][file] for file in files], self.blend_scale
        elif not self.is_painted_over:
            return self.layers(theme, *self.area[2:])
        return self._matched(self._read(files), theme, *self.area.scaled(scale)[2:])

    def _matched(self, named: dict[str, Layer], theme: Theme, width: int, height: int) -> dict[int, Layer]:
        """Layers by name, as layers of this size by the theme's ids."""
        layers = {name: resized(layer, width, height) for name, layer in named.items()}
        if self.first_wall not in layers:
            layers[self.first_wall] = remainder([np.zeros((height, width), np.uint8), *layers.values()])
        if missing := [repr(name) for name in layers if name not in theme.wall_ids and layers[name].any()]:
            raise wrong_theme("wall", listed(missing), self.folder)
        return {theme.wall_ids[name]: layer for name, layer in layers.items() if name in theme.wall_ids}

    def no_wall(self, width: int, height: int) -> NDArray[np.bool_] | None:
        """Which cells have no wall, at this size. Only a bundle says, or a finely painted world."""
        if not (file := (self.manifest["bundle"] or self.manifest).get("coverage")):
            return None
        [channels] = read_images(self.folder / file)
        return resized(channels[0], width, height) < 128

    def blocks(self, theme: Theme) -> Grid:
        """The bundle's blocks, matched to the theme's by name."""
        bundle = self.manifest["bundle"]
        names = {0: "air"} | {block["id"]: block["name"] for block in bundle["blocks"]}
        grid = self._read_ids(bundle["block_grid"], names, "the manifest's block ids")
        matched = {number: theme.block_ids[name] for number, name in names.items() if name in theme.block_ids}
        if missing := [repr(names[number]) for number in sorted(other_values(grid, matched))]:
            raise wrong_theme("block", listed(missing), self.folder)
        table = np.zeros(256, np.uint8)
        table[list(matched)] = list(matched.values())
        return table.take(grid)

    def shapes(self) -> Grid | None:
        """The shapes of the bundle's blocks, or None if all are full."""
        file = (self.manifest["bundle"] or {}).get("shape_grid")
        return self._read_ids(file, range(len(Shape)), "the ids of shapes") if file else None

    def _read_ids(self, file: str, known: Collection[int], noun: str) -> Grid:
        [[grid, *_]] = read_images(path := self.folder / file)
        if grid.shape[::-1] != self.area[2:] or grid.dtype != np.uint8 or other_values(grid, known):
            raise MineglError(
                f"{path} must be {self.area.width}x{self.area.height}, with {noun} as 8-bit greys; "
                "restore it, or export again"
            )
        return grid

    def objects(self) -> list[MapObject]:
        """The bundle's objects, measured from the region's top left."""
        objects = decode_objects(json.dumps((self.manifest["bundle"] or {}).get("objects", [])).encode())
        return [replace(one, x=one.x - self.area.x, y=one.y - self.area.y) for one in objects]

    def _exact_layers(self) -> dict[str, Layer]:
        """By name, and at a texel a block, unless someone has painted on the images since the export."""
        files, scale = list(self.manifest["channels"]), self.manifest["scale"]
        if (scale == 1 and not self.manifest.get("unscaled")) or self._blendmaps_changed:
            return self._read(files)
        if unscaled := self.manifest.get("unscaled"):
            if all((self.folder / name).exists() for name in unscaled.values()):
                return self._read([unscaled[file] for file in files])
            notice(f"{self.folder} has lost its unscaled images, so the weights are averaged and not exact")
            return self._read(files)
        # Without unscaled images every cell was pure, and its wall has over half of each texel at its centre.
        middles = (scale - 1) // 2, scale // 2
        layers = {}
        for name, layer in self._read(files).items():
            if name != self.first_wall:
                least = np.min([layer[y::scale, x::scale] for y in middles for x in middles], axis=0)
                layers[name] = (least > 127) * np.uint8(255)
        return layers

    def _read(self, files: Sequence[str]) -> dict[str, Layer]:
        if (key := tuple(files)) not in self._read_already:
            layers = self._layers_in(files)
            if self._changed_chunks:
                layers = self._with_changed_chunks(layers)
            self._read_already[key] = {
                name: one for name, one in zip(self._names, layers, strict=True) if name
            }
        return self._read_already[key]

    def _layers_in(self, files: Sequence[str]) -> list[Layer]:
        return layers_of(read_images(*(self.folder / file for file in files)), self.manifest["layout"])

    def _with_changed_chunks(self, whole: list[Layer]) -> list[Layer]:
        """The layers of the whole images, with those chunks laid over them. A chunk's border is left out."""
        scale, pad = self.manifest["scale"], self.manifest["chunks"]["pad"]
        texels = self.area.scaled(scale)
        layers = [resized(layer, texels.width, texels.height).copy() for layer in whole]
        for chunk, files in self._changed_chunks.items():
            padded, inside = chunk.grown(pad).scaled(scale), chunk.scaled(scale) & texels
            for layer, painted in zip(layers, self._layers_in(files), strict=True):
                layer[inside.within(texels)] = resized(painted, *padded[2:])[inside.within(padded)]
        return layers

    def _has_changed(self, name: str) -> bool:
        with explaining("read", self.folder / name):
            return bool(file_checksum(self.folder / name) != self.manifest["files"][name])


def find_export(paths: Sequence[Path], layout: str | None) -> Export | None:
    """The export that these paths stand for: its folder, its manifest, or any of its blendmaps."""
    first = paths[0]
    if len(paths) == 1 and (first.name == MANIFEST or (first / MANIFEST).exists()):
        export = Export(first)
        if layout not in (None, own := export.manifest["layout"]):
            raise MineglError(f"{first} is an export in the layout {own}, not {layout}; leave the layout out")
        return export
    if layout is None and is_manifest(first.parent / MANIFEST):
        Export(first.parent)  # This refuses a damaged one, since the layout should have come from it.
    if (folder := export_holding(first)) is None or any(export_holding(path) != folder for path in paths[1:]):
        return None
    export = Export(folder)
    for path in paths:
        if path.resolve().relative_to(folder).as_posix() not in export.manifest["channels"]:
            raise MineglError(f"{path} is part of an export, but not its blendmap; give the folder, {folder}")
    return export if layout in (None, export.manifest["layout"]) else None
