"""Letters, line breaks and direction in other languages than English."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from minegl.kit import text_image
from minegl.kit.fonts import load_font
from minegl.kit.text import KEY_FACE
from minegl.kit.wrapping import wrapped


@pytest.mark.parametrize("text", ["Ấ Ể Ỗ", "Ẩ", "ĵ", "ï", "Ǻỵ"])
@pytest.mark.parametrize("size", [20, 90])
def test_letters_are_whole(text, size):
    roomy = Image.new("L", (8 * size, 4 * size))
    face = load_font(None, size)
    ImageDraw.Draw(roomy).text((size, 2 * size), text, 255, face, "ls", stroke_width=size / 90)
    drawn = text_image(text, size, "white")
    letters = drawn.getchannel("R").point(lambda red: red > 140)
    wanted = roomy.point(lambda level: level > 128)
    assert letters.crop(letters.getbbox()).size == pytest.approx(wanted.crop(wanted.getbbox()).size, abs=1)
    alpha = np.asarray(drawn)[..., 3]
    assert max(alpha[0].max(), alpha[-1].max(), alpha[:, 0].max(), alpha[:, -1].max()) < 220


@pytest.mark.parametrize(
    ("text", "letters", "lines"),
    [
        ("これは本。「はい」と", 4, ["これは", "本。「は", "い」と"]),
        ("a well-known rock", 8, ["a well-", "known", "rock"]),
        ("go 10\u00a0km", 6, ["go", "10\u00a0km"]),
        ("hit [Left click] now", 8, ["hit", "[Left click]", "now"]),
        ("a abcdefg b", 3, ["a", "abc", "def", "g b"]),
        ("q\u0301q\u0301q\u0301", 3, ["q\u0301"] * 3),
        ("", 0, [""]),
    ],
)
def test_lines_break_where_unicode_allows(text, letters, lines):
    assert list(wrapped(text, True, lambda line: len(line) <= letters)) == lines


@pytest.mark.parametrize(
    ("word", "key_is_on_the_right"), [("jumps", False), ("קפיצה", True), ("للقفز", True)]
)
def test_a_key_that_starts_a_right_to_left_line_is_on_the_right(word, key_is_on_the_right):
    image = np.asarray(text_image(f"[A] {word}", 30, "red", keys=True))
    columns = np.flatnonzero((image == KEY_FACE).all(axis=2).any(axis=0))
    assert (columns.mean() > image.shape[1] / 2) == key_is_on_the_right
