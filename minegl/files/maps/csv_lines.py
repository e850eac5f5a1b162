"""How the lines of a text map are cut into cells: at a separator, at spaces, or a character a cell."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.maps.legend import NO_TILE, Legend, parse_label

SEPARATORS = (",", ";", "\t", "|")
SPACES, CHARACTERS = " ", ""  # These stand in for the separator in maps that have none.
BLANK = ("", '""')  # A spreadsheet may write an empty row as one quoted cell.

WORD = re.compile(r"[^\W\d_]{2,}")
BLOCK_ID = re.compile(r"(0|[1-9]\d*)(\.0+(e\+\d+)?)?")  # With no leading zero, since "01" is two cells.


def find_separator(lines: list[str], legend: Legend) -> str:
    """One of SEPARATORS, or SPACES, or CHARACTERS."""
    rows = _sample_rows(lines, legend)
    if not rows:
        return SEPARATORS[0]
    uncommented = [line for line in rows if not line.startswith("# ")] or rows
    candidates = [
        separator
        for separator in SEPARATORS
        if separator not in legend.entries
        and (
            separator in uncommented[-1]
            or 2 * sum(separator in line for line in uncommented) > len(uncommented)
        )
    ]
    if candidates:
        return max(candidates, key=lambda separator: _score(rows, separator, legend))
    rows = [line.strip() for line in rows]
    if _is_one_column([line.strip('"') for line in rows], legend):
        return SEPARATORS[0]
    rows = _without_rules(rows, legend)
    # Spaces either separate the cells, or are air between characters.
    longest = max(map(len, rows))
    has_unbroken_row = any(len(line) == longest and " " not in line for line in rows)
    rows_with_runs = sum(any(_is_run_of_cells(text, legend) for text in line.split()) for line in rows)
    return CHARACTERS if has_unbroken_row or 2 * rows_with_runs >= len(rows) else SPACES


def split_lines(path: Path, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number, from 1, and its cells."""
    if separator == CHARACTERS:
        yield from enumerate(map(list, lines), 1)
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise MineglError(f"{path}, row {reader.line_num}: {error}; look for a stray quote") from None


def is_comment(line: str, first_cell: str, separator: str, legend: Legend) -> bool:
    """A comment starts with "# ", but so may a row whose first cell is "#". Markdown's fences count too."""
    if line.startswith("```"):
        return True
    if separator in SEPARATORS:
        return first_cell.strip().startswith("# ") or line.rstrip(" ") == "#"
    return _reads_as_comment(line, legend)


def _sample_rows(lines: list[str], legend: Legend) -> list[str]:
    """The starts of some twenty lines from all over the file, without those that look like titles."""
    filled = [line for line in lines if line.strip() not in BLANK and not line.startswith("```")]
    sample = [line[:2000].lower() for line in (*filled[: -3 : len(filled) // 20 + 1], *filled[-3:])]
    sample = [line for line in sample if not _reads_as_comment(line, legend)] or sample
    if sample and has_unknown_word(sample[-1], legend):
        return sample  # The last line is never a title, so this map's cells are words too.
    return [line for line in sample if not has_unknown_word(line, legend)]


def _without_rules(rows: list[str], legend: Legend) -> list[str]:
    """Leave out lines such as "=====", if the other rows are plainly cells with spaces between them.

    Otherwise such a line is a roof or a floor in a map with a character a cell.
    """
    others = [line for line in rows if not is_rule(line, legend)]
    signs = set("".join(line for line in rows if line not in others)) - {"-"}
    if not others or signs & set("".join(others)) or any(" " not in line for line in others):
        return rows
    are_numbers = all(isinstance(parse_label(text), int) for line in others for text in line.split())
    has_wide_gaps = any("  " in line for line in others)
    is_table = rows[-len(others) :] == others and len({len(line.split()) for line in others}) == 1
    # Wide gaps are air, unless they line up a table of numbers under its title.
    if (are_numbers and is_table) or (not has_wide_gaps and (are_numbers or is_table)):
        return others
    return rows


def is_rule(text: str, legend: Legend) -> bool:
    """Whether a text is a run of signs that the legend does not name, as people draw under a title."""
    return len(text) > 2 and not any(sign.isalnum() or sign in " ." or legend.names(sign) for sign in text)


def _reads_as_comment(line: str, legend: Legend) -> bool:
    """Whether a line is a comment, judged without the help of a separator."""
    if not line.startswith("# "):
        return False
    hash_can_be_a_cell = legend.names("#") or legend.rest is not None or "#" in line[1:]
    return has_unknown_word(line, legend) or (not hash_can_be_a_cell and any(map(str.isalnum, line)))


def has_unknown_word(line: str, legend: Legend) -> bool:
    """Whether letters stand together that are neither a block's name nor each a cell of the legend."""
    return any(
        not legend.names(word) and not all(map(legend.names, word)) for word in WORD.findall(line.lower())
    )


def _score(lines: list[str], separator: str, legend: Legend) -> int:
    """The cells that mean something, less those that still hold another separator."""
    score = 0
    for line in lines:
        for label in map(parse_label, next(csv.reader([line], delimiter=separator))):
            if isinstance(label, int) or legend.names(label):
                score += 1
            elif any(other in label for other in SEPARATORS):
                score -= 1
    return score


def _is_one_column(lines: list[str], legend: Legend) -> bool:
    """Whether each line is one cell, as "stone" is, and as "16" is in a theme that has a block 16."""
    labels = [parse_label(line) for line in lines]
    if any(isinstance(label, str) and len(label) > 1 and legend.names(label) for label in labels):
        return True
    if not all(map(BLOCK_ID.fullmatch, lines)):
        return NO_TILE in labels
    lengths = set(map(len, lines))
    ids = {*legend.theme.block_ids.values(), *legend.entries}
    return ids.issuperset(labels) or (min(lengths) == 1 and max(lengths) <= 3)


def _is_run_of_cells(text: str, legend: Legend) -> bool:
    """Whether a text such as "##.." can only be several cells."""
    label = parse_label(text.strip('"'))
    if len(text) == 1 or isinstance(label, int) or legend.names(label):
        return False
    return all(legend.names(letter) for letter in text if letter.isalpha())
