"""minegl in a pygame-ce window, between your own sky and your own sprite. Arrows pan, and a click digs."""

import moderngl
import pygame
from PIL import Image

from minegl import Block, Camera, Renderer, Sprite, World

SIZE = 960, 540
SKY = 0.95, 0.6, 0.45
PAN_SPEED = 12  # Blocks a second.


def draw_ball() -> Sprite:
    """A pygame surface as a sprite, which the renderer lights as it does the rock."""
    surface = pygame.Surface((64, 64), pygame.SRCALPHA)
    pygame.draw.circle(surface, "white", (32, 32), 30)
    return Sprite(Image.frombytes("RGBA", (64, 64), pygame.image.tobytes(surface, "RGBA")), 0, 0, 1, 1)


def main() -> None:
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE)
    pygame.display.set_caption("minegl in pygame")
    ctx, clock, ball = moderngl.create_context(), pygame.Clock(), draw_ball()
    world, camera = World.generate(seed=7), Camera(64.5, 3.5, zoom=24)

    with Renderer(ctx, world) as renderer:
        while True:
            size = pygame.display.get_window_size()
            for event in pygame.event.get():
                if event.type == pygame.QUIT:
                    return
                if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                    world.fill(*camera.pick(world, event.pos, size), 1, 1, Block.AIR)
            keys, step = pygame.key.get_pressed(), PAN_SPEED * clock.tick(60) / 1000
            x = camera.x + step * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
            y = camera.y + step * (keys[pygame.K_DOWN] - keys[pygame.K_UP])
            camera = Camera(x, y, camera.zoom)

            ctx.viewport = 0, 0, *size
            ctx.clear(*SKY)
            sprites = [ball._replace(x=camera.x, y=camera.y)]
            renderer.draw(camera, layers=["overland", "walls", "blocks", "light"], sprites=sprites)
            pygame.display.flip()


if __name__ == "__main__":
    main()
