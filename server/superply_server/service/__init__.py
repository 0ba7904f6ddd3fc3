"""What requests do: load, decide, commit, and tell the viewers. Also timers, bots and presence.

Imports `store`, `files` and the pure packages.
"""
