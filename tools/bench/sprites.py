"""Many moving sprites over scrolling terrain, beside arcade moving as many over its tiles."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from PIL import Image

from minegl import Light, Renderer, Sprite, Sprites
from tools.bench.frames import Frame, along, ours, peer
from tools.bench.report import Row, Setting
from tools.bench.swarm import SPRITE_SIDE, swarm
from tools.bench.timing import START, in_turns


def rows(setting: Setting) -> Iterator[Row]:
    image, lights = Image.new("RGBA", (16, 16), "orange"), [Light(*START)]

    normal = Image.new("RGB", image.size, (170, 150, 240))

    def together(count: int, **options: Any) -> Frame:
        def frame(renderer: Renderer, index: int) -> None:
            sprites = Sprites(image, *swarm(index, count), SPRITE_SIDE, SPRITE_SIDE, **options)
            renderer.draw(along(index), lights=lights, sprites=[sprites])

        return frame

    def one_by_one(renderer: Renderer, index: int) -> None:
        places = zip(*(axis.tolist() for axis in swarm(index, 1000)), strict=True)
        sprites = [Sprite(image, x, y, SPRITE_SIDE, SPRITE_SIDE) for x, y in places]
        renderer.draw(along(index), lights=lights, sprites=sprites)

    for work, frame, count in (
        ("1,000 moving lit sprites, as one `Sprites`", together(1000), 1000),
        ("10,000 of them", together(10_000), 10_000),
        ("1,000, with normal maps, added to the picture", together(1000, normal=normal, blend="add"), 1000),
        ("1,000, each as a `Sprite`", one_by_one, 1000),
    ):
        mine, theirs = map(
            fmean, in_turns(ours(setting, frame, 20), peer("arcade", setting, kind=str(count)))
        )
        yield Row(work, mine, peer=("arcade, moving as many", theirs))
