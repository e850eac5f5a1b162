"""Autotiles: blocks whose picture in each cell follows from the cell's neighbours."""
