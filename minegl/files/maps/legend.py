"""What the numbers and names in a map file mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError
from minegl.files.grids import row_bands
from minegl.files.maps.contents import LIQUID, contents_by_name
from minegl.files.notices import listed, notice
from minegl.theme.blocks import Block
from minegl.theme.theme import Theme

Label: TypeAlias = int | str
"""A cell as a file has it: a number, or a text after `fold_case`, which is "" for an empty cell."""
Codes: TypeAlias = NDArray[np.uint16]
"""Cells as indices into a list of a map's distinct labels."""
LegendLike: TypeAlias = str | Mapping[Any, int | str]

NO_TILE = -1  # Air in the CSV files of Tiled and of most level editors.
DOT = "."  # Air in maps that people type.
TILE_BITS = 2**28 - 1  # Tiled keeps a tile's flips in the four bits above these.
MAX_LABELS = 2**16
SAFE_TO_PASTE = re.compile(r"[\w#@. -]{1,40}")  # A label that needs no escape in a legend or a shell.
EXAMPLE = '"0=air,7=stone,*=earth"'


def fold_case(text: str) -> str:
    """Names match in any letter case, but a single character keeps its own, so "s" and "S" are two cells."""
    text = text.strip()
    return text.lower() if len(text) > 1 else text


def parse_label(text: str) -> Label:
    """`2`, `2.0`, `2,0` and `2e0` are all 2."""
    text = fold_case(text)
    try:
        number = float(re.sub(r",(?=00?$)", ".", text).replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return text
    return int(number) if number.is_integer() and "_" not in text else text


class Codebook(dict[str, int]):
    """Gives each spelling of a cell its label's code, so that it is parsed once. The empty cell is 0."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.labels: dict[Label, int] = {"": 0}

    def __missing__(self, text: str) -> int:
        self[text] = self.labels.setdefault(parse_label(text), len(self.labels))
        check_variety(len(self.labels), self._path)
        return self[text]


def encode(cells: NDArray[Any], path: Path) -> tuple[Codes, list[Any]]:
    """For each cell of a grid, the index of its value among the distinct ones; and those values."""
    bands = row_bands(cells)
    values = cells[:0, 0]
    for band in bands:
        values = np.union1d(values, np.unique(cells[band]))
        check_variety(len(values), path)
    codes = np.empty(cells.shape, np.uint16)
    for band in bands:
        codes[band] = np.searchsorted(values, cells[band])
    return codes, values.tolist()


def check_variety(count: int, path: Path) -> None:
    if count > MAX_LABELS:
        raise MineglError(f"{path} has more than {MAX_LABELS:,} different values, so it is no map of blocks")


@dataclass
class Legend:
    """The user's "0=air,7=stone,*=earth", and behind it the theme's own names.

    A meaning is a block's id, or `LIQUID` plus a liquid's.
    """

    theme: Theme
    entries: dict[Label, int] = field(default_factory=dict)
    rest: int | None = None
    """The meaning of `*`."""

    @classmethod
    def parse(cls, given: LegendLike | None, theme: Theme) -> "Legend":
        if isinstance(given, str):
            pairs = [entry.rsplit("=", 1) for entry in re.split("[,;]", given) if entry.strip()]
        else:
            pairs = [[str(key), str(value)] for key, value in (given or {}).items()]
        entries: dict[Label, int] = {}
        own_names = contents_by_name(theme)
        for pair in pairs:
            if len(pair) != 2 or not pair[0] or "=" in pair[0].strip()[1:]:
                raise BadValue(f"the legend's {'='.join(pair)!r} is not TILE=BLOCK; write it like {EXAMPLE}")
            label, name = parse_label(pair[0]), parse_label(pair[1].lower())
            try:
                block = own_names[name] if name in own_names else theme.block_id(name)
            except BadValue as error:
                raise BadValue(f"in the legend, {error}") from None
            if entries.setdefault(label, block) != block:
                raise BadValue(f"the legend gives {label} two meanings; leave one out")
        rest = entries.pop("*", None)
        return cls(theme, entries, rest)

    @cached_property
    def own_names(self) -> dict[str, int]:
        """The meanings of the names of the theme's blocks and liquids."""
        return contents_by_name(self.theme)

    def name_of(self, meaning: int) -> str:
        return next(name for name, other in self.own_names.items() if other == meaning)

    def find(self, *labels: Label) -> int | None:
        """The meaning that the user, or else the theme, gives to one of these labels."""
        for names in (self.entries, self.own_names):
            for label in labels:
                if label in names:
                    return names[label]  # type: ignore[index]
        return None

    def meaning_of_tile(self, number: int, *names: str) -> int | None:
        """For a map editor's tile, where 0 is air. None if nothing says what it is."""
        if (meaning := self.find(number, *names, *map(str.swapcase, names))) is not None:
            return meaning
        return self.rest if number else Block.AIR

    def liquid_of_tile(self, number: int, *names: str) -> int:
        """The id of the liquid that a tile stands for, or 0."""
        return max((self.meaning_of_tile(number, *names) or 0) - LIQUID, 0)

    def names(self, label: Label) -> bool:
        """Whether the label is the name of a block or liquid, or has an entry of its own."""
        return self.find(label) is not None

    def is_air(self, label: Label) -> bool:
        """Whether the label writes air out, which an empty cell does not."""
        block = self.find(label)
        return label in (0, NO_TILE, DOT) if block is None else label != "" and block == Block.AIR

    @property
    def filler(self) -> int:
        """The block for tiles that have no name: earth, or the theme's first."""
        return self.theme.block_ids.get("earth", min(self.theme.blocks))

    def report_unnamed(self, path: Path, unnamed: Sequence[Label], air: int, cause: str = "") -> None:
        """Say which tiles became the filler."""
        if tiles := sorted(set(unnamed), key=lambda label: (isinstance(label, int), label)):
            notice(
                f"{path}: tiles with no block's name became {self.theme.blocks[self.filler].name} "
                f"({listed([repr(tile) for tile in tiles], 12)}){cause}; "
                f"to choose, add {self.example(air, tiles[0])}"
            )

    def example(self, air: Label, tile: Label) -> str:
        """An option to paste, which works for this file and theme."""
        filler = self.theme.blocks[self.filler].name
        other = next((block.name for block in self.theme.blocks.values() if block.name != filler), filler)
        # -1 is air in any case, and a legend that began with it would look like an option.
        names = {tile: other} if air == NO_TILE else {tile: other, air: "air"}
        entries = [
            f"{label}={name}"
            for label, name in reversed(names.items())
            if SAFE_TO_PASTE.fullmatch(str(label))
        ]
        return f'--legend "{",".join([*entries, f"*={filler}"])}"'
