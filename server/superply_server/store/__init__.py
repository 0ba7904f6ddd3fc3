"""Everything that talks to Redis, and the private Redis process.

Knows records only as kinds and ids; what they mean belongs to `service`.
"""
