"""GL objects, which are made, counted and released in one place, and the calls that draw with them."""

from copy import copy
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.rect import Rect
from minegl.render.gl.driver import ARRAY_UNITS, UNITS, Driver
from minegl.render.gl.enums import (
    BLEND,
    RGBA,
    RGBA8,
    TEXTURE_2D,
    TEXTURE_2D_ARRAY,
    TEXTURE_MAX_LEVEL,
    UNSIGNED_BYTE,
)
from minegl.render.gl.shaders import Program, read_variant

AnyTexture: TypeAlias = moderngl.Texture | moderngl.TextureArray
GlObject: TypeAlias = (
    AnyTexture
    | moderngl.Buffer
    | moderngl.Framebuffer
    | moderngl.Program
    | moderngl.Renderbuffer
    | moderngl.VertexArray
)
Made = TypeVar("Made", bound=GlObject)
Layout: TypeAlias = tuple[tuple[str, str], ...]
"""Each attribute of a vertex: its name, and its format as moderngl writes it."""

QUAD_INDICES = np.array([0, 1, 2, 2, 1, 3], np.uint32)


@dataclass
class Counters:
    """Work since the renderer was made. Unlike times, these are the same on every machine."""

    draw_calls: int = 0
    """Blits count too."""
    uploaded_bytes: int = 0
    shaded_pixels: int = 0
    """Pixels of the canvas that the costly terrain shader has painted."""
    relit_pixels: int = 0
    """Pixels of the canvas that were lit again because their light changed."""
    meshed_cells: int = 0
    objects: int = 0
    """GL objects alive now."""


