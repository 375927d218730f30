"""The rules of Diego, and its exact referee."""
