"""What the numbers and names in a map file mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError, suggest
from minegl.files.grids import row_bands
from minegl.files.notices import listed, notice
from minegl.theme.blocks import Block, Grid
from minegl.theme.theme import Theme

Label: TypeAlias = int | str
"""A cell as a file has it: a number, or a text in lower case, which is "" for an empty cell."""
Codes: TypeAlias = NDArray[np.uint16]
"""Cells as indices into a list of a map's distinct labels."""
LegendLike: TypeAlias = str | Mapping[Any, int | str]

NO_TILE = -1  # Air in the CSV files of Tiled and of most level editors.
DOT = "."  # Air in maps that people type.
TILE_BITS = 2**28 - 1  # Tiled keeps a tile's flips in the four bits above these.
MAX_LABELS = 2**16
SAFE_TO_PASTE = re.compile(r"[\w#@. -]{1,40}")  # A label that needs no escape in a legend or a shell.
TILE_NAME = re.compile(r"(?!(nan?|inf|null|none)$)[^\W\d][\w -]*")  # Words for a missing value are none.
EXAMPLE = '"0=air,7=stone,*=earth"'


def parse_label(text: str) -> Label:
    """`2`, `2.0`, `2,0` and `2e0` are all 2."""
    text = text.strip().lower()
    try:
        number = float(re.sub(r",(?=00?$)", ".", text).replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return text
    return int(number) if number.is_integer() and "_" not in text else text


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
    """The user's "0=air,7=stone,*=earth", and behind it the theme's own names."""

    theme: Theme
    entries: dict[Label, int] = field(default_factory=dict)
    rest: int | None = None
    """The block for `*`."""

    @classmethod
    def parse(cls, given: LegendLike | None, theme: Theme) -> "Legend":
        if isinstance(given, str):
            pairs = [entry.rsplit("=", 1) for entry in re.split("[,;]", given) if entry.strip()]
        else:
            pairs = [[str(key), str(value)] for key, value in (given or {}).items()]
        entries: dict[Label, int] = {}
        for pair in pairs:
            if len(pair) != 2 or not pair[0] or "=" in pair[0].strip()[1:]:
                raise BadValue(f"the legend's {'='.join(pair)!r} is not TILE=BLOCK; write it like {EXAMPLE}")
            try:
                label, block = parse_label(pair[0]), theme.block_id(parse_label(pair[1]))
            except BadValue as error:
                raise BadValue(f"in the legend, {error}") from None
            if entries.setdefault(label, block) != block:
                raise BadValue(f"the legend gives {label} two meanings; leave one out")
        rest = entries.pop("*", None)
        return cls(theme, entries, rest)

    def find(self, *labels: Label) -> int | None:
        """The block that the user, or else the theme, names by one of these labels."""
        for names in (self.entries, self.theme.block_ids):
            for label in labels:
                if label in names:
                    return names[label]  # type: ignore[index]
        return None

    def block_of_tile(self, number: int, *names: str) -> int | None:
        """The block for a map editor's tile, where 0 is air. None if nothing says what it is."""
        if (block := self.find(number, *names)) is not None:
            return block
        return self.rest if number else Block.AIR

    def names(self, label: Label) -> bool:
        """Whether the label is a block's name, or has an entry of its own."""
        return self.find(label) is not None

    def is_air(self, label: Label) -> bool:
        """Whether the label writes air out, which an empty cell does not."""
        block = self.find(label)
        return label in (0, NO_TILE, DOT) if block is None else bool(label) and block == Block.AIR

    def read_cells(
        self, path: Path, codes: Codes, labels: Sequence[Label], row_numbers: range | NDArray[np.int64]
    ) -> Grid:
        """The blocks of a table, whose numbers are block ids unless a -1 shows that they are tiles."""
        used = np.zeros(len(labels), bool)
        used[codes] = True
        present = {code: label for code, label in enumerate(labels) if used[code]}
        has_tiles = NO_TILE in present.values()
        table, wrong = np.zeros(len(labels), np.uint8), np.zeros(len(labels), bool)
        unnamed: list[Label] = []
        for code, written in present.items():
            label = _without_flips(written) if has_tiles else written
            if (block := self.find(written, label)) is not None:
                table[code] = block
            elif label in ("", NO_TILE):
                table[code] = Block.AIR
            elif self.rest is not None:
                table[code] = self.rest
            elif has_tiles and (label >= 0 if isinstance(label, int) else TILE_NAME.fullmatch(label)):
                table[code] = self.filler
                unnamed.append(label)
            elif label in (Block.AIR, DOT):
                table[code] = Block.AIR
            elif label in self.theme.blocks:
                table[code] = label
            else:
                wrong[code] = True
        if wrong.any():
            y, x = divmod(int(wrong[codes].argmax()), codes.shape[1])
            label = labels[codes.item(y, x)]
            air = next((air for air in (NO_TILE, 0, DOT, "") if air in present.values()), labels[codes[0, 0]])
            is_word = isinstance(label, str) and len(label) > 1
            hint = f" ({suggest(str(label), self.theme.block_ids)})" if is_word else ""
            cure = "correct it, delete the row if it holds headings," if is_word and y == 0 else "correct it,"
            raise MineglError(
                f"{path}, row {row_numbers[y]}, column {x + 1}: {label!r:.40} is no block of this theme"
                f"{hint}; {cure} or say what the cells mean, as in {self.example(air, label)}"
            )
        self.report_unnamed(path, unnamed, NO_TILE)
        return table[codes]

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


def _without_flips(label: Label) -> Label:
    """A tile's own number. Tiled writes a flipped one as 32 bits, with or without a sign."""
    if isinstance(label, int) and (TILE_BITS < label < 2**32 or -(2**31) <= label < -(2**27)):
        return label & TILE_BITS
    return label
