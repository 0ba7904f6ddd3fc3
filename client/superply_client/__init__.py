"""The Python client: an SDK, a window and text mode. Knows no game's rules, and never imports the server."""
