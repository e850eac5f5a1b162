"""Small worlds drawn as text."""

from minegl import World

BLOCKS = {".": 0, "#": 1, "S": 2, "$": 3, "X": 4, "?": 5}


def drawn(text, **options):
    return World.from_blocks([[BLOCKS[sign] for sign in row] for row in text.split()], **options)
