"""OpenGL itself: contexts, objects, programs and state. Nothing here knows about a world."""
