"""Cameras, the views and sprites. Nothing here owns a window or knows a game's rules."""
