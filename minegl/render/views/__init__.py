"""The three views. Each is a short list of passes."""
