"""The bytes of a `.mine` file, which is a ZIP of JSON and compressed cells.

Its members are:

    world.json    the keys below
    state.json    the game's state, up to 64 MiB
    objects.json  a list with every field of each object, up to 64 MiB
    editor.json   only if it has been in the editor: "camera" as x, y and zoom, and "theme" as a built-in name
                  or a path from the save's folder
    source.bin    unedited cells: one piece for an imported world, or one for each region that a user's
                  generator has made
    edits.bin     a piece for each edited region, with up to 2^28 cells in all

The keys of world.json are:

    format, version                 "minegl save" and 3
    seed, width, height, ground     height is null in an endless world
    generator                       "kind" is "built-in", with "name", "version" and "settings";
                                    or "function", with "name", "ground_was_given" and "open_under_islands";
                                    or "grid"
    blocks, walls, liquids, shapes  ids by name
    blend_scale                     the world's
    channels                        the game's own, each with "name", "dtype", "default" and "with_block"

Numbers are little-endian. A piece starts with five of 32 bits: x, y, width, height, and the length of the
Zstandard frame that follows. The frame starts with an index: a 32-bit length, and a JSON object that gives
the shape of one cell's value in each grid, such as {"blocks":[],"walls":[],"weights":[4]}. The grids follow
in that order, row by row from the top. A channel with no grid is at its default. For each cell they hold:

    blocks, walls, shapes  an id, in one byte
    weights                a byte for each wall. They add to 255 in a mixed cell, whose wall is the heaviest,
                           and are all zero in any other. A finely painted cell has its average here
    fine_weights           a byte that is 1 in a finely painted cell. After those come a 32-bit length and,
                           for each such cell, that many bytes: its scale, and for each wall a byte of its
                           base and then its texels, row by row, padded with zeros (see world/fine.py)
    liquids, levels        one byte. The level is 0 exactly where there is no liquid
    bare                   one byte, which is 1 where no decor grows
    data                   a line of JSON, or an empty line. The lines are joined by line feeds, and their
                           32-bit length comes first
    a game's own           a number of the channel's type
"""

import json
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from minegl.errors import BadValue, MineglError
from minegl.files.atomic import AnyPath, explaining
from minegl.files.json_text import decode_objects
from minegl.files.saves import format1, format2
from minegl.files.saves.editor_view import EditorView
from minegl.files.saves.header import FromNewerRelease, Header, of_type, require
from minegl.limits import MAX_CELLS
from minegl.rect import Rect
from minegl.world.json_values import to_json
from minegl.world.packing import Packed, Reader
from minegl.world.record import SIDE

MAX_JSON = 2**26  # bytes
PIECE = struct.Struct("<5I")  # x, y, width and height, and the length of the compressed cells that follow

# zipfile has no single error for a broken file. It raises RuntimeError for an unknown method or flag.
ZIP_ERRORS = BadZipFile, zlib.error, EOFError, OSError, RuntimeError
CONTENT_ERRORS = LookupError, TypeError, ValueError, OverflowError, struct.error


@dataclass(frozen=True)
class Contents:
    """All that a save holds."""

    header: Header
    state: bytes
    """As JSON."""
    source: list[Packed]
    """The unedited cells that cannot be made again: a given grid, or the regions from a user's generator."""
    edits: list[Packed]
    """The regions that were edited."""
    objects: bytes = b"[]"
    """As JSON."""
    probes: list[format1.Probe] = field(default_factory=list)
    editor_view: EditorView | None = None


def encode_state(state: object) -> bytes:
    text = to_json(state, "a save's state")
    if len(text) > MAX_JSON:
        raise BadValue(f"a save's state is limited to {MAX_JSON:,} bytes of JSON, not {len(text):,}")
    return text


def write_archive(file: BinaryIO, contents: Contents) -> None:
    if sum(region.area.area for region in contents.edits) > MAX_CELLS:
        raise BadValue(f"too much is edited for one save, which holds {MAX_CELLS:,} edited cells at most")
    if len(contents.objects) > MAX_JSON:
        raise BadValue(f"a save's objects are limited to {MAX_JSON:,} bytes of JSON; remove some")
    # A ZipInfo has a fixed date, so the same world always gives the same file.
    with ZipFile(buffer := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("world.json"), json.dumps(contents.header.to_json()), ZIP_DEFLATED)
        archive.writestr(ZipInfo("state.json"), contents.state, ZIP_DEFLATED, compresslevel=4)
        archive.writestr(ZipInfo("objects.json"), contents.objects, ZIP_DEFLATED, compresslevel=4)
        archive.writestr(ZipInfo("source.bin"), _join_pieces(contents.source), ZIP_STORED)
        archive.writestr(ZipInfo("edits.bin"), _join_pieces(contents.edits), ZIP_STORED)
        if contents.editor_view:
            archive.writestr(ZipInfo("editor.json"), json.dumps(contents.editor_view._asdict()))
    file.write(buffer.getbuffer())


