"""What another engine needs beside the blendmaps for the same scene: textures, shaders and cells."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from minegl.files.export import godot
from minegl.files.export.manifest import MARK
from minegl.files.export.portable import FineImages, Shader, wall_shader
from minegl.files.export.weights import Sheet, sheets_of
from minegl.files.json_text import encode_objects
from minegl.files.png import PngWriter
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.texture import Texture
from minegl.threads import Pool
from minegl.world.chunker import coverage, fine_planes
from minegl.world.patch import Patch
from minegl.world.world import World

BLOCKS, COVERAGE = "bundle/blocks.png", "bundle/coverage.png"
HEIGHTS, CUBES = "bundle/overland_heights.png", "bundle/overland_cubes.png"
WALL_MIX = "bundle/wall_mix.glsl"
FINE_CELLS = "bundle/fine_cells.png"
SHAPES = "bundle/shapes.png"
BAND = 2**21  # texels that are read at once


def cell_grids(blocks: Grid, walls: Grid) -> dict[str, Grid]:
    """The images that have a texel a block at any scale, for one band of the region."""
    return {BLOCKS: blocks, COVERAGE: coverage(walls)}


class Bundle:
    """All its files but those of `cell_grids`, which are written along with the blendmaps."""

    def __init__(
        self,
        world: World,
        region: Rect,
        *,
        plain_blendmaps: bool,
        has_detail: bool,
        has_art: bool,
        for_godot: bool,
    ) -> None:
        """`plain_blendmaps` says that the export's own are rgb at scale 1, as the wall mix reads them.

        `has_detail` says that some cell of the region is painted finely. Without `has_art`, the images of
        single textures and of the overland are left out, since Godot's scene reads none of them.
        """
        fine_scale = world.blend_scale if has_detail else 1
        if for_godot:
            godot.check_size(region, fine_scale)
        self._region, self._has_art = region, has_art
        self._grids: dict[str, tuple[int, Callable[[Rect], Grid]]] = {}
        """Images of the region: for each, its texels a block, and a function that gives a band of it."""
        self._images: dict[str, Image.Image] = {}
        theme = world.theme
        walls = self._wall_mix(world, plain_blendmaps, fine_scale)
        self._texts = {WALL_MIX: walls.glsl}
        if for_godot:
            scene = godot.Scene(world, region, walls)
            self._images |= scene.images
            self._grids |= scene.grids
            self._texts |= scene.texts
        self.manifest = {
            "block_grid": BLOCKS,
            "coverage": COVERAGE,
            "sharpness": theme.sharpness,
            "pixel_art": theme.pixel_art,
            "wall_mix": {"glsl": WALL_MIX, "uniforms": walls.uniforms},
            "objects": json.loads(encode_objects(world.objects)),
            "walls": [
                {"id": wall.id, "name": wall.name}
                | self._add(f"walls/{wall.name}", wall.texture)
                | {"sharpness": wall.sharpness, "warp": wall.warp, "square": wall.square}
                for wall in theme.walls
            ],
            "blocks": [
                {"id": block.id, "name": block.name, "solid": block.solid, "opaque": block.opaque}
                | self._add(f"blocks/{block.name}", block.texture)
                | {"frames": block.texture.frame_count, "fps": block.fps}
                | {"variants": block.texture.variant_count, "size": list(block.size)}
                for block in theme.blocks.values()
            ],
            "overland": {"ground": world.ground} | (self._add_overland(world) if has_art else {}),
        }
        if world.has_shapes and any(world.shapes(*band).any() for band in region.bands(BAND)):
            self._grids[SHAPES] = 1, lambda band: world.shapes(*band)
            self.manifest["shape_grid"] = SHAPES
        self.files = [BLOCKS, COVERAGE, *self._images, *self._grids, *self._texts]

    def write(self, folder: Path) -> None:
        marked = PngImagePlugin.PngInfo()
        marked.add(MARK, b"")

        def save(name: str) -> None:
            # Saving changes an image's state, so each thread saves a copy.
            self._images[name].copy().save(folder / name, compress_level=3, icc_profile=None, pnginfo=marked)

        with Pool() as pool:  # Pillow compresses without the GIL.
            list(pool.map(save, self._images))
        for name, text in self._texts.items():
            (folder / name).write_text(text, "utf-8", newline="\n")
        for name, (scale, read) in self._grids.items():
            with (folder / name).open("wb") as file:
                writer = PngWriter(file, *self._region.scaled(scale)[2:], flat=True, mark=MARK)
                for band in self._region.bands(BAND // scale**2):
                    writer.write(read(band))

    def _wall_mix(self, world: World, plain_blendmaps: bool, fine_scale: int) -> Shader:
        def patch(band: Rect) -> Patch:
            return Patch(world.cells(band), world.theme)

        def weights(sheet: Sheet, band: Rect) -> Grid:
            return sheet.paint(patch(band).bases(band))

        def fine_weights(plane: int, band: Rect) -> Grid:
            return fine_planes(patch(band), band, fine_scale)[plane, ..., :3]

        sheets = sheets_of("rgb", world.theme)
        files, fine = [sheet.file for sheet in sheets], None
        if not plain_blendmaps:
            files = [f"bundle/{file}" for file in files]
            self._grids |= {f"bundle/{sheet.file}": (1, partial(weights, sheet)) for sheet in sheets}
        if fine_scale > 1:
            fine = FineImages(fine_scale, [f"bundle/fine_{sheet.file}" for sheet in sheets], FINE_CELLS)
            for plane, file in enumerate([*fine.weights, fine.cells]):
                self._grids[file] = fine_scale, partial(fine_weights, plane)
        shader = wall_shader(world.theme, self._region, "bundle/wall", files, COVERAGE, fine)
        self._images |= shader.images
        return shader

    def _add(self, stem: str, texture: Texture) -> dict[str, Any]:
        entry: dict[str, Any] = {"scale": texture.scale, "span": list(texture.span)}
        if not self._has_art:
            return entry
        # No material has a dot in its name, so a height map's file cannot be another material's.
        files = {"texture": f"bundle/{stem}.png"}
        files |= {kind: f"bundle/{stem}.{kind}.png" for kind in ("height", "normal")}
        images = texture.image, texture.heights, _normal_map(texture)
        self._images |= zip(files.values(), images, strict=True)
        return files | entry

    def _add_overland(self, world: World) -> dict[str, Any]:
        overland, inside = world.overland, self._region & world.bounds
        self._images |= {
            HEIGHTS: Image.fromarray(overland.heights[:, inside.x : inside.right]),
            CUBES: Image.fromarray(overland.columns(inside.x, inside.right).reshape(-1, inside.width)),
        }
        rows, levels = len(overland.heights), overland.levels
        return {"heights": HEIGHTS, "cubes": CUBES, "x": inside.x, "rows": rows, "levels": levels}


def _normal_map(texture: Texture) -> Image.Image:
    """The normals that minegl lights with, with green up as in OpenGL, Godot and Unity."""
    right, down = ((np.asarray(one, np.float32) - 128) / 127 for one in texture.relief_map.split()[:2])
    out = np.sqrt(np.maximum(1 - right**2 - down**2, 0))
    return Image.fromarray(np.clip(128.5 + 127 * np.dstack([right, -down, out]), 0, 255).astype(np.uint8))
