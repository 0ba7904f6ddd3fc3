"""The `superply-server` command.

May import any other package.
"""
