"""Meshes of cubes, for the 3D views."""
