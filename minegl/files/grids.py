"""What the map formats and the blendmap export share about whole grids."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.limits import MAX_IMPORTED_CELLS, MAX_WIDTH
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

MAX_LAYER_CELLS = 4 * MAX_IMPORTED_CELLS  # in all the layers of a map that are read


class TooLarge(MineglError):
    def __init__(self, path: Path, size: str = "too large") -> None:
        super().__init__(
            f"{path} is {size}: the limit for a map is {MAX_IMPORTED_CELLS:,} cells, "
            f"and {MAX_WIDTH:,} across; crop it"
        )


def check_map_size(path: Path, width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise MineglError(f"{path} has no cells; a map needs at least one")
    if width > MAX_WIDTH or width * height > MAX_IMPORTED_CELLS:
        raise TooLarge(path, f"{width:,}x{height:,}" if width * height < 10**30 else "too large")


def check_layer_sizes(path: Path, layers: list[Rect]) -> None:
    for layer in layers:
        check_map_size(path, layer.width, layer.height)
    if sum(layer.area for layer in layers) > MAX_LAYER_CELLS:
        raise TooLarge(path, "too large in all its layers together (--map-layer reads one)")


def row_bands(grid: NDArray[Any]) -> list[slice]:
    """Slices that cut a grid's rows into bands small enough to work on at once."""
    return [slice(band.y, band.bottom) for band in Rect(0, 0, grid.shape[1], grid.shape[0]).bands()]


def wall_colours(theme: Theme) -> Grid:
    """[wall, 3]: the map colour of the first block that has each wall, or else its texture's mean."""
    owned = {block.wall: block.colour for _, block in sorted(theme.blocks.items(), reverse=True)}
    colours = [
        owned.get(wall.id) or np.asarray(wall.texture.image)[..., :3].mean(axis=(0, 1))
        for wall in theme.walls
    ]
    return np.array(colours).astype(np.uint8)
