"""The numbers that both Python and GLSL need. Every shader gets each of them as a `#define`."""

from math import hypot

from minegl.limits import MAX_WALLS
from minegl.render.scene.meshes.mesh import LEANS, LOWERED
from minegl.theme.decor import Place, Style
from minegl.theme.materials import MAX_PROP_SIDE
from minegl.theme.shapes import CLOSED_SIDES, CUTS, EMPTY
from minegl.theme.wall_heights import DEVIATIONS
from minegl.world.light.flames import FLAME_PLACE
from minegl.world.light.packing import BRIGHTEST
from minegl.world.space import SPRITE_DEPTH, WALL_DEPTH

PAGE = 256
"""Pixels. A pixel's place is worked out from the corner of its page, so it never depends on the view."""

FIRST_WALL = 256
"""Materials are numbered: blocks by their id, and walls from here on."""

FIRST_LIQUID = FIRST_WALL + MAX_WALLS
"""From here on, each liquid's id has two numbers: one for its texture, and one for its surface."""

FIRST_TILE_ROW, TILES_A_ROW = 4, 512
"""Where in the materials' catalogue the tiles are."""

ROCK_TILE, OPEN_TILE = 1, 2
"""The kinds of tile: that of an opaque block, and that of any other."""

WALL_INSET = 0.004
"""Blocks that a wall stands forward in the 3D views, to hide the overland's front."""

SHADOW_OFFSET = 0.0888, 0.2232
"""Blocks by which the shadow that a block casts on the wall is shifted, right and down."""

DISC_REACH = 3.0
"""Blocks from the middle of the sun or the moon at which its glow ends."""

DARK_DEPTH = 12.0
"""Rows under the surface over which the sky fades to its deep colour."""

BEDROCK_REACH = 9
"""Blocks outside the map at which the rock round it has faded out."""

WALK_SKY_DISTANCE = 30.0
"""A walker's sky is as large as if it stood this many blocks away."""

WALK_DISC_SCALE = 1.7
"""A walker's sun and moon are this many times as large."""

LIQUID_DEPTH_STEPS = 64.0
"""The steps in a block of a depth under a liquid's surface, which is stored in a byte."""

FAINTEST_LAMP = 0.08
"""Light that is less than this much brighter than the daylight does not show on the overland."""

LAND_ROWS = 18
"""Blocks from the front of the overland's land to its back. Its last row of cubes repeats to fill them."""

LOOK_DOWN = 0.15
"""In the flat view, land that is a block further back is drawn this many blocks higher."""

SHADOW_REACH = 10
"""Blocks that the longest shadow on the overland reaches."""

RANGE_WIDTH, RANGE_HEIGHT = 128, 8
"""Blocks that the picture of a far range covers. The width is a power of two."""

MIST_DEPTH = 6.0
"""Blocks under the ground over which the mist at the foot of the far ranges thins out."""

RECORDS_A_ROW = 1024
"""Sprites in each row of the texture that holds their places and styles."""

TIME_SPAN = 7200.0
"""Time starts again after this many seconds, to stay exact as a float32."""

UNIT_CUTS = [tuple(number / (hypot(*cut[:2]) or 1) for number in cut) for cut in CUTS]
"""The cuts of the shapes, scaled so that they give distances in blocks."""

DEFINES = (
    f"PAGE {PAGE}",
    f"FIRST_WALL {FIRST_WALL}",
    f"FIRST_LIQUID {FIRST_LIQUID}",
    f"FIRST_TILE_ROW {FIRST_TILE_ROW}",
    f"TILES_A_ROW {TILES_A_ROW}",
    f"ROCK_TILE {ROCK_TILE}",
    f"OPEN_TILE {OPEN_TILE}",
    f"MAX_PROP_SIDE {MAX_PROP_SIDE}",
    f"WALL_INSET {WALL_INSET}",
    f"SHADOW_OFFSET vec2{SHADOW_OFFSET}",
    f"DISC_REACH {DISC_REACH}",
    f"DARK_DEPTH {DARK_DEPTH}",
    f"BEDROCK_REACH {BEDROCK_REACH}.0",
    f"WALK_SKY_DISTANCE {WALK_SKY_DISTANCE}",
    f"WALK_DISC_SCALE {WALK_DISC_SCALE}",
    f"LIQUID_DEPTH_STEPS {LIQUID_DEPTH_STEPS}",
    f"FAINTEST_LAMP {FAINTEST_LAMP}",
    f"LAND_ROWS {LAND_ROWS}.0",
    f"LOOK_DOWN {LOOK_DOWN}",
    f"SHADOW_REACH {SHADOW_REACH}.0",
    f"RANGE_WIDTH {RANGE_WIDTH}",
    f"RANGE_HEIGHT {RANGE_HEIGHT}.0",
    f"MIST_DEPTH {MIST_DEPTH}",
    f"RECORDS_A_ROW {RECORDS_A_ROW}",
    f"TIME_SPAN {TIME_SPAN}",
    f"HEIGHT_DEVIATIONS {DEVIATIONS}",
    f"BRIGHTEST {BRIGHTEST}",
    f"FLAME_PLACE vec2{FLAME_PLACE}",
    f"WALL_DEPTH {WALL_DEPTH}.0",
    f"SPRITE_DEPTH {SPRITE_DEPTH}",
    f"LEANS {LEANS}",
    f"LOWERED {LOWERED}",
    f"SHAPE_EMPTY {EMPTY}",
    f"SHAPE_CUTS {', '.join(f'vec3{cut}' for cut in UNIT_CUTS)}",
    f"SHAPE_CLOSED_SIDES {', '.join(map(str, CLOSED_SIDES))}",
    *(f"PLACE_{place.name} {place.value}" for place in Place),
    *(f"STYLE_{style.name} {style.value}" for style in Style),
)
