"""minegl in a plain moderngl-window, between your own sky and your own sprite. Drag pans; a click digs."""

from math import floor
from typing import Any

import moderngl
from moderngl_window.context.base.window import WindowConfig

from minegl import Block, Camera, Renderer, World

SKY = 0.95, 0.6, 0.45
VERTEX = """#version 330 core
uniform vec2 radius;
out vec2 corner;
void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = vec4(corner * radius, 0.0, 1.0);
}"""
FRAGMENT = """#version 330 core
uniform vec3 light;
in vec2 corner;
out vec4 colour;
void main() {
    if (length(corner) > 1.0) discard;
    colour = vec4(light, 1.0);
}"""


class Mine(WindowConfig):
    title = "minegl in moderngl-window"
    window_size = 960, 540
    aspect_ratio = None  # type: ignore[assignment]

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.world, self.camera = World.generate(seed=7), Camera(64.5, 3.5, zoom=24)
        self.renderer = Renderer(self.ctx, self.world)
        self.ball = self.ctx.vertex_array(self.ctx.program(VERTEX, FRAGMENT), [])

    def on_render(self, time: float, frame_time: float) -> None:
        camera, (width, height) = self.camera, self.wnd.buffer_size
        self.ctx.clear(*SKY)
        self.renderer.draw(camera, layers=["overland", "walls", "blocks", "light"], time=time)
        self.ball.program["light"] = self.world.light(floor(camera.x), floor(camera.y), 1, 1)[0, 0] / 255
        self.ball.program["radius"] = camera.zoom / width, camera.zoom / height
        self.ball.render(moderngl.TRIANGLE_STRIP, 4)

    def on_mouse_press_event(self, x: int, y: int, button: int) -> None:
        ratio = self.wnd.pixel_ratio  # The mouse is in window units, and the camera in pixels.
        cell = self.camera.pick(self.world, (x * ratio, y * ratio), self.wnd.buffer_size)
        self.world.fill(*cell, 1, 1, Block.AIR)

    def on_mouse_drag_event(self, x: int, y: int, dx: int, dy: int) -> None:
        step = self.wnd.pixel_ratio / self.camera.zoom
        self.camera = Camera(self.camera.x - dx * step, self.camera.y - dy * step, self.camera.zoom)


if __name__ == "__main__":
    Mine.run()
