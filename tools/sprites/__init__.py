"""The painters of the built-in sprites. tools/make_sprites.py runs them."""
