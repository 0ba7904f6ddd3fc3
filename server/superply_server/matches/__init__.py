"""Seats, turns, clocks and results around any game.

Pure. Imports `games`.
"""
