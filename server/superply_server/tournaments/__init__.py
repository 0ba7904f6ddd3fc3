"""A tournament as data, and all that can happen to it.

Pure. Imports `pairing` and what lies below it. Start at `tournament` (the data), then `running` (what happens
by itself) and `organizing` (what the organizer does).
"""
