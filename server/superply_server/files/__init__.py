"""Spreadsheets in; spreadsheets and PDFs out.

Imports only the pure packages. Slow, so the server calls it in the process pool.
"""
