"""The stated limits, and the checks that refuse a request before any work is done."""

from minegl.errors import BadValue, whole_number

MAX_WIDTH = 65_536
MAX_HEIGHT = 1_000_000_000  # also where an endless world ends
MAX_CELLS = 2**28  # in one grid, fill or picture
MAX_IMPORTED_CELLS = 2**26
MAX_CHUNK_FILES = 65_536
MAX_WALLS = 16
BLEND_SCALES = 1, 2, 4, 8  # texels of weights along a block's side
MAX_PIXELS = 65_536  # along one side of a window or a picture
FARTHEST = 1e12  # blocks or pixels; beyond this, floats are too coarse to tell one cell from the next
LARGEST = 1e30  # Small multiples of such a number still fit in a float32.
MIN_ZOOM, MAX_ZOOM = 1, 256  # pixels a block


def check_world_size(width: int, height: int | None) -> None:
    """Refuse a world that is empty or too large. A height of None is endless."""
    if not 1 <= whole_number(width) <= MAX_WIDTH:
        raise BadValue(f"a world's width must be from 1 to {MAX_WIDTH:,}, not {width:,}")
    if height is not None and not 1 <= whole_number(height) <= MAX_HEIGHT:
        raise BadValue(f"a world's height must be from 1 to {MAX_HEIGHT:,} or endless, not {height:,}")


def check_area(width: int, height: int, unit: str = "cells") -> None:
    """Refuse a grid or picture with a negative side, or with too much in it."""
    if width < 0 or height < 0:
        raise BadValue(f"a size cannot be negative, as {width}x{height} is")
    if width * height > MAX_CELLS:
        raise BadValue(
            f"{width:,}x{height:,} is past the limit of {MAX_CELLS:,} {unit}; ask for a smaller region"
        )


def checked_blend_scale(scale: int, name: str = "blend_scale") -> int:
    if whole_number(scale) not in BLEND_SCALES:
        raise BadValue(f"{name} must be 1, 2, 4 or 8 texels a block, not {scale}")
    return whole_number(scale)


def check_numbers(what: str, *numbers: float, most: float = LARGEST) -> None:
    """Refuse nan, and any number that is further from 0 than `most`. `what` starts the message."""
    for number in numbers:
        if not abs(number) <= most:
            raise BadValue(f"{what} must be a finite number from {-most:,g} to {most:,g}, not {number}")
