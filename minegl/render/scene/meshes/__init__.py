"""Meshes of cubes, for the overland and the 3D views."""
