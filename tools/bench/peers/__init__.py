"""What minegl is measured against. arcade and pyscroll run in environments of their own.

Those two take a folder with tiles.npy and an image N.png for each tile, a zoom, a width and a height,
and print the milliseconds of a frame.
"""
