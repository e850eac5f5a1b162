"""The plain way to draw the 3D scene: a draw call for each cube, and a blend texture for each chunk."""

import moderngl
import numpy as np

from minegl import World
from minegl.render.cameras.perspective import Perspective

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
SHADING = """#version 330 core
uniform sampler2D light;
in vec3 inside, position;
out vec4 colour;
void finish(vec4 surface) {
    vec4 lit = surface * texture(light, position.xy / vec2(textureSize(light, 0)));
    colour = mix(lit, vec4(0.5), min(0.005 / gl_FragCoord.w, 1.0));
}"""
CUBE = """
uniform sampler2D block;
void main() { finish(texture(block, (position.xy + position.z) / 8.0)); }"""
WALL = """
uniform sampler2D blend, earth, stone, gold, obsidian;
void main() {
    vec3 w = texture(blend, inside.xy).rgb;
    vec2 uv = position.xy / 8.0;
    finish(texture(earth, uv) * (1.0 - w.r - w.g - w.b) + texture(stone, uv) * w.r
           + texture(gold, uv) * w.g + texture(obsidian, uv) * w.b);
}"""
CORNERS = np.array([(i & 1, i >> 1 & 1, i >> 2) for i in range(8)], np.float32)
CUBE_STRIP = [3, 2, 7, 6, 4, 2, 0, 3, 1, 7, 5, 4, 1, 0]
LIGHT_UNIT, FIRST_WALL_UNIT = 7, 8  # blocks take the unit of their id


class PlainCubes:
    """The map's and the overland's cubes, under a light map and fog. It has no sky, rims or creases."""

    def __init__(self, ctx: moderngl.Context, world: World, size: tuple[int, int]) -> None:
        self._ctx, self._size = ctx, size
        self._framebuffer = ctx.simple_framebuffer(size)
        self._cube, self._wall = (
            ctx.vertex_array(ctx.program(VERTEX, SHADING + main), ctx.buffer(CORNERS[strip]), "in_position")
            for main, strip in ((CUBE, CUBE_STRIP), (WALL, [0, 2, 1, 3]))
        )
        textures = {block.id: block.texture for block in world.theme.blocks.values()}
        for unit, own in (textures | {FIRST_WALL_UNIT + w.id: w.texture for w in world.theme.walls}).items():
            texture = ctx.texture(own.image.size, 4, own.image.tobytes())
            texture.build_mipmaps()
            texture.use(unit)
        ctx.texture(world.bounds[2:], 3, world.light()).use(LIGHT_UNIT)
        self._cube.program["light"] = self._wall.program["light"] = LIGHT_UNIT
        self._wall.program["size"] = 8, 8, 0
        for wall in world.theme.walls:
            self._wall.program[wall.name] = FIRST_WALL_UNIT + wall.id
        self._map = [(x, y, int(block)) for (y, x), block in np.ndenumerate(world.blocks()) if block]
        hills = np.ndenumerate(world.overland.cubes)
        self._hills = [((x, -level, 1 + row), int(block)) for (row, level, x), block in hills if block]
        cells = np.ndindex(world.width // 8, world.bounds.height // 8)
        self._chunks = {cell: ctx.texture((8, 8), 3, world.chunk(*cell).blend) for cell in cells}

    def draw(self, camera: Perspective) -> None:
        """Front to back, with back faces culled."""
        cube, wall = self._cube.program, self._wall.program
        shift = np.eye(4)
        shift[3, :2] = np.negative(camera.origin)
        cube["matrix"] = wall["matrix"] = tuple((shift @ camera.matrix(self._size)).ravel())
        self._framebuffer.use()
        self._framebuffer.clear()
        self._draw_cubes([((x, y, camera.FRONT), block) for x, y, block in self._map], 1 - camera.FRONT)
        self._ctx.disable(moderngl.CULL_FACE)
        for depth in {1, camera.FRONT or 1}:
            for (column, row), texture in self._chunks.items():
                texture.use(0)
                wall["corner"] = 8 * column, 8 * row, depth
                self._wall.render(moderngl.TRIANGLE_STRIP)
        self._draw_cubes(self._hills, 1)

    def _draw_cubes(self, cubes: list[tuple[tuple[int, int, int], int]], depth: int) -> None:
        self._ctx.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        program = self._cube.program
        program["size"] = 1, 1, depth
        for corner, block in cubes:
            program["corner"], program["block"] = corner, block
            self._cube.render(moderngl.TRIANGLE_STRIP)
