"""Maps as pictures: a pixel a block, in the theme's map colours."""

import re
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.files.export.manifest import is_exported
from minegl.files.grids import TooLarge, check_map_size, row_bands
from minegl.files.maps.legend import Legend
from minegl.files.notices import notice
from minegl.files.png import write_png
from minegl.images import read_image
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

CLEAR = 2**24  # This stands for a transparent pixel. The colours, as 0xRRGGBB, are all below it.
PURE_WEIGHTS = {0x000000, 0xFF0000, 0x00FF00, 0x0000FF}  # A blendmap has these where walls do not mix.


def read_picture(path: Path, legend: Legend) -> Grid:
    _check_header(path, legend)
    rgba = np.asarray(read_image(path))
    pixels = rgba.view(">u4")[..., 0] >> 8  # Each pixel's four bytes as one number, without the alpha.
    pixels[rgba[..., 3] < 128] = CLEAR
    exact = _blocks_by_colour(legend.theme) | _legend_colours(legend)
    is_other = np.zeros(CLEAR + 1, bool)
    is_other[pixels] = True
    is_other[[*exact, CLEAR]] = False
    others = np.flatnonzero(is_other)

    table = np.zeros(CLEAR + 1, np.uint8)
    table[list(exact)] = list(exact.values())
    table[others] = _nearest(others, exact) if legend.rest is None else legend.rest
    blocks: Grid = table[pixels]
    if len(others) and legend.rest is None:
        y, x = divmod(int(is_other[pixels].argmax()), pixels.shape[1])
        colour = f"#{pixels[y, x]:06x}"
        name = next(name for name, block in legend.theme.block_ids.items() if block == blocks[y, x])
        like_weights = PURE_WEIGHTS.issuperset(others[:5].tolist())
        doubt = " looks like a blendmap, which holds walls and goes with --blendmap" if like_weights else ""
        notice(
            f"{path}{doubt}: colours that are no block's became the nearest ({len(others):,} in all), "
            f'such as {colour} at x={x}, y={y}, now {name}; to choose, add --legend "{colour}=air"'
        )
    return blocks


def write_picture(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
    owners = _blocks_by_colour(theme)
    for block in theme.blocks.values():
        owner = theme.blocks[owners[int.from_bytes(block.colour)]]
        if owner is not block and (blocks == block.id).any():
            raise BadValue(
                f"{block.name} would come back from a PNG as {owner.name}, which has the same colour; "
                "give it its own in the theme, or use another format"
            )
    pixels = (theme.map_colours.take(blocks[rows], axis=0) for rows in row_bands(blocks))
    write_png(file, blocks.shape[1], blocks.shape[0], pixels)


def _check_header(path: Path, legend: Legend) -> None:
    """Refuse a picture that is too large, or an export's image, before its pixels are read."""
    # Pillow's warning about a large picture would only repeat our own limit, which is lower.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file)
        except Image.DecompressionBombError:
            raise TooLarge(path) from None
        except (OSError, ValueError) as error:
            raise MineglError(f"{path} is damaged, or is no picture; save it again as a PNG") from error
    if not legend.entries and is_exported(path, image):
        raise MineglError(
            f"{path} is part of a blendmap export, not a map of blocks; open the export's folder, bring it "
            'in with --blendmap, or say what its colours mean, as in --legend "#000000=air,*=earth"'
        )
    check_map_size(path, *image.size)


def _blocks_by_colour(theme: Theme) -> dict[int, int]:
    """Where blocks share a colour, it goes to the lowest id."""
    return {
        int.from_bytes(block.colour): number for number, block in sorted(theme.blocks.items(), reverse=True)
    }


def _legend_colours(legend: Legend) -> dict[int, int]:
    for label in legend.entries:
        if not re.fullmatch("#[0-9a-f]{6}", str(label)):
            raise BadValue(f'a picture\'s legend names colours, as in "#ffffff=air", not {label!r}')
    return {int(str(label)[1:], 16): block for label, block in legend.entries.items()}


def _nearest(colours: NDArray[np.intp], blocks: dict[int, int]) -> Grid:
    """For each colour, the block whose own is nearest."""
    channels = [(colours >> shift & 255).astype(np.int32) for shift in (16, 8, 0)]
    nearest, least = np.zeros(len(colours), np.uint8), np.full(len(colours), 2**30, np.int32)
    for colour, block in blocks.items():
        distance = sum(
            (ours - theirs) ** 2 for ours, theirs in zip(channels, colour.to_bytes(3), strict=True)
        )
        nearest[distance < least] = block
        least = np.minimum(least, distance)
    return nearest
