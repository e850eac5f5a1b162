"""A world's cells: where they come from, how they are stored and edited, and their light. No OpenGL here."""
