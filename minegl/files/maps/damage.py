"""One line of error for a map editor's file whose contents are not as that editor writes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minegl.errors import BadValue, MineglError

WRONG_CONTENTS = LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError
"""What Python raises when parsed JSON or XML lacks a key, or has a value of the wrong type."""


@contextmanager
def explaining_damage(path: Path, editor: str) -> Iterator[None]:
    try:
        yield
    except BadValue as error:
        raise BadValue(printable(f"{path}: {error}")) from error
    except MineglError as error:
        error.args = (printable(str(error)),)
        raise
    except WRONG_CONTENTS as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        message = f"{path} is damaged: {cause[:200]}; save it again from {editor}"
        raise MineglError(printable(message)) from error


def printable(text: str) -> str:
    """The text with its control characters spelt out, since a name in a file may have any."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
