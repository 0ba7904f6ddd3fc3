"""Who a connection is, and which role may send which request.

Imports `service` and what lies below it.
"""
