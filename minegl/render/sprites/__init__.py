"""Images to draw in the world or over it."""
