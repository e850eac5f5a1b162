"""An off-screen picture, and how it reaches a target."""

import moderngl

from minegl.rect import Rect
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import GlObject, Gpu


class Offscreen:
    """Rectangles count from the top left. The first texture is the colour, which is premultiplied."""

    def __init__(self, gpu: Gpu, *, textures: int = 1, depth: bool = False) -> None:
        self._gpu, self._count, self._has_depth = gpu, textures, depth
        self._objects: list[GlObject | None] = []
        self.textures: list[moderngl.Texture] = []
        self.depth: moderngl.Texture | None = None
        self.size = 0, 0
        self.target = Target(0, Rect(0, 0, 0, 0))

    def resize(self, size: tuple[int, int]) -> None:
        """A change of size leaves the picture transparent."""
        if size == self.size:
            return
        gpu = self._gpu
        self.textures = [gpu.texture(*size) for _ in range(self._count)]
        self.depth = depth = gpu.own(gpu.ctx.depth_texture(size)) if self._has_depth else None
        if depth:  # Shaders read it as plain numbers.
            depth.compare_func, depth.filter = "", (moderngl.NEAREST, moderngl.NEAREST)
        framebuffer = gpu.own(gpu.ctx.framebuffer(self.textures, depth))
        gpu.free(*self._objects)
        self._objects = [framebuffer, *self.textures, depth]
        self.size, self.target = size, Target(framebuffer.glo, Rect(0, 0, *size))
        gpu.gl.draw_to_all(self.target, self._count)

    def set_smooth(self, smooth: bool) -> None:
        """Whether shaders read it filtered and wrapping round, as at first, or as its plain pixels."""
        for texture in self.textures:
            if texture.repeat_x != smooth:
                self._gpu.gl.save_caller_state()
                texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
                texture.repeat_x = texture.repeat_y = smooth

    def show(self, part: tuple[int, int, int, int], target: Target, x: int, y: int, *, opaque: bool) -> None:
        """Put a part at (x, y) in the viewport of `target`, which is in use."""
        gpu, viewport, (left, top, width, height) = self._gpu, target.viewport, part
        # These count from the bottom left, as OpenGL does.
        bottom = self.size[1] - top - height
        to_x, to_y = viewport.x + x, viewport.y + viewport.height - y - height
        if opaque and target.takes_blits:
            gpu.gl.blit(self.target.framebuffer, left, bottom, width, height, to_x, to_y)
            gpu.counters.draw_calls += 1
        else:
            gpu.bind(picture=self.textures[0])
            program = gpu.program("lib/screen", "lib/show").set(shift=(left - to_x, bottom - to_y))
            gpu.draw_rect(program, Rect(x, y, width, height), target.size, blend=not opaque)
