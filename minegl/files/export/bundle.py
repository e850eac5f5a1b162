"""What another engine needs beside the blendmaps for the same scene: textures, blocks and the overland."""

from pathlib import Path
from typing import Any

from PIL import Image, PngImagePlugin

from minegl.files.export.manifest import MARK
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.texture import Texture
from minegl.world.chunker import coverage
from minegl.world.world import World

BLOCKS, COVERAGE = "bundle/blocks.png", "bundle/coverage.png"
HEIGHTS, CUBES = "bundle/overland_heights.png", "bundle/overland_cubes.png"


def cell_grids(blocks: Grid, walls: Grid) -> dict[str, Grid]:
    """The images that have a texel a block at any scale, for one band of the region."""
    return {BLOCKS: blocks, COVERAGE: coverage(walls)}


class Bundle:
    """The textures and the overland, which are small enough to hold in memory whole."""

    def __init__(self, world: World, region: Rect) -> None:
        theme, overland, inside = world.theme, world.overland, region & world.bounds
        self._images = {
            HEIGHTS: Image.fromarray(overland.heights[:, inside.x : inside.right]),
            CUBES: Image.fromarray(overland.columns(inside.x, inside.right).reshape(-1, inside.width)),
        }
        self.manifest = {
            "block_grid": BLOCKS,
            "coverage": COVERAGE,
            "sharpness": theme.sharpness,
            "pixel_art": theme.pixel_art,
            "walls": [
                {"id": wall.id, "name": wall.name} | self._add(f"walls/{wall.name}", wall.texture)
                for wall in theme.walls
            ],
            "blocks": [
                {"id": block.id, "name": block.name, "solid": block.solid, "opaque": block.opaque}
                | self._add(f"blocks/{block.name}", block.texture)
                | {"frames": block.texture.frame_count, "fps": block.fps}
                | {"variants": block.texture.variant_count, "size": list(block.size)}
                for block in theme.blocks.values()
            ],
            "overland": {
                "heights": HEIGHTS,
                "cubes": CUBES,
                "x": inside.x,
                "ground": world.ground,
                "rows": len(overland.heights),
                "levels": overland.levels,
            },
        }
        self.files = [BLOCKS, COVERAGE, *self._images]

    def write(self, folder: Path) -> None:
        marked = PngImagePlugin.PngInfo()
        marked.add(MARK, b"")
        for name, image in self._images.items():
            image.save(folder / name, compress_level=3, icc_profile=None, pnginfo=marked)

    def _add(self, stem: str, texture: Texture) -> dict[str, Any]:
        # No material has a dot in its name, so a height map's file cannot be another material's.
        files = {"texture": f"bundle/{stem}.png", "height": f"bundle/{stem}.height.png"}
        self._images |= {files["texture"]: texture.image, files["height"]: texture.heights}
        return files | {"scale": texture.scale, "span": list(texture.span)}
