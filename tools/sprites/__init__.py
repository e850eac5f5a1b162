"""The painters of the built-in sprites and props. make_sprites.py and make_depths.py run them."""
