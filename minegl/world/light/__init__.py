"""Light, worked out with no OpenGL. The renderer draws from the same light map that `World.light` reads."""

from minegl.world.light.lamp import LAMPLIGHT, Light

__all__ = ["LAMPLIGHT", "Light"]
