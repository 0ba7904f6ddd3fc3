"""Exact values, how they are written, and reading what children type.

Games use `reading` (text to values), `writing` (values to text) and `expressions` (the tree of a
calculation). The other modules are parts of the reader.

Pure. Imports nothing else of the server.
"""
