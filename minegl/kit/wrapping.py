"""Breaks text into lines, at the places that Unicode's rules allow."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

KEY = r"\[(.+?)\]"
SPACES = " \u3000"  # These take no room at the end of a line. The second is the ideographic space.


def wrapped(text: str, keys: bool, fits: Callable[[str], bool]) -> Iterator[str]:
    """A word is broken only if it is too long for a line of its own. With `keys`, no key is broken."""
    if fits(text):
        yield text.rstrip(SPACES)
        return
    # These are slow to load, and most games wrap nothing.
    from uniseg.graphemecluster import grapheme_cluster_boundaries
    from uniseg.linebreak import line_break_boundaries

    line = ""
    for word in _pieces(text, line_break_boundaries(text), keys):
        is_too_long = not fits(word.rstrip(SPACES))
        if is_too_long and line.strip(SPACES):
            yield line.rstrip(SPACES)
            line = ""
        for piece in _pieces(word, grapheme_cluster_boundaries(word), keys) if is_too_long else [word]:
            if line and piece.strip(SPACES) and not fits((line + piece).rstrip(SPACES)):
                if line.strip(SPACES):
                    yield line.rstrip(SPACES)
                line = ""
            line += piece
    yield line.rstrip(SPACES)


def _pieces(text: str, boundaries: Iterable[int], keys: bool) -> list[str]:
    """The text, cut at each boundary that is not inside a key."""
    cuts = {0, *boundaries, len(text)}
    for key in re.finditer(KEY, text) if keys else ():
        cuts.difference_update(range(key.start() + 1, key.end()))
    return [text[start:end] for start, end in pairwise(sorted(cuts))]
