"""The built-in themes' textures, drawn from shapes. make_textures.py and make_depths.py write them."""
