"""One renderer's GL objects: made, counted and released in one place."""

from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.rect import Rect
from minegl.render.gl import shaders
from minegl.render.gl.driver import UNITS, Driver
from minegl.render.gl.enums import BLEND

Owned: TypeAlias = (
    moderngl.Buffer
    | moderngl.Framebuffer
    | moderngl.Program
    | moderngl.Renderbuffer
    | moderngl.Texture
    | moderngl.TextureArray
    | moderngl.VertexArray
)
Object = TypeVar("Object", bound=Owned)
Layout: TypeAlias = tuple[tuple[str, str], ...]
"""Each attribute of a vertex: its name, and its format as moderngl writes it."""


@dataclass
class Counters:
    """Work since the renderer was made. Unlike times, these are the same on every machine."""

    draw_calls: int = 0
    """With blits."""
    uploaded_bytes: int = 0
    shaded_pixels: int = 0
    """Of the canvas, by the costly shader."""
    relit_pixels: int = 0
    meshed_cells: int = 0
    objects: int = 0
    """GL objects alive now."""


class Program:
    """A program whose uniforms are set by keyword. Those that a variant does not use are passed over."""

    def __init__(self, program: moderngl.Program) -> None:
        self.program = program
        members = {name: program[name] for name in program}
        self._uniforms = {name: one for name, one in members.items() if isinstance(one, moderngl.Uniform)}
        self._values: dict[str, object] = {}
        self.set(**UNITS)

    def set(self, **values: object) -> "Program":
        for name, value in values.items():
            if name in self._uniforms and self._values.get(name) != value:
                self._values[name] = self._uniforms[name].value = value
        return self


class Gpu:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.gl = Driver(ctx)
        self.counters = Counters()
        self.max_side = int(ctx.info["GL_MAX_TEXTURE_SIZE"])
        self._owned: dict[int, Owned] = {}
        self._programs: dict[tuple[object, ...], Program] = {}
        self._arrays: dict[int, dict[Program, moderngl.VertexArray]] = {}  # by the id of their buffer
        self._quad_indices: moderngl.Buffer | None = None

    def own(self, made: Object) -> Object:
        self._owned[id(made)] = made
        self.counters.objects = len(self._owned)
        return made

    def free(self, *objects: Owned | None) -> None:
        for old in objects:
            if old is not None and self._owned.pop(id(old), None) is not None:
                self.free(*self._arrays.pop(id(old), {}).values())
                self.gl.forget_textures()
                old.release()
        self.counters.objects = len(self._owned)

    def release(self) -> None:
        self.free(*self._owned.values())

    def program(self, vertex: str, fragment: str, *defines: str) -> Program:
        self.gl.borrow()
        key = vertex, fragment, defines
        if key not in self._programs:
            texts = shaders.source(f"{vertex}.vert", defines), shaders.source(f"{fragment}.frag", defines)
            self._programs[key] = Program(self.own(self.ctx.program(*texts)))
        return self._programs[key]

    def texture(
        self, width: int, height: int, data: bytes | None = None, dtype: str = "f1"
    ) -> moderngl.Texture:
        """An RGBA texture. With no data it is transparent."""
        self.gl.borrow()
        if max(width, height) > self.max_side:
            raise MineglError(
                f"this view needs a texture of {width}x{height}, and the driver's limit is {self.max_side} "
                "a side; draw a smaller one, or a flat `snapshot`, which is drawn in parts"
            )
        return self.own(
            self.ctx.texture((width, height), 4, data or np.zeros(width * height, np.uint32), dtype=dtype)
        )

    def write(
        self, texture: moderngl.Texture | moderngl.TextureArray, pixels: NDArray[Any], *at: int
    ) -> None:
        """Upload [y, x, 4] pixels at (x, y), or at (x, y, layer)."""
        self.gl.borrow()
        size = (pixels.shape[1], pixels.shape[0], 1)[: len(at)]
        texture.write(np.ascontiguousarray(pixels), viewport=(*at, *size))  # type: ignore[arg-type]
        self.counters.uploaded_bytes += pixels.nbytes

    def bind(self, **textures: moderngl.Texture | moderngl.TextureArray) -> None:
        """Give each texture to the sampler of that name."""
        for name, texture in textures.items():
            self.gl.bind_texture(UNITS[name], texture.glo)

    def buffer(self) -> moderngl.Buffer:
        self.gl.borrow()
        return self.own(self.ctx.buffer(reserve=16, dynamic=True))

    def fill(self, buffer: moderngl.Buffer, vertices: NDArray[Any] | bytes) -> None:
        """Replace all that a buffer holds."""
        self.gl.borrow()
        data = vertices if isinstance(vertices, bytes) else vertices.tobytes()
        buffer.orphan(max(len(data), 16))
        buffer.write(data)
        self.counters.uploaded_bytes += len(data)

    def draw_quads(self, program: Program, buffer: moderngl.Buffer, layout: Layout, count: int) -> None:
        """Draw quads of four vertices each, in the order of a strip."""
        if self._quad_indices is None:
            self._quad_indices = self.buffer()
        if self._quad_indices.size < count * 24:
            starts = 4 * np.arange(max(2 * count, 1024), dtype=np.uint32)
            self.fill(self._quad_indices, starts[:, None] + np.array([0, 1, 2, 2, 1, 3], np.uint32))
        if count:
            self._array(program, buffer, layout, self._quad_indices).render(moderngl.TRIANGLES, 6 * count)
            self.counters.draw_calls += 1

    def draw_strip(
        self, program: Program, instances: moderngl.Buffer | None = None, layout: Layout = (), count: int = 1
    ) -> None:
        """Draw a quad that the vertex shader makes up, once or for each instance."""
        self._array(program, instances, layout, None).render(moderngl.TRIANGLE_STRIP, 4, instances=count)
        self.counters.draw_calls += 1

    def draw_rect(self, program: Program, part: Rect, size: tuple[int, int], *, blend: bool) -> None:
        """Cover a part of the viewport, which counts from its top left. The vertex shader is `screen`."""
        across, down = 2 / size[0], 2 / size[1]
        program.set(
            bounds=(part.x * across - 1, 1 - part.bottom * down, part.right * across - 1, 1 - part.y * down)
        )
        self.gl.switch(BLEND, blend)
        self.draw_strip(program)

    def _array(
        self,
        program: Program,
        buffer: moderngl.Buffer | None,
        layout: Layout,
        indices: moderngl.Buffer | None,
    ) -> moderngl.VertexArray:
        arrays = self._arrays.setdefault(id(buffer), {})
        if program not in arrays:
            formats = " ".join(form for _, form in layout) + ("" if indices else "/i")
            content = [(buffer, formats, *(name for name, _ in layout))] if buffer else []
            arrays[program] = self.own(
                self.ctx.vertex_array(program.program, content, indices, skip_errors=True)
            )
        return arrays[program]