class Gpu:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.gl = Driver(ctx)
        self.counters = Counters()
        self.max_side = int(ctx.info["GL_MAX_TEXTURE_SIZE"])
        self.programs: dict[tuple[object, ...], Program] = {}
        self._root = self._parent = self
        self._changes = 0
        self._scopes: list[Gpu] = []
        self._owned: dict[int, GlObject] = {}
        self._arrays: dict[int, dict[Program, moderngl.VertexArray]] = {}  # by the id of their buffer
        self._quad_indices: moderngl.Buffer | None = None

    def scope(self) -> Self:
        """A Gpu whose objects can be released early, by themselves. It shares this one's programs."""
        scope = copy(self)
        scope._scopes, scope._owned, scope._arrays, scope._quad_indices = [], {}, {}, None
        scope._parent = self
        self._scopes.append(scope)
        return scope

    @property
    def version(self) -> int:
        """Grows whenever an object is made or freed, in any scope."""
        return self._root._changes

    def own(self, made: Made) -> Made:
        self._root._changes += 1
        self._owned[id(made)] = made
        self.counters.objects += 1
        return made

    def free(self, *objects: GlObject | None) -> None:
        for old in objects:
            if old is not None and self._owned.pop(id(old), None) is not None:
                self.free(*self._arrays.pop(id(old), {}).values())
                self.gl.forget_textures()
                self._root._changes += 1
                self.counters.objects -= 1
                old.release()

    def release(self) -> None:
        """Free every object of this Gpu and of its scopes."""
        for scope in list(self._scopes):
            scope.release()
        self.free(*self._owned.values())
        if self in self._parent._scopes:
            self._parent._scopes.remove(self)

    def program(self, vertex: str, fragment: str, defines: tuple[str, ...] = (), **switches: int) -> Program:
        """The variant of two shaders, named by their paths in shaders/. It is compiled on first use."""
        self.gl.save_caller_state()
        key = vertex, fragment, defines, *switches.items()
        if not (program := self.programs.get(key)):
            sources = read_variant(vertex, fragment, defines, switches)
            program = self.programs[key] = Program(self.ctx, f"{vertex} with {fragment}", sources)
            self._root.own(program.set(**{name: UNITS[name] for name in program.samplers}).compiled)
        return program

    def texture(
        self,
        width: int,
        height: int,
        data: bytes | memoryview | None = None,
        dtype: str = "f1",
        channels: int = 4,
    ) -> moderngl.Texture:
        """A texture, by default RGBA. With no data it is all zeros, and must have four bytes a texel."""
        self._prepare_texture(width, height)
        pixels = data or np.zeros(width * height, np.uint32)
        return self.own(self.ctx.texture((width, height), channels, pixels, dtype=dtype))

    def texture_array(self, width: int, height: int, count: int) -> moderngl.TextureArray:
        """An array of `count` transparent RGBA slices."""
        self._prepare_texture(width, height)
        pixels = np.zeros(width * height * count, np.uint32)
        return self.own(self.ctx.texture_array((width, height, count), 4, pixels))

    def mipmapped(self, shape: tuple[int, ...], levels: int, *, crisp: bool) -> AnyTexture:
        """An RGBA texture of [y, x], or an array of [slice, y, x], that `write_mipmaps` must fill."""
        *count, height, width = shape
        self._prepare_texture(width, height)
        texture: AnyTexture
        if count:
            kind, texture = TEXTURE_2D_ARRAY, self.own(self.ctx.texture_array((1, 1, 1), 4))
        else:
            kind, texture = TEXTURE_2D, self.own(self.ctx.texture((1, 1), 4))
        # A pixel of the canvas is painted once and never shimmers, so one mipmap a sample is enough.
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.NEAREST if crisp else moderngl.LINEAR
        # moderngl cannot make room for mipmaps without working them out, so the real size is given here.
        self.gl.select_texture(0 if count else ARRAY_UNITS, texture.glo)
        self.gl.glTexParameteri(kind, TEXTURE_MAX_LEVEL, levels - 1)
        allocate = self.gl.glTexImage3D if count else self.gl.glTexImage2D
        for level in range(levels):
            allocate(
                kind, level, RGBA8, width >> level, height >> level, *count, 0, RGBA, UNSIGNED_BYTE, None
            )
        return texture

    def texture_of(self, mipmaps: list[NDArray[np.uint8]], *, crisp: bool = False) -> AnyTexture:
        """An RGBA texture with these [y, x, 4] mipmaps."""
        texture = self.mipmapped(mipmaps[0].shape[:2], len(mipmaps), crisp=crisp)
        self.write_mipmaps(texture, mipmaps)
        return texture

    def write_mipmaps(
        self, texture: AnyTexture, levels: list[NDArray[np.uint8]], first_slice: int = 0
    ) -> None:
        """Fill a texture from [y, x, 4] mipmaps, or some slices of an array from [slice, y, x, 4] ones."""
        is_array = isinstance(texture, moderngl.TextureArray)
        self.gl.select_texture(0 if is_array else ARRAY_UNITS, texture.glo)
        for level, pixels in enumerate(levels):
            size, data = pixels.shape[-2::-1], np.ascontiguousarray(pixels).ctypes
            if is_array:
                self.gl.glTexSubImage3D(
                    TEXTURE_2D_ARRAY, level, 0, 0, first_slice, *size, RGBA, UNSIGNED_BYTE, data
                )
            else:
                self.gl.glTexSubImage2D(TEXTURE_2D, level, 0, 0, *size, RGBA, UNSIGNED_BYTE, data)

    def write(self, texture: AnyTexture, pixels: NDArray[Any], x: int, y: int) -> None:
        """Upload [y, x, 4] pixels to a texture, or [slice, y, x, 4] pixels to a texture array."""
        self.gl.save_caller_state()
        height, width = pixels.shape[-3:-1]
        data = np.ascontiguousarray(pixels)
        if isinstance(texture, moderngl.TextureArray):
            texture.write(data, viewport=(x, y, 0, width, height, len(pixels)))
        else:
            texture.write(data, viewport=(x, y, width, height))
        self.counters.uploaded_bytes += pixels.nbytes

    def bind(self, **textures: AnyTexture) -> None:
        """Give each texture to the sampler of that name."""
        for name, texture in textures.items():
            self.gl.bind_texture(UNITS[name], texture.glo)

    def buffer(self) -> moderngl.Buffer:
        self.gl.save_caller_state()
        return self.own(self.ctx.buffer(reserve=16, dynamic=True))

    def fill(self, buffer: moderngl.Buffer, vertices: NDArray[Any] | bytes) -> None:
        """Replace all that a buffer holds."""
        self.gl.save_caller_state()
        data = vertices if isinstance(vertices, bytes) else vertices.tobytes()
        buffer.orphan(max(len(data), 16))
        buffer.write(data)
        self.counters.uploaded_bytes += len(data)

    def draw_quads(
        self, program: Program, buffer: moderngl.Buffer | None, layout: Layout, count: int
    ) -> None:
        """Draw quads of four vertices each, in the order of a strip. The shader may need no buffer."""
        if self._quad_indices is None:
            self._quad_indices = self.buffer()
        if self._quad_indices.size < count * QUAD_INDICES.nbytes:
            first_vertices = 4 * np.arange(max(2 * count, 1024), dtype=np.uint32)
            self.fill(self._quad_indices, first_vertices[:, None] + QUAD_INDICES)
        if count:
            array = self._array(program, buffer, layout, self._quad_indices)
            array.render(moderngl.TRIANGLES, count * len(QUAD_INDICES))
            self.counters.draw_calls += 1

    def draw_strip(
        self, program: Program, instances: moderngl.Buffer | None = None, layout: Layout = (), count: int = 1
    ) -> None:
        """Draw a quad that the vertex shader makes up, once or for each instance."""
        self._array(program, instances, layout, None).render(moderngl.TRIANGLE_STRIP, 4, instances=count)
        self.counters.draw_calls += 1

    def draw_grid(self, program: Program, columns: int, rows: int) -> None:
        """Draw a grid of quads that the vertex shader makes up. Each row is one instance of a strip."""
        array = self._array(program, None, (), None)
        array.render(moderngl.TRIANGLE_STRIP, 2 * (columns + 1), instances=rows)
        self.counters.draw_calls += 1

    def draw_rect(
        self, program: Program, part: Rect, size: tuple[int, int], *, blend: bool, instances: int = 1
    ) -> None:
        """Cover a part of the viewport, which counts from its top left. The vertex shader takes `bounds`."""
        across, down = 2 / size[0], 2 / size[1]
        program.set(
            bounds=(part.x * across - 1, 1 - part.bottom * down, part.right * across - 1, 1 - part.y * down)
        )
        self.gl.switch(BLEND, blend)
        self.draw_strip(program, count=instances)

    def _prepare_texture(self, width: int, height: int) -> None:
        if max(width, height) > self.max_side:
            raise MineglError(
                f"this view needs a texture of {width}x{height}, and the driver's limit is {self.max_side} "
                "a side; draw a smaller one, or a flat `snapshot`, which is drawn in parts"
            )
        self.gl.save_caller_state()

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
            # A variant that has no use for an attribute does not have it, so that is no error.
            array = self.ctx.vertex_array(program.compiled, content, indices, skip_errors=True)
            arrays[program] = self.own(array)
        return arrays[program]
