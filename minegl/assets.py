"""Where the shaders and textures are: inside an installed package, or beside it in a checkout."""

import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "shaders").is_dir() else PACKAGE.parent

SHADERS = _ROOT / "shaders"
TEXTURES = _ROOT / "textures"


def with_includes(glsl: str, included: set[str]) -> str:
    """Replace each `#include` with that file of shaders/. `included` gathers them, so each is read once."""

    def read(include: re.Match[str]) -> str:
        if (file := include[1]) in included:
            return ""
        included.add(file)
        return with_includes((SHADERS / file).read_text("utf-8"), included)

    return re.sub(r'^#include "(.+)"', read, glsl, flags=re.MULTILINE)
