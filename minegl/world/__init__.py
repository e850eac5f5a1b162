"""Blocks, themes, generators, the overland, the chunker and light. Nothing here needs OpenGL."""
