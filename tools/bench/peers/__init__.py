"""What minegl is measured against. arcade and pyscroll run in environments of their own.

Those two take a folder with tiles.npy and an image N.png for each tile, a zoom, a width and a height,
and then run a round of frames whenever they are asked to.
"""
