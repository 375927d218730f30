"""Generated cards and pairs, whose values are known by construction."""
