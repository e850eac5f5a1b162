"""A small kit for making games on a world: a stage, actors, input, pictures, sound and a window.

Importing it loads no OpenGL. Only opening a window or drawing does.
"""

from minegl.kit.actor import Actor
from minegl.kit.boxes import Box, cells, sweep
from minegl.kit.cameras import SideCamera, orbited, toggled, zoomed
from minegl.kit.clock import TICK, TICK_RATE
from minegl.kit.collision import (
    Hit,
    climb_box,
    is_solid,
    move_box,
    on_ladder,
    on_platform,
    overlaps_rock,
)
from minegl.kit.hud import Hud, panel_image
from minegl.kit.icons import block_icon
from minegl.kit.images import Animation, load_image
from minegl.kit.input import KEYS, Input
from minegl.kit.menus import Button, Menu
from minegl.kit.music import Music
from minegl.kit.panes import Pane
from minegl.kit.particles import Spray
from minegl.kit.rays import raycast
from minegl.kit.sound import Speaker, Voice
from minegl.kit.stage import Stage
from minegl.kit.text import CREAM, text_image
from minegl.kit.window import Window, run

__all__ = [
    "CREAM",
    "KEYS",
    "TICK",
    "TICK_RATE",
    "Actor",
    "Animation",
    "Box",
    "Button",
    "Hit",
    "Hud",
    "Input",
    "Menu",
    "Music",
    "Pane",
    "SideCamera",
    "Speaker",
    "Spray",
    "Stage",
    "Voice",
    "Window",
    "block_icon",
    "cells",
    "climb_box",
    "is_solid",
    "load_image",
    "move_box",
    "on_ladder",
    "on_platform",
    "orbited",
    "overlaps_rock",
    "panel_image",
    "raycast",
    "run",
    "sweep",
    "text_image",
    "toggled",
    "zoomed",
]
