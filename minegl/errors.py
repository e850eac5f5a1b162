"""The errors that a user's input or set-up can cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from operator import index
from typing import SupportsIndex


class MineglError(Exception):
    """A fault in input or set-up. The message is one line that names the cause and the cure."""


class BadValue(MineglError, ValueError):
    """An argument out of range, which callers may catch as either kind of error."""


class BadType(MineglError, TypeError):
    """An argument of the wrong type, which callers may catch as either kind of error."""


class MineglWarning(UserWarning):
    """A notice of something that was assumed or left out. The command line prints it as one line."""


def whole_number(number: SupportsIndex) -> int:
    """An integer of any type, as an `int`. Floats are refused, since the caller knows how to round them."""
    try:
        return index(number)
    except TypeError:
        advice = "; round a finite one with math.floor" if isinstance(number, float) else ""
        raise BadType(f"a whole number is needed here, not {number!r:.40}{advice}") from None


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a misspelt word: the nearest choice, or else all of them."""
    names = list(choices)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(names)}" if names else "check the name and the folder"
