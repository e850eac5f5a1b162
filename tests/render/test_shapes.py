"""The picture, the light, the decor and the meshes agree with the shapes of blocks."""

from itertools import product

import numpy as np
import pytest
from PIL import Image

from minegl import NO_WALL, Block, Camera, Light, TiltedCamera, WalkCamera
from minegl.rect import Rect
from minegl.render.scene.meshes.faces import map_faces
from minegl.render.scene.meshes.mesh import LOWERED
from minegl.theme.decor import Place, Style
from minegl.world.decor import Placement
from tests.shaped import edges, is_inside, random_world, shaped

ZOOM, SIDE = 16, 8
PIXELS = (np.arange(SIDE * ZOOM) + 0.5) / ZOOM
THEME = """extends = "classic"
blocks.rough = { id = 16, texture = "red.png" }
blocks.square = { id = 17, texture = "red.png", square = true }
blocks.glass = { id = 18, texture = "red.png", opaque = false }
"""


def solid_pixels(world, margin):
    """The pixels that are solid for this many blocks all round, and those that are open for as far."""
    shifts = list(product((-margin, 0, margin), repeat=2))
    inside = np.array(
        [[[is_inside(world, x + u, y + v) for x in PIXELS[::3]] for y in PIXELS[::3]] for u, v in shifts]
    )
    return inside.all(axis=0), ~inside.any(axis=0)


@pytest.mark.parametrize(("block", "margin"), [(16, 0.2), (17, 0.07), (18, 0.07)])
def test_a_block_is_drawn_in_its_shape_and_liquid_in_the_rest(screen, draw, make_theme, block, margin):
    world = random_world(1, SIDE, 0.55, theme=make_theme(THEME, red=Image.new("RGB", (4, 4), "red")))
    shapes = world.shapes()
    world.set_blocks(0, 0, (world.blocks() > 0) * block)
    world.set_shapes(0, 0, shapes)
    world.pour(0, 0, SIDE, SIDE, "water")
    screen.resize(SIDE * ZOOM, SIDE * ZOOM)
    picture = draw(world, Camera(SIDE / 2, SIDE / 2, ZOOM), layers=["blocks", "liquids"])[::3, ::3]
    solid, clear = solid_pixels(world, margin)
    clear[:4] = False  # The waves are there.
    red, blue = picture[..., 0], picture[..., 2]
    assert solid.sum() > 50 and (red[solid] > 60).all() and not blue[solid].any()
    assert (blue[clear] > red[clear]).all()


def test_liquid_does_not_show_behind_a_thin_slope(screen, draw):
    world = shaped("........ .L....J. ..L..J.. ...LJ... ........")
    for row in (1, 2, 3):
        world.pour(row, row, 8 - 2 * row, 1, "water")
    screen.resize(8 * ZOOM, 5 * ZOOM)
    camera = Camera(4, 2.5, ZOOM)
    is_wet = (
        draw(world, camera, layers=["blocks", "liquids"]) != draw(world, camera, layers=["blocks"])
    ).any(axis=2)
    above_slopes = 4 - abs(PIXELS - 4) - PIXELS[: 5 * ZOOM, None]
    assert is_wet[(above_slopes > 0.3) & (PIXELS[: 5 * ZOOM, None] > 1.2)].all()
    assert not is_wet[above_slopes < -0.4].any()


def test_no_wall_sticks_out_of_a_hillside(screen, draw):
    world = shaped("........ ..J##L.. .J####_. ########")
    assert world.wall(2, 1) != NO_WALL
    screen.resize(8 * ZOOM, 4 * ZOOM)
    picture = draw(world, Camera(4, 2, ZOOM), layers=["walls", "blocks"])[::3, ::3]
    _, clear = solid_pixels(world, 0.2)
    assert not picture[clear[: len(picture)]].any()


@pytest.mark.parametrize(("sign", "passes"), [("#", False), ("_", True), ("J", False)])
def test_a_lamp_shines_over_a_half_block(sign, passes):
    world = shaped(f"######### ######### #..{sign}....# #########", ground=0)
    light = world.light(lights=[Light(1.5, 2.2, 12)], ambient=0, hour=0).astype(int)
    assert (light[2, 5, 0] > light[2, 2, 0] / 3) == passes


def test_a_slope_lets_a_lamp_light_what_a_full_block_would_hide():
    def light_behind(sign):
        world = shaped(f"######## {'#......# ' * 3} #..{sign}...# #......# #......# ########", ground=0)
        return int(world.light(lights=[Light(1.5, 6, 12)], ambient=0, hour=0)[2, 4, 0])

    assert light_behind("J") > light_behind("#") + 10


def test_grass_follows_slopes_without_a_break():
    world = shaped("......... ...J#L... ..J###L.. ######### #########", Block.EARTH)
    pieces = Placement(world).pieces(world.bounds)
    kinds = [world.theme.decor[kind] for kind in pieces["kind"]]
    grass = pieces[[kind.style == Style.TRIM and kind.place == Place.FLOOR for kind in kinds]]
    grass = np.sort(grass, order="cell")
    ground = [3, 3, 3, 2, 1, 1, 2, 3, 3, 3]
    assert (grass["cell"][:, 1:] + 1 + grass["drop"]).tolist() == [ground[x : x + 2] for x in range(9)]
    assert not grass["ends"].ravel()[1:-1].any()


@pytest.mark.parametrize("seed", range(4))
def test_the_faces_of_wedges_cover_the_outlines(seed):
    world = random_world(seed, 10, 0.6)
    corners = map_faces(world, Rect(0, 0, 10, 10), front=0)["corner"].reshape(-1, 4, 4)
    points = corners[..., 0] + 1j * (corners[..., 1] + corners[..., 3] // LOWERED / 2)

    def marks(start, end):
        """A point in each quarter block of an edge."""
        count = round(4 * max(abs((end - start).real), abs((end - start).imag)))
        return {np.round(start + (end - start) * (step + 0.5) / count, 6) for step in range(count)}

    meshed = set().union(*(marks(*set(quad)) for quad in points))
    outlined = set().union(
        *(marks(complex(*a), complex(*b)) for ring in world.outlines() for a, b in edges(ring))
    )
    # A full side beside a half block is one face, whose lower half is inside the rock.
    assert outlined <= meshed
    assert all(
        is_inside(world, one.real + side, one.imag) for one in meshed - outlined for side in (-0.01, 0.01)
    )


def test_picking_sees_past_the_open_part_of_a_shape():
    world, size = shaped("....._..#"), (100, 100)
    assert [WalkCamera(0.5, y, 0, 90).pick(world, (49.5, 49.5), size) for y in (0.3, 0.7)] == [(8, 0), (5, 0)]
    assert TiltedCamera(5.5, 0.8).pick(world, (50, 50), size) == (5, 0)
