"""A whole process in which arcade draws one of its own maps to a PNG: arcade_picture.py WIDTH HEIGHT FILE"""

import os
import sys

if sys.platform == "linux":
    os.environ["ARCADE_HEADLESS"] = "True"
import arcade

window = arcade.Window(int(sys.argv[1]), int(sys.argv[2]), visible=False, antialiasing=False)
window.clear(arcade.color.SKY_BLUE)
arcade.Scene.from_tilemap(arcade.load_tilemap(":resources:tiled_maps/map.json", 0.5)).draw()
arcade.get_image().convert("RGB").save(sys.argv[3])
