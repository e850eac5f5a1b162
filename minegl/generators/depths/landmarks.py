"""What there is to find. Each picture gives blocks, walls and liquids."""

from minegl.generators import Picture
from minegl.generators.depths.materials import Block, Wall
from minegl.theme.liquids import Liquid

BLOCKS = {
    ".": Block.AIR, "$": Block.GOLD, "?": Block.MYSTERY, "O": Block.OBSIDIAN, "T": Block.TORCH,
    "*": Block.CRYSTAL, "%": Block.BASALT, "#": Block.BRICK, "=": Block.TIMBER, "-": Block.PLATFORM,
    "H": Block.LADDER, "|": Block.POST, "_": Block.RAIL, "L": Block.LANTERN, "I": Block.COLUMN,
    "C": Block.CART, "A": Block.HEADFRAME, "R": Block.RELIC, "m": Block.MOSSROCK, "&": Block.LIMESTONE,
}  # fmt: skip


def _picture(text: str, wall: Wall | None = None) -> Picture:
    """A picture with one wall behind all of it, or else the zone's own."""
    legend: dict[str, tuple[int | None, ...]] = {key: (block, wall) for key, block in BLOCKS.items()}
    legend[","] = (Block.AIR, None)
    legend[":"] = (Block.AIR, Wall.PLANK)
    legend["h"] = (Block.LADDER, Wall.PLANK)
    legend["~"] = (Block.AIR, wall, Liquid.WATER)
    legend["^"] = (Block.AIR, wall, Liquid.LAVA)
    return Picture(text, legend)


MINE_HEAD_ROWS = 1  # above the ground
MINE_HEAD_MIDDLE = 18  # the column of its ladder
MINE_HEAD = _picture("""
                   A      C __
              ====-h-====
                 =:h:=
                 =:h:=
                 =:h:=
                 =:h:=
     ======  =====:h:======
    ..|.L|....|..|:h:|.L.|...
  $...|..|....|..|:h:|...|....$
 $$$..|__|____|__|:h:|...|..$$$
  $$=======================$$$
""")

GALLERY = _picture("""
    =======   ...  =======
  ...|.L.|..........|:::|...
 ....|...|..........|:::|....
 .___|___|__.C._____|___|__..$
 ==========================$$$
                            $
""")

WORKINGS = _picture("""
      ======    ======
   ....|.L|......|::|...
  .....|..|......|::|....$
  .____|__|___H..|::|...$$
  ============H=========$
             :h:
             :h:
     ==== ===:h:======
  ....||...|.:h:.|.L|.....
 $....||...|.:h:.|..|......
$$$.C.||___|_:h:_|__|_____.
 $$========================
""")

CABIN = _picture(
    """
  =========
 ==...L...==
 =.........=
 |......?..|
 |.....---.|
 |.........|
=============
""",
    Wall.PLANK,
)

CAVE_IN = _picture("""
   ======   ..
 ...|..|.......  ===
 ...|..|........ .|..$
 .__|__|.C.__.... |.$$$
 ==============  ===$$
""")

TRESTLE = _picture("""
  =====  .........  =====
 ..|.L|.............|..|...
...|..|.............|..|....
.__|__|______.C.____|__|___.
========------------========
     ....|....|....|....
      ...|....|....|....
      ...|..?.|....|..$
        =============$$
""")

STORE = _picture(
    """
  =============
,,|.....L.....=
,,|.........?.=
,,|..H-----====
,,|..H........=
=====H....$$..=
    =H...$$$$.=
    ===========
""",
    Wall.PLANK,
)

COLONNADE = _picture(
    """
     ,,,,,,,   ,,,,
  ,,#########,,,,,,,,,
 ,,,,I...T..I,,,,,,,,,,,
,,,,,I......I,,,,,I,,,,,,
,,,,,I......I,,,,,I,,,,,,,
,#,,,I...?..I,,#,,I,,,,I,,
##############,###########
mmm####mmmm###$##mmmm###mm
 m&&&&&&&&&&&$$&&&&&&&&mm
   &&&&&&&&&&&&&&&&&&&&
      &&&&&&&&&&&&&&
""",
    Wall.BRICK,
)

FORGE = _picture(
    """
        ##...##
      ####...####
   #####.......#####
  ##..I.........I..##
,,,...I..T...T..I...,,,
,,,...I....?....I...,,,
,,,.$.I...###...I.$$,,,
#######^^^###^^^#######
   ####^^^###^^^####
     #############
""",
    Wall.BRICK,
)

SMALL_GEODE = _picture(
    """
    %%%%%
  %%*****%%
 %***...**%%
%**......**%
%**..?..***%
%%***$****%
  %%****%%
    %%%%
""",
    Wall.OBSIDIAN,
)

SHRINE = _picture(
    """
       ,,,,,,,,
    ,,,,,####,,,,,
  ,,,,####..####,,,,
 ,,,####......####,,,
,,,,,I..........I,,,,,
,,,,,I.T......T.I,,,,,
,,#,,I....??....I,,,,,
,,#,,I...####...I,,,#,
######################
mm####mm###$$###mm###m
 m&&&&&&&&$$&&&&&&&&m
   &&&&&&&&&&&&&&&&
      &&&&&&&&&
""",
    Wall.BRICK,
)

CISTERN = _picture(
    """
   #######...########
 #######.......#######
 ##...I.........I....##
 ,....I..T...T..I......,
 ,....I.........I...?..,
 #######~~~~~~~#########
  ######~~~~~~~####  ##
     ###~~~~~~~###
      ###$$$$$###
       #########
""",
    Wall.BRICK,
)

GEODE = _picture(
    """
      %%%%%%%
   %%%%*****%%%
  %%*****.****%%%
 %%***.*....****%%
%%**..........***%
%***...........**%%
%**.....?.....***%%
%%***..***..*.**%%
 %%***********%%%
  %%%%**$$**%%%
     %%%%%%%%
""",
    Wall.OBSIDIAN,
)

VAULT = _picture(
    """
  OOOOO###OOOOO
 OO####...####OO
OO###.......###OO
O#..I.T...T.I..#O
O#..I.......I..#O
O#$.I..?.?..I.$#O
O#$$I.$$$$$.I$$#O
O###############O
OOOOOOOOOOOOOOOOO
""",
    Wall.BRICK,
)

CHAMBER = _picture(
    """
             ####...####
          ######.....######
      #########.......#########
   ########...I.......I...########
 #####..I.....I.......I.....I..#####
###.....I.....I.......I.....I.....###
##......I..T..I.......I..T..I......##
##......I.....I.......I.....I......##
##......I.....I...R...I.....I......##
##$.....I.....I..###..I.....I.....$##
##$$$...I.....I.#####.I.....I...$$$##
##########^^^###########^^^##########
##########^^^###########^^^##########
#####################################
""",
    Wall.BRICK,
)

CRYPT = _picture(
    """
#...#
#.R.#
#####
""",
    Wall.BRICK,
)
"""Stands in for the chamber in a world that is too small for that."""
