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
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# The prelude has these already. Shaders that were written for other programs often have them too.
IN_EVERY_EFFECT = re.compile(
    r"^\ufeff|#[ \t]*version\b.*|\buniform[ \t]+(?:float[ \t]+time|vec2[ \t]+resolution)[ \t]*;"
)


class Effect:
    """GLSL that defines `vec4 effect(vec2 pixel)`, which gives the new colour of each pixel.

    The keywords set its uniforms: numbers, tuples, and for a `sampler2D` an image or another effect.
    """

    def __init__(self, glsl: str, /, **uniforms: "ArrayLike | Image | Effect") -> None:
        if not isinstance(glsl, str):
            raise BadType(f"an effect needs the text of its GLSL, not {glsl!r:.60}")
        self.glsl = glsl
        self.reduction = 1
        self.code, declared, self.arrays, structs, self.lookups = _survey(glsl)
        self.uniforms: dict[str, Uniform] = {}
        for name, value in uniforms.items():
            if name not in declared:
                raise BadValue(f"this effect declares no uniform {name!r}; {suggest(name, declared)}")
            if declared[name] in structs:
                raise BadType(f"a keyword cannot set the struct {name!r}; declare its fields as uniforms")
            self.uniforms[name] = _checked(name, declared[name], value)
        for name, kind in declared.items():
            if kind.startswith("sampler") and name in self.arrays:
                raise BadType(f"{name!r} is an array of samplers; declare a sampler2D for each image")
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
    code: str
    """The GLSL on the same lines, without its comments and what the prelude declares."""
    uniforms: dict[str, str]
    """The type of each."""
    arrays: frozenset[str]
    """The uniforms that are arrays."""
    structs: frozenset[str]
    """The types that it defines."""
    lookups: frozenset[str]
    """Each NAME for which it calls a function `NAME_at` that it does not define."""


@lru_cache(maxsize=256)
def _survey(glsl: str) -> _Survey:
    # Some drivers refuse letters outside ASCII, even in a comment.
    code = IN_EVERY_EFFECT.sub("", COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), glsl))
    if not re.search(r"\beffect\s*\(", code):
        raise BadValue("an effect's GLSL must define the function vec4 effect(vec2 pixel)")
    uniforms, arrays = {}, set()
    declaration = r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s*(\[[^\]]*\])?([^;]*);"
    for kind, length, names in re.findall(declaration, code):
        # A name comes first or after a comma, as in `a, b[2], c = vec2(1, 2)`.
        for name, bracket in re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)\s*(\[?)", names):
            uniforms[name] = kind
            if length or bracket:
                arrays.add(name)
    structs = re.findall(r"\bstruct\s+(\w+)", code)
    called = re.findall(r"\b(\w+)_at\s*\(", code)
    defined = re.findall(r"\b(\w+)_at\s*\([^()]*\)\s*\{", code)
    lookups = frozenset(called) - frozenset(defined)
    return _Survey(code, uniforms, frozenset(arrays), frozenset({"struct", *structs}), lookups)


def _checked(name: str, kind: str, value: "ArrayLike | Image | Effect") -> Uniform:
    if kind == "sampler2D" and isinstance(value, Image | Effect):
        return value
    if kind.startswith("sampler"):
        raise BadType(f"the {kind} {name!r} must be a sampler2D, and be given a Pillow image or an effect")
    try:
        numbers = np.asarray(None if isinstance(value, Image | Effect) else value)
    except ValueError:
        raise BadValue(f"the elements of the uniform {kind} {name} differ in length") from None
    if numbers.dtype.kind not in "biuf" or not np.isfinite(numbers).all():
        raise BadValue(f"the uniform {kind} {name} must be given finite numbers, not {value!r:.60}")
    return numbers.astype(np.float64).ravel()
