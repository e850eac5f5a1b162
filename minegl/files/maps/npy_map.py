"""Maps as NumPy arrays, of block ids or names."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.files.grids import check_map_size
from minegl.files.maps.contents import Contents
from minegl.files.maps.legend import Label, Legend, encode, parse_label
from minegl.files.maps.table import Table
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme


class ArrayMap(Table):
    def __init__(self, path: Path, file: BinaryIO, legend: Legend) -> None:
        self.path, self.legend = path, legend
        try:
            self._cells = cells = _read_array(path, file)
        except (ValueError, OverflowError, SyntaxError, TokenError) as error:
            raise MineglError(
                f"{path} is damaged, or is no array of numbers or names; write it again with numpy.save"
            ) from error
        codes, values = encode(cells.view(np.uint8) if cells.dtype == bool else cells, path)
        texts = (one.decode(errors="replace") if isinstance(one, bytes) else str(one) for one in values)
        self.interpret(codes, [parse_label(text) for text in texts], range(1, len(codes) + 1))

    def can_hold(self, label: Label) -> bool:
        dtype = self._cells.dtype
        if dtype.kind in "SU":
            return dtype.kind == "U" or str(label).isascii()
        return isinstance(label, int) and abs(label) < 2**63 and np.array(label).astype(dtype).item() == label

    def edited(self, where: NDArray[np.bool_], contents: Contents, spellings: Mapping[int, Label]) -> bytes:
        distinct, places = np.unique(contents[where], return_inverse=True)
        dtype = self._cells.dtype
        labels = np.array(
            [spellings[one] for one in distinct.tolist()], dtype.kind if dtype.kind in "SU" else dtype
        )
        # An array of names grows wider if a new name is longer.
        cells = self._cells.astype(max(dtype, labels.dtype, key=lambda one: one.itemsize))
        cells[where] = labels[places]
        np.save(file := BytesIO(), cells)
        return file.getvalue()

    @staticmethod
    def write(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
        # numpy.save would write through a handle of its own, on which a full disk can go unnoticed.
        npy.write_array_header_1_0(file, npy.header_data_from_array_1_0(blocks))
        file.write(blocks.data)

    @staticmethod
    def may_have_extras(data: bytes) -> bool:
        return b"'|u1'" not in data[:128]


def _read_array(path: Path, file: BinaryIO) -> NDArray[Any]:
    """The header is checked before the cells are read, and a pickle is never read."""
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, is_fortran, dtype = read_header(file)
    if dtype.hasobject:
        raise ValueError("it holds Python objects")
    if len(shape) != 2 or dtype.kind not in "biufSU":
        raise MineglError(
            f"{path} holds {dtype.name} of shape {shape}; a map is a 2D array of numbers or names"
        )
    check_map_size(path, shape[1], shape[0])
    return np.frombuffer(file.read(), dtype, shape[0] * shape[1]).reshape(
        shape, order="F" if is_fortran else "C"
    )
