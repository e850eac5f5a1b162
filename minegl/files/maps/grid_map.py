"""What text maps, arrays and pictures share: each is one grid, with a label in every cell."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from minegl.files.maps.contents import Contents
from minegl.files.maps.legend import Label, Legend
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme


class GridMap(ABC):
    """A file that has been read. Reading it gives the notices of what was assumed."""

    contents: Contents
    extras: list[str]
    """What the file has that a new one of the same blocks would not, such as comments."""

    @abstractmethod
    def __init__(self, path: Path, file: BinaryIO, legend: Legend) -> None:
        """`path` is for messages."""

    @abstractmethod
    def spellings(self) -> dict[int, Label]:
        """The label to write for each block or liquid that this file can hold."""

    @abstractmethod
    def edited(self, where: NDArray[np.bool_], contents: Contents, spellings: Mapping[int, Label]) -> bytes:
        """The file with new contents in the chosen cells, and all else as it was."""

    @staticmethod
    @abstractmethod
    def write(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
        """Write a new map."""

    @staticmethod
    def usual_theme(path: Path) -> Theme:
        """The theme to read a file with, if the user names none."""
        return Theme.built_in()

    @staticmethod
    @abstractmethod
    def may_have_extras(data: bytes) -> bool:
        """A quick look at a file that is about to be replaced, which spares reading most."""
