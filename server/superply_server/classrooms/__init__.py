"""Rosters, lessons and reports.

Pure. Imports `pairing`, `matches` and what lies below them.
"""
