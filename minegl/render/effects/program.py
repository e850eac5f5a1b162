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
# How drivers begin a message: "0:12(5): error:", "0(12) : error C1008:" or "ERROR: 0:12:".
MESSAGE = re.compile(r"^(?:ERROR: )?0[:(](\d+)(?:\)|\(\d+\))? ?: ?(?:error ?\w*: ?)?(?! ?warning)(.*)", re.M)


class EffectProgram:
    def __init__(self, gpu: Gpu, effect: Effect, cell_types: Mapping[str, str] | None) -> None:
        """`cell_types` has the GLSL type of each lookup that reads cells. It is None in the 3D views."""
        prelude = _prelude(effect, cell_types)
        glsl = re.sub(r"^\ufeff|^[ \t]*#[ \t]*version\b.*", "", effect.glsl, flags=re.MULTILINE)
        sources = read_source("effects/effect.vert", ()), Source(prelude.text + glsl + "\n", prelude.files)
        gpu.gl.save_caller_state()
        try:
            self.program = Program(gpu.ctx, "an effect", sources)
        except moderngl.Error as error:
            raise _mistake(str(error), prelude.text.count("\n"), effect, cell_types) from None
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
        self.program.set(**self.units)
        own = uniforms.keys() - samplers - {"time", "resolution"}
        self._defaults = {name: uniforms[name].read() for name in own if not name.startswith("minegl_")}

    def set_numbers(self, effect: Effect) -> None:
        """Set the effect's own uniforms. Those that it gives no value go back to what its GLSL says."""
        for name, default in self._defaults.items():
            uniform, value = self.program.uniforms[name], effect.uniforms.get(name)
            uniform.write(_packed(uniform, value) if isinstance(value, np.ndarray) else default)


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


def _packed(uniform: Any, numbers: NDArray[np.float64]) -> bytes:
    """A driver may shorten an array to the part that is used, so more elements than it has are no mistake."""
    size = uniform.dimension * uniform.array_length
    if len(numbers) < size or len(numbers) % uniform.dimension:
        raise BadValue(f"the effect's uniform {uniform.name!r} needs {size} numbers, not {len(numbers)}")
    return numbers[:size].astype(uniform.fmt[-1]).tobytes()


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
