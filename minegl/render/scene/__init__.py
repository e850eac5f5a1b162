"""What is near the view, kept on the GPU and up to date with the world's edits."""
