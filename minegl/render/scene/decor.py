"""The pieces of decor near the view."""

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.render.scene.follower import Follower
from minegl.render.scene.part import Part
from minegl.theme.decor import Place, Style
from minegl.theme.liquids import FULL
from minegl.world.decor import DECOR_CHANNELS, PIECE, REACH, Pieces, Placement

TRIM_DROOP = 0.4  # Round a corner, trim reaches this many blocks out of its box.
FLOODED = FULL // 2  # From this level up, a cell has none of the decor that must be dry.
BYTES = np.dtype((np.void, PIECE.itemsize))  # NumPy copies pieces much faster as this than field by field.


class NearbyDecor(Part):
    def __init__(self, follower: Follower, placement: Placement) -> None:
        super().__init__(follower, margin=REACH, stride=4)
        self._placement, kinds = placement, follower.theme.decor
        self.pieces: Pieces = np.zeros(0, PIECE)
        """In the order of painting."""
        self.bounds = _bounds(self.pieces)
        """The left, top, right and bottom of all that each piece covers, in blocks."""
        self.moving = b""
        """The pieces that move, as bytes, so that it is quick to see whether they have changed."""

        # These tables are indexed by a piece's kind.
        self.places = np.array([kind.place for kind in kinds])
        self.styles = np.array([kind.style for kind in kinds])
        self.moves = np.isin(self.styles, (Style.DRIP, Style.DRIFT))
        self.in_rock = np.isin(self.places, (Place.BURIED, Place.TOPSOIL))
        self.on_wall = (self.places == Place.WALL) & ~self.moves
        self._needs_dry = np.array([kind.dry for kind in kinds], np.bool_)

        for channel in DECOR_CHANNELS:
            self.watch(channel, REACH)
        self.watch("liquids", table=follower.theme.liquids.molten)
        self.watch("levels", table=np.arange(256) >= FLOODED)

    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        pieces = self.pieces.view(BYTES)
        if self.area != old:
            pieces = pieces[_inside(self.pieces, self.area)]
        differing: set[bytes] = set()
        for part in stale:
            is_stale, fresh = _inside(pieces.view(PIECE), part), self._pieces_in(part)
            differing |= set(pieces[is_stale].tolist()) ^ set(fresh.tolist())
            pieces = np.concatenate([pieces[~is_stale], fresh])
        if self.area == old and not differing:
            return
        pieces = np.concatenate([pieces, *map(self._pieces_in, self.area.without(old))])
        fields = pieces.view(PIECE)
        self.pieces = pieces[np.lexsort((*fields["cell"].T, fields["kind"]))].view(PIECE)
        self.bounds = _bounds(self.pieces)
        self.moving = self.pieces.view(BYTES).compress(self.moves.take(self.pieces["kind"])).tobytes()
        if differing:
            changed = np.frombuffer(b"".join(differing), PIECE)
            for left, top, right, bottom in _bounds(changed[~self.moves[changed["kind"]]]).tolist():
                self.on_change((left, top, right, bottom))

    def _pieces_in(self, part: Rect) -> NDArray[np.void]:
        """As BYTES. None is in a molten liquid, and none that must be dry is flooded."""
        cells = self._follower.cells(part.grown(REACH))
        pieces = self._placement.pieces_among(cells)
        if "liquids" not in cells.grids:
            return pieces.view(BYTES)
        x, y = (pieces["cell"] - cells.area[:2]).T
        is_molten = self._follower.theme.liquids.molten[cells.liquids[y, x]]
        is_wet = cells.levels[y, x] >= FLOODED
        return pieces.view(BYTES).compress(~(is_molten | (is_wet & self._needs_dry[pieces["kind"]])))


def _bounds(pieces: Pieces) -> NDArray[np.float64]:
    x, y = pieces["cell"].T
    left, top, width, height = pieces["box"].T
    left, top = x + left.astype(np.float64), y + top.astype(np.float64)
    droop, drops = TRIM_DROOP * (np.add(*pieces["ends"].T) > 0), pieces["drop"].T
    bottom = top + height + droop + np.maximum(*drops)
    return np.array([left - droop, top - droop + np.minimum(*drops), left + width + droop, bottom]).T.copy()


def _inside(pieces: Pieces, area: Rect) -> NDArray[np.bool_]:
    x, y = pieces["cell"].T
    return np.asarray((x >= area.x) & (x < area.right) & (y >= area.y) & (y < area.bottom))
