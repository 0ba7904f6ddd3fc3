"""The games: `interface` says what one is, and `catalog` lists them.

Pure. Imports `arithmetic`.
"""
