"""Cameras, the views and sprites. Nothing here owns a window or knows a game's rules."""

from typing import TYPE_CHECKING

from minegl.lazy import lazy_names

if TYPE_CHECKING:
    from minegl.render.cameras.flat import Camera as Camera
    from minegl.render.cameras.perspective import TiltedCamera as TiltedCamera
    from minegl.render.cameras.perspective import WalkCamera as WalkCamera
    from minegl.render.effects.built_in import Bloom as Bloom
    from minegl.render.effects.built_in import ColourGrade as ColourGrade
    from minegl.render.effects.effect import Effect as Effect
    from minegl.render.gl.headless import Headless as Headless
    from minegl.render.gl.headless import read_image as read_image
    from minegl.render.renderer import Renderer as Renderer
    from minegl.render.snapshots import snapshot as snapshot
    from minegl.render.sprites.sprite import Sprite as Sprite
    from minegl.render.sprites.sprite import Sprites as Sprites
else:
    __all__, __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "cameras.flat": ["Camera"],
            "effects.built_in": ["Bloom", "ColourGrade"],
            "effects.effect": ["Effect"],
            "gl.headless": ["Headless", "read_image"],
            "cameras.perspective": ["TiltedCamera", "WalkCamera"],
            "renderer": ["Renderer"],
            "snapshots": ["snapshot"],
            "sprites.sprite": ["Sprite", "Sprites"],
        },
    )
