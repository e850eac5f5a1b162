"""Maps of the Tiled editor, as XML or JSON. A gid is Tiled's word for a tile's number, and 0 is no tile."""
