"""A map with nothing in it, to draw a level on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from minegl.generators.registry import BuiltInGenerator
from minegl.rect import Rect
from minegl.theme.blocks import Grid


@dataclass(frozen=True)
class Empty(BuiltInGenerator):
    """Air in front of the theme's first wall. Every theme has both, so it needs no ids."""

    ids: ClassVar[Mapping[str, Mapping[str, int]]] = {}

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, Grid]:
        shape = area.height, area.width
        return np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
