"""Saves and packets with seeded damage. Each gives a sound world, or a clear error that changes nothing.

The damage is mostly done under the compression and the checksums, as a stranger could do it.
"""

import time
import tracemalloc
import zipfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import zstandard

from minegl import MineglError, World, load, save
from minegl.files.saves.archive import PIECE
from tests.files.saves import FORMAT_2

ROUNDS = 100
MOST_BYTES, MOST_SECONDS = 2**24, 2  # for one input
TEXTS = [b"NaN", b"1e999", b"null", b"[]", b"{}", b"-1", b"true", b'"blocks"', b"[" * 3000, b"\n"]


def blank():
    return World.from_blocks(np.ones((3, 66)))


def edited():
    world = blank()
    world.add_channel("heat", "float32", default=1.5)
    world.fill(62, 0, 3, 2, "air")
    world.pour(63, 1, 2, 1, "water", 99)
    world.paint(64, 1, 1.5, "gold", 0.5)
    world.set_value("heat", 65, 1, 3e38)
    world.data[65, 2] = {"items": ["rope", 2.5]}
    return world


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.integers(1, 3)):
        start, length = chance.integers(len(data) + 1), chance.choice([1, 1, 1, 2, 4, 8])
        text = TEXTS[chance.integers(len(TEXTS))]
        new = [chance.bytes(length), b"\xff" * length, bytes([chance.integers(8)]) * length, text][
            chance.integers(4)
        ]
        data[start : start + (len(new) if chance.random() < 0.8 else chance.integers(9))] = new
    return bytes(data)


@contextmanager
def bounded():
    tracemalloc.start()
    began = time.process_time()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MOST_BYTES and time.process_time() - began < MOST_SECONDS
    finally:
        tracemalloc.stop()


def assert_sound(world):
    """`set_cells` checks every id, weight, level and text."""
    world.set_cells(world.cells(world.bounds & (0, 0, 128, 128)))
    assert len(dict(world.data)) == len(world.data)


@pytest.mark.filterwarnings("error")
def test_a_damaged_packet():
    packet, chance, refused = edited().diff(0), np.random.default_rng(0), 0
    content, untouched = zstandard.decompress(packet[5:]), blank().cells(blank().bounds)
    for turn in range(2 * ROUNDS):
        bad = (
            packet[:5] + zstandard.compress(damaged(content, chance)) if turn % 5 else damaged(packet, chance)
        )
        world = blank()
        with bounded():
            try:
                world.apply(bad)
            except MineglError as error:
                refused += 1
                assert "packet" in str(error) and "\n" not in str(error)
                assert (world.revision, world.own_channels, world.cells(world.bounds)) == (0, [], untouched)
        assert_sound(world)
    assert ROUNDS < refused < 2 * ROUNDS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("version", [2, 3])
def test_a_damaged_save(version):
    save(edited(), "good.mine")
    with zipfile.ZipFile("good.mine" if version == 3 else FORMAT_2 / "grid.mine") as archive:
        good = {name: archive.read(name) for name in archive.namelist()}
    chance, refused = np.random.default_rng(version), 0

    def damaged_first_piece(data):
        *area, length = PIECE.unpack_from(data)
        frame = zstandard.compress(damaged(zstandard.decompress(data[PIECE.size :][:length]), chance))
        return PIECE.pack(*area, len(frame)) + frame + data[PIECE.size + length :]

    for turn in range(ROUNDS):
        name = chance.choice(list(good))
        bad = (
            damaged_first_piece(good[name])
            if name.endswith(".bin") and turn % 3
            else damaged(good[name], chance)
        )
        with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
            for member, data in (good | {name: bad}).items():
                archive.writestr(zipfile.ZipInfo(member), data)
        Path("a.mine").write_bytes(buffer.getvalue() if turn % 10 else damaged(buffer.getvalue(), chance))
        with bounded():
            try:
                assert_sound(load("a.mine"))
            except MineglError as error:
                refused += 1
                assert "a.mine" in str(error) and "\n" not in str(error)
    assert ROUNDS / 2 < refused < ROUNDS


def test_a_packet_that_unpacks_past_the_limit_is_not_unpacked():
    compressor = zstandard.ZstdCompressor().compressobj(size=2**29)
    frame = b"".join(compressor.compress(bytes(2**20)) for _ in range(2**9)) + compressor.flush()
    with bounded(), pytest.raises(MineglError, match="damaged"):
        blank().apply(b"MGLP\1" + frame)
