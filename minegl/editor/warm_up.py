"""Compiles what editing will need while the loading picture is up, so that no stroke has to wait for it."""

from typing import TYPE_CHECKING

from minegl import Block, Camera, Light, TiltedCamera, World

if TYPE_CHECKING:
    from minegl import Renderer


def warm_up(renderer: "Renderer") -> None:
    """Edit and draw a tiny world that has what the real one may not have yet: light, blends and a liquid."""
    edited = renderer.world
    sample = World.from_blocks([[Block.AIR], [Block.AIR]], theme=edited.theme)
    sample.set_weights(0, 0, sample.weights() + 0.5)
    sample.pour(0, 0, 1, 1, "water")
    sample.flow()
    renderer.world = sample
    for camera in (Camera(0, 0, 24), TiltedCamera(0, 0, 24)):
        renderer.draw(camera, lights=[Light(0.5, 0.5, 2)])
    renderer.world = edited
