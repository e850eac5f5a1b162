"""Notices of what a reader assumed, or a writer left out."""

import warnings
from collections.abc import Sequence

from minegl.errors import MineglWarning


def notice(message: str) -> None:
    warnings.warn(message, MineglWarning, stacklevel=2)


def listed(items: Sequence[str], most: int = 6) -> str:
    """The first few items, and a count of the rest."""
    text = ", ".join(items[:most])
    return text if len(items) <= most else f"{text} and {len(items) - most:,} more"
