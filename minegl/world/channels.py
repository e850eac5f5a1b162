"""What a cell holds."""

from dataclasses import dataclass

from minegl.theme.blocks import Grid


@dataclass(frozen=True, slots=True)
class Cells:
    """A rectangle of cells, as one grid for each channel."""

    blocks: Grid
    walls: Grid
