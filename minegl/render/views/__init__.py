"""The cameras, and the passes that each view draws."""
