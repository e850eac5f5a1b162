"""How the lines of a text map are cut into cells: at a separator, at spaces, or a character a cell."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.maps.legend import NO_TILE, Legend, parse_label

SEPARATORS = (";", "|", "\t", ",")  # The comma is last, since it may be a decimal point.
SPACES, CHARACTERS = " ", ""  # These stand in for the separator in maps that have none.
BLANK = ("", '""')  # A spreadsheet may write an empty row as one quoted cell.

WORD = re.compile(r"[^\W\d_]{2,}")
RULED_LINE_OR_DATE = re.compile(r"[-=_*~`]{3,}|\d+[-/]\d+[-/]\d+[ :\d]*")
NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\d+\.?\d*(e[-+]\d+)?")
BLOCK_ID = re.compile(r"(0|[1-9]\d*)(\.0+(e\+\d+)?)?")  # With no leading zero, since "01" is two cells.


def find_separator(path: Path, lines: list[str], legend: Legend) -> str:
    """One of SEPARATORS, or SPACES, or CHARACTERS. It is judged by some hundred lines of the file."""
    rows = [line for line in lines if line.strip() not in BLANK]
    rows = [line[:2000].lower() for line in (*rows[: -1 : len(rows) // 100 + 1], *rows[-1:])]
    rows = [line for line in rows if not is_comment(line, SPACES, legend)] or rows
    # Titles must not count, but a map that ends with unknown words has those for its cells.
    rows = [line for line in rows if WORD.search(line) or not is_text(line, legend)] or rows
    if rows and not is_text(rows[-1], legend):
        rows = [line for line in rows if not is_text(line, legend)]
    # The lower half has no title, and a tab beside a comma is only padding.
    lower_half = re.sub(r"\s*,\s*", ",", "\n".join(rows[len(rows) // 2 :]))
    for separator in SEPARATORS:
        if separator in lower_half and not legend.names(separator):
            return separator
    if _is_one_column(path, [line.strip(' "') for line in rows], legend):
        return ","
    return CHARACTERS if _has_a_character_a_cell(path, rows, legend) else SPACES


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


def is_comment(line: str, separator: str, legend: Legend) -> bool:
    """A comment starts with "# ", but so may a row whose first cell is "#"."""
    if not line.startswith("# "):
        return False
    if separator in SEPARATORS:
        return separator not in line or line.split(separator)[0].strip() != "#"
    hash_can_be_a_cell = legend.names("#") or legend.rest is not None or "#" in line[1:]
    return is_text(line, legend) or (not hash_can_be_a_cell and any(map(str.isalnum, line)))


def is_text(line: str, legend: Legend) -> bool:
    """Whether a line has a word, or is ruled or a date, and the legend does not explain it."""
    words = [word for word in WORD.findall(line.lower()) if len(set(word)) > 1]
    if RULED_LINE_OR_DATE.fullmatch(line.strip()):
        words = [line.strip()]
    return any(not legend.names(word) and not all(map(legend.names, word)) for word in words)


def _is_one_column(path: Path, rows: list[str], legend: Legend) -> bool:
    """Whether each row is one cell, as "stone" is, and as "16" is in a theme that has a block 16."""
    labels = [parse_label(row) for row in rows]
    if any(isinstance(label, str) and len(label) > 1 and legend.names(label) for label in labels):
        return True
    if not all(map(BLOCK_ID.fullmatch, rows)):
        return NO_TILE in labels
    if {*legend.theme.block_ids.values(), *legend.entries}.issuperset(labels):
        return True
    could_be_ids = all(label in range(256) for label in labels)
    if could_be_ids and set(map(len, rows)) in ({2}, {3}):
        raise MineglError(
            f"{path}: a row such as {max(rows)} may be one block of another theme, or a digit a cell; "
            "give that theme, or put a comma after each cell"
        )
    return could_be_ids


def _has_a_character_a_cell(path: Path, rows: list[str], legend: Legend) -> bool:
    """Whether any spaces in these rows are air. If not, they separate the cells."""
    words = {word.strip('"') for row in rows for word in row.split()}
    longest = max((row.strip() for row in rows), key=lambda row: (len(row), " " not in row))
    runs = [word for word in words if len(word) > 1 and not (NUMBER.fullmatch(word) or legend.names(word))]
    # "##" can only be two cells, but "t1" may be a tile's name, unless the legend names "t".
    if " " not in longest or any(all(map(legend.names, filter(str.isalpha, run))) for run in runs):
        return True
    if any(len(word) > 1 or legend.is_air(parse_label(word)) for word in words):
        return False
    # Every character stands alone, and air is not written out, so only the gaps can tell.
    indents = {len(row) - len(row.lstrip()) for row in rows}
    gaps = [gap for row in rows for gap in re.findall(" +", row.strip())]
    if len(indents) == 1 and set(gaps) == {" "}:
        return False
    if not all(map(str.isalnum, words)):
        return True
    if len(set(gaps)) == 1 and (len(gaps) > len(rows) or indents == {len(gaps[0]) - 1}):
        return False  # There are more than two even columns, or they are aligned to the right.
    raise MineglError(
        f"{path}: the spaces in a row such as {longest[:30]!r} may be air, or may line up columns; "
        "write air as 0, or put commas between the cells"
    )
