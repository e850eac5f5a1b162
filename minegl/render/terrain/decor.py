"""The pieces of decor near the view, kept up to date with the world's edits."""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import NOWHERE, Rect, merged
from minegl.world.decor import PIECE, REACH, Pieces, Placement
from minegl.world.world import World

STRIDE = 8  # The area moves by multiples of this many cells.
TRIM_DROOP = 0.4  # Round a corner, trim reaches this many blocks out of its box.
BYTES = np.dtype((np.void, PIECE.itemsize))  # NumPy copies pieces much faster as this than field by field.


class NearbyDecor:
    def __init__(self, world: World) -> None:
        self._world, self._placement = world, Placement(world)
        self._area, self._revision = NOWHERE, world.revision
        self._molten = np.zeros((0, 0), np.bool_)  # for each cell of the area
        self.pieces: Pieces = np.zeros(0, PIECE)
        """In the order of painting."""
        self.version = 0
        """Grows whenever the pieces change."""
        self.bounds = bounds_of(self.pieces)

    def update(self, seen: Rect) -> Pieces:
        """Hold every piece that shows in these cells. Gives those that edits have added or taken away."""
        world, old, needed = self._world, self._area, seen.grown(REACH)
        changed = self.pieces[:0]
        edits = self._edits() if self._revision != world.revision else []
        self._revision = world.revision
        if old.holds(needed) and not edits:
            return changed
        self._area = area = old if old.holds(needed) else needed.aligned(STRIDE)
        if area != old:
            self._molten = self._placement.molten(area)
        pieces = self.pieces[_inside(self.pieces, area)].view(BYTES)
        if edits:
            differing: set[bytes] = set()
            for part in merged(edit.grown(REACH) & old & area for edit in edits):
                stale, fresh = _inside(pieces.view(PIECE), part), self._placement.pieces(part).view(BYTES)
                differing |= set(pieces[stale].tolist()) ^ set(fresh.tolist())
                pieces = np.concatenate([pieces[~stale], fresh])
            changed = np.frombuffer(b"".join(differing), PIECE)
        if area != old or len(changed):
            added = [self._placement.pieces(part).view(BYTES) for part in area.without(old)]
            pieces = np.concatenate([pieces, *added])
            fields = pieces.view(PIECE)
            self.pieces = pieces[np.lexsort((*fields["cell"].T, fields["kind"]))].view(PIECE)
            self.bounds, self.version = bounds_of(self.pieces), self.version + 1
        return changed

    def _edits(self) -> list[Rect]:
        """Where blocks or walls have changed, or a molten liquid has come or gone. Water changes nothing."""
        edits = self._world.changes(self._revision, "blocks", "walls")
        for edit in self._world.changes(self._revision, "liquids"):
            if (part := edit & self._area).area:
                known, molten = self._molten[part.within(self._area)], self._placement.molten(part)
                if (differs := known != molten).any():
                    edits.append(Rect.around(differs).moved(part.x, part.y))
                    known[:] = molten
        return edits


def bounds_of(pieces: Pieces) -> NDArray[np.float64]:
    """The left, top, right and bottom of all that each piece covers, in blocks."""
    corners = pieces["cell"] + pieces["box"][:, :2].astype(np.float64)
    droop = TRIM_DROOP * (pieces["ends"].sum(axis=1, keepdims=True) > 0)
    return np.hstack([corners - droop, corners + pieces["box"][:, 2:] + droop])


def _inside(pieces: Pieces, area: Rect) -> NDArray[np.bool_]:
    x, y = pieces["cell"].T
    return np.asarray((x >= area.x) & (x < area.right) & (y >= area.y) & (y < area.bottom))
