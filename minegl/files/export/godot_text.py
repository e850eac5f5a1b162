"""Values and nodes as the text of a Godot scene, which versions 3 and 4 read alike."""

import re
from collections.abc import Iterable, Sequence

ZOOM = 32  # pixels a block
LARGEST_INT = 2**63 - 1

NOT_IN_STRINGS = re.compile("[\0\ud800-\udfff]")
ESCAPED = re.compile(r"(?<![\0-\x7f])[a-z0-9]|(?![a-z0-9])[\0-\x7f]")
"""Every ASCII character, except a small letter or a digit that follows another ASCII character."""


def string(text: str) -> str:
    return f'"{escaped(text)}"'


def escaped(text: str) -> str:
    """A user's text, ready to stand between quotes.

    Godot 4's converter replaces words and pieces of code everywhere in a scene, even inside strings, so that
    "Camera" would become "Camera3D". After the escapes it finds no whole word and no punctuation. Other
    characters stay as they are, because Godot misreads an escape above 127.
    """
    text = NOT_IN_STRINGS.sub("\N{REPLACEMENT CHARACTER}", text)
    return ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def variant(value: object) -> str:
    """A value that was read from JSON. A whole number that is too large for Godot becomes its digits."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return string(value)
        case int() if abs(value) > LARGEST_INT:
            return string(str(value))
        case list():
            return f"[{', '.join(map(variant, value))}]"
        case dict():
            return "{" + ", ".join(f"{string(key)}: {variant(inner)}" for key, inner in value.items()) + "}"
    return repr(value)


def vector(x: float, y: float) -> str:
    """A point or a size that is given in blocks, in pixels."""
    return f"Vector2( {_pixels([x, y])} )"


def vectors(points: Iterable[Sequence[float]]) -> str:
    return f"PoolVector2Array( {_pixels(number for point in points for number in point)} )"


def node(name: str, kind: str, parent: str | None, /, groups: Sequence[str] = (), **properties: str) -> str:
    """`parent` is a path from the scene's root, which has none. All but the groups are escaped already."""
    heading = f'node name="{name}" type="{kind}"'
    if parent is not None:
        heading += f' parent="{parent}"'
    if groups:
        heading += f" groups={variant(list(groups))}"
    return f"[{heading}]\n" + "".join(f"{key} = {value}\n" for key, value in properties.items())


def scene(sections: Iterable[str]) -> str:
    return "\n".join(["[gd_scene format=2]\n", *sections])


def _pixels(blocks: Iterable[float]) -> str:
    return ", ".join(f"{ZOOM * number:.9g}" for number in blocks)
