"""The planes in which direct light, that of lamps and sunbeams, is added up at several texels a cell.

They hold energy, which is the square of brightness. So two equal lamps are 1.4 times as bright as one.
"""

RED, GREEN, BLUE = range(3)
TOWARDS_X, TOWARDS_Y = 3, 4  # The direction to each source, times its energy.
HAZE = 5  # How much the air glows.
PLANES = 6
