"""arcade at its best: one plain sprite a cell, in SpriteLists of 16x16 that are culled by hand."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from tools.bench.swarm import SPRITE_SIDE, swarm
from tools.bench.timing import MAP, rounds, scrolled, serve

GROUP = 16


def main(folder: Path, zoom: int, width: int, height: int) -> None:
    if sys.platform == "linux":
        os.environ["ARCADE_HEADLESS"] = "True"
    import arcade

    window = arcade.Window(width, height, visible=False, antialiasing=False)
    tiles = np.load(folder / "tiles.npy")
    textures = {int(path.stem): arcade.load_texture(path) for path in folder.glob("*.png")}
    groups = {}
    for row, column in np.ndindex(MAP // GROUP, MAP // GROUP):
        groups[column, row] = group = arcade.SpriteList(capacity=GROUP**2)
        for y in range(row * GROUP, (row + 1) * GROUP):
            for x in range(column * GROUP, (column + 1) * GROUP):
                group.append(
                    arcade.BasicSprite(textures[tiles[y, x]], 1, (x + 0.5) * zoom, -(y + 0.5) * zoom)
                )
        group.write_sprite_buffers_to_gpu()
    camera = arcade.Camera2D()

    def reach(middle: float, pixels: int) -> range:
        half = pixels / 2 / zoom
        return range(
            max(int((middle - half) // GROUP), 0), min(int((middle + half) // GROUP) + 1, MAP // GROUP)
        )

    def draw_tiles(index: int) -> None:
        x, y = scrolled(index, zoom)
        camera.position = x * zoom, -y * zoom
        camera.use()  # the tiles cover every pixel, so nothing is cleared
        for row in reach(y, height):
            for column in reach(x, width):
                groups[column, row].draw(pixelated=True)

    def frame(index: int) -> None:
        draw_tiles(index)
        window.ctx.finish()

    def with_sprites(count: int) -> Callable[[int], None]:
        texture = arcade.Texture(Image.new("RGBA", (16, 16), "orange"))
        sprites = arcade.SpriteList(capacity=count)
        sprites.extend([arcade.BasicSprite(texture, SPRITE_SIDE * zoom / 16) for _ in range(count)])

        def moved(index: int) -> None:
            x, y = swarm(index, count)
            for sprite, place in zip(
                sprites, zip((x * zoom).tolist(), (-y * zoom).tolist(), strict=True), strict=True
            ):
                sprite.position = place
            draw_tiles(index)
            sprites.draw(pixelated=True)
            window.ctx.finish()

        return moved

    serve(
        plain=rounds(frame, 60), **{str(count): rounds(with_sprites(count), 20) for count in (1000, 10_000)}
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
