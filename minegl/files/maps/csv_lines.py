"""How the lines of a text map are cut into cells, and which lines are titles or comments."""

import csv
import re
from difflib import get_close_matches
from pathlib import Path
from string import ascii_lowercase

from minegl.errors import MineglError
from minegl.files.maps.legend import DOT, NO_TILE, Label, Legend, parse_label

SEPARATORS = (";", "|", "\t", ",")  # The comma is last, since it may be a decimal point.
SPACES, TYPED = " ", ""  # These stand in for the separator in maps that have none.
NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?(0|[1-9]\d*)(\.\d*)?(e[-+]\d+)?")  # "01" is two cells.
RULE_OR_DATE = re.compile(r"[-=_*~`]{3,}|\d+[-/]\d+[-/]\d+[ :\d]*")


class Layout:
    """The shape of a map's rows. Titles are at the top, so the last third shows what the map is made of."""

    def __init__(self, path: Path, lines: list[str], legend: Legend) -> None:
        self._path, self._legend = path, legend
        filled = [line for line in lines if line.strip(' \t,;"')] or lines
        rows = [line for line in filled if not re.match(r"# .*\w\w", line)] or filled
        rows = rows[: -1 : len(rows) // 60 + 1] + rows[-1:]
        self._bottom = rows[len(rows) * 2 // 3 :]
        self._characters = {*"".join(self._bottom), *legend.entries}
        rows = [line for line in rows if not self._is_prose(line)] or rows
        unpadded = re.sub(r"\s*,\s*", ",", "\n".join(self._bottom))  # A tab beside a comma is only padding.
        found = [sign for sign in SEPARATORS if sign in unpadded and not legend.names(sign)]
        self.separator = found[0] if found else _without_separator(path, rows, legend)
        self.is_typed = self.separator == TYPED
        self.is_ragged = self.is_typed and any(" " in line.rstrip() for line in rows)
        """Where air is typed as spaces, editors trim it from the ends of the rows."""
        self.width = max(len(self.split(line.rstrip(" "))) for line in (rows if self.is_typed else rows[-1:]))

    def split(self, line: str) -> list[str]:
        if self.is_typed:
            return list(line)
        if '"' not in line:
            return line.split() if self.separator == SPACES else line.split(self.separator)
        try:
            return next(csv.reader([line.strip(" ")], delimiter=self.separator, skipinitialspace=True))
        except csv.Error as error:
            raise MineglError(f"{self._path}: {error}; look for a stray quote") from None

    def is_comment(self, line: str) -> bool:
        """For a line that starts with "# ", as a row may too if "#" is a cell."""
        if self.separator in SEPARATORS:
            return self.split(line)[0].strip() != "#"
        return ("#" not in self._characters and self._legend.rest is None) or self._is_typed_text(line)

    def is_title(self, line: str, below: list[str]) -> bool:
        """Whether a line above the map is a title or headings, which have none of the map's cells."""
        if self.is_typed:
            return self._is_typed_text(line, stands_apart=below[:1] == [""])
        row = [parse_label(cell) for cell in self.split(line)]
        labels = [label for label in row if label != ""]
        rows = [cells for other in below + self._bottom if len(cells := self.split(other)) == self.width]
        usual = {parse_label(cell) for cell in set().union(*rows)}
        if len(labels) >= max(self.width - 1, 2) and counts_up(labels):
            return all(isinstance(label, str) for label in usual)
        texts = {label for label in labels if isinstance(label, str) and not self._legend.names(label)}
        new = texts - usual - {DOT}
        if len(row) != self.width:
            return labels[0] in new and len(str(labels[0])) > 1
        # A single character is a cell, but for a full row of them over numbers or names, and for "A,B,C".
        has_characters = any(isinstance(label, str) and len(label) == 1 for label in usual - {DOT})
        is_cells = all(len(text) == 1 for text in new) and (has_characters or not all(row[1:]))
        is_cells &= not (len(row) > 2 and ascii_lowercase.startswith("".join(map(str, row)).lower()))
        is_misspelt = any(get_close_matches(text, self._legend.own_names, cutoff=0.8) for text in new)
        if len(new) < len(labels) or is_cells or is_misspelt:
            return False
        # A lone text is a title in the first column, or where the empty cells beside it cannot be air.
        is_certain = len(labels) == 1 < len(row) and (row[0] != "" or any(map(self._legend.is_air, usual)))
        return is_certain or self._unless_ambiguous(line)

    def refuse_footer(self, last: str, above: list[str]) -> None:
        """A legend's * would make blocks of a note under a typed map, so that is refused like a title."""
        if self.is_typed and above:
            letters = {one for one in set(last) if one.isalpha() and not self._legend.names(one)}
            if len([one for one in letters if not any(one in line for line in above)]) >= 3:
                self._unless_ambiguous(last)

    def _is_prose(self, line: str) -> bool:
        """Whether a line is ruled, or a date, or has three letters that the map does not use."""
        if RULE_OR_DATE.fullmatch(line.strip()):
            return not self._legend.names(line.strip()[0])
        words = [word for word in line.split() if word.lower() not in self._legend.own_names]
        return sum(map(str.isalpha, set("".join(words)) - self._characters)) >= 3

    def _is_typed_text(self, line: str, *, stands_apart: bool = False) -> bool:
        cells = self.split(line.rstrip())
        if not (
            len(cells) == self.width or (self.is_ragged and len(cells) < self.width and not stands_apart)
        ):
            return self._is_prose(line)
        is_row = (
            line[0] == " " or {cells[0], cells[-1]} <= self._characters or not any(map(str.isalpha, line))
        )
        return self._is_prose(line) and not is_row and self._unless_ambiguous(line)

    def _unless_ambiguous(self, line: str) -> bool:
        """A line of text that is as wide as the map could also be cells that the legend's * stands for."""
        if self._legend.rest is not None:
            raise MineglError(
                f"{self._path}: the row {line.strip()[:30]!r} may be a title or headings, or cells that "
                "the legend's * stands for; delete the row, or name its cells in the legend"
            )
        return True


def counts_up(labels: list[Label]) -> bool:
    """Whether these could be the numbers of rows or of columns."""
    return any(labels == list(range(first, first + len(labels))) for first in (0, 1))


def _without_separator(path: Path, rows: list[str], legend: Legend) -> str:
    """A map is typed, unless it is one column, or its spaces cannot be air."""
    labels = {word: parse_label(word) for word in " ".join(rows).replace('"', "").split()}
    numbers = {word for word in labels if NUMBER.fullmatch(word)}
    longest = max((line.strip() for line in rows), key=lambda line: (len(line), " " not in line))
    if len(longest) > 1 and legend.names(parse_label(longest)):
        return ","
    if " " not in longest:
        if not all(word in numbers and labels[word] in range(NO_TILE, 256) for word in labels):
            return TYPED
        known = {NO_TILE, *legend.theme.blocks, *legend.entries}
        if set(map(len, labels)) not in ({2}, {3}) or set(labels.values()) <= known:
            return ","
        doubt = f"{longest} may be one block of another theme, or a digit a cell"
    else:
        # "##" can only be two cells, but "t1" may be a tile's name, unless the legend names "t".
        runs = [word for word in labels.keys() - numbers if len(word) > 1 and not legend.names(labels[word])]
        if any(all(map(legend.names, filter(str.isalpha, run))) for run in runs):
            return TYPED
        indents = {len(line) - len(line.lstrip()) for line in rows}
        is_even = len(indents) == 1 and not any("  " in line.strip() for line in rows)
        if is_even or any(len(word) > 1 or legend.is_air(labels[word]) for word in labels):
            return SPACES
        if labels.keys() - numbers:
            return TYPED
        doubt = f"the spaces in {longest[:30]!r} may be air, or may line up columns"
    raise MineglError(f"{path}: {doubt}; put a comma after each cell")
