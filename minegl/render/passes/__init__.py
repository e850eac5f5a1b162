"""The passes of a frame, one to a file."""
