"""Blendmaps coming in: minegl's own exports, and other tools' splat maps.

exports.py and splat_maps.py each read their files into a layer for each wall, which layers.py describes.
blendmaps.py puts those layers into a world.
"""
