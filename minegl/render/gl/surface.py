"""An off-screen picture, and how it reaches a target."""

from minegl.rect import Rect
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import Gpu, Owned


class Surface:
    """Rectangles count from the top left. The colour is premultiplied."""

    def __init__(self, gpu: Gpu, width: int, height: int, *, depth: bool, spare: bool) -> None:
        self._gpu = gpu
        self.size = width, height
        textures = [gpu.texture(width, height) for _ in range(1 + spare)]
        depths = gpu.own(gpu.ctx.depth_renderbuffer(self.size)) if depth else None
        framebuffers = [gpu.own(gpu.ctx.framebuffer(textures[: i + 1], depths)) for i in range(len(textures))]
        self._owned: list[Owned | None] = [*framebuffers, *textures, depths]
        self.texture, self.spare = textures[0], textures[-1]
        self.target = Target(framebuffers[0].glo, Rect(0, 0, width, height))
        self.both = self.target._replace(framebuffer=framebuffers[-1].glo)
        """Draws to the picture and the spare one at once."""
        gpu.gl.draw_to_all(self.both, len(textures))

    def release(self) -> None:
        self._gpu.free(*self._owned)

    def show(self, part: Rect, target: Target, x: int, y: int, *, opaque: bool) -> None:
        """Put a part at (x, y) in the viewport of `target`, which is in use."""
        gpu, viewport = self._gpu, target.viewport
        source = Rect(part.x, self.size[1] - part.bottom, part.width, part.height)
        left, bottom = viewport.x + x, viewport.bottom - y - part.height
        if opaque and target.takes_blits:
            gpu.gl.blit(self.target.framebuffer, source, left, bottom)
            gpu.counters.draw_calls += 1
        else:
            gpu.bind(picture=self.texture)
            program = gpu.program("lib/screen", "lib/show").set(shift=(source.x - left, source.y - bottom))
            gpu.draw_rect(program, Rect(x, y, part.width, part.height), target.size, blend=not opaque)


def fitted(
    gpu: Gpu, surface: Surface | None, size: tuple[int, int], *, depth: bool = False, spare: bool = False
) -> Surface:
    """`surface` if it has this size, or else a new one in its place."""
    if surface and surface.size == size:
        return surface
    new = Surface(gpu, *size, depth=depth, spare=spare)
    if surface:
        surface.release()
    return new
