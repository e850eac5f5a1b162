"""What is particular to saves of format 2, which minegl 0.2 wrote.

They have five channels and know them by position. The first byte of a piece has a bit for each channel that
is present, and their grids follow. Before the weights comes a byte that counts their walls.
"""

from minegl.files.saves.header import require
from minegl.limits import MAX_CELLS, MAX_WALLS
from minegl.rect import Rect
from minegl.world.cells import Cells
from minegl.world.packing import Packed, Reader, decompress

NAMES = "blocks", "walls", "weights", "liquids", "levels"


def read_piece(area: Rect, frame: bytes) -> Packed:
    require(area.area <= MAX_CELLS)
    reader = Reader(decompress(frame, 2 + area.area * (MAX_WALLS + len(NAMES))))
    (present,), grids = reader.take(1), {}
    for bit, name in enumerate(NAMES):
        if present & 1 << bit:
            walls = tuple(reader.take(1)) if name == "weights" else ()
            require(all(0 < count <= MAX_WALLS for count in walls))
            grids[name] = reader.array("uint8", (area.height, area.width, *walls))
    require(not reader.left)
    piece = Packed(area, Cells(area, grids))
    piece.compress()  # now, so that it takes little memory
    return piece
