"""The numbers that both Python and GLSL need. Every shader gets each of them as a `#define`."""

from minegl.world.light import WHITE

PAGE = 256
"""Pixels. A pixel's place is worked out from the corner of its page, so it never depends on the view."""

FIRST_WALL = 256
"""Materials are numbered: blocks by their id, and walls from here on."""

WALL_INSET = 0.004
"""Blocks that a wall stands forward in the 3D views, to hide the overland's front."""

SHADOW_OFFSET = 0.0888, 0.2232
"""Blocks by which the shadow that a block casts on the wall is shifted, right and down."""

DEFINES = (
    f"PAGE {PAGE}",
    f"FIRST_WALL {FIRST_WALL}",
    f"WALL_INSET {WALL_INSET}",
    f"SHADOW_OFFSET vec2{SHADOW_OFFSET}",
    f"WHITE {WHITE:.1f}",
)
