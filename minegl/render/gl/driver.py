"""The few OpenGL calls that moderngl lacks: blits with offsets, and reading state so as to restore it."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import moderngl

from minegl.errors import MineglError
from minegl.rect import Rect
from minegl.render.gl import enums as GL

UNITS = {  # the texture unit of each sampler in the shaders
    name: unit
    for unit, name in enumerate(
        [
            "materials",
            "reliefs",
            "blend",
            "fine_blend",
            "catalogue",
            "corners",
            "block_info",
            "light_colours",
            "light_directions",
            "picture",
            "picture_relief",
            "panorama",
            "valleys",
            "liquids",
            "liquid_palette",
        ]
    )
}
# The overland and the sky read no cells and no liquids, so their samplers share the units of those.
UNITS |= {
    "land_heights": UNITS["catalogue"],
    "land_cover": UNITS["corners"],
    "land_slopes": UNITS["block_info"],
    "land_crests": UNITS["panorama"],
    "land_plan": UNITS["valleys"],
    "cliff_detail": UNITS["liquids"],
    "ground_detail": UNITS["liquid_palette"],
    "unlit_card": UNITS["picture_relief"],
    "ranges": UNITS["picture_relief"],
}
UNITS["sprite_records"] = UNITS["tiles"] = UNITS["panorama"]  # No shader reads two of these.
ARRAY_UNITS = 4  # the first ones hold texture arrays
MOST_UNITS = 16  # as many as every driver has

Settings: TypeAlias = dict[str, tuple[tuple[int, ...], tuple[int, ...] | None]]
"""For each call: the names by which its arguments are read back, and the arguments that we need."""

SETTINGS: Settings = {
    "glBlendFuncSeparate": (
        (GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA),
        (GL.ONE, GL.ONE_MINUS_SRC_ALPHA) * 2,
    ),
    "glBlendEquationSeparate": ((GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA), (GL.FUNC_ADD, GL.FUNC_ADD)),
    "glUseProgram": ((GL.CURRENT_PROGRAM,), None),
    "glBindVertexArray": ((GL.VERTEX_ARRAY_BINDING,), None),
    "glActiveTexture": ((GL.ACTIVE_TEXTURE,), None),
}
SETTINGS_3D: Settings = {  # These have no effect while the depth test and culling are off.
    "glDepthFunc": ((GL.DEPTH_FUNC,), (GL.LEQUAL,)),
    "glDepthMask": ((GL.DEPTH_WRITEMASK,), (1,)),
    "glCullFace": ((GL.CULL_FACE_MODE,), (GL.BACK,)),
    "glFrontFace": ((GL.FRONT_FACE,), (GL.CCW,)),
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

    @property
    def takes_blits(self) -> bool:
        return not self.multisampled and all(self.colour_mask)


class Driver:
    """Raw calls on the current context. They go past moderngl, so its record of the state stays true."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._address: Callable[[str], int] = ctx.mglo._context.load_opengl_function
        self._values = (ctypes.c_int * 4)()
        self._caller: Target | None = None
        self._target: Target | None = None  # the one in use
        self._undo: list[tuple[Callable[..., Any], Sequence[int]]] = []
        self._switches: dict[int, bool] = {}  # whether each feature that this frame has switched is on
        self._caller_switches: dict[int, bool] = {}
        self._state_is_saved = False
        self._textures: dict[int, int] = {}  # that this frame has bound, by unit

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Any function that takes only integers and pointers, and returns nothing."""
        # A C prototype passes on any arguments. 64-bit Windows calls OpenGL by the same convention.
        function = ctypes.CFUNCTYPE(None)(self._address(name))
        setattr(self, name, function)
        return function

    def get(self, name: int) -> int:
        self.glGetIntegerv(name, self._values)
        value: int = self._values[0]
        return value

    def get_four(self, name: int) -> list[int]:
        self.glGetIntegerv(name, self._values)
        return self._values[:]

    def switch(self, feature: int, on: bool) -> None:
        self.save_caller_state()
        self._switch(feature, on)

    def target(self) -> Target:
        """Where drawing goes now."""
        scissor = Rect(*self.get_four(GL.SCISSOR_BOX)) if self.get(GL.SCISSOR_TEST) else None
        viewport, mask = Rect(*self.get_four(GL.VIEWPORT)), tuple(self.get_four(GL.COLOR_WRITEMASK))
        return Target(
            self.get(GL.DRAW_FRAMEBUFFER_BINDING), viewport, scissor, mask, self.get(GL.SAMPLES) > 0
        )

    def use(self, target: Target) -> None:
        if target is self._target:
            return
        self._target = target
        self.glBindFramebuffer(GL.DRAW_FRAMEBUFFER, target.framebuffer)
        self.glViewport(*target.viewport)
        self.glColorMask(*target.colour_mask)
        (self.glEnable if target.scissor else self.glDisable)(GL.SCISSOR_TEST)
        if target.scissor:
            if target is not self._caller:  # The caller's box counts as state even while it is switched off.
                self._undo.append((self.glScissor, self.get_four(GL.SCISSOR_BOX)))
            self.glScissor(*target.scissor)

    def draw_to_all(self, target: Target, attachments: int) -> None:
        """moderngl would do this for a new framebuffer only in its own `use`."""
        self.use(target)
        self.glDrawBuffers(
            attachments,
            (ctypes.c_int * attachments)(*range(GL.COLOR_ATTACHMENT0, GL.COLOR_ATTACHMENT0 + attachments)),
        )

    def clear(self, *, depth: bool = False) -> None:
        """Clear the target's colour to transparent, or its depth to the far plane."""
        self.save_caller_state()
        self.glClearBufferfv(GL.DEPTH if depth else GL.COLOR, 0, (ctypes.c_float * 4)(depth))

    def blit(self, framebuffer: int, x: int, y: int, width: int, height: int, to_x: int, to_y: int) -> None:
        self.glBindFramebuffer(GL.READ_FRAMEBUFFER, framebuffer)
        source, to = (x, y, x + width, y + height), (to_x, to_y, to_x + width, to_y + height)
        self.glBlitFramebuffer(*source, *to, GL.COLOR_BUFFER_BIT, GL.NEAREST)

    def begin(self) -> Target:
        """Start a frame. Gives the caller's target."""
        target = self._caller = self._target = self.target()
        self._undo = [(self.glBindFramebuffer, (GL.READ_FRAMEBUFFER, self.get(GL.READ_FRAMEBUFFER_BINDING)))]
        self._state_is_saved = False
        self._switch(GL.FRAMEBUFFER_SRGB, False)
        return target

    def save_caller_state(self) -> None:
        """Note the caller's state and set ours. A frame that only blits never pays for this."""
        if self._state_is_saved:
            return
        self._state_is_saved = True
        self._undo.append((self.glBindBuffer, (GL.ARRAY_BUFFER, self.get(GL.ARRAY_BUFFER_BINDING))))
        for feature in (GL.BLEND, GL.CULL_FACE, GL.DEPTH_TEST, GL.STENCIL_TEST):
            self._switch(feature, False)
        self.apply(SETTINGS)

    def apply(self, settings: Settings) -> None:
        """Use these settings until the frame ends."""
        for name, (queries, ours) in settings.items():
            call = getattr(self, name)
            self._undo.append((call, [*map(self.get, queries)]))
            if ours:
                call(*ours)

    def bind_texture(self, unit: int, texture: int) -> None:
        if self._textures.get(unit) != texture:
            self.save_caller_state()
            kind, query = (
                (GL.TEXTURE_2D_ARRAY, GL.TEXTURE_BINDING_2D_ARRAY)
                if unit < ARRAY_UNITS
                else (GL.TEXTURE_2D, GL.TEXTURE_BINDING_2D)
            )
            self.glActiveTexture(GL.TEXTURE0 + unit)
            if unit not in self._textures:
                self._undo += (
                    (self.glBindTexture, (kind, self.get(query))),
                    (self.glActiveTexture, (GL.TEXTURE0 + unit,)),
                )
                if sampler := self.get(GL.SAMPLER_BINDING):
                    self._undo.append((self.glBindSampler, (unit, sampler)))
                    self.glBindSampler(unit, 0)
            self.glBindTexture(kind, texture)
            self._textures[unit] = texture

    def select_texture(self, unit: int, texture: int) -> None:
        """Make a texture the one that raw calls change, and have them read tightly packed pixels."""
        self.bind_texture(unit, texture)
        self.glActiveTexture(GL.TEXTURE0 + unit)
        self.glPixelStorei(GL.UNPACK_ALIGNMENT, 1)

    def forget_textures(self) -> None:
        """For when one is freed, as a new one may take its name."""
        self._textures = dict.fromkeys(self._textures, 0)

    def end(self) -> None:
        """Put back all that the frame changed."""
        for call, arguments in reversed(self._undo):
            call(*arguments)
        for feature, was_on in self._caller_switches.items():
            self._switch(feature, was_on)
        self._undo, self._textures, self._switches, self._caller_switches = [], {}, {}, {}
        if self._caller:
            self.use(self._caller)

    def _switch(self, feature: int, on: bool) -> None:
        if feature not in self._switches:
            self._switches[feature] = self._caller_switches[feature] = bool(self.get(feature))
        if self._switches[feature] != on:
            self._switches[feature] = on
            (self.glEnable if on else self.glDisable)(feature)
