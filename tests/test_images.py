"""Every kind of image becomes the same 8-bit RGBA, from a file or from Pillow."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError
from minegl.images import read_image, to_rgba


def two_pixel_png(path, depth, colour_type, row, transparent):
    """Written by hand, since Pillow cannot write most of these depths."""
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", 2, 1, depth, colour_type),
        b"tRNS": struct.pack(f">{len(transparent)}H", *transparent),
        b"IDAT": zlib.compress(b"\0" + bytes.fromhex(row)),
        b"IEND": b"",
    }
    parts = [
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    ]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(parts))
    return path


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "transparent", "second"),
    [
        (1, 0, "80", [1], (0, 0, 0)),
        (1, 0, "40", [0], (255, 255, 255)),
        (2, 0, "60", [1], (170, 170, 170)),
        (4, 0, "3f", [3], (255, 255, 255)),
        (8, 0, "0780", [7], (128, 128, 128)),
        (16, 0, "8001 8000", [0x8001], (128, 128, 128)),
        (8, 2, "ff00ff 102030", [255, 0, 255], (16, 32, 48)),
        (16, 2, "1200 3400 5600 0000 0000 0000", [0x1200, 0x3400, 0x5600], (0, 0, 0)),
    ],
)
def test_a_transparent_value_is_honoured_at_every_depth(
    tmp_path, depth, colour_type, row, transparent, second
):
    path = two_pixel_png(tmp_path / "a.png", depth, colour_type, row, transparent)
    with Image.open(path) as opened:
        for image in (read_image(path), to_rgba(opened), to_rgba(opened)):
            assert image.getpixel((0, 0))[3] == 0
            assert image.getpixel((1, 0)) == (*second, 255)


@pytest.mark.parametrize(
    ("mode", "value"),
    [
        ("I;16", 32768),
        ("I;16B", 32768),
        ("I", 32768),
        ("F", 0.501),
        ("F", 128),
        ("L", 128),
        ("La", (128, 255)),
    ],
)
def test_middle_grey_is_128_in_every_mode(mode, value):
    assert to_rgba(Image.new(mode, (1, 1), value)).getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera was turned a quarter clockwise.
    Image.fromarray(np.array([[0, 65535]], np.uint16)).save(tmp_path / "a.png", exif=exif)
    assert np.asarray(read_image(tmp_path / "a.png"))[..., 0].tolist() == [[0], [255]]


def test_a_file_that_is_cut_short_is_named(tmp_path):
    Image.effect_noise((64, 64), 50).save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(MineglError, match=r"a\.png cannot be read as an image"):
        read_image(path)
