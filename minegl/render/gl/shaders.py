"""Reads GLSL from shaders/, with includes and defines."""

import re
from collections.abc import Iterable
from pathlib import Path

from minegl.assets import SHADERS


def source(name: str, defines: Iterable[str]) -> str:
    """A shader's text. Each define is a name, or a name and a value. A file is included once at most."""
    seen: set[Path] = set()

    def read(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        text = path.read_text("utf-8")
        return re.sub(r'^#include "(.+)"', lambda line: read(SHADERS / line[1]), text, flags=re.MULTILINE)

    version, body = read(SHADERS / name).split("\n", 1)
    return "\n".join([version, *(f"#define {define}" for define in defines), body])
