"""The .mine format: a world's generator, its edits and a game's state."""
