"""An OpenGL terrain and blendmap renderer for 2D mining games."""

from typing import TYPE_CHECKING

from minegl.lazy import lazy_names

if TYPE_CHECKING:
    from minegl.errors import MineglError as MineglError
    from minegl.errors import MineglWarning as MineglWarning
    from minegl.files import SaveFile as SaveFile
    from minegl.files import export_blendmaps as export_blendmaps
    from minegl.files import import_blendmap as import_blendmap
    from minegl.files import load as load
    from minegl.files import read_state as read_state
    from minegl.files import save as save
    from minegl.precompile import compile_kernels as compile_kernels
    from minegl.rect import Rect as Rect
    from minegl.render.cameras.flat import Camera as Camera
    from minegl.render.cameras.perspective import TiltedCamera as TiltedCamera
    from minegl.render.cameras.perspective import WalkCamera as WalkCamera
    from minegl.render.effects.built_in import Bloom as Bloom
    from minegl.render.effects.built_in import ColourGrade as ColourGrade
    from minegl.render.effects.effect import Effect as Effect
    from minegl.render.gl.headless import Headless as Headless
    from minegl.render.renderer import Renderer as Renderer
    from minegl.render.snapshots import snapshot as snapshot
    from minegl.render.sprites.sprite import Sprite as Sprite
    from minegl.render.sprites.sprite import Sprites as Sprites
    from minegl.theme.blocks import NO_WALL as NO_WALL
    from minegl.theme.blocks import Block as Block
    from minegl.theme.blocks import Wall as Wall
    from minegl.theme.liquids import Liquid as Liquid
    from minegl.theme.shapes import Shape as Shape
    from minegl.theme.theme import Theme as Theme
    from minegl.world.light import Light as Light
    from minegl.world.objects import MapObject as MapObject
    from minegl.world.world import World as World
else:
    __all__, __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "errors": ["MineglError", "MineglWarning"],
            "files": ["SaveFile", "export_blendmaps", "import_blendmap", "load", "read_state", "save"],
            "precompile": ["compile_kernels"],
            "render.cameras.flat": ["Camera"],
            "render.cameras.perspective": ["TiltedCamera", "WalkCamera"],
            "render.effects.built_in": ["Bloom", "ColourGrade"],
            "render.effects.effect": ["Effect"],
            "render.gl.headless": ["Headless"],
            "render.renderer": ["Renderer"],
            "render.snapshots": ["snapshot"],
            "render.sprites.sprite": ["Sprite", "Sprites"],
            "theme.blocks": ["Block", "NO_WALL", "Wall"],
            "world.light": ["Light"],
            "world.objects": ["MapObject"],
            "rect": ["Rect"],
            "theme.liquids": ["Liquid"],
            "theme.shapes": ["Shape"],
            "theme.theme": ["Theme"],
            "world.world": ["World"],
        },
    )
