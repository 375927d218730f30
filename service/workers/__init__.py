"""Threads for blocking work, shared fairly among clients."""
