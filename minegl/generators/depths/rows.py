"""The numbers in the recipe that depend only on the row."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minegl.generators.depths.zones import ZONES, Layout
from minegl.generators.fields import Field
from minegl.rect import Rect

FADE_ROWS = 28  # in which one zone turns into the next
ROOF_ROWS = 8  # under the ground, in which caves close up

SHAPES = np.array([zone.shape for zone in ZONES], np.float32)


class Rows(NamedTuple):
    """Each field is a column of values, which NumPy spreads across the area."""

    border: NDArray[np.intp]
    """The number of the pair of zones whose border is nearest."""
    fade: Field
    """0.5 on that border. It is below 0 in the upper zone, and above 1 in the lower."""
    shape: Field
    """The fields of a `Shape`, faded likewise."""
    depth: Field
    """From 0 at the ground to 1 at the end of the descent."""
    roof: Field
    """From 1 at the ground to 0 where caves may open."""


def read_rows(area: Rect, layout: Layout) -> Rows:
    down = np.arange(area.y - layout.ground, area.bottom - layout.ground, dtype=np.float64)[:, None]
    storey_rows = layout.descent / len(ZONES)
    storeys = (down + 0.5) / storey_rows
    nearest = np.rint(storeys)
    fade = (0.5 + (storeys - nearest) * max(storey_rows / FADE_ROWS, 2)).astype(np.float32)

    first, last = int(nearest[0, 0]), int(nearest[-1, 0])
    zones = np.array([layout.zone(storey) for storey in range(first - 1, last + 1)])
    place = (nearest[:, 0] - first).astype(np.intp)
    upper, lower = zones[place], zones[place + 1]
    shape = SHAPES[upper] + (SHAPES[lower] - SHAPES[upper]) * from_0_to_1(fade)
    depth = np.minimum(down / layout.descent, 1).astype(np.float32)
    roof = np.maximum(1 - down / min(ROOF_ROWS, storey_rows), 0).astype(np.float32)
    return Rows((upper * len(ZONES) + lower)[:, None], fade, shape.T[..., None], depth, roof * roof)


def from_0_to_1(values: Field) -> Field:
    """As `np.clip`, which is slow to call."""
    return np.asarray(np.minimum(np.maximum(values, 0), 1))
