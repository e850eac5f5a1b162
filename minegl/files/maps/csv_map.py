"""Maps as CSV, in the shapes that spreadsheets, level editors and people give it."""

import csv
from array import array
from collections import Counter
from difflib import get_close_matches
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.files.grids import check_map_size, row_bands
from minegl.files.maps.legend import EMPTY, Label, Legend, check_variety, notice, parse_label
from minegl.theme.blocks import Grid
from minegl.theme.theme import Theme

SEPARATORS = ",;\t| "
MAX_TITLES = 50  # rows


class _Codes(dict[str, int]):
    """Numbers each spelling of a cell on first sight, so that it is parsed once. The empty cell is 0."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.labels: dict[Label, int] = {"": 0}

    def __missing__(self, text: str) -> int:
        self[text] = self.labels.setdefault(parse_label(text), len(self.labels))
        check_variety(len(self.labels), self._path)
        return self[text]


class _Rows(NamedTuple):
    """Rows of any length, as arrays: a map may be millions of rows deep."""

    cells: NDArray[np.uint16]
    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]
    lines: NDArray[np.int64]
    """Where the file has them, from 1."""

    def row(self, index: int) -> NDArray[np.uint16]:
        return self.cells[self.starts[index] : self.starts[index] + self.lengths[index]]

    def below(self, top: int) -> "_Rows":
        return _Rows(self.cells, self.starts[top:], self.lengths[top:], self.lines[top:])


def read_csv(path: Path, legend: Legend) -> Grid:
    rows, labels = _parse(path, legend)
    check_map_size(path, 1, len(rows.lines))
    rows = _without_titles(path, rows, labels, legend)
    codes, lines = _without_margins(path, _rectangle(path, rows), rows.lines, labels)
    check_map_size(path, codes.shape[1], len(codes))
    _refuse_numbering(path, codes, labels)
    return legend.read_cells(path, codes, labels, lambda y: f"row {lines[y]}")


def write_csv(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
    inner, last = (np.array([f"{block}{end}" for block in range(256)], "S4") for end in ",\n")
    for rows in row_bands(blocks):
        part = blocks[rows]
        file.write(np.hstack([inner[part[:, :-1]], last[part[:, -1:]]]).tobytes().replace(b"\0", b""))


def _parse(path: Path, legend: Legend) -> tuple[_Rows, list[Label]]:
    # Bytes that are no UTF-8 can only be in a title, which is dropped, or in a cell, which is refused.
    text = path.read_text("utf-8-sig", errors="replace")
    if "\0" in text:
        raise MineglError(f'{path} is not UTF-8 text; save it again as "CSV UTF-8"')
    lines = text.split("\n")
    separator = _find_separator(lines, legend)
    # One line's width is enough to refuse a map that is too large before all of it is parsed.
    if width := sum(bool(cell.strip()) for cell in lines[len(lines) // 2].split(separator)):
        check_map_size(path, width, sum(line.count(separator) >= width - 1 for line in lines if line))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    codes, cells, lengths, numbers = _Codes(path), array("H"), array("q"), array("q")
    try:
        for row in reader:
            blank = not row or (len(row) == 1 and not row[0].strip())
            if not (blank or row[0].startswith(("# ", "```"))):
                cells.extend(map(codes.__getitem__, row))
                lengths.append(len(row))
                numbers.append(reader.line_num)
    except csv.Error as error:
        raise MineglError(f"{path}, row {reader.line_num}: {error}; look for a stray quote") from None
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    return _Rows(np.asarray(cells), starts, np.asarray(lengths), np.asarray(numbers)), list(codes.labels)


def _find_separator(lines: list[str], legend: Legend) -> str:
    """The one that cuts some of the lines into the most cells that mean something."""
    sample = [line[:2000] for line in (*lines[:: len(lines) // 20 + 1], *lines[-3:])]

    def score(separator: str) -> int:
        cells = [cell for line in sample for cell in next(csv.reader([line], delimiter=separator), [])]
        return sum(
            1 if _known(label, legend) else -any(other in str(label) for other in SEPARATORS[:-1])
            for label in map(parse_label, cells)
        )

    return max(SEPARATORS, key=score)


def _known(label: Label, legend: Legend) -> bool:
    return isinstance(label, int) or legend.find(label) is not None


def _without_titles(path: Path, rows: _Rows, labels: list[Label], legend: Legend) -> _Rows:
    """Drop the lines of words above the map, but never one that could be a misspelt row of it."""
    width, top = max(int(np.median(rows.lengths)), int(rows.lengths[-1])), 0
    for index in range(min(len(rows.lines) - 1, MAX_TITLES)):
        filled = rows.row(index)[rows.row(index) > 0]
        words = [labels[code] for code in filled]
        if not words:
            continue
        if _known(words[0], legend):
            break
        if rows.lengths[index] >= width:  # a spreadsheet pads its title to the map's width
            recurs = np.isin(rows.cells[rows.starts[index + 1] :], filled).any()
            if recurs or _could_be_cells(words, legend):
                break
            if len(words) == width:
                notice(f"{path}: row {rows.lines[index]} names no block, so it was skipped as headings")
        top = index + 1
    return rows.below(top)


def _could_be_cells(words: list[Label], legend: Legend) -> bool:
    first = str(words[0])
    return (
        len(set(words)) < len(words)
        or any(_known(word, legend) for word in words)
        or not any(map(str.isalpha, first))
        or bool(get_close_matches(first, legend.theme.block_ids, cutoff=0.75))
    )


def _rectangle(path: Path, rows: _Rows) -> NDArray[np.uint16]:
    """The rows as a grid. They may differ in length only by empty cells at the end."""
    if not np.ptp(rows.lengths):
        return rows.cells[rows.starts[0] :].reshape(len(rows.lines), -1)
    filled = np.array([len(np.trim_zeros(rows.row(index), "b")) for index in range(len(rows.lines))])
    width = int(filled.max())
    if ((rows.lengths < width) & (filled > 0)).any():
        usual = Counter(rows.lengths[filled > 0].tolist()).most_common(1)[0][0]
        odd = int((filled > usual if width > usual else (rows.lengths < width) & (filled > 0)).argmax())
        raise MineglError(
            f"{path}, row {rows.lines[odd]}: its length is {rows.lengths[odd]}, "
            f"but others have {usual} cells; make the rows equally long"
        )
    check_map_size(path, max(width, 1), len(filled))
    grid = np.zeros((len(filled), max(width, int(rows.lengths.min()))), np.uint16)
    for index, count in enumerate(filled):
        grid[index, :count] = rows.row(index)[:count]
    return grid


def _without_margins(
    path: Path, codes: NDArray[np.uint16], lines: NDArray[np.int64], labels: list[Label]
) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """Wholly empty rows and outer columns are air only in a map that has no other way to write it."""
    rows, columns = codes.any(axis=1), np.flatnonzero(codes.any(axis=0))
    if len(columns) and (inner := codes[rows, columns[0] : columns[-1] + 1]).all():
        if {0, EMPTY, "air"} & set(labels):
            return inner, lines[rows]
        if not rows.all():
            notice(f"{path}: rows of only empty cells, such as row {lines[rows.argmin()]}, were read as air")
    if codes.shape[1] == 1 or codes[:, -1].any():
        return codes, lines
    if not codes[rows, :-1].all():
        notice(f"{path}: the separator that ends every row adds no column; for a last column of air, write 0")
    return codes[:, :-1], lines


def _refuse_numbering(path: Path, codes: NDArray[np.uint16], labels: list[Label]) -> None:
    def counts(run: NDArray[np.uint16]) -> bool:
        values = [labels[code] for code in run[:10]]
        return len(values) > 2 and any(values == list(range(n, n + len(values))) for n in (0, 1))

    if not codes[0, 0] and counts(codes[0, 1:]) and counts(codes[1:, 0]):
        raise MineglError(
            f"{path}: row 1 and column 1 seem to number the cells; save it without them "
            "(in pandas, with header=False and index=False)"
        )
