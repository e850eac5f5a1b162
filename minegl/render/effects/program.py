"""An effect's GLSL, compiled after the prelude that gives it the picture and the world."""

import re
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue, MineglError
from minegl.render.effects.effect import Effect
from minegl.render.gl.driver import ARRAY_UNITS, MOST_UNITS
from minegl.render.gl.enums import SAMPLER_2D
from minegl.render.gl.gpu import Gpu
from minegl.render.gl.shaders import Program, Source, read_source

IN_PRELUDE = frozenset({"position", "light", "emission"})
EXTENSION = re.compile(r"#[ \t]*extension\b.*")
# How drivers begin a message: "0:12(5): error:", "0(12) : error C1008:" or "ERROR: 0:12:".
MESSAGE = re.compile(r"^(?:ERROR: )?0[:(](\d+)(?:\)|\(\d+\))? ?: ?(?:error ?\w*: ?)?(?! ?warning)(.*)", re.M)


class EffectProgram:
    def __init__(self, gpu: Gpu, effect: Effect, cell_types: Mapping[str, str] | None) -> None:
        """`cell_types` has the GLSL type of each lookup that reads cells. It is None in the 3D views."""
        prelude = _prelude(effect, cell_types)
        # An extension must be asked for before any code, so its line moves to the top.
        extensions = "".join(f"{line}\n" for line in EXTENSION.findall(effect.code))
        before = prelude.text.replace("\n", f"\n{extensions}", 1)
        fragment = Source(before + EXTENSION.sub("", effect.code) + "\n", prelude.files)
        sources = read_source("effects/effect.vert", ()), fragment
        gpu.gl.save_caller_state()
        try:
            self.program = Program(gpu.ctx, "an effect", sources)
        except moderngl.Error as error:
            raise _mistake(str(error), before.count("\n"), effect, cell_types) from None
        self.gpu = gpu.scope()
        """It owns the program, and what is made to draw with it."""
        self.gpu.own(self.program.compiled)

        uniforms: dict[str, Any] = self.program.uniforms  # moderngl's stubs lack two of their fields.
        samplers = [name for name, uniform in uniforms.items() if uniform.gl_type == SAMPLER_2D]
        self.units = {name: unit for unit, name in enumerate(samplers, ARRAY_UNITS)}
        """The texture unit of each sampler."""
        if len(samplers) > (most := MOST_UNITS - ARRAY_UNITS):
            self.gpu.release()
            raise MineglError(f"an effect can read at most {most} images and channels; split it into two")
        for name in samplers:
            if not (name in effect.uniforms or name.startswith("minegl_")):
                self.gpu.release()
                raise MineglError(f"declare an effect's image without macros, as `uniform sampler2D {name};`")
        self.program.set(**self.units)
        own = uniforms.keys() - samplers - {"time", "resolution"}
        self._defaults = {name: uniforms[name].read() for name in own if not name.startswith("minegl_")}

    def set_numbers(self, effect: Effect) -> None:
        """Set the effect's own uniforms. Those that it gives no value go back to what its GLSL says."""
        for name, default in self._defaults.items():
            uniform, value = self.program.uniforms[name], effect.uniforms.get(name)
            if isinstance(value, np.ndarray):
                uniform.write(_packed(uniform, value, is_array=name in effect.arrays))
            else:
                uniform.write(default)


def _prelude(effect: Effect, cell_types: Mapping[str, str] | None) -> Source:
    if cell_types is None:
        return read_source("effects/prelude.frag", ())
    defines = ["FLAT_VIEW", *(f"USES_{name}" for name in sorted(effect.lookups & IN_PRELUDE))]
    text, files = read_source("effects/prelude.frag", defines)
    for name in sorted(effect.lookups & cell_types.keys() - IN_PRELUDE):
        kind, bits = cell_types[name], f"minegl_cell_bits(minegl_cells_{name}, pixel)"
        text += f"uniform sampler2D minegl_cells_{name};\n"
        text += f"{kind} {name}_at(vec2 pixel) {{ return {'intBitsToFloat' * (kind == 'float')}({bits}); }}\n"
    return Source(text, files)


def _packed(uniform: Any, numbers: NDArray[np.float64], *, is_array: bool) -> bytes:
    """An array is filled up with zeros. It may be given too much, as drivers drop its unused elements."""
    name, dimension = uniform.name, uniform.dimension
    if len(numbers) % dimension or not (is_array or len(numbers) == dimension):
        wanted = f"{dimension} number{'s' * (dimension > 1)}{' for each element' * is_array}"
        raise BadValue(f"the effect's uniform {name!r} needs {wanted}, not {len(numbers)}")
    with np.errstate(invalid="ignore", over="ignore"):
        stored = numbers.astype(uniform.fmt[-1])
    if not (fits := np.isfinite(stored) if stored.dtype.kind == "f" else stored == numbers).all():
        raise BadValue(f"{numbers[fits.argmin()]:g} does not fit the type of the effect's uniform {name!r}")
    size = dimension * uniform.array_length * stored.itemsize
    return stored.tobytes()[:size].ljust(size, b"\0")


def _mistake(
    log: str, lines_before: int, effect: Effect, cell_types: Mapping[str, str] | None
) -> MineglError:
    """The first error in a driver's log, with the user's own line number."""
    if not (found := MESSAGE.search(log)):
        return MineglError(f"an effect's GLSL has a mistake: {' '.join(log.replace('=', '').split())}")
    lines = effect.glsl.split("\n")
    number, reason = min(max(int(found[1]) - lines_before, 1), len(lines)), found[2].strip()
    if missing := next((name for name in effect.lookups if f"{name}_at" in reason), None):
        if cell_types is None:
            reason = f"{missing}_at is not there in the 3D views, which have only picture_at"
        elif missing not in {"picture", *IN_PRELUDE, *cell_types}:
            reason = f"there is no {missing}_at, as this world has no channel {missing!r}"
    return MineglError(f"line {number} of an effect, `{lines[number - 1].strip():.80}`: {reason}")
