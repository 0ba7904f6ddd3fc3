"""Running tournaments. No worker owns one: whichever is woken takes the next step (`steering`).

A tournament's full history, its `book`, is only ever read in the process pool (`referee`, `reports`). The
event loop handles it as bytes, along with the summaries that the screens are drawn from (`records`).
"""
