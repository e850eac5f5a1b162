"""What `beside-peers` runs. minegl draws in arcade's window, between two calls of arcade's own drawing."""

import io

import arcade
import moderngl
import numpy as np
import pygame
import pymunk
from PIL import Image

import minegl
from minegl.images import to_rgba

SIZE = WIDTH, HEIGHT = 320, 200
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)

window = arcade.Window(*SIZE)
# The view is underground, since arcade's multisampled window would smooth the outline of the hills.
world, camera = minegl.World.generate(7), minegl.Camera(60, 8, 16)
renderer = minegl.Renderer(moderngl.create_context(), world)
expected = np.array(minegl.snapshot(world, camera, SIZE), int)
assert expected.std() > 10, "the reference picture is blank"

# pymunk lets a body fall for a second, and arcade draws a sprite where it ends.
space, body = pymunk.Space(), pymunk.Body(1, 1)
space.gravity, body.position = (0, -100), (100, 150)
space.add(body)
for _ in range(1000):
    space.step(0.001)
sprites = arcade.SpriteList()
sprites.append(
    arcade.Sprite(arcade.Texture(Image.new("RGBA", (20, 20), GREEN)), 1, 100, round(body.position.y))
)
expected[90:110, 90:110] = GREEN
expected[HEIGHT - 30 : HEIGHT - 10, 10:50] = RED

# arcade remembers what it has bound, so state that we fail to restore would show only in a later frame.
for frame in range(3):
    window.clear(BLUE)
    sprites.draw()
    renderer.draw(camera)
    sprites.draw()
    arcade.draw_lbwh_rectangle_filled(10, 10, 40, 20, RED)
    difference = np.abs(np.asarray(arcade.get_image())[..., :3] - expected).max(axis=2)
    assert difference.max() <= 2, f"in frame {frame}, {(difference > 2).sum()} pixels are wrong"
    window.flip()

picture = minegl.snapshot(world, camera, SIZE)
surface = pygame.image.frombytes(picture.tobytes(), SIZE, "RGB")
assert surface.get_at((160, 100))[:3] == picture.getpixel((160, 100))

# The Pillow that arcade pins misreads which value of a 1-bit PNG is transparent.
Image.new("1", (1, 1), 255).save(file := io.BytesIO(), "PNG", transparency=1)
assert to_rgba(Image.open(file)).getpixel((0, 0))[3] == 0

print(f"minegl drew beside arcade {arcade.__version__}, with Pillow {Image.__version__}.")
