"""Notices of what a reader assumed or a writer left out, and the wording that several messages share."""

import warnings
from collections.abc import Sequence

from minegl.errors import MineglError, MineglWarning


def notice(message: str) -> None:
    warnings.warn(message, MineglWarning, stacklevel=2)


def wrong_theme(noun: str, names: str, path: object) -> MineglError:
    """The error for a file that uses blocks, walls or liquids which the theme lacks."""
    return MineglError(
        f"this theme has no {noun} {names}, which {path} uses; "
        "open it with the theme that it was made with (--theme)"
    )


def listed(items: Sequence[str], most: int = 6) -> str:
    """The first few items, and a count of the rest."""
    text = ", ".join(items[:most])
    return text if len(items) <= most else f"{text} and {len(items) - most:,} more"
