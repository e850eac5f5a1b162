"""A program's own values as JSON text."""

import json

import numpy as np

from minegl.errors import BadValue

MAX_CELL_TEXT = 2**16  # bytes of JSON in one cell of `world.data`
MAX_NESTING = 64  # lists and dictionaries inside each other there


def to_json(value: object, what: str) -> bytes:
    """NumPy's numbers and arrays are taken too. `what` names the value in the error."""
    try:
        return json.dumps(value, allow_nan=False, default=_from_numpy).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadValue(f"{what} must be fit for JSON: {error}") from error


def cell_text(value: object) -> bytes:
    """The JSON that a cell stores for a value. It is one line of ASCII."""
    text = to_json(value, "a cell's data")
    if len(text) > MAX_CELL_TEXT:
        raise BadValue(f"a cell's data is limited to {MAX_CELL_TEXT:,} bytes of JSON, not {len(text):,}")
    may_be_deep = text.count(b"[") + text.count(b"{") > MAX_NESTING
    if may_be_deep and _is_deeper_than(value, MAX_NESTING):
        raise BadValue(f"a cell's data is limited to {MAX_NESTING} levels of lists and dictionaries")
    return text


def check_cell_text(text: object) -> None:
    """Refuse anything but one line of JSON that is within a cell's limits."""
    if not isinstance(text, bytes) or len(text) > MAX_CELL_TEXT or b"\n" in text:
        raise BadValue(f"a cell's data must be one line of JSON in bytes, not {text!r:.40}")
    try:
        cell_text(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadValue(f"a cell's data must be JSON, not {text!r:.40}") from error


def _is_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list | tuple):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(child, levels - 1) for child in children)


def _from_numpy(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")
