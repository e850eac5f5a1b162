import numpy as np
import pytest
from PIL import Image

from minegl import Camera, MineglError, Renderer, Theme, TiltedCamera, WalkCamera, World

ROCK = """
walls.rock = { id = 0, texture = "rock.png" }
blocks.rock = { id = 1, texture = "rock.png" }
sky = { zenith = "blue", horizon = "blue", layers = [%s] }
"""
NOISE = np.random.default_rng(0).integers(0, 256, (24, 40, 3), np.uint8)
RED = [255, 0, 0]


@pytest.fixture
def layered(make_theme):
    """A flat world with these layers, whose blocks have 8 pixels."""

    def make(layers, top="pixel_art = true\noverland.show = false"):
        art = {"rock": Image.new("RGB", (8, 8), "grey"), "noise": Image.fromarray(NOISE), "red": "red"}
        return World.from_blocks(np.ones((20, 2000)), theme=make_theme(top + ROCK % layers, **art))

    return make


def test_a_layer_has_the_artists_pixels_and_scrolls_at_its_share_of_the_maps_speed(draw, layered):
    world = layered('{ image = "noise.png", parallax = 0.25, base = 1 }')
    art = NOISE.repeat(2, axis=0).repeat(2, axis=1)
    for x in (1000, 1003):
        picture = draw(world, Camera(x, 0, 16))
        left = x * 16 // 4 - picture.shape[1] // 2
        assert (picture[36:84] == art.take(range(left, left + picture.shape[1]), axis=1, mode="wrap")).all()
    # Its opaque edges go on in their average colours.
    assert np.abs(picture[:36] - NOISE[0].mean(axis=0)).max() < 1
    assert np.abs(picture[84:96] - NOISE[-1].mean(axis=0)).max() < 1


def test_a_layer_follows_the_camera_up_and_drifts_with_the_wind(draw, layered):
    world = layered('{ image = "noise.png", vertical_parallax = 0.5, wind = 1 }')
    before, after = draw(world, Camera(50, 0, 8)), draw(world, Camera(50, -4, 8), time=2)
    assert (after[92:116, 16:] == before[76:100, :-16]).all()


@pytest.mark.parametrize("zoom", [4, 13])
def test_pictures_without_parallax_join(draw, layered, zoom):
    world = layered('{ image = "noise.png", vertical_parallax = 0.5, columns = [0, 1495] }')
    one = draw(world, Camera(1500, -2, zoom), parallax=False)
    other = draw(world, Camera(1503, -3, zoom), parallax=False)
    assert np.abs(one[:-zoom, 3 * zoom :] - other[zoom:, : -3 * zoom]).max() <= 2


@pytest.mark.parametrize("camera", [Camera, TiltedCamera, WalkCamera])
def test_a_layer_shows_at_its_columns_in_every_view_and_darkens_at_night(draw, layered, camera):
    world = layered('{ image = "red.png", columns = [100, 400] }')

    def high_up(x, **options):
        return draw(world, camera(x, -1) if camera is WalkCamera else camera(x, -1, 16), **options)[10, 60]

    assert high_up(200).tolist() == RED
    assert high_up(200, hour=0).tolist() == [world.theme.at_hour(0).clouds[0], 0, 0]
    assert not high_up(200, layers=["walls"]).any()
    assert high_up(40)[0] < 5 > high_up(500)[0]
    assert 20 < high_up(412)[0] < 250


def test_layers_are_behind_the_overland_unless_the_theme_has_none(draw, layered):
    camera = Camera(200, -8, 10)
    assert (draw(layered('{ image = "red.png" }'), camera)[:170] == RED).all()
    behind = (draw(layered('{ image = "red.png" }', top=""), camera) == RED).all(axis=2)
    assert behind[:20].all()
    assert not behind[174:178].any()


def test_a_layer_that_is_far_away_is_compiled_in_the_first_frame(screen, layered):
    with Renderer(screen.ctx, layered('{ image = "red.png", columns = [900, 999] }')) as renderer:
        renderer.draw(Camera(50, 0), layers=["sky"])
        compiled = set(renderer._gpu.programs)
        renderer.draw(Camera(950, 0), layers=["sky"])
        assert set(renderer._gpu.programs) == compiled


def test_a_theme_inherits_layers_and_lists_their_files(layered, tmp_path):
    base = layered('{ image = "red.png", height = 5 }').theme
    (folder := tmp_path / "child").mkdir()
    (folder / "theme.toml").write_text(f"extends = '{base.path}'\nsky.height = 9")
    child = Theme.load(folder)
    assert (child.sky.layers, child.has_overland) == (base.sky.layers, False)
    assert base.path.with_name("red.png") in child.files()


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ("parallax = 0.3", "image: is missing"),
        ('image = "rde.png"', "image: there is no file"),
        ('image = "theme.toml"', "image: "),
        ('image = "red.png", paralax = 1', "paralax: unknown key.*parallax"),
        ('image = "red.png", parallax = 30', "parallax: must be a number from 0 to 1"),
        ('image = "red.png", columns = [9, 2]', "columns: the last column"),
        ('image = "red.png", columns = 9', r"columns: must be a list, \[first, last\]"),
    ],
)
def test_a_mistake_in_a_layer_names_the_file_and_the_key(layered, layer, message):
    with pytest.raises(MineglError, match=rf"theme.toml: sky.layers\[2\].{message}"):
        layered(f'{{ image = "red.png" }}, {{ {layer} }}')
