"""The one reader of spreadsheets: any file that a teacher saves, as rows of text.

`reading.read_sheets` is the way in. It goes by what the bytes are, not by the file's name.
"""
