"""The methods of `World` that send its edits to another world, and take that world's.

Each cell of a packet comes with the stamp of its last write, and is taken only if that is higher than the
stamp that the cell has here. So a packet that comes twice, late, or back to its sender changes nothing, and
worlds that have had each other's packets hold the same cells, in whatever order the packets came.
"""

import json
import zlib
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from minegl.errors import BadValue, whole_number
from minegl.rect import Rect
from minegl.world.base import BaseWorld
from minegl.world.cells import Cells
from minegl.world.channels import CHANNELS, members
from minegl.world.packets import Identity, Part, decode_packet, encode_packet
from minegl.world.record import SIDE, WORLD_BITS, Edit, Key, Stamps, microseconds

MOST_AHEAD = 365 * 86_400 * 10**6  # microseconds by which another world's clock may be ahead


class SharingMethods(BaseWorld):
    def diff(self, since: int) -> bytes:
        """A packet of the edits after that revision, for `apply` on a world that began alike.

        With 0 it has every edit, including those from the save that this world was loaded from.
        """
        record = self._regions.record
        if not 0 <= whole_number(since) <= record.revision:
            raise BadValue(
                f"since must be one of this world's revisions, 0 to {record.revision}, not {since}"
            )
        whole = list(takewhile(lambda key: record.whole[key][0] > since, reversed(record.whole)))
        if whole and record.whole[whole[0]][0] > record.revision:
            record.begin_edit()  # so that the next packet need not have these new regions again
        new = [self.channels[name] for name, added in self._regions.declared_at.items() if added > since]
        is_whole = dict.fromkeys(record.regions_after(since), False) | dict.fromkeys(whole, True)
        parts = (part for key in sorted(is_whole) for part in self._parts(key, since, is_whole[key]))
        return encode_packet(self._identity(), new, parts)

    def apply(self, packet: bytes) -> None:
        """Take another world's `diff` as one edit, whole or not at all.

        Where both worlds have changed the same thing in a cell, the later change stays.
        """
        channels, parts = decode_packet(packet, self._identity(), self.bounds, self._theme)
        latest = max((int(part.stamps.max()) for part in parts), default=0)
        if latest >> WORLD_BITS > microseconds() + MOST_AHEAD:
            raise BadValue("this packet is dated more than a year ahead; set the clocks of both machines")
        regions, record = self._regions, self._regions.record
        loaded = {part.key: regions.region(part.key) for part in parts}  # A user's generator may raise.
        has_new_channels = regions.add_channels(channels)

        # Nothing can fail from here on.
        record.clock.witness(latest)
        edit = record.begin_edit() if has_new_channels else None
        for part in parts:
            _, stamps = record.last_writes(part.key, part.group)
            is_newer = part.stamps > stamps[part.numbers]
            if is_newer.any():
                edit = record.begin_edit() if edit is None else edit
                self._take(part, is_newer, loaded[part.key], edit)
                self._raise_scale_for(part.cells)
        if edit:
            for region in loaded.values():
                self._drain_solid_cells(region, edit)

    def _identity(self) -> Identity:
        beginning = self.seed, self.width, self.height, self.source.identity
        ids = [channel.ids(self._theme) for channel in CHANNELS if channel.ids]
        return Identity(*(zlib.crc32(json.dumps(one, sort_keys=True).encode()) for one in (beginning, ids)))

    def _parts(self, key: Key, since: int, is_whole: bool) -> Iterator[Part]:
        """The cells of a region that were written after that revision, or else all of them."""
        region, record = self._regions.region(key), self._regions.record
        groups = {
            group for group, history in record.histories.get(key, {}).items() if history.revision > since
        }
        if is_whole:
            groups |= {self.channels[name].group for name in (*self.source.channel_names, *region.grids)}
        for group in sorted(groups):
            revisions, stamps = record.last_writes(key, group)
            revisions = revisions.reshape(SIDE, SIDE)[: region.area.height, : region.area.width]
            ys, xs = np.nonzero((revisions > since) | is_whole)
            numbers, row = ys * SIDE + xs, Rect(0, 0, len(xs), 1)
            grids = {
                name: grid[None, ys, xs]
                for name, grid in region.grids.items()
                if self.channels[name].group == group
            }
            yield Part(
                key, group, numbers, _shortened(stamps[numbers]), Cells(row, grids, self.channels).cut(row)
            )

    def _take(self, part: Part, is_newer: np.ndarray, region: Cells, edit: Edit) -> None:
        """Write the chosen cells of a part, with the stamps that they came with."""
        ys, xs = np.divmod(part.numbers[is_newer], SIDE)
        chosen = np.zeros((SIDE, SIDE), np.bool_)
        chosen[ys, xs] = True
        where = chosen[: region.area.height, : region.area.width]
        values = {}
        for channel in members(self.channels, part.group):
            row = part.cells.grid(channel)[0]
            values[channel] = np.full(where.shape + row.shape[1:], channel.empty, channel.dtype)
            values[channel][ys, xs] = row[is_newer]
        if changed := region.write(region.area, values, where):
            self._regions.note_changed(edit, region, region.area, changed)
        # The stamps are noted even where the value was the same, so that older writes still lose to them.
        stamps = _shortened(np.broadcast_to(part.stamps, is_newer.shape)[is_newer])
        self._regions.record.note(part.key, part.group, chosen, stamps)

    def _drain_solid_cells(self, region: Cells, edit: Edit) -> None:
        """One world may have put a block where the other put liquid. The block takes the liquid's place."""
        if changed := region.displace_liquids(region.area, self._theme):
            self._regions.note_changed(edit, region, region.area, changed)
            self._regions.note_cells(region, region.area, changed)


def _shortened(stamps: Stamps) -> Stamps:
    """Only the first, if all are the same."""
    return stamps[:1].copy() if (stamps == stamps[0]).all() else stamps
