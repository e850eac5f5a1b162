"""Blendmaps and bundles for other engines."""
