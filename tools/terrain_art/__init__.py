"""The built-in theme's pictures, drawn from shapes. `tools/make_textures.py` writes them."""
