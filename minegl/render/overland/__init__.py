"""The overland as a landscape: its plan, its weathered land, and its colours. passes/overland.py draws it."""
