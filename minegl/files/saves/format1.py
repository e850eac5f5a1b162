"""What is particular to saves of format 1, which minegl 0.1 wrote.

They hold raw blocks and walls. For a user's generator they hold no cells, only probes: checksums of what
it gave in a few rectangles.
"""

import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from minegl.files.saves.header import of_type, require
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.world.cells import Cells
from minegl.world.packing import Packed

BYTES_PER_CELL = 2
MAX_PROBE = 128 * 512  # cells


class Probe(NamedTuple):
    area: Rect
    checksum: int

    def matches(self, cells: Cells, to_save: Mapping[str, Grid]) -> bool:
        """Whether these are the cells that were probed. `to_save` has tables from their ids to the save's."""
        grids = cells.renumbered(to_save).grids.values()
        return zlib.crc32(b"".join(grid.tobytes() for grid in grids)) == self.checksum


def read_probes(generator: dict[str, Any], bounds: Rect) -> list[Probe]:
    probes = [Probe(read_area(area), of_type(checksum, int)) for *area, checksum in generator["probes"]]
    require(probes)
    for area, checksum in probes:
        require(bounds.holds(area) and area.area <= MAX_PROBE and 0 <= checksum < 2**32)
    return probes


def read_area(numbers: Any) -> Rect:
    area = Rect(*(of_type(number, int) for number in numbers))
    require(area.width > 0 and area.height > 0)
    return area


def read_cells(data: bytes, areas: list[Rect]) -> list[Packed]:
    """The data has the blocks and then the walls of each area in turn."""
    rest, pieces = np.frombuffer(data, np.uint8), []
    for area in areas:
        size = BYTES_PER_CELL * area.area
        blocks, walls = rest[:size].reshape(2, area.height, area.width)
        pieces.append(Packed(area, Cells(area, {"blocks": blocks, "walls": walls})))
        rest = rest[size:]
    require(not len(rest))
    return pieces
