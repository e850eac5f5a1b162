"""The bytes that `World.diff` gives and `World.apply` takes.

A packet is the bytes MGLP, the version 1 in one byte, and a Zstandard frame with a checksum. Numbers are
little-endian, and a text has its 32-bit length before it. The frame starts with two CRC-32s, of how the world
began and of its theme's ids, and a text that lists channels as a save does (see files/saves/archive.py).

Parts follow, each for one region and one group of channels, as `Channel.group` names them. A part has:

    two uint32    the region's column and row
    two uint16    the number of cells, and the number of stamps, which is the same or 1
    a text        the group's name
    uint16 each   each cell's 64 * y + x in the region, less that of the cell before
    int64 each    each stamp, less the one before
    the values    an index and grids of one row, as in a piece of a save

A stamp ranks the writes to a cell. It is the edit's time in microseconds since 1970, times 2,048, plus a
random number that belongs to its world. That time is always after every stamp that the world has seen. Cells
that come whole from a save or a generator have negative stamps.
"""

import json
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.rect import Rect
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.channels import Channel, Channels, declared, members, read_declarations
from minegl.world.packing import Reader, array_bytes, decode_cells, decompress, encode_cells, with_length
from minegl.world.record import SIDE, Key, Stamps

SIGNATURE = b"MGLP"
VERSION = 1
MAX_REGIONS = 4096
MAX_BYTES = 2**28  # of a packet's content, and also of the grids that it can make a world allocate
MAX_TEXT = 2**14  # bytes of the declarations, or of a name
CHECKSUMS = struct.Struct("<2I")
PART = struct.Struct("<2I2H")  # a region's column and row, the number of cells and the number of stamps


class Identity(NamedTuple):
    """Checksums of what two worlds must share in order to exchange packets."""

    beginning: int
    """Of the seed, the size and the generator or grid."""
    ids: int
    """Of the theme's names and ids."""


@dataclass(frozen=True)
class Part:
    """Some cells of one region, in one group of channels."""

    key: Key
    group: str
    numbers: NDArray[np.intp]
    """Each cell's y * SIDE + x in the region, in rising order."""
    stamps: Stamps
    """One for each cell, or one for all."""
    cells: Cells
    """Their values, as one row."""


class _Budget:
    """Refuses a packet that would take too much time or memory to apply, however small it is itself."""

    def __init__(self) -> None:
        self._regions: set[Key] = set()
        self._bytes = 0

    def spend(self, part: Part, length: int) -> None:
        """`length` is that of the part in the packet."""
        self._regions.add(part.key)
        # Even one cell makes its region store a whole grid for the channel, and perhaps a history.
        cell_bytes = 2 + sum(grid.nbytes for grid in part.cells.grids.values()) // len(part.numbers)
        self._bytes += length + SIDE * SIDE * cell_bytes
        if len(self._regions) > MAX_REGIONS or self._bytes > MAX_BYTES:
            raise TooLarge(
                f"a packet is limited to {MAX_REGIONS:,} regions of {SIDE}x{SIDE} cells and to "
                f"{MAX_BYTES >> 20} MiB; send packets more often, or send a save"
            )


class TooLarge(BadValue):
    """A packet is past the limits."""


def encode_packet(identity: Identity, channels: Iterable[Channel], parts: Iterable[Part]) -> bytes:
    """`channels` are new ones. Any others of the game's own that the parts need are declared too."""
    needed, pieces, budget = {channel.name: channel for channel in channels}, [], _Budget()
    for part in parts:
        needed[part.group] = part.cells.channels[part.group]
        pieces.append(_encode_part(part))
        budget.spend(part, len(pieces[-1]))
    declarations = json.dumps([channel.declaration() for channel in declared(needed)]).encode()
    content = b"".join([CHECKSUMS.pack(*identity), with_length(declarations), *pieces])
    return SIGNATURE + bytes([VERSION]) + zstandard.ZstdCompressor(write_checksum=True).compress(content)


def decode_packet(
    packet: bytes, identity: Identity, bounds: Rect, theme: Theme
) -> tuple[list[Channel], list[Part]]:
    """The channels that a packet declares, and its parts. Everything in them has been checked."""
    if not isinstance(packet, bytes | bytearray | memoryview):
        raise BadValue(f"a packet is the bytes that diff gave, not a {type(packet).__name__}")
    packet, start = bytes(packet), len(SIGNATURE) + 1
    if packet.startswith(SIGNATURE) and len(packet) > start and packet[start - 1] > VERSION:
        raise BadValue("this packet is from a newer minegl; use the same release on both sides")
    try:
        if packet[:start] != SIGNATURE + bytes([VERSION]):
            raise ValueError("the signature is wrong")
        reader = Reader(decompress(packet[start:], MAX_BYTES + 2 * MAX_TEXT))
        theirs = Identity(*reader.numbers(CHECKSUMS))
        if theirs == identity:
            channels = read_declarations(json.loads(reader.text(MAX_TEXT)))
            return declared(channels), _decode_parts(reader, channels, bounds, theme)
    except TooLarge:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        raise BadValue(
            "this packet is damaged, or is no minegl packet; pass all the bytes of one diff, and no more"
        ) from error
    if theirs.ids != identity.ids:
        raise BadValue("this packet is from a world with other blocks, walls or liquids; use the same theme")
    raise BadValue("this packet is from another world; begin both with one seed, size and generator, or map")


def _encode_part(part: Part) -> bytes:
    # The differences between neighbours compress far better than the numbers themselves.
    return b"".join(
        [
            PART.pack(*part.key, len(part.numbers), len(part.stamps)),
            with_length(part.group.encode()),
            array_bytes(np.diff(part.numbers, prepend=0).astype(np.uint16)),
            array_bytes(np.diff(part.stamps, prepend=0)),
            encode_cells(part.cells),
        ]
    )


def _decode_parts(reader: Reader, channels: Channels, bounds: Rect, theme: Theme) -> list[Part]:
    parts: dict[tuple[Key, str], Part] = {}
    budget = _Budget()
    while left := reader.left:
        column, row, count, stamp_count = reader.numbers(PART)
        group = reader.text(MAX_TEXT).decode()
        if not 0 < count <= SIDE * SIDE or stamp_count not in (1, count) or ((column, row), group) in parts:
            raise ValueError("a part has a wrong size, or comes twice")
        numbers = reader.array("uint16", (count,)).cumsum(dtype=np.intp)
        stamps = reader.array("int64", (stamp_count,)).cumsum()
        cells = decode_cells(reader, Rect(0, 0, count, 1), channels)
        part = parts[(column, row), group] = Part((column, row), group, numbers, stamps, cells)
        budget.spend(part, left - reader.left)
        _check_part(part, bounds, theme)
    return list(parts.values())


def _check_part(part: Part, bounds: Rect, theme: Theme) -> None:
    region = bounds & (part.key[0] * SIDE, part.key[1] * SIDE, SIDE, SIDE)
    ys, xs = np.divmod(part.numbers, SIDE)
    if ys[-1] >= region.height or xs.max() >= region.width or not np.diff(part.numbers).all():
        raise ValueError("a cell is outside the map, or comes twice")
    group = members(part.cells.channels, part.group)
    present = part.cells.grids.keys()
    if not group or not present <= {channel.name for channel in group}:
        raise ValueError("a part has a channel of another group")
    if any(not channel.optional and channel.name not in present for channel in group):
        raise ValueError("a part lacks a channel")
    part.cells.check(theme)
    part.cells.check_weights()
    part.cells.check_levels()
