"""The bytes of a `.mine` file: a ZIP of JSON and raw grids. docs/files.md describes it."""

import json
import zlib
from dataclasses import dataclass, fields
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from minegl.errors import BadValue, MineglError
from minegl.files.atomic import explaining
from minegl.limits import MAX_CELLS, MAX_HEIGHT, check_world_size
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.world.regions import SIDE

FORMAT = "minegl save"
VERSION = 1
MAX_JSON = 2**26  # bytes

GENERATOR_KEYS: dict[str, dict[str, type]] = {
    "built-in": {"name": str, "version": int, "settings": dict},
    "function": {"name": str, "probes": list},
    "grid": {},
}
CURE = "it was left as it is, so restore a copy, or move it away to start again"


@dataclass(frozen=True)
class Header:
    """What world.json holds, after the format's name and version."""

    seed: int | str
    width: int
    height: int | None
    ground: int
    generator: dict[str, Any]
    blocks: dict[str, int]
    """Ids by name, like `walls`."""
    walls: dict[str, int]
    edits: list[list[int]]
    """x, y, width and height of each edited region, in the order of edits.bin."""

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height or MAX_HEIGHT)

    @property
    def edited_cells(self) -> int:
        return sum(width * height for _, _, width, height in self.edits)


@dataclass(frozen=True)
class Contents:
    header: Header
    state: Any
    grid: Grid | None
    """[2, y, x]: the blocks and walls of an imported world."""
    edits: dict[Rect, Grid]
    """Likewise for each edited region."""


class NewerSave(MineglError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was saved by a newer minegl; it was left as it is, so upgrade to open it")


def encode_state(state: object) -> bytes:
    try:
        text = json.dumps(state, allow_nan=False, default=_plain).encode()
    except (TypeError, ValueError) as error:
        raise BadValue(f"a save's state must be fit for JSON: {error}") from error
    if len(text) > MAX_JSON:
        raise BadValue(f"a save's state is limited to {MAX_JSON:,} bytes of JSON, not {len(text):,}")
    return text


def start_archive(grid: tuple[Grid, Grid] | None) -> bytes:
    """The part of a save that never changes, so that a large grid is compressed only once."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        if grid:
            _add(archive, "grid.bin", b"".join(layer.data for layer in grid))
    return buffer.getvalue()


def write_archive(file: BinaryIO, start: bytes, header: Header, state: bytes, edits: bytes) -> None:
    described = json.dumps({"format": FORMAT, "version": VERSION} | vars(header)).encode()
    if header.edited_cells > MAX_CELLS or len(described) > MAX_JSON:
        raise BadValue(f"too much is edited for one save, which holds {MAX_CELLS:,} edited cells at most")
    with ZipFile(buffer := BytesIO(start), "a") as archive:
        _add(archive, "world.json", described)
        _add(archive, "state.json", state)
        _add(archive, "edits.bin", edits)
    file.write(buffer.getbuffer())


def read_archive(path: Path) -> Contents:
    """All of a save, with every checksum and size checked."""
    with explaining("read", path):
        data = path.read_bytes()
    try:
        with ZipFile(BytesIO(data)) as archive:
            described = json.loads(_member(archive, "world.json", MAX_JSON))
            if described["format"] == FORMAT and described["version"] > VERSION:
                raise NewerSave(path)
            header = _checked_header(described)
            state = json.loads(_member(archive, "state.json", MAX_JSON))
            grid = None
            if header.generator["kind"] == "grid":
                grid = _cells(archive, "grid.bin", header.bounds.area).reshape(2, -1, header.width)
            cells, edits = _cells(archive, "edits.bin", header.edited_cells), {}
            for area in map(Rect._make, header.edits):
                edits[area] = cells[: 2 * area.area].reshape(2, area.height, area.width)
                cells = cells[2 * area.area :]
            return Contents(header, state, grid, edits)
    # zipfile has no one error for a broken file; RuntimeError is its word for an unknown method or flag.
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        raise MineglError(f"{path} is damaged, or is no minegl save; {CURE}") from error


def _checked_header(described: dict[str, Any]) -> Header:
    header = Header(**{field.name: described[field.name] for field in fields(Header)})
    check_world_size(header.width, header.height)
    generator, bounds = header.generator, header.bounds
    ids = [*dict(header.blocks).values(), *dict(header.walls).values()]
    if not (
        (described["format"], described["version"]) == (FORMAT, VERSION)
        and isinstance(header.seed, int | str)
        and isinstance(header.ground, int)
        and 0 <= header.ground < bounds.height
        and all(isinstance(generator[key], kind) for key, kind in GENERATOR_KEYS[generator["kind"]].items())
        and all(number in range(256) for number in ids)
        and all(area.area and area == area.aligned(SIDE) & bounds for area in map(Rect._make, header.edits))
        and all(max(width, height) <= SIDE for _, _, width, height in header.edits)
    ):
        raise ValueError("world.json is not as minegl writes it")
    return header


def _cells(archive: ZipFile, name: str, count: int) -> Grid:
    data = _member(archive, name, 2 * count if count <= MAX_CELLS else 0)
    return np.frombuffer(data, np.uint8).reshape(2 * count)


def _member(archive: ZipFile, name: str, limit: int) -> bytes:
    size = archive.getinfo(name).file_size
    if size > limit:
        raise ValueError(f"{name} is too large")
    with archive.open(name) as member:
        return member.read(size + 1)  # reading to the end is what checks the CRC


def _add(archive: ZipFile, name: str, data: bytes) -> None:
    # A ZipInfo has a fixed date, so the same world gives the same file.
    archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, compresslevel=4)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")
