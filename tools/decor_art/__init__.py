"""Paints the built-in decor."""
