"""Formats, rounds and standings.

Pure. Imports `pairing` and what lies below it.
"""
