"""A user's GLSL and the values of its uniforms."""

import re
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image

from minegl.errors import BadType, BadValue, suggest

Uniform: TypeAlias = "NDArray[np.float64] | Image | Effect"
MOST_REDUCTION = 64


class Effect:
    """GLSL that defines `vec4 effect(vec2 pixel)`, which gives the new colour of each pixel.

    The keywords set its uniforms: numbers, tuples, and for a `sampler2D` an image or another effect.
    """

    def __init__(self, glsl: str, /, **uniforms: "ArrayLike | Image | Effect") -> None:
        if not isinstance(glsl, str):
            raise BadType(f"an effect needs the text of its GLSL, not {glsl!r:.60}")
        self.glsl = glsl
        self.reduction = 1
        declared, self.lookups = _survey(glsl)
        """Each NAME for which it calls a function `NAME_at` that it does not define."""
        self.uniforms: dict[str, Uniform] = {}
        for name, value in uniforms.items():
            if name not in declared:
                raise BadValue(f"this effect declares no uniform {name!r}; {suggest(name, declared)}")
            self.uniforms[name] = _checked(name, declared[name], value)
        for name, kind in declared.items():
            if kind.startswith("sampler") and name not in uniforms:
                raise BadValue(f"this effect needs an image for its {kind}; give one as {name}=")

    def reduced(self, factor: int) -> Self:
        """The same effect, worked out for only one in `factor` pixels each way, as another effect's image."""
        if factor not in range(1, MOST_REDUCTION + 1):
            raise BadValue(f"an effect can be reduced by a whole number up to {MOST_REDUCTION}, not {factor}")
        smaller = copy(self)
        smaller.reduction = int(factor)
        return smaller

    def all_lookups(self) -> frozenset[str]:
        """Its own `lookups`, and those of the effects that are its images."""
        inner = (value.all_lookups() for value in self.uniforms.values() if isinstance(value, Effect))
        return self.lookups.union(*inner)


class _Survey(NamedTuple):
    uniforms: dict[str, str]
    """The type of each."""
    lookups: frozenset[str]


@lru_cache(maxsize=256)
def _survey(glsl: str) -> _Survey:
    code = re.sub(r"//[^\n]*|/\*.*?\*/", " ", glsl, flags=re.DOTALL)
    if not re.search(r"\beffect\s*\(", code):
        raise BadValue("an effect's GLSL must define the function vec4 effect(vec2 pixel)")
    uniforms = {}
    for kind, names in re.findall(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)([^;]*);", code):
        # A name comes first or after a comma, as in `a, b[2], c = vec2(1, 2)`.
        uniforms |= dict.fromkeys(re.findall(r"(?:^|,)\s*(?:\[\w*\]\s*)?([A-Za-z_]\w*)", names), kind)
    called = re.findall(r"\b(\w+)_at\s*\(", code)
    defined = re.findall(r"\b(\w+)_at\s*\([^()]*\)\s*\{", code)
    return _Survey(uniforms, frozenset(called) - frozenset(defined))


def _checked(name: str, kind: str, value: "ArrayLike | Image | Effect") -> Uniform:
    if kind == "sampler2D" and isinstance(value, Image | Effect):
        return value
    if kind.startswith("sampler"):
        raise BadType(f"the {kind} {name!r} must be a sampler2D, and be given a Pillow image or an effect")
    numbers = np.asarray(None if isinstance(value, Image | Effect) else value)
    if numbers.dtype.kind not in "biuf" or not np.isfinite(numbers).all():
        raise BadValue(f"the uniform {kind} {name} must be given finite numbers, not {value!r:.60}")
    return numbers.astype(np.float64).ravel()
