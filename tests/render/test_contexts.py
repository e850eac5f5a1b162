"""Drawing in other people's contexts, and what drawing costs."""

import ctypes
import weakref

import moderngl
import numpy as np
import pytest
from PIL import Image

from minegl import (
    Block,
    Camera,
    Light,
    Renderer,
    Sprite,
    TiltedCamera,
    WalkCamera,
    World,
    snapshot,
)
from minegl.render.frame import DEFAULT_LAYERS
from minegl.render.gl.driver import Driver
from minegl.render.gl.headless import read_image

SURFACE = Camera(61, 2, 16)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("camera", [SURFACE, TiltedCamera(60, 2, 16)])
def test_an_offset_viewport_of_the_callers_framebuffer(screen, draw, mine, samples, camera):
    expected, ctx = draw(mine, camera), screen.ctx
    theirs = ctx.framebuffer([ctx.renderbuffer((400, 300), samples=samples)])
    theirs.clear(1, 0, 1)
    theirs.use()
    ctx.viewport = 30, 70, 320, 200
    draw.renderer.draw(camera)
    screen.resize(400, 300)
    ctx.copy_framebuffer(screen.framebuffer, theirs)
    picture = np.array(screen.image()).astype(int)
    difference = np.abs(picture[30:230, 30:350] - expected).max(axis=2)
    difference[:70] -= 1  # In another viewport the overland's vertices round differently.
    differs = difference > 1
    smoothed = 70 if samples and camera is SURFACE else 0  # rows of the overland, whose edges gain from it
    assert not differs[smoothed:].any() and differs.mean() < 0.1
    picture[30:230, 30:350] = 255, 0, 255
    assert (picture == [255, 0, 255]).all()


def test_the_callers_scissor_holds(screen, draw, mine):
    screen.ctx.scissor = 10, 20, 100, 150
    draw.renderer.draw(SURFACE)
    assert read_image(screen.ctx).getbbox() == (10, 30, 110, 180)


