"""Tiles that have no Tiled file: the usual layouts of a sheet, and the names of single parts.

A tile is described by a mask, which is the sum of these for each side and corner at which its ground goes on:

    128  1   2
     64      4
     32  16  8
"""

from minegl.theme.shapes import Shape
from minegl.theme.tiles.tileset import Form

UNUSED = -1
CORNER_LAYOUT = "16 corners"

LAYOUTS = {
    "3x3": [
        [28, 124, 112],
        [31, 255, 241],
        [7, 199, 193],
    ],
    # A column, a 3x3 block, and under them a lone tile and a row.
    "16": [
        [16, 28, 124, 112],
        [17, 31, 255, 241],
        [1, 7, 199, 193],
        [0, 4, 68, 64],
    ],
    # Godot's "2x2" template, which is also the usual one of a dual grid.
    CORNER_LAYOUT: [
        [32, 10, 168, 40],
        [136, 42, 170, 162],
        [2, 130, 138, 160],
        [UNUSED, 8, 34, 128],
    ],
    # Godot's "3x3 minimal" template.
    "47": [
        [16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
        [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, UNUSED, 245],
        [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
        [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
    ],
}

PARTS: dict[str, int | Form] = {
    "top_left": 28,
    "top": 124,
    "top_right": 112,
    "left": 31,
    "middle": 255,
    "right": 241,
    "bottom_left": 7,
    "bottom": 199,
    "bottom_right": 193,
    "row_left": 4,
    "row": 68,
    "row_right": 64,
    "column_top": 16,
    "column": 17,
    "column_bottom": 1,
    "alone": 0,
    "inner_top_left": 127,
    "inner_top_right": 253,
    "inner_bottom_left": 223,
    "inner_bottom_right": 247,
    "half": Form(Shape.BOTTOM),
    "slope_bottom_left": Form(Shape.BOTTOM_LEFT),
    "slope_bottom_right": Form(Shape.BOTTOM_RIGHT),
    "slope_top_left": Form(Shape.TOP_LEFT),
    "slope_top_right": Form(Shape.TOP_RIGHT),
    "under_bottom_left": Form(Shape.BOTTOM_LEFT, is_backing=True),
    "under_bottom_right": Form(Shape.BOTTOM_RIGHT, is_backing=True),
    "over_top_left": Form(Shape.TOP_LEFT, is_backing=True),
    "over_top_right": Form(Shape.TOP_RIGHT, is_backing=True),
}
