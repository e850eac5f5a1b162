"""What the numbers and names in a map file mean."""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError, MineglWarning, suggest
from minegl.files.grids import row_bands
from minegl.theme.blocks import Block, Grid
from minegl.theme.theme import Theme

Label: TypeAlias = int | str
"""A cell as a file has it: a number, or a text in lower case, which is "" for an empty cell."""
LegendLike: TypeAlias = str | Mapping[Any, int | str]

EMPTY = -1  # in the CSV files of Tiled and of most level editors
TILE_BITS = 2**28 - 1  # Tiled keeps a tile's flips in the four bits above these
MAX_LABELS = 2**16
PLAIN = re.compile(r"[\w#. -]{1,40}")  # a label that needs no care in a legend or a shell
TILE_NAME = re.compile(r"(?!(nan?|inf|null|none)$)[^\W\d][\w -]*")  # not a word for a missing value
EXAMPLE = '"0=air,7=stone,*=earth"'


def parse_label(text: str) -> Label:
    """`2`, `2.0`, `2,0` and `2e0` are all 2."""
    text = text.strip().lower()
    try:
        number = float(re.sub(r",(?=00?$)", ".", text).replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return text
    if not number.is_integer():
        return text
    flipped = TILE_BITS < number < 2**32 or -(2**31) <= number < -(2**27)
    return int(number) & TILE_BITS if flipped else int(number)


def encode(cells: NDArray[Any], path: Path) -> tuple[NDArray[np.uint16], list[Any]]:
    """A grid's distinct values, and for each cell the index of its own."""
    parts = row_bands(cells)
    values = cells[:0, 0]
    for part in parts:
        values = np.union1d(values, np.unique(cells[part]))
        check_variety(len(values), path)
    codes = np.empty(cells.shape, np.uint16)
    for part in parts:
        codes[part] = np.searchsorted(values, cells[part])
    return codes, values.tolist()


def check_variety(count: int, path: Path) -> None:
    if count > MAX_LABELS:
        raise MineglError(f"{path} has more than {MAX_LABELS:,} different values, so it is no map of blocks")


@dataclass
class Legend:
    """A theme's own names, and over them the user's "0=air,7=stone,*=earth"."""

    theme: Theme
    entries: dict[Label, int] = field(default_factory=dict)
    rest: int | None = None
    """The block for `*`."""

    @classmethod
    def parse(cls, given: LegendLike | None, theme: Theme) -> "Legend":
        if isinstance(given, str):
            pairs = [entry.split("=") for entry in re.split("[,;]", given) if entry.strip()]
        else:
            pairs = [[str(key), str(value)] for key, value in (given or {}).items()]
        entries: dict[Label, int] = {}
        for pair in pairs:
            if len(pair) != 2 or not pair[0].strip():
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

    def read_cells(
        self, path: Path, codes: NDArray[np.uint16], labels: Sequence[Label], row_name: Callable[[int], str]
    ) -> Grid:
        """The blocks of a table, whose numbers are block ids unless a -1 shows that they are tiles."""
        used = np.zeros(len(labels), bool)
        used[codes] = True
        present = {code: label for code, label in enumerate(labels) if used[code]}
        tiles = EMPTY in present.values()
        table, wrong = np.zeros(len(labels), np.uint8), np.zeros(len(labels), bool)
        unnamed: list[Label] = []
        for code, label in present.items():
            if (block := self.find(label)) is not None:
                table[code] = block
            elif label in ("", EMPTY):
                table[code] = Block.AIR
            elif self.rest is not None:
                table[code] = self.rest
            elif tiles and (label >= 0 if isinstance(label, int) else TILE_NAME.fullmatch(label)):
                table[code] = self.filler
                unnamed.append(label)
            elif label == Block.AIR or label in self.theme.blocks:
                table[code] = label
            else:
                wrong[code] = True
        if wrong.any():
            y, x = divmod(int(wrong[codes].argmax()), codes.shape[1])
            label = labels[codes.item(y, x)]
            empty = EMPTY if tiles else 0 if 0 in present.values() else labels[codes[0, 0]]
            hint = f" ({suggest(label, self.theme.block_ids)})" if isinstance(label, str) else ""
            raise MineglError(
                f"{path}, {row_name(y)}, column {x + 1}: {label!r:.40} is no block of this theme{hint}; "
                f"correct it, or say what the cells mean, as in {self.example(empty, label)}"
            )
        self.report(path, unnamed, EMPTY)
        return table[codes]

    @property
    def filler(self) -> int:
        """The block for tiles that have no name: earth, or the theme's first."""
        return self.theme.block_ids.get("earth", min(self.theme.blocks))

    def report(self, path: Path, unnamed: Sequence[Label], empty: int, cause: str = "") -> None:
        """Say which tiles became the filler."""
        if tiles := sorted(set(unnamed), key=lambda label: (isinstance(label, int), label)):
            listed = ", ".join(map(repr, tiles[:12])) + (f" and {len(tiles) - 12} more" * (len(tiles) > 12))
            notice(
                f"{path}: tiles with no block's name became {self.theme.blocks[self.filler].name} "
                f"({listed}){cause}; to choose, add {self.example(empty, tiles[0])}"
            )

    def example(self, empty: Label, tile: Label) -> str:
        """An option to paste, which works for this file and theme."""
        filler = self.theme.blocks[self.filler].name
        other = next((block.name for block in self.theme.blocks.values() if block.name != filler), filler)
        names = {tile: other} | ({} if empty == EMPTY else {empty: "air"})  # -1 would look like an option
        entries = [f"{key}={name}" for key, name in reversed(names.items()) if PLAIN.fullmatch(str(key))]
        return f'--legend "{",".join([*entries, f"*={filler}"])}"'


def notice(message: str) -> None:
    warnings.warn(message, MineglWarning, stacklevel=2)
