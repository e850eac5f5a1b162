"""The plain way to draw a map in 3D: a draw call for each cube, and a blend texture for each chunk."""

import moderngl
import numpy as np

from minegl import World
from minegl.render.perspective import Perspective

VERTEX = """#version 330 core
uniform mat4 matrix;
uniform vec3 corner, size;
in vec3 in_position;
out vec3 inside, position;
void main() {
    inside = in_position;
    position = corner + size * in_position;
    gl_Position = matrix * vec4(position, 1.0);
}"""
CUBE = """#version 330 core
uniform sampler2D block;
in vec3 position;
out vec4 colour;
void main() { colour = texture(block, (position.xy + position.z) / 8.0); }"""
WALL = """#version 330 core
uniform sampler2D blend, earth, stone, gold, obsidian;
in vec3 inside, position;
out vec4 colour;
void main() {
    vec3 w = texture(blend, inside.xy).rgb;
    vec2 uv = position.xy / 8.0;
    colour = texture(earth, uv) * (1.0 - w.r - w.g - w.b) + texture(stone, uv) * w.r
           + texture(gold, uv) * w.g + texture(obsidian, uv) * w.b;
}"""
CORNERS = np.array([(i & 1, i >> 1 & 1, i >> 2) for i in range(8)], np.float32)
CUBE_STRIP = 3, 2, 7, 6, 4, 2, 0, 3, 1, 7, 5, 4, 1, 0


class PlainCubes:
    """Unlit, and with no overland or sky. Its objects go with the context."""

    def __init__(self, ctx: moderngl.Context, world: World, size: tuple[int, int]) -> None:
        self._ctx, self._size = ctx, size
        self._framebuffer = ctx.simple_framebuffer(size)
        self._cube = ctx.vertex_array(
            ctx.program(VERTEX, CUBE), ctx.buffer(CORNERS[list(CUBE_STRIP)]), "in_position"
        )
        self._wall = ctx.vertex_array(
            ctx.program(VERTEX, WALL), ctx.buffer(CORNERS[[0, 2, 1, 3]]), "in_position"
        )
        self._cube.program["size"], self._wall.program["size"] = (1, 1, 1), (8, 8, 0)
        images = {0: None} | {block.id: block.texture.image for block in world.theme.blocks.values()}
        images |= {8 + wall.id: wall.texture.image for wall in world.theme.walls}
        for unit, image in images.items():
            if image:
                texture = ctx.texture(image.size, 4, image.tobytes())
                texture.build_mipmaps()
                texture.use(unit)
        for wall in world.theme.walls:
            self._wall.program[wall.name] = 8 + wall.id
        self._cubes = [(x, y, block) for (y, x), block in np.ndenumerate(world.blocks()) if block]
        cells = np.ndindex(world.width // 8, world.bounds.height // 8)
        self._chunks = {cell: ctx.texture((8, 8), 3, world.chunk(*cell).blend) for cell in cells}

    def draw(self, camera: Perspective) -> None:
        (left, top), cube, wall = camera.origin, self._cube.program, self._wall.program
        self._framebuffer.use()
        self._framebuffer.clear()
        self._ctx.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        cube["matrix"] = wall["matrix"] = tuple(camera.matrix(self._size).ravel())
        cube["size"] = 1, 1, 1 - camera.FRONT
        for x, y, block in self._cubes:
            cube["corner"], cube["block"] = (x - left, y - top, camera.FRONT), block
            self._cube.render(moderngl.TRIANGLE_STRIP)
        self._ctx.disable(moderngl.CULL_FACE)
        for depth in {1, camera.FRONT or 1}:
            for (column, row), texture in self._chunks.items():
                texture.use(0)
                wall["corner"] = 8 * column - left, 8 * row - top, depth
                self._wall.render(moderngl.TRIANGLE_STRIP)
