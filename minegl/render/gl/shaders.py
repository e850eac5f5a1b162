"""GLSL programs: read from shaders/, with includes and defines, and with every name checked."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import moderngl

from minegl.assets import SHADERS, with_includes
from minegl.render.gl.driver import UNITS


class Source(NamedTuple):
    text: str
    files: set[str]
    """The shader's own file and all that it includes."""


def read_source(name: str, defines: Iterable[str]) -> Source:
    """Each define is a name, or a name and a value."""
    text, files = _with_includes(name)
    version, body = text.split("\n", 1)
    return Source("\n".join([version, *(f"#define {define}" for define in defines), body]), files)


@cache
def _with_includes(name: str) -> Source:
    files = {name}
    return Source(with_includes((SHADERS / name).read_text("utf-8"), files), files)


def read_variant(
    vertex: str, fragment: str, defines: Iterable[str], switches: Mapping[str, int]
) -> tuple[Source, Source]:
    """`switches` choose the variant: each is a define, which is left out if it is False."""
    defines = [*defines, *(f"{name} {int(value)}" for name, value in switches.items() if value is not False)]
    sources = read_source(f"{vertex}.vert", defines), read_source(f"{fragment}.frag", defines)
    if unknown := switches.keys() - _words_in(sources, r"\n#(?:if|elif)(.*)"):
        raise KeyError(f"{vertex}.vert and {fragment}.frag have no switch {unknown.pop()}")
    return sources


def _words_in(sources: tuple[Source, Source], pattern: str) -> set[str]:
    """Those in the pattern's group, wherever it matches."""
    return set(re.findall(r"\w+", " ".join(re.findall(pattern, sources[0].text + sources[1].text))))


class Program:
    """A vertex and a fragment shader, compiled. Setting a uniform that their source lacks is an error."""

    def __init__(self, ctx: moderngl.Context, name: str, sources: tuple[Source, Source]) -> None:
        self.name, self.sources = name, sources
        self.files = sources[0].files | sources[1].files
        self._declared = _words_in(sources, r"\nuniform \w+ ([^;]+);")

        self.compiled = ctx.program(sources[0].text, sources[1].text)
        members = {name: self.compiled[name] for name in self.compiled}
        self.uniforms = {name: one for name, one in members.items() if isinstance(one, moderngl.Uniform)}
        """Those that the compiler has kept."""
        self._values: dict[str, object] = {}
        self.samplers = [name for name in UNITS if name in self.uniforms]

    def set(self, /, **values: object) -> "Program":
        """Set uniforms. They keep their values until they are set again.

        Drivers differ in which unused uniforms they drop, so every one that the source declares may be set.
        """
        for name, value in values.items():
            if name in self.uniforms:
                if self._values.get(name) != value:
                    self._values[name] = self.uniforms[name].value = value
            elif name not in self._declared:
                raise KeyError(f"{self.name} has no uniform {name!r}")
        return self
