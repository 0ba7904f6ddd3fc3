"""Exact values, how they are written, and reading what children type.

Pure. Imports nothing else of the server.
"""
