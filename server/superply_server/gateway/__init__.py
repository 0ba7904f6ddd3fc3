"""WebSocket connections, their limits, and the HTTP pages on the same port.

Imports `access` and what lies below it.
"""
