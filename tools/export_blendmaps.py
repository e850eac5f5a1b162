#!/usr/bin/env python3
"""Write a world's blendmaps as PNG. This is `minegl export`, and takes the same options."""

import sys

from minegl.cli import main

if __name__ == "__main__":
    sys.exit(main(["export", *sys.argv[1:]]))
