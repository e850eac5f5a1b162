"""Maps as NumPy arrays, of block ids or names."""

from pathlib import Path
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from minegl.errors import MineglError
from minegl.files.grids import check_map_size
from minegl.files.maps.legend import Legend, encode, parse_label
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme


def read_npy(path: Path, legend: Legend) -> Grid:
    try:
        cells = np.lib.format.open_memmap(path, "r")  # This reads only the header, and never a pickle.
    except (ValueError, OverflowError, SyntaxError, TokenError) as error:
        raise MineglError(
            f"{path} is damaged, or is no array of numbers or names; write it again with numpy.save"
        ) from error
    if cells.ndim != 2 or cells.dtype.kind not in "biufSU":
        raise MineglError(
            f"{path} holds {cells.dtype.name} of shape {cells.shape}; a map is a 2D array of numbers or names"
        )
    check_map_size(path, cells.shape[1], cells.shape[0])
    codes, values = encode(cells.view(np.uint8) if cells.dtype == bool else cells, path)
    texts = (value.decode(errors="replace") if isinstance(value, bytes) else str(value) for value in values)
    return legend.read_cells(path, codes, [parse_label(text) for text in texts], range(1, len(codes) + 1))


def write_npy(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
    # numpy.save would write through a handle of its own, on which a full disk can go unnoticed.
    np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(blocks))
    file.write(blocks.data)
