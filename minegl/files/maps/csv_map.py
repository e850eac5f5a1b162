"""Maps as CSV or plain text, in the shapes that spreadsheets, level editors and people give them."""

from array import array
from collections import Counter
from difflib import get_close_matches
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.files.grids import check_map_size, row_bands
from minegl.files.maps.csv_lines import (
    BLANK,
    CHARACTERS,
    SEPARATORS,
    find_separator,
    is_comment,
    is_text,
    split_lines,
)
from minegl.files.maps.legend import Codes, Label, Legend, check_variety, parse_label
from minegl.files.notices import listed, notice
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

MAX_TITLES = 50  # rows


class _Codebook(dict[str, int]):
    """Gives each spelling of a cell its label's code, so that it is parsed once. The empty cell is 0."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.labels: dict[Label, int] = {"": 0}

    def __missing__(self, text: str) -> int:
        self[text] = self.labels.setdefault(parse_label(text), len(self.labels))
        check_variety(len(self.labels), self._path)
        return self[text]


class _Rows(NamedTuple):
    """Rows of any length. They are kept in flat arrays, since a map may be millions of rows deep."""

    cells: Codes
    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]
    line_numbers: NDArray[np.int64]

    def row(self, index: int) -> Codes:
        return self.cells[self.starts[index] : self.starts[index] + self.lengths[index]]


def read_csv(path: Path, legend: Legend) -> Grid:
    # Bytes that are not UTF-8 can only be in a title, which is skipped, or in a cell, which is refused.
    text = path.read_text("utf-8-sig", errors="replace")
    if "\0" in text:
        raise MineglError(f'{path} is not UTF-8 text; save it again as "CSV UTF-8"')
    lines = text.split("\n")
    separator = find_separator(path, lines, legend)
    _check_size_early(path, lines, separator)
    if separator == CHARACTERS:
        lines = text.rstrip().split("\n")
    rows, labels, skipped = _parse(path, lines, separator, legend)
    check_map_size(path, 1, len(rows.lengths))
    # Where air is typed as spaces, editors trim it from the ends of lines.
    pad = separator == CHARACTERS and any(" " in lines[number - 1].rstrip() for number in rows.line_numbers)
    codes = _rectangle(path, rows, pad=pad)
    air = [code for code, label in enumerate(labels) if legend.is_air(label)]
    codes, line_numbers = _without_margins(path, codes, rows.line_numbers, air, separator)
    check_map_size(path, codes.shape[1], len(codes))
    _refuse_numbering(path, codes, labels)
    blocks = legend.read_cells(path, codes, labels, line_numbers)
    if skipped:
        texts = [f"row {number} ({lines[number - 1].strip()[:30]!r})" for number in skipped]
        notice(f"{path}: skipped as a title or comment: {listed(texts, 3)}")
    return blocks


def write_csv(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
    # Each id is looked up as four bytes of text, and the zeros that pad the short ones are then removed.
    inner, last = (np.array([f"{block}{end}" for block in range(256)], "S4") for end in ",\n")
    for rows in row_bands(blocks):
        band = blocks[rows]
        file.write(np.hstack([inner[band[:, :-1]], last[band[:, -1:]]]).tobytes().replace(b"\0", b""))


def _check_size_early(path: Path, lines: list[str], separator: str) -> None:
    """Refuse a map that is too large by its middle line's width, before all of it is parsed."""
    middle = lines[len(lines) // 2]
    cells = list(middle) if separator == CHARACTERS else middle.split(separator)
    if width := sum(bool(cell.strip()) for cell in cells):
        check_map_size(path, width, sum(line.count(separator) >= width - 1 for line in lines if line))


def _parse(
    path: Path, lines: list[str], separator: str, legend: Legend
) -> tuple[_Rows, list[Label], list[int]]:
    """The rows, the label of each code in them, and the line numbers of the titles and comments."""
    codebook, cells, lengths, numbers, skipped = _Codebook(path), array("H"), array("q"), array("q"), []
    is_above_map = True
    for number, row in split_lines(path, lines, separator):
        line = lines[number - 1]
        if line.strip() in BLANK and (len(row) <= 1 or separator not in SEPARATORS):
            if separator != CHARACTERS or is_above_map:
                continue
            row = []  # An editor may have trimmed a row of spaces.
        if is_comment(line, separator, legend):
            skipped.append(number)
            continue
        if is_above_map and any(row):
            if number <= MAX_TITLES and _is_title(path, line, row, lines[number:], separator, legend):
                skipped.append(number)
                del cells[:], lengths[:], numbers[:]  # Empty rows above a title are no part of the map.
                continue
            is_above_map = False
        cells.extend(map(codebook.__getitem__, row))
        lengths.append(len(row))
        numbers.append(number)
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    rows = _Rows(np.asarray(cells), starts, np.asarray(lengths), np.asarray(numbers))
    return rows, list(codebook.labels), skipped


def _is_title(
    path: Path, line: str, row: list[str], below: list[str], separator: str, legend: Legend
) -> bool:
    """Whether a line above the map is a lone text in the first column, and cannot be a row of the map."""
    text = row[0] if separator in SEPARATORS else line
    if (
        not is_text(text, legend)
        or legend.names(parse_label(text))
        or (separator in SEPARATORS and any(row[1:]))
    ):
        return False
    below = [
        line.lower()
        for line in below
        if line.strip() not in BLANK and not is_comment(line, separator, legend)
    ]
    if not below:
        return False
    width = max(len(cells) for _, cells in split_lines(path, [below[len(below) // 2], below[-1]], separator))
    if len(row) == width and (
        separator not in SEPARATORS or get_close_matches(text.lower(), legend.theme.block_ids, cutoff=0.75)
    ):
        return False
    # A word that the rows below have as well is a tile's name.
    words = {
        cell.strip().lower()
        for cell in row
        if any(map(str.isalpha, cell)) and not legend.names(parse_label(cell))
    }
    others = split_lines(path, [line for line in below if any(word in line for word in words)], separator)
    return not any(len(cells) == width and words & set(map(str.strip, cells)) for _, cells in others)


def _rectangle(path: Path, rows: _Rows, *, pad: bool) -> Codes:
    """The rows as a grid. Unless `pad`, they may differ in length only by empty cells at the end."""
    count = len(rows.lengths)
    if not np.ptp(rows.lengths):
        return rows.cells.reshape(count, -1)
    filled = np.array([len(np.trim_zeros(rows.row(index), "b")) for index in range(count)])
    width = int(filled.max())
    is_short = (rows.lengths < width) & (filled > 0)
    if is_short.any() and not pad:
        usual = Counter(rows.lengths[filled > 0].tolist()).most_common(1)[0][0]
        odd = int((filled > usual if width > usual else is_short).argmax())
        raise MineglError(
            f"{path}, row {rows.line_numbers[odd]}: its length is {rows.lengths[odd]}, "
            f"but others have {usual} cells; make the rows equally long"
        )
    check_map_size(path, max(width, 1), count)
    grid = np.zeros((count, max(width, int(rows.lengths.min()))), np.uint16)
    for index, length in enumerate(filled):
        grid[index, :length] = rows.row(index)[:length]
    return grid


def _without_margins(
    path: Path, codes: Codes, line_numbers: NDArray[np.int64], air: list[int], separator: str
) -> tuple[Codes, NDArray[np.int64]]:
    """Wholly empty rows and outer columns are air only in a map that has no other way to write it."""
    rows, columns = codes.any(axis=1), np.flatnonzero(codes.any(axis=0))
    if len(columns) and (inner := codes[rows, columns[0] : columns[-1] + 1]).all():
        if any(code in inner for code in air):
            kept = line_numbers[rows]
            gaps = line_numbers[~rows & (line_numbers > kept[0]) & (line_numbers < kept[-1])]
            if len(gaps) and separator in SEPARATORS:
                notice(f"{path}: rows of only empty cells, such as row {gaps[0]}, were skipped")
            return inner, kept
        if not rows.all():
            first = line_numbers[rows.argmin()]
            notice(f"{path}: rows of only empty cells, such as row {first}, were read as air")
    if separator == CHARACTERS or codes.shape[1] == 1 or codes[:, -1].any():
        return codes, line_numbers
    if not codes[rows, :-1].all():
        notice(f"{path}: the separator that ends every row adds no column; for a last column of air, write 0")
    return codes[:, :-1], line_numbers


def _refuse_numbering(path: Path, codes: Codes, labels: list[Label]) -> None:
    def counts_up(run: Codes) -> bool:
        values = [labels[code] for code in run[:10]]
        return len(values) > 2 and any(values == list(range(n, n + len(values))) for n in (0, 1))

    if not codes[0, 0] and counts_up(codes[0, 1:]) and counts_up(codes[1:, 0]):
        raise MineglError(
            f"{path}: row 1 and column 1 seem to number the cells; save it without them "
            "(in pandas, with header=False and index=False)"
        )
