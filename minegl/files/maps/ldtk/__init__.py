"""Projects of the LDtk editor, which minegl reads but does not write."""
