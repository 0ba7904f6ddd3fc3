"""What the server and its clients agree on: messages, the table, codecs, patches and limits.

Imports neither of them.
"""
