"""The few OpenGL calls that moderngl lacks: blits with offsets, and reading state so as to restore it."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import moderngl

from minegl.errors import MineglError
from minegl.world.rect import Rect

UNITS = {  # the texture unit of each sampler in the shaders
    name: unit
    for unit, name in enumerate(
        ["materials", "blend", "catalogue", "corners", "mass", "light", "picture", "panorama"]
    )
}
ARRAY_UNITS = 2  # the first ones hold texture arrays

BLEND, CULL_FACE, DEPTH_TEST, SCISSOR_TEST, STENCIL_TEST, FRAMEBUFFER_SRGB = (
    0xBE2,
    0xB44,
    0xB71,
    0xC11,
    0xB90,
    0x8DB9,
)
READ_FRAMEBUFFER, DRAW_FRAMEBUFFER, READ_BINDING, DRAW_BINDING = 0x8CA8, 0x8CA9, 0x8CAA, 0x8CA6
VIEWPORT, SCISSOR_BOX, SAMPLES, COLOR_WRITEMASK = 0xBA2, 0xC10, 0x80A9, 0xC23
TEXTURE0, ACTIVE_TEXTURE, SAMPLER_BINDING = 0x84C0, 0x84E0, 0x8919
TEXTURE_2D, TEXTURE_BINDING, TEXTURE_2D_ARRAY, ARRAY_BINDING = 0xDE1, 0x8069, 0x8C1A, 0x8C1D
ARRAY_BUFFER, ARRAY_BUFFER_BINDING = 0x8892, 0x8894
ATTACHMENT0 = 0x8CE0
COLOR, DEPTH, COLOR_BUFFER_BIT, NEAREST = 0x1800, 0x1801, 0x4000, 0x2600
ONE, ONE_MINUS_SRC_ALPHA, FUNC_ADD, LEQUAL, BACK, CCW = 1, 0x303, 0x8006, 0x203, 0x405, 0x901

SETTINGS = {  # a call: the names by which its arguments are read back, and the arguments that we need
    "glBlendFuncSeparate": ((0x80C9, 0x80C8, 0x80CB, 0x80CA), (ONE, ONE_MINUS_SRC_ALPHA) * 2),
    "glBlendEquationSeparate": ((0x8009, 0x883D), (FUNC_ADD, FUNC_ADD)),
    "glDepthFunc": ((0xB74,), (LEQUAL,)),
    "glDepthMask": ((0xB72,), (1,)),
    "glCullFace": ((0xB45,), (BACK,)),
    "glFrontFace": ((0xB46,), (CCW,)),
    "glUseProgram": ((0x8B8D,), None),
    "glBindVertexArray": ((0x85B5,), None),
}


def no_gl(error: BaseException) -> MineglError:
    """The message for a machine that cannot make a context."""
    linux = "install Mesa (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
    cure = linux if sys.platform == "linux" else "update the graphics driver"
    return MineglError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())}); {cure}")


class Target(NamedTuple):
    """Somewhere to draw. Its rectangles count from the bottom left, as OpenGL's do."""

    framebuffer: int
    viewport: Rect
    scissor: Rect | None = None
    colour_mask: tuple[int, ...] = (1, 1, 1, 1)
    multisampled: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.viewport.width, self.viewport.height

    def clipped(self, part: Rect) -> "Target":
        """Only a part of the viewport, which counts from its top left."""
        scissor = part._replace(x=self.viewport.x + part.x, y=self.viewport.bottom - part.bottom)
        return self._replace(scissor=scissor & self.scissor if self.scissor else scissor)

    @property
    def takes_blits(self) -> bool:
        return not self.multisampled and all(self.colour_mask)


