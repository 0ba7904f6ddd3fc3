"""Records in Redis: commits, the cache, clocks and backups. Also runs the private Redis.

Knows records only as kinds and ids; what they mean belongs to `service`.
"""
