"""Maps as pictures: a pixel a block, in the theme's map colours."""

import re
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.files.grids import TooLarge, check_map_size, row_bands
from minegl.files.maps.legend import Legend, notice
from minegl.files.png import write_png
from minegl.images import read_image
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

CLEAR = 2**24  # stands for a transparent pixel, after all the colours 0xRRGGBB


def read_picture(path: Path, legend: Legend) -> Grid:
    _check_size(path)
    rgba = np.asarray(read_image(path))
    pixels = rgba.view(">u4")[..., 0] >> 8
    pixels[rgba[..., 3] < 128] = CLEAR
    present = np.zeros(CLEAR + 1, bool)
    present[pixels] = True
    exact = _blocks_by_colour(legend.theme) | _legend_colours(legend)
    present[[*exact, CLEAR]] = False
    others = np.flatnonzero(present)

    table = np.zeros(CLEAR + 1, np.uint8)
    table[list(exact)] = list(exact.values())
    table[others] = _nearest(others, exact) if legend.rest is None else legend.rest
    if len(others) and legend.rest is None:
        y, x = divmod(int(present[pixels].argmax()), pixels.shape[1])
        colour, names = (
            f"#{pixels[y, x]:06x}",
            {block: name for name, block in legend.theme.block_ids.items()},
        )
        notice(
            f"{path}: colours that are no block's became the nearest ({len(others):,} in all), such as "
            f"{colour} at x={x}, y={y}, now {names[int(table[pixels[y, x]])]}; "
            f'to choose, add --legend "{colour}=air"'
        )
    blocks: Grid = table[pixels]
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


def _check_size(path: Path) -> None:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # our limit is below Pillow's
        try:
            size = Image.open(file).size
        except Image.DecompressionBombError:
            raise TooLarge(path) from None
        except (OSError, ValueError) as error:
            raise MineglError(f"{path} is damaged, or is no picture; save it again as a PNG") from error
    check_map_size(path, *size)


def _blocks_by_colour(theme: Theme) -> dict[int, int]:
    return {
        int.from_bytes(block.colour): number for number, block in sorted(theme.blocks.items(), reverse=True)
    }


def _legend_colours(legend: Legend) -> dict[int, int]:
    for label in legend.entries:
        if not re.fullmatch("#[0-9a-f]{6}", str(label)):
            raise BadValue(f'a picture\'s legend names colours, as in "#ffffff=air", not {label!r}')
    return {int(str(label)[1:], 16): block for label, block in legend.entries.items()}


def _nearest(colours: NDArray[np.intp], blocks: dict[int, int]) -> Grid:
    channels = [(colours >> shift & 255).astype(np.int32) for shift in (16, 8, 0)]
    nearest, least = np.zeros(len(colours), np.uint8), np.full(len(colours), 2**30, np.int32)
    for colour, block in blocks.items():
        distance = sum(
            (ours - theirs) ** 2 for ours, theirs in zip(channels, colour.to_bytes(3), strict=True)
        )
        nearest[distance < least] = block
        least = np.minimum(least, distance)
    return nearest
