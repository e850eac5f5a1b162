"""The pieces of decor near the view, kept up to date with the world's edits."""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE, Rect, merged
from minegl.theme.liquids import FULL
from minegl.world.decor import PIECE, REACH, Pieces, Placement
from minegl.world.world import World

STRIDE = 8  # The area moves by multiples of this many cells.
TRIM_DROOP = 0.4  # Round a corner, trim reaches this many blocks out of its box.
FLOODED = FULL // 2  # From this level up, a cell has none of the decor that must be dry.
BYTES = np.dtype((np.void, PIECE.itemsize))  # NumPy copies pieces much faster as this than field by field.


class NearbyDecor:
    def __init__(self, world: World) -> None:
        self._world, self._placement = world, Placement(world)
        self._area, self._revision = NOWHERE, world.revision
        self._needs_dry = np.array([kind.dry for kind in world.theme.decor], np.bool_)
        self._placed: Pieces = np.zeros(0, PIECE)  # These include the pieces that a flood hides.
        self._flooded: set[bytes] = set()
        self.pieces = self._placed
        """In the order of painting."""
        self.version = 0
        """Grows whenever the pieces change."""
        self.bounds = bounds_of(self.pieces)

    def update(self, seen: Rect) -> Pieces:
        """Hold every piece that shows in these cells. Gives those that edits have added or taken away."""
        world, needed = self._world, seen.grown(REACH)
        if self._area.holds(needed) and self._revision == world.revision:
            return self.pieces[:0]
        edits, self._revision = world.changes(self._revision, "blocks", "walls"), world.revision
        scrolled = not self._area.holds(needed)
        area = needed.aligned(STRIDE) if scrolled else self._area
        differing = self._place(area, edits) if scrolled or edits else set()

        is_flooded = self._find_flooded()
        flooded = set(self._placed.view(BYTES)[is_flooded].tolist())
        differing |= flooded ^ self._flooded
        self._flooded = flooded
        if scrolled or differing:
            self.pieces = self._placed.view(BYTES)[~is_flooded].view(PIECE)
            self.bounds, self.version = bounds_of(self.pieces), self.version + 1
        return np.frombuffer(b"".join(differing), PIECE)

    def _place(self, area: Rect, edits: list[Rect]) -> set[bytes]:
        """Move to an area, and place its pieces again round the edits. Gives those that the edits changed."""
        old, self._area = self._area, area
        pieces = self._placed[_inside(self._placed, area)].view(BYTES)
        differing: set[bytes] = set()
        for part in merged(edit.grown(REACH) & old & area for edit in edits):
            stale, fresh = _inside(pieces.view(PIECE), part), self._placement.pieces(part).view(BYTES)
            differing |= set(pieces[stale].tolist()) ^ set(fresh.tolist())
            pieces = np.concatenate([pieces[~stale], fresh])
        if area != old or differing:
            added = [self._placement.pieces(part).view(BYTES) for part in area.without(old)]
            pieces = np.concatenate([pieces, *added])
            fields = pieces.view(PIECE)
            self._placed = pieces[np.lexsort((*fields["cell"].T, fields["kind"]))].view(PIECE)
        return differing

    def _find_flooded(self) -> NDArray[np.bool_]:
        """Which of the placed pieces are in a molten liquid, or must be dry and are not."""
        world = self._world
        if not world.has_liquid:
            return np.zeros(len(self._placed), np.bool_)
        x, y = (self._placed["cell"] - self._area[:2]).T
        is_molten = world.theme.liquids.molten[world.liquids(*self._area)[y, x]]
        is_wet = world.levels(*self._area)[y, x] >= FLOODED
        return np.asarray(is_molten | (is_wet & self._needs_dry[self._placed["kind"]]))


def bounds_of(pieces: Pieces) -> NDArray[np.float64]:
    """The left, top, right and bottom of all that each piece covers, in blocks."""
    corners = pieces["cell"] + pieces["box"][:, :2].astype(np.float64)
    droop = TRIM_DROOP * (pieces["ends"].sum(axis=1, keepdims=True) > 0)
    return np.hstack([corners - droop, corners + pieces["box"][:, 2:] + droop])


def _inside(pieces: Pieces, area: Rect) -> NDArray[np.bool_]:
    x, y = pieces["cell"].T
    return np.asarray((x >= area.x) & (x < area.right) & (y >= area.y) & (y < area.bottom))
