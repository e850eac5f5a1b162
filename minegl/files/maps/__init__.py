"""Maps from and for other tools: CSV, NumPy, PNG and Tiled."""
