"""Text maps and arrays are tables: grids whose cells are numbers or names."""

import re
from abc import abstractmethod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError, suggest
from minegl.files.grids import row_bands
from minegl.files.maps.grid_map import GridMap
from minegl.files.maps.legend import DOT, NO_TILE, TILE_BITS, Codes, Label, Legend
from minegl.theme.blocks import Block

TILE_NAME = re.compile(r"[^\W\d][\w -]*")
JUNK = re.compile(
    r"-?(nan|inf)|n/?a|<na>|null|none|true|false"  # what programs write for a missing value or a comparison
    r"|#(n/a|name\?|.+!)"  # a spreadsheet's errors
    r"|-?\d*[.,]\d+"  # a fraction
    r"|[\[({].+|.+[])}]"  # a part of a list in some program's source
)
"""Cells that are never tiles, unless the legend names them."""


class Table(GridMap):
    """Its numbers are block ids, unless a -1 shows that they are tiles."""

    path: Path
    legend: Legend

    def interpret(self, codes: Codes, labels: list[Label], row_numbers: range | NDArray[np.int64]) -> None:
        """Set `contents` and `extras`. `row_numbers` are for messages."""
        counts = _count(codes, labels)
        used = sorted(np.flatnonzero(counts).tolist(), key=lambda code: -counts[code])
        self.has_tiles = any(labels[code] == NO_TILE for code in used)
        self._unnamed: list[Label] = []
        self._meanings = {labels[code]: self._meaning(labels[code]) for code in used}  # commonest first
        if wrong := [code for code in used if self._meanings[labels[code]] is None]:
            y, x = divmod(int(np.isin(codes, wrong).argmax()), codes.shape[1])
            raise self._unknown_cell(labels[codes.item(y, x)], row_numbers[y], x + 1, is_top=y == 0)
        self.legend.report_unnamed(self.path, self._unnamed, NO_TILE)
        self.contents = np.array([self._meanings.get(label) or 0 for label in labels], np.uint16)[codes]
        own = self.legend.own_names
        is_plain = all(
            label in ("", DOT, meaning) or own.get(str(label)) == meaning
            for label, meaning in self._meanings.items()
        )
        self.extras = [] if is_plain else ["tile numbers or names"]

    def spellings(self) -> dict[int, Label]:
        """A label that the map already has comes first, and of several the commonest."""
        legend, present = self.legend, [label for label in self._meanings if _without_flips(label) == label]
        candidates: list[Label] = [label for label in present if label not in self._unnamed]
        candidates += [*legend.entries, *present]
        if any(label in legend.own_names for label in present):
            candidates += legend.own_names
        if not self.has_tiles and legend.rest is None:
            candidates += [Block.AIR.value, *legend.theme.blocks]
        candidates.append("")
        meanings = ((self._meaning(label), label) for label in reversed(candidates) if self.can_hold(label))
        return {meaning: label for meaning, label in meanings if meaning is not None}

    @abstractmethod
    def can_hold(self, label: Label) -> bool:
        """Whether a cell of this file has room for the label."""

    def _meaning(self, written: Label) -> int | None:
        legend, label = self.legend, _without_flips(written) if self.has_tiles else written
        if (named := legend.find(written, label)) is not None:
            return named
        if label in ("", NO_TILE):
            return Block.AIR
        if isinstance(label, str) and JUNK.fullmatch(label):
            return None
        if legend.rest is not None:
            return legend.rest
        if self.has_tiles and (label >= 0 if isinstance(label, int) else TILE_NAME.fullmatch(label)):
            self._unnamed.append(label)
            return legend.filler
        if label in (Block.AIR, DOT):
            return Block.AIR
        return label if isinstance(label, int) and label in legend.theme.blocks else None

    def _unknown_cell(self, label: Label, row: int, column: int, *, is_top: bool) -> MineglError:
        air = next(
            (air for air in (NO_TILE, 0, DOT, "") if air in self._meanings), next(iter(self._meanings))
        )
        is_word = isinstance(label, str) and len(label) > 1
        hint = f" ({suggest(str(label), self.legend.own_names)})" if is_word else ""
        title = " delete the row if it is a title or headings," if is_top else ""
        return MineglError(
            f"{self.path}, row {row}, column {column}: {label!r:.40} is no block of this theme{hint}; "
            f"correct it,{title} give the map's theme, "
            f"or say what the cells mean, as in {self.legend.example(air, label)}"
        )


def labels_in(codes: Codes, labels: list[Label]) -> list[Label]:
    return [labels[code] for code in np.flatnonzero(_count(codes, labels))]


def _count(codes: Codes, labels: list[Label]) -> NDArray[np.intp]:
    """How many cells have each label."""
    counts = np.zeros(len(labels), np.intp)
    for band in row_bands(codes):
        counts += np.bincount(codes[band].ravel(), minlength=len(labels))
    return counts


def _without_flips(label: Label) -> Label:
    """A tile's own number. Tiled writes a flipped one as 32 bits, with or without a sign."""
    if isinstance(label, int) and (TILE_BITS < label < 2**32 or -(2**31) <= label < -(2**27)):
        return label & TILE_BITS
    return label