@pytest.mark.parametrize("camera", [SURFACE, WalkCamera(60, -1)])
def test_state_is_restored_and_does_not_change_the_picture(screen, draw, mine, camera):
    expected, ctx = draw(mine, camera), screen.ctx
    gl = Driver(ctx)
    gl.glDisable(0xC11)
    gl.glScissor(1, 2, 3, 4)  # A scissor box that is not in use is kept too.
    ctx.enable(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    ctx.blend_func, ctx.blend_equation = (moderngl.DST_COLOR, moderngl.ZERO), moderngl.MAX
    ctx.depth_func, ctx.front_face, ctx.cull_face = ">", "cw", "front"
    for unit in range(8):
        ctx.sampler(texture=ctx.texture((1, 1), 4), filter=(moderngl.NEAREST,) * 2).use(unit)

    def state():
        # Blend, cull, depth and scissor switches; their settings; framebuffers, program, vertex array, unit.
        names = 0xBE2, 0xB44, 0xB71, 0xC11, 0x80C9, 0x80C8, 0x8009, 0xB74, 0xB72, 0xB45, 0xB46
        values = [gl.get(name) for name in (*names, 0x8CA6, 0x8CAA, 0x8B8D, 0x85B5, 0x84E0)]
        for unit in range(8):
            gl.glActiveTexture(0x84C0 + unit)
            values += [gl.get(name) for name in (0x8069, 0x8C1D, 0x8919)]
        return values, gl.get_four(0xBA2), gl.get_four(0xC10)

    state()
    before = state()
    with Renderer(ctx, mine) as renderer:
        renderer.draw(camera)
        assert state() == before
    assert np.abs(np.asarray(screen.image()) - expected).max() <= 1


def test_two_renderers_both_see_every_edit(screen, draw, mine):
    with Renderer(screen.ctx, mine) as other:
        other.draw(SURFACE)
        before = draw(mine, SURFACE)
        mine.set_block(58, 3, Block.AIR)
        after = draw(mine, SURFACE)
        other.draw(Camera(0, 500))
        other.draw(SURFACE)
        assert np.abs(np.asarray(screen.image()) - after).max() <= 1 and not np.array_equal(before, after)


def test_a_generator_that_fails_once_leaves_no_stale_picture(draw):
    broken = []

    def generator(seed, x, y, width, height):
        if broken:
            raise RuntimeError("theirs")
        return np.mgrid[y : y + height, x : x + width].sum(axis=0) // 3 % 3

    world = World.generate(0, 64, None, generator=generator)
    draw(world, Camera(30, 30))
    broken.append(True)
    with pytest.raises(RuntimeError, match="theirs"):
        draw(world, Camera(30, 900))
    broken.clear()
    assert np.array_equal(draw(world, Camera(30, 900)), snapshot(world, Camera(30, 900), (320, 200)))


def cost(draw, world, camera, act, **options):
    draw(world, camera, **options)
    before = vars(draw.renderer.counters).copy()
    act(world)
    draw(world, camera, **options)
    return {name: count - before[name] for name, count in vars(draw.renderer.counters).items()}


@pytest.mark.parametrize("camera", [Camera(40, 40), TiltedCamera(40, 40), WalkCamera(60, 40, yaw=90)])
def test_a_dig_costs_the_same_in_a_small_and_a_huge_world(draw, camera):
    # A walker's decor is uploaded for all that is in sight, and only the small world has its mine head there.
    layers = set(DEFAULT_LAYERS) - {"decor"} if isinstance(camera, WalkCamera) else None
    small, huge = (
        cost(
            draw,
            World.generate(1, *size, caves=0),
            camera,
            lambda world: world.set_block(40, 40, Block.AIR),
            layers=layers,
        )
        for size in ((160, 128), (65_536, None))
    )
    assert small | {"objects": 0} == huge | {"objects": 0}
    assert 0 < small["uploaded_bytes"] < 10_000 and small["shaded_pixels"] < 30 * 32**2
    assert small["meshed_cells"] <= 3 * 32 * 32, "one section: its sides, and a walker's two kinds of wall"


def test_many_edits_redraw_each_place_once(draw, mine):
    def dig(world):
        for x, y, block in np.random.default_rng(0).integers([0, 30, 0], [128, 100, 4], (10_000, 3)):
            world.set_block(x, y, block)

    spent = cost(draw, mine, Camera(64, 64, 4), dig)
    assert spent["shaded_pixels"] <= (320 + 4) * (200 + 4) and spent["draw_calls"] <= 8


def test_a_still_or_scrolling_view_paints_only_what_is_new(draw, mine):
    lights = [Light(64, 300)]
    draw(mine, Camera(64, 300), lights=lights)
    before = vars(draw.renderer.counters).copy()
    for step in range(65):
        draw(mine, Camera(64, 300 + step / 32), lights=lights)
    # That is the 64 rows that came in, and what is painted ahead: up to 88 pixels across, and 72 down.
    most = (320 + 2 * 88) * (200 + 64 + 2 * 72) - 320 * 200
    assert draw.renderer.counters.shaded_pixels - before["shaded_pixels"] <= most
    assert draw.renderer.counters.relit_pixels == before["relit_pixels"]


def live_objects(ctx):
    count = 0
    for kind in ("Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray", "Program"):
        is_one = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(
            ctx.mglo._context.load_opengl_function(f"glIs{kind}")
        )
        count += sum(map(is_one, range(1, 5000)))
    return count


def test_nothing_leaks(screen, flat_theme):
    ctx, world = screen.ctx, World.generate(1, 4096, None, theme=flat_theme())
    start = live_objects(ctx)
    with Renderer(ctx, world) as renderer:
        counts = []
        for step in range(500):
            screen.resize(20 + step * 37 % 300, 20 + step % 9)
            renderer.draw((Camera if step % 25 else TiltedCamera)(step * 8, step % 2 * step * 1000, 16))
            counts.append(renderer.counters.objects)
        assert max(counts[250:]) <= max(counts[:250]) + 2
    for _ in range(50):
        with Renderer(ctx, world) as renderer:
            renderer.draw(Camera(9, 90), layers=["blendmap"])
    assert live_objects(ctx) == start


def test_dropped_renderers_are_freed_by_the_next_frame(screen, draw, mine):
    draw(mine, SURFACE)
    start = live_objects(screen.ctx)
    for _ in range(3):
        Renderer(screen.ctx, mine).draw(SURFACE)
    draw(mine, SURFACE)
    assert live_objects(screen.ctx) == start


def test_the_atlas_lets_go_of_dropped_images(draw, mine):
    for shade in range(40):
        image = Image.new("L", (1500, 1500), 100 + shade)
        picture = draw(mine, Camera(), layers=[], sprites=[Sprite(image, 0, 0, 9, 9)])
        assert picture[100, 160, 0] == 100 + shade, "even if it has the id of one that was freed"
        alive = weakref.ref(image)
        del image
        assert alive() is None


def test_still_props_cost_nothing_a_frame(draw, make_theme):
    text = 'walls.a = {id = 0, texture = "a.png"}\nblocks.b = {id = 16, texture = "a.png"}\n'
    text += 'blocks.vine = {id = 17, texture = "vine.png", solid = false, tint = "#ffffff80"}'
    blocks = np.full((60, 60), 17)
    blocks[0] = 16
    world = World.from_blocks(blocks, theme=make_theme(text, a="red", vine="lime"))
    assert cost(draw, world, Camera(30, 30, 16), lambda world: None)["draw_calls"] <= 4, "only blits"
    for camera in (Camera(30, 30, 16), Camera(30, 30, 4), TiltedCamera(30, 30)):
        red, green, _ = draw(world, camera, layers=["walls", "blocks"])[95, 165]
        assert abs(green - 128) <= 1 and 100 < red < 128, "half of it shows, by the alpha of its tint"