def read_archive(path: AnyPath) -> Contents:
    """All of a save, in any format. Every checksum, size and id in it is checked."""
    with explaining("read", path):
        data = Path(path).read_bytes()
    try:
        with ZipFile(BytesIO(data)) as archive:
            keys = json.loads(_member(archive, "world.json", MAX_JSON))
            header, state = Header.from_json(keys), _member(archive, "state.json", MAX_JSON)
            json.loads(state)
            if keys["version"] == 1:
                contents = _read_format1(archive, header, state, keys["edits"])
            else:
                read = (
                    format2.read_piece if keys["version"] == 2 else partial(Packed, channels=header.channels)
                )
                source = _split_pieces(_member(archive, "source.bin"), read)
                edits = _split_pieces(_member(archive, "edits.bin"), read)
                contents = Contents(header, state, source, edits, _member(archive, "objects.json", MAX_JSON))
            if "editor.json" in archive.namelist():
                view = EditorView.from_json(_member(archive, "editor.json", MAX_JSON))
                contents = replace(contents, editor_view=view)
        decode_objects(contents.objects)
        _check_areas(contents)
        _check_cells(contents)
    except FromNewerRelease:
        raise MineglError(
            f"{path} was saved by a newer minegl; it was left as it is, so upgrade to open it"
        ) from None
    except (*ZIP_ERRORS, *CONTENT_ERRORS) as error:
        raise MineglError(
            f"{path} is damaged, or is no minegl save; "
            "it was left as it is, so restore a copy, or move it away to start again"
        ) from error
    return contents


def _read_format1(archive: ZipFile, header: Header, state: bytes, edited: Any) -> Contents:
    def read(name: str, areas: list[Rect]) -> list[Packed]:
        return format1.read_cells(_member(archive, name, format1.BYTES_PER_CELL * MAX_CELLS), areas)

    kind = header.generator["kind"]
    source = read("grid.bin", [header.bounds]) if kind == "grid" else []
    edits = read("edits.bin", [format1.read_area(area) for area in of_type(edited, list)])
    probes = format1.read_probes(header.generator, header.bounds) if kind == "function" else []
    return Contents(header, state, source, edits, probes=probes)


def _check_areas(contents: Contents) -> None:
    kind, bounds = contents.header.generator["kind"], contents.header.bounds
    source, edits = ([piece.area for piece in pieces] for pieces in (contents.source, contents.edits))

    def are_regions(areas: list[Rect]) -> bool:
        return len(set(areas)) == len(areas) and all(
            area.area and area == bounds & Rect(area.x, area.y, 1, 1).aligned(SIDE) for area in areas
        )

    require(are_regions(edits) and sum(area.area for area in edits) <= MAX_CELLS)
    if kind == "grid":
        require(source == [bounds] and bounds.area <= MAX_CELLS)
    else:
        require(are_regions(source) if kind == "function" else not source)


def _check_cells(contents: Contents) -> None:
    """Every piece must unpack, every id in it must have a name, and its weights must fit its walls."""
    header = contents.header
    named = {channel: bytes(ids.values()) for channel, ids in header.ids.items()}
    walls_optional = header.generator["kind"] == "function"
    for pieces, needs_walls in ((contents.source, not walls_optional), (contents.edits, True)):
        for piece in pieces:
            cells = piece.cells()
            require("blocks" in cells.grids and ("walls" in cells.grids or not needs_walls))
            require(not any(cells.other_ids(channel, known) for channel, known in named.items()))
            cells.check_weights()
            cells.check_levels()
            for channel, grid in cells.by_channel():
                require(channel.name in named or not channel.ids)
                channel.check_stored(grid)


def _join_pieces(pieces: list[Packed]) -> bytes:
    parts = []
    for piece in sorted(pieces, key=lambda piece: piece.area):
        data = piece.compress()
        parts += [PIECE.pack(*piece.area, len(data)), data]
    return b"".join(parts)


def _split_pieces(data: bytes, read: Callable[[Rect, bytes], Packed]) -> list[Packed]:
    pieces, reader = [], Reader(data)
    while reader.left:
        *sides, length = reader.numbers(PIECE)
        pieces.append(read(Rect(*sides), bytes(reader.take(length))))
    return pieces


def _member(archive: ZipFile, name: str, limit: int | None = None) -> bytes:
    size = archive.getinfo(name).file_size
    require(limit is None or size <= limit)
    with archive.open(name) as member:
        return member.read(size + 1)  # zipfile checks the CRC only when a read reaches the end
