"""What the parts of a scene have in common: each keeps something for the cells near the view."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from minegl.rect import MOST_APART, NOWHERE, Rect, merged
from minegl.render.scene.follower import Follower, Table, suits

Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, in blocks."""

FILTER_REACH = 0.51  # A filtered texel shows this many texels past its own edge.


class Part(ABC):
    """A subclass names the channels that it depends on with `watch`, and works cells out in `rebuild`."""

    def __init__(self, follower: Follower, *, margin: int, stride: int) -> None:
        """Its area reaches `margin` cells past those that are seen, and moves by multiples of `stride`."""
        self.area = self._seen = NOWHERE
        self.version = 0
        """Grows with every rebuild."""
        self.on_change: Callable[[Bounds], None] = lambda _: None
        """Is told wherever a picture that was painted from this part is out of date."""
        self._follower, self._margin, self._stride = follower, margin, stride
        self._stale: list[Rect] = []

    def watch(self, channel: str, reach: int = 0, table: Table | None = None) -> None:
        """Rebuild the cells within `reach` of each change to a channel. `table` is as in `Follower.watch`."""
        self._follower.watch(channel, lambda edit: self.mark_stale(edit.grown(reach)), table)

    def mark_stale(self, *parts: Rect) -> None:
        self._stale += [inside for part in parts if (inside := part & self.area).area]
        if len(self._stale) > MOST_APART:
            self._stale = merged(self._stale)

    def update(self, seen: Rect) -> None:
        """Be up to date for these cells."""
        old, margin = self.area, self._margin
        # While a view stands still or scrolls, most frames ask for the same cells as the last one.
        is_known, self._seen = seen == self._seen and old is not NOWHERE, seen
        if not (is_known or suits(old, seen.grown(margin), self._stride)):
            self.area = seen.grown(margin).aligned(self._stride)
            # Edits of the cells that it leaves behind will go unnoticed.
            for left_behind in old.grown(-margin).without(self.area.grown(-margin)):
                self.on_change(bounds_of(left_behind))
        elif not self._stale:
            return
        stale, self._stale = merged([part & self.area for part in self._stale]), []
        self.rebuild(stale, old)
        self.version += 1

    @abstractmethod
    def rebuild(self, stale: list[Rect], old: Rect) -> None:
        """Work out the stale cells again, and those of `area` that the `old` area did not have."""


def bounds_of(cells: Rect, margin: float = 0, density: int = 1) -> Bounds:
    """Those of cells, or of texels that are `density` to a cell's side, grown by `margin` of them."""
    x, y, width, height = cells
    left, top, right, bottom = x - margin, y - margin, x + width + margin, y + height + margin
    return left / density, top / density, right / density, bottom / density
