"""Maps from and for other tools: CSV, NumPy, PNG, Tiled and LDtk."""
