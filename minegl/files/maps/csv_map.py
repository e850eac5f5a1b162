"""Reads maps as CSV or plain text, in the shapes that spreadsheets, level editors and people give them."""

import re
from array import array
from pathlib import Path
from typing import BinaryIO

import numpy as np
import webencodings

from minegl.errors import MineglError
from minegl.files.grids import check_map_size
from minegl.files.maps.csv_lines import SEPARATORS, Layout, counts_up
from minegl.files.maps.legend import NO_TILE, Codebook, Codes, Label, Legend
from minegl.files.maps.table import Table, labels_in
from minegl.files.notices import listed, notice

NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # Such bytes are decoded as these, and do no harm in a title.


class TextTable(Table):
    def __init__(self, path: Path, file: BinaryIO, legend: Legend) -> None:
        self.path, self.legend, self.data = path, legend, file.read()
        not_text = MineglError(f'{path} is not UTF-8 text; save it again as "CSV UTF-8"')
        try:
            text, self.encoding = webencodings.decode(self.data, "utf-8", errors="surrogateescape")
        except UnicodeError:
            raise not_text from None
        if "\0" in text:
            raise not_text
        self.lines_and_ends = re.split(r"(\r\n?|\n)", text)
        lines = self.lines_and_ends[::2]
        self.layout = Layout(path, lines, legend)
        self._skipped: dict[int, str] = {}
        cells, labels = self._parse(lines)
        codes = self._rectangle(cells)
        present = labels_in(codes, labels)
        if any(NOT_UTF_8.search(str(label)) for label in present):
            raise not_text
        codes = self._without_margins(codes, writes_air=any(map(legend.is_air, present)))
        check_map_size(path, codes.shape[1], len(codes))
        self._refuse_numbering(codes, labels)
        self.layout.refuse_footer(lines[self.line_numbers[-1] - 1], lines[: self.line_numbers[-1] - 1])
        self.interpret(codes, labels, self.line_numbers)
        if texts := [f"row {number} ({line.strip()[:30]!r})" for number, line in self._skipped.items()]:
            self.extras.append("titles and comments")
            notice(f"{path}: skipped as a title or comment: {listed(texts, 3)}")

    def _parse(self, lines: list[str]) -> tuple[Codes, list[Label]]:
        """The cells, in one flat array since a map may be millions of rows deep, and each code's label."""
        layout, codebook, is_above_map = self.layout, Codebook(self.path), True
        if width := sum(bool(cell.strip()) for cell in layout.split(lines[len(lines) // 2])):
            height = sum(line.count(layout.separator) >= width - 1 for line in lines if line)
            check_map_size(
                self.path, width, height
            )  # A map that is too large is refused before it is parsed.
        while lines and not lines[-1]:
            lines.pop()
        cells, lengths, numbers = array("H"), array("q"), array("q")
        for number, line in enumerate(lines, 1):
            row = layout.split(line)
            is_blank = not line.strip(' "\t') and (len(row) <= 1 or line == '""')
            if line.startswith("# ") and layout.is_comment(line):
                self._skipped[number] = line
                continue
            if is_above_map and not is_blank and "".join(row).strip():
                is_above_map = layout.is_title(line, lines[number : number + 20])
                if is_above_map:
                    self._skipped[number] = line
                    del cells[:], lengths[:], numbers[:]  # Empty rows above a title are no part of the map.
                    continue
            if not is_blank or (layout.is_typed and (line.isspace() or lengths)):
                cells.extend(map(codebook.__getitem__, row))
                lengths.append(len(row))
                numbers.append(number)
        self._lengths, self.line_numbers = np.asarray(lengths), np.asarray(numbers)
        return np.asarray(cells), list(codebook.labels)

    def _rectangle(self, cells: Codes) -> Codes:
        """Rows may differ in length only by empty cells at their ends."""
        lengths, longest = self._lengths, int(self._lengths.max(initial=0))
        check_map_size(self.path, longest - (longest > 1 and not cells[-1]), len(lengths))
        codes = np.zeros((len(lengths), longest), np.uint16)
        codes[np.arange(longest) < lengths[:, None]] = cells
        filled, width = codes.any(axis=1), np.flatnonzero(codes.any(axis=0)).max(initial=-1) + 1
        if (is_short := filled & (lengths < width)).any() and not self.layout.is_ragged:
            usual = np.bincount(lengths[filled]).argmax()
            odd = (codes[:, usual:].any(axis=1) if width > usual else is_short).argmax()
            raise MineglError(
                f"{self.path}, row {self.line_numbers[odd]}: its length is {lengths[odd]}, "
                f"but others have {usual} cells; make the rows equally long"
            )
        # Empty cells at the ends of the rows make columns only if all rows have as many.
        is_padded = (lengths[filled] == longest).all()
        return codes[:, : max(width, lengths[lengths > 0].min() if is_padded else 0)]

    def _without_margins(self, codes: Codes, *, writes_air: bool) -> Codes:
        """Wholly empty rows and outer columns are air, unless the map writes all its other air out."""
        filled, columns, self.margin = codes.any(axis=1), np.flatnonzero(codes.any(axis=0)), 0
        has_gaps = not (len(columns) and codes[filled, columns[0] : columns[-1] + 1].all())
        if writes_air and not has_gaps:
            kept = self._lengths > 0 if self.layout.is_typed else filled  # A row of spaces is always a row.
            self.line_numbers, self.margin = self.line_numbers[kept], int(columns[0])
            return codes[kept, columns[0] : columns[-1] + 1]
        # After a column that is filled in every row, spaces or a separator only end the lines.
        if len(columns) and codes[filled, columns[-1]].all() and codes[:, 0].any():
            empty = codes.shape[1] - 1 - columns[-1]
            if self.layout.is_typed or empty == 1:
                return codes[:, : columns[-1] + 1]
        return codes

    def _refuse_numbering(self, codes: Codes, labels: list[Label]) -> None:
        """Spreadsheets and pandas number the rows and columns, but such numbers could also be cells."""
        top, side = ([labels[code] for code in run[:20]] for run in (codes[0], codes[:, 0]))
        headings = self.layout.split(self._skipped.get(self.line_numbers[0] - 1, ""))[1:]
        has_headings = self.layout.separator in SEPARATORS and len(headings) == len(top) - 1 and all(headings)
        has_names = all(isinstance(label, str) for label in top[1:])
        numbers: list[Label] = []
        if isinstance(top[0], str) and len(top) > 2 and counts_up(top[1:]):
            numbers = side[1:]
        elif len(top) > 3 and len(side) > 1 and counts_up(top) and (self.legend.rest or NO_TILE in labels):
            numbers = top
        elif len(top) > 1 and len(side) > 2 and (has_headings or has_names):
            numbers = side
        if len(numbers) > 1 and counts_up(numbers) and not all(map(self.legend.names, numbers)):
            raise MineglError(
                f"{self.path}: its first row or column would seem to number the cells; save it without that "
                "(in pandas, with header=False and index=False), or name those numbers in the legend"
            )