class Driver:
    """Raw calls on the current context. They go past moderngl, so its record of the state stays true."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._address: Callable[[str], int] = ctx.mglo._context.load_opengl_function
        self._values = (ctypes.c_int * 4)()
        self._caller: Target | None = None
        self._target: Target | None = None  # in use, unless moderngl has been at work
        self._undo: list[tuple[Any, ...]] = []
        self._borrowed = False
        self._textures: dict[int, int] = {}  # that this frame has bound, by unit

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Any function that takes only integers and pointers, and returns nothing."""
        function = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(None)(self._address(name))
        function.argtypes = None
        setattr(self, name, function)
        return function

    def get(self, name: int) -> int:
        self.glGetIntegerv(name, self._values)
        return int(self._values[0])

    def get_four(self, name: int) -> list[int]:
        self.glGetIntegerv(name, self._values)
        return self._values[:]

    def switch(self, feature: int, on: object) -> None:
        self.borrow()
        (self.glEnable if on else self.glDisable)(feature)

    def target(self) -> Target:
        """Where drawing goes now."""
        scissor = Rect(*self.get_four(SCISSOR_BOX)) if self.get(SCISSOR_TEST) else None
        viewport, mask = Rect(*self.get_four(VIEWPORT)), tuple(self.get_four(COLOR_WRITEMASK))
        return Target(self.get(DRAW_BINDING), viewport, scissor, mask, self.get(SAMPLES) > 0)

    def use(self, target: Target) -> None:
        if target is self._target and not self._borrowed:
            return
        self._target = target
        self.glBindFramebuffer(DRAW_FRAMEBUFFER, target.framebuffer)
        self.glViewport(*target.viewport)
        self.glColorMask(*target.colour_mask)
        (self.glEnable if target.scissor else self.glDisable)(SCISSOR_TEST)
        if target.scissor:
            self.glScissor(*target.scissor)

    def draw_to_all(self, target: Target, attachments: int) -> None:
        """moderngl would do this for a new framebuffer only in its own `use`."""
        self.use(target)
        self.glDrawBuffers(
            attachments, (ctypes.c_int * attachments)(*range(ATTACHMENT0, ATTACHMENT0 + attachments))
        )

    def clear(self, *, depth: bool = False) -> None:
        """Clear the target's colour to transparent, or its depth to the far plane."""
        self.borrow()
        self.glClearBufferfv(DEPTH if depth else COLOR, 0, (ctypes.c_float * 4)(depth))

    def blit(self, framebuffer: int, source: Rect, x: int, y: int) -> None:
        self.glBindFramebuffer(READ_FRAMEBUFFER, framebuffer)
        corners = source.x, source.y, source.right, source.bottom
        self.glBlitFramebuffer(*corners, x, y, x + source.width, y + source.height, COLOR_BUFFER_BIT, NEAREST)

    def begin(self) -> Target:
        """Start a frame. Gives the caller's target."""
        target = self._caller = self._target = self.target()
        self._undo = [(self.glBindFramebuffer, READ_FRAMEBUFFER, self.get(READ_BINDING))]
        self._borrowed = False
        self._switch_off(FRAMEBUFFER_SRGB)
        return target

    def borrow(self) -> None:
        """Note the caller's state and set ours. A frame that only blits never pays for this."""
        if self._borrowed:
            return
        self._borrowed, get, undo = True, self.get, self._undo
        undo.append((self.glActiveTexture, get(ACTIVE_TEXTURE)))
        undo.append((self.glBindBuffer, ARRAY_BUFFER, get(ARRAY_BUFFER_BINDING)))
        for feature in (BLEND, CULL_FACE, DEPTH_TEST, STENCIL_TEST):
            self._switch_off(feature)
        for name, (queries, ours) in SETTINGS.items():
            call = getattr(self, name)
            undo.append((call, *[get(query) for query in queries]))
            if ours:
                call(*ours)

    def bind_texture(self, unit: int, texture: int) -> None:
        if self._textures.get(unit) != texture:
            self.borrow()
            kind, query = (
                (TEXTURE_2D_ARRAY, ARRAY_BINDING) if unit < ARRAY_UNITS else (TEXTURE_2D, TEXTURE_BINDING)
            )
            self.glActiveTexture(TEXTURE0 + unit)
            if unit not in self._textures:
                self._undo += (
                    (self.glBindTexture, kind, self.get(query)),
                    (self.glActiveTexture, TEXTURE0 + unit),
                )
                if sampler := self.get(SAMPLER_BINDING):
                    self._undo.append((self.glBindSampler, unit, sampler))
                    self.glBindSampler(unit, 0)
            self.glBindTexture(kind, texture)
            self._textures[unit] = texture

    def forget_textures(self) -> None:
        """For when one is freed, as a new one may take its name."""
        self._textures = dict.fromkeys(self._textures, 0)

    def end(self) -> None:
        """Put back all that the frame changed."""
        for call, *arguments in reversed(self._undo):
            call(*arguments)
        self._undo, self._textures = [], {}
        if self._caller:
            self.use(self._caller)

    def _switch_off(self, feature: int) -> None:
        self._undo.append((self.glEnable if self.get(feature) else self.glDisable, feature))
        self.glDisable(feature)
